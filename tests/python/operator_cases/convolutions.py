"""Convolution and pooling."""

import numpy as np

from .common import case, computed_by, each, positive, real, run_reference


def pooling():
    return [
        case(real(2, 3, 6, 6), kernel_shape=[2, 2], strides=[2, 2]),
        case(real(1, 2, 7, 6), kernel_shape=[3, 2], strides=[2, 1], pads=[1, 0, 1, 1], opset=8),
        case(real(1, 2, 6, 5), kernel_shape=[3, 2], strides=[2, 2], ceil_mode=1),
        case(real(1, 1, 5), kernel_shape=[2], strides=[2], pads=[1, 1], ceil_mode=1),
        case(real(1, 2, 9), kernel_shape=[3], dilations=[2]),
        case(real(1, 1, 5, 6), kernel_shape=[2, 3], strides=[2, 2], auto_pad="SAME_LOWER"),
        case(real(1, 2, 3, 4, 3), kernel_shape=[2, 2, 2], auto_pad="SAME_UPPER"),
    ]


def unpool_into(shape):
    """The indices count through the output, as in PyTorch. Both runtimes count through the default shape instead."""

    def unpool(values, indices, _):
        result = np.zeros(shape, values.dtype)
        result.flat[indices] = values
        return result

    return computed_by(unpool)


CASES = {
    "AveragePool": [
        *pooling(),
        case(real(1, 2, 5, 5), kernel_shape=[3, 3], pads=[1, 1, 1, 1], count_include_pad=1),
        case(real(1, 1, 6), kernel_shape=[3], strides=[2], pads=[1, 1], ceil_mode=1, count_include_pad=1),
    ],
    "CausalConvWithState": each(
        case(real(2, 3, 5), real(3, 1, 3), outputs=2),
        case(real(1, 2, 4), real(2, 1, 3), real(2), real(1, 2, 2), activation="silu", outputs=2),
        case(real(2, 2, 1), real(2, 1, 4), None, real(2, 2, 3), activation="swish", outputs=2),
        case(real(1, 2, 2), real(2, 1, 4), real(2), outputs=2),
        case(real(1, 2, 3), real(2, 1, 1), outputs=2),
        opset=27,
        oracle=run_reference,
    ),
    "Col2Im": [
        case(real(2, 8, 6), [3, 4], [2, 2]),
        case(real(1, 6, 6), [4, 5], [2, 3], strides=[2, 2], pads=[1, 0, 1, 1], opset=18),
        case(real(1, 4, 6), [4, 4], [2, 2], dilations=[2, 1]),
        case(real(1, 4, 3), [6], [2], strides=[2]),
        case(real(1, 4, 8), [2, 3, 3], [1, 2, 2]),
    ],
    "Conv": [
        case(real(2, 3, 5, 4), real(4, 3, 3, 3), real(4), pads=[1, 1, 1, 1]),
        case(real(1, 2, 7, 6), real(3, 2, 3, 2), strides=[2, 3], pads=[0, 1, 2, 0], opset=7),
        case(real(1, 4, 4, 4), real(4, 1, 3, 3), group=4, strides=[2, 2], pads=[1, 1, 1, 1]),
        case(real(2, 4, 9), real(6, 2, 3), real(6), group=2, dilations=[2]),
        case(real(1, 2, 5, 6), real(2, 2, 1, 1), strides=[2, 2]),
        case(real(1, 1, 5, 6), real(2, 1, 2, 3), strides=[2, 2], auto_pad="SAME_LOWER"),
        case(real(1, 2, 3, 4, 3), real(2, 2, 2, 2, 2), auto_pad="SAME_UPPER"),
        case(real(1, 1, 3), real(1, 1, 2), pads=[3, 3]),
    ],
    "ConvTranspose": [
        case(real(2, 3, 3, 2), real(3, 2, 2, 2), real(2), strides=[2, 2]),
        case(real(1, 2, 3, 3), real(2, 3, 3, 3), strides=[2, 3], pads=[1, 0, 1, 1], output_padding=[1, 2]),
        case(real(1, 4, 5), real(4, 3, 2), real(6), group=2, dilations=[2]),
        case(real(1, 1, 3, 3), real(1, 2, 3, 3), strides=[2, 2], auto_pad="SAME_UPPER"),
        case(real(1, 1, 3, 3), real(1, 2, 3, 3), strides=[2, 2], output_shape=[6, 5]),
    ],
    "DeformConv": each(
        case(real(1, 2, 3, 4), real(2, 2, 2, 2), real(1, 8, 2, 3)),
        case(
            real(2, 1, 3, 3),
            real(2, 1, 2, 2),
            real(2, 8, 2, 2),
            real(2),
            positive(2, 4, 2, 2),
            strides=[2, 2],
            pads=[1, 0, 1, 1],
            opset=19,
        ),
        case(
            real(1, 4, 3, 3),
            real(2, 2, 2, 1),
            real(1, 8, 1, 3),
            None,
            real(1, 4, 1, 3),
            group=2,
            offset_group=2,
            dilations=[2, 1],
            kernel_shape=[2, 1],
            opset=22,
        ),
        case(real(1, 2, 2, 3), real(1, 2, 1, 2), real(1, 8, 2, 2) * 2, real(1), offset_group=2),
        tolerance=1e-5,
    ),
    "GlobalAveragePool": [case(real(2, 3, 4, 5)), case(real(1, 2, 3))],
    "GlobalLpPool": [case(real(2, 2, 3, 4)), case(real(1, 2, 5), p=1, opset=7), case(real(1, 2, 2, 2, 2), p=3)],
    "GlobalMaxPool": [case(real(2, 3, 4, 5)), case(real(1, 2, 3))],
    "LpPool": [
        *pooling(),
        case(real(1, 2, 4, 4), kernel_shape=[2, 3], p=1, opset=11),
        case(real(1, 2, 6), kernel_shape=[3], pads=[1, 1], p=3, opset=22),
    ],
    "MaxPool": [
        *pooling(),
        case(real(2, 2, 4, 5), kernel_shape=[2, 2], outputs=2),
        case(real(1, 2, 4, 5), kernel_shape=[2, 2], storage_order=1, outputs=2),
    ],
    "MaxUnpool": [
        case(real(1, 1, 2, 2), [[[[5, 2], [8, 15]]]], kernel_shape=[2, 2], strides=[2, 2]),
        case(real(2, 2, 2), [[[0, 3], [5, 6]], [[9, 11], [12, 14]]], kernel_shape=[2], strides=[2], opset=9),
        case(real(1, 1, 3), [[[0, 2, 3]]], kernel_shape=[3], strides=[2], pads=[1, 1], opset=22),
        case(real(1, 1, 1, 1, 2), [[[[[4, 2]]]]], kernel_shape=[1, 2, 2], strides=[1, 1, 1]),
        case(
            real(1, 1, 2, 2),
            [[[[6, 3], [15, 12]]]],
            [1, 1, 5, 5],
            kernel_shape=[2, 2],
            strides=[2, 2],
            oracle=unpool_into((1, 1, 5, 5)),
        ),
    ],
}
