"""In float32 an LSTM or a GRU is one kernel. In float64 it is unrolled, and the operator cases vouch for that."""

import numpy as np
import ongrad as og
import pytest


def results(kind, direction, steps, batch, size, has_lengths, dtype):
    random, g = np.random.default_rng(0), og.Graph()

    def fed(*shape):
        x = g.input(f"x{len(feeds)}", dtype, shape)
        feeds[x] = (random.standard_normal(shape, np.float32) / size**0.5).astype(dtype)
        return x

    feeds = {}
    ways, width = 1 + (direction == "bidirectional"), size * (4 if kind == "LSTM" else 3)
    sources = [fed(steps, batch, 5), fed(ways, width, 5), fed(ways, width, size), fed(ways, 2 * width)]
    states = [fed(ways, batch, size) for _ in range(2 if kind == "LSTM" else 1)]
    options = {} if kind == "LSTM" else {"linear_before_reset": 1}
    lengths = np.arange(steps, steps + batch, dtype=np.int32) % (steps + 1) if has_lengths else None
    layer = g.add(kind, [*sources, lengths, *states], hidden_size=size, direction=direction, **options)
    outputs = [layer.output(i) for i in range(1 + len(states))]
    slopes = g.gradients([y * fed(*y.shape) for y in outputs], sources + states)
    curvatures = g.gradients([slope * fed(*slope.shape) for slope in slopes], sources + states)
    with og.Profiler() as profiler:
        values = g.run([*outputs, *slopes, *curvatures], feeds)
    return values, {row.kernel for row in profiler.rows}


@pytest.mark.parametrize("kind", ["LSTM", "GRU"])
@pytest.mark.parametrize("direction", ["forward", "reverse", "bidirectional"])
@pytest.mark.parametrize(("steps", "batch", "size"), [(1, 1, 1), (2, 3, 16), (5, 29, 37), (3, 2, 300)])
@pytest.mark.parametrize("has_lengths", [False, True])
def test_values_and_two_derivatives(kind, direction, steps, batch, size, has_lengths):
    fused, kernels = results(kind, direction, steps, batch, size, has_lengths, np.float32)
    unrolled, other_kernels = results(kind, direction, steps, batch, size, has_lengths, np.float64)
    assert "recurrence" in kernels - other_kernels
    for got, want in zip(fused, unrolled, strict=True):
        np.testing.assert_allclose(got, want, atol=2e-5 * np.abs(want).max())
