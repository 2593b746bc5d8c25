from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ._reprs import call_repr, rounded


@dataclass(frozen=True, kw_only=True)
class Progress:
    """Where `Trainer.fit` is, after a step."""

    epoch: int
    """Counts from 0."""
    step: int
    """The batches done so far, over all epochs."""
    total_steps: int
    """0 while it is not known."""
    loss: float


@dataclass(frozen=True, kw_only=True)
class History:
    """What a fit has measured, before it was resumed too."""

    losses: list[float]
    """Each epoch's mean."""
    step_losses: list[float]
    curves: dict[str, list[float]]
    """For each epoch: "loss" and each metric, the same with "validation_" before them, and "learning_rate"."""
    best_epoch: int | None
    stopped_early: bool
    cancelled: bool = False
    unreached_weights: list[str]

    def _filled_in(self, name: str) -> Any:
        """A history from `GrowingHistory` copies a list only once something reads it."""
        if name not in self.__dict__.get("_pending", ()):
            raise AttributeError(f"'History' object has no attribute {name!r}")
        return self.__dict__.setdefault(name, _first_items(self.__dict__["_pending"][name]))

    if not TYPE_CHECKING:  # so that a type checker still refuses unknown names
        __getattr__ = _filled_in

    def plot(self) -> Any:
        """A matplotlib figure, with a panel for the loss and for each metric."""
        from matplotlib import pyplot, ticker

        names = ["loss", *(name for name in self.curves if not name.startswith(("loss", "learning_", "validation_")))]
        figure, panels = pyplot.subplots(1, len(names), squeeze=False, figsize=(5 * len(names), 4), layout="tight")
        for name, panel in zip(names, panels[0], strict=True):
            for label, key in (("training", name), ("validation", f"validation_{name}")):
                if values := self.curves.get(key):
                    panel.plot(range(1, len(values) + 1), values, marker="o", label=label)
                    panel.legend()
            panel.set(xlabel="epoch", ylabel=name)
            panel.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
        return figure

    def __repr__(self) -> str:
        latest = {name: rounded(curve[-1]) for name, curve in self.curves.items() if curve}
        return call_repr(self, {"epochs": len(self.losses), "steps": len(self.step_losses), **latest})


_Prefix = tuple[list[float], int]


def _first_items(part: _Prefix | dict[str, _Prefix]) -> Any:
    return {name: _first_items(each) for name, each in part.items()} if isinstance(part, dict) else part[0][: part[1]]


class GrowingHistory:
    """Gives the history after each epoch, at a cost that does not grow with the epochs before it."""

    def __init__(self) -> None:
        self._step_losses: list[float] = []
        self._curves: dict[str, list[float]] = {}

    def extended(self, added: History) -> History:
        self._step_losses += added.step_losses
        for name, values in added.curves.items():
            self._curves.setdefault(name, []).extend(values)
        curves = {name: (values, len(values)) for name, values in self._curves.items()}
        pending = {
            "losses": curves["loss"],
            "step_losses": (self._step_losses, len(self._step_losses)),
            "curves": curves,
        }
        history = object.__new__(History)
        vars(history).update(
            {name: value for name, value in vars(added).items() if name not in pending}, _pending=pending
        )
        return history
