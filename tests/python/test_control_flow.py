"""Subgraphs and local functions."""

import numpy as np
import ongrad as og
import onnx
import pytest
from building import (
    assert_gradients_match,
    constant,
    declare,
    load,
    make_model,
    make_proto,
    node,
    normal,
    run_onnxruntime,
    subgraph,
)
from onnx import helper


def doubles(*names):
    return [declare(name, np.float64) for name in names]


def real(*shape):
    return normal(*shape, dtype=np.float64)


def assert_runs_like_onnxruntime(proto, feeds):
    for actual, expected in zip(load(proto).run(feeds).values(), run_onnxruntime(proto, feeds), strict=True):
        np.testing.assert_allclose(actual, expected, atol=1e-12, strict=True)


def branching():
    """Each branch has a weight named w, and one reads a weight of the main graph."""
    positive = subgraph(
        [node("MatMul", ["x", "w"], ["a"]), node("Add", ["a", "b"], ["t"])], [], doubles("t"), {"w": real(3, 2)}
    )
    negative = subgraph([constant("w", 2 * real(3, 2)), node("MatMul", ["x", "w"], ["e"])], [], doubles("e"))
    nodes = [
        node("ReduceSum", ["x"], ["total"], keepdims=0),
        node("Greater", ["total", "zero"], ["is_positive"]),
        node("If", ["is_positive"], ["y"], then_branch=positive, else_branch=negative, name="choice"),
    ]
    return make_proto(nodes, doubles("x"), doubles("y"), {"zero": 0.0, "b": real(2)})


def test_if_takes_the_branch_that_each_run_asks_for():
    model = load(branching())
    assert list(model.weights) == ["b", "w", "w#2"]
    for sign in 1, -1, 1:
        feeds = {"x": sign * np.abs(real(2, 3))}
        np.testing.assert_allclose(model.run(feeds)["y"], run_onnxruntime(branching(), feeds)[0])
        gradients = assert_gradients_match(model, feeds, ["x", *model.weights])
        assert np.any(gradients["b"]) == (sign > 0)
        assert np.any(gradients["w"]) != np.any(gradients["w#2"])


@pytest.mark.filterwarnings("ignore::ongrad.UnreachedWeightsWarning")
def test_weights_in_subgraphs_train_and_are_saved_in_place():
    model = load(branching())
    trainer = og.Trainer(model, "mse", og.optim.SGD(0.1))
    batches = [sign * np.abs(real(2, 3)) for sign in (1, -1)]
    for x in batches:
        assert trainer.step(x, np.zeros((2, 2))) > trainer.step(x, np.zeros((2, 2)))
    saved = onnx.load_from_string(model.to_bytes())
    assert [tensor.name for tensor in saved.graph.initializer] == ["zero", "b"]
    for x in batches:
        np.testing.assert_allclose(model.run(x)["y"], run_onnxruntime(saved, {"x": x})[0])


def looping(count, limit=None):
    """h = tanh(h w + x), `count` times or until iteration `limit`. It also stacks each h."""
    nodes = [
        node("MatMul", ["h", "w"], ["p"]),
        node("Add", ["p", "x"], ["s"]),
        node("Tanh", ["s"], ["next"]),
        node("Identity", ["next"], ["each"]),
    ]
    if limit is None:
        nodes += [node("Identity", ["going"], ["goes_on"])]
    else:
        nodes += [constant("limit", np.int64(limit)), node("Less", ["i", "limit"], ["goes_on"])]
    flags = [declare("i", np.int64, []), declare("going", bool, [])]
    body = subgraph(
        nodes,
        [*flags, *doubles("h")],
        [declare("goes_on", bool, []), *doubles("next"), declare("each", np.float64, [1, 3])],
    )
    loop = node("Loop", ["" if count is None else "count", "true", "x"], ["last", "all"], body=body, name="loop")
    return make_proto(
        [loop], doubles("x"), doubles("last", "all"), {"w": real(3, 3), "count": np.int64(count or 0), "true": True}
    )


@pytest.mark.parametrize(("count", "limit"), [(4, None), (0, None), (None, 2), (9, 1)])
def test_loop(count, limit):
    assert_runs_like_onnxruntime(looping(count, limit), {"x": real(1, 3)})
    assert_gradients_match(load(looping(count, limit)), {"x": real(1, 3)}, ["x", "w"])


def test_a_loop_past_the_limit_is_refused():
    with pytest.raises(og.InvalidArgumentError, match=r"node 'loop'.*limit 'iterations'"):
        load(looping(10**12)).run(real(1, 3))


def test_scan_along_other_axes_and_backwards():
    body = subgraph(
        [node("Mul", ["state", "step"], ["m"]), node("Add", ["m", "w"], ["next"]), node("Sin", ["next"], ["out"])],
        doubles("state", "step"),
        [declare(name, np.float64, [2]) for name in ("next", "out")],
    )
    options = {
        "scan_input_axes": [1],
        "scan_input_directions": [1],
        "scan_output_axes": [1],
        "scan_output_directions": [1],
    }
    scan = node("Scan", ["start", "x"], ["last", "all"], body=body, num_scan_inputs=1, **options)
    proto = make_proto([scan], doubles("start", "x"), doubles("last", "all"), {"w": real(2)})
    feeds = {"start": real(2), "x": real(2, 4)}
    assert_runs_like_onnxruntime(proto, feeds)
    assert_gradients_match(load(proto), feeds, ["start", "x", "w"])


def test_flex_attention():
    bias = subgraph([node("Add", ["scores", "bias"], ["biased"])], doubles("scores"), doubles("biased"))
    attention = node("FlexAttention", ["q", "k", "v"], ["y"], domain="ai.onnx.preview", score_mod=bias)
    model = make_model([attention], doubles("q", "k", "v"), doubles("y"), {"bias": real(2, 3)})
    assert_gradients_match(
        model, {"q": real(1, 2, 2, 4), "k": real(1, 1, 3, 4), "v": real(1, 1, 3, 2)}, ["q", "k", "v", "bias"]
    )


def with_functions(proto, *functions):
    proto.functions.extend(functions)
    proto.opset_import.append(helper.make_opsetid("local", 1))
    return proto


def function(name, inputs, nodes, **options):
    return helper.make_function(
        "local", name, inputs, ["out"], nodes, [helper.make_opsetid("", 21), helper.make_opsetid("local", 1)], **options
    )


def referring(inner, name, to, kind=onnx.AttributeProto.FLOAT):
    inner.attribute.append(onnx.AttributeProto(name=name, ref_attr_name=to, type=kind))
    return inner


def test_a_reference_inside_a_graph_attribute_belongs_to_the_function_that_spells_it():
    branch = node("If", ["yes"], ["out"])
    for name in "then_branch", "else_branch":
        referring(branch, name, "g", onnx.AttributeProto.GRAPH)
    inner = function("Inner", ["a"], [constant("yes", np.array(True)), branch], attributes=["g", "slope"])
    leaky = subgraph([referring(node("LeakyRelu", ["a"], ["leaked"]), "alpha", "slope")], [], ["leaked"])
    outer = function(
        "Outer", ["a"], [node("Inner", ["a"], ["out"], domain="local", g=leaky, slope=9.0)], attributes=["slope"]
    )
    nodes = [node("Outer", ["x"], ["y"], domain="local", slope=0.5)]
    model = load(with_functions(make_proto(nodes, doubles("x"), doubles("y")), inner, outer))
    np.testing.assert_array_equal(model.run(np.array([-2.0, 3.0]))["y"], [-1, 3])


def test_functions_nest_and_take_attributes_defaults_and_optional_inputs():
    layer = function(
        "Layer",
        ["a", "b", "c"],
        [referring(node("Gemm", ["a", "b", "c"], ["out"]), "alpha", "gain")],
        attribute_protos=[helper.make_attribute("gain", 3.0)],
    )
    outer = function(
        "Outer",
        ["a", "b"],
        [referring(node("Layer", ["a", "b"], ["out"], domain="local"), "gain", "factor")],
        attributes=["factor"],
    )
    nodes = [
        node("Layer", ["x", "w", "bias"], ["h"], domain="local"),
        node("Outer", ["h", "w"], ["y"], domain="local", factor=0.5),
    ]
    w, bias, x = real(3, 3), real(3), real(2, 3)
    model = load(with_functions(make_proto(nodes, doubles("x"), doubles("y"), {"w": w, "bias": bias}), layer, outer))
    np.testing.assert_allclose(model.run(x)["y"], 0.5 * (3 * x @ w + bias) @ w)
    assert list(assert_gradients_match(model, {"x": x})) == ["w", "bias"]
    assert list(onnx.load_from_string(model.to_bytes()).functions) == [layer, outer]


def test_dropout_differs_between_calls_and_is_saved_for_inference_in_a_function():
    drop = function(
        "Drop",
        ["a"],
        [constant("half", np.float32(0.5)), constant("true", True), node("Dropout", ["a", "half", "true"], ["out"])],
    )
    proto = with_functions(
        make_proto([node("Drop", ["x"], [name], domain="local") for name in "yz"], ["x"], ["y", "z"]), drop
    )
    ones = np.ones(100, np.float32)
    outputs = load(proto).forward(ones, training=True).outputs
    assert not np.array_equal(outputs["y"], outputs["z"])
    assert np.all(run_onnxruntime(load(proto).to_bytes(), {"x": ones})[0] == 1)


def test_a_subgraph_of_a_function_can_read_an_input_that_the_call_left_out():
    branch = subgraph([node("Clip", ["a", "low"], ["clipped"])], [], ["clipped"])
    body = [constant("true", True), node("If", ["true"], ["out"], then_branch=branch, else_branch=branch)]
    proto = make_proto([node("Clipped", ["x"], ["y"], domain="local")], ["x"], ["y"])
    x = np.float32([-1, 2])
    np.testing.assert_array_equal(load(with_functions(proto, function("Clipped", ["a", "low"], body))).run(x)["y"], x)


def test_a_function_that_calls_itself_is_refused():
    endless = function("Endless", ["a"], [node("Endless", ["a"], ["out"], domain="local")])
    with pytest.raises(og.InvalidModelError, match=r"function '\w+' calls itself"):
        load(
            with_functions(
                make_proto([node("Endless", ["x"], ["y"], domain="local", name="call")], ["x"], ["y"]), endless
            )
        )


def test_faults_inside_subgraphs_name_their_nodes():
    def choosing(inner):
        branches = {
            "then_branch": subgraph([inner], [], ["t"]),
            "else_branch": subgraph([node("Neg", ["x"], ["e"])], [], ["e"]),
        }
        return make_model([node("If", ["true"], ["y"], name="choice", **branches)], ["x"], ["y"], {"true": True})

    model = choosing(node("Frobnicate", ["x"], ["t"], name="odd"))
    assert [entry["name"] for entry in model.inspect()["unsupported"]] == ["odd"]
    with pytest.raises(og.UnsupportedError, match="node 'odd'"):
        model.run(normal(2))
    with pytest.raises(og.InvalidArgumentError, match=r"node 'choice' \(If\): node 'soft' \(Softmax\)"):
        choosing(node("Softmax", ["x"], ["t"], name="soft", axis=3)).run(normal(2))
