"""ongrad inspect"""

import json
import math
from argparse import Namespace
from typing import Any

from .._model import Model
from .terminal import say, table, type_text

Entry = dict[str, Any]


def _port_row(port: Entry) -> list[str]:
    kind = "optional " * port["optional"] + "sequence of " * port["sequence"]
    return [port["name"], kind + type_text(port["dtype"], port["shape"])]


def _tensor_row(tensor: Entry) -> list[str]:
    return [tensor["name"], type_text(tensor["dtype"], tensor["shape"]), f"{math.prod(tensor['shape']):,}"]


def _other_path(tensor: Entry) -> str:
    return "" if tensor["path"] == tensor["name"] else tensor["path"]


def _lines(report: dict[str, list[Any]]) -> list[str]:
    total = sum(math.prod(weight["shape"]) for weight in report["weights"])
    sections = {
        "Inputs": table([_port_row(port) for port in report["inputs"]]),
        "Outputs": table([_port_row(port) for port in report["outputs"]]),
        "Classes": [f"  {', '.join(map(repr, report['classes']))}"] if report["classes"] else [],
        "Weights": table([[*_tensor_row(each), _other_path(each)] for each in report["weights"]], numbers=2),
        "Constants": table([[*_tensor_row(each), each["reason"]] for each in report["constants"]], numbers=2),
        "Shared": table([[each["name"], ", ".join(each["readers"])] for each in report["shared"]]),
        "Unsupported": table(
            [
                [".".join(filter(None, (node["domain"], node["type"]))), node["name"], node["reason"]]
                for node in report["unsupported"]
            ]
        ),
        "Notes": [f"  {note}" for note in report["notes"]],
    }
    if report["weights"]:
        sections["Weights"].append(f"  {total:,} in all")
    return [line for title, rows in sections.items() for line in ([title, *rows] if rows else [f"{title}: none"])]


def inspect(options: Namespace) -> None:
    model = Model.load(options.model)
    classes = [] if model.classes is None else model.classes.ravel().tolist()
    report: dict[str, Any] = {**model.signature(), "classes": classes, **model.inspect()}
    say(*(json.dumps(report, indent=2).replace("\x7f", r"\u007f").splitlines() if options.json else _lines(report)))
