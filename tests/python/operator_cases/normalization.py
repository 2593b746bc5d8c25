"""Normalizations and losses."""

import numpy as np

from .common import case, computed_by, each, float32, int32, natural, positive, real


def batch_norm(*shape, **options):
    channels = shape[1]
    return case(real(*shape), real(channels), real(channels), real(channels), positive(channels), **options)


def classification_loss():
    labels = [2, 0, 3, 2, 1]
    return [
        case(real(5, 4), labels),
        case(real(5, 4), int32(labels), reduction="sum", opset=12),
        case(real(2, 3, 2, 2), natural(3, 2, 2, 2), reduction="none", opset=13),
        case(real(2, 3, 4), natural(3, 2, 4), positive(3)),
        case(real(5, 4), [2, -100, 3, -100, 1], ignore_index=-100),
        *(case(real(5, 4), labels, positive(4), ignore_index=2, reduction=how) for how in ("none", "sum", "mean")),
        case(real(2, 3, 2), [[0, 7], [2, 1]], positive(3), ignore_index=7, opset=22),
    ]


def per_group(x, scale, bias):
    """Opset 18 has a scale and a bias for each group, not for each channel."""
    grouped = x.reshape(len(x), len(scale), -1)
    standard = (grouped - grouped.mean(-1, keepdims=True)) / np.sqrt(grouped.var(-1, keepdims=True) + 1e-5)
    return (standard * scale[:, None] + bias[:, None]).reshape(x.shape)


CASES = {
    "BatchNormalization": [
        batch_norm(2, 3, 4, 2),
        batch_norm(5, 3, opset=7, epsilon=0.1),
        batch_norm(3, 2, 4, 2, training_mode=1, outputs=3),
        batch_norm(40, 3, training_mode=1, outputs=3, opset=14),
    ],
    "GroupNormalization": each(
        case(real(2, 4, 2, 3), real(4), real(4), num_groups=2),
        case(real(2, 3, 5), real(3), real(3), num_groups=3, epsilon=0.1),
        case(real(3, 6), real(6), real(6), num_groups=1),
        case(real(2, 4, 3), real(2), real(2), num_groups=2, opset=18, oracle=computed_by(per_group)),
        tolerance=1e-5,
    ),
    "InstanceNormalization": [
        case(real(2, 3, 2, 3), real(3), real(3)),
        case(real(1, 2, 7), real(2), real(2), epsilon=0.1, opset=7),
        case(real(1, 2, 2, 2, 2), real(2), real(2), opset=22),
    ],
    "LRN": [
        case(real(2, 5, 2, 2) * 5, size=3),
        case(real(1, 4, 2, 3), size=3, alpha=0.5, beta=0.6, bias=2.0, opset=7),
        case(real(1, 2, 2, 2), size=5, alpha=1.0),
    ],
    "LayerNormalization": [
        case(real(2, 3, 5), real(5), real(5)),
        case(real(3, 20), real(20), opset=17),
        case(real(2, 3, 4), real(3, 4), real(3, 4), axis=1, epsilon=0.1, outputs=3),
        case(real(2, 3), real(2, 3), axis=-2, outputs=2),
        case(real(2, 5), real(5), real(5), outputs=3, omitted=(1,)),
        case(real(2, 3, 4), real(4), real(3, 1), axis=1),
        case(real(0, 4), real(4), real(4)),
    ],
    "LpNormalization": [
        case(real(3, 4)),
        case(real(2, 3, 2), axis=1, p=1, opset=7),
        case(real(3, 2), axis=-2, opset=22),
        case(float32([[0, 0], [3, -4]]), opset=22),
    ],
    "MeanVarianceNormalization": [
        case(real(2, 3, 2, 2)),
        case(real(2, 2, 2, 3), axes=[2, 3], opset=9),
        case(real(3, 5), axes=[-1]),
    ],
    "NegativeLogLikelihoodLoss": classification_loss(),
    "RMSNormalization": each(
        case(real(2, 3, 5), real(5)),
        case(real(2, 3, 4), real(3, 4), axis=1, epsilon=0.1),
        case(real(2, 3), real(3), axis=-2),
        case(real(2, 20), real(20)),
        opset=23,
    ),
    "SimplifiedLayerNormalization": [
        case(real(2, 3, 5), real(5), opset=17),
        case(real(2, 3, 4), real(3, 4), axis=1, epsilon=0.1, opset=17),
        case(real(3, 5), real(5), outputs=2, opset=17),
    ],
    "SoftmaxCrossEntropyLoss": [
        *classification_loss(),
        case(real(3, 4), [1, 3, 0], outputs=2),
        case(real(2, 3, 2), [[0, 2], [1, 1]], positive(3), ignore_index=2, reduction="none", outputs=2),
        case(real(3, 4) + 1000, [1, 3, 0]),
    ],
}
