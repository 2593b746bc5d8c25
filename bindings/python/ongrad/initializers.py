# Generated from core/records by ./dev generate. Do not edit.
"""First values for `Graph.variable`. The graph's seed and the variable's name decide them."""

from ._initializer import Initializer
from ._public import publish

__all__ = [
    "Initializer",
    "glorot_normal",
    "glorot_uniform",
    "he_normal",
    "he_uniform",
    "normal",
    "ones",
    "orthogonal",
    "uniform",
    "zeros",
]


def zeros() -> Initializer:
    """All zeros."""
    return Initializer("zeros")


def ones() -> Initializer:
    """All ones."""
    return Initializer("ones")


def normal(mean: float = 0, std: float = 1) -> Initializer:
    """A normal distribution.

    mean: Its mean.
    std: Its standard deviation.
    """
    return Initializer("normal", mean=mean, std=std)


def uniform(low: float = 0, high: float = 1) -> Initializer:
    """A uniform distribution.

    low: Its lower bound.
    high: Its upper bound.
    """
    return Initializer("uniform", low=low, high=high)


def glorot_normal() -> Initializer:
    """Glorot's (Xavier's) normal distribution, with a variance of 2 / (inputs + outputs)."""
    return Initializer("glorot_normal")


def glorot_uniform() -> Initializer:
    """Glorot's (Xavier's) uniform distribution, with a variance of 2 / (inputs + outputs)."""
    return Initializer("glorot_uniform")


def he_normal() -> Initializer:
    """He's (Kaiming's) normal distribution, with a variance of 2 / inputs. The shape is [outputs, inputs, ...]."""
    return Initializer("he_normal")


def he_uniform() -> Initializer:
    """He's (Kaiming's) uniform distribution, with a variance of 2 / inputs. The shape is [outputs, inputs, ...]."""
    return Initializer("he_uniform")


def orthogonal(gain: float = 1) -> Initializer:
    """A random matrix with orthonormal rows, or columns if those are fewer. Axes after the first count as one.

    gain: What the matrix is multiplied by.
    """
    return Initializer("orthogonal", gain=gain)


__dir__ = publish(__name__)
