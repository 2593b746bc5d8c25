import sys
from collections.abc import Callable
from types import FunctionType


def publish(module_name: str) -> Callable[[], list[str]]:
    """Returns a module's `__dir__`, which lists only its `__all__`.

    What it lists then belongs to that module, so pickles and tracebacks name no private one.
    """
    members = vars(sys.modules[module_name])
    for name in members["__all__"]:
        if isinstance(member := members.get(name), (type, FunctionType)):
            member.__module__ = module_name
    return lambda: [*members["__all__"], *(name for name in members if name.startswith("__"))]
