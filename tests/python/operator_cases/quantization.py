"""Quantization, and arithmetic on quantized tensors."""

import numpy as np
from onnx import TensorProto

from .common import case, each, float32, floats, int32, natural, positive, real, run_reference, whole


def uint8(*shape):
    return natural(256, *shape, dtype=np.uint8)


def int8(*shape):
    """Small enough for the 16-bit sums that ONNX Runtime uses on some processors."""
    return whole(*shape, dtype=np.int8) * np.int8(6)


def quantized(values, scale, zero):
    return values, float32(scale), np.array(zero, values.dtype)


TO_UINT8 = float32(0.37), np.uint8(120)
TO_INT8 = float32(0.23), np.int8(-3)

CASES = {
    "ConvInteger": [
        case(uint8(1, 2, 4, 4), uint8(3, 2, 2, 2)),
        case(
            uint8(2, 2, 4, 5),
            uint8(2, 2, 3, 2),
            np.uint8(100),
            np.uint8(7),
            pads=[1, 0, 1, 1],
            strides=[2, 1],
            opset=10,
        ),
        case(uint8(1, 4, 7), uint8(2, 2, 2), None, np.uint8(128), group=2, dilations=[2]),
        case(int8(1, 1, 4, 4), int8(2, 1, 2, 3), np.int8(-5), auto_pad="SAME_LOWER"),
        case(uint8(1, 1, 3, 3), uint8(2, 1, 2, 2), np.uint8(3), uint8(2), oracle=run_reference),
    ],
    "DequantizeLinear": [
        case(uint8(2, 4), 0.125, np.uint8(128)),
        case(int8(5), 0.25, opset=10),
        case(whole(4, dtype=np.int32) * 10, 0.0625, opset=13),
        case(uint8(2, 3, 2), positive(3) / 50, uint8(3), opset=13),
        case(int8(2, 3), positive(3) / 50, int8(3), axis=-1, opset=19),
        case(int8(2, 5), positive(2, 3) / 50, int8(2, 3), axis=1, block_size=2),
        case(whole(4, 2, dtype=np.int16), positive(2, 2), axis=0, block_size=2, opset=23),
        case(uint8(0, 2), 0.5),
    ],
    "DynamicQuantizeLinear": each(
        case(float32(real(3, 4)), outputs=3),
        case(float32(positive(5)), outputs=3),
        case(float32(-positive(5)), outputs=3),
        opset=11,
    ),
    "MatMulInteger": [
        case(uint8(2, 3), uint8(3, 4)),
        case(uint8(2, 2, 3), int8(3, 4), np.uint8(120), np.int8(-3), opset=10),
        case(uint8(2, 3), uint8(3, 4), None, uint8(4)),
        case(int8(2, 1, 3), int8(2, 3, 2), np.int8(5)),
    ],
    "QLinearConv": [
        case(*quantized(uint8(1, 2, 4, 4), 0.021, 130), *quantized(uint8(2, 2, 2, 2), 0.013, 120), *TO_UINT8),
        case(
            *quantized(uint8(2, 2, 4, 3), 0.021, 100),
            *quantized(int8(2, 1, 3, 2), [0.031, 0.017], [0, 0]),
            *TO_UINT8,
            int32([900, -2000]),
            group=2,
            pads=[1, 1, 1, 0],
            strides=[2, 1],
            opset=10,
        ),
        case(*quantized(int8(1, 2, 6), 0.21, 4), *quantized(int8(3, 2, 2), 0.043, 0), *TO_INT8, dilations=[2]),
    ],
    "QLinearMatMul": [
        case(*quantized(uint8(2, 3), 0.021, 130), *quantized(uint8(3, 4), 0.013, 120), *TO_UINT8),
        case(
            *quantized(uint8(2, 2, 3), 0.021, 100), *quantized(int8(3, 2), [0.031, 0.017], [0, 0]), *TO_UINT8, opset=10
        ),
        case(*quantized(int8(2, 4), 0.21, 4), *quantized(int8(4, 3), 0.043, -2), *TO_INT8),
    ],
    "QuantizeLinear": [
        case(real(2, 5) * 20, 0.125, np.uint8(128)),
        case(real(9) * 20, 0.25, opset=10),
        case(floats([-2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 200, -200]), 1.0, np.int8(1)),
        case(real(2, 3, 2) * 9, positive(3), uint8(3), opset=13),
        case(real(2, 3) * 9, positive(3), int8(3), axis=-1, opset=19),
        case(real(2, 5) * 9, positive(2, 3), int8(2, 3), axis=1, block_size=2),
        case(real(7) * 300, 0.0078125, output_dtype=TensorProto.INT16),
        case(real(5) * 9, 0.5, np.uint16(40000), opset=25),
        case(real(0, 2), 0.5),
    ],
}
