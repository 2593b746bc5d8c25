import pickle
import runpy
from pathlib import Path

import numpy as np
import ongrad as og
import onnx
import pytest
import upstream
from building import declare, make_proto, node, normal, run_onnxruntime
from ongrad import training
from ongrad.training import OrtDataLoader, OrtGradientForwardBackward
from ongrad.training import OrtGradientForwardBackwardOptimizer as Estimator
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from upstream import array

ONNXCUSTOM = upstream.load("sgd")
X, Y, SAMPLE_WEIGHT = (array(ONNXCUSTOM["data"][name]) for name in ("X", "y", "sample_weight"))
W, B = (array(ONNXCUSTOM["initial_weights"][name]) for name in "Wb")
MODEL = make_proto(
    [node("MatMul", ["X", "W"], ["h"]), node("Add", ["h", "b"], ["pred"])],
    [declare("X", shape=["n", 3])],
    ["pred"],
    {"W": W, "b": B},
)


def assert_matches(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=1e-4, atol=1e-5)


def loss_of(settings):
    return training.BaseLearningLoss.select(
        settings["name"], **{key: v for key, v in settings.items() if key != "name"}
    )


def estimator(**options):
    return Estimator(MODEL, **{"max_iter": 5, "warm_start": True, "random_iter": False, "batch_size": 5} | options)


def weights_of(fitted, kind="weight"):
    return [tensor.numpy().tolist() for tensor in fitted.get_state(kind)]


@upstream.each(ONNXCUSTOM["schedules"])
def test_schedules_match(case):
    np.testing.assert_allclose(list(training.LearningRateSGD(**case["params"]).loop(20)), case["loop"], rtol=1e-12)


@upstream.each(ONNXCUSTOM["losses"])
def test_losses_match(case):
    inputs = case["inputs"]
    expected = array(inputs["expected"], np.int64 if case["loss"]["name"] == "log" else np.float32)
    loss, gradient = loss_of(case["loss"]).loss_gradient(
        "cpu", expected, array(inputs["predicted"]), inputs["weight"] and array(inputs["weight"])
    )
    assert loss.shape() == [1]
    assert_matches(loss.numpy()[0], array(case["outputs"]["loss"]))
    assert_matches(gradient.numpy(), array(case["outputs"]["gradient"]))


@upstream.each(ONNXCUSTOM["fits"])
@pytest.mark.parametrize("subclassed", [False, True])
def test_fits_match(case, subclassed):
    base, rates = getattr(training, case["class"]), []

    class Watched(base):
        def update_weights(self, n_bind, *arguments):
            rates.append(self.value)
            super().update_weights(n_bind, *arguments)

    fitted = estimator(
        learning_rate=(Watched if subclassed else base)(**case["learning_rate"]),
        learning_loss=loss_of(case["loss"]),
        learning_penalty=case["penalty"] and training.ElasticLearningPenalty(**case["penalty"]),
        batch_size=case["batch_size"],
        max_iter=case["max_iter"],
    )
    target = array(ONNXCUSTOM["data"]["labels"], np.int64) if case["loss"]["name"] == "log" else Y
    fitted.fit(X, target, SAMPLE_WEIGHT if case["use_sample_weight"] else None)
    assert_matches(fitted.train_losses_, [epoch["train_loss"] for epoch in case["epochs"]])
    for name, expected in case["epochs"][-1]["weights"].items():
        assert_matches(fitted.trained_coef_[name].numpy(), array(expected))
    if subclassed:
        assert_matches(rates[:: len(rates) // case["max_iter"]], [epoch["value"] for epoch in case["epochs"]])


def test_a_rate_and_a_loss_written_from_scratch():
    class Fixed(training.BaseLearningRate):
        value, needs_grad = 0.05, False

        def init_learning_rate(self):
            return self

        def update_learning_rate(self, t):
            return self

        def update_weights(self, n_bind, device, statei, gradienti, batch_size, velocity=None):
            statei.numpy()[...] -= self.value / batch_size * gradienti.numpy()

    class Square(training.BaseLearningLoss):
        def loss_gradient(self, device, expected, predicted, weight=None):
            residual = predicted.numpy() - expected.numpy()
            return np.array([np.sum(residual**2) / 2]), residual

    built_in = estimator(learning_rate=training.LearningRateSGD(0.05, learning_rate="constant")).fit(X, Y)
    assert_matches(
        estimator(learning_rate=Fixed(), learning_loss=Square()).fit(X, Y).train_losses_, built_in.train_losses_
    )
    with pytest.raises(NotImplementedError, match="must implement value"):
        _ = training.BaseLearningRate().value


def test_rates():
    select = training.BaseLearningRate.select
    assert [type(select(name)).__name__ for name in (1, "SGD", "LearningRateSGD")] == ["LearningRateSGD"] * 3
    assert select("Nesterov", nesterov=False).needs_grad
    rate = select(0.5)
    with pytest.raises(RuntimeError, match="init_learning_rate"):
        _ = rate.value
    assert (
        repr(rate.init_learning_rate())
        == "LearningRateSGD(eta0=0.5, alpha=0.0001, power_t=0.25, learning_rate='invscaling'), value=0.5"
    )
    assert pickle.loads(pickle.dumps(rate)).value == 0.5
    with pytest.raises(RuntimeError, match="takes no velocity"):
        rate.update_weights(0, "cpu", np.ones(1), np.ones(1), 1, np.ones(1))
    for call in (lambda: select("Adam"), lambda: training.LearningRateSGD(learning_rate="adaptive")):
        with pytest.raises(ValueError, match=r"Adam|adaptive"):
            call()


def test_the_loader():
    rows = np.arange(7.0)[:, None]
    loader = OrtDataLoader(rows, np.arange(7), np.ones((7, 1)), batch_size=3, random_iter=False)
    assert (len(loader), [part.shape for part in loader.data_np]) == (7, [(7, 1), (7, 1), (7,)])
    assert loader.data_ort[0].data_ptr() == rows.ctypes.data
    assert [y.numpy()[:, 0].tolist() for _, y, _ in pickle.loads(pickle.dumps(loader)).iter_ortvalue()] == [
        [0, 1, 2],
        [3, 4, 5],
        [4, 5, 6],
    ]
    bound = {}
    assert [(count, bound["X"][0, 0]) for count in loader.iter_bind(bound, ["X", "y", "w", "rate"])] == [
        (3, 0),
        (3, 3),
        (3, 4),
    ]
    assert [
        [y.shape for _, y in OrtDataLoader(rows, np.ones((7, 2)), batch_size=size).iter_numpy()] for size in (0, 99)
    ] == [[(7, 2)]] * 2
    with pytest.raises(ValueError, match="expected 7 rows"):
        OrtDataLoader(rows, np.ones(6))


def test_random_batches_reach_the_last_row_and_follow_a_seed():
    def starts(**options):
        loader = OrtDataLoader(np.arange(7), np.arange(7), batch_size=3, **options)
        return [x[0] for _ in range(30) for x, _ in loader.iter_numpy()]

    assert set(starts(random_state=0)) == {0, 1, 2, 3, 4}
    assert starts(random_state=0) == starts(random_state=0) != starts(random_state=1)
    np.random.seed(1)
    first = starts()
    np.random.seed(1)
    assert starts() == first


def test_forward_passes_stack_with_the_callers_weights():
    passes = pickle.loads(pickle.dumps(OrtGradientForwardBackward(MODEL, ["b", "W"], class_name="Mine")))
    function = passes.new_instance()
    assert (type(function).__name__, isinstance(function, training.OrtGradientForwardBackwardFunction)) == (
        "Mine",
        True,
    )
    assert_matches(function.forward([X, B, W])[0].numpy(), X @ W + B)
    for call in (
        lambda: function.saved_tensors,
        lambda: function.backward([Y]),
        lambda: function.forward([X, B]),
        lambda: passes.get_initializer("z"),
    ):
        with pytest.raises(RuntimeError):
            call()
    for scale in 1, 2:
        function.forward([X, B, W * scale], training=True)
    for scale in 2, 1:
        for actual, expected in zip(function.backward([Y]), (scale * Y @ W.T, Y.sum(0), X.T @ Y), strict=True):
            assert_matches(actual.numpy(), expected)
    assert function.saved_tensors[0] is X
    assert (passes.get_initializer("z", exc=False), passes.get_initializer("b").tolist()) == (None, B.tolist())


def test_save_onnx_graph(tmp_path):
    function = OrtGradientForwardBackward(MODEL, class_name="Net").new_instance()
    path = function.save_onnx_graph(str(tmp_path), "a_", "_z")["forward"]
    assert (Path(path).name, onnx.load(path)) == ("a_Net_z.forward.onnx", MODEL)
    assert function.save_onnx_graph(None) == {"forward": Path(path).read_bytes()}
    with pytest.warns(UserWarning, match="overwritten"):
        function.save_onnx_graph(tmp_path, "a_", "_z")
    with pytest.raises(FileNotFoundError):
        estimator().save_onnx_graph(tmp_path / "absent")


def test_warm_starts_continue_and_pickling_keeps_everything():
    def make(epochs):
        return estimator(
            max_iter=epochs, learning_rate=training.LearningRateSGDNesterov(0.02, learning_rate="constant")
        )

    resumed, unbroken = pickle.loads(pickle.dumps(make(3).fit(X, Y))).fit(X, Y), make(6).fit(X, Y)
    assert (weights_of(resumed), weights_of(resumed, "grad")) == (weights_of(unbroken), weights_of(unbroken, "grad"))
    assert resumed.score(X, Y) == unbroken.score(X, Y)


def test_a_cold_start_draws_new_weights_of_the_same_shapes():
    scalar = make_proto([node("Mul", ["X", "gain"], ["pred"])], ["X"], ["pred"], {"gain": np.float32(7)})
    drawn = [
        Estimator(scalar, max_iter=0, random_state=seed).fit(X, X).trained_coef_["gain"].numpy() for seed in (0, 0, 1)
    ]
    assert drawn[0].shape == ()
    assert 7 != drawn[0] == drawn[1] != drawn[2]


def test_state():
    fresh = estimator()
    for call in (fresh.get_state, lambda: fresh.trained_coef_, lambda: fresh.set_state([W, B])):
        with pytest.raises(AttributeError):
            call()
    fresh.set_state([None, W * 2, training.Tensor(B)], check_trained=False)
    fresh.set_state(fresh.get_state())
    assert_matches(fresh.predict(X), X @ W * 2 + B)
    assert [[entry is None for entry in state] for state in fresh.get_full_state(["weight", "grad"])] == [
        [True, False, False]
    ] * 2
    fresh.trained_coef_["b"].numpy()[:] = 100
    assert_matches(run_onnxruntime(fresh.get_trained_onnx(), {"X": X})[0], X @ W * 2 + 100)
    fresh.set_state(fresh.get_full_state(), zero=True)
    assert not fresh.predict(X).any()
    with pytest.raises(TypeError):
        fresh.set_state(["W", B])
    with pytest.raises(ValueError, match="cannot assign"):
        fresh.set_state([B, W])


def test_losses_follow_the_rows_and_validation_is_recorded():
    fitted = estimator(max_iter=4, validation_every=2, random_iter=True).fit(X, Y[:, 0], X_val=X[:7], y_val=Y[:7])
    squares = (fitted.predict(X) - Y)[:, 0] ** 2
    assert_matches(fitted.losses(X, Y, SAMPLE_WEIGHT), squares * SAMPLE_WEIGHT)
    assert_matches(fitted.score(X, Y), -squares.mean())
    assert len(fitted.validation_losses_) == 2
    assert_matches(fitted.validation_losses_[-1], squares[:7].mean() / 2)
    assert len(estimator(max_iter=3).fit(X, Y, X_val=X, y_val=Y).validation_losses_) == 3
    assert estimator().fit(X, Y).validation_losses_ is None


def test_a_batch_larger_than_the_data_is_the_data():
    assert len({tuple(estimator(batch_size=size).fit(X, Y).train_losses_) for size in (12, 100, 0, -1)}) == 1


def test_divergence():
    spoiled = Y.copy()
    spoiled[0] = np.nan
    with pytest.raises(training.ConvergenceError, match="the target holds NaN"):
        estimator().fit(X, spoiled)
    with pytest.warns(training.ConvergenceWarning):
        assert np.isfinite(estimator(exc=False).fit(X, spoiled).train_losses_).all()


def test_scikit_learn_clones_and_searches():
    original = estimator(learning_rate="Nesterov").fit(X, Y)
    copy = clone(original)
    assert not hasattr(copy, "trained_coef_")
    assert (copy.needs_grad, copy.fit(X, Y).train_losses_) == (True, original.train_losses_)
    data = normal(60, 3)
    search = GridSearchCV(estimator(), {"learning_rate": [1e-6, 0.1], "batch_size": [5]}, cv=2).fit(data, data.sum(1))
    assert search.best_params_["learning_rate"] == search.best_estimator_.learning_rate.eta0 == 0.1


def test_models_as_paths_and_bytes(tmp_path):
    onnx.save(MODEL, tmp_path / "model.onnx")
    for source in tmp_path / "model.onnx", MODEL.SerializeToString():
        assert estimator().set_params(model_onnx=source).fit(X, Y).train_losses_ == estimator().fit(X, Y).train_losses_


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: estimator(device="cuda:0"), training.ProviderError, "runs on the CPU"),
        (lambda: OrtDataLoader(X, Y, device="gpu"), training.ProviderError, "runs on the CPU"),
        (lambda: estimator(device="tpu"), ValueError, "unknown device"),
        (lambda: estimator(weights_to_train=["z"]), ValueError, "no float initializer 'z'"),
        (lambda: estimator(weights_to_train=["W", "W"]), ValueError, "twice"),
        (lambda: estimator(learning_loss="hinge"), ValueError, "'hinge'"),
        (lambda: estimator(training_optimizer_name="Adam").fit(X, Y), NotImplementedError, "'Adam'"),
        (lambda: estimator(learning_loss="log").fit(X, Y * 9), ValueError, "label .* out of range"),
        (lambda: estimator().set_params(speed=1), ValueError, "unknown parameter 'speed'"),
        (lambda: OrtGradientForwardBackward(MODEL, providers=["Other"]), ValueError, "unknown provider"),
    ],
)
def test_bad_arguments(call, kind, message):
    with pytest.raises(kind, match=message) as raised:
        call()
    assert isinstance(raised.value, og.Error)


def test_the_example(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "mlp_regressor.py"), run_name="__main__")
    assert float(capsys.readouterr().out.split()[-1]) > 0.99
