"""Writes ongrad/ops/generated.py from the operator registry of a built library.

Usage: python bindings/codegen/python_ops.py LIBONGRAD > generated.py
"""

import keyword
import sys

from registry import NOTICE, Entry, read_registry, refuse_clashes

HEADER = f"""# {NOTICE}
from collections.abc import Sequence

from numpy.typing import ArrayLike

from .._graph import Graph, add_operation, variadic
from .._parts import Input, Inst, Operand, Output
"""

ATTRIBUTE_TYPES = {
    "bool": "bool",
    "int": "int",
    "float": "float",
    "string": "str",
    "tensor": "ArrayLike",
    "ints": "Sequence[int]",
    "floats": "Sequence[float]",
    "strings": "Sequence[str]",
}


def identifier(entry: Entry) -> str:
    name: str = entry["name"]
    return f"{name}_" if keyword.iskeyword(name) else name


def member(entry: Entry, kind: str) -> str:
    lookup = f"self.op._{kind.lower()}s_named({entry['name']!r})"
    if entry["arity"] == "variadic":
        result, body = f"list[{kind}]", lookup
    elif entry["arity"] == "optional" and kind == "Input":
        result, body = "Input | None", f"next(iter({lookup}), None)"
    else:
        result, body = kind, f"{lookup}[0]"
    return f"\n    @property\n    def {identifier(entry)}(self) -> {result}:\n        return {body}\n"


def inst_class(schema: Entry) -> str:
    members = [member(entry, "Output") for entry in schema["outputs"]] + [
        member(entry, "Input") for entry in schema["inputs"]
    ]
    return f'class {schema["name"]}Inst(Inst):\n    """An operation of type {schema["name"]}."""\n{"".join(members)}'


def input_parameter(entry: Entry) -> str:
    annotation = {"one": "Operand", "optional": "Operand | None = None", "variadic": "Sequence[Operand]"}[
        entry["arity"]
    ]
    return f"{identifier(entry)}: {annotation}"


def attribute_parameter(entry: Entry) -> str:
    declaration = f"{identifier(entry)}: {ATTRIBUTE_TYPES[entry['type']]}"
    return declaration if entry["required"] else f"{declaration} | None = None"


def docstring(schema: Entry) -> str:
    lines = [f"{identifier(entry)}: {', '.join(entry['dtypes'])}" for entry in schema["inputs"]]
    lines += [
        f"{identifier(entry)}: {entry['default']!r} by default"
        for entry in schema["attributes"]
        if entry["default"] is not None
    ]
    details = "".join(f"\n    {line}" for line in lines)
    return f'"""{schema["summary"]}\n{details}\n    """' if lines else f'"""{schema["summary"]}"""'


def function(schema: Entry) -> str:
    """Attributes default to None, so that a saved node has only those that were given."""
    name = schema["name"]
    parameters = [*map(input_parameter, schema["inputs"]), "*", *map(attribute_parameter, schema["attributes"])]
    inputs = [
        f"*variadic({name!r}, {entry['name']!r}, {identifier(entry)})"
        if entry["arity"] == "variadic"
        else identifier(entry)
        for entry in schema["inputs"]
    ]
    attributes = [f"{entry['name']!r}: {identifier(entry)}" for entry in schema["attributes"]]
    parameters += ["name: str | None = None", "graph: Graph | None = None"]
    operation = f"add_operation({name!r}, [{', '.join(inputs)}], {{{', '.join(attributes)}}}, name, graph)"
    return (
        f"def {name}({', '.join(parameters)}) -> {name}Inst:\n"
        f"    {docstring(schema)}\n"
        f"    return {name}Inst({operation})\n"
    )


def main() -> None:
    schemas = read_registry(sys.argv[1])
    print(HEADER)
    print(f"__all__ = {sorted(schema['name'] + suffix for schema in schemas for suffix in ('', 'Inst'))}")
    for schema in schemas:
        refuse_clashes(schema, ["op", *map(identifier, schema["outputs"] + schema["inputs"])])
        refuse_clashes(schema, ["name", "graph", *map(identifier, schema["inputs"] + schema["attributes"])])
        print(f"\n\n{inst_class(schema)}\n\n{function(schema)}")


if __name__ == "__main__":
    main()
