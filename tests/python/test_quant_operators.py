"""The two operators of a prepared model."""

import os
import subprocess
import sys

import numpy as np
import ongrad as og
import pytest
from building import load, make_proto, node, normal, run_onnxruntime
from onnx import helper

LAYOUTS = [
    (shape, axis, order)
    for shape in [(5, 37, 3), (3, 200, 70)]
    for axis in (None, 0, 1, 2)
    for order in [(0, 1, 2), (2, 0, 1)]
]


def own_model(nodes, inputs, outputs):
    proto = make_proto(nodes, inputs, outputs)
    proto.opset_import.append(helper.make_opsetid("ai.ongrad", 1))
    return load(proto)


def operands(shape, axis):
    """Half of x lies on a tie or next to one."""
    count = () if axis is None else (shape[axis],)
    scale, zero = np.abs(normal(*count)) / 50 + np.float32(0.01), np.round(128 + 30 * normal(*count).clip(-2, 2))
    spread = [-1 if each == axis else 1 for each in range(3)]
    levels = 100 * normal(*shape)
    x = np.where(levels % 2 < 1, np.floor(levels) + 0.5, levels) * scale.reshape(spread)
    return {"x": x, "scale": np.asarray(scale), "zero": np.asarray(zero)}, spread


def rounding(axis, order):
    """The transposes give the kernel x, and not its gradient, in another order of axes."""
    nodes = [
        node("Transpose", ["stored"], ["x"], perm=np.argsort(order)),
        node("FakeQuantize", ["x", "scale", "zero"], ["y"], domain="ai.ongrad", axis=axis or 0, lowest=0, highest=255),
    ]
    return own_model(nodes, ["stored", "scale", "zero"], ["y"])


@pytest.mark.parametrize(("shape", "axis", "order"), LAYOUTS)
def test_rounding_has_the_bits_of_quantizelinear_and_a_straight_through_gradient(shape, axis, order):
    feeds, spread = operands(shape, axis)
    pair = [
        node("Cast", ["zero"], ["z"], to=2),
        node("QuantizeLinear", ["x", "scale", "z"], ["q"], axis=axis or 0),
        node("DequantizeLinear", ["q", "scale", "z"], ["y"], axis=axis or 0),
    ]
    (expected,) = run_onnxruntime(make_proto(pair, list(feeds), ["y"]), feeds)
    x = feeds.pop("x")
    tape = rounding(axis, order).forward(feeds | {"stored": x.transpose(order)}, wrt=["stored", "scale", "zero"])
    np.testing.assert_array_equal(tape.outputs["y"], expected)

    dy, scale, zero = normal(*shape)[::-1], feeds["scale"].reshape(spread), feeds["zero"].reshape(spread)
    is_inside = (np.round(x / scale) + zero >= 0) & (np.round(x / scale) + zero <= 255)
    others = tuple(each for each in range(3) if each != axis)
    actual = tape.backward({"y": dy})
    np.testing.assert_array_equal(actual["stored"], (dy * is_inside).transpose(order))
    for name, terms in ("scale", dy * (expected - x * is_inside) / scale), ("zero", -dy * scale * ~is_inside):
        room = 1e-5 * np.abs(terms).sum(others).max() + 1e-4
        np.testing.assert_allclose(actual[name], terms.astype(np.float64).sum(others), atol=room)


@pytest.mark.parametrize("isa", ["reference", "neon" if og.instruction_set() == "neon" else "sse"])
def test_rounding_on_other_instruction_sets(isa):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__, "-k", "has_the_bits"]
    subprocess.run(command, env=os.environ | {"ONGRAD_ISA": isa}, check=True)


def test_infinity_saturates_and_nan_stays():
    feeds = {"stored": np.array([[[-np.inf, np.inf, np.nan]]], "f"), "scale": np.float32(2), "zero": np.float32(5)}
    np.testing.assert_array_equal(rounding(None, (0, 1, 2)).run(feeds)["y"], [[[-10, 500, np.nan]]])


def grid(inputs, **attributes):
    nodes = [node("LearnedGrid", list(inputs), ["scale", "zero"], domain="ai.ongrad", **attributes)]
    return own_model(nodes, list(inputs), ["scale", "zero"]), {name: np.float32(x) for name, x in inputs.items()}


def test_each_end_of_an_activations_range_moves_by_its_own_factor():
    inputs = {"stretch": np.log([2, 0.5]), "first_scale": 0.1, "first_zero": 5}  # -0.5 to 1 becomes -1 to 0.5.
    model, feeds = grid(inputs, lowest=0, highest=15)
    tape = model.forward(feeds, wrt="stretch")
    assert (tape.outputs["scale"], tape.outputs["zero"]) == (pytest.approx(0.1), 10)
    np.testing.assert_allclose(tape.backward({"scale": np.float32(1)})["stretch"], [1 / 15, 0.5 / 15], rtol=1e-6)
    np.testing.assert_allclose(tape.backward({"zero": np.float32(1)})["stretch"], [10 / 3, -10 / 3], rtol=1e-5)
    bounded, _ = grid(inputs, lowest=0, highest=15, min=-0.25, max=0.25)
    assert bounded.run(feeds)["scale"] == pytest.approx(0.5 / 15)


def test_the_scale_of_weights_grows_until_their_bias_fits():
    inputs = {"stretch": np.log([3, 1]), "first_scale": [0.1, 1e-9], "first_zero": 0, "bias": [1, -4], "of_input": 0.5}
    model, feeds = grid(inputs, lowest=-7, highest=7)
    np.testing.assert_allclose(model.run(feeds)["scale"], [0.3, 8 / 2**30], rtol=1e-6)
