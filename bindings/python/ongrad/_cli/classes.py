"""Matches the labels in the data to a model's classes."""

import re

import numpy as np

from .._convert import Array
from .._errors import InvalidArgumentError
from .._model import Model
from .._reprs import brief
from .examples import Examples, objects
from .numbers import number_in
from .recipe import settings_beside

_PLAIN_INTEGER = re.compile(r"-?(0|[1-9]\d{0,14})([.,]0+)?", re.ASCII)  # "007" is a name.


def _number_of_each(data: Examples) -> dict[str, float]:
    assert data.numbers is not None
    return dict(zip(data.labels.tolist(), data.numbers.tolist(), strict=True))


def classes_in(data: Examples) -> Array:
    """Sorted: integers if every label is one, and otherwise strings."""
    numbers = _number_of_each(data)
    if all(_PLAIN_INTEGER.fullmatch(label) and number.is_integer() for label, number in numbers.items()):
        return np.unique(np.array(list(numbers.values()), np.int64))
    spellings: dict[str, str] = {}
    for label in numbers:
        if "\0" in label:
            raise data.error(data.labels.tolist().index(label), f"has a NUL character in its class, {label!r}")
        if (other := spellings.setdefault(label.casefold(), label)) != label and len(label) > 1:
            row = data.labels.tolist().index(label)
            raise data.error(
                row, f"has the class {label!r}, and others have {other!r}; spell them alike, or rename one"
            )
    return objects(sorted(numbers))


def known_classes(model: Model, width: int, path: str) -> Array:
    """Those that the file lists, or the config.json beside it, or else the numbers of its scores."""
    if model.classes is not None:
        return model.classes.ravel()
    names = settings_beside(path, "config.json")[0].get("id2label")
    listed = [names.get(str(column)) for column in range(len(names))] if isinstance(names, dict) else []
    if len(listed) == width > 1 and all(isinstance(name, str) for name in listed) and len(set(listed)) == width:
        return objects(listed)
    return np.arange(max(width, 2))


def numbers_columns(classes: Array, data: Examples) -> bool:
    """Whether the labels count from 0 in classes that are words, as those of Hugging Face's data sets do."""
    has_words = all(isinstance(name, str) and number_in(name) is None for name in classes.tolist())
    return has_words and all(label.isdecimal() and int(label) < len(classes) for label in set(data.labels))


def match_classes(classes: Array, data: Examples) -> Array:
    """The column of each row's class, or -1. A label may be in another case, and a number in another form."""
    if numbers_columns(classes, data):
        return data.labels.astype(np.int64)
    exact = {name: column for column, name in enumerate(classes.tolist())}
    folded = {name.casefold(): column for name, column in exact.items() if isinstance(name, str)}
    folded = folded if len(folded) == len(exact) else {}
    columns = {
        label: exact.get(label, exact.get(number, folded.get(label.casefold(), -1) if len(label) > 1 else -1))
        for label, number in _number_of_each(data).items()
    }
    return np.array([columns[label] for label in data.labels])


def class_columns(classes: Array, data: Examples) -> Array:
    columns = match_classes(classes, data)
    if columns.min() < 0:
        row = int(columns.argmin())
        raise data.error(
            row, f"has the class {data.labels[row]!r}, which is none of the model's, {brief(classes.tolist())}"
        )
    return columns


def without_label(data: Examples, label: str) -> Examples:
    assert data.numbers is not None
    is_ignored = data.labels == label
    if re.fullmatch(r"-?\d+", label):
        is_ignored |= data.numbers == float(label)
    if is_ignored.all():
        raise InvalidArgumentError(f"every label of {data.path} is the ignored one, {label!r}")
    return data.take(~is_ignored)
