"""Attention, and its position embeddings."""

import numpy as np

from .common import between, case, each, flags, positive, real, run_reference


def attention(*more, heads=(2, 2), keys=4, packed=False, opset=23, **options):
    """Two sequences of three queries. `heads` counts those of the queries and those of the keys."""
    shapes = [(heads[0], 3, 2), (heads[1], keys, 2), (heads[1], keys, 3)]
    if packed:
        options |= {"q_num_heads": heads[0], "kv_num_heads": heads[1]}
    inputs = [
        real(2, length, count * size) if packed else real(2, count, length, size) for count, length, size in shapes
    ]
    return case(*inputs, *more, opset=opset, tolerance=1e-5, **options)


def allowed(*shape):
    """A mask that leaves each query at least its first key."""
    return flags(*shape) | (np.arange(shape[-1]) == 0)


def linear_attention(rule, *more, heads=(2, 2), steps=3, **options):
    inputs = real(2, steps, heads[0] * 2), real(2, steps, heads[1] * 2) * 0.5, real(2, steps, heads[1] * 3)
    options |= {"q_num_heads": heads[0], "kv_num_heads": heads[1]} | ({"update_rule": rule} if rule else {})
    return case(*inputs, *more, outputs=2, opset=27, oracle=run_reference, tolerance=1e-5, **options)


CASES = {
    "Attention": [
        attention(),
        attention(packed=True, scale=0.25),
        attention(heads=(4, 2), opset=24),
        attention(heads=(2, 1), packed=True, is_causal=1),
        attention(keys=3, is_causal=1),
        attention(real(3, 4)),
        attention(real(2, 1, 3, 4), is_causal=1),
        attention(real(2, 3, 4), softcap=1.5),
        attention(allowed(3, 4)),
        attention(allowed(2, 2, 3, 4), packed=True),
        attention(real(3, 5), real(2, 2, 2, 2), real(2, 2, 2, 3), keys=3, outputs=3),
        attention(None, real(2, 1, 2, 2), real(2, 1, 2, 3), heads=(2, 1), keys=3, packed=True, is_causal=1, outputs=3),
        *(attention(real(3, 4), qk_matmul_output_mode=mode, outputs=4, omitted=(1, 2)) for mode in (0, 2, 3)),
        attention(softcap=1.5, qk_matmul_output_mode=1, outputs=4, omitted=(1, 2)),
        attention(None, None, None, [2, 4], opset=24),
        attention(real(2, 1, 3, 3), None, None, [2, 3], opset=24, oracle=run_reference),
    ],
    "LinearAttention": [
        linear_attention("linear"),
        linear_attention("linear", real(2, 1, 2, 3), heads=(2, 1), scale=0.25),
        linear_attention("gated", None, -positive(2, 3, 4)),
        linear_attention("gated", real(2, 2, 2, 3), -positive(2, 3, 2), chunk_size=2),
        linear_attention("delta", None, None, between(0, 1, 2, 3, 2)),
        linear_attention("gated_delta", real(2, 2, 2, 3), -positive(2, 3, 4), between(0, 1, 2, 3, 1), heads=(4, 2)),
        linear_attention(None, real(2, 2, 2, 3), -positive(2, 1, 2), between(0, 1, 2, 1, 2), steps=1),
    ],
    "RotaryEmbedding": each(
        case(real(2, 2, 3, 4), real(5, 2), real(5, 2), [[0, 1, 2], [4, 2, 2]]),
        case(real(2, 1, 3, 4), real(2, 3, 2), real(2, 3, 2), interleaved=1),
        case(real(1, 3, 8), real(4, 2), real(4, 2), [[3, 0, 1]], num_heads=2),
        case(real(1, 2, 2, 6), real(1, 2, 2), real(1, 2, 2), rotary_embedding_dim=4),
        case(real(1, 2, 12), real(3, 2), real(3, 2), [[2, 0]], num_heads=2, rotary_embedding_dim=4, interleaved=1),
        opset=23,
    ),
}
