from typing import Any

import numpy as np

from .._convert import ArrayLike
from .._errors import InvalidArgumentError, UnsupportedError
from ._common import Settings, Tensor, select, summed_loss


class BaseLearningLoss(Settings):
    """A sum over all elements. Row weights multiply both it and its gradient. Subclasses implement the two methods."""

    def _core_options(self) -> dict[str, Any]:
        raise UnsupportedError(f"{type(self).__name__} must implement loss_gradient and loss_scores")

    def loss_gradient(
        self, device: Any, expected: ArrayLike, predicted: ArrayLike, weight: ArrayLike | None = None
    ) -> tuple[Tensor, Tensor]:
        """The loss, of shape [1], and its gradient with respect to `predicted`."""
        results = summed_loss(self._core_options(), predicted, expected, weight)
        return Tensor(np.array([results.loss], results.gradient.dtype)), Tensor(results.gradient)

    def loss_scores(
        self, device: Any, expected: ArrayLike, predicted: ArrayLike, weight: ArrayLike | None = None
    ) -> Tensor:
        """The terms, before summing."""
        return Tensor(summed_loss(self._core_options(), predicted, expected, weight).terms)

    @staticmethod
    def select(class_name: Any, **kwargs: Any) -> "BaseLearningLoss":
        """From an instance, a class name, or a name such as "square_error", "absolute", "elastic" or "log"."""
        names: dict[type[BaseLearningLoss], tuple[str, ...]] = {
            SquareLearningLoss: ("square_error", "square"),
            AbsoluteLearningLoss: ("absolute_error", "absolute"),
            ElasticLearningLoss: ("elastic_error", "elastic"),
            NegLogLearningLoss: ("log", "neglog", "logloss"),
        }
        return select(class_name, BaseLearningLoss, {name: cls for cls in names for name in names[cls]}, kwargs)


class SquareLearningLoss(BaseLearningLoss):
    """Half the squared residual. As in onnxcustom, `loss_scores` leaves out the half."""

    def _core_options(self) -> dict[str, Any]:
        return {"loss": "elastic", "l1_weight": 0, "l2_weight": 0.5}

    def loss_scores(
        self, device: Any, expected: ArrayLike, predicted: ArrayLike, weight: ArrayLike | None = None
    ) -> Tensor:
        return ElasticLearningLoss(0, 1).loss_scores(device, expected, predicted, weight)


class AbsoluteLearningLoss(BaseLearningLoss):
    """The magnitude of the residual."""

    def _core_options(self) -> dict[str, Any]:
        return {"loss": "elastic", "l1_weight": 1, "l2_weight": 0}


class ElasticLearningLoss(BaseLearningLoss):
    """A weighted sum of the residual's magnitude and its square."""

    def __init__(self, l1_weight: float = 0.5, l2_weight: float = 0.5) -> None:
        self.l1_weight = l1_weight
        self.l2_weight = l2_weight

    def _core_options(self) -> dict[str, Any]:
        return {"loss": "elastic", "l1_weight": self.l1_weight, "l2_weight": self.l2_weight}


class NegLogLearningLoss(BaseLearningLoss):
    """Binary cross-entropy on raw scores, with the probability kept `eps` away from 0 and 1."""

    def __init__(self, eps: float = 1e-5, probability_function: str = "sigmoid") -> None:
        if probability_function != "sigmoid":
            raise InvalidArgumentError(f"unknown probability_function {probability_function!r}; expected 'sigmoid'")
        self.eps = eps
        self.probability_function = probability_function

    def _core_options(self) -> dict[str, Any]:
        return {"loss": "log", "epsilon": self.eps}
