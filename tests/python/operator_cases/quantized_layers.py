"""What ONNX Runtime's quantizer writes. test_runtime_tools.py has whole files, and their gradients."""

import numpy as np

from .common import case, float32, int32, natural, real

SCALE, FINE, MIDDLE = float32(0.0371), float32(0.00413), np.uint8(119)
GRID = SCALE, MIDDLE


def levels(*shape):
    return natural(256, *shape, dtype=np.uint8)


def weights(*shape):
    """Of 7 bits, on which no processor's integer kernels saturate."""
    return (natural(128, *shape) - 64).astype(np.int8)


def numbers(*shape):
    return real(*shape).astype(np.float32)


def rounding(*inputs, **options):
    """The runtime's kernels may round the other way."""
    return case(*inputs, levels=1, **options)


def lstm(directions, scales, **options):
    grid = FINE * (1 + natural(2, *scales)).astype(np.float32), np.zeros(scales, np.int8)
    matrices = weights(directions, 3, 16), weights(directions, 4, 16)
    inputs = numbers(5, 2, 3), *matrices, numbers(directions, 32), None, None, None, None, *grid, *grid
    return case(*inputs, hidden_size=4, outputs=3, tolerance=5e-3, **options)


def embedding(segments):
    tables = levels(5, 4), levels(4, 4), levels(2, 4) if segments else None, levels(4), levels(4)
    ids = natural(5, 2, 3, dtype=np.int32), natural(2, 2, 3, dtype=np.int32) if segments else None
    scales, zeros = ([None if table is None else value for table in tables] for value in GRID)
    return case(*ids, *tables, int32([[1, 1, 1], [1, 0, 0]]), *scales, *zeros, outputs=2, tolerance=2e-5)


def attention(mask=None, **options):
    inputs = levels(2, 3, 4), weights(4, 12), numbers(12), SCALE, FINE, mask, MIDDLE, np.int8(0)
    return case(*inputs, num_heads=2, tolerance=2e-5, **options)


CASES = {
    "DequantizeLinear": [case(levels(2, 3), *GRID), case(levels(2, 3), float32([1, 2]), np.uint8([3, 4]), axis=0)],
    "DynamicQuantizeLSTM": [lstm(1, (1,)), lstm(2, (2, 16), direction="bidirectional")],
    "DynamicQuantizeMatMul": [
        case(numbers(2, 3, 4), weights(4, 2), FINE, tolerance=1e-5),
        case(numbers(3, 4), weights(4, 2), float32([0.01, 0.02]), np.int8([0, 0]), numbers(2), tolerance=1e-5),
    ],
    "MatMulIntegerToFloat": [
        case(levels(3, 4), weights(4, 2), SCALE, FINE),
        case(levels(2, 3, 4), weights(4, 2), SCALE, float32([0.01, 0.02]), MIDDLE, np.int8([0, 0]), numbers(2)),
    ],
    "NhwcMaxPool": [case(levels(1, 4, 4, 2), kernel_shape=[2, 2], strides=[2, 1], pads=[0, 1, 0, 1])],
    "QAttention": [attention(), attention(int32([3, 2])), attention(int32([[1, 0, 1], [1, 1, 0]]), unidirectional=1)],
    "QEmbedLayerNormalization": [embedding(True), embedding(False)],
    "QGemm": [
        case(levels(3, 4), *GRID, weights(4, 2), FINE, np.int8(0), alpha=0.5),
        rounding(
            levels(4, 3),
            *GRID,
            weights(2, 4),
            float32([0.01, 0.02]),
            np.int8([0, 0]),
            int32([900, -700]),
            *GRID,
            transA=1,
            transB=1,
        ),
    ],
    "QLinearAdd": [rounding(levels(2, 3), *GRID, levels(3), FINE, np.uint8(3), *GRID)],
    "QLinearAveragePool": [
        rounding(levels(1, 2, 4, 4), *GRID, *GRID, kernel_shape=[3, 3], pads=[1, 1, 1, 1]),
        rounding(levels(1, 4, 4, 2), *GRID, *GRID, kernel_shape=[2, 2], strides=[2, 2], channels_last=1),
    ],
    "QLinearConcat": [rounding(*GRID, levels(2, 1), *GRID, levels(2, 3), FINE, np.uint8(0), axis=-1)],
    "QLinearConv": [
        rounding(levels(1, 4, 4, 2), *GRID, weights(3, 2, 2, 2), FINE, np.int8(0), *GRID, channels_last=1),
    ],
    "QLinearGlobalAveragePool": [rounding(levels(2, 3, 2, 2), *GRID, *GRID, channels_last=last) for last in (0, 1)],
    "QLinearLeakyRelu": [
        rounding(levels(9), *GRID, *GRID, alpha=0.3),
        rounding(weights(9), SCALE, None, SCALE, np.int8(0)),
    ],
    "QLinearMul": [rounding(weights(2, 3), SCALE, np.int8(2), weights(1), SCALE, np.int8(0), SCALE, np.int8(-5))],
    "QLinearSigmoid": [rounding(levels(9), *GRID, FINE, np.uint8(0))],
    "QLinearSoftmax": [
        rounding(levels(2, 2, 3), *GRID, float32(1 / 256), np.uint8(0), attributes={"opset": opset}, axis=1)
        for opset in (11, 13)
    ],
    "QLinearWhere": [rounding(np.array([True, False]), levels(2), *GRID, levels(3, 2), FINE, MIDDLE, *GRID)],
    "QuantizeLinear": [case(numbers(2, 3), *GRID), case(numbers(2, 3), FINE, np.int16(-7))],
}
