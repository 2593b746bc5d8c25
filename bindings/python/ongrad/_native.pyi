# SWIG's module: the functions and constants of ongrad.h, without their prefix.
from typing import Any

def __getattr__(name: str) -> Any: ...
