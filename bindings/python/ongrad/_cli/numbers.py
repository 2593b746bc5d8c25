"""Reads a table's cells as numbers, with either decimal mark."""

import math
import re
from collections.abc import Iterable

import numpy as np

from .._convert import Array
from .._reprs import brief
from .table_files import Cell, Table

_WORDS = {"true": 1.0, "false": 0.0, **dict.fromkeys(("", "na", "n/a", "#n/a", "nan", "null", "none", "?"), math.nan)}
_GROUPS = {mark: re.compile(f"[{other}' \u00a0\u202f\u2019]") for mark, other in (".,", ",.")}
_FORMS = {
    mark: re.compile(
        rf"[-+\u2212]?(?=[{mark}]?\d)(\d*|[1-9]\d{{0,2}}({group.pattern}\d{{3}})+)([{mark}]\d*)?([eE][-+]?\d+)?"
    )
    for mark, group in _GROUPS.items()
}


def number_in(cell: Cell, mark: str = ".") -> float | None:
    """NaN for a missing value, and None for text."""
    if not isinstance(cell, str):
        return float(cell)
    if _FORMS[mark].fullmatch(cell):
        return float(_GROUPS[mark].sub("", cell).replace(",", ".").replace("\u2212", "-"))
    return _WORDS.get(cell.lower())


def is_gap(cell: Cell) -> bool:
    return isinstance(cell, str) and math.isnan(_WORDS.get(cell.lower(), 0))


def holds_numbers(table: Table, column: int, share: float = 1) -> bool:
    """Whether at least that share of its different cells are numbers or missing values."""
    cells = set(table.columns[column])
    return sum(number_in(cell) is not None or number_in(cell, ",") is not None for cell in cells) >= share * len(cells)


def decimal_mark(table: Table, columns: Iterable[int]) -> str:
    """The mark that some cell proves, as 1,5 does and 1,500 does not."""
    first: dict[str, tuple[int, int]] = {}  # by the marks under which a cell is a number
    for column in columns:
        for row, cell in enumerate(table.columns[column]):
            if isinstance(cell, str) and ("," in cell or ("." in cell and "." not in first)):
                marks = "".join(mark for mark, form in _FORMS.items() if form.fullmatch(cell))
                is_doubtful = "," in cell or table.separator == ";"
                if len(marks) == 1 or (marks and is_doubtful):
                    first.setdefault(marks, (row, column))
    proven = [mark for mark in _FORMS if mark in first]
    if len(proven) == 1 or not first:
        return proven[0] if proven else "."
    row, column = first["," if proven else ".,"]
    doubt = "other cells have a decimal point" if proven else "its mark may be for decimals or for thousands"
    raise table.error(row, column, f"is {table.columns[column][row]!r}, and {doubt}; give --decimal . or --decimal ,")


def column_of_numbers(table: Table, column: int, mark: str, dtype: str, takes_nan: bool) -> Array:
    cells = table.columns[column]
    known = {cell: number_in(cell, mark) for cell in dict.fromkeys(cells)}
    is_float = "float" in dtype
    most = float(np.finfo(np.float64 if dtype == "float64" else np.float32).max) if is_float else 2**53
    for cell, number in known.items():
        problem = None
        if number is None:
            problem = f"is {brief(cell)}, which is not a number"
        elif math.isnan(number):
            problem = None if takes_nan else "has no value, and the model does not fill in gaps"
        elif abs(number) > most or not (is_float or np.int64(number).astype(dtype) == number):
            problem = f"is {brief(cell)}, which does not fit the model's {dtype}"
        if problem:
            raise table.error(cells.index(cell), column, problem)
    return np.array([known[cell] for cell in cells]).astype("float32" if dtype.endswith("float16") else dtype)
