"""cond, while_loop, scan and StopGradient, in a graph and in its saved file."""

import numpy as np
import ongrad as og
import pytest
from building import all_nodes, assert_deploys, normal, saved
from ongrad import layers, ops


@pytest.fixture
def g():
    return og.Graph()


def assert_computes(y, feeds, value, slope):
    """Also after saving. `slope` is the derivative of the sum of y for the scalar variable "w"."""
    g = y.graph
    np.testing.assert_allclose(g.run(y, feeds), value, rtol=1e-5)
    assert g.run(g.gradients(y, g.output("w"))[0], feeds) == pytest.approx(slope, rel=1e-5)
    model = g.to_model([g.output(name) for name in feeds], y)
    for _ in range(2):
        assert_deploys(model, feeds)
        model = og.Model.load(model.to_bytes())
        tape = model.forward(feeds, wrt=["w"])
        assert tape.backward({model.outputs[0]: np.ones_like(value, np.float32)})["w"] == pytest.approx(slope, rel=1e-5)


def test_cond_computes_one_branch(g):
    w, flag = g.variable("w", 2.0), g.input("flag", "bool", [1])
    same, y = g.cond(flag, lambda: (w, w * w * w), lambda: (1, ops.Sqrt(-w).Y))
    assert_computes(y, {"flag": np.array([True])}, 8, 12)
    assert g.run(same, {flag: [False]}) == 1
    assert same.dtype == np.float32


@pytest.mark.parametrize("turns", [0, 1, 4])
def test_while_loop(g, turns):
    w, n = g.variable("w", 1.5), g.input("n", "int64", [])
    _, y = g.while_loop(lambda i, _: i < n, lambda i, v: (i + 1, v * w), (0, w))
    assert_computes(y, {"n": np.array(turns)}, 1.5 ** (turns + 1), (turns + 1) * 1.5**turns)


def test_a_loop_may_end_by_its_data(g):
    w = g.variable("w", 3.0)
    assert_computes(g.while_loop(lambda v: v < 100, lambda v: v * w, w), {}, 3**5, 5 * 3**4)


def test_scan_takes_lists_and_none(g):
    w, x, rows = g.variable("w", 2.0), g.input("x", "float32", [None, 2]), normal(5, 2)
    last, sums = g.scan(lambda total, pair: (total + pair[0] * pair[1] * w,) * 2, np.zeros(2, np.float32), [x, x])
    assert (last.shape, sums.shape) == ((2,), (None, 2))
    assert_computes(sums, {"x": rows}, 2 * np.cumsum(rows**2, 0), np.cumsum(rows**2, 0).sum())
    nothing, mapped = g.scan(lambda _, row: (None, row * w), None, x)
    assert nothing is None
    assert_computes(mapped, {"x": rows}, 2 * rows, rows.sum())
    assert g.run(sums, {x: np.zeros((0, 2))}).shape == (0, 2)


def test_flows_nest_and_read_any_earlier_tensor(g):
    w, x, rows = g.variable("w", 2.0), g.input("x", "float32", [None]), np.float32([1, -2, 3])

    def step(total, row):
        def twice():
            return g.while_loop(
                lambda i, _: i < 2, lambda i, v: [i + 1, v + row * ops.StopGradient(w).output * w], [0, total]
            )[1]

        return g.cond(row > 0, twice, lambda: total), None

    y, _ = g.scan(step, w, x)
    assert_computes(y, {"x": rows}, 2 + 2 * 4 * 4, 1 + 2 * 4 * 2)
    assert {"Scan", "If", "Loop"} <= {node.op_type for node in all_nodes(saved(g.to_model([x], y)).graph)}


def test_a_layer_in_a_loop_has_one_set_of_variables_and_trains(g):
    x = g.input("x", "float32", [None, 8, 3])
    _, y = g.scan(lambda _, rows: (None, layers.batch_norm(layers.linear(rows, 2, name="fc"), name="n")), None, x)
    model, data = g.to_model([x], y), normal(4, 8, 3)
    assert list(model.weights) == ["fc.weight", "fc.bias", "n.weight", "n.bias"]
    target = ((data - data.mean(1, keepdims=True)) / data.std(1, keepdims=True))[..., :2]
    loss = g.loss("mse", y, target)
    update = og.optim.Adam(0.05).minimize(loss)
    losses = [g.run([loss, update], {x: data})[0] for _ in range(60)]
    assert losses[-1] < 0.01 * losses[0]
    assert g.output("n.running_mean").value.all()
    assert og.Trainer(model, "mse", og.optim.SGD(0)).step(data, target) == pytest.approx(
        g.run(loss, {x: data}, training=True)
    )
    assert_deploys(model, {"x": data})


def test_a_branch_sees_a_write_that_it_waits_for(g):
    w = g.variable("w", 1.0)
    with g.control_dependencies([w.assign(5.0)]):
        y = g.cond(np.True_, lambda: w + 1, lambda: w)
    assert g.run(y) == 6


def test_stop_gradient(g):
    w = g.variable("w", 3.0)
    stopped = ops.StopGradient(w * w).output
    assert g.gradients(stopped, w) == [None]
    assert_computes(stopped * w, {}, 27, 9)
    assert [opset.domain for opset in saved(g.to_model([], stopped)).opset_import] == [""]


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda g, w: g.cond(np.True_, lambda: [w, w], lambda: w), "the first gives 2 tensors, and the second 1"),
        (lambda g, w: g.cond(np.True_, lambda: w, lambda: w > 0), r"disagree: result 0 is float32 \[2\] .* bool"),
        (lambda g, w: g.cond(np.True_, lambda: w, lambda: normal(3)), "disagree"),
        (lambda g, w: g.cond(w > 0, lambda: w, lambda: w), "expected one bool"),
        (lambda g, w: g.cond(np.True_, lambda: w.assign(w + 1), lambda: w), "cannot be inside a branch"),
        (
            lambda g, w: g.while_loop(lambda _: np.True_, lambda v: ops.Concat([v, v], axis=0), w),
            "keep its dtype and its",
        ),
        (lambda g, w: g.while_loop(lambda _: np.True_, lambda v: (v, v), w), "the body gives 2 values"),
        (lambda g, w: g.while_loop(lambda _: g.variable("b", True), lambda v: v, w), "cannot make variables"),
        (lambda g, w: g.scan(lambda state, _: state, w, w), "must return"),
        (lambda g, w: g.scan(lambda state, row: (state, row), w, g.constant(1.0)), "is a scalar"),
        (lambda g, w: g.cond(np.True_, lambda: w, lambda: og.Graph().variable("v", [1.0, 2.0])), "another graph"),
    ],
)
def test_misuse_is_refused(g, build, message):
    with pytest.raises(og.InvalidArgumentError, match=message):
        build(g, g.variable("w", [1.0, 2.0]))


def test_comparisons_with_numbers_build_nodes():
    g = og.Graph()
    n, other = g.input("n", "int64", []), g.input("other", "int64", [])
    chosen = g.cond((n == 1) | ~(n < 5), lambda: 1.0, lambda: 2.0)
    assert [g.run(chosen, {n: value}) for value in (1, 2, 7)] == [1, 2, 1]
    assert g.run(g.while_loop(lambda i: (i != 3) & (i < 9), lambda i: i + 1, 0)) == 3
    with pytest.raises(og.WrongTypeError, match="Equal"):
        g.cond(n == other, lambda: 1.0, lambda: 2.0)
