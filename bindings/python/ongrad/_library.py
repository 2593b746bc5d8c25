from typing import Any

from . import _native
from ._convert import json_from, whole_number


def set_num_threads(count: int) -> None:
    """Sets how many threads a computation uses, the caller's included. Results do not depend on it."""
    _native.set_num_threads(whole_number(count, "the thread count"))


def get_num_threads() -> int:
    """By default ONGRAD_NUM_THREADS, or else the number of cores that this process may use."""
    return int(_native.get_num_threads())


def instruction_set() -> str:
    """The kernels in use: "avx512", "avx2", "sse", "neon" or "reference". ONGRAD_ISA forces one."""
    return str(_native.instruction_set())


def operators() -> list[dict[str, Any]]:
    """Every operator, with its inputs, outputs and attributes at the newest opset."""
    return list(json_from(_native.operators()))
