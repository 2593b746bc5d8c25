"""Turning Python's values into the operands and attributes of operators."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from . import _native
from ._convert import Array, Handle, as_array, dtype_code, is_array
from ._errors import InvalidArgumentError


def literal(value: Any, role: str, beside: Sequence[DTypeLike] = ()) -> Array:
    """An array keeps its dtype. Python's own floats become float32, unless the dtypes `beside` them need more."""
    array = as_array(value, role)
    if is_array(value) or array.dtype != np.float64:
        return array
    if array.size == 0:
        return array.astype(np.int64)  # An empty list is a shape or axes far more often than data.
    dtypes = [np.dtype(dtype) for dtype in beside]
    with np.errstate(over="ignore"):
        narrow = array.astype(np.float32)
    becomes_another_integer = any(dtype.kind in "iu" for dtype in dtypes) and np.any(
        (narrow != array) & (narrow == np.floor(narrow))
    )
    return array if np.float64 in dtypes or becomes_another_integer else narrow


def attributes_handle(attributes: Mapping[str, Any]) -> Handle:
    handle = _native.attributes_create()
    for name, value in attributes.items():
        if value is not None:
            _set_attribute(handle, name, value.decode() if isinstance(value, bytes) else value)
    return handle


def _set_attribute(handle: Handle, name: str, value: Any) -> None:
    if isinstance(value, str):
        _native.attributes_set_string(handle, name, value)
    elif isinstance(value, (list, tuple)) and value and all(isinstance(item, str) for item in value):
        for item in value:
            _native.attributes_append_string(handle, name, item)
    elif name == "value":  # ONNX's only tensor attributes have this name.
        _native.attributes_set_tensor(handle, name, literal(value, f"attribute {name}"))
    elif isinstance(value, (type, np.dtype)):
        _native.attributes_set_int(handle, name, dtype_code(value))
    else:
        _set_numbers(handle, name, as_array(value, "attribute", name))


def _set_numbers(handle: Handle, name: str, array: Array) -> None:
    is_float = array.dtype.kind == "f" and array.size > 0
    if array.ndim > 1:
        raise InvalidArgumentError(f"attribute {name!r} has the shape {list(array.shape)}; expected a number or a list")
    if array.ndim == 0 and is_float:
        _native.attributes_set_float(handle, name, float(array))
    elif array.ndim == 0:
        _native.attributes_set_int(handle, name, int(array.astype(np.int64)))
    elif is_float:
        _native.attributes_set_floats(handle, name, array.astype(np.float32))
    else:
        _native.attributes_set_ints(handle, name, array.astype(np.int64))
