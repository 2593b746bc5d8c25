"""Builds the standardization of a table's numbers into an untrained model, which learns badly from raw ones."""

import math

import numpy as np

from .._convert import Array
from .._graph import Graph
from .._model import Model
from .objective import Objective
from .terminal import say


def _far_from_standard(values: Array) -> tuple[Array, Array] | None:
    """Each column's mean and deviation, unless all are near enough to 0 and 1."""
    mean, deviation = values.mean(0, np.float64), values.std(0, np.float64)
    deviation = np.where(deviation > 1e-6 * np.abs(mean), deviation, np.maximum(np.abs(mean), 1))
    return None if np.all((np.abs(mean) < 2) & (deviation > 0.2) & (deviation < 3)) else (mean, deviation)


def _scales_by_itself(model: Model, width: int) -> bool:
    has_vector = any(
        "float" in each["dtype"] and math.prod(each["shape"]) == width for each in model.inspect()["constants"]
    )
    return has_vector or any("Scaler" in (tensor["node"] or "") for tensor in model.tensors())


def beats_a_constant(loss: float, objective: Objective, target: Array) -> bool:
    """Whether this loss shows that the model knows something about the target."""
    if objective.classes is None:
        return objective.loss == "mse" and loss < 0.8 * float(np.var(target))
    shares = np.unique(target, return_counts=True)[1] / target.size
    return loss < -0.8 * float(shares @ np.log(shares))


def with_standardization(model: Model, inputs: dict[str, Array], objective: Objective, target: Array) -> Model:
    classes, (port, *others) = model.classes, model.signature()["inputs"]
    matrix, name = next(iter(inputs.values())), port["name"]
    is_plain = not others and port["dtype"] in ("float32", "float64") and not port["takes_nan"]
    takes_raw = is_plain and matrix.ndim == 2 and not _scales_by_itself(model, matrix.shape[1])
    if takes_raw and (found := _far_from_standard(matrix)):
        graph = Graph()
        raw = graph.input(name, matrix.dtype, [None, matrix.shape[1]])
        standard = (raw - found[0].astype(matrix.dtype)) / found[1].astype(matrix.dtype)
        model = graph.to_model([raw], {"standardized": standard}).with_extension(model, after={name: "standardized"})
        say("model: it now standardizes its input, so it takes the table's numbers as they are")
    if objective.classes is None and (found := _far_from_standard(target.reshape(-1, 1))):
        [dtype] = (each["dtype"] for each in model.signature()["outputs"] if each["name"] == objective.output)
        graph = Graph()
        standard = graph.input("standard", dtype or "float32", [None, *objective.row_shape])
        scaled = standard * float(found[1][0]) + float(found[0][0])
        extension = graph.to_model([standard], {str(objective.output): scaled})
        model = model.with_extension(extension, after=objective.output)
        say("model: its output is now scaled to the target's mean and deviation")
    return model.with_classes(classes) if classes is not None and model.classes is None else model
