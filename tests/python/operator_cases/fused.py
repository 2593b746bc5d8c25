"""The operators of com.microsoft that optimized transformers hold."""

import numpy as np

from .common import case, floats, int32, natural, real, unary


def attention(*more, widths=(4, 4, 4), **options):
    """Two sequences of three tokens, and two heads."""
    if len(set(widths)) > 1:
        options["qkv_hidden_sizes"] = list(widths)
    return case(
        real(2, 3, 4), real(4, sum(widths)) * 0.5, real(sum(widths)), *more, num_heads=2, tolerance=1e-5, **options
    )


def embedding(*more, segments=True, outputs=2, **options):
    words, kinds = natural(5, 2, 3, dtype=np.int32), natural(2, 2, 3, dtype=np.int32)
    tables = real(5, 4), real(4, 4), real(2, 4) if segments else None
    return case(
        words, kinds if segments else None, *tables, real(4), real(4), *more, outputs=outputs, tolerance=1e-5, **options
    )


def skip_norm(*vectors, **options):
    return case(real(2, 3, 5), real(2, 3, 5), *vectors, tolerance=1e-5, **options)


MASK = int32([[1, 1, 1], [1, 1, 0]])
WITH_SUM = {"outputs": 4, "omitted": (1, 2)}

CASES = {
    "Attention": [
        attention(),
        attention(int32([3, 2])),
        attention(int32([[1, 0, 1], [0, 1, 1]]), scale=0.25),
        attention(unidirectional=1),
        attention(MASK, unidirectional=1),
        attention(MASK, mask_filter_value=-2.0),
        attention(widths=(2, 2, 6)),
        attention(MASK, None, real(1, 2, 3, 3)),
    ],
    "BiasGelu": [case(real(2, 3, 4), real(4)), case(real(5) * 3, real(5))],
    "EmbedLayerNormalization": [
        embedding(),
        embedding(MASK, epsilon=0.1),
        embedding(MASK, segments=False, outputs=3),
        embedding(None, int32([[3, 0, 1], [2, 2, 0]])),
        embedding(MASK, int32([[1, 2, 3]]), outputs=3),
    ],
    "FastGelu": [case(real(2, 19)), case(real(2, 3, 4), real(4)), case(floats([-100, -8, 8, 100]))],
    "FusedConv": [
        case(real(2, 2, 4, 4), real(3, 2, 3, 3), real(3), activation="Relu", pads=[1, 1, 1, 1]),
        case(real(1, 2, 4, 4), real(3, 2, 3, 3), real(3), real(1, 3, 2, 2), activation="Tanh"),
        case(real(1, 2, 5), real(2, 1, 2), group=2, activation="Clip", activation_params=[0.0, 0.5]),
        case(real(1, 2, 5), real(2, 2, 2), activation="HardSigmoid", activation_params=[0.3, 0.5]),
        case(real(1, 2, 5), real(2, 2, 2), activation="LeakyRelu", activation_params=[0.3]),
    ],
    "FusedGemm": [
        case(real(3, 4), real(2, 4), real(2), transB=1, activation="Sigmoid"),
        case(real(3, 4), real(4, 2), real(2), activation="LeakyRelu", activation_alpha=0.2),
        *(case(real(3, 4), real(4, 2), activation=name) for name in ("Softplus", "Softsign", "Tanh", "Relu")),
        *(case(real(3, 4), real(4, 2), activation=name, activation_alpha=0.7) for name in ("Elu", "ThresholdedRelu")),
        case(real(3, 4), real(4, 2), activation="Selu", activation_alpha=1.5, activation_gamma=0.5),
        *(
            case(real(3, 4), real(4, 2), activation=name, activation_alpha=0.3, activation_beta=0.6)
            for name in ("HardSigmoid", "ScaledTanh", "ParametricSoftplus")
        ),
    ],
    "FusedMatMul": [
        case(real(3, 4), real(4, 2)),
        case(real(2, 4, 3), real(4, 2), transA=1, alpha=0.5),
        case(real(2, 1, 3, 4), real(2, 2, 4), transB=1),
        case(real(4, 3), real(2, 4), transA=1, transB=1, alpha=-2.0),
        case(real(3, 2, 4), real(2, 4, 2), transBatchA=1),
        case(real(4, 2, 1, 3), real(2, 2, 1, 4), transA=1, transB=1, transBatchA=1, transBatchB=1),
        case(real(4), real(4, 2)),
    ],
    "Gelu": [*unary(), case(floats([-100, -8, 8, 100]))],
    "QuickGelu": [*unary(), case(real(9), alpha=1.0), case(floats([-100, -8, 8, 100]))],
    "SkipLayerNormalization": [
        skip_norm(real(5)),
        skip_norm(real(5), real(5), epsilon=0.1),
        skip_norm(real(5), real(5), real(5), **WITH_SUM),
        skip_norm(real(5), None, real(5)),
        case(real(2, 3, 5), real(3, 5), real(5), real(5), tolerance=1e-5),
        case(real(3, 5), real(3, 5), real(5), real(5), tolerance=1e-5),
    ],
    "SkipSimplifiedLayerNormalization": [
        skip_norm(real(5)),
        skip_norm(real(5), real(5), epsilon=0.1, **WITH_SUM),
        case(real(2, 3, 5), real(1, 3, 5), real(5)),
    ],
}
