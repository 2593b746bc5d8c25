"""Runs the table of operator cases: values against another runtime, and gradients against finite differences."""

from pathlib import Path

import numpy as np
import ongrad as og
import pytest
from building import declare, make_proto, node
from onnx import TensorProto, helper
from operator_cases import CASES, TESTED_ELSEWHERE
from operator_cases.common import case as make_case
from operator_cases.common import float32, int32
from operator_cases.quantized_layers import CASES as QUANTIZED_LAYERS

ALL = [
    pytest.param(name, case, id=f"{name}-{index}") for name, cases in CASES.items() for index, case in enumerate(cases)
]
SCHEMAS = {".".join(filter(None, (schema["domain"], schema["name"]))): schema for schema in og.operators()}


def build(name, case, dtype):
    """The one-node model and its feeds, with the case's float64 inputs in `dtype`."""
    feeds = {
        f"in{i}": x.astype(dtype) if x.dtype == np.float64 else x for i, x in enumerate(case.inputs) if x is not None
    }
    names = ["" if x is None else f"in{i}" for i, x in enumerate(case.inputs)]
    outputs = ["" if i in case.omitted else f"out{i}" for i in range(case.outputs)]
    inputs = [declare(key, x.dtype, x.shape) for key, x in feeds.items()]
    untyped = [helper.make_empty_tensor_value_info(output) for output in outputs if output]
    domain, _, operator = name.rpartition(".")
    subject = node(operator, names, outputs, name="subject", domain=domain, **case.attributes)
    proto = make_proto([subject], inputs, untyped, opset=case.opset)
    if domain:
        proto.opset_import.append(helper.make_opsetid(domain, 1))
    return proto, feeds


def load(name, case, dtype):
    proto, feeds = build(name, case, dtype)
    return og.Model.load(proto.SerializeToString()), feeds


def run(model, feeds):
    return model.forward(feeds, wrt=[], training=True).outputs


def is_float(x):
    return x is not None and x.dtype.kind == "f"


def differenced(case):
    """The positions of the inputs that the test of gradients moves."""
    return [
        i
        for i, x in enumerate(case.inputs)
        if is_float(x) and i not in case.fixed and (x.dtype == np.float64 or case.formula)
    ]


def apply_formula(case, feeds):
    return case.formula(*(x.astype(np.float64) if is_float(x) else x for x in feeds.values()))


def test_every_operator_has_cases():
    assert sorted(SCHEMAS) == sorted([*CASES, *TESTED_ELSEWHERE])
    assert all(CASES.values())


@pytest.mark.parametrize("file", sorted(set(TESTED_ELSEWHERE.values())))
def test_the_files_that_test_the_other_operators_exist(file):
    assert Path(__file__).with_name(file).is_file()


# These round. test_quantized_files.py and test_runtime_tools.py compare their gradients with those of float models.
NOT_DIFFERENCED = {*TESTED_ELSEWHERE, "DynamicQuantizeLinear", *(f"com.microsoft.{name}" for name in QUANTIZED_LAYERS)}


def is_differentiable(schema):
    sides = schema["inputs"], schema["outputs"]
    return schema["has_gradient"] and all(any(port["differentiable"] for port in ports) for ports in sides)


@pytest.mark.parametrize(
    "name", [name for name, schema in SCHEMAS.items() if is_differentiable(schema) and name not in NOT_DIFFERENCED]
)
def test_every_gradient_meets_finite_differences(name):
    cases, ports = CASES.get(name, []), SCHEMAS[name]["inputs"]
    assert any(differenced(case) for case in cases)
    # A float input that is not differenced is one that its case calls a setting.
    given = {i for case in cases for i, x in enumerate(case.inputs) if is_float(x)}
    assert [port["name"] for i, port in enumerate(ports) if port["differentiable"] and i not in given] == []


def assert_close(got, want, **tolerances):
    assert got.shape == want.shape
    if is_float(want):
        np.testing.assert_allclose(got, want, **tolerances)
    else:
        assert got.tolist() == want.tolist()


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(("name", "case"), ALL)
def test_values(name, case, dtype):
    # ONNX Runtime lacks many float64 kernels, so float32 results serve for both.
    proto, feeds = build(name, case, np.float32)
    expected = case.oracle(proto, feeds)
    model, _ = load(name, case, dtype)
    for got, want in zip(run(model, feeds).values(), expected, strict=True):
        if want.dtype != object:  # NumPy has several dtypes for strings.
            assert got.dtype == want.dtype or (got.dtype, want.dtype) == (dtype, np.float32)
        if case.levels:
            np.testing.assert_allclose(got.astype(int), want.astype(int), rtol=0, atol=case.levels, strict=True)
        else:
            assert_close(got, want, rtol=1e-5, atol=case.tolerance)


@pytest.mark.parametrize(("name", "case"), [entry for entry in ALL if entry.values[1].formula])
def test_formulas_agree_with_the_oracle(name, case):
    proto, feeds = build(name, case, np.float32)
    [expected] = filter(is_float, case.oracle(proto, feeds))
    assert_close(np.asarray(apply_formula(case, feeds)), expected, rtol=1e-5, atol=case.tolerance)


def has_any_float_type(case):
    return any(x is not None and x.dtype == np.float64 for x in case.inputs)


@pytest.mark.parametrize(
    ("name", "case"),
    [entry for entry in ALL if has_any_float_type(entry.values[1]) and not entry.values[0].startswith("ai.onnx.ml.")],
)
def test_float16_computes_in_float32_and_rounds_its_outputs(name, case):
    half, feeds = load(name, case, np.float16)
    single, _ = load(name, case, np.float32)
    expected = run(single, {key: x.astype(np.float32) if is_float(x) else x for key, x in feeds.items()})
    for key, got in run(half, feeds).items():
        want = expected[key]
        # Later outputs may be statistics, which stay in float32.
        if want.dtype == np.float32 and (key == "out0" or got.dtype == np.float16):
            with np.errstate(over="ignore"):
                want = want.astype(np.float16)
        np.testing.assert_array_equal(got, want, err_msg=key, strict=True)


@pytest.mark.parametrize(("name", "case"), [entry for entry in ALL if differenced(entry.values[1])])
def test_gradients(name, case):
    model, feeds = load(name, case, np.float64)
    wrt = [f"in{i}" for i in differenced(case)]
    tape = model.forward(feeds, wrt=wrt, training=True)
    random = np.random.default_rng(1)
    # Statistics that are float32 in any model are too coarse to difference.
    seeds = {
        key: np.asarray(random.standard_normal(y.shape), y.dtype)
        for key, y in tape.outputs.items()
        if is_float(y) and (y.dtype == np.float64 or key == "out0" or case.formula)
    }

    def objective(key, index, shift):
        moved = feeds[key].astype(np.float64)
        moved[index] += shift
        if case.formula:
            [seed] = seeds.values()
            return np.sum(apply_formula(case, feeds | {key: moved}) * seed)
        outputs = run(model, feeds | {key: moved})
        return sum(np.sum(outputs[output] * seed) for output, seed in seeds.items())

    gradients = tape.backward(seeds)
    assert sorted(gradients) == sorted(wrt)
    rtol, atol = (1e-5, 1e-5) if case.formula else (1e-6, 1e-7)
    for key, gradient in gradients.items():
        expected = np.zeros_like(feeds[key])
        for index in np.ndindex(expected.shape):
            expected[index] = (objective(key, index, 1e-6) - objective(key, index, -1e-6)) / 2e-6
        np.testing.assert_allclose(gradient, expected, rtol=rtol, atol=atol, err_msg=key, strict=True)


def at(*inputs, **options):
    """A case in which a list is float32."""
    return make_case(*(float32(x) if isinstance(x, list) else x for x in inputs), **options)


SLOTS = np.array([0, 0, 1, 1, 2])
THIRD = 1 / 3

# The gradients of the first output's sum, for the first float inputs.
TIES_AND_KINKS = [
    ("Relu", at([-1, 0, 1]), [[0, 0, 1]]),
    ("Abs", at([-1, 0, 1]), [[-1, 0, 1]]),
    ("Clip", at([-1, 0, 6, 7], 0.0, 6.0), [[0, 1, 1, 0]]),
    ("Max", at([1, 2, 3], [2, 2, 2]), [[0, 0.5, 1]]),
    ("ReduceMax", at([3, 1, 3]), [[0.5, 0, 0.5]]),
    ("MaxPool", at([[[3, 3, 1, 1]]], kernel_shape=[2], strides=[2]), [[[[1, 0, 1, 0]]]]),
    ("Pow", at([0, 0], [0, 2]), [[0, 0]]),
    ("Elu", at([0, 1], alpha=0.5), [[0.5, 1]]),
    ("Selu", at([0, 1]), [[1.7580993408473766, 1.0507009873554805]]),
    ("Celu", at([0, 1], alpha=2.0), [[1, 1]]),
    ("HardSigmoid", at([-3, 0, 3], alpha=1 / 6), [[0, 1 / 6, 0]]),
    ("HardSwish", at([-3, 0, 3]), [[0, 0.5, 1]]),
    ("PRelu", at([-1, 0, 1], [0.25]), [[0.25, 0.25, 1], [-1]]),
    ("Softplus", at([-100, 0, 100]), [[3.720075976020836e-44, 0.5, 1]]),
    ("Shrink", at([-1, -0.5, 0, 0.5, 1]), [[1, 0, 0, 0, 1]]),
    ("Shrink", at([-1, -0.5, 0, 0.5, 1], bias=0.5), [[1, 0, 0, 0, 1]]),
    ("ThresholdedRelu", at([0, 1, 2]), [[0, 0, 1]]),
    ("ReduceL1", at([-2, 0, 2]), [[-1, 0, 1]]),
    ("ReduceL2", at([[0, 0], [3, 4]], np.array([1])), [[[0, 0], [0.6, 0.8]]]),
    # PyTorch's normalize divides by at least 1e-12.
    ("LpNormalization", at([[0, 0], [0, 2]], p=1), [[[1e12, 1e12], [0.5, 0]]]),
    ("LpNormalization", at([[0, 0], [0, 2]], p=2), [[[1e12, 1e12], [0.5, 0]]]),
    ("ReduceProd", at([[2, 0, 3], [0, 0, 3], [2, 4, 3]], np.array([1])), [[[0, 6, 0], [0, 0, 0], [12, 6, 8]]]),
    ("CumProd", at([[2, 0, 3, 4], [0, 2, 0, 3]], np.int64(1), opset=26), [[[1, 32, 0, 0], [3, 0, 0, 0]]]),
    # PyTorch does not define which of several ties it takes. In these it takes the first, as ONNX demands.
    ("TopK", at([3, 1, 3], np.array([1]), outputs=2), [[1, 0, 0]]),
    ("TopK", at([2, 1, 1], np.array([1]), largest=0, outputs=2), [[0, 1, 0]]),
    (
        "ScatterElements",
        at([2, 0, 5, 1], SLOTS, [2, 2, 3, 3, 1], reduction="max"),
        [[THIRD, 0, 1, 1], [THIRD, THIRD, 0.5, 0.5, 0]],
    ),
    (
        "ScatterElements",
        at([2, 4, 0, 1], SLOTS, [2, 2, 3, 3, 1], reduction="min"),
        [[THIRD, 0, 1, 1], [THIRD, THIRD, 0.5, 0.5, 0]],
    ),
    ("ScatterElements", at([2, 3, 0, 1], SLOTS, [0, 5, 0, 0, 4], reduction="mul"), [[0, 0, 4, 1], [10, 0, 0, 0, 0]]),
    # PyTorch gives zeros for every singular matrix. That is wrong where a cofactor is not zero, so finite
    # differences test those.
    ("Det", at([[0, 0], [0, 0]]), [[[0, 0], [0, 0]]]),
    ("Det", at([[1, 2, 4], [2, 4, 8], [1, 2, 4]]), [[[0, 0, 0]] * 3]),
]


@pytest.mark.parametrize(("name", "case", "expected"), TIES_AND_KINKS, ids=[row[0] for row in TIES_AND_KINKS])
def test_ties_and_kinks_follow_pytorch(name, case, expected):
    model, feeds = load(name, case, np.float32)
    wrt = [key for key, x in feeds.items() if is_float(x)][: len(expected)]
    tape = model.forward(feeds, wrt=wrt)
    gradients = tape.backward({"out0": np.ones_like(tape.outputs["out0"])})
    for key, want in zip(wrt, expected, strict=True):
        np.testing.assert_allclose(gradients[key], float32(want), rtol=1e-6, atol=1e-30, err_msg=key, strict=True)


def bad(name, fault, *inputs, **options):
    """A tuple is the shape of a float input."""
    arrays = (np.ones(x) if isinstance(x, tuple) else x for x in inputs)
    return pytest.param(name, make_case(*arrays, **options), id=f"{name}-{fault.replace(' ', '_')}")


IMAGE = (1, 2, 4, 4)
RNN_INPUTS = (3, 2, 4), (1, 2, 4), (1, 2, 2)

BAD_NODES = [
    bad("AffineGrid", "shape of theta", (1, 2, 2), [1, 1, 2, 2]),
    bad("ArgMax", "axis", (2, 3), axis=2),
    bad("ArgMax", "empty axis", (2, 0), axis=1),
    bad("Attention", "no head counts", (1, 2, 4), (1, 2, 4), (1, 2, 4), opset=23),
    bad("Attention", "head counts", (1, 3, 2, 2), (1, 2, 2, 2), (1, 2, 2, 2), opset=23),
    bad("BitCast", "width", int32([1, 2]), to=TensorProto.INT64, opset=26),
    bad("BitShift", "direction", np.uint8(1), np.uint8(1), direction="UP"),
    bad("BitwiseAnd", "dtype", (2,), (2,)),
    bad("CenterCropPad", "length of shape", (3, 3), [2, 2, 2]),
    bad("Col2Im", "number of blocks", (1, 4, 5), [3, 3], [2, 2]),
    bad("Compress", "axis", (2, 2), np.array([True]), axis=-3),
    bad("CumSum", "axis", (2, 3), np.int64(2)),
    bad("DFT", "last axis", (1, 4, 3)),
    bad("DeformConv", "shape of offsets", IMAGE, (1, 2, 2, 2), (1, 6, 3, 3)),
    bad("DepthToSpace", "channels", IMAGE, blocksize=2),
    bad("DepthToSpace", "rank", (4, 2, 2), blocksize=2),
    bad("DequantizeLinear", "length of scale", np.ones((2, 3), np.uint8), (4,)),
    bad("Det", "not square", (2, 3)),
    bad("Det", "rank", (3,)),
    bad("Einsum", "sizes", (2, 3), (4, 2), equation="ij,jk->ik"),
    bad("Einsum", "rank", (2, 3), equation="ijk->i"),
    bad("Einsum", "unknown letter", (2, 3), equation="ij->k"),
    bad("Einsum", "number of inputs", (2, 3), equation="ij,jk->ik"),
    bad("EyeLike", "rank", (2, 2, 2)),
    bad("GRU", "shape of weights", *RNN_INPUTS, hidden_size=2),
    bad("GatherElements", "index", (2, 3), [[0, 3]], axis=1),
    bad("GatherElements", "rank", (2, 3), [0]),
    bad("GatherElements", "dtype", (2, 3), (2, 3)),
    bad("GatherND", "index", (2, 3), [[0, -4]]),
    bad("GatherND", "index too long", (2, 3), [[0, 0, 0]]),
    bad("Gelu", "approximation", (2,), approximate="sigmoid"),
    bad("Gelu", "opset", (2,), opset=19),
    bad("GridSample", "coordinates", IMAGE, (1, 2, 2, 3)),
    bad("GridSample", "padding", IMAGE, (1, 2, 2, 2), padding_mode="wrap"),
    bad("GroupNormalization", "groups", (1, 4, 2), (4,), (4,), num_groups=3),
    bad("GroupNormalization", "no groups", (1, 4, 2), (4,), (4,), num_groups=0),
    bad("InstanceNormalization", "length of scale", IMAGE, (3,), (2,)),
    bad("LRN", "no size", IMAGE),
    bad("LSTM", "rank", (3, 4), (1, 8, 4), (1, 8, 2), hidden_size=2),
    bad("LSTM", "number of activations", (3, 2, 4), (1, 8, 4), (1, 8, 2), hidden_size=2, activations=["Tanh"]),
    bad("LayerNormalization", "axis", (2, 3), (3,), axis=3),
    bad("LayerNormalization", "length of scale", (2, 3), (4,)),
    bad("LpPool", "length of strides", IMAGE, kernel_shape=[2, 2], strides=[1]),
    bad("MaxUnpool", "index", (1, 1, 2), [[[0, 4]]], kernel_shape=[2], strides=[2]),
    bad("NegativeLogLikelihoodLoss", "label", (2, 3), [0, 3]),
    bad("NonMaxSuppression", "shape of boxes", (1, 2, 3), (1, 1, 2), [2]),
    bad("OneHot", "length of values", [0], np.int64(2), (3,)),
    bad("PRelu", "shape of slope", (2, 3), (2,)),
    bad("RNN", "direction", *RNN_INPUTS, hidden_size=2, direction="sideways"),
    bad("RNN", "activation", *RNN_INPUTS, hidden_size=2, activations=["Cosine"]),
    bad("RNN", "sequence length", *RNN_INPUTS, None, int32([3, 4]), hidden_size=2),
    bad("Range", "zero step", np.int64(0), np.int64(3), np.int64(0)),
    bad("ReduceProd", "axis", (2, 3), [2]),
    bad("Resize", "length of scales", IMAGE, None, float32([2, 2])),
    bad("Resize", "scales and sizes", IMAGE, None, float32([1, 1, 2, 2]), [1, 2, 8, 8]),
    bad("Resize", "no target", IMAGE),
    bad("Resize", "negative scale", IMAGE, None, float32([1, 1, -2, 2])),
    bad("Resize", "mode", IMAGE, None, float32([1, 1, 2, 2]), mode="area"),
    bad("ReverseSequence", "sequence length", (3, 2), [4, 1]),
    bad("RoiAlign", "batch index", IMAGE, (1, 4), [1]),
    bad("RoiAlign", "shape of regions", IMAGE, (1, 5), [0]),
    bad("RotaryEmbedding", "position", (1, 1, 2, 4), (3, 2), (3, 2), [[0, 3]], opset=23),
    bad("STFT", "zero step", (1, 8, 1), np.int64(0), (4,)),
    bad("ScatterElements", "index", (3,), [3], (1,)),
    bad("ScatterElements", "shape of updates", (3,), [0, 1], (3,)),
    bad("ScatterND", "index", (3, 2), [[-4]], (1, 2)),
    bad("ScatterND", "shape of updates", (3, 2), [[0]], (1, 3)),
    bad("Sin", "dtype", [1, 2]),
    bad("SoftmaxCrossEntropyLoss", "label", (2, 3), [0, 5]),
    bad("SoftmaxCrossEntropyLoss", "reduction", (2, 3), [0, 1], reduction="max"),
    bad("SpaceToDepth", "block size", IMAGE, blocksize=3),
    bad("TensorScatter", "index", (1, 3, 2), (1, 2, 2), [2], opset=24),
    bad("Tile", "length of repeats", (2, 3), [2]),
    bad("Tile", "negative repeats", (2,), [-1]),
    bad("TopK", "k", (2, 3), [4], outputs=2),
    bad("Trilu", "rank", (3,)),
    bad("Unique", "axis", (2, 3), axis=2),
    bad("ai.onnx.ml.ArrayFeatureExtractor", "index", (2, 3), [3]),
    bad("ai.onnx.ml.LinearRegressor", "length of coefficients", (2, 3), coefficients=[1.0, 2.0]),
    bad("ai.onnx.ml.Scaler", "length of scale", (2, 3), offset=[0.0, 0.0], scale=[1.0, 1.0]),
    bad("ai.onnx.preview.training.Adam", "number of inputs", (), np.int64(0), (2,), (2,), (2,), outputs=3),
    bad("com.microsoft.Attention", "head count", (1, 2, 4), (4, 12), (12,), num_heads=3),
    bad("com.microsoft.SkipLayerNormalization", "length of gamma", (1, 2, 4), (1, 2, 4), (3,)),
]


def test_gemm_does_not_read_a_term_whose_factor_is_zero():
    case = make_case(np.eye(2), np.eye(2), np.full(2, np.nan), beta=0.0)
    np.testing.assert_array_equal(run(*load("Gemm", case, np.float32))["out0"], np.eye(2))


@pytest.mark.parametrize(("name", "case"), BAD_NODES)
def test_a_bad_node_is_named(name, case):
    with pytest.raises(og.Error, match="node 'subject'"):
        run(*load(name, case, np.float32))
