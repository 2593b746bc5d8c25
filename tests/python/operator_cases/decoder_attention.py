"""The attention operators of com.microsoft that language models hold."""

import numpy as np

from .common import case, each, int32, real


def tables(positions, pairs):
    angles = np.outer(np.arange(positions), 0.7 ** np.arange(pairs))
    return np.cos(angles), np.sin(angles)


def grouped(*more, lengths=(3, 3), steps=3, past=0, size=8, is_packed=False, outputs=3, **options):
    """Four heads of queries share two of keys and values."""
    batch = len(lengths)
    widths = [8 * size] if is_packed else [4 * size, 2 * size, 2 * size]
    heads = [*(real(batch, steps, width) for width in widths), None, None][:3]
    caches = [real(batch, 2, past, size) if past else None for _ in range(2)]
    counts = int32(lengths) - 1, int32(max(*lengths, steps))
    return case(*heads, *caches, *counts, *more, num_heads=4, kv_num_heads=2, outputs=outputs, **options)


def multiple(*more, keys=4, **options):
    return case(real(2, 3, 4), real(2, keys, 4), real(2, keys, 6), *more, num_heads=2, **options)


ONE = {"lengths": (3,), "size": 16, "do_rotary": 1}
CACHES = real(2, 2, 2, 2), real(2, 2, 2, 2)

CASES = {
    "GroupQueryAttention": each(
        grouped(),
        grouped(is_packed=True, scale=0.5),
        grouped(local_window_size=2),
        grouped(softcap=1.5),
        grouped(lengths=(3, 2), steps=1, past=2),
        grouped(lengths=(5,), steps=2, past=3, local_window_size=3),
        grouped(lengths=(3,), steps=1, past=5),
        grouped(*tables(4, 8), **ONE),
        grouped(*tables(4, 8), **ONE, rotary_interleaved=1, is_packed=True),
        grouped(*tables(4, 8), lengths=(2,), steps=2, size=32, do_rotary=1),
        grouped(*tables(4, 8), **ONE, steps=1, past=2),
        grouped(*tables(4, 8), [[1]], **ONE, steps=1, past=2),
        grouped(None, None, None, real(2, 1, 3, 3)),
        grouped(None, None, None, None, real(4)),
        grouped(smooth_softmax=1, softcap=2.0),
        grouped(lengths=(3,), steps=1, past=2, outputs=4, qk_output=1),
        grouped(outputs=4, qk_output=2),
        tolerance=1e-5,
    ),
    "MultiHeadAttention": each(
        multiple(),
        multiple(real(14), scale=0.3),
        multiple(None, int32([4, 2])),
        multiple(None, int32([[1, 0, 1, 1], [0, 1, 1, 0]]), mask_filter_value=-2.0),
        multiple(None, int32(np.tril(np.ones((2, 3, 4))))),
        multiple(None, None, real(1, 2, 3, 4)),
        multiple(keys=3, unidirectional=1),
        case(real(2, 3, 4), real(2, 2, 5, 2), real(2, 2, 5, 2), num_heads=2),
        case(*real(3, 2, 3, 4), real(12), None, None, *CACHES, num_heads=2, outputs=3, unidirectional=1),
        case(*real(3, 2, 1, 4), None, None, None, *CACHES, num_heads=2, outputs=3),
        tolerance=1e-5,
    ),
    "RotaryEmbedding": [
        case(real(2, 3, 8), [[0, 1, 2], [4, 2, 0]], *tables(5, 2)),
        case(real(2, 3, 8), [1], *tables(5, 2), interleaved=1),
        case(real(2, 2, 3, 4), [[0, 1, 2], [4, 2, 0]], *tables(5, 2)),
        case(real(1, 3, 12), [[2, 3, 4]], *tables(5, 2), num_heads=2, rotary_embedding_dim=4),
    ],
}
