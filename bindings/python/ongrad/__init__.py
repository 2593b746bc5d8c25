"""Differentiates and trains ONNX models."""

from . import _native, distributed, initializers, layers, lora, ops, optim, quant, schedules
from ._data import DataLoader, Epoch
from ._errors import (
    CommunicationError,
    DeviceError,
    Error,
    FileError,
    InvalidArgumentError,
    InvalidModelError,
    MissingFileError,
    NoGradientError,
    NotFiniteError,
    OutOfMemoryError,
    StateError,
    UnknownNameError,
    UnreachedWeightsWarning,
    UnsupportedError,
    WrongTypeError,
)
from ._graph import Graph, Partitioner, fixed_size_partitioner, run_op
from ._history import History, Progress
from ._host_operators import register_operator
from ._library import (
    devices,
    get_device,
    get_limits,
    get_num_threads,
    instruction_set,
    operators,
    set_device,
    set_limits,
    set_num_threads,
)
from ._loss import LossEvaluation, evaluate_loss
from ._model import Model, Tape, Weights
from ._parts import IndexedSlices, IndexedSlicesValue, Input, Operation, Output, PartitionedVariable, Variable
from ._profiler import Profiler
from ._public import publish
from ._records import Device, ProfileRow
from ._trainer import Trainer

_native.require_abi(_native.ABI_MAJOR, _native.ABI_MINOR)
__version__: str = _native.version()

__all__ = [
    "CommunicationError",
    "DataLoader",
    "Device",
    "DeviceError",
    "Epoch",
    "Error",
    "FileError",
    "Graph",
    "History",
    "IndexedSlices",
    "IndexedSlicesValue",
    "Input",
    "InvalidArgumentError",
    "InvalidModelError",
    "LossEvaluation",
    "MissingFileError",
    "Model",
    "NoGradientError",
    "NotFiniteError",
    "Operation",
    "OutOfMemoryError",
    "Output",
    "PartitionedVariable",
    "Partitioner",
    "ProfileRow",
    "Profiler",
    "Progress",
    "StateError",
    "Tape",
    "Trainer",
    "UnknownNameError",
    "UnreachedWeightsWarning",
    "UnsupportedError",
    "Variable",
    "Weights",
    "WrongTypeError",
    "devices",
    "distributed",
    "evaluate_loss",
    "fixed_size_partitioner",
    "get_device",
    "get_limits",
    "get_num_threads",
    "initializers",
    "instruction_set",
    "layers",
    "lora",
    "operators",
    "ops",
    "optim",
    "quant",
    "register_operator",
    "run_op",
    "schedules",
    "set_device",
    "set_limits",
    "set_num_threads",
]


__dir__ = publish(__name__)
