"""Files that ask for too much are refused, and long ones need no deep stack."""

import threading

import numpy as np
import ongrad as og
import pytest
from building import constant, declare, load, make_proto, node, normal, subgraph
from onnx import AttributeProto, helper

X = normal(2, 3)


@pytest.fixture(autouse=True)
def _usual_limits():
    before = og.get_limits()
    yield
    og.set_limits(**before)


def loop_of(count, body_nodes, suffix=""):
    """With no count, it goes on while a number is above 0, which it always is."""
    i, go, x, more, y = (name + suffix for name in ("i", "go", "carried", "more", "next"))
    test = node("Identity", [go], [more]) if count else node("GreaterOrEqual", [i, "zero"], [more])
    inputs = [declare(i, np.int64, []), declare(go, bool, []), x]
    body = subgraph([test, *body_nodes(x, y)], inputs, [declare(more, bool, []), y])
    return lambda start, end: [
        constant(f"count{suffix}", np.int64(count or 2**62)),
        node("Loop", [f"count{suffix}", "", start], [end], body=body),
    ]


def loop_model(count, inner=None):
    def negation(x, y):
        return [node("Neg", [x], [y])]

    nodes = loop_of(count, loop_of(inner, negation, "_inner") if inner else negation)("x", "y")
    return make_proto(nodes, [declare("x", shape=["n", 3])], ["y"], {"zero": np.int64(0)})


def nested_ifs(depth):
    nodes = [node("Neg", ["x"], [f"y{depth}"])]
    for level in reversed(range(depth)):
        branches = {"then_branch": (nodes, f"y{level + 1}"), "else_branch": ([node("Abs", ["x"], ["other"])], "other")}
        graphs = {key: subgraph(inner, [], [name]) for key, (inner, name) in branches.items()}
        nodes = [node("If", ["yes"], [f"y{level}"], **graphs)]
    return make_proto(nodes, [declare("x", shape=["n", 3])], ["y0"], {"yes": True})


def nested_functions(depth, calls):
    """Each calls the next so many times."""
    proto = make_proto([node("F0", ["x"], ["y"], domain="local")], [declare("x", shape=["n", 3])], ["y"])
    proto.opset_import.append(helper.make_opsetid("local", 1))
    for level in range(depth):
        callee = f"F{level + 1}" if level + 1 < depth else "Neg"
        body = [node(callee, [f"t{k}"], [f"t{k + 1}"], domain="local" * callee.startswith("F")) for k in range(calls)]
        proto.functions.append(
            helper.make_function("local", f"F{level}", ["t0"], [f"t{calls}"], body, proto.opset_import)
        )
    return proto


def copies_of_a_graph(depth, as_default=False, initializers=0):
    """A function has a graph attribute as both branches of an If. That graph calls it again, and so on."""
    branch = node("If", ["yes"], ["y"])
    for name in "then_branch", "else_branch":
        branch.attribute.append(AttributeProto(name=name, ref_attr_name="g", type=AttributeProto.GRAPH))
    proto = make_proto([], [declare("x", shape=["n", 3])], ["y"])
    proto.opset_import.append(helper.make_opsetid("local", 1))
    inner = node("Neg", ["x"], ["y"])
    for level in range(depth):
        inner.output[0] = f"y{level}"
        stored = {f"s{k}": np.int64(k) for k in range(initializers if level == 0 else 0)}
        given = [helper.make_attribute("g", subgraph([inner], [], inner.output, stored))]
        body = [constant("yes", np.array(True)), branch]
        declared = {"attribute_protos": given} if as_default else {"attributes": ["g"]}
        proto.functions.append(
            helper.make_function("local", f"F{level}", ["x"], ["y"], body, proto.opset_import, **declared)
        )
        inner = node(f"F{level}", ["x"], ["y"], domain="local")
        inner.attribute.extend([] if as_default else given)
    proto.graph.node.append(inner)
    return proto


def filled(*shape):
    nodes = [node("ConstantOfShape", ["shape"], ["all"]), node("Add", ["all", "x"], ["y"])]
    return make_proto(nodes, ["x"], ["y"], {"shape": np.array(shape)})


def mirrored(count):
    nodes = [node("Pad", ["x", "pads"], ["y"], mode="reflect")]
    return make_proto(nodes, ["x"], ["y"], {"pads": np.array([0, 0, 0, count])})


def averaged_with_pads(count):
    pool = node("AveragePool", ["image"], ["y"], kernel_shape=[count + 1], pads=[count, count])
    return make_proto([node("Unsqueeze", ["x", "axes"], ["image"]), pool], ["x"], ["y"], {"axes": np.array([0])})


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: nested_functions(40, 1), "nesting"),
        (lambda: nested_functions(30, 8), "nodes"),
        (lambda: copies_of_a_graph(20), "nodes"),
        (lambda: copies_of_a_graph(20, as_default=True), "nodes"),
        (lambda: copies_of_a_graph(13, initializers=1000), "nodes"),
        (lambda: loop_model(2**40), "iterations"),
        (lambda: loop_model(None), "iterations"),
        (lambda: loop_model(10_000, inner=10_000), "iterations"),
        (lambda: filled(*[1] * 40), "rank"),
        (lambda: filled(2**40, 1, 1), "memory"),
        (lambda: filled(0, 2**40, 1, 1), "memory"),
    ],
)
def test_the_refusal_names_the_limit(make, limit):
    with pytest.raises(og.Error, match=f"past the limit '{limit}' of {og.get_limits()[limit]}"):
        load(make()).run(X)


@pytest.mark.parametrize(
    ("make", "limit", "enough"),
    [
        (lambda: nested_ifs(5), "nesting", 5),
        (lambda: nested_functions(40, 1), "nesting", 40),
        (lambda: nested_functions(2, 10), "nodes", 111),
        (lambda: copies_of_a_graph(3), "nodes", 3 + 2 * (3 + 2 * (3 + 2))),
        (lambda: copies_of_a_graph(3, as_default=True), "nodes", 3 + 2 * (3 + 2 * (3 + 2))),
        (lambda: loop_model(5, inner=4), "iterations", 25),
        (lambda: filled(*[1] * 40), "rank", 40),
    ],
)
def test_a_limit_can_be_moved(make, limit, enough):
    og.set_limits(**{limit: enough})
    model = load(make())
    np.testing.assert_array_equal(np.abs(model.run(X)[model.outputs[0]]).reshape(X.shape), np.abs(X))
    og.set_limits(**{limit: enough - 1})
    with pytest.raises(og.Error, match=f"'{limit}'"):
        load(make()).run(X)


def test_the_limit_on_memory_counts_what_is_alive():
    model, one = load(filled(2**26)), np.float32(1)
    with pytest.raises(MemoryError, match="'memory'"):
        og.set_limits(memory=2**27)
        model.run(one)
    og.set_limits(memory=2**31)
    for _ in range(10):
        assert model.run(one)["y"][-1] == 1


@pytest.mark.parametrize("make", [mirrored, averaged_with_pads])
def test_the_limit_on_memory_counts_the_tables_that_operators_make(make):
    og.set_limits(memory=2**27)
    with pytest.raises(MemoryError, match="'memory'"):
        load(make(2**29)).run(X)


def test_limits_out_of_range_change_nothing():
    before = og.get_limits()
    for options in {"rank": 65}, {"nodes": 0}, {"memory": 1.5}:
        with pytest.raises(og.InvalidArgumentError, match=next(iter(options))):
            og.set_limits(iterations=7, **options)
    assert og.get_limits() == before


def on_a_small_stack(call):
    results, earlier = [], threading.stack_size(256 * 1024)
    thread = threading.Thread(target=lambda: results.append(call()))
    thread.start()
    threading.stack_size(earlier)
    thread.join()
    return results[0]


@pytest.mark.parametrize("operator", ["Neg", "Identity"])
def test_a_chain_of_200000_nodes_trains_on_a_small_stack(operator):
    chain = [node(operator, [f"t{i}"], [f"t{i + 1}"]) for i in range(200_000)]
    file = make_proto(
        [node("MatMul", ["x", "w"], ["t0"]), *chain], ["x"], ["t200000"], {"w": normal(3, 2)}
    ).SerializeToString()

    def train():
        model = og.Model.load(file)
        og.Trainer(model, "output", og.optim.SGD(4)).step(X)
        return len(model.to_bytes()), model.weights["w"]

    size, weights = on_a_small_stack(train)
    assert size == len(file)
    np.testing.assert_allclose(weights, normal(3, 2) - X.sum(0)[:, None], atol=1e-6)


def test_the_deepest_nesting_runs_on_a_small_stack():
    file = nested_functions(32, 1).SerializeToString()
    np.testing.assert_array_equal(on_a_small_stack(lambda: og.Model.load(file).run(X)["y"]), -X)
