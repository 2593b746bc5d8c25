import os
import subprocess
import sys

import numpy as np
import ongrad as og
import pytest
import upstream
from building import normal
from ongrad import ops
from upstream import array

CASES = upstream.load("fake_quant")["cases"]
ORDER = ("gradients", "inputs", "min", "max")


def inputs_of(case):
    return [array(case["inputs"][name]) for name in ORDER if name in case["inputs"]]


@upstream.each([case for case in CASES if "outputs" in case])
def test_bits_match_tensorflow(case):
    g = og.Graph()
    feeds = {g.input("x", "float32"): value for value in inputs_of(case)}
    inst = getattr(ops, case["op"])(*feeds, **case["attributes"])
    for name, expected in case["outputs"].items():
        np.testing.assert_array_equal(g.run(getattr(inst, name), feeds), array(expected), strict=True)


@pytest.mark.parametrize("isa", ["reference", "neon" if og.instruction_set() == "neon" else "sse"])
def test_bits_match_on_other_instruction_sets(isa):
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        f"{__file__}::test_bits_match_tensorflow",
    ]
    result = subprocess.run(command, env=os.environ | {"ONGRAD_ISA": isa}, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@upstream.each([case for case in CASES if "error" in case])
def test_what_tensorflow_refuses(case):
    with pytest.raises(og.InvalidArgumentError, match=case["op"]):
        og.run_op(case["op"], *inputs_of(case), **case["attributes"])


@upstream.each([case for case in CASES if "outputs" in case and case["op"].endswith("Gradient")])
def test_the_gradient_of_each_operator_is_its_gradient_operator(case):
    g = og.Graph()
    dy, *xs = map(g.constant, inputs_of(case))
    y = g.add(case["op"].removesuffix("Gradient"), xs, **case["attributes"])
    for actual, expected in zip(g.run(g.gradients([y], xs, [dy])), case["outputs"].values(), strict=True):
        np.testing.assert_array_equal(actual, array(expected), strict=True)


@pytest.mark.parametrize(("low", "high"), [(1, 1), (2, -1), (np.nan, 1), (0, np.inf)])
def test_a_range_with_no_levels_is_refused_in_a_run(low, high):
    g = og.Graph()
    lows, highs = g.variable("lows", [-1.0, low]), g.variable("highs", [1.0, high])
    y = ops.FakeQuantWithMinMaxVarsPerChannel(normal(3, 2), lows, highs).outputs
    with pytest.raises(og.InvalidArgumentError, match=r"min \S+ at \[1\] is not below max"):
        g.run(y)


def test_nan_and_infinity():
    x, dy = np.array([np.nan, np.inf, -np.inf, 0], "f"), np.array([1, 2, 4, np.inf], "f")
    np.testing.assert_array_equal(og.run_op("FakeQuantWithMinMaxVars", x, 0, 255)[0], [np.nan, 255, 0, 0])
    dx, d_min, d_max = og.run_op("FakeQuantWithMinMaxVarsGradient", dy, x, 0, 255)
    assert (dx.tolist(), d_min, d_max) == ([0, 0, 0, np.inf], 4, 2)


def test_the_per_channel_gradient_takes_any_rank():
    x = np.full((1, 2, 1, 2, 2), 9, "f")
    _, _, d_max = og.run_op("FakeQuantWithMinMaxVarsPerChannelGradient", x, x, [0, 0], [1, 10])
    assert d_max.tolist() == [36, 0]
