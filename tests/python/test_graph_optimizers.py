import numpy as np
import ongrad as og
import pytest
import upstream
from building import linear_model, normal
from ongrad import ops
from ongrad.optim import SGD, Adam, AdamW, RMSPropOptimizer
from upstream import array

TENSORFLOW = upstream.load("rmsprop")


@pytest.fixture
def g():
    return og.Graph()


def mean(x, *axes):
    return ops.ReduceMean(x, list(axes), keepdims=0).reduced


def build_loss(g, kind):
    """The formulas are in the file, under "models"."""
    data = {name: array(TENSORFLOW["data"][name]) for name in "XYM"}
    first, bias = (
        g.variable(name, array(TENSORFLOW["initial_variables"][name])) for name in ("Eb" if "gather" in kind else "Wb")
    )
    rows = g.input("rows", "int64", [None])
    prediction = ops.Gather(first, rows).output if "gather" in kind else ops.MatMul(data["X"], first, name="h").Y
    if kind == "two_path":
        prediction += ops.MatMul(prediction, data["M"], name="u")
    squares = (prediction + bias - data["Y"]) ** 2
    loss = mean(squares, 1) if kind == "linear_rows" else mean(squares)
    return loss + 0.1 * ops.ReduceSum(first**2, keepdims=0).reduced if kind == "gather_l2" else loss


@upstream.each(TENSORFLOW["cases"])
@pytest.mark.parametrize("as_function", [False, True])
def test_rmsprop_matches_tensorflow(g, case, as_function):
    def assert_matches(actual, expected):
        np.testing.assert_allclose(actual, array(expected), rtol=5e-4, atol=5e-5)

    loss = build_loss(g, case["model"])
    options = {
        key: list(map(g.output, v)) if isinstance(v, list) else array(v) if key == "grad_loss" else v
        for key, v in case["options"].items()
    }
    optimizer = RMSPropOptimizer(**case["hyper"], convention=case["optimizer"])
    pairs = optimizer.compute_gradients((lambda: loss) if as_function else loss, **options)
    counter = g.variable("count", 0)
    update = optimizer.apply_gradients(pairs, counter)
    batches = array(TENSORFLOW["data"]["indices"], np.int64)
    for gradient, variable in pairs:
        expected = case["first_gradients"][variable.operation.name]
        assert (gradient is None) == (expected is None)
        if expected:
            assert_matches(np.asarray(g.run(gradient, {"rows": batches[0]})), expected)
    for rows, expected in zip(batches, case["steps"], strict=True):
        assert_matches(g.run([update, loss], {"rows": rows})[1], expected["loss"])
        for name, value in expected["variables"].items():
            assert_matches(g.output(name).value, value)
    assert counter.value == case["final_global_step"]
    slots = {
        f"{name}/RMSProp/{slot}": value for name, each in case["final_slots"].items() for slot, value in each.items()
    }
    assert [slot.operation.name for slot in optimizer.variables()] == sorted(slots)
    for slot in optimizer.variables():
        assert_matches(slot.value, slots[slot.operation.name])


@pytest.mark.parametrize(
    "optimizer", [SGD(0.1, 0.9, True, 0.1), Adam(0.1), AdamW(0.1), RMSPropOptimizer(0.1, centered=True)], ids=repr
)
def test_a_graph_updates_as_a_trainer_does(g, optimizer):
    model, x, target = linear_model(), normal(6, 4), normal(6, 3)
    w, b = (g.variable(name, value) for name, value in model.weights.items())
    step = optimizer.minimize(mean((x @ w + b - target) ** 2))
    trainer = og.Trainer(model, "mse", optimizer)
    for _ in range(5):
        g.run(step)
        trainer.step(x, target)
    np.testing.assert_allclose(w.value, model.weights["w"], atol=1e-5)
    for name, value in trainer.get_slots().items():
        np.testing.assert_allclose(optimizer.get_slot(g.output(name[0]), name[2:]).value, value, atol=1e-5)


def test_slots_are_made_by_the_first_update_and_shared_by_later_ones(g):
    used, idle = g.variable("used", [1.0]), g.variable("idle", [1.0])
    optimizer = RMSPropOptimizer(0.1, centered=True, epsilon=0.5, name="Mine")
    assert [gradient is None for gradient, _ in optimizer.compute_gradients(used * 2)] == [False, True]
    assert (optimizer.get_slot_names(), optimizer.get_slot(used, "rms"), optimizer.variables()) == ([], None, [])
    assert [optimizer.minimize(used * 2, name=name).name for name in (None, None, "train")] == [
        "Mine",
        "Mine_1",
        "train",
    ]
    assert optimizer.get_slot_names() == ["mg", "momentum", "rms"]
    assert (optimizer.get_slot(used, "rms").value, optimizer.get_slot(idle, "rms"), len(optimizer.variables())) == (
        [0.5],
        None,
        3,
    )
    assert g.trainable_variables == [used, idle]


def test_var_list_forms(g):
    a, b, parts = (
        g.variable("a", 1.0),
        g.variable("b", 1.0),
        g.variable("p", [1.0, 2.0], partitioner=og.fixed_size_partitioner(2)),
    )
    tensor = a * b

    def listed(loss, var_list=None):
        return [variable for _, variable in SGD(1).compute_gradients(loss, var_list)]

    assert listed(tensor, {"z": a, "y": b}) == listed(lambda: a * b, {"z": a, "y": b}) == [b, a]
    assert listed(tensor, [[parts], (a, [tensor])]) == [*parts, a, tensor]
    assert listed(tensor) == [a, b, *parts]
    assert listed(lambda: b * 2) == [b]


def test_a_list_of_losses_and_a_bool_grad_loss(g):
    x = g.variable("x", 3.0)
    [(gradient, _)] = SGD(1).compute_gradients(lambda: [x * 2, x * x], grad_loss=[10, g.constant(0.5)])
    assert g.run(gradient) == 23
    assert g.run(SGD(1).compute_gradients(x * x, grad_loss=False)[0][0]) == 6


def test_partitioned_variables_train_and_count(g):
    w = g.variable("w", [1.0, 2.0, 3.0], partitioner=og.fixed_size_partitioner(2))
    counters = [
        g.variable("n", value, trainable=False, partitioner=og.fixed_size_partitioner(2)) for value in ([0, 5, 9], 7)
    ]
    for counter in counters:
        g.run(SGD(0.25).minimize(w * w, counter, [w]))
    assert (w.value.tolist(), counters[0].value.tolist(), counters[1].value) == ([0.25, 0.5, 0.75], [1, 6, 10], 8)


def test_settings_may_be_tensors_or_functions(g):
    results = []
    rate, decay = g.input("rate", "float32", []), g.variable("decay", np.float64(0.8), trainable=False)
    for settings in (0.5, 0.8, 0.25, 1e-3), (rate, decay, lambda: 0.25, lambda: g.constant(np.float64(1e-3))):
        w = g.variable("w", np.array([1.0, -2.0]))
        step = RMSPropOptimizer(*settings).minimize(w * w, var_list=[w])
        for _ in range(3):
            g.run(step, {rate: 0.5})
        results.append(w.value.tolist())
    assert results[0] == results[1]
    decay.value = 2
    with pytest.raises(og.InvalidArgumentError, match="decay 2 is outside 0 to 1"):
        g.run(step, {rate: 0.5})
    with pytest.raises(og.InvalidArgumentError, match="a trainer needs numbers for 'learning_rate'"):
        og.Trainer(linear_model(), "mse", SGD(rate))


def test_changed_gradients_can_be_applied(g):
    table, w = g.variable("table", np.zeros((3, 1))), g.variable("w", np.zeros(2))
    (rows, _), (dense, _) = SGD(1).compute_gradients(ops.Gather(table, [2, 2]).output * 4 + w * 5)
    halved = og.IndexedSlices(rows.values / 2, rows.indices, rows.dense_shape)
    g.run(SGD(1).apply_gradients([(halved, table), (ops.Clip(dense, -1, 1), w)]))
    assert (table.value.tolist(), w.value.tolist()) == ([[0], [0], [-8]], [-1, -1])


def test_a_constraint_follows_the_update(g):
    w = g.variable("w", [1.0, 5.0], constraint=lambda v: ops.Relu(v))
    g.run(SGD(2).minimize(w))
    assert w.value.tolist() == [0, 3]
    with pytest.raises(RuntimeError, match="cannot be sparse"):
        SGD(1).minimize(ops.Gather(w, [0]))


@pytest.mark.parametrize(
    "optimizer", [RMSPropOptimizer(0.1, momentum=0.9, centered=True), AdamW(0.1), SGD(0.1, 0.9)], ids=repr
)
def test_a_sparse_update_touches_only_its_rows(g, optimizer):
    """NaN in the other rows would spread, or be refused, if anything computed with them."""
    initial = np.full((1000, 4), np.nan, np.float32)
    initial[[3, 999]] = 1
    table, rows = g.variable("table", initial), g.input("rows", "int64", [None])
    step = optimizer.minimize(ops.Gather(table, rows).output ** 2)
    g.run(step, {rows: [3, -1, 999, 3]})
    after_one = table.value
    g.run(step, {rows: [3]})
    assert after_one[3, 0] == after_one[999, 0] == table.value[999, 0] < 1
    assert table.value[3, 0] < after_one[3, 0]
    assert all(np.isfinite(slot.value).all() for slot in optimizer.variables())


def test_a_constraint_sees_earlier_writes_and_must_stay_finite(g):
    limit = g.variable("limit", 9.0, trainable=False)
    w = g.variable("w", 8.0, constraint=lambda v: ops.Sqrt(ops.Min([v, limit]), name="root"))
    with g.control_dependencies([limit.assign(4)]):
        g.run(SGD(1).minimize(w))
    with pytest.raises(og.NotFiniteError, match="node 'root'"):
        g.run(SGD(5).minimize(w))
    assert w.value == 2


def test_a_constant_gradient_that_is_not_finite_is_refused(g):
    w = g.variable("w", 1.0)
    with pytest.raises(og.NotFiniteError, match="infinity"):
        g.run(SGD(1).minimize(w * np.inf))


def test_rmsprop_survives_zero_and_constant_gradients(g):
    w = g.variable("w", [1.0, 1.0])
    step = RMSPropOptimizer(0.01).minimize(w * [0, 1])
    for _ in range(2000):
        g.run(step)
    assert w.value[0] == 1
    assert np.isfinite(w.value[1])


def test_an_update_that_is_not_finite_is_refused_whole(g):
    a, b, counter = g.variable("a", 1.0), g.variable("b", 0.0), g.variable("count", 0)
    optimizer = Adam(0.1)
    step = optimizer.minimize(a + ops.Sqrt(b, name="root"), counter)
    with pytest.raises(og.NotFiniteError, match=r"the gradient of node 'root'"):
        g.run(step)
    assert (a.value, counter.value) == (1, 0)
    assert not any(slot.value for slot in optimizer.variables())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda o, x, y: o.minimize(y, var_list=[]), "var_list is empty"),
        (lambda o, x, y: o.minimize(y, var_list=[x, x]), "'x' is listed twice"),
        (lambda o, x, y: o.minimize(y, var_list=[x, y]), "cannot be updated"),
        (lambda o, x, y: o.minimize(y, stop_gradients=y), "no gradient for any of 'x'"),
        (lambda o, x, y: o.minimize(y, gate_gradients=3), "gate_gradients is 3"),
        (lambda o, x, y: o.minimize(y, aggregation_method=-1), "aggregation_method is -1"),
        (lambda o, x, y: o.minimize(y, grad_loss=np.ones(3)), "upstream gradient"),
        (lambda o, x, y: o.minimize(y, global_step=y), "global_step is not a variable"),
        (lambda o, x, y: o.minimize(y, global_step=x), "expected a scalar"),
        (
            lambda o, x, y: o.minimize(y, global_step=og.Graph().variable("n", 0)),
            "global_step belongs to another graph",
        ),
        (lambda o, x, y: o.minimize(1.5), "the loss is of type float"),
        (lambda o, x, y: o.minimize(x.graph.output("ids")), "expected a float"),
        (lambda o, x, y: o.apply_gradients([]), "empty"),
        (lambda o, x, y: o.apply_gradients([(None, x)]), "no gradient"),
        (
            lambda o, x, y: o.apply_gradients([(x.graph.output("ids"), x)]),
            r"gradient of 'x' is int64 \[2\]; expected float32 \[2\]",
        ),
        (lambda o, x, y: RMSPropOptimizer(y).minimize(y), "learning_rate is float32 .*expected one number"),
        (lambda o, x, y: RMSPropOptimizer(0.1, name=""), "name is empty"),
    ],
)
def test_a_bad_call_leaves_the_graph_and_the_optimizer_as_they_were(g, call, message):
    x, optimizer = g.variable("x", [1.0, 2.0]), RMSPropOptimizer(0.1)
    y = x * x
    g.input("ids", "int64", [2])
    with pytest.raises(ValueError, match=message) as raised:
        call(optimizer, x, y)
    assert isinstance(raised.value, og.Error)
    assert (len(g.operations), optimizer.get_slot_names()) == (3, [])
    assert optimizer.minimize(y).name == "RMSProp"
