"""Optimizers, for a `Trainer` and for graphs."""

from typing import Literal

from ._optimizer import AggregationMethod, Optimizer, Rate, Setting
from ._public import publish
from .distributed import Communicator

__all__ = [
    "SGD",
    "Adadelta",
    "Adagrad",
    "Adam",
    "AdamW",
    "AggregationMethod",
    "Optimizer",
    "RMSPropOptimizer",
    "VelocitySGD",
]


class SGD(Optimizer):
    """Stochastic gradient descent, with PyTorch's arithmetic."""

    def __init__(
        self,
        learning_rate: Rate,
        momentum: float = 0,
        nesterov: bool = False,
        weight_decay: float = 0,
        *,
        communicator: Communicator | None = None,
    ) -> None:
        super().__init__(
            "sgd",
            communicator,
            learning_rate=learning_rate,
            momentum=momentum,
            nesterov=nesterov,
            weight_decay=weight_decay,
        )


class VelocitySGD(Optimizer):
    """onnxcustom's SGD, which keeps the rate inside its velocity. `l1` and `l2` shrink the weights at each update."""

    def __init__(
        self,
        learning_rate: Rate,
        *,
        momentum: float | None = None,
        nesterov: bool = False,
        l1: float = 0,
        l2: float = 0,
        communicator: Communicator | None = None,
    ) -> None:
        super().__init__(
            "velocity", communicator, learning_rate=learning_rate, momentum=momentum, nesterov=nesterov, l1=l1, l2=l2
        )


class Adam(Optimizer):
    """Adam, with PyTorch's arithmetic. The weight decay is added to the gradient."""

    def __init__(
        self,
        learning_rate: Rate,
        betas: tuple[float, float] = (0.9, 0.999),
        epsilon: float = 1e-8,
        weight_decay: float = 0,
        *,
        communicator: Communicator | None = None,
    ) -> None:
        super().__init__(
            "adam", communicator, learning_rate=learning_rate, betas=betas, epsilon=epsilon, weight_decay=weight_decay
        )


class AdamW(Optimizer):
    """Adam with a weight decay that shrinks the weights directly, with PyTorch's arithmetic."""

    def __init__(
        self,
        learning_rate: Rate,
        betas: tuple[float, float] = (0.9, 0.999),
        epsilon: float = 1e-8,
        weight_decay: float = 0.01,
        *,
        communicator: Communicator | None = None,
    ) -> None:
        super().__init__(
            "adamw", communicator, learning_rate=learning_rate, betas=betas, epsilon=epsilon, weight_decay=weight_decay
        )


class Adagrad(Optimizer):
    """Adagrad, with PyTorch's arithmetic."""

    def __init__(
        self,
        learning_rate: Rate,
        lr_decay: float = 0,
        weight_decay: float = 0,
        initial_accumulator_value: float = 0,
        epsilon: float = 1e-10,
        *,
        communicator: Communicator | None = None,
    ) -> None:
        super().__init__(
            "adagrad",
            communicator,
            learning_rate=learning_rate,
            lr_decay=lr_decay,
            weight_decay=weight_decay,
            initial_accumulator_value=initial_accumulator_value,
            epsilon=epsilon,
        )


class Adadelta(Optimizer):
    """Adadelta, with PyTorch's arithmetic. Its usual learning rate is 1."""

    def __init__(
        self,
        learning_rate: Rate,
        rho: float = 0.9,
        epsilon: float = 1e-6,
        weight_decay: float = 0,
        *,
        communicator: Communicator | None = None,
    ) -> None:
        super().__init__(
            "adadelta", communicator, learning_rate=learning_rate, rho=rho, epsilon=epsilon, weight_decay=weight_decay
        )


class RMSPropOptimizer(Optimizer):
    """RMSProp, with the arithmetic of TensorFlow's `optimizer_v2`, of its `train` module, or of PyTorch."""

    def __init__(
        self,
        learning_rate: Rate,
        decay: Setting = 0.9,
        momentum: Setting = 0.0,
        epsilon: Setting = 1e-10,
        use_locking: bool = False,
        centered: bool = False,
        name: str = "RMSProp",
        convention: Literal["optimizer_v2", "train_v1", "torch"] = "optimizer_v2",
        *,
        communicator: Communicator | None = None,
    ) -> None:
        super().__init__(
            "rmsprop",
            communicator,
            learning_rate=learning_rate,
            decay=decay,
            momentum=momentum,
            epsilon=epsilon,
            use_locking=use_locking,
            centered=centered,
            name=name,
            convention=convention,
        )


__dir__ = publish(__name__)
