"""Runs the table of operator cases: values against ONNX Runtime, and gradients against finite differences."""

import numpy as np
import ongrad as og
import pytest
from building import declare, make_proto, node, run_onnxruntime
from onnx import helper
from operator_cases import CASES

ALL = [
    pytest.param(name, case, id=f"{name}-{index}") for name, cases in CASES.items() for index, case in enumerate(cases)
]


def build(name, case, dtype):
    """The one-node model and its feeds, with the floats in `dtype`."""
    feeds = {
        f"in{i}": x.astype(dtype) if x.dtype.kind == "f" else x for i, x in enumerate(case.inputs) if x is not None
    }
    names = ["" if x is None else f"in{i}" for i, x in enumerate(case.inputs)]
    outputs = [f"out{i}" for i in range(case.outputs)]
    inputs = [declare(key, x.dtype, x.shape) for key, x in feeds.items()]
    untyped = [helper.make_empty_tensor_value_info(output) for output in outputs]
    return make_proto([node(name, names, outputs, **case.attributes)], inputs, untyped, opset=case.opset), feeds


def test_every_operator_has_cases():
    """ONNX Runtime runs none of the other domains' operators that we have, so they have test files of their own."""
    assert sorted(schema["name"] for schema in og.operators() if not schema["domain"]) == sorted(CASES)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(("name", "case"), ALL)
def test_values(name, case, dtype):
    # ONNX Runtime lacks many float64 kernels, so float32 results serve for both.
    proto, feeds = build(name, case, np.float32)
    expected = run_onnxruntime(proto, feeds)
    proto, _ = build(name, case, dtype)
    outputs = og.Model.load(proto.SerializeToString()).forward(feeds, wrt=[], training=True).outputs
    for got, want in zip(outputs.values(), expected, strict=True):
        assert got.shape == want.shape
        assert got.dtype == want.dtype or (got.dtype, want.dtype) == (dtype, np.float32)
        np.testing.assert_allclose(got, want, rtol=1e-5, atol=2e-6)


def differentiable_inputs(case):
    return [
        f"in{i}" for i, x in enumerate(case.inputs) if x is not None and x.dtype.kind == "f" and i not in case.fixed
    ]


@pytest.mark.parametrize(("name", "case"), [entry for entry in ALL if differentiable_inputs(entry.values[1])])
def test_gradients(name, case):
    proto, feeds = build(name, case, np.float64)
    model = og.Model.load(proto.SerializeToString())
    tape = model.forward(feeds, wrt=differentiable_inputs(case), training=True)
    random = np.random.default_rng(1)
    seeds = {key: random.standard_normal(y.shape) for key, y in tape.outputs.items() if y.dtype.kind == "f"}

    def objective(key, index, shift):
        moved = feeds[key].copy()
        moved[index] += shift
        outputs = model.forward(feeds | {key: moved}, wrt=[], training=True).outputs
        return sum(np.sum(outputs[output] * seed) for output, seed in seeds.items())

    for key, gradient in tape.backward(seeds).items():
        expected = np.zeros_like(feeds[key])
        for index in np.ndindex(expected.shape):
            expected[index] = (objective(key, index, 1e-6) - objective(key, index, -1e-6)) / 2e-6
        np.testing.assert_allclose(gradient, expected, rtol=1e-6, atol=1e-7, err_msg=key, strict=True)


@pytest.mark.parametrize(
    ("name", "inputs", "attributes", "expected"),
    [
        ("Relu", [[-1, 0, 1]], {}, [0, 0, 1]),
        ("Abs", [[-1, 0, 1]], {}, [-1, 0, 1]),
        ("Clip", [[-1, 0, 6, 7], 0, 6], {}, [0, 1, 1, 0]),
        ("Max", [[1, 2, 3], [2, 2, 2]], {}, [0, 0.5, 1]),
        ("ReduceMax", [[3, 1, 3]], {}, [0.5, 0, 0.5]),
        ("MaxPool", [[[[3, 3, 1, 1]]]], {"kernel_shape": [2], "strides": [2]}, [[[1, 0, 1, 0]]]),
        ("Pow", [[0, 0], [0, 2]], {}, [0, 0]),
    ],
)
def test_ties_and_kinks_follow_pytorch(name, inputs, attributes, expected):
    feeds = {f"in{i}": np.array(x, np.float32) for i, x in enumerate(inputs)}
    model = og.Model.load(make_proto([node(name, list(feeds), ["y"], **attributes)], feeds, ["y"]).SerializeToString())
    tape = model.forward(feeds, wrt="in0")
    np.testing.assert_array_equal(tape.backward({"y": np.ones_like(tape.outputs["y"])})["in0"], expected)
