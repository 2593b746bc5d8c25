"""The parts of a graph. Each exists once, so they compare and hash by identity."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeAlias

import numpy as np
from numpy.typing import DTypeLike

from . import _native
from ._convert import (
    DTYPES,
    Array,
    ArrayLike,
    Handle,
    array_from,
    as_array,
    is_array,
    items_from,
    names_from,
    whole_number,
)
from ._errors import InvalidArgumentError, WrongTypeError
from ._reprs import call_repr

if TYPE_CHECKING:
    from ._graph import Graph


class Operation:
    """A node of a graph."""

    def __init__(self, graph: Graph, handle: Handle) -> None:
        self.graph = graph
        self._handle = handle
        self.name: str = _native.operation_name(handle)
        self.op_type: str = _native.operation_type(handle)

    @property
    def device(self) -> str:
        return str(_native.buffer_view(_native.operation_device(self._handle)), "utf-8")

    @property
    def num_inputs(self) -> int:
        return int(_native.operation_input_count(self._handle))

    @property
    def num_outputs(self) -> int:
        return int(_native.operation_output_count(self._handle))

    def input(self, index: int) -> Output | None:
        """What feeds this input, or None if it was left out."""
        source = _native.input_source(_native.operation_input(self._handle, _index(index)))
        return source and self.graph._output(source)

    def output(self, index: int = 0) -> Output:
        return self.graph._output(_native.operation_output(self._handle, _index(index)))

    @property
    def inputs(self) -> list[Output | None]:
        return [self.input(index) for index in range(self.num_inputs)]

    @property
    def outputs(self) -> list[Output]:
        return [self.output(index) for index in range(self.num_outputs)]

    def input_type(self, index: int) -> np.dtype[Any] | None:
        source = self.input(index)
        return None if source is None else source.dtype

    def output_type(self, index: int) -> np.dtype[Any]:
        return self.output(index).dtype

    def output_consumers(self, index: int) -> list[Input]:
        return self.output(index).consumers()

    @property
    def control_inputs(self) -> list[Operation]:
        return [self.graph._operation(handle) for handle in items_from(_native.operation_control_inputs(self._handle))]

    def get_attr_array(self, name: str) -> Array:
        """A numeric attribute of any shape, or its default."""
        return array_from(_native.operation_attribute(self._handle, name))

    def get_attr_int(self, name: str) -> int:
        return int(self._scalar_attribute(name, np.int64))

    def get_attr_float(self, name: str) -> float:
        return float(self._scalar_attribute(name, np.float32))

    def get_attr_bool(self, name: str) -> bool:
        return self.get_attr_int(name) != 0

    def get_attr_strings(self, name: str) -> list[str]:
        """A text attribute, as a list of one or more."""
        return names_from(_native.operation_string_attribute(self._handle, name))

    def _scalar_attribute(self, name: str, dtype: DTypeLike) -> Array:
        value = self.get_attr_array(name)
        if value.shape or value.dtype != dtype:
            raise InvalidArgumentError(f"attribute {name!r} of {self.name!r} is not one {np.dtype(dtype)}")
        return value

    def _inputs_named(self, name: str) -> list[Input]:
        return [self.graph._input(handle) for handle in items_from(_native.operation_inputs_named(self._handle, name))]

    def _outputs_named(self, name: str) -> list[Output]:
        return [
            self.graph._output(handle) for handle in items_from(_native.operation_outputs_named(self._handle, name))
        ]

    def __repr__(self) -> str:
        return f"<Operation {self.name!r} ({self.op_type})>"


def _index(index: int) -> int:
    if whole_number(index, "the index") < 0:
        raise InvalidArgumentError(f"the index is {index}; expected 0 or more")
    return int(index)


@dataclass(frozen=True)
class Input:
    """A slot of the operation that consumes a tensor."""

    operation: Operation
    index: int

    @property
    def source(self) -> Output | None:
        return self.operation.input(self.index)


_NUMBERS = (int, float, np.number, np.ndarray)


class Arithmetic:
    """Python's operators, as operations of a graph."""

    __array_ufunc__ = None  # so that an array on the left defers to these
    graph: Graph

    def _apply(self, op_type: str, *operands: Operand) -> Output:
        return self.graph.add(op_type, operands).output()

    def __add__(self, other: Operand) -> Output:
        return self._apply("Add", self, other)

    def __radd__(self, other: Operand) -> Output:
        return self._apply("Add", other, self)

    def __sub__(self, other: Operand) -> Output:
        return self._apply("Sub", self, other)

    def __rsub__(self, other: Operand) -> Output:
        return self._apply("Sub", other, self)

    def __mul__(self, other: Operand) -> Output:
        return self._apply("Mul", self, other)

    def __rmul__(self, other: Operand) -> Output:
        return self._apply("Mul", other, self)

    def __truediv__(self, other: Operand) -> Output:
        return self._apply("Div", self, other)

    def __rtruediv__(self, other: Operand) -> Output:
        return self._apply("Div", other, self)

    def __pow__(self, other: Operand) -> Output:
        return self._apply("Pow", self, other)

    def __matmul__(self, other: Operand) -> Output:
        return self._apply("MatMul", self, other)

    def __rmatmul__(self, other: Operand) -> Output:
        return self._apply("MatMul", other, self)

    def __lt__(self, other: Operand) -> Output:
        return self._apply("Less", self, other)

    def __le__(self, other: Operand) -> Output:
        return self._apply("LessOrEqual", self, other)

    def __gt__(self, other: Operand) -> Output:
        return self._apply("Greater", self, other)

    def __ge__(self, other: Operand) -> Output:
        return self._apply("GreaterOrEqual", self, other)

    def __eq__(self, other: object) -> Any:
        """With numbers it builds a comparison. Two parts of a graph are equal only if they are the same."""
        return self._apply("Equal", self, other) if isinstance(other, _NUMBERS) else self is other

    def __ne__(self, other: object) -> Any:
        return ~(self == other) if isinstance(other, _NUMBERS) else self is not other

    def __hash__(self) -> int:
        return object.__hash__(self)

    def __and__(self, other: Operand) -> Output:
        return self._apply("And", self, other)

    def __or__(self, other: Operand) -> Output:
        return self._apply("Or", self, other)

    def __invert__(self) -> Output:
        return self._apply("Not", self)

    def __neg__(self) -> Output:
        return self._apply("Neg", self)

    def __abs__(self) -> Output:
        return self._apply("Abs", self)


class Output(Arithmetic):
    """A tensor of a graph: one result of an operation."""

    def __init__(self, operation: Operation, handle: Handle) -> None:
        self.graph = operation.graph
        self.operation = operation
        self._handle = handle
        self.index: int = _native.output_index(handle)
        self.dtype = DTYPES[_native.output_dtype(handle)]

    @property
    def name(self) -> str:
        return f"{self.operation.name}:{self.index}"

    @property
    def op(self) -> Operation:
        """TensorFlow's name for `operation`."""
        return self.operation

    @cached_property
    def shape(self) -> tuple[int | None, ...] | None:
        """None where only a run will tell, for a dimension or for the whole."""
        if _native.output_rank(self._handle) < 0:
            return None
        return tuple(None if size < 0 else size for size in _native.output_shape(self._handle))

    def get_shape(self) -> tuple[int | None, ...] | None:
        return self.shape

    def consumers(self) -> list[Input]:
        return [self.graph._input(handle) for handle in items_from(_native.output_consumers(self._handle))]

    def __rpow__(self, other: ArrayLike) -> Output:
        base = as_array(other, "base")
        return self._apply("Pow", base.astype(self.dtype) if self.dtype.kind == "f" else other, self)

    def __bool__(self) -> NoReturn:
        raise WrongTypeError(f"{self.name!r} has no value until its graph runs, so it is neither true nor false")

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r} {self.dtype} {self.shape}>"


class Variable(Output):
    """A tensor that keeps its value between runs."""

    @property
    def value(self) -> Array:
        """A copy. Assigning to it changes the variable at once."""
        return array_from(_native.variable_get(self._handle))

    @value.setter
    def value(self, value: ArrayLike) -> None:
        _native.variable_set(self._handle, as_array(value, "value"))

    def assign(self, value: Operand, *, name: str | None = None) -> Output:
        """The new value. The variable takes it in each run that needs this output."""
        return self._assign("Assign", value, name)

    def assign_add(self, value: Operand, *, name: str | None = None) -> Output:
        return self._assign("AssignAdd", value, name)

    def assign_sub(self, value: Operand, *, name: str | None = None) -> Output:
        return self._assign("AssignSub", value, name)

    def _assign(self, op_type: str, value: Operand, name: str | None) -> Output:
        graph = self.graph
        return graph._output(
            _native.scope_assign(graph._scope(name), op_type, self._handle, graph._operand(value, [self.dtype]))
        )


def _is_piece(value: object) -> bool:
    return isinstance(value, Output) or (is_array(value) and not isinstance(value, np.generic))


class PartitionedVariable(Variable):
    """One logical tensor, stored as several variables. As a tensor, it is their concatenation.

    An assignment takes a whole value, or a list with one for each part.
    """

    @property
    def name(self) -> str:
        return self.operation.name

    def as_tensor(self) -> Output:
        return self._apply("Identity", self)

    def __iter__(self) -> Iterator[Variable]:
        return map(self.graph._variable, items_from(_native.variable_parts(self._handle)))

    def __len__(self) -> int:
        return self.operation.num_inputs

    def _assign(self, op_type: str, value: Operand, name: str | None) -> Output:
        if not isinstance(value, (list, tuple)) or not all(map(_is_piece, value)):
            return super()._assign(op_type, value, name)
        graph = self.graph
        pieces = [graph._operand(piece, [self.dtype]) for piece in value]
        return graph._output(_native.scope_assign_parts(graph._scope(name), op_type, self._handle, pieces))


class IndexedSlices(Arithmetic):
    """A sparse gradient: each row of `values` adds to the row that `indices` names. As a tensor, it is dense."""

    def __init__(self, values: Output, indices: Output, dense_shape: Sequence[int | None] | None) -> None:
        self.graph = values.graph
        self.values = values
        self.indices = indices
        self.dense_shape = dense_shape

    def to_dense(self) -> Output:
        table = self.graph.add("ConstantOfShape", [self.dense_shape], value=np.zeros(1, self.values.dtype)).output()
        gradient = _native.gradient_create(table._handle, self.values._handle, self.indices._handle)
        return self.graph._output(_native.scope_dense_gradient(self.graph._scope(None), gradient))

    def __repr__(self) -> str:
        return f"IndexedSlices(values={self.values}, indices={self.indices}, dense_shape={self.dense_shape})"


class IndexedSlicesValue(NamedTuple):
    """What a run gives for `IndexedSlices`. As an array, it is dense."""

    values: Array
    indices: Array
    dense_shape: Any

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        dense = np.zeros(self.dense_shape, dtype or self.values.dtype)
        np.add.at(dense, self.indices, self.values)
        return dense

    def __repr__(self) -> str:
        return call_repr(self, self._asdict())


class Inst:
    """The base of the typed views of an operation in `ongrad.ops`."""

    def __init__(self, op: Operation) -> None:
        self.op = op

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.op.name!r})"


Operand: TypeAlias = Arithmetic | Operation | Inst | ArrayLike
"""An operation stands for its first output. Arrays and numbers become constants, of the dtype that is needed there."""
