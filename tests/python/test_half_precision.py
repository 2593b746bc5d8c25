import numpy as np
import ongrad as og
import onnx
import pytest
from building import declare, load, make_model, make_proto, node, normal, run_onnxruntime
from onnx import TensorProto, helper, numpy_helper

BFLOAT16 = helper.tensor_dtype_to_np_dtype(TensorProto.BFLOAT16)


def layer(dtype, w):
    nodes = [node("MatMul", ["x", "w"], ["h"]), node("Tanh", ["h"], ["y"])]
    return make_proto(nodes, [declare("x", dtype, ["n", 3])], [declare("y", dtype, ["n", 2])], {"w": w.astype(dtype)})


@pytest.mark.parametrize("dtype", [np.float16, BFLOAT16])
def test_it_trains_exactly_as_float32_does_and_saves_as_it_came(dtype):
    w, x = (normal(*shape).astype(dtype) for shape in [(3, 2), (4, 3)])
    half, single = load(layer(dtype, w)), load(layer(np.float32, w))
    assert onnx.load_from_string(half.to_bytes()) == layer(dtype, w)
    for model in half, single:
        trainer = og.Trainer(model, "mse", og.optim.SGD(1e-4))  # Most of these updates would vanish in a rounding.
        for _ in range(200):
            trainer.step(x, np.zeros((4, 2)))
    np.testing.assert_array_equal(half.weights["w"], single.weights["w"], strict=True)
    saved = numpy_helper.to_array(onnx.load_from_string(half.to_bytes()).graph.initializer[0])
    exact = single.weights["w"]
    neighbour = np.nextafter(saved, np.where(saved < exact, np.inf, -np.inf).astype(dtype))
    assert saved.dtype == dtype and np.all((saved - exact) * (neighbour - exact) <= 0)
    assert np.any(saved != w)
    np.testing.assert_array_equal(half.run(x)["y"], single.run(x)["y"].astype(dtype).astype(half.run(x)["y"].dtype))


@pytest.mark.parametrize("dtype", [np.float16, BFLOAT16])
def test_an_update_below_the_rounding_step_survives_saving_on_average(dtype):
    w = np.random.default_rng(0).uniform(1, 2, (100, 100)).astype(dtype)
    model = load(
        make_proto([node("MatMul", ["x", "w"], ["y"])], [declare("x", dtype)], [declare("y", dtype)], {"w": w})
    )
    update = 2.0 ** (-10 if dtype == np.float16 else -7) / 4
    model.weights["w"] = model.weights["w"] + update
    saved = og.Model.load(model.to_bytes()).weights["w"]
    assert np.mean(saved - w.astype(np.float32)) == pytest.approx(update, 0.1)


def test_small_gradients_do_not_underflow():
    x, w = normal(4, 3).astype(np.float16), normal(3, 2).astype(np.float16)
    seed = {"y": np.full((4, 2), 1e-12, np.float32)}
    half, single = (
        load(layer(dtype, w)).forward(x, wrt=["x", "w"]).backward(seed) for dtype in (np.float16, np.float32)
    )
    for name in "xw":
        np.testing.assert_array_equal(half[name], single[name], strict=True)
        assert np.all(half[name] != 0)


def test_a_cast_rounds_but_its_gradient_does_not():
    proto = make_proto(
        [node("Cast", ["x"], ["h"], to=TensorProto.FLOAT16), node("Cast", ["h"], ["y"], to=TensorProto.FLOAT)],
        ["x"],
        ["y"],
    )
    x = np.float32([0.1, -1e9])
    tape = load(proto).forward(x, wrt="x")
    assert tape.outputs["y"].tolist() == [np.float16(0.1), -np.inf]
    assert tape.backward({"y": np.float32([1e-12, 1e9])})["x"].tolist() == np.float32([1e-12, 1e9]).tolist()


def test_onnx_runtime_runs_the_trained_file():
    model = load(layer(np.float16, normal(3, 2)))
    x = normal(4, 3).astype(np.float16)
    og.Trainer(model, "mse", og.optim.SGD(0.1)).step(x, np.zeros((4, 2)))
    np.testing.assert_allclose(
        model.run(x)["y"], run_onnxruntime(model.to_bytes(), {"x": x})[0], atol=4e-3, strict=True
    )


def test_a_weight_that_has_outgrown_float16_is_not_saved_as_infinity():
    model = make_model([node("Mul", ["x", "w"], ["y"])], [declare("x", np.float16)], ["y"], {"w": np.float16([1.5, 2])})
    model.weights["w"] = [1.0, 7e4]
    with pytest.raises(og.NotFiniteError, match="'w' holds 70000"):
        model.to_bytes()


def test_a_graph_takes_half_precision_except_for_variables():
    graph = og.Graph()
    x = graph.input("x", np.float16, [2])
    y = x * x + 1
    (dx,) = graph.gradients([y], [x])
    assert [value.tolist() for value in graph.run([y, dx], {x: np.float16([2, 3])})] == [[5, 10], [4, 6]]
    assert (y.dtype, dx.dtype) == (np.float16, np.float16)
    with pytest.raises(og.InvalidArgumentError, match="use float32 and a Cast"):
        graph.variable("w", np.float16([1]))


def test_its_batch_can_be_freed():
    nodes = [node("Reshape", ["x", "shape"], ["flat"]), node("MatMul", ["flat", "w"], ["y"])]
    x, w = normal(3, 2, 2, dtype=np.float16), normal(4, 2, dtype=np.float16)
    ports = [declare("x", np.float16, [2, 2, 2])], [declare("y", np.float16)]
    freed = make_model(nodes, *ports, {"shape": np.array([2, 4]), "w": w}).with_free_batch()
    np.testing.assert_allclose(freed.run(x)["y"], x.reshape(3, 4) @ w, atol=1e-2)


def normalizing(source):
    stored = {"scale": normal(3), "shift": normal(3), "half": np.zeros(3, np.float16), "var": np.ones(3, np.float32)}
    nodes = [*source, node("BatchNormalization", ["x", "scale", "shift", "mean", "var"], ["y"], momentum=0.75)]
    model = make_model(nodes, ["x"], ["y"], stored)
    return model, og.Trainer(model, "mse", og.optim.SGD(0.1), batch_norm="live")


def test_a_running_statistic_behind_a_cast_is_updated():
    model, trainer = normalizing([node("Cast", ["half"], ["mean"], to=TensorProto.FLOAT)])
    trainer.step(normal(8, 3), normal(8, 3))
    np.testing.assert_allclose(model.weights["half"], normal(8, 3).mean(0) / 4, rtol=1e-4)


def test_a_statistic_that_is_computed_cannot_be_live():
    _, trainer = normalizing([node("Neg", ["var"], ["mean"])])
    with pytest.raises(og.InvalidArgumentError, match="computed rather than stored"):
        trainer.step(normal(8, 3), normal(8, 3))
