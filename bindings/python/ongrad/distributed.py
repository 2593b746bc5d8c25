"""Data-parallel training: every rank runs the same program, and each update is that of their joint batch."""

import ctypes
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol, Self

import numpy as np

from . import _native
from ._convert import (
    DTYPES,
    Array,
    ArrayLike,
    Handle,
    Path,
    array_from,
    as_array,
    expect,
    options_json,
    path_text,
    whole_number,
)
from ._errors import Error, WrongTypeError
from ._public import publish

__all__ = ["Communicator", "Engine", "init"]


class Engine(Protocol):
    """What moves bytes between the ranks, in place of MPI. Each method waits for the others, and keeps no array."""

    def all_reduce(self, numbers: Array, /) -> None:
        """Overwrites the numbers with their sums over the ranks, the same bits on each."""

    def all_gather(self, own: Array, everyones: Array, /) -> None:
        """Fills row k of `everyones` with the bytes of rank k."""

    def broadcast(self, data: Array, /) -> None:
        """Overwrites the bytes with those of rank 0."""


def _array_at(address: int | None, count: int, dtype: np.dtype[Any] = DTYPES[_native.UINT8]) -> Array:
    return np.frombuffer(memoryview((ctypes.c_char * (count * dtype.itemsize)).from_address(address or 0)), dtype)


_callbacks: list[object] = []  # The core may call them for as long as the process lives.


def _callback(function: Callable[..., None], *parameters: type[Any]) -> int | None:
    def guarded(_user: object, *arguments: Any) -> int | None:
        try:
            function(*arguments)
        except BaseException as error:
            message = ctypes.create_string_buffer(repr(error).encode(errors="replace"))
            _callbacks.append(message)
            return ctypes.addressof(message)
        return None

    native = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, *parameters)(guarded)
    _callbacks.append(native)
    return ctypes.cast(native, ctypes.c_void_p).value


class Communicator:
    """The ranks of a job, for a `Trainer`, a `DataLoader` or an optimizer. `init` or `from_engine` makes one."""

    def __init__(self, handle: Handle) -> None:
        if type(handle).__name__ != "PyCapsule":
            raise WrongTypeError("a Communicator is made by distributed.init or Communicator.from_engine")
        self._handle = handle

    @classmethod
    def from_engine(cls, engine: Engine, rank: int, size: int) -> Self:
        """Over an engine of your own, which then lives as long as the process."""
        if not all(callable(getattr(engine, name, None)) for name in ("all_reduce", "all_gather", "broadcast")):
            raise WrongTypeError("an engine needs the methods all_reduce, all_gather and broadcast")

        def all_reduce(data: int, count: int, dtype: int) -> None:
            engine.all_reduce(_array_at(data, count, DTYPES[dtype]))

        def all_gather(own: int, everyones: int, count: int) -> None:
            engine.all_gather(_array_at(own, count), _array_at(everyones, size * count).reshape(size, count))

        def broadcast(data: int, count: int) -> None:
            engine.broadcast(_array_at(data, count))

        address, count = ctypes.c_void_p, ctypes.c_uint64
        callbacks = (
            _callback(all_reduce, address, count, ctypes.c_int32),
            _callback(all_gather, address, address, count),
            _callback(broadcast, address, count),
        )
        return cls(
            _native.communicator_create(whole_number(rank, "rank"), whole_number(size, "size"), *callbacks, 0, 0)
        )

    @property
    def rank(self) -> int:
        """From 0."""
        return int(_native.communicator_rank(self._handle))

    @property
    def size(self) -> int:
        """How many ranks there are."""
        return int(_native.communicator_size(self._handle))

    def sum(self, value: ArrayLike) -> Array:
        """Of each rank's floats. Every rank must call it, so it also waits for them."""
        try:
            array = as_array(value, "value")
        except Exception as error:
            _share(error, self)
            raise
        return array_from(_native.communicator_sum(self._handle, array))

    def fail(self, message: str) -> None:
        """In place of a step that this rank cannot begin. It raises an error, as that step does on the other ranks."""
        _native.communicator_fail(self._handle, message)

    def __repr__(self) -> str:
        return f"Communicator(rank={self.rank}, size={self.size})"


def init(*, plugin: Path | None = None) -> Communicator:
    """All the ranks that `mpirun` or `srun` has started. It starts MPI unless the process has.

    `plugin` is the path of Ongrad's MPI plug-in. By default it is ONGRAD_MPI_PLUGIN, or the one for the launcher.
    """
    return Communicator(_native.distributed_init(options_json(plugin=None if plugin is None else path_text(plugin))))


def _share(error: Exception, communicator: Communicator | None) -> None:
    """For an error that comes before the core is called, where the other ranks would wait for this one."""
    if communicator is not None:
        with suppress(Error):
            communicator.fail(ascii(error))


def _attach(set_communicator: Callable[[Handle, Handle], None], owner: Handle, to: Communicator | None) -> None:
    if to is not None:
        set_communicator(owner, expect(to, Communicator, "communicator")._handle)


__dir__ = publish(__name__)
