"""Chooses the output to train and the loss, where the data leaves no doubt."""

import numpy as np

from .._convert import Array
from .._errors import InvalidArgumentError
from .._model import Model
from .._records import LossName
from .._reprs import brief
from .dataset import Dataset, without_ones
from .terminal import type_text

METRICS: dict[LossName, str] = {
    "cross_entropy": "accuracy",
    "binary_cross_entropy": "accuracy",
    "mse": "mae",
    "l1": "mae",
    "huber": "mae",
}


def choose_output(outputs: dict[str, object], data: Dataset, given: str | None) -> tuple[str, Array]:
    floats = {name: y for name, y in outputs.items() if isinstance(y, np.ndarray) and y.dtype.kind == "f"}
    if not floats:
        raise InvalidArgumentError(f"a loss needs a float output, and the model has none among {brief(list(outputs))}")
    name = given if given is not None else next(iter(floats)) if len(floats) == 1 else data.target_key
    if name not in floats:
        raise InvalidArgumentError(f"say with --model-output which of {brief(list(floats))} the target is for")
    return name, floats[name]


def _evident_loss(output: Array, target: Array) -> LossName | None:
    if target.dtype.kind == "U":
        return "cross_entropy"
    row = without_ones(target.shape[1:])
    is_whole = target.dtype.kind != "f" or bool(np.all(target == np.floor(target)))
    if row != without_ones(output.shape[1:]):
        return "cross_entropy" if is_whole and len(row) + 1 == len(without_ones(output.shape[1:])) else None
    if target.min() >= 0 and target.max() <= 1:
        axes = [axis for axis in {1, target.ndim - 1} if row and target.shape[axis] > 1]
        if any(np.allclose(target.sum(axis), 1, atol=1e-2) for axis in axes):
            return "cross_entropy" if is_whole else None  # Fractions may be probabilities, or shares to regress.
        if is_whole:
            return "binary_cross_entropy"
    return "mse" if target.dtype.kind == "f" else None  # Integers may be counts, or classes that the output lacks.


def choose_loss(model: Model, name: str, output: Array, data: Dataset) -> LossName:
    if model.classes is not None and not without_ones(data.target.shape[1:]):
        return "cross_entropy"
    loss = _evident_loss(output, data.target)
    if loss is None:
        raise InvalidArgumentError(
            f"say with --loss how to compare the target {data.target_key!r}, "
            f"{type_text(data.target.dtype, data.target.shape)}, "
            f"with output {name!r}, {type_text(output.dtype, [None, *output.shape[1:]])}"
        )
    return loss
