import numbers
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from typing import Any, TypeAlias

from . import _native
from ._convert import (
    Array,
    ArrayLike,
    Handle,
    arrays_from,
    as_array,
    as_arrays,
    expect,
    items_from,
    names_from,
    options_json,
    whole_number,
)
from ._errors import InvalidArgumentError
from ._graph import SYMBOLIC, Gradient, Graph, as_list, as_output
from ._parts import IndexedSlices, Operation, Output, Variable
from ._reprs import call_repr
from .distributed import Communicator, _attach
from .schedules import Schedule

Setting: TypeAlias = float | Output | Callable[[], float | Output]
"""In a graph, it may be a scalar tensor, or a function that is called when an update is built."""
Rate: TypeAlias = Setting | Schedule
"""A schedule counts the updates."""


class AggregationMethod(IntEnum):
    """TensorFlow's choices. Ongrad always keeps a running sum."""

    ADD_N = 0
    DEFAULT = 0
    EXPERIMENTAL_TREE = 1
    EXPERIMENTAL_ACCUMULATE_N = 2


class Optimizer:
    """The base of the optimizers. Each `Trainer` has its own state; in a graph, the state is in slot variables.

    With a `communicator`, an update in a graph takes the sum of the ranks' gradients.
    """

    GATE_NONE, GATE_OP, GATE_GRAPH = range(3)

    def __init__(self, kind: str, communicator: Communicator | None, **settings: Any) -> None:
        self._settings = settings
        self._bound = {
            name: value for name, value in settings.items() if callable(value) or isinstance(value, SYMBOLIC)
        }
        fixed = {
            name: value._options if isinstance(value, Schedule) else value
            for name, value in settings.items()
            if name not in self._bound
        }
        self._handle = _native.optimizer_create(kind, options_json(bound=list(self._bound), **fixed))
        self._graphs: list[Graph] = []
        self._communicator = communicator
        _attach(_native.optimizer_set_communicator, self._handle, communicator)

    def update(
        self, state: Mapping[str, ArrayLike], gradient: ArrayLike, learning_rate: float, step: int
    ) -> dict[str, Array]:
        """One update on arrays, for a loop of your own. `step` counts from 1.

        `state` has "weight" and each slot. The result has their new values.
        """
        arrays = as_arrays(expect(state, Mapping, "state"), "the state's"), as_array(gradient, "gradient")
        rate = float(expect(learning_rate, numbers.Real, "learning_rate"))
        return arrays_from(_native.optimizer_update(self._handle, *arrays, rate, whole_number(step, "step")))

    def compute_gradients(
        self,
        loss: Any,
        var_list: Any = None,
        gate_gradients: int = GATE_OP,
        aggregation_method: int | None = None,
        grad_loss: Any = None,
        stop_gradients: Any = None,
        scale_loss_by_num_replicas: bool = False,
    ) -> list[tuple[Gradient, Output]]:
        """A (gradient, variable) pair for each of `var_list`. A gradient is dense, `IndexedSlices`, or None.

        `loss` is a tensor, differentiated as its sum, or a function that builds one. `var_list` is a nested list or a
        dict; by default it is every trainable variable, or those that the function reads. `grad_loss` is the gradient
        that arrives at the loss. `scale_loss_by_num_replicas` divides by the size of the communicator. The other two
        options are TensorFlow's, and change nothing here.
        """
        graph, request = _request(
            loss, var_list, gate_gradients, aggregation_method, grad_loss, stop_gradients, scale_loss_by_num_replicas
        )
        return graph._gradient_pairs(_native.optimizer_compute_gradients(self._handle, graph._scope(None), request))

    def apply_gradients(
        self, grads_and_vars: Iterable[tuple[Any, Output]], global_step: Variable | None = None, name: str | None = None
    ) -> Operation:
        """An operation that updates each variable whose gradient is not None, and adds 1 to `global_step`."""
        given = [expect(pair, (tuple, list), "an entry of grads_and_vars") for pair in grads_and_vars]
        pairs = [(gradient, as_output(variable, "a variable")) for gradient, variable in given]
        if not pairs:
            raise InvalidArgumentError("grads_and_vars is empty")
        gradients = [
            _native.gradient_create(variable._handle, *_gradient_parts(gradient)) for gradient, variable in pairs
        ]
        return self._add_update(_native.optimizer_apply_gradients, pairs[0][1].graph, gradients, global_step, name)

    def minimize(
        self,
        loss: Any,
        global_step: Variable | None = None,
        var_list: Any = None,
        gate_gradients: int = GATE_OP,
        aggregation_method: int | None = None,
        name: str | None = None,
        grad_loss: Any = None,
        stop_gradients: Any = None,
        scale_loss_by_num_replicas: bool = False,
    ) -> Operation:
        """`compute_gradients`, and then `apply_gradients`."""
        graph, request = _request(
            loss, var_list, gate_gradients, aggregation_method, grad_loss, stop_gradients, scale_loss_by_num_replicas
        )
        return self._add_update(_native.optimizer_minimize, graph, request, global_step, name)

    def get_slot(self, var: Output, name: str) -> Variable | None:
        """None until an update of the variable has been built."""
        slot = _native.optimizer_slot(self._handle, as_output(var, "var")._handle, name)
        return slot and var.graph._variable(slot)

    def get_slot_names(self) -> list[str]:
        return names_from(_native.optimizer_slot_names(self._handle))

    def variables(self) -> list[Variable]:
        """All its slots, sorted by name within each graph."""
        return [
            graph._variable(slot)
            for graph in self._graphs
            for slot in items_from(_native.optimizer_variables(self._handle, graph._handle))
        ]

    def _add_update(
        self, add: Callable[..., Handle], graph: Graph, what: Handle, global_step: Variable | None, name: str | None
    ) -> Operation:
        for setting, value in self._bound.items():
            _native.optimizer_bind(
                self._handle, setting, graph._operand(value() if callable(value) else value, ["float64"], setting)
            )
        counter = None if global_step is None else as_output(global_step, "global_step")._handle
        operation = graph._operation(add(self._handle, graph._scope(name), what, counter))
        if graph not in self._graphs:
            self._graphs.append(graph)
        graph._communicator = self._communicator or graph._communicator
        return operation

    def __repr__(self) -> str:
        return call_repr(self, self._settings)


def _request(
    loss: Any, var_list: Any, gate: int, aggregation: int | None, grad_loss: Any, stops: Any, scales: bool
) -> tuple[Graph, Handle]:
    options = options_json(
        only_read=callable(loss), gate_gradients=gate, aggregation_method=aggregation, scale_loss_by_num_replicas=scales
    )
    request = _native.gradient_request_create(options)
    variables = [] if var_list is None else as_list(var_list)
    if var_list is not None and not variables:
        raise InvalidArgumentError("var_list is empty")
    losses = [as_output(item, "the loss") for item in as_list(loss() if callable(loss) else loss)]
    if not losses:
        raise InvalidArgumentError("the loss is an empty list")
    graph = losses[0].graph
    graph._fill_request(request, losses, variables, None if isinstance(grad_loss, bool) else grad_loss, stops)
    return graph, request


def _gradient_parts(gradient: Any) -> tuple[Handle, Handle]:
    if isinstance(gradient, IndexedSlices):
        return gradient.values._handle, gradient.indices._handle
    return None if gradient is None else as_output(gradient, "a gradient")._handle, None
