"""Gives a model a new last layer, where its own cannot give the target."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

import numpy as np

from .._errors import Error, InvalidArgumentError
from .._model import Model
from .._reprs import brief
from .classes import classes_in, match_classes, numbers_columns
from .examples import Examples
from .objective import Objective, Run
from .terminal import say

_FAR = 1e30


def with_new_head(model: Model, objective: Objective, size: int, run: Run, seed: int) -> tuple[Model, Objective]:
    old = set(model.weights)
    model = (model.with_outputs(str(objective.output)) if len(model.outputs) > 1 else model).with_head(size, seed=seed)
    [(name, scores)] = run(model).items()
    head = tuple(each for each in model.weights if each not in old) or ("head.weight", "head.bias")
    objective = replace(objective, output=name, row_shape=scores.shape[1:], head=head)
    if objective.width != size:
        raise objective.misfit()
    return model, objective


def _require_reach(model: Model, objective: Objective, run: Run, data: Examples) -> None:
    """A final Sigmoid or Softmax stays behind any head, and bounds what the model can give."""
    target, reach = objective.target(data), []
    with suppress(Error):  # Some models take no head.
        probe, probed = with_new_head(model, objective, 1, run, 0)
        for far in -_FAR, _FAR:
            for name in probed.head:
                probe.weights[name] = np.full_like(probe.weights[name], far * ("bias" in name))
            reach.append(float(run(probe)[str(probed.output)].flat[0]))
    if len(reach) == 2 and (target.min() < min(reach) or target.max() > max(reach)):
        raise InvalidArgumentError(
            f"the target {data.target_name!r} runs from {target.min():g} to {target.max():g}, and the model's last "
            f"activation gives only {min(reach):g} to {max(reach):g}; use a model that ends in a linear layer"
        )


def _keeps_classes(model: Model, objective: Objective, data: Examples) -> bool:
    classes = objective.classes
    if classes is None or (columns := match_classes(classes, data)).min() < 0:
        return False
    is_named = (model.classes is not None or classes.dtype == object) and not numbers_columns(classes, data)
    # Labels 0 to 2 are not meant as three of a thousand classes, unless the file lists them so.
    return is_named or 2 * len(np.unique(columns)) > len(classes)


def _for_classes(model: Model, objective: Objective, run: Run, data: Examples, seed: int) -> tuple[Model, Objective]:
    own = classes_in(data)
    if rare := [label for label, count in Counter(data.labels.tolist()).items() if count == 1]:
        say(f"classes: each of {brief(rare)} has only one example; if it is a slip, mend it or give --ignore-label")
    if _keeps_classes(model, objective, data):
        names_truths = model.classes is None and [str(each).lower() for each in own] == ["false", "true"]
        return model, replace(objective, classes=own) if names_truths else objective
    if len(own) < 2:
        raise InvalidArgumentError(f"{data.path} has only the class {own.tolist()[0]!r}; expected at least two")
    if objective.width != 1 or len(own) != 2 or model.classes is not None:
        model, objective = with_new_head(model, replace(objective, loss="cross_entropy"), len(own), run, seed)
        say(f"model: a new head scores the {len(own):,} classes {brief(own.tolist())}")
    return model, replace(objective, classes=own)


def fit_head(model: Model, objective: Objective, run: Run, data: Examples, seed: int) -> tuple[Model, Objective]:
    if not data.has_names:
        return model, objective
    outputs = model.outputs
    if objective.metric == "accuracy":
        model, objective = _for_classes(model, objective, run, data, seed)
    else:
        if objective.width != 1:
            say("model: a new head predicts one number")
            model, objective = with_new_head(model, objective, 1, run, seed)
        _require_reach(model, objective, run, data)
    if model.outputs != outputs:
        say(f"model: its outputs were {brief(outputs)}, and are now {brief(model.outputs)}")
    return model, objective
