"""Matches pandas data to a model's inputs and classes."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from ._columns import Column, columns_of, is_frame, is_pandas, require_one_index, side_by_side
from ._convert import Array
from ._errors import InvalidArgumentError, UnknownNameError
from ._ports import Port
from ._reprs import brief


def holds_pandas(*parts: object) -> bool:
    for part in parts:
        if part is not None and type(part) is not np.ndarray:
            for value in part.values() if isinstance(part, (dict, Mapping)) else (part,):
                if type(value) is not np.ndarray and is_pandas(value):
                    return True
    return False


def named_parts(inputs: Any, target: Any = None, sample_weights: Any = None) -> Iterator[tuple[str, Any]]:
    """Each array or frame of a batch, with what an error calls it."""
    for part, whole, each in (
        (inputs, "the inputs", "input"),
        (target, "the target", "the target's input"),
        (sample_weights, "the sample weights", "the sample weights"),
    ):
        if isinstance(part, Mapping):
            yield from ((f"{each} {name!r}", value) for name, value in part.items())
        elif part is not None:
            yield whole, part


def each_value(part: Any, change: Callable[[Any], Any]) -> Any:
    return {name: change(value) for name, value in part.items()} if isinstance(part, Mapping) else change(part)


def _width(port: Port) -> int | None:
    """How many columns fill the input, if the file says."""
    shape = port["shape"]
    return None if shape is None else 1 if len(shape) < 2 else shape[-1]


def _filled(port: Port, columns: list[Column], is_vector: bool) -> Array:
    name, shape, width = port["name"], port["shape"], _width(port)
    holds_arrays = len(columns) == 1 and _holds_arrays(columns[0])
    if not holds_arrays and shape is not None and (len(shape) > 2 or width not in (None, len(columns))):
        labels = brief([column.series.name for column in columns])
        needs = f"the shape {shape}, which is no matrix" if len(shape) > 2 else f"{width}"
        raise InvalidArgumentError(f"there are {len(columns)} columns, {labels}, and input {name!r} takes {needs}")
    arrays = [column.as_dtype(port["dtype"], port.get("takes_nan", False)) for column in columns]
    return arrays[0] if (is_vector if shape is None else len(shape) < 2) else side_by_side(columns, arrays)


def _holds_arrays(column: Column) -> bool:
    return len(column.series) > 0 and np.ndim(column.series.iloc[0]) > 0


def array_for(port: Port, value: Any) -> Any:
    """All the columns of a pandas object, in their order, as this input. Anything else stays as it is."""
    if not is_pandas(value):
        return value
    return _filled(port, columns_of(value, f"input {port['name']!r}"), is_vector=not is_frame(value))


def _named(columns: list[Column], name: str) -> list[Column]:
    exact = [column for column in columns if str(column.series.name) == name]
    # skl2onnx names an input after its column, with an underscore for each space or sign.
    return exact or [column for column in columns if re.sub(r"\W", "_", str(column.series.name)) == name]


def _takes_all(port: Port, columns: list[Column]) -> bool:
    """For a model's only input: whether the frame is its matrix, although one column may have its name."""
    named = _named(columns, port["name"])
    if not named or len(columns) == 1:
        return True
    if _holds_arrays(named[0]):
        return False
    if _width(port) is None:
        name = port["name"]
        raise InvalidArgumentError(
            f"input {name!r} could take the column of its name, or all {len(columns)}; "
            f"pass frame[[{name!r}]] or {{{name!r}: frame}}"
        )
    return _width(port) != 1


def column_names(frame: Any) -> list[str] | None:
    """None for the numbers that pandas gives to columns without names."""
    labels = list(frame.columns)
    return None if labels == list(range(len(labels))) else [str(label) for label in labels]


def named_matrices(inputs: Any, ports: list[Port]) -> dict[str, Any]:
    """The frames with named columns that each fill one of the ports, by that port's name."""
    if is_frame(inputs):
        is_matrix = len(ports) == 1 and (ports[0]["columns"] or _takes_all(ports[0], columns_of(inputs, "the frame")))
        inputs = {ports[0]["name"]: inputs} if is_matrix else {}
    if not isinstance(inputs, Mapping):
        return {}
    parts = {port["name"]: inputs.get(port["name"]) for port in ports if not port["sequence"]}
    return {name: part for name, part in parts.items() if is_frame(part) and column_names(part) is not None}


def names_to_learn(port: Port, frame: Any) -> list[str]:
    """Those of the frame's columns, if the port has none yet and each is one column of it."""
    names = column_names(frame) or []
    is_plain = not any(map(_holds_arrays, columns_of(frame, "the frame"))) and len(set(names)) == len(names)
    return names if port["columns"] is None and is_plain and _width(port) in (None, len(names)) else []


def _frame_inputs(frame: Any, ports: list[Port]) -> dict[str, Array]:
    columns = columns_of(frame, "the frame")
    if len(ports) == 1 and _takes_all(ports[0], columns):
        return {ports[0]["name"]: _filled(ports[0], columns, is_vector=False)}
    arrays = {}
    for port in ports:
        named = _named(columns, port["name"])
        if len(named) > 1:
            raise InvalidArgumentError(f"the frame has {len(named)} columns named {port['name']!r}")
        if named:
            arrays[port["name"]] = _filled(port, named, is_vector=True)
        elif not port["optional"]:
            raise UnknownNameError(
                f"the frame has no column for input {port['name']!r}; its columns are {brief(list(frame.columns))}"
            )
    return arrays


def matched_inputs(inputs: Any, ports: list[Port]) -> Any:
    if is_frame(inputs):
        return _frame_inputs(inputs, ports)
    if not isinstance(inputs, Mapping):
        return array_for(ports[0], inputs) if len(ports) == 1 else inputs
    fed = {port["name"]: port for port in ports if port["name"] in inputs and not port["sequence"]}
    for rows in {len(inputs[name]) for name in fed if is_pandas(inputs[name])}:  # Not every input has a batch's rows.
        require_one_index(named_parts({n: inputs[n] for n in fed if is_pandas(inputs[n]) and len(inputs[n]) == rows}))
    return {name: array_for(fed[name], value) if name in fed else value for name, value in inputs.items()}


def _matched_target(target: Any, classes: Array | None) -> Any:
    columns = columns_of(target, "the target")
    listed = [] if classes is None else classes.ravel().tolist()
    if len(columns) > 1:  # One for each class, as get_dummies makes them, may be in any order.
        labels = list(target.columns)
        return target[listed] if len(labels) == len(listed) and set(labels) == set(listed) else target
    [column] = columns
    if not listed or not isinstance(listed[0], str):
        column.numbers()
    elif unknown := set(column.as_dtype("string").tolist()).difference(listed):
        raise column.error(f"holds {min(unknown)!r}, which is none of the model's classes, {brief(listed)}")
    return target


def matched_batch(
    ports: list[Port], classes: Array | None, inputs: Any, target: Any = None, sample_weights: Any = None
) -> tuple[Any, Any, Any]:
    require_one_index(named_parts(inputs, target, sample_weights))
    if isinstance(target, Mapping):
        target = matched_inputs(target, ports)
    elif is_pandas(target):
        target = _matched_target(target, classes)
    return matched_inputs(inputs, ports), target, sample_weights
