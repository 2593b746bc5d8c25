"""Operators that are written in Python."""

import ctypes
import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from . import _native
from ._convert import (
    DTYPES,
    Array,
    ArrayLike,
    array_from,
    arrays_from,
    as_array,
    dtype_code,
    expect,
    is_array,
    items_from,
    whole_number,
)
from ._errors import InvalidArgumentError, WrongTypeError, keep_callback_error

Attributes: TypeAlias = dict[str, Any]
Infer: TypeAlias = Callable[
    [list[tuple[np.dtype[Any], tuple[int, ...]]], Attributes], Iterable[tuple[DTypeLike, Sequence[int]]]
]
Forward: TypeAlias = Callable[[list[Array], Attributes], Iterable[ArrayLike]]
Backward: TypeAlias = Callable[[list[Array], list[Array], list[Array], Attributes], Iterable[ArrayLike | None]]

_operators: dict[int, dict[str, Any]] = {}  # Models may call these for as long as the process lives.
_keys = itertools.count(1)


def _attributes(call: int) -> Attributes:
    arrays = arrays_from(_native.call_attributes(call))
    return {
        name: array.tolist() if array.ndim == 0 or array.dtype == object else array for name, array in arrays.items()
    }


def _arrays(tensors: object) -> list[Array]:
    return [array_from(tensor) for tensor in items_from(tensors)]


def _listed(answer: Any, role: str) -> list[Any]:
    if is_array(answer) or not isinstance(answer, Iterable):
        raise WrongTypeError(f"{role} returned {type(answer).__name__}; expected a list")
    return list(answer)


def _infer(infer: Infer, call: int) -> None:
    given = (_native.call_input_type(call, index) for index in range(_native.call_input_count(call)))
    types = [(DTYPES[code], shape) for code, shape in given]
    for entry in _listed(infer(types, _attributes(call)), "infer"):
        if not isinstance(entry, (tuple, list)) or len(entry) != 2:
            raise InvalidArgumentError(f"infer returned {entry!r} for an output; expected (dtype, shape)")
        sizes = [whole_number(size, "a dimension from infer") for size in _listed(entry[1], "as a shape, infer")]
        _native.call_add_type(call, dtype_code(entry[0]), np.array(sizes, np.int64))


def _answer(call: int, results: Any, role: str) -> None:
    for result in _listed(results, role):
        _native.call_add_result(call, None if result is None else as_array(result, f"result of {role}"))


def _forward(forward: Forward, call: int) -> None:
    _answer(call, forward(_arrays(_native.call_inputs(call)), _attributes(call)), "forward")


def _backward(backward: Backward, call: int) -> None:
    inputs, outputs, gradients = (
        _arrays(tensors(call)) for tensors in (_native.call_inputs, _native.call_outputs, _native.call_gradients)
    )
    _answer(call, backward(inputs, outputs, gradients, _attributes(call)), "backward")


def _entry_point(role: str, adapter: Callable[[Any, int], None]) -> Any:
    def guarded(key: int, call: int) -> None:
        try:
            adapter(_operators[key][role], call)
        except BaseException as error:
            keep_callback_error(error)
            _native.call_fail(call, ascii(error))

    return ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)(guarded)


_ENTRY_POINTS = {
    "infer": _entry_point("infer", _infer),
    "forward": _entry_point("forward", _forward),
    "backward": _entry_point("backward", _backward),
}


def register_operator(
    domain: str, name: str, *, infer: Infer, forward: Forward, backward: Backward | None = None
) -> None:
    """Defines an operator for the graphs that are built, and the files that are loaded, from now on.

    infer(types, attributes) gives a (dtype, shape) pair for each output, from those of the inputs.
    forward(inputs, attributes) gives an array for each output.
    backward(inputs, outputs, gradients, attributes) gives the gradient of each input, or None where it has none.

    The same inputs must give the same results. An exception fails the call that led to it, and changes nothing.
    """
    callbacks = {"infer": infer, "forward": forward} | ({} if backward is None else {"backward": backward})
    for role, callback in callbacks.items():
        if not callable(callback):
            raise WrongTypeError(f"{role} is of type {type(callback).__name__}; expected a function")
    addresses = [
        ctypes.cast(entry, ctypes.c_void_p).value if role in callbacks else 0 for role, entry in _ENTRY_POINTS.items()
    ]
    key = next(_keys)
    _operators[key] = callbacks
    try:
        _native.register_operator(expect(domain, str, "domain"), expect(name, str, "name"), *addresses, 0, key)
    except Exception:
        del _operators[key]
        raise
