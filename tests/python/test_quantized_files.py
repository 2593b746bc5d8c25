"""Files that come quantized: they train as they are, and can be prepared again."""

import numpy as np
import ongrad as og
import pytest
from building import constant, load, make_model, make_proto, node, normal
from onnxruntime import quantization
from quantizing import Network, assert_deploys, deployed, operators_in, output, stored_in

IMAGES = normal(16, 4, 8, 8)
LABELS = np.arange(16) % 3
STYLES = {
    "uint8 and int8": {"activation_type": quantization.QuantType.QUInt8, "per_channel": True},
    "int8 for each tensor": {},
    "uint8": {"activation_type": quantization.QuantType.QUInt8, "weight_type": quantization.QuantType.QUInt8},
    "reduce_range": {"per_channel": True, "reduce_range": True},
    "float weights": {"extra_options": {"AddQDQPairToWeight": True, "QuantizeBias": False}},
    "a pair for each reader": {"extra_options": {"DedicatedQDQPair": True}},
}


class OneBatch(quantization.CalibrationDataReader):
    def __init__(self):
        self.batches = [{"x": IMAGES}]

    def get_next(self):
        return self.batches.pop() if self.batches else None


def quantized_by_onnxruntime(folder, style):
    net = Network()
    stem = net("MaxPool", net("Relu", net.conv("x", 4, 6, name="stem")), kernel_shape=[2, 2], strides=[2, 2])
    flat = net("Flatten", net("Add", stem, net.conv(stem, 6, 6)))
    proto = net.proto(net("Gemm", flat, net.normal(3, 96, scale=0.1), net.normal(3), transB=1))
    quantization.quantize_static(proto, folder / "int8.onnx", OneBatch(), **STYLES[style])
    return og.Model.load(folder / "int8.onnx")


def losses_of(model):
    trainer = og.Trainer(model, "cross_entropy", og.optim.Adam(2e-3))
    return [trainer.step(IMAGES, LABELS) for _ in range(30)]


def assert_close(actual, expected):
    np.testing.assert_allclose(actual, expected, atol=np.ptp(expected) / 100)


@pytest.mark.parametrize("style", STYLES)
def test_it_trains_as_it_is_and_keeps_its_scales_and_integers(style, tmp_path):
    model = quantized_by_onnxruntime(tmp_path, style)
    before = stored_in(model)
    assert len(model.weights) == 6
    assert_close(output(model, IMAGES), deployed(model, IMAGES)[0])
    losses = losses_of(model)
    assert losses[-1] < losses[0] / 2
    after = stored_in(model)
    assert {name for name in before if not np.array_equal(before[name], after[name])} == set(model.weights)
    assert all(after[name].dtype == before[name].dtype for name in before)
    np.testing.assert_array_equal(output(og.Model.load(model.to_bytes()), IMAGES), output(model, IMAGES))
    assert_close(output(model, IMAGES), deployed(model, IMAGES)[0])


@pytest.mark.parametrize("style", STYLES)
def test_preparing_it_starts_from_its_scales_and_then_learns_them(style, tmp_path):
    model = quantized_by_onnxruntime(tmp_path, style)
    prepared = og.quant.prepare(model, 100 * IMAGES, reduce_range=False)
    assert not operators_in(prepared).keys() & {"QuantizeLinear", "DequantizeLinear"}
    assert_close(output(prepared, IMAGES), output(model, IMAGES))

    def scales(quantized):
        return {float(x) for name, each in stored_in(quantized).items() if name.endswith("scale") for x in each.flat}

    assert scales(og.quant.convert(prepared)) >= scales(model)
    losses = losses_of(prepared)
    assert losses[-1] < losses[0] / 2
    assert not scales(og.quant.convert(prepared)) & scales(model)
    assert assert_deploys(prepared, IMAGES)["QLinearConv"] == deployed(model, IMAGES)[1]["QLinearConv"]


def test_fewer_bits_keep_its_ranges(tmp_path):
    model = quantized_by_onnxruntime(tmp_path, "uint8 and int8")
    before, after = stored_in(model), stored_in(og.quant.convert(og.quant.prepare(model, weight_bits=4)))
    assert np.abs(after["stem.1_quantized"]).max() == 7
    np.testing.assert_allclose(7 * after["stem.1_quantized.scale"], 127 * before["stem.1_scale"], rtol=1e-6)
    with pytest.raises(og.InvalidArgumentError, match="quantized already"):
        og.quant.prepare(model, float_layers="stem")


def test_pytorchs_form_with_constant_nodes_casts_and_clips():
    weights = (normal(3, 4) * 30).astype(np.int8)
    nodes = [
        *(
            constant(name, value)
            for name, value in {"s": np.float32(0.05), "z": np.uint8(60), "top": np.uint8(127)}.items()
        ),
        node("QuantizeLinear", ["x", "s", "z"], ["q"]),
        node("Clip", ["q", "", "top"], ["clipped"]),
        node("Cast", ["clipped"], ["cast"], to=2),
        node("DequantizeLinear", ["cast", "s", "z"], ["data"]),
        constant("w", weights),
        node("DequantizeLinear", ["w", "s"], ["real"]),
        node("Transpose", ["real"], ["transposed"]),
        node("MatMul", ["data", "transposed"], ["y"]),
    ]
    model, x = make_model(nodes, ["x"], ["y"]), 3 * normal(20, 4)
    expected = (np.clip(np.round(x / np.float32(0.05)), -60, 67) * 0.05) @ (weights.T * 0.05)
    for each in model, og.quant.prepare(model, reduce_range=False):
        np.testing.assert_allclose(output(each, x), expected, atol=1e-4)
    gradient = model.forward(x, wrt="x").backward({"y": np.ones((20, 3))})["x"]
    is_inside = np.abs(np.round(x / np.float32(0.05)) - 3.5) < 64
    np.testing.assert_allclose(gradient, is_inside * weights.sum(0) * 0.05, atol=1e-5)
    model.weights["w"] = np.zeros((3, 4))
    assert not output(og.Model.load(model.to_bytes()), x).any()


def test_weights_before_a_cast_of_quantized_integers_train():
    proto = layer(np.array([[1, 100]], np.int8))
    proto.graph.node[1].output[0] = "h"
    proto.graph.node.extend(
        [
            node("QuantizeLinear", ["h", "s"], ["q"]),
            node("Cast", ["q"], ["c"], to=2),
            node("DequantizeLinear", ["c", "s"], ["y"]),
        ]
    )
    assert list(load(proto).weights) == ["w"]
    assert "w" in og.quant.prepare(load(proto)).weights


def layer(weights, **extra):
    nodes = [node("DequantizeLinear", ["w", "s"], ["real"]), node("MatMul", ["x", "real"], ["y"])]
    return make_proto(nodes, ["x"], ["y"], {"w": weights, "s": np.float32(0.1)} | extra)


@pytest.mark.parametrize(
    ("levels", "bounds"), [([-7, 3], [-7, 7]), ([-8, 5], [-8, 7]), ([64, -9], [-63, 64]), ([0, 0], [-128, 127])]
)
def test_training_keeps_weights_within_the_bits_that_they_used(levels, bounds):
    model = load(layer(np.array([levels], np.int8)))
    np.testing.assert_allclose(model.weights["w"], 0.1 * np.array([levels]), rtol=1e-6)
    model.weights["w"] = np.array([[-99.0, 99.0]])
    np.testing.assert_array_equal(stored_in(model)["w"], [bounds])


def test_a_copy_keeps_progress_that_is_less_than_a_level():
    model = load(layer(np.array([[1, 100]], np.int8)))
    model.weights["w"] = np.array([[0.14, 0.26]], np.float32)
    np.testing.assert_array_equal(model.copy().weights["w"], model.weights["w"])
    np.testing.assert_array_equal(stored_in(model.copy())["w"], [[1, 3]])
    np.testing.assert_array_equal(output(model.with_outputs(["w"]), {}), np.array([[1, 3]], np.int8), strict=True)
    model.weights["w"] = np.full((1, 2), np.nan)
    with pytest.raises(og.InvalidArgumentError, match="'w' holds NaN"):
        model.to_bytes()


def test_integers_that_no_float_holds_are_saved_as_they_were():
    integers = np.array([[2**31 - 1, -(2**31), 2**24 + 1]], np.int32)
    np.testing.assert_array_equal(stored_in(load(layer(integers)))["w"], integers)


def test_a_dynamically_quantized_file_has_the_gradients_of_its_float_products(tmp_path):
    nodes = [
        node("Add", ["x", "shift"], ["moved"]),
        node("MatMul", ["moved", "v"], ["h"]),
        node("Tanh", ["h"], ["active"]),
        node("MatMul", ["active", "w"], ["y"]),
    ]
    proto = make_proto(nodes, ["x"], ["y"], {"shift": normal(8), "v": normal(8, 6) / 3, "w": normal(6, 3)})
    quantization.quantize_dynamic(proto, tmp_path / "int8.onnx")
    models = og.Model.load(tmp_path / "int8.onnx"), load(proto)
    assert operators_in(models[0])["DynamicQuantizeLinear"] == 2
    assert list(models[0].weights) == ["shift"]
    actual, expected = (model.forward(normal(20, 8), "x").backward({"y": normal(20, 3)})["x"] for model in models)
    assert np.linalg.norm(actual - expected) < 0.05 * np.linalg.norm(expected)
