import subprocess
import sys
from decimal import Decimal

import numpy as np
import ongrad as og
import pandas as pd
import pytest
from building import DATA, declare, linear_model, make_model, node, normal
from ongrad import training

INDEX = [30, 10, 50, 20, 40, 0]
X = np.float32([[1, 0.5, 1, 7], [2, 1.5, 0, 9], [3, 2.5, 0, 7], [4, 3.5, 1, 8], [5, 4.5, 1, 9], [6, 5.5, 0, 7]])
LABELS = np.array([0, 1, 2, 2, 1, 0])
WEIGHTS = np.array([1, 2, 3, 1, 2, 3])


def frame(dtypes=("int64", "float64", "bool", "category")):
    return pd.DataFrame(X, INDEX, list("abcd")).astype(dict(zip("abcd", dtypes, strict=True)))


def series(values, name="label", **options):
    return pd.Series(values, INDEX, name=name, **options)


def echo(**ports):
    """Gives back each input, declared by its dtype and shape, as "<name>_out"."""
    nodes = [node("Identity", [name], [f"{name}_out"]) for name in ports]
    inputs = [declare(name, *port) for name, port in ports.items()]
    return make_model(nodes, inputs, [declare(f"{name}_out", port[0]) for name, port in ports.items()])


def trainer(model=None, loss="cross_entropy"):
    return og.Trainer(model or linear_model(), loss, og.optim.SGD(0.1))


def test_ongrad_does_not_import_pandas():
    code = "import sys, ongrad.training, ongrad.__main__; ongrad.run_op('Abs', [1]); print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize(
    "table",
    [
        frame(),
        frame(("Int64", "Float64", "boolean", "UInt8")),
        frame((object, object, object, pd.SparseDtype(float))),
        frame().assign(b=[Decimal(str(value)) for value in X[:, 1]]),
        frame().set_axis([3, 2, 1, 0], axis=1),
        frame().set_axis(["a", "a", "b", "b"], axis=1),
        frame().set_axis(["x", "y", "dtype", "values"], axis=1),
        frame().set_axis(pd.MultiIndex.from_product([["u", "v"], ["p", "q"]]), axis=1),
        pd.DataFrame({"note": "text", "x": list(X)}),
        {"x": frame()},
        pd.Series(X.tolist()),
    ],
)
def test_columns_fill_a_matrix_in_their_order(table):
    np.testing.assert_array_equal(echo(x=(np.float32, ["n", 4])).run(table)["x_out"], X, strict=True)


def test_columns_match_inputs_by_name():
    model = echo(a=(np.float32, ["n", 1]), d=(np.int64, ["n"]), city=(object, ["n", 1]), is_new=(bool, ["n"]))
    cities = series(list("uvwuvw"), dtype="category")
    table = frame().assign(unused=None, when=pd.Timestamp(0), city=cities, **{"is new": X[:, 2]}).iloc[:, ::-1]
    outputs = model.run(table)
    np.testing.assert_array_equal(outputs["a_out"], X[:, :1], strict=True)
    np.testing.assert_array_equal(outputs["d_out"], np.int64([7, 9, 7, 8, 9, 7]), strict=True)
    assert outputs["city_out"].tolist() == [[city] for city in "uvwuvw"]
    assert outputs["is_new_out"].tolist() == [True, False, False, True, True, False]


@pytest.mark.parametrize("shape", [["n"], ["n", 1]])
@pytest.mark.parametrize("pick", [lambda f: f["a"], lambda f: f[["a"]], lambda f: f.rename(columns={"a": "x"})])
def test_one_column_takes_the_shape_of_its_input(shape, pick):
    found = echo(x=(np.float32, shape)).run(pick(frame()))["x_out"]
    np.testing.assert_array_equal(found, X[:, 0] if len(shape) == 1 else X[:, :1], strict=True)


def test_large_integers_survive_beside_floats():
    table = pd.DataFrame({"id": pd.array([2**60 + 1], "Int64"), "count": [3.0]})
    assert echo(x=(np.int64, ["n", 2])).run(table)["x_out"].tolist() == [[2**60 + 1, 3]]


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ([1, np.nan, 3, 4, 5, 6], "has a missing value at index 10"),
        (pd.array([1, 2, None, 4, 5, 6], "Int64"), "has a missing value at index 50"),
        (pd.Categorical([1, 2, 1, None, 1, 2]), "has a missing value at index 20"),
        (list("123456"), "holds text, such as '1'"),
        (pd.Categorical(list("uvuvuv")), "holds text"),
        ([1, 2, 3, 4, 5, "?"], "holds mixed"),
        (pd.date_range("2020", periods=6), "holds datetime"),
        (pd.date_range("2020", periods=6, tz="UTC"), "holds datetime"),
        (pd.to_timedelta(range(6), "s"), "holds timedelta"),
        ([[1, 2]] * 6, "holds arrays"),
        ([[1, 2]] * 5 + [[1]], "holds arrays of different shapes"),
    ],
)
def test_a_bad_column_is_named(column, message):
    table = frame().assign(b=column)
    for use in (
        linear_model().run,
        lambda table: trainer().step(table, LABELS),
        lambda table: trainer().fit(og.DataLoader(table, LABELS)),
        lambda table: og.quant.prepare(linear_model(), table),
        lambda table: training.OrtDataLoader(table, LABELS),
        lambda table: og.run_op("Abs", table),
    ):
        with pytest.raises(og.InvalidArgumentError, match=f"column 'b' of .* {message}"):
            use(table)


FLOATS = np.float32, ["n"]


@pytest.mark.parametrize(
    ("ports", "table", "message"),
    [
        ({"x": (np.float32, ["n", 3])}, frame(), r"4 columns, \['a', 'b', 'c', 'd'\], and input 'x' takes 3"),
        ({"x": (np.float32, ["n", 2, 2])}, frame(), "no matrix"),
        ({"a": (np.float32, None)}, frame(), "could take the column of its name, or all 4"),
        ({"a": FLOATS, "e": FLOATS}, frame(), "no column for input 'e'"),
        ({"a": FLOATS, "b": FLOATS}, frame().set_axis(list("abad"), axis=1), "2 columns named 'a'"),
        ({"b": (np.int64, ["n"])}, frame(), "column 'b' of the frame holds 0.5, which is no int64"),
        ({"a": (object, ["n"])}, frame(), "column 'a' of the frame holds int64 values; expected text"),
        ({"a": FLOATS, "b": FLOATS}, {"a": frame().a, "b": frame().b.sort_index()}, "column 'b' .* another index"),
    ],
)
def test_a_frame_that_does_not_fit(ports, table, message):
    with pytest.raises(og.InvalidArgumentError, match=message):
        echo(**ports).run(table)


def fitted(x, y, w):
    loader = og.DataLoader(x, y, 4, sample_weights=w)
    history = trainer().fit(loader, 2, validation=og.DataLoader(x, y))
    return history.step_losses + history.curves["validation_loss"]


def looped(x, y, w):
    steps = trainer()
    return [steps.step(*batch) for batch in og.DataLoader(x, y, 4, sample_weights=w)]


def estimated(x, y, w):
    model = linear_model(classes=1)
    estimator = training.OrtGradientForwardBackwardOptimizer(model, max_iter=2, warm_start=True, random_state=0)
    return [*estimator.fit(x, y, w, x, y).predict(x)[:, 0], estimator.score(x, y, w), *estimator.validation_losses_]


TRAININGS = [
    lambda x, y, w: trainer().step(x, y, w),
    lambda x, y, w: trainer(linear_model(classes=1), "mse").step(x, y, w),
    lambda x, y, w: trainer().fit([(x, y, w)], 2).step_losses,
    lambda x, y, w: trainer().evaluate(og.DataLoader(x, y, sample_weights=w))["loss"],
    fitted,
    looped,
    estimated,
]


@pytest.mark.parametrize("train", TRAININGS)
@pytest.mark.parametrize(
    "labels",
    [
        series(LABELS, dtype="Int64"),
        series(pd.Categorical(LABELS, categories=[2, 0, 1])),
        series(LABELS).to_frame(),
        pd.Categorical(LABELS),
    ],
)
def test_training_equals_that_on_arrays(train, labels):
    assert train(frame(), labels, series(WEIGHTS, "w")) == train(X, LABELS, WEIGHTS)


@pytest.mark.parametrize("train", TRAININGS)
@pytest.mark.parametrize(
    ("labels", "weights", "message"),
    [
        (series(LABELS).sort_index(), None, "column 'label' of the target has another index"),
        (series(LABELS)[:4], None, "column 'label' of the target has another index"),
        (LABELS, pd.Series(WEIGHTS, name="w"), "column 'w' of the sample weights has another index"),
        (series([0, 1, None, 2, 1, 0]), None, "column 'label' of the target has a missing value at index 50"),
        (series(list("uvwwvu")), None, "column 'label' of the target holds text"),
        (LABELS, series(list("123123"), "w"), "column 'w' of the sample.weights? holds text"),
    ],
)
def test_bad_labels_and_weights_are_named(train, labels, weights, message):
    with pytest.raises(og.InvalidArgumentError, match=message):
        train(frame(), labels, weights)


def test_labels_are_the_classes_that_the_file_lists():
    def loss(x, labels):
        return trainer(og.Model.load(DATA / "classifier.onnx")).fit(og.DataLoader(x, labels)).losses

    names = np.array(["高", "low", "low", "高", "高", "高"])
    expected = loss(X[:, :1], names)
    assert loss(frame().a, series(names)) == expected
    assert loss(frame().a, series(pd.Categorical(names, categories=["高", "unused", "low"]))) == expected
    assert loss(frame().a, pd.get_dummies(series(names))[["高", "low"]]) == pytest.approx(expected)
    with pytest.raises(og.InvalidArgumentError, match=r"column 'label' .* holds 'Low', which is none of the model's"):
        loss(frame().a, series(names).replace("low", "Low"))


def test_a_loader_feeds_inputs_by_name_and_resumes(tmp_path):
    def run(inputs, epochs, **options):
        nodes = [node("Concat", ["b", "a"], ["x"], axis=1), node("MatMul", ["x", "w"], ["y"])]
        model = make_model(nodes, [declare(name, shape=["n", 1]) for name in "ab"], ["y"], {"w": normal(2, 3)})
        return trainer(model).fit(og.DataLoader(inputs, LABELS, 4), epochs, **options).step_losses

    table, options = frame().assign(note=None), {"checkpoint": tmp_path / "run", "resume": True}
    run(table, 1, **options)
    assert run(table, 3, **options) == run({"a": X[:, :1], "b": X[:, 1:2]}, 3)


def test_a_loader_keeps_its_rows_when_the_frame_changes():
    table = frame()
    loader = og.DataLoader(table, series(LABELS), shuffle=False)
    table.index = range(6)
    [(inputs, labels)] = loader
    assert inputs.index.tolist() == labels.index.tolist() == INDEX


@pytest.mark.parametrize(
    "samples", [frame(), [frame()[:2], frame()[2:]], og.DataLoader(frame(), series(list("uvwuvw")))]
)
def test_calibration(samples):
    assert og.quant.prepare(linear_model(), samples).to_bytes() == og.quant.prepare(linear_model(), X).to_bytes()


def test_tapes_and_graphs():
    gradient = linear_model().forward(frame(), wrt="w").backward({"y": pd.DataFrame(np.ones((6, 3)))})["w"]
    np.testing.assert_allclose(gradient, X.T @ np.ones((6, 3)))
    np.testing.assert_allclose(trainer().forward(frame()).outputs["y"], X @ normal(4, 3) + normal(3), rtol=1e-5)
    g = og.Graph()
    x = g.input("x", "float32", [None, 1])
    np.testing.assert_array_equal(g.run(x * 2, {x: frame().a}), 2 * X[:, :1])


@pytest.mark.parametrize("how", ["step", "loader", "batches", "mapping"])
def test_a_model_that_was_trained_on_named_columns_finds_them_in_any_order(how):
    model, table = linear_model(), frame()
    trainer = og.Trainer(model, optimizer=og.optim.SGD(0.01))
    if how in ("step", "mapping"):
        trainer.step({"x": table} if how == "mapping" else table, LABELS)
    else:
        trainer.fit(og.DataLoader(table, LABELS) if how == "loader" else [(table, LABELS)])
    shuffled, expected = table[list("dbac")].assign(note="text"), model.run(X)["y"]
    for each in model, og.Model.load(model.to_bytes()), model.with_head(3).with_outputs("y").copy():
        assert each.signature()["inputs"][0]["columns"] == list("abcd")
        np.testing.assert_array_equal(each.run(shuffled)["y"], each.run(X)["y"])
    assert trainer.evaluate(og.DataLoader(shuffled, LABELS)) == trainer.evaluate(og.DataLoader(X, LABELS))
    np.testing.assert_array_equal(model.run(pd.DataFrame(X))["y"], expected)
    renamed = table.rename(columns={"c": "e"})
    with pytest.raises(og.UnknownNameError, match=r"no column 'c'.*set_columns"):
        model.run(renamed)
    model.set_columns("x", None)
    np.testing.assert_array_equal(model.run(renamed)["y"], expected)


def test_checkpoints_and_weight_files_keep_the_columns(tmp_path):
    trainer, resumed = (og.Trainer(linear_model(), optimizer=og.optim.SGD(0.01)) for _ in range(2))
    trainer.step(frame(), LABELS)
    trainer.save_checkpoint(tmp_path / "run")
    trainer.model.save_weights(tmp_path / "weights")
    resumed.load_checkpoint(tmp_path / "run")
    loaded = linear_model()
    loaded.load_weights(tmp_path / "weights")
    assert [model.signature()["inputs"][0]["columns"] for model in (resumed.model, loaded)] == 2 * [list("abcd")]


def test_the_columns_of_a_target_are_found_by_name_too():
    trainer, target = og.Trainer(linear_model(), "mse", og.optim.SGD(0.001)), frame()[list("abc")]
    trainer.step(X, target)
    assert trainer.evaluate([(X, target[list("cab")])]) == trainer.evaluate([(X, X[:, :3])])


def test_a_checkpoint_of_a_loop_knows_its_frame(tmp_path):
    trainer = og.Trainer(linear_model(), optimizer=og.optim.SGD(0.01))
    trainer.save_checkpoint(tmp_path / "run", og.DataLoader(frame(), LABELS))
    trainer.load_checkpoint(tmp_path / "run", og.DataLoader(frame(), LABELS))
    with pytest.raises(og.InvalidArgumentError, match="other data"):
        trainer.load_checkpoint(tmp_path / "run", og.DataLoader(frame().assign(a=0), LABELS))
