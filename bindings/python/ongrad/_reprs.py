"""Keeps reprs and messages short, and free of addresses."""

import reprlib
from collections.abc import Mapping

import numpy as np


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxstring = 80

    def repr_instance(self, x: object, level: int) -> str:
        if isinstance(x, np.ndarray) and x.size > self.maxlist:
            return f"<{x.dtype} array {list(x.shape)}>"
        text = repr(x)
        return f"<{getattr(x, '__name__', type(x).__name__).strip('<>')}>" if " at 0x" in text else text


brief = _Brief().repr


def call_repr(owner: object, fields: Mapping[str, object]) -> str:
    return f"{type(owner).__name__}({', '.join(f'{name}={brief(value)}' for name, value in fields.items())})"


def rounded(value: object) -> object:
    """A measured figure, to the digits that are worth reading."""
    return float(f"{value:.4g}") if isinstance(value, float) else value


def report_repr(report: object) -> str:
    return call_repr(report, {name: rounded(value) for name, value in vars(report).items()})
