import inspect
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from .._convert import Array, ArrayLike, expect
from .._errors import Error, InvalidArgumentError, StateError
from .._library import get_device
from .._loss import LossEvaluation, evaluate_loss
from .._reprs import brief, call_repr
from ..optim import VelocitySGD

T = TypeVar("T")


class ConvergenceError(StateError):
    """The loss or a gradient is not finite."""


class EvaluationError(StateError):
    """The validation loss is not finite."""


class ProviderError(StateError):
    """The device is not a CPU."""


class NotFittedError(Error, AttributeError):
    """This needs `fit` first."""


class ConvergenceWarning(UserWarning):
    """A batch was skipped, since its loss or a gradient is not finite."""


class Tensor:
    """Stands where onnxcustom has an OrtValue. It shares the memory of its array."""

    def __init__(self, array: Array) -> None:
        self._array = array

    def numpy(self) -> Array:
        return self._array

    def shape(self) -> list[int]:
        return list(self._array.shape)

    def data_ptr(self) -> int:
        return int(self._array.ctypes.data)

    def device_name(self) -> str:
        return "cpu"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        return np.array(self._array, dtype) if copy else np.asarray(self._array, dtype)

    def __repr__(self) -> str:
        return f"Tensor({brief(self._array)})"


Writable: TypeAlias = Tensor | Array


class Settings:
    """An object whose constructor's arguments are its attributes."""

    @classmethod
    def _parameter_names(cls) -> list[str]:
        parameters = inspect.signature(cls).parameters.values()
        return [entry.name for entry in parameters if entry.kind not in (entry.VAR_POSITIONAL, entry.VAR_KEYWORD)]

    def __repr__(self) -> str:
        return call_repr(self, {name: getattr(self, name) for name in self._parameter_names() if hasattr(self, name)})


def select(choice: Any, base: type[T], aliases: Mapping[str, type[T]], options: Mapping[str, Any]) -> T:
    """An instance as it is, or a new one from an alias or a class name."""
    if isinstance(choice, base):
        return choice
    classes = {**aliases, **{cls.__name__: cls for cls in aliases.values()}}
    if not isinstance(choice, str) or choice not in classes:
        raise InvalidArgumentError(f"{choice!r} is not a {base.__name__}, nor one of {', '.join(classes)}")
    return classes[choice](**options)


def require_gpu(wanted: str) -> None:
    if get_device() == "cpu":
        raise ProviderError(f"{wanted} is not in use: Ongrad runs on the CPU until set_device chooses a GPU")


def check_device(device: object) -> None:
    if isinstance(device, str) and re.fullmatch(r"(gpu|cuda)(:\d+)?", device):
        require_gpu(f"the device {device!r}")
    elif device != "cpu":
        raise InvalidArgumentError(f"unknown device {device!r}; expected 'cpu'")


def random_generator(random_state: Any) -> np.random.Generator:
    """With no state it is seeded from NumPy's global generator, which `np.random.seed` controls."""
    if random_state is None or isinstance(random_state, np.random.RandomState):
        random_state = (random_state or np.random).randint(2**31)
    return np.random.default_rng(random_state)


def summed_loss(
    options: Mapping[str, Any], output: ArrayLike, target: ArrayLike, weight: ArrayLike | None
) -> LossEvaluation:
    return evaluate_loss(output=output, target=target, sample_weights=weight, reduction="sum", **options)


_rule = lru_cache(maxsize=16)(VelocitySGD)


def update_in_place(
    options: Mapping[str, Any], state: Mapping[str, Writable], gradient: ArrayLike, rate: float
) -> None:
    """One step on "weight" and any "velocity"."""
    targets = {name: np.asarray(expect(value, (Tensor, np.ndarray), f"the {name}")) for name, value in state.items()}
    for name, value in _rule(0, **options).update(targets, gradient, rate, 1).items():
        targets[name][...] = value
