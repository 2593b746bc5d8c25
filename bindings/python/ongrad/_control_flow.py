"""Drives the core's building of an If, a Loop or a Scan."""

from typing import TYPE_CHECKING, Any

from . import _native
from ._convert import Handle, items_from, options_json
from ._errors import WrongTypeError
from ._parts import Output

if TYPE_CHECKING:
    from ._graph import Graph


def as_results(value: Any) -> list[Any]:
    return [] if value is None else list(value) if isinstance(value, (list, tuple)) else [value]


def as_condition(value: Any) -> Any:
    if isinstance(value, bool):
        raise WrongTypeError("the condition is a Python bool, not a tensor; to compare two tensors, use ops.Equal")
    return value


def like(example: Any, tensors: list[Output]) -> Any:
    """The tensors in the form of the example: a list, a tuple, one alone, or None."""
    if isinstance(example, (list, tuple)):
        return tensors if isinstance(example, list) else tuple(tensors)
    return None if example is None else tensors[0]


class Flow:
    def __init__(self, graph: "Graph", kind: str, name: str | None, inputs: list[Any], **options: int) -> None:
        self._graph = graph
        self._handle = _native.scope_begin_flow(
            graph._scope(name), kind, graph._operands(inputs), options_json(**options)
        )

    def arguments(self) -> list[Output]:
        return self._outputs(_native.flow_arguments(self._handle))

    def end_block(self, results: list[Any]) -> list[Output]:
        """Gives the flow's outputs after its last block."""
        outputs = _native.flow_end_block(self._handle, self._graph._operands(results))
        return [] if outputs is None else self._outputs(outputs)

    def _outputs(self, handles: Handle) -> list[Output]:
        return [self._graph._output(handle) for handle in items_from(handles)]
