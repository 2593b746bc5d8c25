"""Gathers and scatters."""

import numpy as np

from .common import case, floats, int32, natural, real, whole

REDUCTIONS = ("add", "mul", "max", "min")


def scatter_along_an_axis(opset):
    return [
        case(real(3, 3), [[1, 0, 2], [0, 2, 1]], real(2, 3), opset=opset),
        case(real(3, 5), int32([[1, 3], [4, 0]]), real(2, 2), axis=1, opset=opset),
        case(whole(4), [3, 0], whole(2), opset=opset),
    ]


CASES = {
    "Compress": [
        case(real(3, 2), np.array([False, True, True]), axis=0),
        case(real(2, 4), np.array([True, False, True]), axis=-1),
        case(real(2, 3), np.array([False, True, False, False, True]), opset=9),
        case(real(2, 3), np.array([False, False]), axis=0),
        case(whole(4), np.array([True, False, True, True])),
    ],
    "Gather": [
        case(real(5, 3), [[0, 4], [4, -2]]),
        case(real(2, 4, 3), np.array([3, 3, 0], np.int32), axis=1),
        case(whole(4), np.int64(2), opset=7),
    ],
    "GatherElements": [
        case(real(3, 3), [[1, 2, 0], [1, 0, 0]]),
        case(real(2, 3), int32([[-1, 0, 0, 2], [1, 1, -3, 2]]), axis=-1),
        case(real(3, 4, 3), natural(4, 2, 5, 2), axis=1, opset=11),
        case(real(2, 3), natural(3, 2, 0), axis=1),
        case(whole(5), [4, 4, 0]),
    ],
    "GatherND": [
        case(real(3, 4), [[0, 1], [2, -1], [0, 1]]),
        case(real(3, 2, 2), [[[2]], [[-3]]], opset=11),
        case(real(2, 3), [1, 2]),
        case(real(2, 3, 2), [[1], [2]], batch_dims=1, opset=12),
        case(real(2, 2, 3, 2), natural(2, 2, 2, 3, 2), batch_dims=2),
        case(real(2, 3), natural(2, 0, 1)),
        case(whole(2, 3), [[1], [0]]),
    ],
    "OneHot": [
        case([0, 2, -1, 7], np.int64(4), real(2)),
        case([[1, 0], [2, 2]], [3], real(2), axis=1, opset=11),
        case([[1, 0], [2, -4]], np.int64(3), real(2), axis=-3),
        case(floats([0, 2, 1]), 3.0, real(2), axis=0, fixed=(0, 1), opset=9),
        case([3, 0], np.int64(4), [-1, 5]),
    ],
    "ReverseSequence": [
        case(real(4, 3), [4, 1, 2]),
        case(real(3, 4, 2), [3, 4, 1], batch_axis=0, time_axis=1, opset=10),
        case(whole(3, 2), [2, 3]),
    ],
    "Scatter": [*scatter_along_an_axis(9), *scatter_along_an_axis(10)],
    "ScatterElements": [
        *scatter_along_an_axis(11),
        case(real(2, 4), [[-1, 0], [1, -2]], real(2, 2), axis=-1),
        case(real(2, 3), natural(2, 0, 3), real(0, 3)),
        case(real(4), [1, 1, 3], real(3), reduction="add", opset=16),
        case(floats([2, 3, 0, 1]), [0, 0, 1, 1, 2], floats([0, 5, 0, 0, 4]), reduction="mul"),
        *(case(real(3, 4), [[1, 1, 3, -3], [0, 2, 0, 0]], real(2, 4), axis=1, reduction=how) for how in REDUCTIONS),
        *(case(whole(4), [1, 1, 3], whole(3), reduction=how, opset=18) for how in REDUCTIONS),
    ],
    "ScatterND": [
        case(real(6), [[4], [1], [-1]], real(3)),
        case(real(3, 2, 2), [[2], [0]], real(2, 2, 2), opset=11),
        case(real(3, 4), [[[0, 1], [2, -1]], [[1, 1], [0, 0]]], real(2, 2), opset=13),
        case(real(2, 3), [1, 2], real()),
        case(real(2, 3), natural(2, 0, 1), real(0, 3)),
        *(case(real(3, 2), [[1], [2], [1], [1]], real(4, 2), reduction=how) for how in REDUCTIONS),
        case(whole(4), [[1], [1]], whole(2), reduction="add", opset=16),
    ],
    "TensorScatter": [
        case(real(2, 2, 4, 2), real(2, 2, 2, 2), opset=24),
        case(real(2, 5, 2), real(2, 2, 2), [3, 1], opset=24),
        case(real(2, 1, 4, 2), real(2, 1, 3, 2), [3, 6], mode="circular", opset=24),
        case(real(2, 4, 2, 2), real(2, 1, 2, 2), [0, 3], axis=1, opset=24),
        case(whole(2, 2, 3), whole(2, 2, 1), [2, 0], axis=-1, opset=24),
    ],
}
