"""The descriptions of options and reports in a built library, for the generators beside this file."""

import json
import textwrap
from dataclasses import dataclass
from typing import Any

from registry import read_json

NOTICE = "Generated from core/records by ./dev generate. Do not edit."


@dataclass(frozen=True)
class Field:
    name: str
    type: str
    default: Any
    doc: str
    required: bool = False

    @property
    def text(self) -> str:
        """The doc, with the default."""
        return self.doc if self.default is None else f"{self.doc} The default is {self.shown_default}."

    @property
    def shown_default(self) -> str:
        return f"`{self.default if isinstance(self.default, str) else json.dumps(self.default)}`"


@dataclass(frozen=True)
class Record:
    name: str
    kind: str
    doc: str
    base: "Record | None"
    fields: list[Field]

    @property
    def all_fields(self) -> list[Field]:
        return [*(self.base.all_fields if self.base else []), *self.fields]


def read_records(library_path: str) -> dict[str, Record]:
    records: dict[str, Record] = {}
    for entry in read_json(library_path, "ongrad_records"):
        fields = [Field(**field) for field in entry["fields"]]
        records[entry["name"]] = Record(entry["name"], entry["kind"], entry["doc"], records.get(entry["base"]), fields)
    return records


def pascal_case(name: str) -> str:
    return name.title().replace("_", "")


def type_name(record: Record, released: dict[str, str]) -> str:
    """`released` has the names that a language shipped with, where the rule gives another."""
    return released.get(record.name, pascal_case(record.name) + ("Options" if record.kind == "options" else ""))


def comment(text: str, prefix: str) -> list[str]:
    return textwrap.wrap(text, 120, initial_indent=prefix, subsequent_indent=prefix, break_on_hyphens=False)
