"""BroadcastGradientArgs, and mlprodict's operator classes."""

import numpy as np
import ongrad as og
import onnx
import pytest
import upstream
from building import declare, make_proto, node
from ongrad import runtime
from upstream import array


@upstream.each(upstream.load("broadcast_gradient_args")["cases"])
@pytest.mark.parametrize("convention", ["onnxruntime", "tensorflow"])
def test_broadcast_gradient_args_matches_upstream(case, convention):
    shapes, expected = [array(entry, np.int64) for entry in case["inputs"].values()], case[convention]
    if "error" in expected:
        with pytest.raises(og.InvalidArgumentError, match="do not broadcast"):
            og.run_op("BroadcastGradientArgs", *shapes, convention=convention)
    else:
        axes = og.run_op("BroadcastGradientArgs", *shapes, convention=convention)
        assert [(side.dtype, side.tolist()) for side in axes] == [
            (np.int64, expected[name]["data"]) for name in ("a_axes", "b_axes")
        ]


@pytest.mark.parametrize(
    ("shape", "message"), [([-1, 2], "expected sizes from 0"), ([[2]], "expected a list"), (2, "expected a list")]
)
def test_what_is_not_a_shape_is_refused(shape, message):
    with pytest.raises(og.InvalidArgumentError, match=f"a_shape .*{message}"):
        og.run_op("BroadcastGradientArgs", shape, [2])


def test_as_a_node_of_a_file_with_an_output_left_out():
    ports = [declare(name, np.int64) for name in ("a", "b", "b_axes")]
    proto = make_proto(
        [node("BroadcastGradientArgs", ["a", "b"], ["", "b_axes"], domain="com.microsoft")], ports[:2], ports[2:]
    )
    model = og.Model.load(proto.SerializeToString())
    assert model.run({"a": [2, 3, 4], "b": [4]})["b_axes"].tolist() == [1, 0]
    assert model.run({"a": [2, 3, 4], "b": [1]})["b_axes"].tolist() == [2, 1, 0]


def test_the_default_convention_is_not_saved():
    g = og.Graph()
    a = g.input("a", "int32", [2])
    inst = og.ops.BroadcastGradientArgs(a, [1], convention="onnxruntime")
    saved = onnx.load_from_string(g.to_model([a], inst.b_axes).to_bytes()).graph.node[-1]
    assert (saved.domain, list(saved.attribute), inst.b_axes.dtype) == ("com.microsoft", [], np.int32)


def test_the_class_of_broadcast_gradient_args():
    onnx_node = node("BroadcastGradientArgs", ["a", "b"], ["x", "y"])
    op = runtime.BroadcastGradientArgs(onnx_node, {"atts": {"extra": {"value": 2}}}, extra=1, other=3)
    assert (op.onnx_node, op.extra, op.other) == (onnx_node, 2, 3)
    assert [axes.tolist() for axes in op._run(np.array([1, 1, 3]), np.array([1, 2, 3]))] == [[1], []]
    assert (op.args_default, op.args_default_modified, op.args_mandatory, op.args_optional, op.atts_value) == (
        [],
        [],
        None,
        [],
        {},
    )
    schema = op._find_custom_operator_schema("BroadcastGradientArgs")
    assert (type(schema), schema.name, schema.domain, schema.attributes) == (
        runtime.BroadcastGradientArgsSchema,
        op.op_type,
        "mlprodict",
        {},
    )
    with pytest.raises(RuntimeError, match="'Add'"):
        op._find_custom_operator_schema("Add")
    with pytest.raises(RuntimeError, match=r"\[2\] and \[3\]"):
        op.run(np.array([2]), np.array([3]))


def test_introspection_of_an_operator_with_attributes():
    op = runtime.Gemm(node("Gemm", ["a", "b"], ["y"], transB=1), alpha=2.0)
    assert op.args_default == ["alpha=1.0", "beta=1.0", "transA=0", "transB=0"]
    assert op.args_default_modified == ["alpha=2.0", "transB=1"]
    assert (op.args_mandatory, op.args_optional) == (["A", "B"], ["C=None"])
    assert op.atts_value == {"alpha": 2.0, "beta": 1.0, "transA": 0, "transB": 1}
    assert op.run(np.ones((1, 3)), np.ones((2, 3)))[0].tolist() == [[6, 6]]


ONNX_OPSET = onnx.defs.onnx_opset_version()
# What later opsets have added to operators that the onnx package of these tests knows.
LATER = {
    "CausalConvWithState": ["dilation"],
    "HammingWindow": ["alpha", "beta"],
    "LinearAttention": ["states", "v_num_heads"],
    "MeanVarianceNormalization": ["epsilon"],
    "SpaceToDepth": ["mode"],
}


@pytest.mark.parametrize(
    "schema",
    [
        schema
        for schema in og.operators()
        if not schema["domain"] and schema["buildable"] and schema["since"] <= ONNX_OPSET
    ],
    ids=lambda schema: schema["name"],
)
def test_names_and_defaults_are_onnxs(schema):
    official = onnx.defs.get_schema(schema["name"])
    assert [entry["name"] for entry in schema["inputs"]] == [entry.name for entry in official.inputs]
    later = LATER.get(schema["name"], [])
    outputs = [entry["name"] for entry in schema["outputs"] if entry["name"] not in later]
    assert outputs == [entry.name for entry in official.outputs]
    for name, default in getattr(runtime, schema["name"])(None).atts_value.items():
        if name in later:
            continue
        expected = official.attributes[name].default_value
        value = onnx.helper.get_attribute_value(expected) if expected.type else None
        if isinstance(value, list):  # The registry has no defaults for lists, which the lowerings supply.
            continue
        assert default == (value.decode() if isinstance(value, bytes) else value)
