"""The columns of pandas objects, as arrays. Whoever has such an object has imported pandas, so this never does."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InvalidArgumentError

_NUMBERS = ("integer", "floating", "mixed-integer-float", "boolean")  # as infer_dtype calls them


def is_pandas(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(
        value, (pandas.DataFrame, pandas.Series, pandas.Index, pandas.api.extensions.ExtensionArray)
    )


def is_frame(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.DataFrame)


def has_index(value: object) -> bool:
    return is_pandas(value) and hasattr(value, "iloc")


@dataclass(frozen=True)
class Column:
    series: Any
    subject: str

    def error(self, problem: str) -> InvalidArgumentError:
        return InvalidArgumentError(f"{self.subject} {problem}")

    def values(self, takes_nan: bool = False) -> NDArray[Any]:
        """Numbers or bools, or objects that are all `str`. Cells that are arrays add their axes."""
        missing = np.asarray(self.series.isna())
        if missing.any() and takes_nan:
            present = Column(self.series[~missing], self.subject).numbers()
            filled = np.full((len(missing), *present.shape[1:]), np.nan)
            filled[~missing] = present
            return filled
        if missing.any():
            raise self.error(f"has a missing value at index {self.series.index[missing].tolist()[0]!r}")
        array = np.asarray(self.series)
        if array.dtype.kind in "biuf":
            return array
        kind = sys.modules["pandas"].api.types.infer_dtype(array) if array.dtype == object else array.dtype.name
        if kind == "string":
            return array
        if kind in ("decimal", "empty"):
            return array.astype(np.float64)
        if kind in _NUMBERS or (kind == "mixed" and all(isinstance(cell, (list, tuple, np.ndarray)) for cell in array)):
            return self._stacked(array)
        raise self.error(f"holds {kind} values; convert them to numbers")

    def _stacked(self, cells: NDArray[Any]) -> NDArray[Any]:
        try:
            array = np.array(cells.tolist())
        except ValueError:
            raise self.error("holds arrays of different shapes") from None
        if array.dtype.kind not in "biuf":
            raise self.error("holds values that are not floats, integers or bools")
        if np.isnan(array).any():
            raise self.error("has a missing value in one of its arrays")
        return array

    def numbers(self, takes_nan: bool = False) -> NDArray[Any]:
        array = self.values(takes_nan)
        if array.dtype == object:
            raise self.error(f"holds text, such as {array[0][:40]!r}; expected numbers")
        return array

    def as_dtype(self, dtype: str, takes_nan: bool = False) -> NDArray[Any]:
        """pandas chooses a column's dtype by what it holds, so unlike an array's, that says nothing of its meaning."""
        if dtype == "string":
            array = self.values()
            if array.dtype != object and array.size:
                raise self.error(f"holds {array.dtype} values; expected text")
            return array.astype(object)
        array = self.numbers(takes_nan)
        if "float" in dtype:
            return array.astype(np.float64 if dtype == "float64" else np.float32, copy=False)
        with np.errstate(invalid="ignore"):
            converted = array.astype(dtype)
        if (changed := array[converted != array]).size:
            raise self.error(f"holds {changed[0]}, which is no {dtype}")
        return converted


def columns_of(value: Any, owner: str) -> list[Column]:
    if is_frame(value):
        if value.shape[1] == 0:
            raise InvalidArgumentError(f"{owner} has no columns")
        return [Column(series, f"column {label!r} of {owner}") for label, series in value.items()]
    series = value if has_index(value) else sys.modules["pandas"].Series(value)
    return [Column(series, owner if series.name is None else f"column {series.name!r} of {owner}")]


def side_by_side(columns: list[Column], arrays: list[NDArray[Any]]) -> NDArray[Any]:
    if len(arrays) == 1 and arrays[0].ndim > 1:
        return arrays[0]
    for column, array in zip(columns, arrays, strict=True):
        if array.ndim > 1:
            raise column.error("holds arrays, so it cannot be one of several columns of a matrix")
    return np.stack(arrays, axis=1)


def array_from_pandas(value: Any, owner: str, takes_text: bool) -> NDArray[Any]:
    """A frame is a matrix, of a dtype that holds all its columns."""
    columns = columns_of(value, owner)
    arrays = [column.values() if takes_text and len(columns) == 1 else column.numbers() for column in columns]
    return side_by_side(columns, arrays) if is_frame(value) else arrays[0]


def require_one_index(parts: Iterable[tuple[str, Any]]) -> None:
    """Rows go together by position, where pandas would align them. So both ways must agree."""
    indexed = [(owner, value) for owner, value in parts if has_index(value)]
    for owner, value in indexed[1:]:
        first_owner, first = indexed[0]
        if not value.index.equals(first.index):
            raise columns_of(value, owner)[0].error(
                f"has another index than {first_owner}; take both from the same rows, in the same order"
            )
