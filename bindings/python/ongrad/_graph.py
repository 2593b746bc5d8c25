from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from threading import local
from typing import Any, Unpack, overload

import numpy as np
from numpy.typing import DTypeLike

from . import _native
from ._columns import is_pandas
from ._control_flow import Flow, as_condition, as_results, like
from ._convert import (
    Array,
    ArrayLike,
    Handle,
    Path,
    array_from,
    as_array,
    dtype_code,
    expect,
    is_array,
    items_from,
    options_json,
    path_text,
    whole_number,
)
from ._errors import InvalidArgumentError, WrongTypeError
from ._frames import array_for
from ._initializer import Initializer
from ._model import Model
from ._operands import attributes_handle, literal
from ._parts import (
    Arithmetic,
    IndexedSlices,
    IndexedSlicesValue,
    Input,
    Inst,
    Operand,
    Operation,
    Output,
    PartitionedVariable,
    Variable,
)
from ._records import LossName, LossOptions
from ._reprs import call_repr
from .distributed import Communicator, _share

Gradient = Output | IndexedSlices | None
SYMBOLIC = (Arithmetic, Operation, Inst)


@dataclass(frozen=True)
class Partitioner:
    num_shards: int
    axis: int


def fixed_size_partitioner(num_shards: int, axis: int = 0) -> Partitioner:
    """Cuts a variable into at most this many parts, of which the first are one longer where it does not divide."""
    return Partitioner(num_shards, axis)


def as_output(value: object, role: str) -> Output:
    if isinstance(value, IndexedSlices):
        return value.to_dense()
    if isinstance(value, (Inst, Operation)):
        return as_operation(value, role).output()
    if not isinstance(value, Output):
        raise WrongTypeError(f"{role} is of type {type(value).__name__}; expected a tensor of a graph")
    return value


def as_operation(value: object, role: str) -> Operation:
    if isinstance(value, Operation):
        return value
    return value.op if isinstance(value, Inst) else as_output(value, role).operation


def as_list(value: Any) -> list[Any]:
    """Flattens nested lists. A mapping gives its values, in the order of its sorted keys."""
    if isinstance(value, Mapping):
        value = [value[key] for key in sorted(value, key=lambda key: (type(key).__name__, key))]
    if isinstance(value, (*SYMBOLIC, np.ndarray, str)) or not isinstance(value, Iterable):
        return [value]
    return [leaf for item in value for leaf in as_list(item)]


class Graph:
    """A computation that is built one operation at a time, with the functions of `ongrad.ops`.

    A call that fails leaves the graph as it was. `seed` decides the first weights of layers, and the dropout masks.
    """

    def __init__(self, seed: int = 0) -> None:
        if whole_number(seed, "seed") < 0:
            raise InvalidArgumentError(f"seed is {seed}; expected 0 or more")
        self._handle = _native.graph_create()
        _native.graph_set_seed(self._handle, int(seed))
        self._root = _native.graph_root_scope(self._handle)
        self._current = local()
        self._communicator: Communicator | None = None  # of an optimizer's updates
        self._operations: dict[str, Operation] = {}
        self._outputs: dict[tuple[Operation, int], Output] = {}

    def input(self, name: str, dtype: DTypeLike, shape: Sequence[int | None] | None = None) -> Output:
        """A tensor that each run feeds. None leaves a dimension free, or the whole shape."""
        sizes = None
        if shape is not None:
            sizes = np.array(
                [
                    -1 if size is None else whole_number(size, "a dimension")
                    for size in expect(shape, Iterable, "shape")
                ],
                np.int64,
            )
        return self._output(_native.scope_input(self._scope(name), dtype_code(dtype), sizes))

    def constant(self, value: ArrayLike, *, name: str | None = None) -> Output:
        return self._output(_native.scope_constant(self._scope(name), literal(value, "value")))

    @overload
    def variable(
        self,
        name: str,
        initial: ArrayLike | None = None,
        *,
        shape: Sequence[int] | None = None,
        initializer: Initializer | None = None,
        dtype: DTypeLike | None = None,
        trainable: bool | None = None,
        constraint: Callable[[Variable], Operand] | None = None,
        partitioner: None = None,
    ) -> Variable: ...

    @overload
    def variable(
        self,
        name: str,
        initial: ArrayLike | None = None,
        *,
        shape: Sequence[int] | None = None,
        initializer: Initializer | None = None,
        dtype: DTypeLike | None = None,
        trainable: bool | None = None,
        constraint: Callable[[Variable], Operand] | None = None,
        partitioner: Partitioner,
    ) -> PartitionedVariable: ...

    def variable(
        self,
        name: str,
        initial: ArrayLike | None = None,
        *,
        shape: Sequence[int] | None = None,
        initializer: Initializer | None = None,
        dtype: DTypeLike | None = None,
        trainable: bool | None = None,
        constraint: Callable[[Variable], Operand] | None = None,
        partitioner: Partitioner | None = None,
    ) -> Variable:
        """A variable with a copy of `initial`, or one of a `shape` that an `initializer` fills.

        The second kind is float32 unless `dtype` says otherwise. Floats are trainable by default.
        `constraint` builds, from the variable or each part, the value that it takes after an optimizer's update.
        """
        expect(partitioner, (Partitioner, type(None)), "partitioner")
        cuts = {} if partitioner is None else {"partitions": partitioner.num_shards, "axis": partitioner.axis}
        if (initial is None) == (initializer is None) or (shape is None) != (initializer is None):
            raise InvalidArgumentError("a variable needs an initial value, or else a shape and an initializer")
        if initializer is None or shape is None:
            value = literal(initial if dtype is None else np.asarray(initial, dtype), "initial value")
            handle = _native.scope_variable(self._scope(name), value, options_json(trainable=trainable, **cuts))
        else:
            drawn = expect(initializer, Initializer, "initializer")._options
            sizes = np.array([whole_number(size, "a dimension") for size in expect(shape, Iterable, "shape")], np.int64)
            options = options_json(initializer=drawn, trainable=trainable, **cuts)
            code = dtype_code(np.float32 if dtype is None else dtype)
            handle = _native.scope_initialized_variable(self._scope(name), code, sizes, options)
        variable = self._variable(handle)
        if constraint is not None:
            with self.control_dependencies(None):
                for part in variable if isinstance(variable, PartitionedVariable) else [variable]:
                    _native.variable_set_constraint(part._handle, as_output(constraint(part), "the constraint")._handle)
        return variable

    def add(
        self,
        op_type: str,
        inputs: Iterable[Any] = (),
        *,
        name: str | None = None,
        domain: str | None = None,
        **attributes: Any,
    ) -> Operation:
        """Adds an operator by name. An optional input that is left out is None. One of your own needs its `domain`."""
        op_type = op_type if domain is None else f"{domain}.{op_type}"
        inputs = [
            as_output(item, "an input") if isinstance(item, SYMBOLIC) else item
            for item in expect(inputs, Iterable, "inputs")
        ]
        beside = [item.dtype for item in inputs if isinstance(item, Output)]
        operands = [
            None if item is None else self._operand(item, beside, f"input {index} of {op_type}")
            for index, item in enumerate(inputs)
        ]
        return self._operation(_native.scope_add(self._scope(name), op_type, operands, attributes_handle(attributes)))

    def loss(
        self,
        loss: LossName,
        output: Any,
        target: Any,
        sample_weights: Any = None,
        *,
        name: str | None = None,
        **options: Unpack[LossOptions],
    ) -> Output:
        """A loss of `Trainer`, with the same options, as a scalar. "cross_entropy" takes labels, or soft labels."""
        operands = self._operands([output, target] + ([] if sample_weights is None else [sample_weights]))
        return self._output(_native.scope_loss(self._scope(name), operands, options_json(loss=loss, **options)))

    def cond(
        self, condition: Any, if_true: Callable[[], Any], if_false: Callable[[], Any], *, name: str | None = None
    ) -> Any:
        """The results of one of two functions, which each build a tensor or a list. A run computes only that one."""
        flow = Flow(self, "cond", name, [as_condition(condition)])
        first = if_true()
        flow.end_block(as_results(first))
        return like(first, flow.end_block(as_results(if_false())))

    def while_loop(
        self, condition: Callable[..., Any], body: Callable[..., Any], initial: Any, *, name: str | None = None
    ) -> Any:
        """Replaces some values with `body(*values)` while `condition(*values)` holds, and gives the last ones.

        `initial` is a tensor, or a list or tuple of them. Each keeps its dtype and its shape.
        """
        flow = Flow(self, "while_loop", name, as_results(initial))
        flow.end_block([as_condition(condition(*flow.arguments()))])
        flow.end_block(as_results(body(*flow.arguments())))
        return like(initial, flow.end_block([as_condition(condition(*flow.arguments()))]))

    def scan(
        self, body: Callable[[Any, Any], tuple[Any, Any]], initial: Any, rows: Any, *, name: str | None = None
    ) -> tuple[Any, Any]:
        """Goes along axis 0 of `rows`, with `state, output = body(state, row)`. Gives the last state, and the outputs.

        A state, a row and an output are each a tensor, or a list or tuple of them. A state or an output may be None.
        """
        count = len(as_results(initial))
        flow = Flow(self, "scan", name, as_results(initial) + as_results(rows), states=count)
        arguments = flow.arguments()
        answer = body(like(initial, arguments[:count]), like(rows, arguments[count:]))
        if not isinstance(answer, (tuple, list)) or len(answer) != 2 or len(as_results(answer[0])) != count:
            raise InvalidArgumentError("the body of scan must return (state, output), with a state like the first")
        results = flow.end_block(as_results(answer[0]) + as_results(answer[1]))
        return like(initial, results[:count]), like(answer[1], results[count:])

    def group(self, *operations: Any, name: str | None = None) -> Operation:
        """One operation that runs all of these."""
        with self.control_dependencies(operations):
            return self.add("NoOp", name=name)

    def name_scope(self, name: str) -> AbstractContextManager[None]:
        """Within it, names begin with "name/", or with "name_1/" and so on if that scope exists."""
        return self._entering(_native.scope_sub_scope, name)

    def control_dependencies(self, operations: Iterable[Any] | None) -> AbstractContextManager[None]:
        """Within it, new operations wait for these too, and see their writes. None clears the dependencies."""
        if operations is None:
            return self._entering(_native.scope_with_no_control_dependencies)
        handles = [as_operation(item, "a control dependency")._handle for item in as_list(operations)]
        return self._entering(_native.scope_with_control_dependencies, handles)

    def device(self, name: str) -> AbstractContextManager[None]:
        """Only records the name, and refuses any device but a CPU."""
        return self._entering(_native.scope_with_device, name)

    def gradients(
        self,
        ys: Any,
        xs: Any,
        grad_ys: Any = None,
        stop_gradients: Any = None,
        *,
        name: str | None = None,
        sparse: bool = True,
    ) -> list[Gradient]:
        """The gradient of the sum of `ys` for each of `xs`, or None where there is no path.

        `grad_ys` has the gradient that arrives at each y, ones by default. Nothing flows back through `stop_gradients`.
        A variable that is only gathered from, along axis 0, gets `IndexedSlices` unless `sparse` is false.
        """
        request = _native.gradient_request_create(options_json(sparse=sparse))
        self._fill_request(request, ys, xs, grad_ys, stop_gradients)
        return [gradient for gradient, _ in self._gradient_pairs(_native.scope_gradients(self._scope(name), request))]

    def run(self, fetches: Any, feeds: Mapping[Any, ArrayLike] | None = None, *, training: bool | None = None) -> Any:
        """An array for each Output and None for each Operation, in the same lists, tuples and dicts as `fetches`.

        Fetches and the keys of `feeds` may also be names. A read sees the value that a variable had when the run began,
        unless it is control-dependent on a write. Writes take effect together, at the end.

        Batch norm and dropout layers are live if the run has an optimizer's update, unless `training` says otherwise.
        """
        handles: list[Handle] = []
        rebuild = self._collect(fetches, handles)
        try:
            pairs = self._feed_pairs({} if feeds is None else feeds)
        except Exception as error:
            if any(operation._handle in handles for operation in self._operations.values()):  # It may be an update.
                _share(error, self._communicator)
            raise
        options = "" if training is None else options_json(training=training)
        results = items_from(_native.graph_run_with_options(self._handle, handles, pairs, options))
        return rebuild([result and array_from(result) for result in results])

    def _feed_pairs(self, feeds: Mapping[Any, ArrayLike]) -> list[Any]:
        pairs: list[Any] = []
        for key, value in expect(feeds, Mapping, "feeds").items():
            tensor = self.output(key) if isinstance(key, str) else as_output(key, "a key of the feeds")
            if is_pandas(value):
                value = array_for({"name": tensor.name, "dtype": tensor.dtype.name, "shape": tensor.shape}, value)
            array = as_array(value, "the feed", tensor.name)
            is_plain_number = not is_array(value) and tensor.dtype.kind == "f"
            pairs += tensor._handle, array.astype(tensor.dtype) if is_plain_number else array
        return pairs

    def to_model(self, inputs: Any, outputs: Any) -> Model:
        """The part that computes `outputs` from `inputs`, sharing the variables. A mapping gives the outputs names."""
        names = list(outputs) if isinstance(outputs, Mapping) else None
        tensors = list(outputs.values()) if isinstance(outputs, Mapping) else as_list(outputs)
        sources, results = (
            [as_output(item, role)._handle for item in items]
            for role, items in (("an input", as_list(inputs)), ("an output", tensors))
        )
        return Model(_native.graph_to_model(self._handle, sources, results, options_json(output_names=names)))

    def save_checkpoint(self, path: Path) -> None:
        """Writes every variable, those of optimizers included, so that training can go on bit for bit."""
        _native.graph_save_checkpoint(self._handle, path_text(path))

    def load_checkpoint(self, path: Path) -> None:
        """The graph must have the same variables, so build its updates first."""
        _native.graph_load_checkpoint(self._handle, path_text(path))

    @property
    def operations(self) -> list[Operation]:
        return [self._operation(handle) for handle in items_from(_native.graph_operations(self._handle))]

    @property
    def trainable_variables(self) -> list[Variable]:
        return [self._variable(handle) for handle in items_from(_native.graph_trainable_variables(self._handle))]

    def output(self, name: str) -> Output:
        """By its name, "operation:index". A bare "operation" means index 0."""
        return self._output(_native.graph_output(self._handle, name))

    def __repr__(self) -> str:
        variables = [variable.operation.name for variable in self.trainable_variables]
        return call_repr(self, {"operations": len(self.operations), "trainable_variables": variables})

    def _scope(self, op_name: str | None) -> Handle:
        scope = getattr(self._current, "scope", self._root)
        return scope if op_name is None else _native.scope_with_op_name(scope, op_name)

    @contextmanager
    def _entering(self, derive: Callable[..., Handle], *arguments: Any) -> Iterator[None]:
        outer = self._scope(None)
        self._current.scope = derive(outer, *arguments)
        try:
            yield
        finally:
            self._current.scope = outer

    def _operand(self, value: Any, beside: Sequence[DTypeLike], role: str = "value") -> Handle:
        return as_output(value, role)._handle if isinstance(value, SYMBOLIC) else literal(value, role, beside)

    def _operands(self, values: Sequence[Any]) -> list[Handle]:
        return [self._operand(value, []) for value in values]

    def _operation(self, handle: Handle) -> Operation:
        operation = Operation(self, handle)
        return self._operations.setdefault(operation.name, operation)

    def _output(self, handle: Handle) -> Output:
        operation = self._operation(_native.output_operation(handle))
        key = operation, _native.output_index(handle)
        if key not in self._outputs:
            has_parts = _native.list_count(_native.variable_parts(handle)) > 0
            kind = Variable if operation.op_type == "Variable" else PartitionedVariable if has_parts else Output
            self._outputs.setdefault(key, kind(operation, handle))
        return self._outputs[key]

    def _variable(self, handle: Handle) -> Variable:
        variable = self._output(handle)
        assert isinstance(variable, Variable)
        return variable

    def _input(self, handle: Handle) -> Input:
        return Input(self._operation(_native.input_operation(handle)), _native.input_index(handle))

    def _fill_request(self, request: Handle, ys: Any, xs: Any, grad_ys: Any, stops: Any) -> None:
        targets = [as_output(y, "a tensor to differentiate") for y in as_list(ys)]
        seeds = (
            [None] * len(targets) if grad_ys is None else grad_ys if isinstance(grad_ys, (list, tuple)) else [grad_ys]
        )
        if len(seeds) != len(targets):
            raise InvalidArgumentError(f"there are {len(seeds)} upstream gradients for {len(targets)} tensors")
        for y, dy in zip(targets, seeds, strict=True):
            _native.gradient_request_add_target(
                request, y._handle, None if dy is None else self._operand(dy, [y.dtype])
            )
        for x in as_list(xs):
            _native.gradient_request_add_source(request, as_output(x, "a tensor to differentiate against")._handle)
        for stop in as_list(() if stops is None else stops):
            _native.gradient_request_add_stop(request, as_output(stop, "a stopped tensor")._handle)

    def _gradient_pairs(self, gradients: Handle) -> list[tuple[Gradient, Output]]:
        pairs: list[tuple[Gradient, Output]] = []
        for gradient in items_from(gradients):
            source = self._output(_native.gradient_source(gradient))
            values, indices = _native.gradient_values(gradient), _native.gradient_indices(gradient)
            values = values and self._output(values)
            pairs.append((IndexedSlices(values, self._output(indices), source.shape) if indices else values, source))
        return pairs

    def _collect(self, fetch: Any, handles: list[Handle]) -> Callable[[list[Any]], Any]:
        """Appends the handles that `fetch` needs, and returns how to make its result from all the results."""
        if fetch is None:
            return lambda _: None
        if isinstance(fetch, IndexedSlices):
            parts = self._collect([fetch.values, fetch.indices], handles)
            return lambda results: IndexedSlicesValue._make([*parts(results), fetch.dense_shape])
        if isinstance(fetch, Mapping):
            values = self._collect(list(fetch.values()), handles)
            return lambda results: dict(zip(fetch, values(results), strict=True))
        if isinstance(fetch, (list, tuple)):
            items = [self._collect(item, handles) for item in fetch]
            container = list if isinstance(fetch, list) else tuple
            return lambda results: container(item(results) for item in items)
        position = len(handles)
        part = self.output(fetch) if isinstance(fetch, str) else fetch
        handles.append((part if isinstance(part, Operation) else as_output(part, "a fetch"))._handle)
        return lambda results: results[position]


def add_operation(
    op_type: str, inputs: Sequence[Any], attributes: Mapping[str, Any], name: str | None, graph: Graph | None
) -> Operation:
    """Adds it to `graph`, or else to the graph of its inputs."""
    for item in inputs:
        if graph is None and isinstance(item, SYMBOLIC):
            graph = (item.op if isinstance(item, Inst) else item).graph
    if graph is None:
        raise InvalidArgumentError(f"{op_type} needs an input that is a tensor of a graph, or the argument graph")
    return graph.add(op_type, inputs, name=name, **attributes)


def variadic(op_type: str, name: str, items: Iterable[Operand]) -> list[Operand]:
    if isinstance(items, SYMBOLIC) and not isinstance(items, PartitionedVariable):
        raise WrongTypeError(f"{op_type}: input {name} is one tensor; expected a list")
    return list(expect(items, Iterable, f"{op_type}: input {name}"))


def run_op(op_type: str, *inputs: ArrayLike | None, **attributes: Any) -> tuple[Array, ...]:
    """Runs one operator on arrays, at once, and returns all its outputs."""
    graph = Graph()
    operands = [graph.constant(item) if item is not None and is_array(item) else item for item in inputs]
    return tuple(graph.run(graph.add(op_type, operands, **attributes).outputs))
