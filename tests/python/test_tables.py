"""Pipelines for tables, as scikit-learn and ML.NET export them."""

import numpy as np
import ongrad as og
import pandas as pd
import pytest
from building import assert_runs_as_onnxruntime, assert_same_outputs, load, normal, parse, run_onnxruntime, saved
from onnx import TensorProto, helper
from skl2onnx import to_onnx
from skl2onnx.common.data_types import DictionaryType, FloatTensorType, Int64TensorType, StringTensorType
from sklearn import ensemble, svm
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction import DictVectorizer, FeatureHasher
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer, OneHotEncoder, OrdinalEncoder, StandardScaler

RANDOM = np.random.default_rng(0)
X = normal(60, 4)
TOWNS = RANDOM.choice(["Ely", "Ayr", "Århus"], 60)
FRAME = pd.DataFrame({"town": TOWNS, "rooms": RANDOM.choice([1, 2, 5], 60), "age": X[:, 0]})
TYPES = {"town": StringTensorType, "rooms": Int64TensorType, "age": FloatTensorType}
LABELS = np.arange(60) % 3
NO_MAPS = {"zipmap": False}


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "estimator",
    [
        ensemble.RandomForestClassifier(5, random_state=0),
        ensemble.GradientBoostingClassifier(n_estimators=5, random_state=0),
        ensemble.ExtraTreesClassifier(5, random_state=0),
    ],
    ids=lambda estimator: type(estimator).__name__,
)
def test_forests_classify_as_scikit_learn_does(estimator, classes):
    fitted = estimator.fit(X, np.array(["a", "b", "c"])[np.arange(60) % classes])
    model = load(to_onnx(fitted, X))
    label, probabilities = model.run(X).values()
    assert label.tolist() == fitted.predict(X).tolist()
    assert model.classes.tolist() == fitted.classes_.tolist()
    np.testing.assert_allclose(probabilities, fitted.predict_proba(X), atol=1e-5)


@pytest.mark.parametrize(
    "estimator",
    [ensemble.RandomForestRegressor(5), ensemble.GradientBoostingRegressor(n_estimators=5), svm.SVR(), svm.NuSVR()],
    ids=lambda estimator: type(estimator).__name__,
)
def test_regressors_predict_as_scikit_learn_does(estimator):
    fitted = estimator.fit(X, X[:, 0] * X[:, 1])
    np.testing.assert_allclose(load(to_onnx(fitted, X)).run(X)["variable"][:, 0], fitted.predict(X), atol=1e-5)


@pytest.mark.parametrize("classes", [2, 4])
def test_a_support_vector_classifier(classes):
    fitted = svm.SVC().fit(X, np.arange(60) % classes)
    proto = to_onnx(fitted, X, options=NO_MAPS)
    assert_runs_as_onnxruntime(proto, {"X": X})
    assert load(proto).run(X)["label"].tolist() == fitted.predict(X).tolist()


@pytest.mark.parametrize(
    "encoders",
    [
        [(OneHotEncoder(), ["town", "rooms"]), (StandardScaler(), ["age"])],
        [
            (OneHotEncoder(drop="first"), ["town"]),
            (KBinsDiscretizer(3, encode="onehot-dense", strategy="uniform"), ["age"]),
        ],
        [(OrdinalEncoder(), ["town"]), (OrdinalEncoder(), ["rooms"])],
    ],
    ids=["one-hot", "bins", "ordinal"],
)
def test_a_pipeline_with_categories_trains_its_estimator(encoders):
    pipeline = make_pipeline(make_column_transformer(*encoders), LogisticRegression()).fit(FRAME, LABELS)
    columns = [column for _, names in encoders for column in names]
    model = load(to_onnx(pipeline, initial_types=[(c, TYPES[c]([None, 1])) for c in columns], options=NO_MAPS))
    np.testing.assert_allclose(model.run(FRAME)["probabilities"], pipeline.predict_proba(FRAME), atol=1e-5)
    assert [name.rpartition(".")[2] for name in model.weights] == ["coefficients", "intercepts"]
    trainer = og.Trainer(model, "cross_entropy", og.optim.Adam(0.1))
    losses = trainer.fit(og.DataLoader(FRAME, (TOWNS == "Ayr").astype(int)), epochs=30).losses
    assert losses[-1] < 0.5 * losses[0]
    feeds = {column: FRAME[[column]].to_numpy() for column in columns}
    assert_same_outputs(model.run(FRAME), run_onnxruntime(saved(model), feeds))


def test_an_unknown_category_is_named():
    proto = parse('(string[N] x) => (float[N,1] y) { y = ai.onnx.ml.OneHotEncoder<cats_strings=["a"], zeros=0>(x) }')
    with pytest.raises(og.InvalidArgumentError, match=r"OneHotEncoder.*'Rye' at \[1\] is none of its categories"):
        load(proto).run(np.array(["a", "Rye"]))


DOCUMENTS = np.array(["The cat sat on the mat", "Dogs bark, and DOGS bite!", "a cat", "", "Bark at the cat"])


@pytest.mark.parametrize("vectorizer", [CountVectorizer(), TfidfVectorizer(ngram_range=(1, 2))], ids=["count", "tfidf"])
def test_a_text_pipeline_trains(vectorizer):
    pipeline = make_pipeline(vectorizer, LogisticRegression()).fit(DOCUMENTS, [0, 1, 0, 1, 1])
    model = load(
        to_onnx(pipeline, initial_types=[("text", StringTensorType([None, 1]))], options={LogisticRegression: NO_MAPS})
    )
    rows = DOCUMENTS[:, None]
    np.testing.assert_allclose(model.run(rows)["probabilities"], pipeline.predict_proba(DOCUMENTS), atol=1e-5)
    trainer = og.Trainer(model, "cross_entropy", og.optim.Adam(0.2))
    trainer.fit(og.DataLoader(rows, np.array([1, 0, 1, 0, 0]), batch_size=2), epochs=30)
    assert model.run(rows)["label"].tolist() == [1, 0, 1, 0, 0]


def test_hashed_features():
    hasher, words = FeatureHasher(8, input_type="string"), [["a", "b"], ["é", "a"]]
    model = load(to_onnx(hasher.fit(words), initial_types=[("x", StringTensorType([None, 2]))], target_opset=18))
    np.testing.assert_array_equal(model.run(np.array(words))["variable"], hasher.transform(words).toarray())


def test_a_dict_feeds_a_map():
    rows = [{"a": 1.5, "b": 2.0}, {"b": -1.0, "c": 3.0}, {"a": 4.0}]
    pipeline = make_pipeline(DictVectorizer(sparse=False), Ridge()).fit(rows, [1, 2, 3])
    kind = DictionaryType(StringTensorType([1]), FloatTensorType([1]))
    model = load(to_onnx(pipeline, initial_types=[("x", kind)]))
    assert model.signature()["inputs"][0]["key_dtype"] == "string"
    for row in *rows, {"c": 2, "unknown": 7}, {}:
        np.testing.assert_allclose(model.run({"x": row})["variable"][0], pipeline.predict([row]), atol=1e-5)
    with pytest.raises(og.InvalidArgumentError, match="two lists of one length"):
        og.Trainer(model, "mse", og.optim.SGD(0.1)).step({"x[keys]": ["a"], "x[values]": [1.0, 2.0]}, [1.0])


@pytest.mark.parametrize("form", ["DENSE", "SPARSE"])
@pytest.mark.parametrize(("to", "code"), [("TO_FLOAT", TensorProto.FLOAT), ("TO_INT64", TensorProto.INT64)])
def test_cast_map(form, to, code):
    proto = parse(
        f'(float x) => (float[1,N] y) {{ y = ai.onnx.ml.CastMap<map_form="{form}", cast_to="{to}", max_map=4>(x) }}'
    )
    values = helper.make_tensor_type_proto(TensorProto.FLOAT, [])
    proto.graph.input[0].type.CopyFrom(helper.make_map_type_proto(TensorProto.INT64, values))
    proto.graph.output[0].type.tensor_type.elem_type = code
    assert_runs_as_onnxruntime(proto, {"x": {3: 1.5, 0: 2.5, 9: 7.0}})


STUMP = """ai.onnx.ml.TreeEnsembleRegressor<n_targets=2, nodes_treeids=[0, 0, 0], nodes_nodeids=[0, 1, 2],
    nodes_featureids=[0, 0, 0], nodes_values=[0.0, 0.0, 0.0], nodes_modes=["BRANCH_LEQ", "LEAF", "LEAF"],
    nodes_truenodeids=[1, 0, 0], nodes_falsenodeids=[2, 0, 0], target_treeids=[0, 0], target_nodeids=[1, 2],
    target_ids=[0, 1], target_weights=[1.0, 1.0]>"""


def test_trees_are_a_fixed_stage_before_what_trains():
    model = load(parse(f"(float[N,4] x) => (float[N,1] y) {{ a = {STUMP}(x) y = MatMul(a, w) }}", w=normal(2, 1)))
    og.Trainer(model, "mse", og.optim.SGD(0.5)).fit(og.DataLoader(X, np.where(X[:, 0] > 0, 3.0, -1.0)), epochs=40)
    np.testing.assert_allclose(model.weights["w"][:, 0], [-1, 3], atol=1e-3)
    behind = load(parse(f"(float[N,4] x) => (float[N,2] y) {{ a = MatMul(x, w) y = {STUMP}(a) }}", w=normal(4, 1)))
    with pytest.raises(og.NoGradientError, match="TreeEnsembleRegressor"):
        og.Trainer(behind, "mse", og.optim.SGD(0.1), train="w").step(X, X[:, :2])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("nodes_truenodeids=[1", "nodes_truenodeids=[0", "cycle"),
        ("nodes_truenodeids=[1", "nodes_truenodeids=[7", "has no node 7"),
        ("nodes_featureids=[0", "nodes_featureids=[4", "feature 4 of 4"),
        ("target_ids=[0", "target_ids=[2", "target 2 of 2"),
        ("nodes_values=[0.0, ", "nodes_values=[", "nodes_values has 2 numbers"),
    ],
)
def test_a_broken_tree_is_refused(old, new, message):
    with pytest.raises(og.Error, match=f"TreeEnsembleRegressor.*{message}"):
        load(parse(f"(float[N,4] x) => (float[N,2] y) {{ y = {STUMP.replace(old, new)}(x) }}")).run(X)


@pytest.mark.parametrize("dtype", ["float64", "Float32", "object"])
def test_missing_values_are_data_where_the_model_imputes(dtype):
    frame = pd.DataFrame({"age": [np.nan, 1, 3, 2], "fare": [1, 2, 5, 0]})
    steps = make_column_transformer((SimpleImputer(), ["age"]), (StandardScaler(), ["fare"]))
    pipeline = make_pipeline(steps, Ridge()).fit(frame, [1, 2, 3, 4])
    model = load(to_onnx(pipeline, initial_types=[(name, FloatTensorType([None, 1])) for name in frame]))
    assert [port["takes_nan"] for port in model.signature()["inputs"]] == [True, False]
    given = frame.astype({"age": dtype})
    np.testing.assert_allclose(model.run(given)["variable"][:, 0], pipeline.predict(frame), atol=1e-5)
    for inputs in given, dict(given):
        losses = og.Trainer(model, "mse", og.optim.SGD(0.05)).fit(og.DataLoader(inputs, np.zeros(4)), epochs=2).losses
        assert losses[1] < losses[0]
    with pytest.raises(og.InvalidArgumentError, match=r"'fare'.*missing value"):
        model.run(given.assign(fare=given["age"]))


def test_the_loss_passes_over_the_inputs_and_features_that_ml_net_lists_as_outputs():
    text = """(float[N,4] x) => (float[N,4] echo, float[N,4] features, float[N,1] score) {
        echo = Identity(x)
        features = ai.onnx.ml.Scaler<offset=[0.0], scale=[2.0]>(x)
        score = ai.onnx.ml.LinearRegressor<coefficients=[0.5, -0.2, 0.0, 1.0], intercepts=[0.1]>(features)
    }"""
    model = load(parse(text))
    expected = np.mean((2 * X @ [0.5, -0.2, 0, 1] + 0.1) ** 2)
    assert og.Trainer(model, "mse", og.optim.SGD(0.1)).step(X, np.zeros(60)) == pytest.approx(expected, rel=1e-5)
    assert model.with_head(3).run(X)["score"].shape == (60, 3)
