"""Python's lists, dicts and None for a model's sequences, maps and optionals, which the core exchanges as "name[i]"."""

import itertools
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ._convert import Array, Feeds, expect

Port = dict[str, Any]


def _as_list(items: Iterable[Any], dtype: str) -> Array:
    """Python's whole numbers suit a map of floats too."""
    array = np.array(list(items), object if dtype == "string" else None)
    return array.astype(dtype) if dtype != "string" and (array.size == 0 or array.dtype.kind == "i") else array


def flat_inputs(feeds: Feeds, ports: list[Port]) -> Feeds:
    containers = [port for port in ports if port["sequence"] or port["optional"] or port["key_dtype"]]
    if not containers or not isinstance(feeds, Mapping):
        return feeds
    flat: dict[str, Any] = dict(feeds)
    for port in containers:
        name = port["name"]
        value = flat.pop(name, None)
        if value is not None and port["sequence"]:
            flat |= {f"{name}[{index}]": item for index, item in enumerate(expect(value, Iterable, f"input {name!r}"))}
        elif value is not None and port["key_dtype"]:
            entries = expect(value, Mapping, f"input {name!r}")
            flat[f"{name}[keys]"] = _as_list(entries.keys(), port["key_dtype"])
            flat[f"{name}[values]"] = _as_list(entries.values(), port["dtype"])
        elif value is not None:
            flat[name] = value
    return flat


def grouped_outputs(flat: dict[str, Array], ports: list[Port]) -> dict[str, Any]:
    if all(port["name"] in flat for port in ports):
        return flat
    return {port["name"]: flat[port["name"]] if port["name"] in flat else _container(flat, port) for port in ports}


def _container(flat: dict[str, Array], port: Port) -> list[Array] | None:
    names = (f"{port['name']}[{index}]" for index in itertools.count())
    items = [flat[name] for name in itertools.takewhile(flat.__contains__, names)]
    return None if port["optional"] and not items else items
