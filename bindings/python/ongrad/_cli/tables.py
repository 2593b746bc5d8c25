"""Matches a table's columns to a model's inputs, and finds the target."""

from dataclasses import replace

import numpy as np

from .._convert import Array
from .._errors import InvalidArgumentError
from .._model import Model
from .._ports import Port
from .._reprs import brief
from .examples import Examples, objects
from .numbers import column_of_numbers, decimal_mark, holds_numbers, is_gap, number_in
from .reader import TARGET_NAMES, Reader, Use
from .table_files import Cell, Table, Wanted, name_key, read_table
from .terminal import say, type_text

TARGET_COLUMNS = (*TARGET_NAMES, "class")


def cell_text(cell: Cell) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _width(port: Port) -> int | None:
    shape = port["shape"]
    if shape is not None and len(shape) > 2:
        raise InvalidArgumentError(
            f"input {port['name']!r} takes {type_text(port['dtype'], shape)}, which a table's columns cannot fill"
        )
    return None if shape is None else 1 if len(shape) < 2 else shape[1]


def _identifies_rows(table: Table, column: int) -> bool:
    """An id, a name or a note, which nobody means as a feature. A category might be one."""
    count = len(set(table.columns[column]))
    is_unique = 2 * count > len(table.row_numbers)
    if holds_numbers(table, column, 0.5):
        return is_unique and name_key(table.names[column]).rpartition("_")[2] in ("id", "index")
    return is_unique or count == 1


class RowReader(Reader):
    """What tables of numbers and tables of texts share: the file, the target, and what is printed."""

    def open(self, path: str, use: Use, names: list[str], least_inputs: int) -> tuple[Table, int | None]:
        """The table, and the target's column, which `predict` does not need."""
        given = self.recipe.target
        wanted = Wanted(
            [*([name] for name in names), [given] if given else TARGET_COLUMNS], least_inputs + (use != "predict")
        )
        table = read_table(path, wanted, self.options)
        if given:
            return table, table.find(given) if use == "predict" else table.column(given)
        found = [index for name in TARGET_COLUMNS if (index := table.find(name)) is not None]
        if len(found) != 1 and use != "predict":
            raise InvalidArgumentError(
                f"{path}: say with --target which column to predict; it has {brief(table.names)}"
            )
        if use != "predict":
            say(f"target: {table.names[found[0]]!r}, by its name; --target sets another")
        return table, found[0] if len(found) == 1 else None

    def mark_of(self, table: Table, columns: list[int], target: int | None) -> str:
        if target is not None and holds_numbers(table, target):
            columns = [*columns, target]
        return str(self.options.decimal or decimal_mark(table, columns))

    def examples(
        self, table: Table, inputs: dict[str, Array], used: list[int], target: int | None, mark: str
    ) -> Examples:
        if target in used:
            raise InvalidArgumentError(
                f"{table.path}: the target {table.names[target or 0]!r} is also an input of the model"
            )
        parts = [f"{len(table.row_numbers):,} rows", f"the model reads {brief([table.names[i] for i in used])}"]
        parts += [] if target is None else [f"{table.names[target]!r} is the target"]
        unused = [name for index, name in enumerate(table.names) if index not in (*used, target)]
        parts += [f"not used: {brief(unused)}"] * bool(unused) + ["with decimal commas"] * (mark == ",")
        say(f"data: {table.path} has {'; '.join(parts)}")
        shown = objects(list(zip(*(table.columns[index] for index in used), strict=True)))
        data = Examples(path=table.path, inputs=inputs, places=np.array(table.row_numbers), shown=shown)
        if target is None:
            return data
        cells = table.columns[target]
        is_numeric = holds_numbers(table, target)
        for cell in dict.fromkeys(cells):
            # Among words, these two may be classes.
            is_missing = is_gap(cell) and (is_numeric or str(cell).lower() not in ("na", "none"))
            if is_missing and cell != self.recipe.ignore_label:
                raise table.error(
                    cells.index(cell),
                    target,
                    f"has no value; fill it in, or skip such rows with --ignore-label {cell!r}",
                )
        self.recipe.target = self.recipe.target or table.names[target]
        numbers = np.array([number_in(cell, mark) for cell in cells], float)
        labels = objects([cell_text(cell) for cell in cells])
        return replace(data, target=labels, target_name=table.names[target], numbers=numbers)


class TableReader(RowReader):
    flags = ("target", "drop", "decimal", "separator", "encoding", "sheet")
    _learned: list[str] | None = None
    """The columns of a matrix that the model does not name, from the first table."""

    def _named_columns(self) -> dict[str, list[str]] | None:
        """The names of each input's columns. None for one matrix that takes whatever the table has."""
        ports = [port for port in self.ports if not port["optional"]]
        if len(ports) == 1 and not ports[0]["columns"]:
            return (self._learned and {ports[0]["name"]: self._learned}) or None
        for port in ports:
            if not port["columns"] and _width(port) not in (1, None):
                raise InvalidArgumentError(
                    f"the model does not say which {_width(port)} columns fill input {port['name']!r}; "
                    "name them with Model.set_columns"
                )
        return {port["name"]: port["columns"] or [port["name"]] for port in ports}

    def _matrix_columns(self, table: Table, target: int | None, dropped: list[int]) -> list[int]:
        port = next(port for port in self.ports if not port["optional"])
        width = _width(port)
        if width == 1 and (named := table.find(port["name"])) not in (None, target):
            return [named or 0]
        columns = [index for index, name in enumerate(table.names) if name and index not in (target, *dropped)]
        if len(columns) != width and port["dtype"] != "string":
            features = [index for index in columns if not _identifies_rows(table, index)]
            columns = features if len(features) == width else columns
        names = [table.names[index] for index in columns]
        if not columns or width not in (None, len(columns)):
            remedy = "; leave some out with --drop" * (len(columns) > (width or 0))
            raise InvalidArgumentError(
                f"{table.path} has {len(columns)} columns for the model, {brief(names)}, "
                f"and input {port['name']!r} takes {width or 'at least 1'}{remedy}"
            )
        if (
            all(number_in(name) is not None for name in names)
            and names != [str(i) for i in range(len(names))]
            and target is None
        ):
            raise InvalidArgumentError(f"{table.path} starts with numbers; add a header row that names the columns")
        return [table.column(name) for name in names]  # It refuses a name that two columns have.

    def read(self, path: str, use: Use) -> Examples:
        named = self._named_columns()
        names = [name for each in (named or {}).values() for name in each]
        table, target = self.open(path, use, names, len(names) or min(_width(self.ports[0]) or 1, 2))
        dropped = [
            index
            for name in self.options.drop or []
            if (index := (table.find if named else table.column)(name)) is not None
        ]
        if named is None:
            if use == "predict" and not self.recipe.target and len(table.names) == _width(self.ports[0]):
                target = None  # A feature may be called y.
            found = self._matrix_columns(table, target, dropped)
            self._learned = [table.names[index] for index in found]
            named = self._named_columns() or {}
        columns = {name: [table.column(each) for each in own] for name, own in named.items()}
        used = [index for own in columns.values() for index in own]
        if needed := set(used) & set(dropped):
            raise InvalidArgumentError(f"--drop names {table.names[min(needed)]!r}, which the model needs")
        ports = [port for port in self.ports if port["name"] in columns]
        target = None if use == "predict" else target
        mark = self.mark_of(
            table, [i for port in ports if port["dtype"] != "string" for i in columns[port["name"]]], target
        )
        inputs = {}
        for port in ports:
            arrays = [
                objects([cell_text(cell) for cell in table.columns[index]])
                if port["dtype"] == "string"
                else column_of_numbers(table, index, mark, port["dtype"], port["takes_nan"])
                for index in columns[port["name"]]
            ]
            is_vector = port["shape"] is not None and len(port["shape"]) < 2
            inputs[port["name"]] = arrays[0] if is_vector else np.stack(arrays, axis=1)
        return self.examples(table, inputs, used, target, mark)

    def remember(self, model: Model) -> None:
        if self._learned:
            model.set_columns(next(iter(self._named_columns() or {})), self._learned)
