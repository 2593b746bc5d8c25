"""What a case is, and the inputs that cases are made of."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from building import run_onnxruntime
from onnx.reference import ReferenceEvaluator

_random = np.random.default_rng(0)


def run_reference(proto, feeds):
    with np.errstate(all="ignore"):
        return [np.asarray(y) for y in ReferenceEvaluator(proto).run(None, feeds)]


def computed_by(function):
    """An oracle for a node of one output that both runtimes lack or get wrong."""
    return lambda _, feeds: [np.asarray(function(*feeds.values()))]


@dataclass
class Case:
    inputs: tuple
    """A float64 input takes the float type under test. One of another float type keeps it."""
    attributes: dict
    opset: int
    outputs: int
    omitted: tuple
    """The outputs that the node leaves without a name."""
    fixed: tuple
    """The float inputs that have no gradient."""
    oracle: Callable
    """Takes the float32 model and its feeds, and returns the expected outputs."""
    formula: Callable | None
    """For an operator that gives only float32: its float output in float64, to take finite differences of."""
    tolerance: float
    """The absolute error allowed in values."""
    levels: int
    """The same for quantized integers."""


def case(
    *inputs,
    opset=21,
    outputs=1,
    omitted=(),
    fixed=(),
    oracle=run_onnxruntime,
    formula=None,
    tolerance=2e-6,
    levels=0,
    attributes=None,
    **more_attributes,
):
    """A list is an int64 input, and None is one that is left out."""
    arrays = tuple(np.array(x, np.int64) if isinstance(x, list) else x if x is None else np.asarray(x) for x in inputs)
    return Case(
        arrays, (attributes or {}) | more_attributes, opset, outputs, omitted, fixed, oracle, formula, tolerance, levels
    )


def each(*cases, **fields):
    """The cases, with the given fields set in all of them."""
    return [replace(one, **fields) for one in cases]


def real(*shape):
    return _random.standard_normal(shape)


def between(low, high, *shape):
    return _random.uniform(low, high, shape)


def positive(*shape):
    return between(0.5, 2, *shape)


def whole(*shape, dtype=np.int64):
    return _random.integers(-9, 10, shape).astype(dtype)


def natural(limit, *shape, dtype=np.int64):
    return _random.integers(0, limit, shape).astype(dtype)


def flags(*shape):
    return _random.random(shape) < 0.5


def floats(values):
    return np.array(values, np.float64)


def float32(values):
    """For an input that is float32 in every model."""
    return np.array(values, np.float32)


def int32(values):
    return np.array(values, np.int32)


def unary(make=real):
    return [case(make(2, 19)), case(make(), opset=9), case(make(0, 3))]


def unary_since(opset, make=real):
    return [case(make(2, 19), opset=max(opset, 21)), case(make(), opset=opset), case(make(0, 3), opset=max(opset, 22))]


def binary(make=real, **attributes):
    shapes = [((2, 3), (2, 3)), ((4, 1, 3), (5, 1)), ((), (2, 3)), ((2, 0), (1,))]
    return [case(make(*a), make(*b), **attributes) for a, b in shapes]


def texts(values):
    return np.array(values, object)
