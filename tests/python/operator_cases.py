"""For each operator, the cases that test its values and its gradients."""

from dataclasses import dataclass

import numpy as np
from onnx import TensorProto, numpy_helper

_random = np.random.default_rng(0)


@dataclass
class Case:
    inputs: tuple
    attributes: dict
    opset: int
    outputs: int
    fixed: tuple
    """The float inputs that have no gradient."""


def case(*inputs, opset=21, outputs=1, fixed=(), **attributes):
    """A list is an int64 input, and None is one that is left out."""
    arrays = tuple(np.array(x, np.int64) if isinstance(x, list) else x if x is None else np.asarray(x) for x in inputs)
    return Case(arrays, attributes, opset, outputs, fixed)


def real(*shape):
    return _random.standard_normal(shape)


def positive(*shape):
    return _random.uniform(0.5, 2, shape)


def whole(*shape, dtype=np.int64):
    return _random.integers(-9, 10, shape).astype(dtype)


def flags(*shape):
    return _random.random(shape) < 0.5


def unary(make=real):
    return [case(make(2, 19)), case(make(), opset=9), case(make(0, 3))]


def binary(make=real):
    shapes = [((2, 3), (2, 3)), ((4, 1, 3), (5, 1)), ((), (2, 3)), ((2, 0), (1,))]
    return [case(make(*a), make(*b)) for a, b in shapes]


def arithmetic():
    return [*binary(positive), case(real(3), positive(3), opset=7), case(whole(7), [1, -2, 3, -4, 5, 2, -1])]


def comparison():
    return [
        case(whole(6, 5).astype(float), whole(5).astype(float)),
        case(whole(6, 5, dtype=np.int32), whole(5, dtype=np.int32)),
    ]


def variadic():
    return [case(real(3)), case(real(2, 3), real(3), real(2, 1)), case(real(2), real(2), opset=8)]


def reduction():
    return [
        case(real(2, 3, 4)),
        case(real(2, 3, 4), [0, -1], keepdims=0),
        case(real(5, 20), [1]),
        case(real(2, 3), [], noop_with_empty_axes=1),
        case(real(2, 3, 4), axes=[1], keepdims=0, opset=11),
        case(whole(4, 3), [0]),
    ]


def softmax():
    return [case(real(3, 20)), case(real(2, 3, 4), axis=1), case(real(2, 3, 4), opset=11), case(real(2, 4) + 1000)]


def batch_norm(*shape, **options):
    channels = shape[1]
    return case(real(*shape), real(channels), real(channels), real(channels), positive(channels), **options)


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


LONGEST = np.iinfo(np.int64).max

CASES = {
    "Abs": [*unary(), case(whole(5))],
    "Add": arithmetic(),
    "And": binary(flags),
    "AveragePool": [
        *pooling(),
        case(real(1, 2, 5, 5), kernel_shape=[3, 3], pads=[1, 1, 1, 1], count_include_pad=1),
        case(real(1, 1, 6), kernel_shape=[3], strides=[2], pads=[1, 1], ceil_mode=1, count_include_pad=1),
    ],
    "BatchNormalization": [
        batch_norm(2, 3, 4, 2),
        batch_norm(5, 3, opset=7, epsilon=0.1),
        batch_norm(3, 2, 4, 2, training_mode=1, outputs=3),
        batch_norm(40, 3, training_mode=1, outputs=3, opset=14),
    ],
    "Cast": [
        case(real(4) * 5, to=TensorProto.INT32),
        case(whole(4), to=TensorProto.DOUBLE),
        case(whole(9), to=TensorProto.BOOL, opset=9),
        case(flags(4), to=TensorProto.FLOAT),
        case(real(4), to=TensorProto.DOUBLE),
    ],
    "Ceil": unary(),
    "Clip": [
        case(real(20), -0.5, 0.7),
        case(real(20), None, 0.7),
        case(real(20), -0.5),
        case(real(5), 0.7, -0.5),
        case(real(20), min=-0.5, max=0.75, opset=9),
        case(whole(9), np.int64(-2), np.int64(3)),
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
    "Div": arithmetic(),
    "Dropout": [case(real(2, 5)), case(real(5), 0.0, True, outputs=2, fixed=(1,)), case(real(5), ratio=0.3, opset=10)],
    "Equal": [*comparison(), case(flags(6), flags(6))],
    "Exp": unary(),
    "Expand": [case(real(3, 1), [2, 1, 4]), case(whole(2, 3), [1], opset=8)],
    "Flatten": [case(real(2, 3, 4)), case(real(2, 3), axis=0), case(real(2, 3), axis=2), case(real(2, 3, 4), axis=-1)],
    "Floor": unary(),
    "Gather": [
        case(real(5, 3), [[0, 4], [4, -2]]),
        case(real(2, 4, 3), np.array([3, 3, 0], np.int32), axis=1),
        case(whole(4), np.int64(2), opset=7),
    ],
    "Gemm": [
        case(real(3, 4), real(4, 5), real(5)),
        case(real(4, 3), real(5, 4), real(3, 1), transA=1, transB=1, alpha=0.5, beta=2.0),
        case(real(3, 4), real(5, 4), transB=1),
        case(real(3, 4), real(4, 2), real(1), beta=0.25, opset=9),
    ],
    "GlobalAveragePool": [case(real(2, 3, 4, 5)), case(real(1, 2, 3))],
    "GlobalMaxPool": [case(real(2, 3, 4, 5)), case(real(1, 2, 3))],
    "Greater": comparison(),
    "GreaterOrEqual": comparison(),
    "Identity": [*unary(), case(flags(3))],
    "LeakyRelu": [*unary(), case(real(9), alpha=0.25)],
    "Less": comparison(),
    "LessOrEqual": comparison(),
    "Log": unary(positive),
    "LogSoftmax": softmax(),
    "MatMul": [
        case(real(3, 4), real(4, 5)),
        case(real(2, 3, 4), real(4, 2)),
        case(real(2, 1, 3, 4), real(3, 4, 2)),
        case(real(3, 4), real(2, 4, 2)),
        case(real(4), real(2, 4, 3)),
        case(real(2, 3, 4), real(4)),
        case(real(4), real(4), opset=7),
    ],
    "Max": variadic(),
    "MaxPool": [
        *pooling(),
        case(real(2, 2, 4, 5), kernel_shape=[2, 2], outputs=2),
        case(real(1, 2, 4, 5), kernel_shape=[2, 2], storage_order=1, outputs=2),
    ],
    "Min": variadic(),
    "Mul": arithmetic(),
    "Neg": [*unary(), case(whole(5))],
    "Not": unary(flags),
    "Or": binary(flags),
    "Pad": [
        case(real(2, 3), [0, 1, 2, 0]),
        case(real(2, 4), [-1, 2], 1.5, [1]),
        case(real(3, 4), [1, 2, 2, 1], mode="reflect"),
        case(real(3, 2), [1, 3, 0, 1], mode="edge"),
        case(real(3, 2), [2, 1, 1, 2], mode="wrap"),
        case(real(2, 3), pads=[1, 0, 0, 1], value=2.0, opset=9),
    ],
    "Pow": [*binary(positive), case(real(6), [2, 3, 0, 1, 4, -1]), case(whole(4), [0, 1, 2, 3])],
    "Reciprocal": unary(positive),
    "ReduceMax": reduction(),
    "ReduceMean": reduction(),
    "ReduceMin": reduction(),
    "ReduceSum": [*reduction(), case(real(2, 0), [1])],
    "Relu": unary(),
    "Reshape": [
        case(real(2, 3, 4), [4, -1]),
        case(real(2, 3, 4), [0, 4, 3], opset=7),
        case(real(0, 3), [3, 0], allowzero=1),
        case(real(1, 1), []),
    ],
    "Shape": [case(real(2, 3, 4)), case(real(2, 3, 4), start=1, end=-1), case(real(), opset=7)],
    "Sigmoid": [*unary(), case(real(9) * 40)],
    "Sign": [*unary(), case(whole(9))],
    "Size": [case(real(2, 3))],
    "Slice": [
        case(real(4, 5), [1, -4], [3, LONGEST]),
        case(real(4, 5), [-1], [-LONGEST], [1], [-2]),
        case(real(6), [1], [100], [0], [3]),
        case(real(4), [3], [1]),
        case(real(4, 5), starts=[1], ends=[-1], axes=[1], opset=9),
    ],
    "Softmax": softmax(),
    "Split": [
        case(real(2, 5), [2, 0, 3], axis=1, outputs=3),
        case(real(7), num_outputs=3, outputs=3),
        case(real(6, 2), outputs=2, opset=13),
        case(real(5), split=[1, 4], outputs=2, opset=11),
    ],
    "Sqrt": unary(positive),
    "Squeeze": [case(real(1, 3, 1)), case(real(1, 3, 1), [-1]), case(real(1, 3, 1), axes=[0], opset=11)],
    "Sub": arithmetic(),
    "Sum": variadic(),
    "Tanh": [*unary(), case(real(9) * 40)],
    "Transpose": [case(real(2, 3, 4)), case(real(2, 3, 4), perm=[1, 2, 0]), case(whole(40, 50))],
    "Unsqueeze": [case(real(2, 3), [-1, 0]), case(real(2), axes=[1], opset=11)],
    "Where": [case(flags(4, 3), real(3), real(4, 1)), case(flags(5), whole(5), whole(5), opset=9)],
}
