from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal

import numpy as np

from . import _native
from ._columns import columns_of, has_index, is_frame, is_pandas, require_one_index
from ._convert import ArrayLike, Feeds, Handle, array_from, arrays_from, as_array, as_arrays, options_json, whole_number
from ._errors import Error, InvalidArgumentError
from ._frames import each_value, holds_pandas, matched_batch, named_parts
from ._model import Model
from ._ragged import joined_rows
from ._reprs import call_repr
from .distributed import Communicator, _attach


def native_batch(
    inputs: Feeds, target: Feeds | None = None, sample_weights: ArrayLike | None = None
) -> tuple[Handle, object]:
    """What the native module takes, and the arrays to keep while it borrows their memory."""
    arrays = as_arrays(inputs)
    if type(target) is np.ndarray or not isinstance(target, Mapping):
        pair, second = (arrays, None if target is None else as_array(target, "target", "", True)), None
        if sample_weights is None:
            return pair, pair
    else:
        pair, second = (arrays, None), as_arrays(target, "the target's input")
    batch = _native.batch_create(*pair)
    if second is not None:
        _native.batch_set_target_inputs(batch, second)
    weights = None if sample_weights is None else as_array(sample_weights, "sample weights")
    if weights is not None:
        _native.batch_set_sample_weights(batch, weights)
    return batch, (pair, second, weights)


class DataLoader:
    """Cuts arrays into batches along their first axis. An epoch has each row once, and its last batch may be short.

    With `windows`, every batch is instead a full run of consecutive rows: from a random start if it shuffles, and
    otherwise in turn, with the last moved back to fit.

    A scalar goes whole into each batch. In `fit`, `evaluate` and calibration, so does any input that the model declares
    without a batch axis, and a recurrent state is cut along its own batch axis.

    Lists of rows of different lengths, such as tokenized texts, are padded on the right to the longest of each batch:
    inputs with 0, and labels with -100. The batch gains the input `mask`, and a bare list is named "input_ids".
    `group_by_length` puts rows of like length into one batch.

    Images can stay uint8, with their channels first or last. If any of `scale` to `crop` is set, each batch has them as
    float32: (pixel * `scale` - `mean`) / `std`, in the `layout` that the model takes. `scale` is 1/255 by default.
    In training, `flip` mirrors half of them, `shift` moves each by up to that many pixels, and `crop` enlarges a random
    part with at least that share of the area. A target with a value for each pixel moves with its image.

    With a `communicator`, it gives this rank's part of each batch, so `batch_size` is that of the joint batch.

    Iterating gives one epoch of the arguments of `Trainer.step`: inputs, target, and sample weights if there are any.
    `len` counts the batches. pandas objects stay such, since only a model can say which columns it needs.
    """

    def __init__(
        self,
        inputs: Feeds,
        target: Feeds | None = None,
        batch_size: int = 64,
        shuffle: bool = True,
        seed: int = 0,
        *,
        sample_weights: ArrayLike | None = None,
        windows: bool = False,
        mask: str = "attention_mask",
        group_by_length: bool = False,
        scale: float | None = None,
        mean: float | Sequence[float] | None = None,
        std: float | Sequence[float] | None = None,
        layout: Literal["channels_first", "channels_last"] | None = None,
        flip: bool = False,
        shift: int = 0,
        crop: float = 1,
        communicator: Communicator | None = None,
    ) -> None:
        size = whole_number(batch_size, "batch_size")
        self._options = {"batch_size": size, "shuffle": shuffle, "seed": seed, "windows": windows}
        self._communicator = communicator
        self._tables: tuple[Any, ...] = ()
        self._matched: dict[str, tuple[Handle, object]] = {}
        parts, lengths = joined_rows(inputs, target, sample_weights)
        self._padding = {"lengths": lengths, "mask": mask, "group_by_length": group_by_length}
        lists = {name: np.ravel(value) for name, value in (("mean", mean), ("std", std)) if value is not None}
        self._images = {"scale": scale, "layout": layout, "flip": flip, "shift": shift, "crop": crop, **lists}
        if holds_pandas(*parts):
            require_one_index(named_parts(*parts))
            for owner, value in named_parts(None, None if isinstance(target, Mapping) else target, sample_weights):
                for column in columns_of(value, owner) if is_pandas(value) else ():
                    column.values()  # Refuses bad ones now. What an input may hold depends on the model.
            self._tables = tuple(each_value(part, _unshared) for part in parts)
            parts = tuple(each_value(part, _row_numbers) for part in parts)
        self._handle, self._arrays = self._native_loader(parts, communicator)

    def _native_loader(self, parts: tuple[Any, ...], communicator: Communicator | None) -> tuple[Handle, object]:
        batch, arrays = native_batch(*parts)
        handle = _native.loader_create(batch, options_json(**self._options, **self._padding, **self._images))
        _attach(_native.loader_set_communicator, handle, communicator)
        return handle, arrays

    def _handle_for(self, model: Model, only_inputs: bool = False) -> Handle:
        """The core's loader, with any pandas data as the arrays that this model takes."""
        if not self._tables:
            return self._handle
        ports, classes = model._signature["inputs"], model.classes
        tables = model._in_known_order(*self._tables[: 1 if only_inputs else None])
        orders = [list(value.columns) for _, value in named_parts(*tables) if is_frame(value)]
        key = repr((ports, None if classes is None else classes.tolist(), orders, only_inputs))
        if key not in self._matched:
            parts = matched_batch(ports, classes, *tables)
            self._matched[key] = self._native_loader(parts, None if only_inputs else self._communicator)
        return self._matched[key][0]

    def _checkpointed_handle(self, model: Model) -> Handle:
        """The loader that iterating advances, which knows its data as a fit of this model would."""
        if self._tables:
            with suppress(Error):  # A loop of the user's own may make something else of the frames.
                _native.loader_stand_for(self._handle, self._handle_for(model))
        return self._handle

    def __len__(self) -> int:
        return int(_native.loader_batch_count(self._handle))

    def next_epoch(self) -> "Epoch":
        """The first epoch that nothing has begun, or the rest of the one in which a checkpoint has put the loader."""
        return Epoch(self, *_native.loader_next_epoch(self._handle))

    def epoch(self, number: int) -> "Epoch":
        """Any epoch, counted from 0. It does not change which is next."""
        if (number := whole_number(number, "number")) < 0:
            raise InvalidArgumentError(f"the epoch's number is {number}; expected 0 or more")
        return Epoch(self, number, 0)

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        yield from self.next_epoch()

    def _step_arguments(self, batch: Handle) -> tuple[Any, ...]:
        inputs = arrays_from(_native.batch_inputs(batch))
        target, weights = _native.batch_target(batch), _native.batch_sample_weights(batch)
        second = None if target else arrays_from(_native.batch_target_inputs(batch))
        pair = inputs.get("", inputs), array_from(target) if target else second or None
        parts = (*pair, array_from(weights)) if weights else pair
        return tuple(map(_taken, self._tables, parts)) if self._tables else parts

    def __repr__(self) -> str:
        return call_repr(self, {"batches": len(self), **self._options})


class Epoch:
    """The batches of one epoch of a `DataLoader`, from `first_batch` on."""

    def __init__(self, loader: DataLoader, number: int, first_batch: int) -> None:
        self._loader = loader
        self.number = number
        self.first_batch = first_batch

    def _native_batches(self) -> Iterator[Handle]:
        for index in range(self.first_batch, len(self._loader)):
            yield _native.loader_batch(self._loader._handle, self.number, index)

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return map(self._loader._step_arguments, self._native_batches())

    def __len__(self) -> int:
        return len(self._loader) - self.first_batch

    def __repr__(self) -> str:
        return call_repr(self, {"number": self.number, "first_batch": self.first_batch, "batches": len(self)})


def _unshared(value: Any) -> Any:
    """A later change to its index or columns then leaves the loader alone."""
    return value.copy(deep=False) if has_index(value) else value


def _row_numbers(value: Any) -> Any:
    return np.arange(len(value)) if is_pandas(value) else value


def _taken(table: Any, part: Any) -> Any:
    """Puts the rows of a pandas object where a batch has their numbers."""
    if isinstance(table, Mapping):
        return {name: _taken(value, part[name]) for name, value in table.items()}
    return table.take(part) if is_pandas(table) else part
