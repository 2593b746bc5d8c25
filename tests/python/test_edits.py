"""Cutting, heads, pooling and extensions. Each result must be a valid file that ONNX Runtime agrees with."""

import numpy as np
import ongrad as og
import onnx
import pytest
from building import DATA, declare, linear_model, load, make_model, make_proto, node, normal, run_onnxruntime
from onnx import helper

X = normal(5, 4)


def checked_outputs(model, feeds):
    onnx.checker.check_model(model.to_bytes(), full_check=True)
    outputs = list(model.run(feeds).values())
    for ours, theirs in zip(outputs, run_onnxruntime(model.to_bytes(), feeds), strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-4, atol=1e-5)
    return outputs[0] if len(outputs) == 1 else outputs


def headed(model, features):
    return features @ model.weights["head.weight"].T + model.weights["head.bias"]


def test_a_cut_drops_what_it_does_not_need_and_keeps_the_metadata():
    nodes = [
        node("MatMul", ["x", "v"], ["h"]),
        node("Add", ["h", "extra"], ["sum"]),
        node("MatMul", ["sum", "w"], ["y"]),
    ]
    proto = make_proto(
        nodes, [declare("x", shape=["n", 4]), "extra"], ["y"], {"v": normal(4, 3), "w": normal(3, 2)}, 13
    )
    helper.set_model_props(proto, {"author": "someone"})
    model = load(proto)
    cut = model.with_outputs("h")
    assert (cut.inputs, list(cut.weights), cut.signature()["outputs"][0]["shape"]) == (["x"], ["v"], [None, 3])
    np.testing.assert_allclose(checked_outputs(cut, {"x": X}), X @ normal(4, 3), rtol=1e-5)
    saved = onnx.load_from_string(cut.to_bytes())
    assert (saved.metadata_props, saved.opset_import) == (proto.metadata_props, proto.opset_import)
    assert model.with_outputs(["y", "h"]).outputs == ["y", "h"]
    assert model.to_bytes() == load(proto).to_bytes()


ENDINGS = {
    "Gemm": [node("Gemm", ["h", "w", "b"], ["y"])],
    "MatMul": [node("MatMul", ["h", "w"], ["m"]), node("Add", ["b", "m"], ["y"])],
    "Softmax": [node("Gemm", ["h", "w", "b"], ["z"]), node("Softmax", ["z"], ["p"]), node("Identity", ["p"], ["y"])],
}


@pytest.mark.parametrize("opset", [9, 21])
@pytest.mark.parametrize("ending", ENDINGS)
def test_a_head_replaces_the_last_layer(ending, opset):
    nodes = [node("MatMul", ["x", "v"], ["a"]), node("Tanh", ["a"], ["h"]), *ENDINGS[ending]]
    stored = {"v": normal(4, 6), "w": normal(6, 9), "b": normal(9)}
    old = make_model(nodes, [declare("x", shape=["n", 4])], [declare("y", shape=["n", 9])], stored, opset)
    model = old.with_head(3)
    assert (model.outputs, list(model.weights)) == (["y"], ["v", "head.weight", "head.bias"])
    expected = headed(model, np.tanh(X @ stored["v"]))
    if ending == "Softmax":
        expected = np.exp(expected) / np.exp(expected).sum(1, keepdims=True)
    np.testing.assert_allclose(checked_outputs(model, {"x": X}), expected, rtol=1e-4)
    assert old.with_head(3).to_bytes() == model.to_bytes() != old.with_head(3, seed=1).to_bytes()
    assert model.with_head(2).weights["head.weight"].shape == (2, 6)
    assert 0.2 < abs(model.weights["head.weight"]).max() <= 6**-0.5


def convolving(*ending):
    nodes = [node("Conv", ["x", "k"], ["c"]), node("Relu", ["c"], ["maps"]), *ending]
    return make_model(
        nodes, [declare("x", shape=["n", 2, "h", "w"])], ["y"], {"k": normal(6, 2, 3, 3), "last": normal(7, 6, 1, 1)}
    )


def test_heads_on_feature_maps():
    feeds, segmenting = {"x": normal(2, 2, 5, 4)}, convolving(node("Conv", ["maps", "last"], ["y"]))
    maps = segmenting.with_outputs("maps").run(feeds)["maps"]
    pooled = [
        node("GlobalAveragePool", ["maps"], ["p"]),
        node("Conv", ["p", "last"], ["s"]),
        node("Flatten", ["s"], ["y"]),
    ]
    for model in segmenting.with_head(3, after="maps"), convolving(*pooled).with_head(3):
        np.testing.assert_allclose(checked_outputs(model, feeds), headed(model, maps.mean((2, 3))), rtol=1e-4)
    assert checked_outputs(segmenting.with_head(3), feeds).shape == (2, 3, 3, 2)


def test_a_head_keeps_what_follows_scores_for_each_pixel():
    tail = [
        node("Conv", ["maps", "last"], ["s"]),
        node("Add", ["s", "bias"], ["shifted"]),
        node("Resize", ["shifted", "", "", "sizes"], ["large"]),
        node("Transpose", ["large"], ["pixels"], perm=[0, 2, 3, 1]),
        node("Softmax", ["pixels"], ["y"]),
    ]
    stored = {"last": normal(7, 2, 1, 1), "bias": normal(7, 1, 1), "sizes": np.array([1, 7, 6, 4])}
    old = make_model([node("Relu", ["x"], ["maps"]), *tail], [declare("x", shape=[1, 2, 3, 2])], ["y"], stored)
    model = old.with_head(3)
    assert list(model.weights) == ["head.weight", "head.bias"]
    np.testing.assert_allclose(checked_outputs(model, {"x": normal(1, 2, 3, 2)}).sum(3), np.ones((1, 6, 4)), rtol=1e-5)
    assert old.with_head(3, after="pixels").weights["head.weight"].shape == (3, 7)


def test_a_batch_in_another_axis_is_known_by_its_name():
    inputs = [declare("x", shape=["n", 4]), declare("state", shape=[1, "n", 4])]
    model = make_model([node("Add", ["x", "state"], ["h"]), node("Neg", ["h"], ["y"])], inputs, ["y"])
    assert model.with_outputs("h").signature()["outputs"][0]["shape"] == [1, None, 4]


def test_a_real_export_learns_new_classes():
    model, x = og.Model.load(DATA / "resnet.onnx").with_head(2), np.load(DATA / "resnet.npz")["x0"]
    labels = np.arange(len(x)) % 2
    og.Trainer(model, optimizer=og.optim.Adam(0.02)).fit([(x, labels)], 60)
    np.testing.assert_array_equal(checked_outputs(model, {model.inputs[0]: x}).argmax(1), labels)


def embedder(opset):
    inputs = [declare(name, np.int64, ["n", "steps"]) for name in ("ids", "attention_mask")]
    nodes = [node("Gather", ["table", "ids"], ["rows"]), node("Tanh", ["rows"], ["y"])]
    return make_model(nodes, inputs, [declare("y", shape=["n", "steps", 4])], {"table": normal(9, 4)}, opset)


@pytest.mark.parametrize("opset", [9, 11, 13, 18])
def test_mean_pooling_leaves_padding_out(opset):
    feeds = {
        "ids": np.array([[1, 2, 3], [4, 8, 8], [0, 0, 0]]),
        "attention_mask": np.array([[1, 1, 1], [1, 0, 0], [0, 0, 0]]),
    }
    table, model = np.tanh(normal(9, 4)), embedder(opset)
    expected = np.stack([table[1:4].mean(0), table[4], np.zeros(4)])
    np.testing.assert_allclose(checked_outputs(model.with_mean_pooling(), feeds), expected, rtol=1e-5)
    lengths = np.linalg.norm(checked_outputs(model.with_mean_pooling(normalize=True), feeds), axis=1)
    np.testing.assert_allclose(lengths, [1, 1, 0], rtol=1e-5)
    unmasked = checked_outputs(model.with_mean_pooling(None), {"ids": feeds["ids"]})
    np.testing.assert_allclose(unmasked, table[feeds["ids"]].mean(1), rtol=1e-5)
    classifier = model.with_mean_pooling().with_head(2)
    np.testing.assert_allclose(checked_outputs(classifier, feeds), headed(classifier, expected), rtol=1e-5)
    assert checked_outputs(model.with_head(2), {"ids": feeds["ids"]}).shape == (3, 3, 2)


def extension(name, finish):
    graph = og.Graph()
    features, shift = graph.input(name, "float32", [None, 3]), graph.input("shift", "float32", [3])
    y = features @ graph.variable("w", normal(3, 3)) @ graph.constant(normal(3, 3) + 1) + shift
    return graph.to_model([features, shift], {"y": finish(y)})


@pytest.mark.parametrize(("name", "after"), [("features", None), ("h", None), ("features", "h")])
def test_an_extension_adds_operators_weights_and_inputs(name, after):
    model = linear_model().with_extension(extension(name, lambda y: og.ops.Tanh(y).output), after=after)
    assert (model.inputs, list(model.weights)) == (["x", "shift"], ["w", "b", "w_1"])
    assert list(og.Model.load(model.to_bytes()).weights) == list(model.weights)
    expected = np.tanh(linear_model().run(X)["y"] @ normal(3, 3) @ (normal(3, 3) + 1) + normal(3))
    np.testing.assert_allclose(checked_outputs(model, {"x": X, "shift": normal(3)}), expected, atol=1e-5)


def test_two_models_whose_inputs_have_one_name_are_chained():
    second = linear_model(features=3, classes=2)
    chained = checked_outputs(linear_model().with_extension(second), {"x": X})
    np.testing.assert_allclose(chained, second.run(linear_model().run(X)["y"])["y"], rtol=1e-5)


OLD_NODES = {
    "Softmax": (11, [node("Softmax", ["x"], ["a"], axis=2)]),
    "Clip": (9, [node("Clip", ["x"], ["a"], max=0.5)]),
    "Pad": (9, [node("Pad", ["x"], ["a"], pads=[0, 0, 1, 0, 0, 0, 0, 1], value=2.0)]),
    "Slice": (9, [node("Slice", ["x"], ["a"], starts=[1], ends=[3], axes=[3])]),
    "Upsample": (7, [node("Upsample", ["x"], ["a"], scales=[1.0, 1.0, 2.0, 2.0], mode="linear")]),
    "TopK": (9, [node("TopK", ["x"], ["a", "where"], k=2)]),
    "Split": (11, [node("Split", ["x"], ["a", "rest"], axis=3)]),
    "axes": (11, [node("ReduceMax", ["x"], ["r"], axes=[3], keepdims=0), node("Unsqueeze", ["r"], ["a"], axes=[3])]),
    "Dropout": (10, [node("Dropout", ["x"], ["a"], ratio=0.3)]),
}


@pytest.mark.parametrize("case", OLD_NODES)
def test_the_opset_rises_only_as_far_as_the_extension_needs(case):
    opset, nodes = OLD_NODES[case]
    proto = make_proto(
        [*nodes, node("Flatten", ["a"], ["y"])], [declare("x", shape=["n", 2, 3, 4])], ["y"], None, opset
    )
    feeds, graph = {"x": normal(2, 2, 3, 4)}, og.Graph()
    y, before = graph.input("y", "float32", [None, None]), run_onnxruntime(proto, feeds)[0]
    for added, needed, expected in (
        (og.ops.Neg(y).Y, 13, -before),
        (og.ops.Mish(y).Y, 18, before * np.tanh(np.logaddexp(0, before))),
    ):
        model = load(proto).with_extension(graph.to_model([y], added))
        assert onnx.load_from_string(model.to_bytes()).opset_import[0].version == needed
        np.testing.assert_allclose(checked_outputs(model, feeds), expected, rtol=1e-4, atol=1e-6)


def test_half_precision_stays_so():
    ports = [declare("x", np.float16, ["n", 3, 4])], [declare("y", np.float16, ["n", 3, 4])]
    model = make_model([node("Mul", ["x", "s"], ["y"])], *ports, {"s": normal(4, dtype=np.float16)})
    edited, x = model.with_mean_pooling(None, normalize=True).with_head(2), normal(2, 3, 4, dtype=np.float16)
    assert edited.run(x)["logits"].dtype == np.float16
    np.testing.assert_allclose(edited.run(x)["logits"], run_onnxruntime(edited.to_bytes(), {"x": x})[0], atol=5e-3)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda: linear_model().with_outputs("g"), "no tensor 'g'"),
        (lambda: linear_model().with_outputs([]), "at least one output"),
        (lambda: linear_model().with_head(0), "classes is 0"),
        (lambda: linear_model().with_head(10**12), "classes is"),
        (lambda: embedder(13).with_head(2, after="ids"), "'ids' is int64.*expected floats"),
        (lambda: linear_model().with_mean_pooling(), r"expected \[batch, steps, features\]"),
        (lambda: embedder(13).with_mean_pooling("mask"), "no tensor 'mask'; its inputs are 'ids', 'attention_mask'"),
        (lambda: linear_model().with_extension(linear_model(), after=["h", "y"]), "after has 2 names"),
        (lambda: linear_model().with_extension(linear_model()), r"'y' is float32 \[\?, 3\], but the extension's input"),
    ],
)
def test_a_bad_edit_is_refused(edit, message):
    with pytest.raises(og.Error, match=message):
        edit()


def test_a_mapping_says_which_input_of_an_extension_reads_what():
    extension = make_model([node("Sub", ["a", "b"], ["difference"])], ["a", "b"], ["difference"])
    model = linear_model().with_extension(extension, after={"b": "h"})
    assert model.inputs == ["x", "a"]
    np.testing.assert_array_equal(model.run({"x": X, "a": np.zeros(1)})["difference"], -linear_model().run(X)["y"])
    with pytest.raises(og.UnknownNameError, match="no input 'c'"):
        linear_model().with_extension(extension, after={"c": "h"})


def test_a_head_replaces_the_layer_behind_a_gather_and_keeps_the_other_outputs():
    nodes = [
        node("Tanh", ["x"], ["h"]),
        node("MatMul", ["h", "w"], ["scores"]),
        node("Gather", ["scores", "last"], ["y"], axis=1),
        node("MatMul", ["h", "v"], ["boxes"]),
    ]
    ports = [declare("x", shape=["n", 3, 4])], [declare("y", shape=["n", 2]), declare("boxes", shape=["n", 3, 4])]
    old, x = make_model(nodes, *ports, {"w": normal(4, 2), "last": np.int64(-1), "v": normal(4, 4)}), normal(5, 3, 4)
    model = old.with_head(6)
    scores, boxes = checked_outputs(model, {"x": x})
    np.testing.assert_allclose(scores, headed(model, np.tanh(x[:, -1])), atol=1e-5)
    np.testing.assert_array_equal(boxes, old.run(x)["boxes"])
