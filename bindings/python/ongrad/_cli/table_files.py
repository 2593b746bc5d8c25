"""Finds the header and the cells in a CSV, Excel, Parquet or JSON Lines file."""

import csv
import json
import re
import unicodedata
import warnings
import zipfile
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from .._errors import InvalidArgumentError
from .._reprs import brief
from .terminal import say

JSON_SUFFIXES = (".jsonl", ".ndjson")
_EXCEL_SUFFIXES = (".xlsx", ".xlsm")
_OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")
SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".parquet", *_EXCEL_SUFFIXES, *JSON_SUFFIXES, *_OTHER_SPREADSHEETS)
_ROWS_ABOVE_HEADER = 50

Cell = str | int | float
Row = tuple[int, Sequence[Any]]


def name_key(name: str) -> str:
    """Headers match in any case, and skl2onnx has put an underscore for each space or sign."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", name).casefold()).strip("_")


@dataclass(frozen=True)
class Wanted:
    """What tells the header from a title above it."""

    names: list[Sequence[str]]
    """Each column, by the names that it may have."""
    least_columns: int

    def fit(self, cells: Sequence[Any]) -> tuple[int, bool]:
        keys = [name_key(str(cell)) for cell in cells if _cell(cell) != ""]
        return sum(any(name_key(name) in keys for name in each) for each in self.names), len(keys) >= self.least_columns

    def best_of(self, rows: Sequence[Sequence[Any]]) -> int:
        return max(range(len(rows)), key=lambda index: self.fit(rows[index]))


@dataclass(frozen=True)
class Table:
    path: str
    names: list[str]
    columns: list[Sequence[Cell]]
    row_numbers: list[int]
    """As a spreadsheet program shows them."""
    separator: str | None = None

    def find(self, name: str) -> int | None:
        found = [index for index, each in enumerate(self.names) if each == name]
        found = found or [index for index, each in enumerate(self.names) if name_key(each) == name_key(name)]
        if len(found) > 1:
            raise InvalidArgumentError(f"{self.path} has {len(found)} columns named {name!r}")
        return found[0] if found else None

    def column(self, name: str) -> int:
        if (index := self.find(name)) is None:
            raise InvalidArgumentError(f"{self.path} has no column {name!r}; its header is {brief(self.names)}")
        return index

    def error(self, row: int, column: int, problem: str) -> InvalidArgumentError:
        place = f"row {self.row_numbers[row]}, column {self.names[column]!r}"
        return InvalidArgumentError(f"{self.path}: {place} {problem}")


def _cell(value: Any) -> Cell:
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value).strip()
    if value is None or value != value:
        return ""
    return value if type(value) in (int, float) else str(value)


def _table(path: str, header: Sequence[Any], rows: Iterable[Row], separator: str | None = None) -> Table:
    names = [str(_cell(name)) for name in header]
    width = max((index + 1 for index, name in enumerate(names) if name), default=0)
    kept, numbers, blanks = [], [], 0
    for number, row in rows:
        cells = [_cell(value) for value in row]
        if all(cell == "" for cell in cells):
            blanks += 1
            continue
        if any(cell != "" for cell in cells[width:]) or (separator and len(cells) < width):
            raise InvalidArgumentError(
                f"{path}: row {number} has {len(cells)} cells, and the header has {width}: {brief(names[:width])}"
            )
        kept.append(cells[:width] + [""] * (width - len(cells)))
        numbers.append(number)
    if not kept:
        raise InvalidArgumentError(f"{path} has no rows of data")
    if blanks:
        say(f"skipped: {blanks:,} blank {'row' if blanks == 1 else 'rows'} of {path}")
    return Table(path, names[:width], list(zip(*kept, strict=True)), numbers, separator)


def _note_rows_above(path: str, rows: Iterable[Sequence[Any]]) -> None:
    for number, row in enumerate(rows, 1):
        if text := " ".join(str(cell) for cell in map(_cell, row) if cell != ""):
            say(f"skipped: row {number} of {path}, above the header: {brief(text)}")


@contextmanager
def _opened(path: str, encoding: str | None) -> Iterator[TextIO]:
    try:
        with open(path, encoding=encoding or "utf-8-sig", newline="") as file:
            yield file
    except UnicodeError:
        raise InvalidArgumentError(
            f"{path} is not {encoding or 'UTF-8'} text; name its encoding, such as --encoding cp1252 or utf-16"
        ) from None


def _separator_of(line: str) -> str:
    try:
        return csv.Sniffer().sniff(line[:2000], ",;\t|").delimiter
    except csv.Error:  # It has one column.
        return ","


def _quoted_rows(path: str, lines: list[str], separator: str, first: int) -> list[Row]:
    """Refuses a stray quote that would make one cell of whole rows."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    start = 0
    try:
        for row in reader:
            spanned, start = lines[start : reader.line_num], reader.line_num
            if len(spanned) > 1 and len(row) > 1 and all(line.count(separator) == len(row) - 1 for line in spanned):
                raise csv.Error(f"one cell takes in {len(spanned)} rows")
            rows.append((first + len(rows), row))
    except csv.Error as error:
        # Many programs write tabs with no quoting, so a quote is then part of the text.
        if separator == "\t" and len({line.count("\t") for line in lines if line.strip()}) == 1:
            return list(enumerate(csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE), first))
        raise InvalidArgumentError(f"{path}: row {first + len(rows)} has unmatched quotes: {error}") from None
    return rows


def _read_csv(path: str, wanted: Wanted, options: Namespace) -> Table:
    csv.field_size_limit(2**31 - 1)
    with _opened(path, options.encoding) as file:
        lines = list(file) or [""]
    separators = [options.separator or _separator_of(line) for line in lines[:_ROWS_ABOVE_HEADER]]
    split = [
        next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        for line, separator in zip(lines, separators, strict=False)
    ]
    top = wanted.best_of(split)
    _note_rows_above(path, split[:top])
    rows = _quoted_rows(path, lines[top:], separators[top], top + 1)
    return _table(path, rows[0][1], rows[1:], separators[top])


def _read_excel(path: str, wanted: Wanted, options: Namespace) -> Table:
    import openpyxl

    try:
        with open(path, "rb") as file, warnings.catch_warnings(action="ignore"):  # It warns of styles that it lacks.
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs state them wrongly.
            sheets = {sheet.title: list(sheet.values) or [()] for sheet in book.worksheets}
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InvalidArgumentError(f"{path} is not an Excel workbook: {error}") from None
    tops = {title: wanted.best_of(rows[:_ROWS_ABOVE_HEADER]) for title, rows in sheets.items()}
    fits = {title: wanted.fit(sheets[title][top]) for title, top in tops.items()}
    found = [
        title for title in sheets if title == options.sheet or (not options.sheet and fits[title] == max(fits.values()))
    ]
    if len(found) != 1:
        raise InvalidArgumentError(f"{path}: say with --sheet which of {brief(found or list(sheets))} has the data")
    rows, top = sheets[found[0]], tops[found[0]]
    if len(sheets) > 1:
        say(f"sheet: {found[0]!r} of {path}")
    _note_rows_above(path, rows[:top])
    return _table(path, rows[top], enumerate(rows[top + 1 :], top + 2))


def _read_parquet(path: str) -> Table:
    import pyarrow
    import pyarrow.parquet

    try:
        with open(path, "rb") as file:
            table = pyarrow.parquet.ParquetFile(file).read()
    except pyarrow.ArrowException as error:
        raise InvalidArgumentError(f"{path} is not a Parquet file: {error}") from None
    rows = zip(*(column.to_pylist() for column in table.columns), strict=True)
    names = ["" if re.fullmatch(r"__index_level_\d+__", name) else name for name in table.column_names]
    named = [index for index, name in enumerate(names) if name]  # pandas stores its row labels under such names.
    return _table(path, [names[i] for i in named], enumerate(([row[i] for i in named] for row in rows), 1))


def json_lines(path: str, encoding: str | None) -> dict[int, dict[str, Any]]:
    """Each object, by the number of its line."""
    records = {}
    with _opened(path, encoding) as file:
        for number, line in enumerate(file, 1):
            if not line.strip():
                continue
            try:
                records[number] = json.loads(line)
                json.dumps(records[number], ensure_ascii=False).encode()  # refuses half of a surrogate pair
            except (ValueError, RecursionError) as error:
                raise InvalidArgumentError(
                    f"{path}: line {number} is not JSON: {getattr(error, 'msg', error)}"
                ) from None
            if not isinstance(records[number], dict):
                raise InvalidArgumentError(f"{path}: line {number} is not a JSON object; expected one on each line")
    if not records:
        raise InvalidArgumentError(f"{path} has no rows of data")
    return records


def read_table(path: str, wanted: Wanted, options: Namespace) -> Table:
    suffix = Path(path).suffix.lower()
    if suffix in _OTHER_SPREADSHEETS:
        raise InvalidArgumentError(f"{path}: {suffix} files are not supported; save it as .xlsx or .csv")
    if suffix in JSON_SUFFIXES:
        records = json_lines(path, options.encoding)
        names = list(dict.fromkeys(name for record in records.values() for name in record))
        return _table(path, names, ((number, [each.get(name) for name in names]) for number, each in records.items()))
    if suffix == ".parquet":
        return _read_parquet(path)
    return (_read_excel if suffix in _EXCEL_SUFFIXES else _read_csv)(path, wanted, options)
