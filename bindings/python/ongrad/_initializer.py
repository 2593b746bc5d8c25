from ._reprs import call_repr


class Initializer:
    """How a variable's first value is drawn. The functions of `ongrad.initializers` make one."""

    def __init__(self, kind: str, **options: float) -> None:
        self._options = {"kind": kind, **options}

    def __repr__(self) -> str:
        return call_repr(self, self._options)
