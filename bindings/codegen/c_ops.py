"""Writes ongrad_ops.h from the operator registry of a built library.

Usage: python bindings/codegen/c_ops.py LIBONGRAD > ongrad_ops.h
"""

import sys
from typing import NamedTuple

from registry import NOTICE, Entry, read_registry, refuse_clashes, snake_case

HEADER = f"""/* {NOTICE}
 *
 * A typed function for each operator. Members of `args` have the schema's names. Start from zero and set them by
 * name, since a later opset may add some. An input is an operand, as in ongrad.h. `name` names the operation.
 * `inst` receives the operation, and its outputs and inputs by name. One that was left out is NULL.
 */
#ifndef ONGRAD_OPS_H
#define ONGRAD_OPS_H

#include "ongrad_op_support.h"

/* clang-format off */
/* NOLINTBEGIN */"""

FOOTER = """
/* NOLINTEND */

#endif"""

KEYWORDS = {"and", "auto", "case", "class", "default", "else", "new", "not", "operator", "or", "signed", "template"}
POINTER_ATTRIBUTES = {"string": "const char*", "tensor": "const ongrad_tensor*"}


class Field(NamedTuple):
    kind: str
    c_type: str
    name: str

    @property
    def member(self) -> str:
        return f"{self.name}_" if self.name in KEYWORDS else self.name


def operand(entry: Entry) -> Field:
    if entry["arity"] == "variadic":
        return Field("operands", "ongrad_arg_operands", entry["name"])
    return Field("operand", "const void*", entry["name"])


def attribute(entry: Entry) -> Field:
    kind = "int" if entry["type"] == "bool" else entry["type"]
    return Field(kind, POINTER_ATTRIBUTES.get(kind, f"ongrad_arg_{kind}"), entry["name"])


def part(entry: Entry, kind: str) -> Field:
    if entry["arity"] == "variadic":
        return Field(f"{kind}s", "ongrad_index_range", entry["name"])
    return Field(kind, f"const ongrad_{kind}*", entry["name"])


def struct(name: str, first: str, fields: list[Field]) -> str:
    return f"typedef struct {{ {first};{''.join(f' {field.c_type} {field.member};' for field in fields)} }} {name};"


def rows(owner: str, fields: list[Field]) -> str:
    return "".join(
        f'    {{ONGRAD_FIELD_{field.kind.upper()}, "{field.name}", offsetof({owner}, {field.member})}},\n'
        for field in fields
    )


def operator(schema: Entry) -> str:
    function = f"ongrad_op_{snake_case(schema['name'])}"
    args = [*map(operand, schema["inputs"]), *map(attribute, schema["attributes"])]
    parts = [part(entry, kind) for kind in ("output", "input") for entry in schema[f"{kind}s"]]
    refuse_clashes(schema, ["name", *(field.member for field in args)])
    refuse_clashes(schema, ["op", *(field.member for field in parts)])
    return f"""
{struct(f"{function}_args", "const char* name", args)}
{struct(f"{function}_inst", "const ongrad_operation* op", parts)}
/** {schema["summary"]} */
static inline ongrad_error* {function}(const ongrad_scope* scope, const {function}_args* args, {function}_inst* inst) {{
  static const ongrad_private_field fields[] = {{
{rows(f"{function}_args", args)}{rows(f"{function}_inst", parts)}    {{ONGRAD_FIELD_END, NULL, 0}}}};
  return ongrad_private_build(scope, "{schema["name"]}", fields, args, inst);
}}"""


if __name__ == "__main__":
    print(HEADER, *map(operator, read_registry(sys.argv[1])), FOOTER, sep="\n")
