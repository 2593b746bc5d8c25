# Generated from core/records by ./dev generate. Do not edit.
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypedDict

from ._convert import Path
from ._reprs import report_repr

LossName: TypeAlias = Literal[
    "cross_entropy",
    "binary_cross_entropy",
    "next_token",
    "mse",
    "l1",
    "huber",
    "cosine",
    "contrastive",
    "distillation",
    "output",
    "elastic",
    "log",
    "ctc",
    "focal",
    "dice",
]


class LossOptions(TypedDict, total=False):
    """Those of all the named losses. Each takes only its own."""

    reduction: Literal["mean", "sum"] | None
    from_logits: bool | None
    class_axis: int | None
    ignored_label: int | None
    label_smoothing: float | None
    class_weights: Iterable[float] | None
    positive_weights: Iterable[float] | None
    delta: float | None
    temperature: float | None
    symmetric: bool | None
    l1_weight: float | None
    l2_weight: float | None
    epsilon: float | None
    blank: int | None
    alpha: float | None
    gamma: float | None


class TrainerOptions(LossOptions, total=False):
    """What a trainer trains, and how."""

    freeze: str | Iterable[str] | None
    """Weights to remove from those that `train` selects, in the same form. They cost no backward time or memory."""
    groups: Iterable[Mapping[str, Any]] | None
    """Weights with a rate or a decay of their own. A weight is in the first group that fits it."""
    accumulate: int | None
    """How many batches make one update, which is that of their joint batch. The default is `1`."""
    clip_value: float | None
    """The most that an element of a gradient may be."""
    clip_norm: float | None
    """The most that the norm of all the gradients may be, after any clipping by value."""
    average: float | None
    """Keeps an exponential moving average (EMA) of the weights that train. Each update keeps this share of the average,
    such as 0.999."""
    output: str | None
    """The tensor that the loss reads. The default is the first float output."""
    batch_norm: Literal["live", "frozen"] | None
    """Overrides what the file says of BatchNormalization."""
    dropout: bool | None
    """Overrides what the file says of Dropout."""
    train_padding: bool | None
    """Whether an embedding's padding row trains. The default is `false`."""
    precision: Literal["float32", "bfloat16"] | None
    """What a step multiplies in. Evaluation always uses float32. The default is `float32`."""
    device: str | None
    """Where it trains: `cpu`, `gpu`, `software`, or a name from the list of devices. The default is the process's
    device, which is at first the CPU."""
    recompute: bool | None
    """Whether a step keeps few activations, and computes the others again for the gradient. The results are the same.
    By default it does only if it would not fit the memory limit otherwise."""


TRAINER_OPTIONS = {
    "freeze": (
        "[text]",
        None,
        "Weights to remove from those that `train` selects, in the same form. They cost no backward time or memory.",
    ),
    "groups": (
        "[weight_group]",
        None,
        "Weights with a rate or a decay of their own. A weight is in the first group that fits it.",
    ),
    "accumulate": (
        "count",
        1,
        "How many batches make one update, which is that of their joint batch. The default is `1`.",
    ),
    "clip_value": ("number", None, "The most that an element of a gradient may be."),
    "clip_norm": ("number", None, "The most that the norm of all the gradients may be, after any clipping by value."),
    "average": (
        "number",
        None,
        "Keeps an exponential moving average (EMA) of the weights that train. Each update keeps this share of"
        " the average, such as 0.999.",
    ),
    "output": ("text", None, "The tensor that the loss reads. The default is the first float output."),
    "batch_norm": ("batch_norm_mode", None, "Overrides what the file says of BatchNormalization."),
    "dropout": ("flag", None, "Overrides what the file says of Dropout."),
    "train_padding": ("flag", False, "Whether an embedding's padding row trains. The default is `false`."),
    "precision": (
        "precision",
        "float32",
        "What a step multiplies in. Evaluation always uses float32. The default is `float32`.",
    ),
    "device": (
        "text",
        None,
        "Where it trains: `cpu`, `gpu`, `software`, or a name from the list of devices. The default is the "
        "process's device, which is at first the CPU.",
    ),
    "recompute": (
        "flag",
        None,
        "Whether a step keeps few activations, and computes the others again for the gradient. The results "
        "are the same. By default it does only if it would not fit the memory limit otherwise.",
    ),
}


class FitOptions(TypedDict, total=False):
    """How a fit runs."""

    metrics: str | Iterable[str] | None
    """What to measure beside the loss, in training and in validation."""
    monitor: str | None
    """The curve that says which epoch is best. The default is `validation_loss`, or else `loss`."""
    min_delta: float | None
    """By how much an epoch must beat the best. The default is `0`."""
    patience: int | None
    """Stops the fit after this many epochs without a new best."""
    keep_best: bool | None
    """Whether the fit ends with the best epoch's weights. By default it does if it has a patience."""
    checkpoint: Path | None
    """A file to save a checkpoint to after each epoch."""
    checkpoint_every: int | None
    """Also saves the checkpoint after this many batches."""
    resume: bool | None
    """Loads the checkpoint if it exists, and goes on with the trainer's last fit until that has done `epochs` in all.
    By default a fit goes on only with the unfinished fit of a checkpoint that was loaded, and refuses to replace
    another trainer's file."""


FIT_OPTIONS = {
    "metrics": ("[metric]", None, "What to measure beside the loss, in training and in validation."),
    "monitor": (
        "text",
        None,
        "The curve that says which epoch is best. The default is `validation_loss`, or else `loss`.",
    ),
    "min_delta": ("number", 0, "By how much an epoch must beat the best. The default is `0`."),
    "patience": ("count", None, "Stops the fit after this many epochs without a new best."),
    "keep_best": (
        "flag",
        None,
        "Whether the fit ends with the best epoch's weights. By default it does if it has a patience.",
    ),
    "checkpoint": ("path", None, "A file to save a checkpoint to after each epoch."),
    "checkpoint_every": ("count", None, "Also saves the checkpoint after this many batches."),
    "resume": (
        "flag",
        None,
        "Loads the checkpoint if it exists, and goes on with the trainer's last fit until that has done "
        "`epochs` in all. By default a fit goes on only with the unfinished fit of a checkpoint that was "
        "loaded, and refuses to replace another trainer's file.",
    ),
}


class StoredTensor(TypedDict):
    """A tensor whose value is in the file."""

    name: str
    """Its name in the file."""
    path: str
    """Its name in the model that was exported, as in a `state_dict`, or else its name in the file."""
    dtype: str
    """The type of its elements."""
    shape: list[int]
    """The size of each axis."""
    reason: str
    """Why it is a weight, or why not."""


class SharedTensor(TypedDict):
    """A weight or a statistic that several nodes read."""

    name: str
    """Its name in the file."""
    readers: list[str]
    """The nodes that read it."""


class UnsupportedNode(TypedDict):
    """A node that Ongrad cannot run."""

    name: str
    """Its name in the file."""
    type: str
    """Its operator."""
    domain: str
    """The operator's domain."""
    reason: str
    """What is missing."""


class Inspection(TypedDict):
    """How a model will train."""

    weights: list[StoredTensor]
    """What trains by default."""
    constants: list[StoredTensor]
    """The other stored tensors, each with its reason."""
    shared: list[SharedTensor]
    """The weights and statistics that several nodes read."""
    unsupported: list[UnsupportedNode]
    """The nodes that keep the model from running."""
    notes: list[str]
    """Sentences about the export, such as a fixed batch size."""
    data_files: list[str]
    """The files of external data that the model was loaded from."""


class PortReport(TypedDict):
    """An input or an output of a model."""

    name: str
    """Its name in the file."""
    dtype: str | None
    """The type of its elements, if the file states one that Ongrad has."""
    shape: list[int | None] | None
    """The size of each axis that is not free, if the file states a shape."""
    dimension_names: list[str | None] | None
    """The name of each axis that has one, such as `batch`, if the file states a shape."""
    key_dtype: str | None
    """The type of a map's keys. A map goes as the two lists `name[keys]` and `name[values]`."""
    takes_nan: bool
    """Whether the model fills in missing values, so that NaN is data."""
    sequence: bool
    """Whether it is a sequence, whose tensors go by the names `name[0]`, `name[1]` and so on."""
    optional: bool
    """Whether it is an optional, which is left out when it is empty."""
    columns: list[str] | None
    """The names of its columns, if it has any."""


class Signature(TypedDict):
    """What a file declares about its inputs and outputs."""

    inputs: list[PortReport]
    """What the model takes, in the file's order."""
    outputs: list[PortReport]
    """What the model gives, in the file's order."""


class NamedTensor(TypedDict):
    """Any named tensor of a model."""

    name: str
    """Its name in the file."""
    dtype: str | None
    """The type of its elements, if that is known."""
    shape: list[int | None] | None
    """The size of each axis that is not free, if the shape is known."""
    node: str | None
    """The node that makes it. Inputs and stored tensors have none."""
    path: str | None
    """The path of a stored tensor, or of the node's module, in the model that was exported."""


@dataclass(frozen=True)
class Device:
    """Something that models can run and train on."""

    name: str
    """What chooses it."""
    kind: str
    """`cpu`, `gpu`, or `software` for a slow Vulkan driver that is meant for tests."""
    memory: int
    """Its bytes of memory."""
    problem: str | None
    """Why Ongrad cannot use it, if it cannot."""

    __repr__ = report_repr


@dataclass(frozen=True)
class ProfileRow:
    """The totals of one kind of kernel for one node, or for its gradient."""

    node: str
    """The node's name and operator."""
    kernel: str
    """The kind of kernel, such as `matmul`."""
    calls: int
    """How often it ran."""
    seconds: float
    """The time of all calls."""
    flops: float
    """Two for each multiply-add of a product or a convolution, and one for each other operation on an element."""
    bytes: float
    """The sizes of its operands."""
    gflops: float
    """Billions of operations a second."""
    tasks: int
    """How many pieces of work its calls handed to the threads."""
    serial_seconds: float
    """The part of `seconds` in which only one thread had work."""
    spread_seconds: float
    """What `seconds` would be if every thread had a core of its own, and memory kept up."""
    device: str
    """Where it ran: `cpu`, or the name of a GPU."""

    __repr__ = report_repr


@dataclass(frozen=True)
class LayerReport:
    """What one quantized layer loses."""

    name: str
    """The name of its node, as `float_layers` takes it."""
    operator: str
    """Its operator, such as `Conv`."""
    error: float
    """The error of the model's outputs, if only this layer is quantized."""
    weight_error: float | None
    """The error of its weights, if it has any."""

    __repr__ = report_repr


@dataclass(frozen=True)
class QuantReport:
    """What quantization loses. Each error is the size of a change, as a share of the size of what changed."""

    error: float
    """The error of the model's outputs."""
    layers: list[LayerReport]
    """The quantized layers, in the model's order."""
    float_layers: list[str]
    """The layers whose products stay in float."""

    __repr__ = report_repr
