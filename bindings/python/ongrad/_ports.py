"""Python's lists and None for a model's sequences and optionals, which the core exchanges as "name[i]"."""

import itertools
from collections.abc import Iterable, Mapping
from typing import Any

from ._convert import Array, Feeds, expect

Port = dict[str, Any]


def flat_inputs(feeds: Feeds, ports: list[Port]) -> Feeds:
    containers = [port for port in ports if port["sequence"] or port["optional"]]
    if not containers or not isinstance(feeds, Mapping):
        return feeds
    flat: dict[str, Any] = dict(feeds)
    for port in containers:
        name = port["name"]
        value = flat.pop(name, None)
        if value is not None and port["sequence"]:
            flat |= {f"{name}[{index}]": item for index, item in enumerate(expect(value, Iterable, f"input {name!r}"))}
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
