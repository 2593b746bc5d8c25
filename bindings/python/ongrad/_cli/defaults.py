"""Chooses the rate, the schedule and the length of training, from the model and the amount of data."""

import math
from argparse import Namespace
from dataclasses import dataclass, fields, replace

import numpy as np

from .. import schedules
from .._convert import Array
from .._model import Model
from .recipe import Recipe

HEAD_RATE = 3e-3
_LORA_RATE = 5e-4
# Without it, a pretrained model grows so sure of itself that the validation loss rises while the accuracy still does.
_SMOOTHING = 0.1
_SAMPLED_MATRICES, _SAMPLED_SIDE = 9, 384
_TRAINED_SPIKE = 1.2  # Random matrices stay below 1.05, and those of ResNet-18 and MiniLM are above 1.4.


@dataclass(frozen=True)
class Settings:
    """Each is also a flag. The defaults are those of npz data."""

    epochs: int = 5
    batch_size: int = 64
    learning_rate: float = 1e-3
    schedule: str = "constant"
    patience: int | None = None
    clip_norm: float | None = None
    label_smoothing: float = 0

    def rate(self, steps: int) -> float | schedules.Schedule:
        if self.schedule == "constant" or steps < 2:
            return self.learning_rate
        kind = schedules.Cosine if self.schedule == "cosine" else schedules.Linear
        return kind(self.learning_rate, steps, warmup_steps=min(steps // 15, 100))


def _spike(matrix: Array) -> float:
    """The largest singular value, over that of a random matrix of the same spread (Marchenko and Pastur's edge)."""
    sample = matrix[:_SAMPLED_SIDE, :_SAMPLED_SIDE].astype(np.float64)
    edge = sample.std() * sum(map(math.sqrt, sample.shape))
    return float(np.linalg.norm(sample - sample.mean(), 2) / edge) if 0 < edge < math.inf else 0


def is_quantized(model: Model) -> bool:
    constants = model.inspect()["constants"]
    return any(
        each["dtype"] in ("int8", "uint8", "int4", "uint4") and math.prod(each["shape"]) > 255 for each in constants
    )


def is_pretrained(model: Model, options: Namespace) -> bool:
    """Training leaves a few large singular values in a weight matrix, and no initializer does."""
    if options.pretrained is not None:
        return bool(options.pretrained)
    if Recipe.of(model) is not None or is_quantized(model):
        return True
    shapes = {weight["name"]: weight["shape"] for weight in model.inspect()["weights"]}
    names = [name for name, shape in shapes.items() if len(shape) > 1 and min(shape[0], math.prod(shape[1:])) >= 16]
    sampled = names[:: math.ceil(len(names) / _SAMPLED_MATRICES) or 1]
    spikes = [_spike(model.weights[name].reshape(shapes[name][0], -1)) for name in sampled]
    return bool(spikes) and float(np.median(spikes)) > _TRAINED_SPIKE


def default_batch_size(kind: str, pretrained: bool, rows: int) -> int:
    if kind == "arrays":
        return Settings.batch_size
    return 8 if kind == "language" else 16 if pretrained else 32 if rows < 20_000 else 128


def choose_settings(
    model: Model, kind: str, pretrained: bool, rows: int, batch_size: int, options: Namespace
) -> Settings:
    """Larger models take smaller steps. Little data gets more epochs, so that a fit has enough steps."""
    size = max(sum(math.prod(weight["shape"]) for weight in model.inspect()["weights"]), 1)
    steps = math.ceil(rows / batch_size)
    if kind == "arrays":
        chosen = Settings()
    elif pretrained:
        rate = _LORA_RATE if options.lora else np.clip(1e-4 * math.sqrt(2e7 / size), 2e-5, 2e-3)
        smoothing = 0 if kind == "table" else _SMOOTHING  # Users of tables often want true probabilities.
        epochs = int(np.clip(math.ceil(150 / steps), 3, 10))
        chosen = Settings(
            epochs, batch_size, float(f"{rate:.1g}"), "linear", patience=3, clip_norm=1, label_smoothing=smoothing
        )
    else:
        rate = np.clip(1e-3 * math.sqrt(2e6 / size), 3e-4, 1e-2)
        epochs = int(np.clip(math.ceil(3000 / steps), 10, 100))
        chosen = Settings(epochs, batch_size, float(f"{rate:.1g}"), "cosine", max(epochs // 4, 5), clip_norm=1)
    given = {each.name: value for each in fields(chosen) if (value := getattr(options, each.name)) is not None}
    chosen = replace(chosen, **given)
    return replace(chosen, patience=chosen.patience or None, clip_norm=chosen.clip_norm or None)
