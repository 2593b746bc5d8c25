"""Reductions, running totals and searches."""

import numpy as np

from .common import case, flags, float32, floats, int32, positive, real, whole


def reduction():
    return [
        case(real(2, 3, 4)),
        case(real(2, 3, 4), [0, -1], keepdims=0),
        case(real(5, 20), [1]),
        case(real(2, 3), [], noop_with_empty_axes=1),
        case(real(2, 3, 4), axes=[1], keepdims=0, opset=11),
        case(whole(4, 3), [0]),
    ]


def derived_reduction(make=real):
    """With `noop_with_empty_axes`, the steps around the sum still apply."""
    return [
        case(make(2, 3, 2)),
        case(make(2, 3, 4), [0, -1], keepdims=0),
        case(make(3, 20), [1], opset=18),
        case(make(2, 3), [], keepdims=0),
        case(make(2, 3), [], noop_with_empty_axes=1),
        case(make(2, 3, 4), axes=[-2], keepdims=0, opset=13),
        case(make(2, 3), axes=[0], opset=7),
        case(make()),
        case(make(0, 3), [1]),
    ]


def arg_extreme():
    ties = int32([[1, 4, 4, 1], [2, 2, 2, 2]])
    return [
        case(real(3, 4)),
        case(real(2, 3, 4), axis=-1, keepdims=0),
        case(real(2, 3, 4), axis=1, opset=7),
        case(real(20), keepdims=0, opset=11),
        case(real(0, 3), axis=1),
        case(ties, axis=1),
        case(ties, axis=1, select_last_index=1, opset=12),
    ]


def running(first, newest):
    return [
        case(real(7), np.int64(0), opset=first),
        case(real(2, 3, 4), np.int32(1), opset=newest),
        case(real(2, 4), np.int64(-1), exclusive=1, opset=newest),
        case(real(4, 2), np.int64(0), reverse=1, opset=newest),
        case(real(2, 4), np.int64(1), exclusive=1, reverse=1, opset=newest),
        case(real(2, 1), np.int64(1), exclusive=1, opset=newest),
        case(real(2, 0), np.int64(1), opset=newest),
        case(whole(2, 5), np.int64(1), opset=newest),
        case(whole(4, dtype=np.int32), np.int64(0), reverse=1, opset=newest),
    ]


CASES = {
    "ArgMax": arg_extreme(),
    "ArgMin": arg_extreme(),
    "CumProd": [
        *running(26, 26),
        case(floats([[2, 0, 3, 4], [0, 2, 0, 3]]), np.int64(1), opset=26),
        case(floats([2, 0, 3, 4, 0.5]), np.int64(0), exclusive=1, reverse=1, opset=26),
    ],
    "CumSum": running(11, 21),
    "NonZero": [case(flags(3, 4)), case(whole(2, 3, 2) // 5, opset=9), case(real(5)), case([0, 0]), case(whole(0, 2))],
    "ReduceL1": [*derived_reduction(), case(real(2, 0), [1]), case(whole(4, 3), [0])],
    "ReduceL2": [*derived_reduction(), case(real(2, 0), [1]), case([[3, 5], [-4, 12]], [0])],
    "ReduceLogSum": [*derived_reduction(positive), case(float32([[], []]), [1], opset=18)],
    "ReduceLogSumExp": [
        *derived_reduction(),
        case(real(2, 4) + 100, [1]),
        case(real(2, 4) - 110, [1]),
        case(float32([[], []]), [1], opset=18),
        case(float32([[-np.inf, 1], [2, -np.inf]]), [1], opset=18),
    ],
    "ReduceMax": reduction(),
    "ReduceMean": [*reduction(), case(int32([2_000_000_000, 2_000_000_000]))],
    "ReduceMin": reduction(),
    "ReduceProd": [
        *derived_reduction(),
        case(floats([[2, 0, 3], [0, 0, 3]]), [1]),
        case(real(2, 0), [1]),
        case(whole(4, 3), [0]),
    ],
    "ReduceSum": [*reduction(), case(real(2, 0), [1])],
    "ReduceSumSquare": [*derived_reduction(), case(real(2, 0), [1]), case(whole(4, 3), [0])],
    "TopK": [
        case(real(3, 6), [2], outputs=2),
        case(real(2, 5, 2), [3], axis=-2, largest=0, outputs=2),
        case(real(4, 2), [4], axis=0, outputs=2, opset=10),
        case(real(2, 5), k=3, outputs=2, opset=9),
        case(real(2, 5), [1], sorted=0, outputs=2, opset=24),
        case(real(2, 3), [0], outputs=2),
        case([[1, 3, 3, 3], [2, 1, 2, 1]], [3], outputs=2),
        case(int32([2, 1, 1, 2, 1]), [4], largest=0, outputs=2),
    ],
    "Unique": [
        case(real(2, 3), outputs=4),
        case(real(5), sorted=0),
        case(real(3, 2), axis=0, outputs=4),
        case([2, 1, 1, 3, 4, 3], outputs=4, opset=11),
        case([[2, 1, 1], [3, 4, 3]], sorted=0, outputs=4),
        case([[1, 0, 1, 0], [2, 5, 2, 4]], axis=-1, outputs=4),
        case([[4, 1], [0, 2], [4, 1]], axis=0, sorted=0, outputs=4, omitted=(1,)),
    ],
}
