import numbers
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from numpy.typing import ArrayLike

from . import _native
from ._convert import Feeds, expect, json_from, name_list, names_from, options_json
from ._data import DataLoader, as_batch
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

    The loss reads `output`, or the first float output, and takes the mean. Cross-entropy finds a final Softmax or
    LogSoftmax and does not apply it twice; `from_logits` overrides that. `train` lists names or patterns with * and ?.
    BatchNorm and Dropout do what the file says, unless `batch_norm` or `dropout` overrides it.
    """

    def __init__(
        self,
        model: Model,
        loss: Literal["cross_entropy", "mse"],
        optimizer: Optimizer,
        train: str | Iterable[str] | None = None,
        seed: int = 0,
        *,
        output: str | None = None,
        from_logits: bool | None = None,
        batch_norm: Literal["live", "frozen"] | None = None,
        dropout: bool | None = None,
    ) -> None:
        options = options_json(
            loss=loss,
            train=name_list(train),
            seed=seed,
            output=output,
            from_logits=from_logits,
            batch_norm=batch_norm,
            dropout=dropout,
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
        """Starts as the optimizer's, and can be set between steps."""
        return float(_native.trainer_get_learning_rate(self._handle))

    @learning_rate.setter
    def learning_rate(self, rate: float) -> None:
        _native.trainer_set_learning_rate(self._handle, float(expect(rate, numbers.Real, "learning_rate")))

    def step(self, inputs: Feeds, target: ArrayLike | None = None) -> float:
        """Updates the weights from one batch, and returns the loss before the update.

        If the loss or a gradient is not finite, it raises NotFiniteError and changes nothing.
        """
        loss: float = _native.trainer_step(self._handle, as_batch(inputs, target))
        return loss

    def fit(
        self, loader: DataLoader, epochs: int = 1, *, on_step: Callable[[Progress], object] | None = None
    ) -> History:
        """Steps through the loader. An exception from `on_step`, or Ctrl-C, stops it between two steps."""

        def report(epoch: int, step: int, total_steps: int, loss: float) -> None:
            # Called even with no `on_step`, since Python notices Ctrl-C only while Python code runs.
            if on_step is not None:
                on_step(Progress(epoch, step, total_steps, loss))

        handle = expect(loader, DataLoader, "loader")._handle
        return History(**json_from(_native.trainer_fit(self._handle, handle, options_json(epochs=epochs), report)))
