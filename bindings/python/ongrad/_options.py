"""Keyword options that the core describes, in `_records.py`."""

import inspect
import textwrap
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

from ._convert import expect, name_list, path_text

Table: TypeAlias = Mapping[str, tuple[str, Any, str]]
"""The type, the default and the doc of each option."""
Function = TypeVar("Function", bound=Callable[..., Any])


def _group(group: Mapping[str, Any]) -> dict[str, Any]:
    return {**expect(group, Mapping, "a group"), "weights": name_list(group.get("weights"))}


_CONVERTERS: dict[str, Callable[[Any], object]] = {
    "[text]": name_list,
    "[metric]": name_list,
    "path": path_text,
    "[weight_group]": lambda groups: [_group(group) for group in expect(groups, Iterable, "groups")],
}


def plain_options(table: Table, options: Mapping[str, Any]) -> dict[str, Any]:
    """As JSON can hold them. Defaults are left out, so that ranks compare equal however they spell those."""
    plain = {name: value for name, value in options.items() if value is not None or name not in table}
    for name in plain.keys() & table.keys():
        kind, default, _ = table[name]
        if kind in _CONVERTERS:
            plain[name] = _CONVERTERS[kind](plain[name])
        elif type(plain[name]) is type(default) and plain[name] == default:
            del plain[name]
    return plain


def takes_options(table: Table) -> Callable[[Function], Function]:
    """Shows the options that a function takes as `**options` in its signature and its docstring."""

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        *own, others = signature.parameters.values()
        shown = [inspect.Parameter(name, others.KEYWORD_ONLY, default=value) for name, (_, value, _) in table.items()]
        vars(function)["__signature__"] = signature.replace(parameters=[*own, *shown, others])
        docs = (textwrap.fill(f"{name}: {doc}", 100, subsequent_indent="    ") for name, (_, _, doc) in table.items())
        function.__doc__ = "\n".join([inspect.getdoc(function) or "", "", *docs])
        return function

    return decorate
