"""What opsets 28 and 29 have added. The formulas and the examples of packing are those of the specification."""

import math

import numpy as np

from .common import case, computed_by, floats, int32, positive, real


def newest(formula, *inputs, opset=29, **options):
    return case(*inputs, opset=opset, oracle=computed_by(formula), **options)


def octets(values):
    return np.array(values, np.uint8)


def gelu(x):
    return (0.5 * x * (1 + np.vectorize(math.erf)(x / math.sqrt(2)))).astype(x.dtype)


def scatter_mean(x, indices, updates):
    means = [np.mean([x[i], *updates[indices == i]]) for i in range(len(x))]
    return (np.array(means) if x.dtype.kind == "f" else np.floor(means)).astype(x.dtype)


def dilated_causal_conv(_, feeds):
    x, w = feeds.values()
    padded = np.pad(x, [(0, 0), (0, 0), (4, 0)])
    return [sum(w[:, :, j] * padded[:, :, 2 * j : 2 * j + x.shape[2]] for j in range(3)), padded[:, :, -4:]]


def linear_attention(_, feeds):
    """One head of queries and keys, for two of values."""
    queries, keys, values = feeds.values()
    states = np.cumsum(np.einsum("btk,bthv->bthkv", keys, values.reshape(1, 3, 2, 2)), axis=1)
    return [np.einsum("btk,bthkv->bthv", queries, states).reshape(1, 3, 4), states[:, -1], states]


PACKINGS = [
    (octets(range(8)), octets([136, 198, 250]), {"bits": 3}),
    (octets([[1, 2, 3], [31, 0, 16]]), octets([[65, 12], [31, 64]]), {"bits": 5}),
    (octets([[1, 31], [2, 0], [3, 16]]), octets([[65, 31], [12, 64]]), {"bits": 5, "axis": 0}),
    (octets([1, 2, 3]), np.array([3137], np.uint32), {"bits": 5}),
    (octets([0, 1, 2, 0, 1, 1, 2]), octets([102, 7]), {"radix": 3, "group_size": 5}),
]

CASES = {
    "Expm1": [newest(np.expm1, real(2, 5)), newest(np.expm1, floats([1e-10, 0]), tolerance=0)],
    "GeGLU": [newest(lambda a, b: gelu(a) * b, real(2, 3), real(2, 3))],
    "GroupedMatMul": [
        newest(lambda x, w, i: np.einsum("mk,mskn->msn", x, w[i]), real(2, 3), real(4, 3, 2), [[0, 3], [1, 1]]),
        newest(
            lambda x, w, i, b: np.einsum("mk,msnk->msn", x, w[i]) + b[i],
            real(2, 3),
            real(4, 2, 3),
            int32([[2], [0]]),
            real(4, 2),
            transB=1,
        ),
    ],
    "Log1p": [newest(np.log1p, positive(2, 5))],
    "LogCumSumExp": [
        newest(np.logaddexp.accumulate, real(5, 2)),
        newest(lambda x: np.logaddexp.accumulate(x, -1), floats([[-200, 300, 0, 299]]), axis=-1),
        newest(np.logaddexp.accumulate, np.float32([-np.inf, -np.inf, 1, np.inf, 2])),
    ],
    "Pack": [
        newest(lambda _, words=words: words, codes, output_type=12 if words.itemsize == 4 else 2, **options)
        for codes, words, options in PACKINGS
    ],
    "SwiGLU": [newest(lambda a, b: a / (1 + np.exp(-2 * a)) * b, real(2, 3), real(2, 3), alpha=2.0, opset=28)],
    "Unpack": [
        newest(lambda *_, codes=codes: codes, words, np.int64(codes.shape[options.get("axis", -1)]), **options)
        for codes, words, options in PACKINGS
    ],
}

MORE_CASES = {
    "BitShift": [
        newest(
            lambda *_: np.int8([-4, -1, -1, 0]), np.int8([-8, -8, -8, 8]), np.int8([1, 8, -1, 9]), direction="RIGHT"
        ),
        newest(lambda *_: np.int8([-128, 0, 0]), np.int8([64, 1, 1]), np.int8([1, 8, -1]), direction="LEFT", opset=28),
    ],
    "CausalConvWithState": [
        case(real(2, 2, 5), real(2, 1, 3), dilation=2, outputs=2, opset=29, oracle=dilated_causal_conv)
    ],
    "GatherND": [newest(lambda x, i: x[i[:, 0]], real(3, 2), int32([[2], [0]]))],
    "Gemm": [
        newest(lambda a, b, c: a @ b + c, real(2, 2, 3), real(3, 4), real(4)),
        newest(lambda a, b: a @ b, real(3), real(3, 4), transA=1),
    ],
    "HammingWindow": [
        newest(lambda _: np.float32(0.6 - 0.4 * np.cos(np.arange(6) * np.pi / 3)), np.int64(6), alpha=0.6, beta=0.4)
    ],
    "LinearAttention": [
        case(
            real(1, 3, 2),
            real(1, 3, 2),
            real(1, 3, 4),
            q_num_heads=1,
            kv_num_heads=1,
            v_num_heads=2,
            scale=1.0,
            update_rule="linear",
            outputs=3,
            opset=29,
            oracle=linear_attention,
        )
    ],
    "MeanVarianceNormalization": [
        newest(lambda x: (x - x.mean(0)) / (x.std(0) + 0.5), real(4, 3), axes=[0], epsilon=0.5)
    ],
    "Mod": [newest(np.mod, np.float32([5.5, -5.5, 5.5, -1]), np.float32([2, 2, -2, np.inf]), opset=28)],
    "ScatterElements": [
        newest(scatter_mean, real(4), [0, 1, 0, 1, 2], real(5), reduction="mean"),
        newest(scatter_mean, int32([1, -2, 3]), [0, 1, 1], int32([2, -1, -1]), reduction="mean"),
    ],
    "SpaceToDepth": [
        newest(
            lambda x: x.reshape(1, 2, 2, 2, 1, 2).transpose(0, 1, 3, 5, 2, 4).reshape(1, 8, 2, 1),
            real(1, 2, 4, 2),
            blocksize=2,
            mode="CRD",
            opset=28,
        )
    ],
}
