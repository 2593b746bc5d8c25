"""Chooses the output to train and the loss, where the data leaves no doubt."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._convert import Array
from .._errors import InvalidArgumentError
from .._model import Model
from .._records import LossName
from .._reprs import brief
from .arrays import without_ones
from .classes import class_columns, known_classes, match_classes
from .examples import Examples
from .recipe import Recipe
from .terminal import type_text

METRICS: dict[LossName, str] = {
    "cross_entropy": "accuracy",
    "binary_cross_entropy": "accuracy",
    "mse": "mae",
    "l1": "mae",
    "huber": "mae",
    "next_token": "perplexity",
}
_FEW_CLASSES = 20
_AMOUNT = re.compile(r"\W{0,3}\d[\d.,]*\s?\D{0,4}")  # with a currency or a unit

Run = Callable[[Model], dict[str, Any]]
"""Gives a model's outputs for the first batch."""


@dataclass(frozen=True)
class Objective:
    output: str | None
    loss: LossName
    row_shape: tuple[int, ...] = ()
    """Of the output."""
    classes: Array | None = None
    """The label of each score, where each row has one class."""
    head: tuple[str, ...] = ()
    """The weights of a new head."""
    head_scale: float = 1
    """How much larger those are than usual, to reach a target of large numbers."""

    @property
    def metric(self) -> str:
        return METRICS[self.loss]

    @property
    def width(self) -> int | None:
        return _width(self.row_shape)

    def misfit(self) -> InvalidArgumentError:
        shape = type_text("", [None, *self.row_shape])
        return InvalidArgumentError(f"output {self.output!r} is{shape}, and the data has one value for each row")

    def target(self, data: Examples) -> Array:
        """As the loss takes it."""
        if data.numbers is None:
            return data.labels
        if self.classes is None:
            if self.width != 1:
                raise self.misfit()
            for row in np.flatnonzero(~(np.abs(data.numbers) <= np.finfo(np.float32).max))[:1]:
                raise data.error(
                    row, f"has the target {data.labels[row]!r}; expected a number, for the loss {self.loss}"
                )
            return data.numbers.reshape(-1, *self.row_shape)
        columns = class_columns(self.classes, data)
        if self.loss == "cross_entropy" or self.width == 1:
            return np.asarray(self.classes[columns])
        return np.equal.outer(columns, range(len(self.classes))).astype(np.float32).reshape(-1, *self.row_shape)


def _width(row_shape: tuple[int, ...]) -> int | None:
    """The number of scores in a row. None if it has more than one axis of them."""
    sizes = without_ones(row_shape) or [1]
    return sizes[0] if len(sizes) == 1 else None


def _choose_output(outputs: dict[str, Any], data: Examples, recipe: Recipe) -> tuple[str, Array]:
    floats = {name: y for name, y in outputs.items() if isinstance(y, np.ndarray) and y.dtype.kind == "f"}
    if not floats:
        raise InvalidArgumentError(f"the model has no float output, such as scores, among {brief(list(outputs))}")
    takes_first = len(floats) == 1 or (recipe.kind != "arrays" and data.target_name not in floats)
    name = recipe.output if recipe.output is not None else next(iter(floats)) if takes_first else data.target_name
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


def _loss_for_arrays(model: Model, name: str, scores: Array, data: Examples) -> LossName:
    target = data.labels
    if model.classes is not None and not without_ones(target.shape[1:]):
        return "binary_cross_entropy" if _width(scores.shape[1:]) == 1 else "cross_entropy"
    if (loss := _evident_loss(scores, target)) is None:
        raise InvalidArgumentError(
            f"say with --loss how to compare the target {data.target_name!r}, {type_text(target.dtype, target.shape)}, "
            f"with output {name!r}, {type_text(scores.dtype, [None, *scores.shape[1:]])}"
        )
    return loss


def _names_classes(model: Model, width: int | None, data: Examples, recipe: Recipe) -> bool:
    """Whether the labels are classes, and not numbers to regress."""
    if data.numbers is None:  # There is no target, and only the model can say.
        return model.classes is not None or width != 1
    is_known = model.classes is not None and match_classes(model.classes.ravel(), data).min() >= 0
    if is_known or recipe.kind in ("pictures", "arrays"):
        return True
    labels = set(data.labels)
    values, count = np.unique(data.numbers[~np.isnan(data.numbers)]), len(labels)
    if np.isnan(data.numbers).any():
        if len(values) > max(_FEW_CLASSES, count / 2):
            return False  # The text is a slip among numbers, which the objective will name.
        amounts = sum(bool(_AMOUNT.fullmatch(label)) for label in labels)
        if count > _FEW_CLASSES and (2 * count > len(data) or 2 * amounts > count):
            raise InvalidArgumentError(
                f"{data.path}: the target {data.target_name!r} has {count:,} different texts, "
                f"such as {brief(data.labels[0])}; write amounts as plain numbers, "
                "or give --loss cross_entropy if those are classes"
            )
        return True
    if np.any(values != np.floor(values)) or (width == 1 and len(values) != 2):
        return False
    if count > max(_FEW_CLASSES, width if width and recipe.kind == "table" else 0):
        raise InvalidArgumentError(
            f"{data.path}: the target {data.target_name!r} has {count:,} different whole numbers; "
            "give --loss cross_entropy if those are classes, or --loss mse if they are amounts"
        )
    return True


def choose_objective(model: Model, run: Run, data: Examples, recipe: Recipe, path: str) -> Objective:
    """For the model as it is. `path` is its file."""
    if recipe.kind == "language":
        return Objective(recipe.output, "next_token")
    name, scores = _choose_output(run(model), data, recipe)
    width, loss = _width(scores.shape[1:]), recipe.loss
    is_named = data.target is None or data.has_names
    if loss is None and not is_named:
        loss = _loss_for_arrays(model, name, scores, data)
    elif loss is None:
        loss = "cross_entropy" if _names_classes(model, width, data, recipe) else "mse"
    if is_named and width == 1 and loss == "cross_entropy":
        loss = "binary_cross_entropy"
    is_multi_label = loss == "binary_cross_entropy" and width != 1 and recipe.kind == "arrays"
    has_classes = METRICS[loss] == "accuracy" and width is not None and not is_multi_label
    return Objective(name, loss, scores.shape[1:], known_classes(model, width or 0, path) if has_classes else None)
