"""The operators of ai.onnx.ml, which skl2onnx writes."""

import numpy as np

from .common import case, float32, floats, natural, positive, real, whole


def rounded(*shape):
    """Numbers that an attribute holds exactly."""
    return real(*shape).astype(np.float32).astype(np.float64)


def scaler(x, count):
    offset, scale = rounded(count), rounded(count)
    return case(x, offset=list(offset), scale=list(scale), formula=lambda x: (x - offset) * scale)


def normalizer(x, norm):
    measure = {
        "MAX": lambda x: x.max(-1, keepdims=True),
        "L1": lambda x: np.abs(x).sum(-1, keepdims=True),
        "L2": lambda x: np.sqrt((x * x).sum(-1, keepdims=True)),
    }[norm]
    return case(x, norm=norm, formula=lambda x: x / measure(x))


def imputer(x, values, missing):
    def formula(x):
        return np.where(np.isnan(x) if np.isnan(missing) else x == missing, values, x)

    return case(x, imputed_value_floats=values, replaced_value_float=missing, formula=formula)


TRANSFORMS = {
    "NONE": lambda scores: scores,
    "LOGISTIC": lambda scores: 1 / (1 + np.exp(-scores)),
    "SOFTMAX": lambda scores: np.exp(scores) / np.exp(scores).sum(-1, keepdims=True),
}


def linear(x, rows, transform="NONE", with_intercepts=True, **options):
    weights, intercepts = rounded(rows, x.shape[-1]), rounded(rows) * with_intercepts
    if with_intercepts:
        options["intercepts"] = list(intercepts)
    return case(
        x,
        coefficients=list(weights.flat),
        post_transform=transform,
        formula=lambda x: TRANSFORMS[transform](np.atleast_2d(x) @ weights.T + intercepts),
        tolerance=1e-5,
        **options,
    )


def classifier(x, labels, transform="NONE", **options):
    options["classlabels_strings" if isinstance(labels[0], str) else "classlabels_ints"] = labels
    return linear(x, len(labels), transform, outputs=2, **options)


CASES = {
    "ArrayFeatureExtractor": [
        case(real(3, 4), [3, 0, 3], formula=lambda x, i: x[..., i]),
        case(real(2, 2, 3), [1], formula=lambda x, i: x[..., i]),
        case(real(5), [[4], [1]], formula=lambda x, i: x[i.reshape(1, -1)]),
        case(whole(2, 4), [2, 1]),
    ],
    "Binarizer": [
        case(real(3, 4), formula=lambda x: (x > 0) * 1.0),
        case(real(9), threshold=0.5, formula=lambda x: (x > 0.5) * 1.0),
        case(float32([0, 1, 2]), threshold=1.0),
    ],
    "Imputer": [
        imputer(floats([[1, np.nan, 3], [np.nan, 5, np.nan]]), [7.0, 8.0, 9.0], np.nan),
        imputer(floats([[1, np.nan], [np.nan, 5]]), [0.5], np.nan),
        case(float32([[1, -1], [-1, 0]]), imputed_value_floats=[4.0, 5.0], replaced_value_float=-1.0),
        case([[1, 0], [0, 2]], imputed_value_int64s=[7, 8], replaced_value_int64=0),
    ],
    "LinearClassifier": [
        *(classifier(real(4, 3), [5, 7, 9], transform) for transform in TRANSFORMS),
        classifier(real(4, 3), [0, 1], "LOGISTIC"),
        classifier(real(4, 2), ["cat", "dog", "bird"], "SOFTMAX", multi_class=1),
        classifier(real(3), [1, 2, 3]),
        classifier(whole(4, 2), [1, 2, 3]),
    ],
    "LinearRegressor": [
        linear(real(4, 3), 1),
        linear(real(4, 3), 2, targets=2),
        linear(real(2, 3), 2, with_intercepts=False, targets=2),
        linear(real(3), 1),
        linear(real(2, 3), 3, "SOFTMAX", targets=3),
    ],
    "Normalizer": [
        normalizer(positive(3, 4), "MAX"),
        normalizer(real(3, 4), "L1"),
        normalizer(real(3, 4), "L2"),
        normalizer(real(5), "L2"),
        normalizer(natural(9, 2, 3) + 1, "L1"),
        case(float32([[0, 0], [3, 4]]), norm="L2"),
    ],
    "Scaler": [scaler(real(4, 3), 3), scaler(real(2, 3), 1), scaler(real(3), 3), scaler(whole(2, 3), 3)],
}
