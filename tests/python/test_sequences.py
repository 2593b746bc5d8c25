"""Sequences and optionals, inside a model and as its inputs and outputs."""

import numpy as np
import ongrad as og
import pytest
from building import (
    assert_gradients_match,
    declare,
    load,
    make_model,
    make_proto,
    node,
    normal,
    run_onnxruntime,
    subgraph,
)
from onnx import TensorProto, helper


def sequence(name):
    return helper.make_tensor_sequence_value_info(name, TensorProto.FLOAT, None)


def test_gradients_pass_through_every_operator_on_sequences():
    squares = subgraph(
        [node("Mul", ["item", "item"], ["square"])], [declare("item", np.float64)], [declare("square", np.float64)]
    )
    nodes = [
        node("SplitToSequence", ["x"], ["rows"], keepdims=0),
        node("SequenceErase", ["rows", "one"], ["fewer"]),
        node("SequenceAt", ["rows", "minus_two"], ["row"]),
        node("SequenceInsert", ["fewer", "row"], ["more"]),
        node("SequenceMap", ["more"], ["squared"], body=squares),
        node("Optional", ["squared"], ["maybe"]),
        node("OptionalGetElement", ["maybe"], ["surely"]),
        node("ConcatFromSequence", ["surely"], ["y"], axis=1, new_axis=1),
        node("SequenceEmpty", [], ["empty"], dtype=TensorProto.DOUBLE),
        node("SequenceLength", ["empty"], ["none"]),
        node("SequenceConstruct", ["row", "row"], ["pair"]),
        node("ConcatFromSequence", ["pair"], ["z"], axis=0),
    ]
    outputs = [declare("y", np.float64), declare("z", np.float64), declare("none", np.int64)]
    proto = make_proto(nodes, [declare("x", np.float64)], outputs, {"one": np.int64(1), "minus_two": np.int64(-2)})
    feeds = {"x": normal(4, 2, dtype=np.float64)}
    for actual, expected in zip(load(proto).run(feeds).values(), run_onnxruntime(proto, feeds), strict=True):
        np.testing.assert_allclose(actual, expected, strict=True)
    assert_gradients_match(load(proto), feeds, ["x"])


def test_a_sequence_is_a_list_of_any_length():
    model = make_model([node("SequenceInsert", ["s", "w"], ["t"])], [sequence("s")], [sequence("t")], {"w": normal(2)})
    [port] = model.signature()["inputs"]
    assert port.items() >= {"name": "s", "dtype": "float32", "shape": None, "sequence": True, "optional": False}.items()
    for items in [], [normal(1), normal(3)], [normal(1)]:
        tape = model.forward({"s": items}, wrt="w")
        assert [item.tolist() for item in tape.outputs["t"]] == [item.tolist() for item in [*items, normal(2)]]
        assert tape.backward({"t": [2 * item for item in tape.outputs["t"]]})["w"].tolist() == (2 * normal(2)).tolist()


def test_an_empty_optional_is_none():
    maybe = helper.make_optional_type_proto(helper.make_tensor_type_proto(TensorProto.FLOAT, None))
    ports = [helper.make_value_info(name, maybe) for name in "xy"]
    model = make_model(
        [node("Identity", ["x"], ["y"]), node("OptionalHasElement", ["x"], ["has"])],
        ports[:1],
        [ports[1], declare("has", bool)],
    )
    assert model.run({"x": None}) == model.run({}) == {"y": None, "has": False}
    assert model.run({"x": 2.0}) == {"y": 2, "has": True}


def test_a_position_out_of_range_names_its_node():
    model = make_model(
        [node("SequenceAt", ["s", "i"], ["y"], name="pick")], [sequence("s"), declare("i", np.int64)], ["y"]
    )
    assert model.run({"s": [1.0, 2.0], "i": 1})["y"] == 2
    with pytest.raises(og.InvalidArgumentError, match=r"node 'pick'.*position 2 is out of range for a sequence of 2"):
        model.run({"s": [1.0, 2.0], "i": 2})
