"""A head finds the last layer however the file spells it, and keeps the layout of the output."""

import numpy as np
import ongrad as og
import onnx
import pytest
from building import assert_deploys, load, normal, parse, saved
from onnxruntime import quantization
from skl2onnx import to_onnx
from sklearn import decomposition, ensemble, linear_model, neural_network, pipeline
from test_runtime_tools import Calibration, dynamic, static

SEQUENCES = {"x": normal(2, 9, 4)}


@pytest.mark.parametrize(
    ("tail", "shape"),
    [
        ("y = Transpose<perm=[0, 2, 1]>(a)", (2, 5, 9)),
        ("b = Transpose<perm=[1, 0, 2]>(a) y = LogSoftmax<axis=2>(b)", (9, 2, 5)),
        ("y = Reshape(a, rows)", (18, 5)),
    ],
)
def test_the_nodes_that_rearrange_the_scores_stay(tail, shape):
    text = f"(float[N,T,4] x) => (float[{','.join('?' * len(shape))}] y) {{ a = MatMul(x, w) {tail} }}"
    model = load(parse(text, w=normal(4, 3), rows=[-1, 3])).with_head(5)
    assert (model.run(SEQUENCES)["y"].shape, model.weights["head.weight"].shape) == (shape, (5, 4))
    assert_deploys(model, SEQUENCES)


@pytest.mark.parametrize(("classes", "shape"), [(1, (2, 9)), (3, (2, 3, 9))])
def test_one_score_for_each_frame_stays_one_for_each_frame(classes, shape):
    text = "(float[N,4,T] x) => (float[N,T] y) { a = Conv(x, w) b = Sigmoid(a) y = Squeeze(b, axis) }"
    model, feeds = load(parse(text, w=normal(1, 4, 1), axis=[1])).with_head(classes), {"x": normal(2, 4, 9)}
    assert model.run(feeds)["y"].shape == shape
    assert_deploys(model, feeds)


def test_a_softmax_that_is_spelled_out():
    text = """(float[N,4] x) => (float[N,3] y) {
        a = MatMul(x, w) top = ReduceMax<axes=[1]>(a) b = Sub(a, top)
        c = Exp(b) sum = ReduceSum(c, axis) y = Div(c, sum)
    }"""
    model = load(parse(text, w=normal(4, 3), axis=[1])).with_head(5)
    assert list(model.weights) == ["head.weight", "head.bias"]
    np.testing.assert_allclose(model.run(normal(2, 4))["y"].sum(1), 1, rtol=1e-6)


def qdq(source, target, x, **options):
    quantization.quantize_static(source, target, Calibration(x), **options)


def quantized_classifier(quantize, folder, **options):
    text = "(float[N,6] x) => (float[N,3] y) { a = MatMul(x, v) b = Relu(a) c = MatMul(b, w) y = Softmax(c) }"
    onnx.save(parse(text, 21, v=normal(6, 8), w=normal(8, 3)), folder / "float.onnx")
    quantize(folder / "float.onnx", folder / "quantized.onnx", normal(16, 6), **options)
    return og.Model.load(folder / "quantized.onnx")


@pytest.mark.parametrize("quantize", [qdq, dynamic])
def test_a_quantized_last_layer_is_replaced(quantize, tmp_path):
    model = quantized_classifier(quantize, tmp_path).with_head(5)
    assert model.weights["head.weight"].shape == (5, 8)
    np.testing.assert_allclose(model.run(normal(16, 6))["y"].sum(1), 1, rtol=1e-6)
    assert_deploys(model, {"x": normal(16, 6)}, 0.05)


def test_an_integer_softmax_takes_no_head_and_is_not_applied_twice(tmp_path):
    model = quantized_classifier(static, tmp_path)
    with pytest.raises(og.InvalidArgumentError, match="works on integers"):
        model.with_head(5)
    proto = saved(model)
    proto.graph.input[0].name = "given"
    proto.graph.node.insert(0, onnx.helper.make_node("MatMul", ["given", "first"], ["x"]))
    proto.graph.initializer.append(onnx.numpy_helper.from_array(np.eye(6, dtype=np.float32) + 1e-4, "first"))
    trainer = og.Trainer(load(proto), "cross_entropy", og.optim.SGD(0))
    scores = trainer.model.run(normal(16, 6))["y"]
    labels = scores.argmax(1)
    assert trainer.step(normal(16, 6), labels) == pytest.approx(-np.log(scores.max(1)).mean(), abs=0.01)


def test_a_file_with_weights_of_4_bits_trains(tmp_path):
    model = quantized_classifier(qdq, tmp_path, weight_type=quantization.QuantType.QInt4)
    trainer = og.Trainer(model, "cross_entropy", og.optim.Adam(0.05))
    losses = trainer.fit(og.DataLoader(normal(16, 6), np.arange(16) % 3), 30).losses
    assert losses[-1] < 0.8 * losses[0]
    assert_deploys(og.quant.convert(og.quant.prepare(model)), {"x": normal(16, 6)}, 0.05)
    assert_deploys(model, {"x": normal(16, 6)}, 0.05)


ROWS = normal(96, 4)
LABELS = np.digitize(ROWS[:, 0], [-0.5, 0.5])
MEMBERS = [("a", ensemble.RandomForestClassifier(3)), ("b", linear_model.LogisticRegression())]


def exported(estimator):
    return load(to_onnx(estimator.fit(ROWS, LABELS), ROWS[:1]))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(("final", "width"), [(None, 6), (neural_network.MLPClassifier(8, max_iter=5), 8)])
def test_in_a_stack_only_the_final_estimator_is_replaced(final, width):
    model = exported(ensemble.StackingClassifier(MEMBERS, final, cv=2)).with_head(4)
    assert model.weights["head.weight"].shape == (4, width)
    assert "TreeEnsembleClassifier" in [node.op_type for node in saved(model).graph.node]


def test_a_vote_has_no_last_layer():
    with pytest.raises(og.InvalidArgumentError, match="name the tensor of features as after"):
        exported(ensemble.VotingClassifier(MEMBERS, voting="soft", flatten_transform=False)).with_head(4)


def test_what_comes_before_trees_is_fixed():
    model = exported(pipeline.make_pipeline(decomposition.PCA(3), ensemble.RandomForestClassifier(3)))
    trainer = og.Trainer(model.with_head(3, after="probabilities"), "cross_entropy", og.optim.Adam(0.1))
    assert trainer.weight_names == ["head.weight", "head.bias"]
    losses = trainer.fit(og.DataLoader(ROWS, LABELS), 5).losses
    assert losses[-1] < losses[0]
