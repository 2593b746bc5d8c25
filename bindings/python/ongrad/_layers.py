"""The one call behind the generated functions of `ongrad.layers`."""

from collections.abc import Sequence
from typing import TypeAlias

from . import _native
from ._convert import options_json
from ._graph import as_output
from ._parts import Inst, Output

Tensor: TypeAlias = Output | Inst


def add_layer(kind: str, inputs: Sequence[Tensor | None], name: str | None, **options: object) -> Output:
    x = as_output(inputs[0], f"the input of {kind}")
    others = [None if item is None else as_output(item, f"a tensor of {kind}")._handle for item in inputs[1:]]
    graph = x.graph
    return graph._output(_native.scope_layer(graph._scope(name), kind, [x._handle, *others], options_json(**options)))
