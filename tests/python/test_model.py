import numpy as np
import ongrad as og
import pytest
from building import DATA, linear_model, make_model, node, normal, run_onnxruntime
from onnx import numpy_helper

X = normal(6, 4)


@pytest.mark.parametrize("rows", [0, 1, 7])
def test_any_batch_size_runs(rows):
    x = normal(rows, 2, 8, 8)
    expected = run_onnxruntime(DATA / "cnn.onnx", {"x": x})[0]
    np.testing.assert_allclose(og.Model.load(DATA / "cnn.onnx").run(x)["logits"], expected, atol=1e-6, strict=True)


def test_weights_are_copies_and_are_assigned_by_name():
    model = linear_model()
    assert (model.inputs, model.outputs, list(model.weights)) == (["x"], ["y"], ["w", "b"])
    model.run(X)
    model.weights["b"][:] = 9
    np.testing.assert_array_equal(model.weights["b"], normal(3))
    model.weights["w"] = np.zeros((4, 3))
    np.testing.assert_array_equal(model.run(X)["y"][0], normal(3), strict=True)


def test_results_belong_to_the_caller():
    model = linear_model()
    first = model.run(X)["y"]
    kept = first.copy()
    model.run(X + 1)
    del model
    np.testing.assert_array_equal(first, kept)


def mixed_model():
    nodes = [
        node("Constant", [], ["in_node"], value=numpy_helper.from_array(normal(4, 4))),
        node("Constant", [], ["offset"], value=numpy_helper.from_array(normal(4))),
        node("Sub", ["x", "offset"], ["a"]),
        node("MatMul", ["a", "in_node"], ["b"]),
        node("Identity", ["tied"], ["alias"]),
        node("MatMul", ["b", "tied"], ["c"], name="first"),
        node("MatMul", ["c", "alias"], ["d"], name="second"),
        node("Mul", ["d", "scale"], ["e"]),
        node("Add", ["e", "one_bias"], ["f"]),
        node("Reshape", ["f", "shape"], ["y"]),
    ]
    stored = {"tied": normal(4, 4), "scale": np.float32(2), "one_bias": normal(1), "shape": [-1], "unused": normal(2)}
    return make_model(nodes, ["x"], ["y"], stored)


def test_inspect_tells_weights_from_constants():
    model = mixed_model()
    report = model.inspect()
    assert [entry["name"] for entry in report["weights"]] == list(model.weights) == ["tied", "one_bias", "in_node"]
    reasons = {entry["name"]: entry["reason"] for entry in report["constants"]}
    assert list(reasons) == ["scale", "shape", "unused", "offset"]
    assert "int64" in reasons["shape"]
    assert report["shared"] == [{"name": "tied", "readers": ["node 'first' (MatMul)", "node 'second' (MatMul)"]}]
    assert report["unsupported"] == []


def test_constants_can_be_asked_for_by_name():
    model = mixed_model()
    unscaled = (model.run(X)["y"] - normal(1)) / 2
    assert "scale" not in model.weights
    assert model.forward(X, wrt="scale").backward({"y": np.ones(24)})["scale"] == pytest.approx(
        unscaled.sum(), rel=1e-4
    )
    model.weights["scale"] = 3.0
    np.testing.assert_allclose(model.run(X)["y"], unscaled * 3 + normal(1), atol=1e-4)


def test_weights_in_constant_nodes_are_saved():
    model = mixed_model()
    model.weights["in_node"] = np.eye(4)
    np.testing.assert_allclose(run_onnxruntime(model.to_bytes(), {"x": X})[0], model.run(X)["y"], atol=1e-5)


def test_a_shared_weight_gets_the_sum_of_its_gradients():
    w = normal(4, 4)
    model = make_model([node("MatMul", ["x", "w"], ["h"]), node("MatMul", ["h", "w"], ["y"])], ["x"], ["y"], {"w": w})
    dy = np.ones((6, 4))
    np.testing.assert_allclose(model.forward(X).backward({"y": dy})["w"], (X @ w).T @ dy + X.T @ dy @ w.T, rtol=1e-5)


def test_tapes_own_their_inputs_and_several_can_be_alive():
    model = linear_model(node("Tanh", ["h"], ["y"]))
    x = X.copy()
    first = model.forward(x, wrt=["w", "x"])
    x[:] = 0
    second = model.forward(x, wrt=["w", "x"])
    slope = 1 - np.tanh(X @ normal(4, 3) + normal(3)) ** 2
    for _ in range(2):
        gradients = first.backward({"y": np.ones((6, 3))})
        np.testing.assert_allclose(gradients["w"], X.T @ slope, atol=1e-5)
        np.testing.assert_allclose(gradients["x"], slope @ normal(4, 3).T, atol=1e-5)
    assert not second.backward({"y": np.ones((6, 3))})["w"].any()
    assert [saved.tolist() for saved in first.saved_tensors] == [X.tolist(), first.outputs["y"].tolist()]


def test_outputs_that_are_left_out_count_as_zero():
    model = make_model([node("Log", ["x"], ["log"]), node("Neg", ["x"], ["neg"])], ["x"], ["log", "neg"])
    tape = model.forward(np.zeros(2), wrt="x")
    assert tape.backward({"neg": np.ones(2)})["x"].tolist() == [-1, -1]
    assert tape.backward({})["x"].tolist() == [0, 0]


def test_backward_after_a_weight_changed_is_refused():
    model = linear_model()
    tape = model.forward(X)
    model.weights["b"] = np.zeros(3)
    with pytest.raises(og.InvalidArgumentError, match="'b' has changed"):
        tape.backward({"y": np.ones((6, 3))})


def test_forward_in_training_changes_no_statistics():
    model = og.Model.load(DATA / "resnet.onnx")
    before, x = model.to_bytes(), normal(4, 3, 8, 8)
    assert not np.allclose(model.forward(x, training=True).outputs["logits"], model.run(x)["logits"])
    assert model.to_bytes() == before


def test_a_shape_that_depends_on_data_is_followed():
    model = make_model(
        [node("Cast", ["size"], ["shape"], to=7), node("Reshape", ["x", "shape"], ["y"])], ["x", "size"], ["y"]
    )
    for shape in [(2, 12), (8, 3), (2, 12)]:
        assert model.run({"x": X, "size": np.array(shape, float)})["y"].shape == shape
