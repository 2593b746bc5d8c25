"""Files that ONNX Runtime's quantizer and optimizer have written run, and pass the float model's gradients."""

import numpy as np
import ongrad as og
import onnx
import onnxruntime
import pytest
from building import all_nodes, assert_runs_as_onnxruntime, load, normal, parse
from onnxruntime import quantization

CONVOLUTIONAL = parse(
    """(float[N,4,6,6] x) => (float[N,3] y) {
        a = Conv<pads=[1, 1, 1, 1]>(x, filters)
        b = LeakyRelu<alpha=0.2>(a)
        c = Add(b, x)
        d = Sigmoid(c)
        e = Mul(c, d)
        f = Concat<axis=1>(e, b)
        g = AveragePool<kernel_shape=[2, 2], strides=[2, 2]>(f)
        i = GlobalAveragePool(g)
        j = Flatten(i)
        k = Gemm(j, w, bias)
        y = Softmax(k)
    }""",
    filters=normal(4, 4, 3, 3) / 6,
    w=normal(8, 3),
    bias=normal(3),
)
RECURRENT = parse(
    """(float[5,N,6] x) => (float[5,1,N,3] y) {
        a = LSTM<hidden_size=4>(x, w, r)
        b = MatMul(a, v)
        y = Add(b, bias)
    }""",
    w=normal(1, 16, 6) / 2,
    r=normal(1, 16, 4) / 2,
    v=normal(4, 3),
    bias=normal(3),
)
TWO_PRODUCTS = parse(
    "(float[N,6] x) => (float[N,3] y) { a = MatMul(x, w) b = MatMul(x, v) c = Add(b, bias) y = Mul(a, c) }",
    w=normal(6, 3),
    v=normal(7, 3)[1:],
    bias=normal(3),
)
ATTENTION = parse(
    """(float[2,3,8] x) => (float[2,3,8] y) { y = com.microsoft.Attention<num_heads=2>(x, w, bias) }""",
    w=normal(8, 24) / 3,
    bias=normal(24),
)


class Calibration(quantization.CalibrationDataReader):
    def __init__(self, x):
        self.batches = iter([{"x": x}])

    def get_next(self):
        return next(self.batches, None)


def static(source, target, x, **options):
    options |= {"quant_format": quantization.QuantFormat.QOperator, "activation_type": quantization.QuantType.QUInt8}
    quantization.quantize_static(source, target, Calibration(x), reduce_range=True, **options)


def dynamic(source, target, _, **options):
    quantization.quantize_dynamic(source, target, reduce_range=True, **options)


def optimize(path, level):
    options = onnxruntime.SessionOptions()
    options.log_severity_level, options.optimized_model_filepath = 4, str(path.with_name("optimized.onnx"))
    options.graph_optimization_level = getattr(onnxruntime.GraphOptimizationLevel, f"ORT_{level}")
    onnxruntime.InferenceSession(path, options)
    return onnx.load(options.optimized_model_filepath)


QLINEAR = "Conv LeakyRelu Add Sigmoid Mul Concat AveragePool GlobalAveragePool Softmax"


@pytest.mark.parametrize("per_channel", [False, True])
@pytest.mark.parametrize(
    ("source", "shape", "quantize", "level", "expected"),
    [
        (
            CONVOLUTIONAL,
            (8, 4, 6, 6),
            static,
            "DISABLE_ALL",
            {"QGemm", *("QLinear" + name for name in QLINEAR.split())},
        ),
        (RECURRENT, (5, 2, 6), dynamic, "ENABLE_EXTENDED", {"DynamicQuantizeLSTM", "DynamicQuantizeMatMul"}),
        (TWO_PRODUCTS, (8, 6), dynamic, "ENABLE_EXTENDED", {"MatMulIntegerToFloat"}),
        (ATTENTION, (2, 3, 8), dynamic, "DISABLE_ALL", {"QAttention"}),
    ],
    ids=["static", "recurrent", "products", "attention"],
)
def test_a_quantized_file_has_the_gradients_of_its_source(
    source, shape, quantize, level, expected, per_channel, tmp_path
):
    x = normal(*shape)
    onnx.save(source, tmp_path / "float.onnx")
    quantize(tmp_path / "float.onnx", tmp_path / "int8.onnx", x, per_channel=per_channel)
    proto = optimize(tmp_path / "int8.onnx", level)
    assert expected <= {node.op_type for node in all_nodes(proto.graph)}
    assert_runs_as_onnxruntime(proto, {"x": x}, 0.02)

    model = load(proto)
    assert set(model.weights) == (set() if quantize is static else {"bias"})
    tapes = [each.forward(x, wrt=["x", *model.weights]) for each in (model, load(source))]
    seed = {"y": normal(*tapes[0].outputs["y"].shape)}
    got, wanted = (tape.backward(seed) for tape in tapes)
    for name, gradient in wanted.items():  # Rounding moves a few values across a kink, or to the end of their range.
        assert np.median(np.abs(got[name] - gradient)) < 0.05 * np.median(np.abs(gradient)), name


def test_a_weight_before_quantized_layers_trains():
    text = """(float[N,4] x) => (float[N,4] y) {
        a = MatMul(x, w)
        q = QuantizeLinear(a, scale, zero)
        s = com.microsoft.QLinearAdd(q, scale, zero, q, scale, zero, scale, zero)
        y = DequantizeLinear(s, scale, zero)
    }"""
    model = load(parse(text, w=normal(4, 4) / 4, scale=np.float32(0.05), zero=np.uint8(128)))
    assert list(model.weights) == ["w"]
    og.Trainer(model, "mse", og.optim.Adam(0.02)).fit(og.DataLoader(normal(64, 4), normal(64, 4)), epochs=200)
    np.testing.assert_allclose(model.weights["w"], np.eye(4) / 2, atol=0.02)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ('com.microsoft.FusedGemm<activation="Wobble">(x, x)', "activation is 'Wobble'"),
        ("com.microsoft.Attention<num_heads=1, do_rotary=1>(x, x)", "do_rotary"),
        ('Pad<mode="mirror">(x, x)', "mode is 'mirror'"),
        ("Relu<leak=1>(x)", "no attribute 'leak'"),
    ],
)
def test_inspect_lists_an_attribute_that_is_not_supported(call, reason):
    [entry] = load(parse(f"(float[2,2] x) => (float[2,2] y) {{ y = {call} }}")).inspect()["unsupported"]
    assert entry["type"] in call
    assert reason in entry["reason"]
