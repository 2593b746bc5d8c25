"""Prints the Python types of options and reports, for `ruff format`. Usage: python python_records.py LIBRARY"""

import sys
import textwrap

from records import NOTICE, Field, Record, comment, read_records, type_name

TYPES = {"port": "PortReport"}
# The other options are parameters of their functions, which tests/python/test_records.py compares with the records.
KEYWORD_OPTIONS = {"trainer": ["train", "seed"], "fit": ["epochs", "batches_per_epoch"]}  # less those parameters
DATACLASSES = ["device", "profile_row", "layer_report", "quant_report"]
SCALARS = {"dtype": "str", "flag": "bool", "number": "float", "path": "Path", "text": "str"}
WHOLE_NUMBERS = ["axis", "count", "integer", "unsigned"]
HEADER = f"""# {NOTICE}
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypedDict

from ._convert import Path
from ._reprs import report_repr
"""

records = read_records(sys.argv[1])


def literal(names: list[str]) -> str:
    return f"Literal{names}"


def python_type(spelling: str, is_option: bool) -> str:
    if spelling.endswith("?"):
        return f"{python_type(spelling[:-1], is_option)} | None"
    if spelling.startswith("["):
        if is_option and spelling in ("[text]", "[metric]"):
            return "str | Iterable[str]"
        return f"{'Iterable' if is_option else 'list'}[{python_type(spelling[1:-1], is_option)}]"
    if spelling not in records:
        return "int" if spelling in WHOLE_NUMBERS else SCALARS[spelling]
    record = records[spelling]
    if record.kind == "choice":
        return literal([field.name for field in record.fields])
    return "Mapping[str, Any]" if is_option else type_name(record, TYPES)


def docstring(text: str) -> list[str]:
    return comment(f'"""{text}"""', "    ")


def members(fields: list[Field], is_option: bool) -> list[str]:
    lines = [""]
    for field in fields:
        lines += [
            f"    {field.name}: {python_type(field.type, is_option)}{' | None' * is_option}",
            *docstring(field.text),
        ]
    return lines


def report(record: Record) -> list[str]:
    name = type_name(record, TYPES)
    body = [*docstring(record.doc), *members(record.fields, False)]
    if record.name not in DATACLASSES:
        return [f"class {name}(TypedDict):", *body]
    return ["@dataclass(frozen=True)", f"class {name}:", *body, "", "    __repr__ = report_repr"]


def keyword_options(record: Record) -> list[str]:
    """Their types, and then a table by which they are converted and shown in `help`."""
    fields = [field for field in record.fields if field.name not in KEYWORD_OPTIONS[record.name]]
    base = "LossOptions" if record.name == "trainer" else "TypedDict"
    lines = [f"class {type_name(record, TYPES)}({base}, total=False):", *docstring(record.doc), *members(fields, True)]
    lines.append(f"{record.name.upper()}_OPTIONS = {{")
    for field in fields:
        doc = "\n".join(map(repr, textwrap.wrap(field.text, 100, drop_whitespace=False)))
        lines.append(f"{field.name!r}: ({field.type!r}, {field.default!r}, {doc}),")
    return [*lines, "}"]


losses = [record for record in records.values() if record.kind == "loss"]
loss_fields = {field.name: field for record in losses for field in record.all_fields}
print(HEADER)
print(f"LossName: TypeAlias = {literal([record.name for record in losses])}")
print('class LossOptions(TypedDict, total=False):\n    """Those of all the named losses. Each takes only its own."""\n')
print(*(f"    {name}: {python_type(field.type, True)} | None" for name, field in loss_fields.items()), sep="\n")
for each in records.values():
    if each.name in KEYWORD_OPTIONS:
        print(*keyword_options(each), sep="\n")
    elif each.kind == "report" and each.name not in ("summary", "fact"):  # A summary is a dict that prints as a table.
        print(*report(each), sep="\n")
