import numbers
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping, Sized
from typing import Any, Unpack

from . import _native
from ._convert import (
    Array,
    ArrayLike,
    Feeds,
    Handle,
    Path,
    arrays_from,
    as_arrays,
    expect,
    json_from,
    name_list,
    names_from,
    options_json,
    path_text,
)
from ._data import DataLoader, native_batch
from ._errors import InvalidArgumentError, UnreachedWeightsWarning, WrongTypeError
from ._fit import Batches, Fit, as_batches, progress_bar
from ._frames import holds_pandas
from ._history import History, Progress
from ._model import Model, Tape
from ._options import plain_options, takes_options
from ._ports import flat_inputs
from ._records import FIT_OPTIONS, TRAINER_OPTIONS, FitOptions, LossName, TrainerOptions
from ._reprs import call_repr
from ._summary import Summary
from .distributed import Communicator, _attach, _share
from .optim import Optimizer


class Trainer:
    """Trains a model's weights in place.

    `loss` is a name, or a model built from operators. It reads `output`, or the first float output, and takes the mean.
    Further keywords go to a named loss, such as `label_smoothing`, `class_weights` or `temperature`.
    With a `teacher`, batches have no target: what a copy of that model makes of their inputs takes its place, and the
    loss is "mse" by default.

    `train` selects the weights to update: names, paths, or patterns with * and ?. `__init__` lists the other options.

    With a `communicator`, every rank starts from the weights of rank 0, and each update, loss and metric is that of the
    ranks' joint batch.
    """

    @takes_options(TRAINER_OPTIONS)
    def __init__(
        self,
        model: Model,
        loss: LossName | Model | None = None,
        optimizer: Optimizer | None = None,
        train: str | Iterable[str] | None = None,
        seed: int = 0,
        *,
        teacher: Model | None = None,
        communicator: Communicator | None = None,
        **options: Unpack[TrainerOptions],
    ) -> None:
        """Each of `groups` has "weights", and a "learning_rate" or a "weight_decay" of its own."""
        if not isinstance(optimizer, Optimizer):
            raise WrongTypeError(f"optimizer is of type {type(optimizer).__name__}; expected Optimizer")
        text = options_json(
            loss=None if loss is None or isinstance(loss, Model) else expect(loss, (str, Model), "loss"),
            train=name_list(train),
            seed=seed,
            **plain_options(TRAINER_OPTIONS, options),
        )
        self._model = expect(model, Model, "model")
        self._described = {"loss": loss or ("cross_entropy" if teacher is None else "mse"), "optimizer": optimizer}
        self._has_stepped = False
        if teacher is not None:
            if isinstance(loss, Model):
                raise InvalidArgumentError("a trainer with a teacher takes a named loss, not a loss model")
            taught = expect(teacher, Model, "teacher")._handle
            self._handle = _native.trainer_create_with_teacher(model._handle, taught, optimizer._handle, text)
        elif isinstance(loss, Model):
            self._handle = _native.trainer_create_with_loss(model._handle, loss._handle, optimizer._handle, text)
        else:
            self._handle = _native.trainer_create(model._handle, optimizer._handle, text)
        _attach(_native.trainer_set_communicator, self._handle, communicator)
        self._communicator = communicator or optimizer._communicator

    @property
    def model(self) -> Model:
        return self._model

    @property
    def weight_names(self) -> list[str]:
        """What it trains."""
        return names_from(_native.trainer_weight_names(self._handle))

    @property
    def unreached_weights(self) -> list[str]:
        """Those of them that no step so far had a gradient for."""
        return names_from(_native.trainer_unreached_weights(self._handle))

    @property
    def step_count(self) -> int:
        """The updates made, which is the time of a schedule."""
        return int(_native.trainer_step_count(self._handle))

    @property
    def learning_rate(self) -> float:
        """The rate of the next step. Setting it ends any schedule."""
        return float(_native.trainer_get_learning_rate(self._handle))

    @learning_rate.setter
    def learning_rate(self, rate: float) -> None:
        _native.trainer_set_learning_rate(self._handle, float(expect(rate, numbers.Real, "learning_rate")))

    def summary(self) -> dict[str, Any]:
        """What will train, as a dict that prints as a short table.

        "trained" and "frozen" count numbers. "reads" says what the loss takes the output for. "recovered" lists what
        the file proved and Ongrad restored, and "assumed" what it had to guess, each with its "override".
        """
        return Summary(json_from(_native.trainer_summary(self._handle)))

    def averaged_model(self) -> Model:
        """A copy of the model with the moving average of the weights, which the option `average` keeps."""
        return Model(_native.trainer_averaged_model(self._handle))

    def get_slots(self) -> dict[str, Array]:
        """Copies of the optimizer's state, named "<weight>/<slot>"."""
        return arrays_from(_native.trainer_get_slots(self._handle))

    def set_slots(self, slots: Mapping[str, ArrayLike]) -> None:
        _native.trainer_set_slots(self._handle, as_arrays(expect(slots, Mapping, "slots"), "slot"))

    def step(self, inputs: Feeds, target: Feeds | None = None, sample_weights: ArrayLike | None = None) -> float:
        """Updates the weights from one batch, and returns the loss before the update.

        A target that is a mapping is a second set of inputs, as the contrastive loss needs. If the loss or a gradient
        is not finite, it raises NotFiniteError and changes nothing.
        """
        has_pandas = "pandas" in sys.modules and holds_pandas(inputs, target, sample_weights)
        try:
            if has_pandas:
                batch, _arrays = native_batch(*self._model._matched(inputs, target, sample_weights))
            else:
                batch, _arrays = native_batch(inputs, target, sample_weights)
        except Exception as error:
            _share(error, self._communicator)
            raise
        loss: float = _native.trainer_step(self._handle, batch)
        if has_pandas:
            self._model._learn_columns(inputs, target)
        if not self._has_stepped:
            self._report_first_step()
        return loss

    def _report_first_step(self) -> None:
        self._has_stepped = True
        if names := self.unreached_weights:
            shown = f"{names[:8]} and {len(names) - 8} more" if len(names) > 8 else names
            warnings.warn(
                f"the loss does not reach {shown}, which did not train", UnreachedWeightsWarning, stacklevel=3
            )

    def flush(self) -> None:
        """Makes an update of the batches that have accumulated, if any."""
        _native.trainer_flush(self._handle)

    def forward(self, inputs: Feeds) -> Tape:
        """A tape for `apply`: of the weights that train, in this trainer's mode, with the next step's dropout."""
        tape = _native.trainer_forward(self._handle, self._model._arrays(inputs))
        self._model._learn_columns(inputs)
        return Tape(tape, self._model._signature["outputs"])

    def apply(self, tape: Tape, gradients: Mapping[str, ArrayLike]) -> None:
        """Takes a step for a loss of your own: from its gradients for the tape's outputs, or from `tape.backward`'s."""
        try:
            given = flat_inputs(expect(gradients, Mapping, "gradients"), expect(tape, Tape, "tape")._ports)
            arrays = as_arrays(given, "the gradient of")
        except Exception as error:
            _share(error, self._communicator)
            raise
        _native.trainer_apply(self._handle, tape._handle, arrays)
        if not self._has_stepped:
            self._report_first_step()

    @takes_options(FIT_OPTIONS)
    def fit(
        self,
        loader: Batches,
        epochs: int = 1,
        *,
        validation: Batches | None = None,
        on_step: Callable[[Progress], object] | None = None,
        on_epoch: Callable[[History], object] | None = None,
        progress: bool | None = None,
        batches_per_epoch: int | None = None,
        **options: Unpack[FitOptions],
    ) -> History:
        """Trains for some epochs. An exception from a callback, or Ctrl-C, cancels it between two batches.

        The data is a `DataLoader`, an iterable of the arguments of `step`, or a function from an epoch's number to one.
        A callback that returns "stop" ends the fit as its last epoch would. One that returns "cancel" cancels it with
        no exception. Cancelling saves the `checkpoint`, so that the fit can be resumed. `progress` shows a bar, by
        default on a terminal; `batches_per_epoch` gives it a total where the data has no length.
        """
        if unknown := options.keys() - FIT_OPTIONS.keys():
            raise WrongTypeError(f"unknown option {min(unknown)!r}; the options are {list(FIT_OPTIONS)}")
        for name, callback in (("on_step", on_step), ("on_epoch", on_epoch)):
            if callback is not None and not callable(callback):
                raise WrongTypeError(f"{name} is of type {type(callback).__name__}; expected a function")
        fit = Fit(
            self._handle,
            self._model,
            self._communicator,
            as_batches(loader, "loader"),
            None if validation is None else as_batches(validation, "validation"),
            epochs=epochs,
            batches_per_epoch=len(loader) if isinstance(loader, Sized) else batches_per_epoch,
            **plain_options(FIT_OPTIONS, options),
        )
        is_silent = self._communicator is not None and self._communicator.rank > 0
        with progress_bar(False if is_silent else progress, fit.progress()) as show, fit.cancelled_by_exceptions():
            for event in fit.events():
                reply = None
                if event == _native.FIT_STEPPED:
                    if not self._has_stepped:
                        self._report_first_step()
                    if show is not None:
                        show(fit.progress())
                    reply = on_step and on_step(fit.progress())
                elif event == _native.FIT_EPOCH_ENDED and on_epoch is not None:
                    reply = on_epoch(fit.history_after_epoch())
                if isinstance(reply, str) and reply in ("stop", "cancel"):
                    fit.stop() if reply == "stop" else fit.cancel()
        return fit.history()

    def evaluate(self, loader: Batches, metrics: str | Iterable[str] | None = None) -> dict[str, float]:
        """The "loss" and each metric, in inference mode."""
        fit = Fit(
            self._handle,
            self._model,
            self._communicator,
            None,
            as_batches(loader, "loader"),
            only_validate=True,
            metrics=name_list(metrics),
        )
        fit.finish()
        return {name: values[0] for name, values in fit.history().curves.items()}

    def _loader_handle(self, loader: DataLoader | None) -> Handle | None:
        return None if loader is None else expect(loader, DataLoader, "loader")._checkpointed_handle(self._model)

    def save_checkpoint(self, path: Path, loader: DataLoader | None = None) -> None:
        """Writes all that training needs to go on bit for bit. `loader` is for a loop of your own; `fit` needs none."""
        _native.trainer_save_checkpoint(self._handle, path_text(path), self._loader_handle(loader))

    def load_checkpoint(self, path: Path, loader: DataLoader | None = None) -> None:
        """The next `fit` finishes one that was under way. Iterating over `loader` goes on after its last batch."""
        _native.trainer_load_checkpoint(self._handle, path_text(path), self._loader_handle(loader))

    def __repr__(self) -> str:
        return call_repr(self, {**self._described, "weights": len(self.weight_names), "step_count": self.step_count})
