"""What skl2onnx writes, against scikit-learn itself."""

import numpy as np
import ongrad as og
import ongrad.backend
import onnx
import pytest
from building import linear_model, load, make_proto, node, normal, run_onnxruntime
from skl2onnx import to_onnx
from sklearn.linear_model import LinearRegression, LogisticRegression, SGDClassifier
from sklearn.metrics import log_loss
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

X = 3 * normal(60, 4) + 5
COLUMNS = (X[:, :3] - 5).argmax(1)
LABELS = {
    "names": np.array(["ant", "bée", "貓"]),
    "numbers": np.array([3, 7, 10]),
    "two": np.array(["no", "yes", "yes"]),
}
pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize(
    "classifier", [LogisticRegression(), MLPClassifier((5,), max_iter=30, random_state=0)], ids=["logistic", "mlp"]
)
def test_labels_and_probabilities(classifier, labels):
    pipeline = make_pipeline(StandardScaler(), classifier).fit(X, LABELS[labels][COLUMNS])
    proto = to_onnx(pipeline, X[:1])
    for model in load(proto), og.Model.load(load(proto).to_bytes()):
        predicted, probabilities = model.run(X).values()
        assert predicted.tolist() == pipeline.predict(X).tolist()
        assert model.classes.tolist() == pipeline.classes_.tolist()
        np.testing.assert_allclose(probabilities, pipeline.predict_proba(X), atol=1e-5)
    assert ongrad.backend.run_model(proto, [X[:1]])[1] == [
        pytest.approx(run_onnxruntime(proto, {"X": X[:1]})[1][0], abs=1e-5)
    ]


CLASSIFIERS = {
    "logistic": LogisticRegression(),
    "mlp": MLPClassifier((5,), max_iter=30, random_state=0),
    "one against the rest": OneVsRestClassifier(LogisticRegression()),
    "bayes": GaussianNB(),
    "sgd": SGDClassifier("log_loss", alpha=0.1, random_state=0),
}


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_the_loss_takes_the_files_own_classes_and_probabilities(classifier, labels):
    y = LABELS[labels][COLUMNS]
    pipeline = make_pipeline(StandardScaler(), CLASSIFIERS[classifier]).fit(X, y)
    expected = pytest.approx(log_loss(y, pipeline.predict_proba(X)), rel=1e-4)
    for loss in ["cross_entropy", "binary_cross_entropy"][: 2 if labels == "two" else 1]:
        trainer = og.Trainer(load(to_onnx(pipeline, X[:1])), loss, og.optim.SGD(0.1))
        assert trainer.evaluate([(X, y)], "accuracy") == {"loss": expected, "accuracy": pipeline.score(X, y)}
        assert trainer.step(X, y) == expected


@pytest.mark.parametrize(
    ("labels", "given", "message"),
    [
        ("numbers", COLUMNS, "label [012] at .* expected one of the model's classes, 3, 7, 10"),
        ("names", COLUMNS, "the labels are int64; expected one of the model's classes, .*ant"),
        ("names", ["cat"] * 60, "label .*cat.* is out of range"),
    ],
)
def test_a_label_that_the_file_does_not_list_is_refused(labels, given, message):
    model = load(to_onnx(LogisticRegression().fit(X, LABELS[labels][COLUMNS]), X[:1]))
    with pytest.raises(og.InvalidArgumentError, match=message):
        og.Trainer(model, "cross_entropy", og.optim.SGD(0.1)).step(X, given)


@pytest.mark.parametrize("labels", ["names", "two"])
@pytest.mark.parametrize("classifier", ["logistic", "mlp"])
def test_a_new_head_gives_probabilities_of_its_own_classes(classifier, labels):
    pipeline = make_pipeline(StandardScaler(), CLASSIFIERS[classifier]).fit(X, LABELS[labels][COLUMNS])
    model = load(to_onnx(pipeline, X[:1])).with_head(4)
    assert model.classes is None
    assert model.weights["head.weight"].shape == (4, 5 if classifier == "mlp" else 4)
    np.testing.assert_allclose(run_onnxruntime(model.to_bytes(), {"X": X})[0].sum(1), 1, rtol=1e-5)


def test_edits_keep_the_classes_and_stay_clear_of_zipmap():
    y = LABELS["numbers"][COLUMNS]
    model = load(to_onnx(make_pipeline(StandardScaler(), CLASSIFIERS["mlp"]).fit(X, y), X[:1]))
    cut = model.with_outputs("out_activations_result")
    assert og.Model.load(cut.to_bytes()).classes.tolist() == [3, 7, 10]
    assert cut.with_head(3).classes is None
    graph = og.Graph()
    p = graph.input("p", "float32", [None, 3])
    doubled = run_onnxruntime(model.with_extension(graph.to_model([p], p * 2)).to_bytes(), {"X": X})[0]
    np.testing.assert_allclose(doubled.sum(1), 2, rtol=1e-5)
    with pytest.raises(og.InvalidArgumentError, match="name the tensor of features as after"):
        load(to_onnx(GaussianNB().fit(X, y), X[:1])).with_head(2)


@pytest.mark.parametrize("loss", ["cross_entropy", "binary_cross_entropy"])
def test_one_score_for_two_listed_classes(loss):
    y = LABELS["two"][COLUMNS]
    machine = LinearSVC().fit(X, y)
    expected = np.logaddexp(0, machine.decision_function(X) * np.where(y == "yes", -1, 1)).mean()
    assert og.Trainer(load(to_onnx(machine, X[:1])), loss, og.optim.SGD(0.1)).step(X, y) == pytest.approx(
        expected, rel=1e-4
    )


def test_the_coefficients_of_a_classifier_train_and_are_saved():
    pipeline = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, LABELS["names"][(COLUMNS + 1) % 3])
    model = load(to_onnx(pipeline, X[:1]))
    assert list(model.weights) == ["LinearClassifier.coefficients", "LinearClassifier.intercepts"]
    trainer = og.Trainer(model, "cross_entropy", og.optim.Adam(0.2))
    assert trainer.step(X, LABELS["names"][COLUMNS]) == pytest.approx(
        -np.log(pipeline.predict_proba(X)[np.arange(60), COLUMNS]).mean(), rel=1e-4
    )
    trainer.fit(og.DataLoader(X, LABELS["names"][COLUMNS]), epochs=100)
    assert np.mean(run_onnxruntime(model.to_bytes(), {"X": X})[0] == LABELS["names"][COLUMNS]) > 0.95


def test_the_gradient_of_a_regressor():
    model = load(to_onnx(LinearRegression().fit(X, X[:, :2] * 2 + 1), X[:1]))
    seed = normal(60, 2)
    coefficients, intercepts = model.forward(X).backward({model.outputs[0]: seed}).values()
    np.testing.assert_allclose(coefficients, (seed.T @ X).ravel(), rtol=1e-4)
    np.testing.assert_allclose(intercepts, seed.sum(0), rtol=1e-4)


@pytest.mark.parametrize("transform", ["NONE", "LOGISTIC"])
def test_a_classifier_with_one_score(transform):
    settings = {
        "coefficients": [1.0, 2.0],
        "intercepts": [0.1],
        "classlabels_ints": [0, 1],
        "post_transform": transform,
    }
    proto = make_proto([node("LinearClassifier", ["x"], ["label", "y"], domain="ai.onnx.ml", **settings)], ["x"], ["y"])
    proto.opset_import.append(onnx.helper.make_opsetid("ai.onnx.ml", 1))
    x = normal(4, 2)
    np.testing.assert_allclose(load(proto).run(x)["y"], run_onnxruntime(proto, {"x": x})[0], rtol=1e-5)


def test_a_normalizer_after_a_log_softmax_still_divides():
    nodes = [node("LogSoftmax", ["x"], ["logs"]), node("Normalizer", ["logs"], ["y"], domain="ai.onnx.ml", norm="L1")]
    proto = make_proto(nodes, ["x"], ["y"])
    proto.opset_import.append(onnx.helper.make_opsetid("ai.onnx.ml", 1))
    feeds = {"x": normal(3, 4)}
    np.testing.assert_allclose(load(proto).run(feeds)["y"], run_onnxruntime(proto, feeds)[0], rtol=1e-5)


def test_named_classes_are_metadata_that_a_new_head_drops():
    named = linear_model().with_classes(["é", "b", "c"])
    proto = onnx.load_from_string(named.to_bytes())
    assert {entry.key: entry.value for entry in proto.metadata_props}["ongrad.classes"].replace(
        " ", ""
    ) == '["é","b","c"]'
    assert og.Model.load(named.to_bytes()).classes.tolist() == ["é", "b", "c"]
    assert named.with_classes([7, 8, 9]).classes.tolist() == [7, 8, 9]
    assert named.with_head(2).classes is None
    assert named.with_extension(linear_model(features=3)).classes is None
    for labels, message in (["a", "b"], "2 classes"), (["a", "a", "b"], "listed twice"):
        with pytest.raises(og.InvalidArgumentError, match=message):
            named.with_classes(labels)


def test_metadata_is_saved_and_can_be_removed():
    model = linear_model()
    model.set_metadata("author", "Zoë")
    assert [(entry.key, entry.value) for entry in onnx.load_from_string(model.to_bytes()).metadata_props] == [
        ("author", "Zoë")
    ]
    model.set_metadata("author", "")
    assert model.metadata == {}
