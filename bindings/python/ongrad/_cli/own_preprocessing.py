"""Finds out what a model does to its input before any weight acts, so that nothing is scaled twice."""

import numpy as np

from .._convert import Array
from .._errors import Error
from .._model import Model

_MOST_TENSORS = 24


def preprocessed(model: Model, name: str, batch: Array) -> Array:
    """The last tensor with an element for each of the input's, and no weight before it."""
    found = batch
    computed = [each["name"] for each in model.tensors() if each["node"] and "float" in (each["dtype"] or "float")]
    for tensor in computed[:_MOST_TENSORS]:
        try:
            part = model.with_outputs(tensor)
            if part.inputs != [name]:
                continue
            if part.weights:
                break
            value = part.run({name: batch})[tensor]
        except Error:  # Training will name the cause, if it matters there.
            break
        if isinstance(value, np.ndarray) and value.dtype.kind == "f" and value.size == batch.size:
            found = value
    return found
