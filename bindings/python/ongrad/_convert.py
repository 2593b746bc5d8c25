"""Between Python's values and the C ABI's."""

import json
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike as NumPyLike
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._columns import array_from_pandas, is_pandas
from ._dlpack import SupportsDLPack, array_from_dlpack, float32_from_bfloat16
from ._errors import InvalidArgumentError, WrongTypeError

Array: TypeAlias = NDArray[Any]
ArrayLike: TypeAlias = NumPyLike | SupportsDLPack
Feeds: TypeAlias = Mapping[str, ArrayLike] | ArrayLike
Path: TypeAlias = str | os.PathLike[str]
Handle: TypeAlias = object
T = TypeVar("T")

_NAMES = "float16 float32 float64 int8 int16 int32 int64 uint8 uint16 uint32 uint64 bool".split()  # noqa: SIM905
DTYPES: dict[int, np.dtype[Any]] = {getattr(_native, name.upper()): np.dtype(name) for name in _NAMES}
_CODES = {dtype: code for code, dtype in DTYPES.items()}
DTYPES |= {_native.BFLOAT16: np.dtype(np.float32), _native.STRING: np.dtype(object)}  # NumPy has neither.
_MAPPINGS = (dict, Mapping)  # Naming dict skips the slower test of the abstract class.


def is_array(value: object) -> bool:
    """Whether it has a dtype of its own, as Python's numbers and lists do not."""
    return hasattr(value, "__array__") or hasattr(value, "__dlpack__")


def to_numpy(value: ArrayLike, role: str, name: str = "", takes_text: bool = False) -> Array:
    """Of any dtype, and over the same memory where that is possible."""
    if is_pandas(value):
        return array_from_pandas(value, _subject(role, name), takes_text)
    if hasattr(value, "__dlpack__") and not isinstance(value, np.ndarray):
        return array_from_dlpack(value, _subject(role, name))
    if isinstance(value, np.ma.MaskedArray) and np.ma.is_masked(value):
        raise InvalidArgumentError(f"{_subject(role, name)} has masked elements; fill them first")
    try:
        return np.asarray(value)
    except (ValueError, TypeError, RuntimeError) as error:
        raise InvalidArgumentError(f"{_subject(role, name)} is not an array: {error}") from None


def as_array(value: ArrayLike, role: str, name: str = "", takes_text: bool = False) -> Array:
    """The same array if the core can borrow it, and otherwise a copy that it can."""
    if type(value) is np.ndarray and value.dtype in _CODES and value.flags.c_contiguous:
        return value
    array = np.asarray(to_numpy(value, role, name, takes_text), order="C")
    if array.dtype in _CODES:
        return array
    if array.dtype.name == "bfloat16":  # from ml_dtypes
        return array.astype(np.float32)
    if array.dtype.name in ("int4", "uint4", "int2", "uint2"):  # likewise
        return array.astype(np.int8)
    if takes_text and array.dtype.kind in "UTO" and all(isinstance(item, str) for item in array.flat):
        return cast(Array, _string_tensor(array))  # which the native module takes wherever it takes an array
    if array.dtype.kind not in "biuf":
        raise InvalidArgumentError(
            f"{_subject(role, name)} has dtype {array.dtype}; expected floats, integers or bools"
        )
    return array.astype(f"={array.dtype.kind}{min(array.itemsize, 8)}")


def native_names(names: Iterable[str]) -> Handle:
    handle: Handle = _native.names_create()
    for name in names:
        _native.names_append(handle, name)
    return handle


def _string_tensor(array: Array) -> Handle:
    return _native.tensor_from_strings(np.array(array.shape, np.int64), native_names(array.flat))


def dtype_code(dtype: DTypeLike) -> int:
    try:
        return _CODES[np.dtype(dtype)]
    except (KeyError, TypeError):
        raise InvalidArgumentError(f"{dtype!r} is not a dtype of floats, integers or bools") from None


def whole_number(value: object, role: str) -> int:
    if not isinstance(value, numbers.Integral) or not -(2**63) <= int(value) < 2**63:
        raise InvalidArgumentError(f"{role} is {value!r}; expected a whole number that fits int64")
    return int(value)


def _subject(role: str, name: str) -> str:
    return f"{role} {name!r}" if name else f"the {role}"


def as_arrays(feeds: Feeds, role: str = "input") -> dict[str, Array]:
    """A bare array gets the empty name, which the core gives to a model's only input."""
    if type(feeds) is np.ndarray or not isinstance(feeds, _MAPPINGS):
        return {"": as_array(feeds, role, "", True)}
    arrays = {}
    for name, value in feeds.items():  # A comprehension would cost every step one more call.
        arrays[name] = as_array(value, role, name, True)
    return arrays


class _TensorMemory:
    """Keeps a tensor alive for as long as an array uses its memory."""

    def __init__(self, tensor: Handle, dtype: np.dtype[Any]) -> None:
        self._tensor = tensor
        self.__array_interface__ = {
            "version": 3,
            "typestr": dtype.str,
            "shape": _native.tensor_shape(tensor),
            "data": (_native.tensor_data(tensor), False),
        }


def array_from(tensor: Handle) -> Array:
    code = _native.tensor_dtype(tensor)
    if code == _native.STRING:
        return np.array(names_from(_native.tensor_strings(tensor)), object).reshape(_native.tensor_shape(tensor))
    if code == _native.BFLOAT16:
        return float32_from_bfloat16(np.asarray(_TensorMemory(tensor, np.dtype(np.uint16))))
    return np.asarray(_TensorMemory(tensor, DTYPES[code]))


def names_from(names: Handle) -> list[str]:
    return [_native.names_at(names, index) for index in range(_native.names_count(names))]


def items_from(handles: Handle) -> list[Any]:
    return [_native.list_at(handles, index) for index in range(_native.list_count(handles))]


def arrays_from(tensors: Handle) -> dict[str, Array]:
    names = names_from(_native.tensor_map_names(tensors))
    return {name: array_from(_native.tensor_map_get(tensors, name)) for name in names}


def json_from(buffer: Handle) -> Any:
    return json.loads(_native.buffer_view(buffer))


def _plain(value: Any) -> Any:
    if not is_array(value):
        raise TypeError
    return to_numpy(value, "option", takes_text=True).tolist()


def options_json(**options: object) -> str:
    members = []
    for key, value in options.items():
        try:
            members.append(f'"{key}":{json.dumps(value, allow_nan=False, default=_plain)}')
        except (TypeError, ValueError):
            raise InvalidArgumentError(f"{key} cannot be {value!r}") from None
    return "{" + ",".join(members) + "}"


def name_list(names: str | Iterable[str] | None) -> list[str] | None:
    if names is None:
        return None
    return [names] if isinstance(names, str) else list(expect(names, Iterable, "the list of names"))


def path_text(path: Path) -> str:
    return os.fsdecode(expect(path, (str, bytes, os.PathLike), "the path"))


def expect(value: T, kinds: type | tuple[type, ...], role: str) -> T:
    if not isinstance(value, kinds):
        expected = " or ".join(kind.__name__ for kind in (kinds if isinstance(kinds, tuple) else (kinds,)))
        raise WrongTypeError(f"{role} is of type {type(value).__name__}; expected {expected}")
    return value
