import numbers
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import ArrayLike

from . import _native
from ._convert import Array, Feeds, arrays_from, as_arrays, expect, json_from, name_list, names_from, options_json
from ._data import DataLoader, native_batch
from ._errors import WrongTypeError
from ._model import Model
from .optim import Optimizer


@dataclass(frozen=True)
class Progress:
    """Where `Trainer.fit` is, after a step."""

    epoch: int
    """Counts from 0."""
    step: int
    """The steps done so far, over all epochs."""
    total_steps: int
    loss: float


@dataclass(frozen=True)
class History:
    losses: list[float]
    """Each epoch's mean over its rows."""
    step_losses: list[float]


class Trainer:
    """Trains a model's weights in place.

    The loss reads `output`, or the first float output, and takes the mean. `train` lists names, or patterns with *
    and ?. BatchNorm and Dropout do what the file says, unless `batch_norm` or `dropout` overrides it.

    Further keywords go to the loss: `reduction` to any, `from_logits` and `class_axis` to "cross_entropy", `l1_weight`
    and `l2_weight` to "elastic", and `epsilon` to "log".
    """

    def __init__(
        self,
        model: Model,
        loss: Literal["cross_entropy", "mse", "elastic", "log"],
        optimizer: Optimizer,
        train: str | Iterable[str] | None = None,
        seed: int = 0,
        *,
        output: str | None = None,
        batch_norm: Literal["live", "frozen"] | None = None,
        dropout: bool | None = None,
        **loss_options: Any,
    ) -> None:
        options = options_json(
            loss=expect(loss, str, "loss"),
            train=name_list(train),
            seed=seed,
            output=output,
            batch_norm=batch_norm,
            dropout=dropout,
            **loss_options,
        )
        self._model = expect(model, Model, "model")
        self._handle = _native.trainer_create(model._handle, expect(optimizer, Optimizer, "optimizer")._handle, options)

    @property
    def model(self) -> Model:
        return self._model

    @property
    def weight_names(self) -> list[str]:
        """What it trains."""
        return names_from(_native.trainer_weight_names(self._handle))

    @property
    def learning_rate(self) -> float:
        """The rate of the next step. Setting it ends any schedule."""
        return float(_native.trainer_get_learning_rate(self._handle))

    @learning_rate.setter
    def learning_rate(self, rate: float) -> None:
        _native.trainer_set_learning_rate(self._handle, float(expect(rate, numbers.Real, "learning_rate")))

    def get_slots(self) -> dict[str, Array]:
        """Copies of the optimizer's state, named "<weight>/<slot>"."""
        return arrays_from(_native.trainer_get_slots(self._handle))

    def set_slots(self, slots: Mapping[str, ArrayLike]) -> None:
        _native.trainer_set_slots(self._handle, as_arrays(slots, "slot"))

    def step(self, inputs: Feeds, target: ArrayLike | None = None, sample_weights: ArrayLike | None = None) -> float:
        """Updates the weights from one batch, and returns the loss before the update.

        If the loss or a gradient is not finite, it raises NotFiniteError and changes nothing.
        """
        batch, _arrays = native_batch(inputs, target, sample_weights)
        loss: float = _native.trainer_step(self._handle, batch)
        return loss

    def fit(
        self, loader: DataLoader, epochs: int = 1, *, on_step: Callable[[Progress], object] | None = None
    ) -> History:
        """Steps through the loader. An exception from `on_step`, or Ctrl-C, stops it between two steps."""

        def report(epoch: int, step: int, total_steps: int, loss: float) -> None:
            # Called even with no `on_step`, since Python notices Ctrl-C only while Python code runs.
            if on_step is not None:
                on_step(Progress(epoch, step, total_steps, loss))

        if on_step is not None and not callable(on_step):
            raise WrongTypeError(f"on_step is of type {type(on_step).__name__}; expected a function")
        handle = expect(loader, DataLoader, "loader")._handle
        return History(**json_from(_native.trainer_fit(self._handle, handle, options_json(epochs=epochs), report)))
