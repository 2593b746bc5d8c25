"""Fits a model to the scale of a table's numbers, since an untrained one learns badly from raw ones."""

from dataclasses import replace

import numpy as np

from .._convert import Array
from .._graph import Graph
from .._model import Model
from .objective import Objective
from .own_preprocessing import preprocessed
from .terminal import say

_LARGE_WEIGHT = 10


def far_from_standard(values: Array) -> tuple[Array, Array] | None:
    """Each column's mean and deviation, unless all are near enough to 0 and 1."""
    mean, deviation = values.mean(0, np.float64), values.std(0, np.float64)
    deviation = np.where(deviation > 1e-6 * np.abs(mean), deviation, np.maximum(np.abs(mean), 1))
    return None if np.all((np.abs(mean) < 2) & (deviation > 0.2) & (deviation < 3)) else (mean, deviation)


def _scales_by_itself(model: Model, name: str, matrix: Array) -> bool:
    rows = matrix[:256]
    return not np.array_equal(preprocessed(model, name, rows).ravel(), rows.ravel())


def beats_a_constant(loss: float, objective: Objective, target: Array) -> bool:
    """Whether this loss shows that the model knows something about the target."""
    if objective.classes is None:
        return objective.loss == "mse" and loss < 0.8 * float(np.var(target))
    shares = np.unique(target, return_counts=True)[1] / target.size
    return loss < -0.8 * float(shares @ np.log(shares))


def with_standard_input(model: Model, inputs: dict[str, Array]) -> Model:
    classes, (port, *others) = model.classes, model.signature()["inputs"]
    matrix, name = next(iter(inputs.values())), port["name"]
    is_plain = not others and port["dtype"] in ("float32", "float64") and not port["takes_nan"] and matrix.ndim == 2
    if not is_plain or not (found := far_from_standard(matrix)) or _scales_by_itself(model, name, matrix):
        return model
    graph = Graph()
    raw = graph.input(name, matrix.dtype, [None, matrix.shape[1]])
    mean, std = (
        graph.constant(each.astype(matrix.dtype), name=label)
        for each, label in zip(found, ("mean", "std"), strict=True)
    )
    scaled = graph.to_model([raw], {"standardized": (raw - mean) / std}).with_extension(
        model, after={name: "standardized"}
    )
    for key, value in model.metadata.items():
        scaled.set_metadata(key, value)
    say("model: it now standardizes its input, so it takes the table's numbers as they are")
    return scaled if classes is None or scaled.classes is not None else scaled.with_classes(classes)


def scale_head(model: Model, objective: Objective, mean: float, deviation: float) -> Objective:
    """Makes a new head start at the target's mean, and with its spread."""
    for name in objective.head:
        model.weights[name] = model.weights[name] * deviation + mean * ("bias" in name)
    say(f"model: a new head starts at the target's mean, {mean:.4g}, and deviation, {deviation:.4g}")
    return replace(objective, head_scale=deviation)


def large_weights(model: Model, names: list[str]) -> dict[str, float]:
    """The size of those that a fit to large amounts has made large. Steps of the usual size would not move them."""
    sizes = {name: float(np.sqrt(np.mean(np.square(model.weights[name], dtype=np.float64)))) for name in names}
    return {name: size for name, size in sizes.items() if size > _LARGE_WEIGHT}
