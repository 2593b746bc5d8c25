"""onnxcustom's training classes, under their own names. docs/porting.md lists where they differ."""

from .._public import publish
from ._common import ConvergenceError, ConvergenceWarning, EvaluationError, NotFittedError, ProviderError, Tensor
from ._data_loader import OrtDataLoader
from ._forward_backward import OrtGradientForwardBackward, OrtGradientForwardBackwardFunction
from ._losses import AbsoluteLearningLoss, BaseLearningLoss, ElasticLearningLoss, NegLogLearningLoss, SquareLearningLoss
from ._optimizer import OrtGradientForwardBackwardOptimizer
from ._penalties import BaseLearningPenalty, ElasticLearningPenalty, NoLearningPenalty
from ._rates import BaseLearningRate, LearningRateSGD, LearningRateSGDNesterov

__all__ = [
    "AbsoluteLearningLoss",
    "BaseLearningLoss",
    "BaseLearningPenalty",
    "BaseLearningRate",
    "ConvergenceError",
    "ConvergenceWarning",
    "ElasticLearningLoss",
    "ElasticLearningPenalty",
    "EvaluationError",
    "LearningRateSGD",
    "LearningRateSGDNesterov",
    "NegLogLearningLoss",
    "NoLearningPenalty",
    "NotFittedError",
    "OrtDataLoader",
    "OrtGradientForwardBackward",
    "OrtGradientForwardBackwardFunction",
    "OrtGradientForwardBackwardOptimizer",
    "ProviderError",
    "SquareLearningLoss",
    "Tensor",
]


__dir__ = publish(__name__)
