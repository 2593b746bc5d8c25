from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._convert import Feeds, Handle, array_from, arrays_from, as_array, as_arrays, options_json, whole_number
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

    With a `communicator`, it gives this rank's part of each batch, so `batch_size` is that of the joint batch.

    Iterating gives one epoch of the arguments of `Trainer.step`: inputs, target, and sample weights if there are any.
    `len` counts the batches.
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
        communicator: Communicator | None = None,
    ) -> None:
        batch, self._arrays = native_batch(inputs, target, sample_weights)
        options = options_json(
            batch_size=whole_number(batch_size, "batch_size"), shuffle=shuffle, seed=seed, windows=windows
        )
        self._handle = _native.loader_create(batch, options)
        _attach(_native.loader_set_communicator, self._handle, communicator)

    def __len__(self) -> int:
        return int(_native.loader_batch_count(self._handle))

    def _native_batches(self) -> Iterator[Handle]:
        epoch, first = _native.loader_next_epoch(self._handle)
        for index in range(first, len(self)):
            yield _native.loader_batch(self._handle, epoch, index)

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        for batch in self._native_batches():
            inputs = arrays_from(_native.batch_inputs(batch))
            target, weights = _native.batch_target(batch), _native.batch_sample_weights(batch)
            second = None if target else arrays_from(_native.batch_target_inputs(batch))
            pair = inputs.get("", inputs), array_from(target) if target else second or None
            yield (*pair, array_from(weights)) if weights else pair
