"""Arrays over the memory of DLPack tensors. NumPy's own reader lacks bfloat16, and before 2.1 read-only tensors."""

import ctypes
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ._errors import InvalidArgumentError


class SupportsDLPack(Protocol):
    def __dlpack__(self) -> Any: ...

    def __dlpack_device__(self) -> Any: ...


class _Tensor(ctypes.Structure):
    """DLTensor of dlpack.h, with which a DLManagedTensor begins."""

    _fields_ = (
        ("data", ctypes.c_size_t),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    )


class _VersionedTensor(ctypes.Structure):
    """DLManagedTensorVersioned. Another major version may move all but the first four fields."""

    _fields_ = (
        ("major", ctypes.c_uint32),
        ("minor", ctypes.c_uint32),
        ("manager_ctx", ctypes.c_void_p),
        ("deleter", ctypes.c_void_p),
        ("flags", ctypes.c_uint64),
        ("tensor", _Tensor),
    )


_capsule_name = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(("PyCapsule_GetName", ctypes.pythonapi))
_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)

_HOST_DEVICES = (1, 3, 11)  # the CPU, and its memory when CUDA or ROCm has pinned that
_DEVICE_NAMES = {2: "CUDA", 4: "OpenCL", 7: "Vulkan", 8: "Metal", 10: "ROCm", 13: "CUDA", 14: "oneAPI"}
_BFLOAT16 = (4, 16)
_TYPES = {
    (code, 8 * size): f"={kind}{size}"
    for code, kind, sizes in ((0, "i", (1, 2, 4, 8)), (1, "u", (1, 2, 4, 8)), (2, "f", (2, 4, 8)), (6, "b", (1,)))
    for size in sizes
} | {_BFLOAT16: "=u2"}


class _Memory:
    """Holds the capsule without consuming it, so the capsule frees the tensor once no array uses that."""

    def __init__(self, capsule: object, tensor: _Tensor, dtype: np.dtype[Any]) -> None:
        self._capsule = capsule
        shape = tuple(tensor.shape[: tensor.ndim])
        self.__array_interface__ = {
            "version": 3,
            "typestr": dtype.str,
            "shape": shape,
            "strides": tuple(step * dtype.itemsize for step in tensor.strides[: tensor.ndim])
            if tensor.strides
            else None,
            "data": b"" if 0 in shape else (tensor.data + tensor.byte_offset, True),  # An empty one has no address.
        }


def float32_from_bfloat16(bits: NDArray[np.uint16]) -> NDArray[np.float32]:
    wide = bits.astype(np.uint32)
    wide <<= 16
    return wide.view(np.float32)


def _export(value: Any) -> object:
    device, _ = value.__dlpack_device__()
    if device not in _HOST_DEVICES:
        name = _DEVICE_NAMES.get(device, f"type {int(device)}")
        raise BufferError(
            f"it is on a {name} device, and Ongrad takes arrays from the CPU's memory; copy it there first"
        )
    # DLPack can say neither. PyTorch refuses to export the first, and drops the sign of the second.
    if getattr(value, "requires_grad", False):
        value = value.detach()
    if hasattr(value, "resolve_neg"):
        value = value.resolve_neg()
    try:
        return value.__dlpack__(max_version=(1, 0))
    except TypeError:  # The standard's way to ask a producer from before version 1.
        return value.__dlpack__()


def _tensor_in(capsule: object) -> _Tensor:
    name = _capsule_name(capsule)
    if name == b"dltensor":
        return _Tensor.from_address(_capsule_pointer(capsule, name))
    if name != b"dltensor_versioned":
        raise BufferError("its capsule holds no DLPack tensor")
    versioned = _VersionedTensor.from_address(_capsule_pointer(capsule, name))
    if versioned.major != 1:
        raise BufferError(f"it has DLPack version {versioned.major}; expected 1")
    tensor: _Tensor = versioned.tensor
    return tensor


def array_from_dlpack(value: object, subject: str) -> NDArray[Any]:
    """Read-only, and with no copy except of bfloat16."""
    try:
        capsule = _export(value)
        tensor = _tensor_in(capsule)
    except (AttributeError, BufferError, RuntimeError, TypeError, ValueError) as error:
        raise InvalidArgumentError(f"{subject} cannot be read: {error}") from None
    kind = tensor.code, tensor.bits
    if kind not in _TYPES or tensor.lanes != 1:
        raise InvalidArgumentError(
            f"{subject} has DLPack's dtype {tensor.code} of {tensor.bits * tensor.lanes} bits; "
            "expected floats of 16 bits or more, integers or bools"
        )
    array = np.asarray(_Memory(capsule, tensor, np.dtype(_TYPES[kind])))
    return float32_from_bfloat16(array) if kind == _BFLOAT16 else array
