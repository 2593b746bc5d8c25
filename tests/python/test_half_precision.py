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
    np.testing.assert_array_equal(saved, single.weights["w"].astype(dtype), strict=True)
    assert np.any(saved != w)
    np.testing.assert_array_equal(half.run(x)["y"], single.run(x)["y"].astype(dtype).astype(half.run(x)["y"].dtype))


def test_small_gradients_do_not_underflow():
    x, w = normal(4, 3).astype(np.float16), normal(3, 2).astype(np.float16)
    seed = {"y": np.full((4, 2), 1e-12, np.float32)}
    half, single = (load(layer(dtype, w)).forward(x, wrt=["x", "w"]).backward(seed) for dtype in (np.float16, np.float32))
    for name in "xw":
        np.testing.assert_array_equal(half[name], single[name], strict=True)
        assert np.all(half[name] != 0)


def test_a_cast_rounds_but_its_gradient_does_not():
    proto = make_proto([node("Cast", ["x"], ["h"], to=TensorProto.FLOAT16), node("Cast", ["h"], ["y"], to=TensorProto.FLOAT)], ["x"], ["y"])
    x = np.float32([0.1, -1e9])
    tape = load(proto).forward(x, wrt="x")
    assert tape.outputs["y"].tolist() == [np.float16(0.1), -np.inf]
    assert tape.backward({"y": np.float32([1e-12, 1e9])})["x"].tolist() == np.float32([1e-12, 1e9]).tolist()


def test_onnx_runtime_runs_the_trained_file():
    model = load(layer(np.float16, normal(3, 2)))
    x = normal(4, 3).astype(np.float16)
    og.Trainer(model, "mse", og.optim.SGD(0.1)).step(x, np.zeros((4, 2)))
    np.testing.assert_allclose(model.run(x)["y"], run_onnxruntime(model.to_bytes(), {"x": x})[0], atol=4e-3, strict=True)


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
