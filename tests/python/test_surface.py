"""What the package shows of itself, and its parts for a loop of the user's own."""

import importlib
import pickle
import pkgutil

import numpy as np
import ongrad as og
import pytest
from building import DATA, linear_model, make_model, make_proto, node, normal
from ongrad import backend, runtime, training

MODULES = ["ongrad", *(f"ongrad.{each.name}" for each in pkgutil.iter_modules(og.__path__) if each.name.isalpha())]
X, Y = normal(600, 4), normal(600, 3)


@pytest.mark.parametrize("name", MODULES)
def test_a_module_lists_only_its_public_names(name):
    module = importlib.import_module(name)
    assert [each for each in dir(module) if not each.startswith("__")] == sorted(module.__all__)
    classes = [member for each in module.__all__ if isinstance(member := getattr(module, each), type)]
    assert {each.__module__ for each in classes} <= {name}


def test_pickles_name_no_private_module():
    for value in linear_model(), og.NotFiniteError("x"), og.schedules.Constant(1):
        assert b"ongrad._" not in pickle.dumps(value)


def test_reprs_say_what_matters():
    model, loader = linear_model(), og.DataLoader(X, Y)
    trainer = og.Trainer(model, "mse", og.optim.SGD(0))
    history = trainer.fit(loader, 2)
    assert repr(model) == "Model(inputs=['x'], outputs=['y'], weights=2)"
    assert repr(loader) == "DataLoader(batches=10, batch_size=64, shuffle=True, seed=0, windows=False)"
    assert repr(trainer) == (
        "Trainer(loss='mse', optimizer=SGD(learning_rate=0, momentum=0, nesterov=False, weight_decay=0), "
        "weights=2, step_count=20)"
    )
    loss = np.mean((X @ normal(4, 3) + normal(3) - Y) ** 2)
    assert repr(history) == f"History(epochs=2, steps=20, learning_rate=0.0, loss={loss:.4g})"


def test_no_repr_is_long_or_has_an_address():
    names = [f"w{index}" for index in range(500)]
    wide = make_model([node("Sum", ["x", *names], ["y"])], ["x"], ["y"], {n: normal(4) + len(n) for n in names})
    g = og.Graph()
    table = g.variable("table", X)
    rows = og.ops.Gather(table, np.arange(100))
    [sparse] = g.gradients([rows], [table])
    with og.Profiler() as profiler:
        history = og.Trainer(linear_model(), "mse", og.optim.SGD(0.1)).fit(og.DataLoader(X, Y, 1))
    passes = training.OrtGradientForwardBackward(wide)
    for value in (
        *(wide, wide.weights, wide.forward(X), history, profiler, profiler.rows[0], og.evaluate_loss("mse", X, X)),
        *(g, table, rows, rows.op, rows.data, sparse, g.run(sparse), og.fixed_size_partitioner(2)),
        *(og.optim.RMSPropOptimizer(lambda: 0.1), og.optim.Adam(og.schedules.Cosine(0.1, 10))),
        og.quant.report(og.quant.prepare(linear_model(), X), X),
        *(passes, passes.new_instance(), training.Tensor(X[:200]), training.OrtDataLoader(X, Y)),
        *(runtime.Gemm(None), runtime.GemmSchema(), backend.OngradBackend()),
        backend.prepare(make_proto([node("Relu", ["x"], ["y"])], ["x"], ["y"])),
    ):
        assert type(value).__name__ in repr(value) and " at 0x" not in repr(value) and len(repr(value)) < 250
    estimator = training.OrtGradientForwardBackwardOptimizer(wide, random_state=np.random.default_rng(0))
    assert " at 0x" not in repr(estimator) and len(repr(estimator)) < 700


def test_a_loss_on_arrays():
    weights = np.abs(Y[:, 0])
    found = og.evaluate_loss("mse", Y, 3 * Y, weights, reduction="sum")
    np.testing.assert_allclose(found.terms, 4 * Y**2 * weights[:, None], rtol=1e-5)
    np.testing.assert_allclose(found.gradient, -4 * Y * weights[:, None], rtol=1e-5)
    assert found.loss == pytest.approx(np.sum(4 * Y**2 * weights[:, None]), rel=1e-5)


def test_an_update_on_arrays():
    state = {"weight": np.float64([1, 2]), "velocity": np.float64([0.5, -1])}
    updated = og.optim.VelocitySGD(0, momentum=0.5).update(state, np.float64([10, 20]), 0.1, 1)
    np.testing.assert_allclose(updated["velocity"], [-0.75, -2.5])
    np.testing.assert_allclose(updated["weight"], [0.25, -0.5])


def test_initializers_include_what_does_not_train():
    model = og.Model.load(DATA / "resnet.onnx")
    assert set(model.initializers) > {"0.1.running_mean", *model.weights}
