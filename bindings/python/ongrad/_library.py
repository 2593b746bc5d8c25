from typing import Any

from . import _native
from ._convert import json_from, options_json, whole_number
from ._records import Device


def set_num_threads(count: int) -> None:
    """Sets how many threads a computation uses, the caller's included. Results do not depend on it."""
    _native.set_num_threads(whole_number(count, "the thread count"))


def get_num_threads() -> int:
    """By default ONGRAD_NUM_THREADS, or else the number of cores that this process may use."""
    return int(_native.get_num_threads())


def set_limits(
    *,
    nesting: int | None = None,
    rank: int | None = None,
    nodes: int | None = None,
    iterations: int | None = None,
    memory: int | None = None,
) -> None:
    """Changes, for the whole process, past what a model is refused. `memory` counts bytes."""
    _native.set_limits(options_json(nesting=nesting, rank=rank, nodes=nodes, iterations=iterations, memory=memory))


def get_limits() -> dict[str, int]:
    """The arguments of `set_limits` that hold now."""
    return dict(json_from(_native.get_limits()))


def instruction_set() -> str:
    """The kernels in use: "avx512", "avx2", "sse", "neon" or "reference". ONGRAD_ISA forces one."""
    return str(_native.instruction_set())


def devices() -> list[Device]:
    """The CPU, and then each device that Vulkan offers, the best first."""
    return [Device(**each) for each in json_from(_native.devices())]


def set_device(name: str) -> None:
    """Sets where models and graphs run, and new trainers train: "cpu", "gpu", "software", or a name from `devices`."""
    _native.set_device(name)


def get_device() -> str:
    """That device's name. By default it is the one that ONGRAD_DEVICE chooses, or else "cpu"."""
    return str(_native.get_device())


def operators() -> list[dict[str, Any]]:
    """Every operator, with its inputs, outputs and attributes at the newest opset."""
    return list(json_from(_native.operators()))
