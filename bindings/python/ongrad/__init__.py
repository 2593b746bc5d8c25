"""Differentiates and trains ONNX models."""

from . import _native, optim
from ._data import DataLoader
from ._errors import (
    Error,
    FileError,
    InvalidArgumentError,
    InvalidModelError,
    MissingFileError,
    NoGradientError,
    NotFiniteError,
    OutOfMemoryError,
    UnknownNameError,
    UnsupportedError,
)
from ._library import get_num_threads, instruction_set, operators, set_num_threads
from ._model import Model, Tape, Weights
from ._trainer import History, Progress, Trainer

__version__: str = _native.version()

__all__ = [
    "DataLoader",
    "Error",
    "FileError",
    "History",
    "InvalidArgumentError",
    "InvalidModelError",
    "MissingFileError",
    "Model",
    "NoGradientError",
    "NotFiniteError",
    "OutOfMemoryError",
    "Progress",
    "Tape",
    "Trainer",
    "UnknownNameError",
    "UnsupportedError",
    "Weights",
    "get_num_threads",
    "instruction_set",
    "operators",
    "optim",
    "set_num_threads",
]
