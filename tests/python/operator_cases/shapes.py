"""Operators that make, convert and rearrange tensors."""

import numpy as np
from onnx import TensorProto, numpy_helper

from .common import case, flags, float32, int32, natural, real, run_reference, unary, whole

LONGEST = np.iinfo(np.int64).max

CASES = {
    "BitCast": [
        case(float32([1, -2.5, 0, np.inf]), to=TensorProto.INT32, opset=26),
        case(int32([[0x3F800000, 0], [-0x40000000, 0x40490FDB]]), to=TensorProto.FLOAT, opset=26),
        case(whole(5, dtype=np.int8), to=TensorProto.UINT8, opset=26),
        case(whole(), to=TensorProto.UINT64, opset=26),
        case(whole(0, 2), to=TensorProto.DOUBLE, opset=26),
    ],
    "Cast": [
        case(real(4) * 5, to=TensorProto.INT32),
        case(whole(4), to=TensorProto.DOUBLE),
        case(whole(9), to=TensorProto.BOOL, opset=9),
        case(flags(4), to=TensorProto.FLOAT),
        case(real(4), to=TensorProto.DOUBLE),
    ],
    "CastLike": [
        case(real(2, 3), real(1)),
        case(real(5) * 5, int32([]), opset=15),
        case(whole(4), real()),
        case(whole(9), flags(2), opset=25),
    ],
    "CenterCropPad": [
        case(real(5, 4), [2, 3]),
        case(real(2, 3), int32([5, 4]), opset=18, oracle=run_reference),
        case(real(5, 2, 2), [5, 2], axes=[-1, 0]),
        case(whole(3, 6), [3], axes=[1]),
    ],
    "Concat": [case(real(2, 3), real(2, 1), real(2, 0), axis=-1), case(whole(1, 2), whole(3, 2), axis=0, opset=7)],
    "Constant": [
        case(value=numpy_helper.from_array(real(2, 3))),
        case(value_float=1.5),
        case(value_floats=[1.5, 2.0]),
        case(value_int=3),
        case(value_ints=[3, 4]),
    ],
    "ConstantOfShape": [case([2, 3]), case([4], value=numpy_helper.from_array(np.array([7], np.int32))), case([])],
    "DepthToSpace": [
        case(real(1, 8, 2, 3), blocksize=2),
        case(real(2, 8, 1, 2), blocksize=2, mode="CRD"),
        case(real(1, 9, 2, 1), blocksize=3, opset=7),
        case(natural(256, 1, 8, 2, 2, dtype=np.uint8), blocksize=2, mode="CRD"),
    ],
    "Expand": [case(real(3, 1), [2, 1, 4]), case(whole(2, 3), [1], opset=8)],
    "EyeLike": [
        case(real(3, 4)),
        case(whole(4, 3), k=-1, opset=9),
        case(whole(3, 5, dtype=np.int32), k=2, dtype=TensorProto.DOUBLE),
        case(real(2, 2), k=5, dtype=TensorProto.INT64, opset=22),
        case(whole(0, 3)),
    ],
    "Flatten": [case(real(2, 3, 4)), case(real(2, 3), axis=0), case(real(2, 3), axis=2), case(real(2, 3, 4), axis=-1)],
    "Identity": [*unary(), case(flags(3))],
    "Pad": [
        case(real(2, 3), [0, 1, 2, 0]),
        case(real(2, 4), [-1, 2], 1.5, [1]),
        case(real(3, 4), [1, 2, 2, 1], mode="reflect"),
        case(real(3, 2), [1, 3, 0, 1], mode="edge"),
        case(real(3, 2), [2, 1, 1, 2], mode="wrap"),
        case(real(2, 3), pads=[1, 0, 0, 1], value=2.0, opset=9),
    ],
    "Range": [
        case(0.5, 3.1, 0.75),
        case(2.0, -1.2, -0.5, opset=11),
        case(1.0, 2.2, 0.5, opset=27, oracle=run_reference),
        case(3.0, 1.0, 1.0),
        case(np.int64(1), np.int64(10), np.int64(3)),
        case(np.int32(10), np.int32(3), np.int32(-3)),
        case(np.int16(2), np.int16(2), np.int16(1)),
        case(np.int64(2**60), np.int64(2**60 + 5), np.int64(2)),
    ],
    "Reshape": [
        case(real(2, 3, 4), [4, -1]),
        case(real(2, 3, 4), [0, 4, 3], opset=7),
        case(real(0, 3), [3, 0], allowzero=1),
        case(real(1, 1), []),
    ],
    "Shape": [case(real(2, 3, 4)), case(real(2, 3, 4), start=1, end=-1), case(real(), opset=7)],
    "Size": [case(real(2, 3))],
    "Slice": [
        case(real(4, 5), [1, -4], [3, LONGEST]),
        case(real(4, 5), [-1], [-LONGEST], [1], [-2]),
        case(real(6), [1], [100], [0], [3]),
        case(real(4), [3], [1]),
        case(real(4, 5), starts=[1], ends=[-1], axes=[1], opset=9),
    ],
    "SpaceToDepth": [
        case(real(2, 2, 2, 4), blocksize=2),
        case(real(1, 1, 6, 3), blocksize=3, opset=7),
        case(whole(1, 2, 4, 2), blocksize=2, oracle=run_reference),
    ],
    "Split": [
        case(real(2, 5), [2, 0, 3], axis=1, outputs=3),
        case(real(7), num_outputs=3, outputs=3),
        case(real(6, 2), outputs=2, opset=13),
        case(real(5), split=[1, 4], outputs=2, opset=11),
    ],
    "Squeeze": [case(real(1, 3, 1)), case(real(1, 3, 1), [-1]), case(real(1, 3, 1), axes=[0], opset=11)],
    "Tile": [
        case(real(2, 3), [2, 3]),
        case(real(2, 1, 2), [1, 3, 1], opset=7),
        case(real(2, 3), [0, 2]),
        case(whole(3), [2]),
        case(flags(2, 2), [1, 2]),
    ],
    "Transpose": [case(real(2, 3, 4)), case(real(2, 3, 4), perm=[1, 2, 0]), case(whole(40, 50))],
    "Trilu": [
        case(real(3, 4)),
        case(real(2, 4, 3), np.int64(-1), upper=0),
        case(real(3, 3), np.int64(1), opset=14),
        case(real(2, 3), np.int64(7)),
        case(real(0, 3), upper=0),
        case(whole(3, 4), np.int64(1), upper=0),
        case(flags(3, 3)),
    ],
    "Unsqueeze": [case(real(2, 3), [-1, 0]), case(real(2), axes=[1], opset=11)],
}
