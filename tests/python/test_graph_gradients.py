import numpy as np
import ongrad as og
import onnx
import pytest
from building import declare, make_proto, node, normal
from ongrad import ops
from onnx import helper
from operator_cases import STANDARD_CASES, is_buildable
from test_graph import build_case


@pytest.fixture
def g():
    return og.Graph()


def total(x):
    return ops.ReduceSum(x, keepdims=0).reduced


def finite_differences(function, x, step=1e-6):
    slopes = np.zeros_like(x)
    for index in np.ndindex(x.shape):
        shift = np.zeros_like(x)
        shift[index] = step
        slopes[index] = (function(x + shift) - function(x - shift)) / (2 * step)
    return slopes


def test_several_targets_with_upstream_gradients(g):
    x = g.variable("x", [1.0, 2.0])
    square = x * x
    assert g.run(g.gradients([square, 3 * x], [x], [np.array([1, 10]), None]))[0].tolist() == [5, 43]
    assert g.run(g.gradients(square, x, 0.5))[0].tolist() == [1, 2]
    assert g.run(g.gradients([square * 1], [x], [square]))[0].tolist() == [2, 16]


@pytest.mark.parametrize(("declared", "fed"), [(None, (2, 1)), ([None], (1,))])
def test_an_upstream_gradient_of_the_wrong_shape_is_refused_once_that_is_known(g, declared, fed):
    x, dy = g.variable("x", [1.0, 2.0]), g.input("dy", "float32", declared)
    [gradient] = g.gradients([x * x], [x], [dy])
    assert g.run(gradient, {dy: [1, 2]}).tolist() == [2, 8]
    with pytest.raises(og.InvalidArgumentError, match="cannot reshape"):
        g.run(gradient, {dy: np.ones(fed)})


def test_none_where_there_is_no_path(g):
    x, other = g.variable("x", [1.5]), g.variable("other", [1.0])
    through_integers = ops.Cast(ops.Cast(other, to=np.int64), to=np.float32)
    by_shape_only = ops.Expand(1.0, ops.Shape(other))
    count = len(g.operations)
    assert g.gradients([x], [other]) == [None]
    assert len(g.operations) == count
    dx, d_other = g.gradients([x * through_integers.output + by_shape_only], [x, other])
    assert (g.run(dx).tolist(), d_other) == ([1], None)
    assert g.run(g.gradients([ops.Floor(x)], [x]))[0].tolist() == [0]


def test_sources_that_depend_on_each_other_get_total_derivatives(g):
    a = g.constant(2.0)
    b = a * 3
    same = ops.Identity(b).output
    assert g.run(g.gradients([same * b + a], [a, b, same, a])) == [37, 12, 6, 37]
    assert g.run(g.gradients([same * b + a], [a, b], stop_gradients=[b])) == [1, 12]


def test_stopping_one_output_leaves_its_siblings(g):
    x = g.variable("x", [1.0, 2.0])
    left, right = ops.Split(x, num_outputs=2).outputs
    assert g.run(g.gradients([left * right], [x], stop_gradients=left))[0].tolist() == [0, 1]


def test_names_of_gradient_scopes(g):
    x = g.variable("x", 1.0)
    made = [g.gradients([x * x], [x], name=name)[0].name for name in (None, None, "mine")]
    assert made == ["gradients/Gradient:0", "gradients_1/Gradient:0", "mine/Gradient:0"]


def test_a_gradient_sees_the_value_that_its_loss_read(g):
    x = g.variable("x", 1.0)
    with g.control_dependencies([x.assign(5)]):
        y = x * x
    assert g.run(g.gradients([y], [x])) == [10]


def test_a_path_through_an_operator_with_no_gradient_is_an_error(g):
    x = g.variable("x", [1.0])
    y = ops.FakeQuantWithMinMaxArgsGradient(x, x, name="culprit").backprops
    with pytest.raises(og.NoGradientError, match="node 'culprit'"):
        g.gradients([y], [x])
    with pytest.raises(og.NoGradientError, match="node 'culprit'"):
        g.to_model([], {"y": y}).forward({}).backward({"y": np.ones(1)})


def test_third_derivative(g):
    x = g.variable("x", np.float64(2))
    y = x * x * x * x
    for _ in range(3):
        [y] = g.gradients([y], [x])
    assert g.run(y) == 48


SECOND_ORDER = [
    pytest.param(name, case, id=f"{name}-{index}")
    for name, cases in STANDARD_CASES.items()
    for index, case in enumerate(cases)
    if is_buildable(name, case)
    and case.inputs
    and case.inputs[0].dtype.kind == "f"
    and case.inputs[0].size
    and (case.inputs[0].dtype == np.float64 and name not in ("Range", "Unique"))  # The data decides their length.
]


@pytest.mark.parametrize(("name", "case"), SECOND_ORDER)
def test_second_derivatives_of_every_operator(g, name, case):
    operation, feeds = build_case(g, name, case, tuple)
    [(x, value)] = feeds.items()
    y = operation.output()
    if y.dtype.kind != "f":
        with pytest.raises(og.InvalidArgumentError, match="expected a float"):
            g.gradients([y], [x])
        return
    [slope] = g.gradients([ops.Tanh(y * 0.3 + normal(*y.shape))], [x], sparse=False)
    if name == "EyeLike":  # It reads only the shape.
        assert slope is None
        return
    probe = total(slope * normal(*x.shape))
    expected = finite_differences(lambda moved: g.run(probe, {x: moved}), value)
    np.testing.assert_allclose(g.run(g.gradients([probe], [x])[0], feeds), expected, rtol=1e-5, atol=1e-7)


def test_training_on_a_loss_that_holds_its_own_input_gradient(g):
    """A network learns sin(x) from its slope, cos(x), and its value at 0."""
    x = g.input("x", "float64", [None, 1])
    w1, b1, w2 = (
        g.variable(name, normal(*shape, dtype=np.float64))
        for name, shape in (("w1", (1, 8)), ("b1", (8,)), ("w2", (8, 1)))
    )
    y = ops.Tanh(x @ w1 + b1).output @ w2
    [slope] = g.gradients([y], [x])
    points = np.linspace(-2, 2, 21)[:, None]
    loss = ops.ReduceMean((slope - np.cos(points)) ** 2, keepdims=0).reduced + total(ops.Gather(y, 10).output ** 2)

    def loss_in_numpy(values):
        hidden = np.tanh(points @ values[w1] + values[b1])
        return (
            np.mean((((1 - hidden**2) * values[w1]) @ values[w2] - np.cos(points)) ** 2)
            + (hidden[10] @ values[w2])[0] ** 2
        )

    optimizer = og.optim.Adam(0.03)
    pairs = optimizer.compute_gradients(loss)
    step = optimizer.apply_gradients(pairs)
    for _ in range(3):
        values = {variable: variable.value for _, variable in pairs}
        for gradient, variable in pairs:
            expected = finite_differences(lambda moved: loss_in_numpy(values | {variable: moved}), values[variable])  # noqa: B023
            np.testing.assert_allclose(g.run(gradient, {x: points}), expected, rtol=1e-6, atol=1e-8)
        for _ in range(300):
            g.run(step, {x: points})
    np.testing.assert_allclose(g.run(y, {x: points}), np.sin(points), atol=0.02)


def test_a_gather_from_a_variable_stays_sparse(g):
    table, ids = g.variable("table", normal(5, 2)), g.input("ids", "int32", [None, 2])
    loss = total(ops.Gather(table, ids).output * 2) + total(ops.Gather(table, 4))
    [gradient] = g.gradients([loss], [table])
    assert isinstance(gradient, og.IndexedSlices)
    value, dense = g.run([gradient, gradient * 1], {ids: [[0, 3], [3, -1]]})
    assert (value.indices.tolist(), value.values[:, 0].tolist(), value.dense_shape) == (
        [0, 3, 3, -1, 4],
        [2, 2, 2, 2, 1],
        (5, 2),
    )
    assert np.asarray(value)[:, 0].tolist() == dense[:, 0].tolist() == [2, 0, 0, 4, 3]


@pytest.mark.parametrize(
    "loss_of",
    [
        lambda t: ops.Gather(t, [0], axis=1),
        lambda t: ops.Gather(t * 1, [0]),
        lambda t: total(ops.Gather(t, [0])) + total(t),
    ],
)
def test_any_other_use_is_dense(g, loss_of):
    table = g.variable("table", normal(5, 2))
    assert type(g.gradients([loss_of(table)], [table])[0]) is og.Output


def test_a_gradient_saves_as_onnxs_node_and_loads(g):
    x, w = g.input("x", "float32", [None, 3]), g.variable("w", normal(3, 2))
    h = x @ w
    dw, dh = g.gradients([h * h], [w, h], [2])
    saved = g.to_model([x], {"dw": dw, "dh": dh}).to_bytes()
    proto = onnx.load_from_string(saved)
    onnx.checker.check_model(proto)
    assert [entry.domain for entry in proto.graph.node if entry.op_type == "Gradient"] == [
        "ai.onnx.preview.training"
    ] * 2
    outputs, data = og.Model.load(saved).run(normal(4, 3)), normal(4, 3)
    np.testing.assert_allclose(outputs["dh"], 4 * data @ normal(3, 2), rtol=1e-5)
    np.testing.assert_allclose(outputs["dw"], data.T @ outputs["dh"], rtol=1e-5)


@pytest.mark.parametrize(("point", "expected"), [(["a", "b"], [13, 4]), (["b", "a"], [13, 9])])
def test_a_gradient_node_from_a_file_at_its_own_point_or_another(point, expected):
    gradient = node("Gradient", point, ["da", "db"], domain="ai.onnx.preview.training", xs=["a", "b"], y="y")
    nodes = [
        gradient,
        node("Mul", ["a", "a"], ["aa"]),
        node("Mul", ["aa", "b"], ["aab"]),
        node("Sum", ["aab", "a"], ["y"]),
    ]
    proto = make_proto(nodes, [declare("a", shape=[]), declare("b", shape=[])], ["da", "db"])
    proto.opset_import.append(helper.make_opsetid("ai.onnx.preview.training", 1))
    assert list(og.Model.load(proto.SerializeToString()).run({"a": 2.0, "b": 3.0}).values()) == expected
