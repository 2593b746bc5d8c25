from dataclasses import dataclass
from typing import Any

from ._reprs import call_repr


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
    unreached_weights: list[str]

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
        latest = {name: float(f"{curve[-1]:.4g}") for name, curve in self.curves.items() if curve}
        return call_repr(self, {"epochs": len(self.losses), "steps": len(self.step_losses), **latest})
