"""Drives the core's fit, and answers what it asks for."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

from . import _native
from ._columns import is_frame
from ._convert import Handle, expect, is_array, json_from, options_json
from ._data import DataLoader, native_batch
from ._errors import WrongTypeError
from ._history import GrowingHistory, History, Progress
from ._model import Model
from .distributed import Communicator, _share

Batches: TypeAlias = DataLoader | Iterable[Any] | Callable[[int], Iterable[Any]]


def as_batches(source: Batches, role: str) -> Batches:
    is_one_value = isinstance(source, (Mapping, str, bytes)) or is_array(source)
    if is_one_value or not (isinstance(source, Iterable) or callable(source)):
        raise WrongTypeError(f"{role} is of type {type(source).__name__}; expected a DataLoader, or batches")
    return source


def step_arguments(item: object) -> Sequence[Any]:
    parts = (item,) if isinstance(item, Mapping) or is_frame(item) else item
    if not isinstance(parts, (tuple, list)) or not 1 <= len(parts) <= 3:
        raise WrongTypeError(f"a batch is of type {type(item).__name__}; expected the arguments of step")
    return parts


class _HostBatches:
    def __init__(self, source: Batches, model: Model, trains: bool) -> None:
        self._model = model
        self._trains = trains
        self._source = source
        self._open: Iterator[Any] | None = None
        self._arrays: object = None  # which the latest batch borrows

    def next(self, epoch: int) -> Handle | None:
        if self._open is None:
            source = self._source if isinstance(self._source, Iterable) else self._source(epoch)
            self._open = iter(expect(source, Iterable, "an epoch's batches"))
        for item in self._open:
            parts = step_arguments(item)
            batch, self._arrays = native_batch(*self._model._matched(*parts))
            if self._trains:
                self._model._learn_columns(*parts)
            return batch
        self._open = None
        return None


class Fit:
    def __init__(
        self,
        trainer: Handle,
        model: Model,
        communicator: Communicator | None,
        training: Batches | None,
        validation: Batches | None,
        **options: object,
    ) -> None:
        self._history = GrowingHistory()
        self._has_failed = False
        self._data = training, validation  # A loader owns the arrays that the core borrows.
        self._hosts = {
            event: _HostBatches(source, model, event == _native.FIT_NEEDS_TRAINING_BATCH)
            for event, source in zip(
                (_native.FIT_NEEDS_TRAINING_BATCH, _native.FIT_NEEDS_VALIDATION_BATCH), self._data, strict=True
            )
            if source is not None and not isinstance(source, DataLoader)
        }
        try:
            if isinstance(training, DataLoader) and training._tables:
                training._handle_for(model)  # Frames that do not fit teach the model nothing.
                model._learn_columns(*training._tables)
            loaders = [data._handle_for(model) if isinstance(data, DataLoader) else None for data in self._data]
        except Exception as error:
            _share(error, communicator)
            raise
        self._handle = _native.fit_create(trainer, *loaders, options_json(validate=validation is not None, **options))

    def _advance(self, batch: Handle | None) -> int:
        try:
            return int(_native.fit_advance(self._handle, batch))
        except Exception:
            self._has_failed = True
            raise

    def events(self) -> Iterator[int]:
        batch = None
        while (event := self._advance(batch)) != _native.FIT_DONE:
            try:
                batch = self._hosts[event].next(self.progress().epoch) if event in self._hosts else None
            except Exception as error:
                _native.fit_fail(self._handle, ascii(error))
                raise
            yield event

    def finish(self) -> None:
        for _ in self.events():
            pass

    def stop(self) -> None:
        _native.fit_stop(self._handle)

    def cancel(self) -> None:
        _native.fit_cancel(self._handle)

    @contextmanager
    def cancelled_by_exceptions(self) -> Iterator[None]:
        """A step that fails is no cancellation: the checkpoint stays as it was, in case its cause lies earlier."""
        try:
            yield
        except BaseException:
            if not self._has_failed:
                self.cancel()
            raise

    def progress(self) -> Progress:
        epoch, step, total_steps, loss = _native.fit_progress(self._handle)
        return Progress(epoch=epoch, step=step, total_steps=total_steps, loss=loss)

    def history_after_epoch(self) -> History:
        return self._history.extended(History(**json_from(_native.fit_new_history(self._handle))))

    def history(self) -> History:
        return History(**json_from(_native.fit_history(self._handle)))


@contextmanager
def progress_bar(shows: bool | None, start: Progress) -> Iterator[Callable[[Progress], None] | None]:
    """By default there is one only on a terminal."""
    if not (sys.stderr is not None and sys.stderr.isatty() if shows is None else shows):
        yield None
        return
    from tqdm import tqdm

    def show(at: Progress) -> None:
        bar.total = at.total_steps or None
        bar.set_description(f"epoch {at.epoch + 1}", refresh=False)
        bar.set_postfix(loss=f"{at.loss:.4g}", refresh=False)
        bar.update(at.step - bar.n)

    with tqdm(initial=start.step, total=start.total_steps or None, unit="batch") as bar:
        yield show
