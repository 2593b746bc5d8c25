"""Prints `ongrad.layers` or `ongrad.initializers`, for `ruff format`. Usage: python python_layers.py LIBRARY KIND"""

import sys

from records import NOTICE, Field, Record, comment, read_records

TYPES = {"count": "int", "flag": "bool", "number": "float", "sizes": "int | Sequence[int]", "tensor": "Tensor"}
HEADERS = {
    "layer": '''"""Layers for a `Graph`, with PyTorch's variables and first values.

Each takes a tensor of a graph and gives one. Its variables are "<name>.weight" and so on.
"""

from collections.abc import Sequence

from ._layers import Tensor, add_layer
from ._parts import Output
from ._public import publish
''',
    "initializer": '''"""First values for `Graph.variable`. The graph's seed and the variable's name decide them."""

from ._initializer import Initializer
from ._public import publish
''',
}


def parameter(field: Field) -> str:
    if field.required:
        return f"{field.name}: {TYPES[field.type]}"
    return f"{field.name}: {TYPES[field.type]}{' | None' * (field.default is None)} = {field.default!r}"


def function(record: Record) -> list[str]:
    parameters = [parameter(field) for field in record.fields]
    options = [f"{field.name}={field.name}" for field in record.fields if field.type != "tensor"]
    if record.kind == "layer":
        tensors = ", ".join(["x", *(field.name for field in record.fields if field.type == "tensor")])
        head = f"def {record.name}({', '.join(['x: Tensor', *parameters])}, *, name: str | None = None) -> Output:"
        call = f"add_layer({', '.join([repr(record.name), f'[{tensors}]', 'name', *options])})"
    else:
        head = f"def {record.name}({', '.join(parameters)}) -> Initializer:"
        call = f"Initializer({', '.join([repr(record.name), *options])})"
    docs = [line for field in record.fields for line in comment(f"{field.name}: {field.doc}", "    ")]
    if not docs:
        return [head, *comment(f'"""{record.doc}"""', "    "), f"    return {call}"]
    return [head, *comment(f'"""{record.doc}', "    "), "", *docs, '    """', f"    return {call}"]


kind = sys.argv[2]
chosen = [record for record in read_records(sys.argv[1]).values() if record.kind == kind]
print(f"# {NOTICE}\n{HEADERS[kind]}")
print(f"__all__ = {sorted([record.name for record in chosen] + ['Initializer'] * (kind == 'initializer'))}")
for each in chosen:
    print(*function(each), sep="\n")
print("__dir__ = publish(__name__)")
