from collections.abc import Iterator

from numpy.typing import ArrayLike

from . import _native
from ._convert import Array, Feeds, array_from, arrays_from, as_array, as_arrays, options_json


def as_batch(inputs: Feeds, target: ArrayLike | None) -> tuple[dict[str, Array], Array | None]:
    return as_arrays(inputs), None if target is None else as_array(target, "target")


class DataLoader:
    """Cuts arrays into batches along their first axis. An epoch has each row once, and its last batch may be short.

    Iterating gives one epoch of (inputs, target) pairs, each epoch in another order. `len` counts the batches.
    """

    def __init__(
        self,
        inputs: Feeds,
        target: ArrayLike | None = None,
        batch_size: int = 64,
        shuffle: bool = True,
        seed: int = 0,
    ) -> None:
        self._data = as_batch(inputs, target)  # The core borrows their memory.
        self._handle = _native.loader_create(
            self._data, options_json(batch_size=batch_size, shuffle=shuffle, seed=seed)
        )

    def __len__(self) -> int:
        return int(_native.loader_batch_count(self._handle))

    def __iter__(self) -> Iterator[tuple[dict[str, Array] | Array, Array | None]]:
        epoch = _native.loader_next_epoch(self._handle)
        for index in range(len(self)):
            batch = _native.loader_batch(self._handle, epoch, index)
            inputs = arrays_from(_native.batch_inputs(batch))
            target = _native.batch_target(batch)
            yield inputs.get("", inputs), None if target is None else array_from(target)
