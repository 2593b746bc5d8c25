"""Writes docs/operators.md from the operator registry of a built library.

Usage: python bindings/codegen/operators_page.py LIBONGRAD > operators.md
"""

import sys
from itertools import groupby

from registry import NOTICE, Entry, read_all_operators

OLDEST_OPSET = 6
DTYPE_GROUPS = {
    "floats": {"float16", "bfloat16", "float32", "float64"},
    "integers": {f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)},
}

HEADER = f"""<!-- {NOTICE} -->
# Operators

`og.operators()` gives these tables as data. An operator has its own meaning at each opset from the one shown, up to 29.
Files from before opset 6 run too, unless they use an attribute or an input that was gone by then.
The dtypes are those of its first input, and "floats" includes float16 and bfloat16. The last column lists the inputs
that a gradient reaches; where the result is piecewise constant, that gradient is zero. A † marks an operator that can
come from a file, but not be [built op by op](graphs.md). [Models](models.md#where-runtimes-disagree) lists the disputed
cases."""


def dtypes_text(schema: Entry) -> str:
    dtypes = (schema["inputs"] or schema["outputs"] or [{"dtypes": []}])[0]["dtypes"]
    for name, group in DTYPE_GROUPS.items():
        if group <= set(dtypes):
            dtypes = [name, *(dtype for dtype in dtypes if dtype not in group)]
    return ", ".join(sorted(dtypes))


def differentiable_inputs(schema: Entry) -> list[str]:
    if not schema["has_gradient"]:
        return []
    names = [entry["name"] for entry in schema["inputs"] if entry["differentiable"] or entry["dtypes"] == ["sequence"]]
    return names + ["what its subgraphs read"] * any(entry["type"] == "graph" for entry in schema["attributes"])


def row(schema: Entry) -> str:
    opsets = str(schema["since"] if schema["domain"] else max(schema["since"], OLDEST_OPSET))
    if schema["until"]:
        opsets += f" to {schema['until'] - 1}"
    name = f"`{schema['name']}`{'' if schema['buildable'] else ' †'}"
    return f"| {name} | {opsets} | {dtypes_text(schema)} | {', '.join(differentiable_inputs(schema)) or 'none'} |"


def main() -> None:
    print(HEADER)
    by_domain = sorted(read_all_operators(sys.argv[1]), key=lambda schema: schema["domain"])
    for domain, schemas in groupby(by_domain, lambda schema: schema["domain"]):
        print(f"\n## {domain or 'ai.onnx'}\n\n| Operator | Opsets | Dtypes | Gradient |\n|---|---|---|---|")
        print(*map(row, schemas), sep="\n")


if __name__ == "__main__":
    main()
