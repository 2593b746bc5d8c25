"""In float32, attention as exporters spell it is one kernel. In float64 its operators run one by one."""

import numpy as np
import ongrad as og
import pytest

BATCH, HEADS = 2, 3


def softmax(x):
    return og.ops.Softmax(x).output


def where(*operands):
    return og.ops.Where(*operands).output


def transpose(x, *order):
    return og.ops.Transpose(x, perm=order).transposed


def dropout(x):
    return og.ops.Dropout(x, np.float32(0.25), True, seed=5).output


def causal(scores):
    return np.tri(*scores.shape[-2:], dtype=bool)


def added(scores, allowed, hidden):
    return scores + np.where(allowed, 0, hidden).astype(scores.dtype)


def padding(scores):
    keys = scores.shape[-1]
    return np.arange(keys) < np.reshape([keys // 3 + 1, keys], (BATCH, 1, 1, 1))


def zeroing_nan(scores):
    """As PyTorch exports it. The first query sees no key."""
    weights = softmax(added(scores, np.tri(*scores.shape[-2:], -1, dtype=bool), -np.inf))
    return where(og.ops.IsNaN(weights).Y, scores.dtype.type(0), weights)


WEIGHTS = {
    "no mask": lambda scores, bias: softmax(scores),
    "causal": lambda scores, bias: softmax(added(scores, causal(scores), -np.inf)),
    "from the end": lambda scores, bias: softmax(added(scores, causal(scores)[:, ::-1], -np.inf)),
    "padding": lambda scores, bias: softmax(added(scores, padding(scores), np.finfo(np.float32).min)),
    "all hidden": lambda scores, bias: softmax(added(scores, False, np.finfo(np.float32).min)),
    "mask first": lambda scores, bias: softmax(np.where(causal(scores), 0, -np.inf).astype(scores.dtype) + scores),
    "empty rows": lambda scores, bias: zeroing_nan(scores),
    "where": lambda scores, bias: softmax(where(causal(scores), scores, scores.dtype.type(-np.inf))),
    "masked fill": lambda scores, bias: softmax(where(~padding(scores), scores.dtype.type(-3), scores)),
    "where hides all": lambda scores, bias: softmax(where(~causal(scores), scores, scores.dtype.type(-3e38))),
    "where, then added": lambda scores, bias: softmax(
        added(where(causal(scores), scores, scores.dtype.type(-1e4)), padding(scores), -3e38)
    ),
    "added, then where": lambda scores, bias: softmax(
        where(causal(scores), added(scores, padding(scores), -3e38), scores.dtype.type(-2))
    ),
    "dropout": lambda scores, bias: dropout(softmax(added(scores, causal(scores), -np.inf))),
    "learned bias": lambda scores, bias: softmax(scores + bias),
}


def results(spelling, queries, keys, size, width, dtype):
    random, g, feeds = np.random.default_rng(0), og.Graph(), {}

    def fed(*shape):
        x = g.input(f"x{len(feeds)}", dtype, shape)
        feeds[x] = random.standard_normal(shape, np.float32).astype(dtype)
        return x

    # The heads share their values, and the queries lie token by token.
    q, k, v = fed(BATCH, queries, HEADS, size), fed(BATCH, HEADS, keys, size), fed(BATCH, 1, keys, width)
    bias = fed(HEADS, queries, keys)
    product = (transpose(q, 0, 2, 1, 3) * 0.5) @ transpose(k, 0, 1, 3, 2)
    y = WEIGHTS[spelling](product / size**0.5, bias) @ v
    sources = [q, k, v, bias] if spelling == "learned bias" else [q, k, v]
    slopes = g.gradients([y * fed(*y.shape)], sources)
    curvatures = g.gradients([slope * fed(*slope.shape) for slope in slopes], sources)
    with og.Profiler() as profiler:
        values = g.run([y, *slopes, *curvatures], feeds)
    return values, {row.kernel for row in profiler.rows}


@pytest.mark.parametrize("spelling", WEIGHTS)
@pytest.mark.parametrize(
    "sizes", [(1, 2, 1, 1), (5, 7, 3, 4), (64, 64, 16, 16), (150, 281, 70, 21), (131, 66, 8, 90), (440, 50, 4, 5)]
)
def test_values_and_two_derivatives(spelling, sizes):
    fused, kernels = results(spelling, *sizes, np.float32)
    plain, other_kernels = results(spelling, *sizes, np.float64)
    assert "attention" in kernels - other_kernels
    for got, want in zip(fused, plain, strict=True):
        np.testing.assert_allclose(got, want, atol=2e-5 * max(np.abs(want).max(), 1), equal_nan=False)


X = np.random.default_rng(0).standard_normal((4, 3, 3), np.float32)


def assert_same_as_in_float64(build):
    found = []
    for dtype in np.float32, np.float64:
        g = og.Graph()
        x = g.input("x", dtype, X.shape)
        found.append(g.run(build(g, x), {x: X.astype(dtype)}))
    assert np.abs(found[1]).max() > 0.1
    np.testing.assert_allclose(*found, rtol=1e-4, atol=1e-5, equal_nan=False)


def test_one_long_head_divides_among_threads():
    def slope(dtype):
        g = og.Graph()
        x = g.input("x", dtype, (300, 8))
        with og.Profiler() as profiler:
            y = softmax(x @ transpose(x, 1, 0)) @ x
            found = g.run(g.gradients([y * y], [x])[0], {x: np.sin(np.arange(2400)).reshape(300, 8).astype(dtype)})
        return found, [row.tasks for row in profiler.rows if row.kernel == "attention gradient"]

    (fused, (tasks,)), (plain, _) = slope(np.float32), slope(np.float64)
    assert tasks >= 4
    np.testing.assert_allclose(fused, plain, atol=2e-5 * np.abs(plain).max())


def test_the_attention_operator_with_a_mask_is_one_kernel():
    def attend(g, x):
        heads = og.ops.Unsqueeze(x, [1]).expanded
        y = og.ops.Attention(heads, heads, heads, np.tri(3, k=-1, dtype=bool)).Y
        return g.gradients([y * y], [x])[0]

    with og.Profiler() as profiler:
        assert_same_as_in_float64(attend)
    assert "attention gradient" in {row.kernel for row in profiler.rows}


def test_the_weights_inside_keep_their_gradient():
    def slope(g, x):
        weights = softmax(x @ x)
        return g.gradients([weights @ x], [weights])[0]

    assert_same_as_in_float64(slope)


def test_a_temperature_computed_from_constants_keeps_its_gradient():
    def slope(g, x):
        temperature = g.constant(x.dtype.type(2)) * 1
        return g.gradients([softmax((x @ x) / temperature) @ x], [temperature])[0]

    assert_same_as_in_float64(slope)


def test_a_log_softmax_is_not_attention():
    assert_same_as_in_float64(lambda g, x: og.ops.LogSoftmax(x @ x).output @ x)


def test_a_mask_that_chooses_hides_nan():
    def attend(g, x):
        scores = x @ (x * np.array([1, 1, np.nan], x.dtype))
        return softmax(where(np.array([True, True, False]), scores, x.dtype.type(-np.inf))) @ x

    assert_same_as_in_float64(attend)
