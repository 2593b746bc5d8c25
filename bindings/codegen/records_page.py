"""Prints docs/options.md. Usage: python records_page.py LIBRARY"""

import sys

from records import NOTICE, Field, Record, comment, read_records

INTRODUCTION = f"""<!-- {NOTICE} -->
# Options and reports

Every language has the options and reports on this page. In C they are the keys of a JSON object, in Python keyword
arguments or keys, in Rust setters and fields, and in C# properties in PascalCase. A few names differ:

| Here | Rust | C# |
|---|---|---|
| `wrt` | `wrt` | `WithRespectTo` |
| `type` | `op_type` | `OpType` |
| `dtype`, `key_dtype` | `data_type`, `key_data_type` | `DType`, `KeyDType` |
| `sequence`, `optional` | `is_sequence`, `is_optional` | `IsSequence`, `IsOptional` |
| `override` | `override_with` | `Override` |
| `mae`, `mse` | `MeanAbsoluteError`, `MeanSquaredError` | The same as Rust |
| `batch_size` | `batch_size` | An argument of the constructor |"""
SECTIONS = {
    "options": "Options",
    "loss": "Losses",
    "optimizer": "Optimizers",
    "layer": "Layers",
    "initializer": "Initializers",
    "choice": "Choices",
    "report": "Reports",
}
WORDS = {
    "axis": "axis",
    "count": "whole number",
    "dtype": "dtype",
    "flag": "true or false",
    "integer": "integer",
    "number": "number",
    "pair": "two numbers",
    "path": "path",
    "setting": "number, or in a graph a tensor",
    "sizes": "whole number, or one for each axis",
    "tensor": "tensor of the graph",
    "text": "text",
    "unsigned": "whole number",
}


def link(name: str) -> str:
    return f"[`{name}`](#{name})"


def in_words(spelling: str) -> str:
    if spelling.endswith("?"):
        return f"{in_words(spelling[:-1])}, or null"
    if spelling.startswith("["):
        return f"list of ({in_words(spelling[1:-1])})" if "?" in spelling else f"list of {in_words(spelling[1:-1])}"
    return WORDS.get(spelling) or link(spelling)


def row(field: Field) -> list[str]:
    return [
        f"`{field.name}`",
        *([in_words(field.type)] if field.type else []),
        field.text + " Required." * field.required,
    ]


def section(record: Record) -> list[str]:
    inherited = f" It has the options of {link(record.base.name)}." if record.base else ""
    lines = ["", f"### {record.name}", "", *comment(record.doc + inherited, "")]
    if record.fields:
        titles = ["Value", "Meaning"] if record.kind == "choice" else ["Name", "Type", "Meaning"]
        lines += ["", f"| {' | '.join(titles)} |", "|---" * len(titles) + "|"]
    return [*lines, *(f"| {' | '.join(row(field))} |" for field in record.fields)]


records = read_records(sys.argv[1])
print(INTRODUCTION)
for kind, title in SECTIONS.items():
    print(f"\n## {title}")
    for each in records.values():
        if each.kind == kind:
            print(*section(each), sep="\n")
