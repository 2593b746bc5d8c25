from typing import Any

import numpy as np

from .._convert import ArrayLike, to_numpy
from .._errors import UnsupportedError
from ._common import Settings, Tensor, Writable, select, summed_loss, update_in_place


class BaseLearningPenalty(Settings):
    """Shrinks the weights before each update. Subclasses implement the two methods."""

    def _rule_options(self) -> dict[str, float]:
        raise UnsupportedError(f"{type(self).__name__} must implement penalty_loss and update_weights")

    def penalty_loss(self, device: Any, loss: ArrayLike, *weights: ArrayLike) -> Tensor:
        """The loss plus the penalty of each weight."""
        rule = self._rule_options()
        options = {"loss": "elastic", "l1_weight": rule["l1"], "l2_weight": rule["l2"]}
        arrays = [to_numpy(weight, "weight") for weight in weights]
        penalized = [weight for weight in arrays if weight.size and any(rule.values())]
        return Tensor(
            to_numpy(loss, "loss")
            + sum(summed_loss(options, weight, np.zeros_like(weight), None).loss for weight in penalized)
        )

    def update_weights(self, n_bind: int, device: Any, statei: Writable) -> None:
        """Changes the weight `statei` in place. `n_bind` is its index."""
        if any(self._rule_options().values()):
            update_in_place(self._rule_options(), {"weight": statei}, np.zeros_like(statei), 0)

    @staticmethod
    def select(class_name: Any, **kwargs: Any) -> "BaseLearningPenalty":
        """From an instance, None or "" for no penalty, "elastic", "l1l2" or a class name."""
        aliases = {"": NoLearningPenalty, "elastic": ElasticLearningPenalty, "l1l2": ElasticLearningPenalty}
        return select("" if class_name is None else class_name, BaseLearningPenalty, aliases, kwargs)


class NoLearningPenalty(BaseLearningPenalty):
    """Leaves the loss and the weights alone."""

    def _rule_options(self) -> dict[str, float]:
        return {"l1": 0, "l2": 0}


class ElasticLearningPenalty(BaseLearningPenalty):
    """w = (1 - 2 * l2) * w - l1 * sign(w) at every batch, whatever the learning rate. Useful values are near 1e-4."""

    def __init__(self, l1: float = 0.5, l2: float = 0.5) -> None:
        self.l1 = l1
        self.l2 = l2

    def _rule_options(self) -> dict[str, float]:
        return {"l1": self.l1, "l2": self.l2}
