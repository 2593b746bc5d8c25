"""The operator registry of a built library, for the generators beside this file."""

import ctypes
import json
import re
import sys
from collections.abc import Iterable
from typing import Any

Entry = dict[str, Any]

NOTICE = "Generated from the operator registry by ./dev generate. Do not edit."


def read_registry(library_path: str) -> list[Entry]:
    """The operators that a graph can be built from."""
    return [schema for schema in read_all_operators(library_path) if schema["buildable"]]


def read_all_operators(library_path: str) -> list[Entry]:
    return sorted(read_json(library_path, "ongrad_operators"), key=lambda schema: schema["name"])


def read_json(library_path: str, function: str) -> list[Entry]:
    """Through the C ABI alone, since each binding needs what its generator writes."""
    library = ctypes.CDLL(library_path)
    buffer, text, size = ctypes.c_void_p(), ctypes.c_char_p(), ctypes.c_uint64()
    library[function](ctypes.byref(buffer))
    library.ongrad_buffer_view(buffer, ctypes.byref(text), ctypes.byref(size))
    return list(json.loads(text.value or b""))


def snake_case(name: str) -> str:
    """MatMul gives mat_mul, GatherND gather_nd, and ReduceL2 reduce_l2."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])", "_", name).lower()


def refuse_clashes(schema: Entry, names: Iterable[str]) -> None:
    names = list(names)
    if len(set(names)) != len(names):
        sys.exit(f"{schema['name']}: these names clash: {names}")
