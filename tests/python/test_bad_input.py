import numpy as np
import ongrad as og
import pytest
from building import DATA, declare, linear_model, make_model, node, normal

X, LABELS = normal(6, 4), np.array([0, 2, 1, 1, 0, 2])


def adam_trainer(model=None, loss="cross_entropy", **options):
    return og.Trainer(model or linear_model(), loss, og.optim.Adam(0.1), **options)


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


def misaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


UNTIDY = {
    "float64": (X.astype(np.float64), LABELS),
    "int32 labels": (X, LABELS.astype(np.int32)),
    "uint8 labels": (X, LABELS.astype(np.uint8)),
    "whole float labels": (X, LABELS.astype(float)),
    "float16 labels": (X, LABELS.astype(np.float16)),
    "long doubles": (X.astype(np.longdouble), LABELS),
    "a column of labels": (X, LABELS[:, None]),
    "Fortran order": (np.asfortranarray(X), LABELS),
    "slices": (np.repeat(X, 2, axis=1)[:, ::2], LABELS[::-1].copy()[::-1]),
    "read-only": (read_only(X), read_only(LABELS)),
    "big-endian": (X.astype(">f4"), LABELS.astype(">i8")),
    "misaligned": (misaligned(X), misaligned(LABELS)),
    "lists": (X.tolist(), LABELS.tolist()),
}


@pytest.mark.parametrize("through_loader", [False, True])
@pytest.mark.parametrize("kind", UNTIDY)
def test_untidy_arrays_train_like_clean_ones(kind, through_loader):
    def train(x, labels):
        trainer = adam_trainer()
        if through_loader:
            losses = trainer.fit(og.DataLoader({"x": x}, labels, batch_size=4), epochs=2).step_losses
        else:
            losses = [trainer.step({"x": x}, labels) for _ in range(2)]
        return losses, trainer.model.to_bytes(), trainer.model.run(x)["y"].tobytes()

    assert train(*UNTIDY[kind]) == train(X, LABELS)


@pytest.mark.parametrize(
    ("inputs", "labels", "message"),
    [
        ({}, LABELS, r"input 'x' is missing; expected float32 \[\?, 4\]"),
        ({"image": X}, LABELS, "no input 'image'; its inputs are 'x'"),
        ({0: X}, LABELS, "a name must be a str"),
        (X.astype(np.int64), LABELS, r"input 'x' is int64 \[6, 4\]; expected float32 \[\?, 4\]"),
        ({"x": X.astype(complex)}, LABELS, "input 'x' has dtype complex128"),
        ({"x": X.astype(str)}, LABELS, "input 'x' is string"),
        ({"x": [[1.0], [1.0, 2.0]]}, LABELS, "input 'x' is not an array"),
        (np.ma.masked_less(X, 0), LABELS, "masked elements"),
        (X[:, :3], LABELS, r"input 'x' is float32 \[6, 3\]; expected float32 \[\?, 4\]"),
        (X[0], LABELS, r"input 'x' is float32 \[4\]"),
        (X[:0], LABELS[:0], "the batch is empty"),
        (X, None, "needs a target"),
        (X, LABELS[:5], r"labels are int64 \[5\]; expected the shape \[6\]"),
        (X, np.eye(4)[LABELS], r"labels are float64 \[6, 4\]; expected the shape \[6\]"),
        (X, LABELS + 1, r"label 3 at \[1\] is out of range; expected 0 to 2"),
        (X, LABELS - 1, r"label -1 at \[0\] is out of range"),
        (X, LABELS + 0.5, r"label 0.5 at \[0\] is not a whole number"),
    ],
)
def test_a_bad_batch_is_named_and_changes_nothing(inputs, labels, message):
    disturbed, clean = adam_trainer(), adam_trainer()
    with pytest.raises(og.InvalidArgumentError, match=message):
        disturbed.step(inputs, labels)
    assert [disturbed.step(X, LABELS) for _ in range(3)] == [clean.step(X, LABELS) for _ in range(3)]


def test_a_fixed_batch_size_is_explained():
    model = make_model([node("Relu", ["x"], ["y"])], [declare("x", shape=[1, 4])], ["y"])
    assert model.inspect()["notes"] == ["input 'x' has a fixed batch size of 1; with_free_batch frees it"]
    with pytest.raises(og.InvalidArgumentError, match=r"expected float32 \[1, 4\] .*first axis"):
        model.run(X)


def test_integers_convert_only_if_they_fit():
    model = make_model(
        [node("Gather", ["table", "ids"], ["y"], name="lookup")], [declare("ids", np.int32)], ["y"], {"table": X}
    )
    np.testing.assert_array_equal(model.run(LABELS)["y"], X[LABELS])
    with pytest.raises(og.InvalidArgumentError, match=r"input 'ids': the value 4294967296 at \[0\] does not fit int32"):
        model.run([1 << 32])
    with pytest.raises(og.InvalidArgumentError, match=r"node 'lookup' \(Gather\): index 6 is out of range"):
        model.run([6])
    with pytest.raises(og.InvalidArgumentError, match=r"input 'ids' is float64 \[1\]; expected int32"):
        model.run([1.5])


def test_unsupported_operators_load_and_are_all_named():
    nodes = [node("Frobnicate", ["x"], ["h"], name="first"), node("Twist", ["h"], ["y"], name="second", domain="acme")]
    model = make_model(nodes, ["x"], ["y"])
    assert [entry["type"] for entry in model.inspect()["unsupported"]] == ["Frobnicate", "Twist"]
    with pytest.raises(og.UnsupportedError, match=r"node 'first' \(Frobnicate\).*node 'second' \(acme\.Twist\)"):
        model.run(X)


@pytest.mark.parametrize("opset", [0, 99])
def test_an_unknown_opset(opset):
    with pytest.raises(og.UnsupportedError, match=f"opset {opset} is not supported; expected 1 to"):
        make_model([node("Relu", ["x"], ["y"])], ["x"], ["y"], opset=opset).run(X)


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        (node("Relu", ["x"], ["y"], alpha=0.5), "no attribute 'alpha'"),
        (node("Softmax", ["x"], ["y"], axis=2), "axis 2 is out of range for rank 2"),
        (node("Softmax", ["x"], ["y"], axis=1.0), "attribute axis is of type float; expected int"),
        (node("Concat", ["x"], ["y"]), "attribute axis is missing"),
        (node("Add", ["x"], ["y"]), "input B is missing"),
        (node("Add", ["x", "x", "x"], ["y"]), "3 inputs are too many"),
        (node("Add", ["x", "five"], ["y"]), "input B is int64; expected float32"),
        (node("MatMul", ["x", "x"], ["y"]), r"cannot multiply float32 \[6, 4\] by float32 \[6, 4\]"),
        (node("Reshape", ["x", "five"], ["y"]), r"cannot reshape \[6, 4\] to \[5\]"),
        (node("Conv", ["x", "x"], ["y"]), "spatial axis"),
    ],
)
def test_a_node_that_breaks_its_schema_is_named(broken, message):
    broken.name = "culprit"
    with pytest.raises(og.InvalidArgumentError, match=f"node 'culprit' .*{message}"):
        make_model([broken], ["x"], ["y"], {"five": [5]}).run(X)


@pytest.mark.parametrize(
    ("ending", "x", "target", "message"),
    [
        ([], X * np.nan, 0, "input 'x' holds NaN"),
        ([], X.astype(float) * 1e300, 0, "input 'x' produced infinity"),
        ([], X * 1e12, 0, "so large that its square overflows"),
        ([], X, np.inf, "the target holds infinity"),
        ([node("Log", ["h"], ["l"], name="log"), node("Relu", ["l"], ["y"])], X, 0, r"node 'log' \(Log\) produced NaN"),
        (
            [node("Exp", ["h"], ["e"], name="exp"), node("Sub", ["e", "e"], ["y"])],
            X * 1e3,
            0,
            r"node 'exp' \(Exp\) produced inf",
        ),
        (
            [node("Sub", ["h", "h"], ["z"]), node("Sqrt", ["z"], ["y"], name="root")],
            X,
            1,
            r"the gradient of node 'root' \(Sqrt\)",
        ),
    ],
)
def test_a_step_that_is_not_finite_says_where_that_began(ending, x, target, message):
    trainer = adam_trainer(linear_model(*ending), "mse")
    before = trainer.model.to_bytes()
    with pytest.raises(og.NotFiniteError, match=message):
        trainer.step(x, np.full((6, 3), target))
    assert trainer.model.to_bytes() == before


def test_a_refused_step_leaves_slots_statistics_and_counters_alone():
    disturbed, clean = (adam_trainer(og.Model.load(DATA / "resnet.onnx")) for _ in range(2))
    x = normal(6, 3, 8, 8)
    spoiled = x.copy()
    spoiled[3, 1, 2, 2] = np.nan
    assert disturbed.step(x, LABELS) == clean.step(x, LABELS)
    with pytest.raises(FloatingPointError):
        disturbed.step(spoiled, LABELS)
    assert disturbed.step(x, LABELS) == clean.step(x, LABELS)
    assert disturbed.model.to_bytes() == clean.model.to_bytes()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: og.optim.SGD(-1), "learning_rate is -1"),
        (lambda: og.optim.SGD(float("nan")), "learning_rate cannot be nan"),
        (lambda: og.optim.SGD("fast"), "learning_rate must be a number"),
        (lambda: og.optim.SGD(0.1, nesterov=True), "nesterov needs a momentum"),
        (lambda: og.optim.Adam(0.1, betas=(0.9, 1)), "betas holds 1"),
        (lambda: og.optim.RMSPropOptimizer(0.1, decay=2), "decay is 2"),
        (lambda: og.optim.RMSPropOptimizer(0.1, convention="keras"), "unknown convention 'keras'"),
        (lambda: adam_trainer(loss="hinge"), "unknown loss 'hinge'"),
        (lambda: adam_trainer(train=["fc*"]), "no weight matches 'fc\\*'; the nearest are 'w', 'b'"),
        (lambda: adam_trainer(train=[]), "nothing to train"),
        (lambda: adam_trainer(output="z"), "no output 'z'"),
        (lambda: adam_trainer(batch_norm="on"), "expected 'live' or 'frozen'"),
        (lambda: adam_trainer(linear_model(classes=1)).step(X, LABELS * 0), "at least two classes"),
        (lambda: adam_trainer(loss="mse").step(X, X), r"target is float32 \[6, 4\]; expected the output's shape"),
        (lambda: og.Trainer(linear_model(), "mse", "adam"), "optimizer is of type str; expected Optimizer"),
        (lambda: linear_model().weights["z"], "stores no tensor 'z'"),
        (lambda: linear_model().weights.__setitem__("b", X), r"cannot assign float32 \[6, 4\] to 'b'"),
        (lambda: linear_model().forward(X, wrt=["z"]), "no tensor 'z'"),
        (lambda: linear_model().forward(X).backward({"y": X}), r"gradient of output 'y' is float32 \[6, 4\]; expected"),
        (lambda: adam_trainer(train=5), "of type int"),
        (lambda: adam_trainer().fit(og.DataLoader(X, LABELS), on_step=5), "expected a function"),
        (lambda: og.Model("model.onnx"), "made by Model.load"),
        (lambda: og.Model.load("a\0b"), "NUL"),
        (lambda: og.set_num_threads(0), "expected 1 to"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(og.InvalidArgumentError, match=message):
        call()
