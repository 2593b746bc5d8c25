"""Rows of data in one form, whatever file they came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from .._convert import Array
from .._errors import InvalidArgumentError


@dataclass(frozen=True, kw_only=True)
class Examples:
    path: str
    inputs: dict[str, Array]
    """By the model's names. Token ids are arrays of arrays, and pictures are still their paths."""
    places: Array
    """Where the user finds each row: its file or its number."""
    place_name: str = "row"
    target: Array | None = None
    target_name: str = ""
    numbers: Array | None = None
    """For a target of text: the number that each label spells, or NaN."""
    shown: Array | None = None
    """The cells of each row, for the report."""

    def __len__(self) -> int:
        return len(self.places)

    def take(self, rows: Array | slice) -> Self:
        def taken(array: Array | None) -> Array | None:
            return None if array is None else array[rows]

        return replace(
            self,
            inputs={name: array[rows] for name, array in self.inputs.items()},
            places=self.places[rows],
            target=taken(self.target),
            numbers=taken(self.numbers),
            shown=taken(self.shown),
        )

    @property
    def labels(self) -> Array:
        assert self.target is not None
        return self.target

    @property
    def has_names(self) -> bool:
        """Whether the target is one text for each row, which may name a class or spell a number."""
        return self.numbers is not None

    def error(self, row: int, problem: str) -> InvalidArgumentError:
        return InvalidArgumentError(f"{self.path}: {self.place_name} {self.places[row]} {problem}")


def objects(items: Sequence[object]) -> Array:
    """One element for each item, also where the items are arrays of one length."""
    return np.fromiter(items, object, len(items))


def held_out_rows(count: int, share: float, seed: int, classes: Array | None) -> Array:
    """A mask with that share of each class. Every class keeps a row to train on."""
    order = np.random.default_rng(seed).permutation(count)
    groups = np.zeros(count, int) if classes is None else np.unique(classes, return_inverse=True, axis=0)[1].ravel()
    held = np.zeros(count, bool)
    by_class = order[np.argsort(groups[order], kind="stable")]
    for rows in np.split(by_class, np.cumsum(np.bincount(groups))[:-1]):
        held[rows[: min(max(round(share * len(rows)), 1), len(rows) - 1)]] = True
    return held
