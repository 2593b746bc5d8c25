"""Writes the Rust crate's ops/generated.rs from the operator registry of a built library.

Usage: python bindings/codegen/rust_ops.py LIBONGRAD > generated.rs
Each operator is one use of the macro in ops/operator.rs.
"""

import json
import sys
from collections.abc import Iterator

from registry import NOTICE, Entry, read_registry, refuse_clashes, snake_case

ATTRIBUTE_TYPES = {
    "bool": "bool",
    "int": "i64",
    "float": "f32",
    "string": "String",
    "tensor": "crate::Tensor<'static>",
    "ints": "Vec<i64>",
    "floats": "Vec<f32>",
    "strings": "Vec<String>",
}

KEYWORDS = """abstract as async await become box break const continue crate do dyn else enum extern false final fn for
    gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true
    try type typeof unsafe unsized use virtual where while yield"""

BUILDER_METHODS = ["new", "default", "clone", "build", "build_instance", "add_control_input"]

# In the order in which the macro takes them. An optional output is always there to be named.
ARGUMENT_KINDS = [
    ("input", "inputs", {"one"}),
    ("optional_input", "inputs", {"optional"}),
    ("variadic_input", "inputs", {"variadic"}),
    ("output", "outputs", {"one", "optional"}),
    ("variadic_output", "outputs", {"variadic"}),
]


def identifier(entry: Entry) -> str:
    name = snake_case(entry["name"])
    return f"{name}_" if name in KEYWORDS.split() else name


def literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def markdown(text: str) -> str:
    """So that rustdoc sees no link, tag or emphasis. What is in backticks stays as it is."""
    escapes = str.maketrans({character: f"\\{character}" for character in "[]<*"})
    return "`".join(part if index % 2 else part.translate(escapes) for index, part in enumerate(text.split("`")))


def argument_lines(schema: Entry) -> Iterator[str]:
    for kind, side, arities in ARGUMENT_KINDS:
        for index, entry in enumerate(schema[side]):
            if entry["arity"] == "variadic" and entry is not schema[side][-1]:
                sys.exit(f"{schema['name']}: {entry['name']} is variadic, but not the last of the {side}")
            if entry["arity"] in arities:
                doc = f"{kind.replace('_', ' ').capitalize()} `{entry['name']}`."
                yield f"{kind} {identifier(entry)} {index} {literal(doc)}"


def attribute_lines(schema: Entry) -> Iterator[str]:
    for entry in sorted(schema["attributes"], key=lambda entry: not entry["required"]):
        kind = "required_attribute" if entry["required"] else "attribute"
        default = "" if entry["default"] is None else f": `{json.dumps(entry['default'])}` by default"
        doc = f"{kind.replace('_', ' ').capitalize()} `{entry['name']}`{default}."
        yield f"{kind} {identifier(entry)}: {ATTRIBUTE_TYPES[entry['type']]} = {literal(entry['name'])} {literal(doc)}"


def operator(schema: Entry) -> str:
    refuse_clashes(schema, ["clone", *map(identifier, schema["inputs"] + schema["outputs"])])
    refuse_clashes(schema, [*BUILDER_METHODS, *map(identifier, schema["inputs"] + schema["attributes"])])
    lines = [
        f"/// {markdown(schema['summary'])}",
        f"{schema['name']} {schema['name']}Inst {identifier(schema)}",
        *argument_lines(schema),
        *attribute_lines(schema),
    ]
    return "operator! {\n" + "".join(f"    {line}\n" for line in lines) + "}"


def main() -> None:
    print(f"// {NOTICE}", *map(operator, read_registry(sys.argv[1])), sep="\n\n")


if __name__ == "__main__":
    main()
