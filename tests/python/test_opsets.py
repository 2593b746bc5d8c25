"""Old and new opsets and kinds of tensors, and the opset at which a model is saved."""

import ml_dtypes
import numpy as np
import ongrad as og
import onnx
import pytest
from building import assert_deploys, assert_runs_as_onnxruntime, assert_same_outputs, load, normal, parse, saved
from onnx import TensorProto, helper, numpy_helper
from operator_cases import STANDARD_CASES, experimental, is_buildable
from test_operators import build, run

OLD_CASES = [
    pytest.param(name, case, id=f"{name}-{index}")
    for name, cases in (experimental.CASES | experimental.MORE_CASES).items()
    for index, case in enumerate(cases)
]
CHECKED_IN_FLOAT32_ONLY = ["MeanVarianceNormalization"]  # ONNX's own definition adds a float32 epsilon to any dtype.


def copier(dtype, rank, opset):
    """An extension that needs this opset."""
    kind = helper.tensor_dtype_to_string(helper.np_dtype_to_tensor_dtype(dtype)).split(".")[1].lower()
    shape = f"[{','.join('?' * rank)}]"
    body = "z = Identity(a)" if opset == 13 else "b = Shape<start=0>(a) z = Reshape(a, b)"
    return load(parse(f"({kind}{shape} a) => ({kind}{shape} z) {{ {body} }}", opset))


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
@pytest.mark.parametrize("opset", [13, 15])
@pytest.mark.parametrize(("name", "case"), OLD_CASES)
def test_raising_rewrites_what_onnx_has_dropped(name, case, opset, dtype):
    proto, feeds = build(name, case, dtype)
    model = load(proto)
    [expected] = run(model, feeds).values()
    raised = model.with_extension(copier(expected.dtype, expected.ndim, opset), after="out0")
    assert saved(raised).opset_import[0].version == opset
    assert_same_outputs(raised.run(feeds), [expected], 1e-4 if dtype == np.float32 else 1e-2)
    if dtype == np.float32:
        assert_deploys(raised, feeds)
    else:
        onnx.checker.check_model(saved(raised), full_check=name not in CHECKED_IN_FLOAT32_ONLY)


def test_a_dropout_mask_that_is_read_keeps_its_dtype():
    proto = parse("(float[N,3] x) => (float[N,3] y) { a, mask = Dropout(x) y = Mul(a, mask) }", 9, 4)
    raised = load(proto).with_extension(copier(np.dtype(np.float32), 2, 13))
    np.testing.assert_array_equal(raised.run(normal(2, 3))["z"], normal(2, 3))
    onnx.checker.check_model(saved(raised), full_check=True)


def test_hamming_windows_keep_the_coefficients_of_their_opset():
    angles = np.arange(8) * np.pi / 4
    for opset, alpha in (17, 25 / 46), (29, 0.54):
        model = load(parse("(int64 n) => (float[N] y) { y = HammingWindow(n) }", opset))
        np.testing.assert_allclose(model.run(np.int64(8))["y"], alpha - (1 - alpha) * np.cos(angles), atol=1e-6)
    graph = og.Graph()
    size = graph.input("n", "int64", [])
    built = graph.to_model([size], {"y": og.ops.Log1p(og.ops.HammingWindow(size).output).output})
    assert (saved(built).opset_import[0].version, saved(built).ir_version) == (29, 14)
    for model in built, load(saved(built)):
        np.testing.assert_allclose(model.run(np.int64(8))["y"], np.log1p((25 - 21 * np.cos(angles)) / 46), atol=1e-6)


def first_opset_with(name, dtype):
    """By the onnx package's own schemas, for the first input and from 13 on."""
    kind = f"tensor({TensorProto.DataType.Name(helper.np_dtype_to_tensor_dtype(dtype)).lower()})"
    opsets = range(13, onnx.defs.onnx_opset_version() + 1)
    has_it = (v for v in opsets if onnx.defs.has(name, v) and kind in onnx.defs.get_schema(name, v).inputs[0].types)
    return next(has_it, None)


UNARY = [
    name
    for name, cases in STANDARD_CASES.items()
    if any(is_buildable(name, case) and len(case.inputs) == 1 and not case.attributes for case in cases[:1])
    and name not in ("EyeLike", "BlackmanWindow", "HammingWindow", "HannWindow", *CHECKED_IN_FLOAT32_ONLY)
]


@pytest.mark.parametrize("dtype", [ml_dtypes.bfloat16, np.float16, np.float64, np.int8, np.int32])
@pytest.mark.parametrize("name", [*UNARY, "Add", "Mul", "Pow", "PRelu", "GreaterOrEqual"])
def test_an_extension_gets_the_first_opset_that_takes_its_dtype(name, dtype):
    opset = first_opset_with(name, np.dtype(dtype))
    schema = next(schema for schema in og.operators() if schema["name"] == name)
    if opset is None or np.dtype(dtype).name not in schema["inputs"][0]["dtypes"]:
        return
    graph = og.Graph()
    a = graph.input("a", "float32", [2, 2, 2, 2])
    operand = og.ops.Cast(a, to=helper.np_dtype_to_tensor_dtype(np.dtype(dtype))).output
    result = graph.add(name, [operand] * (1 if name in UNARY else 2)).outputs[0]
    base = load(parse("(float[2,2,2,2] x) => (float[2,2,2,2] y) { y = Neg(x) }", 13))
    proto = saved(base.with_extension(graph.to_model([a], {"z": result})))
    onnx.checker.check_model(proto, full_check=True)
    assert proto.opset_import[0].version >= opset


@pytest.mark.parametrize("operator", ["Reshape", "Expand", "Tile", "Pad", "Dropout"])
def test_a_built_node_with_fed_settings_keeps_its_rank(operator):
    graph = og.Graph()
    x = graph.input("x", "float32", [None, 4])
    value = {"Pad": np.array([0, 1, 0, 1]), "Dropout": np.array(0.5, np.float32)}.get(operator, np.array([2, 4]))
    setting = graph.input("setting", value.dtype, value.shape)
    y = graph.add(operator, [x, setting]).outputs[0]
    assert y.shape == (x.shape if operator == "Dropout" else (None, None))
    assert_deploys(graph.to_model([x, setting], {"y": og.ops.Relu(y).Y}), {"x": normal(2, 4), "setting": value})


def test_a_saved_gradient_node_declares_its_types():
    graph = og.Graph()
    x = graph.input("x", "float32", [2])
    proto = saved(graph.to_model([x], {"dx": graph.gradients([x * x], [x])[0]}))
    onnx.checker.check_model(proto, full_check=True)
    np.testing.assert_allclose(load(proto).run(normal(2))["dx"], 2 * normal(2))


def sparse(indices, name="w"):
    values = numpy_helper.from_array(np.float32([1.5, -2]), name)
    return helper.make_sparse_tensor(values, numpy_helper.from_array(np.array(indices)), [2, 3])


@pytest.mark.parametrize("indices", [[1, 5], [[0, 1], [1, 2]]])
@pytest.mark.parametrize("is_node", [False, True])
def test_a_sparse_tensor_is_read_as_a_dense_one(indices, is_node):
    proto = parse("(float[N,2] x) => (float[N,3] y) { y = MatMul(x, w) }")
    if is_node:
        proto.graph.node.insert(0, helper.make_node("Constant", [], ["w"], sparse_value=sparse(indices)))
    else:
        proto.graph.sparse_initializer.append(sparse(indices))
    model = load(proto)
    assert model.run(np.eye(2))["y"].tolist() == [[0, 1.5, 0], [0, 0, -2]]
    assert_deploys(model, {"x": normal(4, 2)})


@pytest.mark.parametrize(
    ("indices", "message"), [([1, 6], "index 6"), ([[0, 3], [1, 0]], "index 3"), ([1], "1 indices")]
)
def test_a_broken_sparse_tensor_is_named(indices, message):
    proto = parse("(float[N,2] x) => (float[N,3] y) { y = MatMul(x, w) }")
    proto.graph.sparse_initializer.append(sparse(indices))
    with pytest.raises(og.InvalidModelError, match=f"'w'.*{message}"):
        load(proto)


@pytest.mark.parametrize("external_data_above", [None, 0])
@pytest.mark.parametrize("dtype", [ml_dtypes.int4, ml_dtypes.uint4])
def test_blocks_of_4_bits_run_and_stay_packed(dtype, external_data_above, tmp_path):
    levels = (np.arange(65 * 33).reshape(65, 33) * 7 % 16).astype(np.int8).astype(dtype)
    text = """(float[N,4] x) => (float[N,33] y) {
        a = MatMul(x, w)
        v = DequantizeLinear<axis=0, block_size=16>(q, scales)
        y = MatMul(a, v)
    }"""
    proto = parse(text, 21, w=normal(4, 65), q=levels, scales=normal(5, 33))
    assert_runs_as_onnxruntime(proto, {"x": normal(2, 4)}, 1e-2)
    model = load(proto)
    assert list(model.weights) == ["w"]
    np.testing.assert_array_equal(model.weights["q"], levels.astype(np.int8))
    model.save(tmp_path / "model.onnx", external_data_above=external_data_above)
    [stored] = (tensor for tensor in onnx.load(tmp_path / "model.onnx").graph.initializer if tensor.name == "q")
    assert (stored.data_type, stored.raw_data) == (
        proto.graph.initializer[1].data_type,
        proto.graph.initializer[1].raw_data,
    )
    np.testing.assert_array_equal(og.Model.load(tmp_path / "model.onnx").weights["q"], levels.astype(np.int8))


def test_an_input_of_4_bits_takes_bytes_that_fit():
    model = load(parse("(int4[N] x) => (float[N] y) { y = Cast<to=1>(x) }", 21))
    assert model.run(np.int8([-8, 7]))["y"].tolist() == [-8, 7]
    with pytest.raises(og.InvalidArgumentError, match=r"8 at .* does not fit int4"):
        model.run(np.int8([8]))


@pytest.mark.parametrize("length", [7, 8, 9, 10])
@pytest.mark.parametrize("mode", ["SAME_UPPER", "SAME_LOWER"])
@pytest.mark.parametrize("call", ["Conv<{}>(x, w)", "AveragePool<{}, kernel_shape=[1]>(x)"])
def test_same_padding_with_a_stride_above_the_kernel(call, mode, length):
    call = call.format(f'auto_pad="{mode}", strides=[5]')
    proto = parse(f"(float[1,1,N] x) => (float[1,1,M] y) {{ y = {call} }}", 19, w=normal(1, 1, 1))
    assert_runs_as_onnxruntime(proto, {"x": normal(1, 1, length)})


@pytest.mark.parametrize(("operator", "gates"), [("RNN", 1), ("GRU", 3), ("LSTM", 4)])
def test_a_sequence_of_no_steps_ends_in_zeros(operator, gates):
    call = f'{operator}<hidden_size=1>(x, w, w, "", n, h)'
    text = f"(float[2,2,1] x, int32[2] n) => (float[1,2,1] y) {{ all, y = {call} }}"
    proto = parse(text, w=normal(1, gates, 1), h=normal(1, 2, 1))
    assert_runs_as_onnxruntime(proto, {"x": normal(2, 2, 1), "n": np.int32([0, 1])})


def test_squeeze_with_an_empty_list_removes_every_axis_of_size_1():
    proto = parse("(float[1,3,1] x) => (float[3] y) { y = Squeeze(x, axes) }", axes=np.zeros(0, np.int64))
    assert_runs_as_onnxruntime(proto, {"x": normal(1, 3, 1)})
