"""The operators and attributes that ONNX has dropped. ONNX Runtime lacks most of opset 6, so formulas stand in."""

import numpy as np

from .common import case, computed_by, flags, positive, real

CASES = {
    "Affine": [case(real(2, 3), alpha=2.0, beta=-1.0, opset=7), case(real(4), opset=9)],
    "Crop": [
        case(real(1, 2, 5, 6), border=[1, 2, 0, 1], opset=7),
        case(real(1, 2, 5, 6), border=[2, 1, 0, 0], scale=[2, 3], opset=7),
    ],
    "DynamicSlice": [case(real(3, 4), [1], [3], [1], opset=9), case(real(3, 4), [0, -3], [2, 9], opset=9)],
    "ImageScaler": [case(real(2, 3, 2, 2), scale=0.5, bias=[0.1, 0.2, 0.3], opset=7)],
    "ParametricSoftplus": [case(real(2, 5), alpha=0.5, beta=2.0, opset=7)],
    "Scale": [case(real(2, 3), scale=3.0, opset=7)],
    "ScaledTanh": [case(real(2, 5), alpha=1.5, beta=0.5, opset=7)],
}


def along(axis, function, a, b):
    def formula(a, b):
        return function(a, b.reshape(b.shape + (1,) * (a.ndim - axis - b.ndim)))

    return [case(a, b, broadcast=1, axis=axis, opset=6, oracle=computed_by(formula))]


def batch_norm(x, scale, bias, mean, variance):
    return ((x.T - mean[:, None]) / np.sqrt(variance[:, None] + 1e-5) * scale[:, None] + bias[:, None]).T


MORE_CASES = {
    "Add": along(1, np.add, real(2, 3, 3, 3), real(3)),
    "And": along(0, np.logical_and, flags(2, 2), flags(2)),
    "BatchNormalization": [
        case(real(4, 3), real(3), real(3), real(3), positive(3), is_test=1, opset=6, oracle=computed_by(batch_norm))
    ],
    "Div": along(1, np.divide, real(2, 3, 2, 2), positive(3, 2)),
    "Dropout": [case(real(2, 3), is_test=1, ratio=0.3, opset=6, oracle=computed_by(lambda x: x))],
    "Gemm": [
        case(real(2, 3), real(3, 4), real(4), broadcast=1, opset=6, oracle=computed_by(lambda a, b, c: a @ b + c))
    ],
    "Less": along(0, np.less, real(3, 3), real(3)),
    "MeanVarianceNormalization": [
        case(real(2, 3, 2, 2), opset=7, tolerance=1e-5),
        case(real(2, 3, 2, 2), across_channels=1, opset=7, tolerance=1e-5),
        case(real(2, 3, 2, 2), normalize_variance=0, opset=7),
    ],
    "Mul": along(0, np.multiply, real(2, 2), real(2)),
    "PRelu": [
        case(real(2, 3, 3), real(3), opset=6, oracle=computed_by(lambda x, s: np.where(x > 0, x, x * s[:, None])))
    ],
    "Pow": along(0, np.power, positive(2, 2), real(2)),
    "Reshape": [case(real(2, 3), shape=[3, -1], opset=4, oracle=computed_by(lambda x: x.reshape(3, 2)))],
    "Sigmoid": [case(real(3), consumed_inputs=[0], opset=1, oracle=computed_by(lambda x: 1 / (1 + np.exp(-x))))],
    "ThresholdedRelu": [case(real(9), alpha=0.3, opset=7)],
}
