"""Activations, the softmax family and Dropout."""

import numpy as np

from .common import case, float32, floats, real, run_reference, unary, unary_since, whole


def softmax():
    return [case(real(3, 20)), case(real(2, 3, 4), axis=1), case(real(2, 3, 4), opset=11), case(real(2, 4) + 1000)]


def activation(opset):
    """Far from zero too, where a careless formula overflows."""
    return [
        *unary_since(opset, lambda *shape: real(*shape) * 2.5),
        case(floats([-100, -30, -8, 8, 30, 100]), opset=max(opset, 21)),
    ]


CASES = {
    "Celu": [*activation(12), case(real(9), alpha=2.0), case(real(9), alpha=0.5)],
    "Clip": [
        case(real(20), -0.5, 0.7),
        case(real(20), None, 0.7),
        case(real(20), -0.5),
        case(real(5), 0.7, -0.5),
        case(real(20), min=-0.5, max=0.75, opset=9),
        case(whole(9), np.int64(-2), np.int64(3)),
    ],
    "Dropout": [case(real(2, 5)), case(real(5), 0.0, True, outputs=2, fixed=(1,)), case(real(5), ratio=0.3, opset=10)],
    "Elu": [*activation(7), case(real(9), alpha=0.5)],
    "Gelu": [
        *activation(20),
        case(real(19) * 2, approximate="tanh"),
        case(floats([-100, -8, 8, 100]), approximate="tanh"),
    ],
    "HardSigmoid": [*activation(7), case(real(19), alpha=0.75, beta=0.25)],
    "HardSwish": activation(14),
    "Hardmax": [
        case(real(3, 5)),
        case(real(2, 3, 4), axis=1),
        case(real(2, 3, 4), axis=-3, opset=13),
        case(real(2, 3, 4), opset=11),
        case(real(2, 3, 4), axis=0, opset=9),
        case(float32([[1, 3, 3], [2, 2, 2]]), opset=13),
    ],
    "LeakyRelu": [*unary(), case(real(9), alpha=0.25)],
    "LogSoftmax": softmax(),
    "Mish": activation(18),
    "PRelu": [
        case(real(2, 3, 4), real(3, 1)),
        case(real(2, 5), real(1), opset=7),
        case(real(2, 5), real(2, 5), opset=9),
        case(real(7), real()),
        case(real(0, 3), real(3)),
        case(whole(2, 4, dtype=np.int32), whole(4, dtype=np.int32), oracle=run_reference),
    ],
    "Relu": unary(),
    "Selu": [*activation(7), case(real(9), alpha=2.0, gamma=3.0)],
    "Shrink": [
        *activation(9),
        case(real(19) * 2, lambd=1.5, bias=0.75),
        case(whole(12, dtype=np.int32), lambd=3.0, bias=2.0),
    ],
    "Sigmoid": [*unary(), case(real(9) * 40)],
    "Softmax": softmax(),
    "Softplus": activation(7),
    "Softsign": activation(7),
    "Swish": [*activation(24), case(real(9), alpha=1.75, opset=24)],
    "Tanh": [*unary(), case(real(9) * 40)],
    "ThresholdedRelu": [*activation(10), case(real(19), alpha=-0.5)],
}
