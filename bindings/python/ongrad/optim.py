"""Optimizers. Each holds settings only, so one can serve several trainers."""

from typing import Literal

from . import _native
from ._convert import options_json

__all__ = ["SGD", "Adam", "AdamW", "Optimizer", "RMSPropOptimizer"]


class Optimizer:
    """The base of the optimizers."""

    def __init__(self, kind: str, **settings: object) -> None:
        self._settings = settings
        self._handle = _native.optimizer_create(kind, options_json(**settings))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._settings.items())})"


class SGD(Optimizer):
    """Stochastic gradient descent, with PyTorch's arithmetic."""

    def __init__(
        self, learning_rate: float, momentum: float = 0, nesterov: bool = False, weight_decay: float = 0
    ) -> None:
        super().__init__(
            "sgd", learning_rate=learning_rate, momentum=momentum, nesterov=nesterov, weight_decay=weight_decay
        )


class Adam(Optimizer):
    """Adam, with PyTorch's arithmetic. The weight decay is added to the gradient."""

    def __init__(
        self,
        learning_rate: float,
        betas: tuple[float, float] = (0.9, 0.999),
        epsilon: float = 1e-8,
        weight_decay: float = 0,
    ) -> None:
        super().__init__("adam", learning_rate=learning_rate, betas=betas, epsilon=epsilon, weight_decay=weight_decay)


class AdamW(Optimizer):
    """Adam with a weight decay that shrinks the weights directly, with PyTorch's arithmetic."""

    def __init__(
        self,
        learning_rate: float,
        betas: tuple[float, float] = (0.9, 0.999),
        epsilon: float = 1e-8,
        weight_decay: float = 0.01,
    ) -> None:
        super().__init__("adamw", learning_rate=learning_rate, betas=betas, epsilon=epsilon, weight_decay=weight_decay)


class RMSPropOptimizer(Optimizer):
    """RMSProp, with the arithmetic of TensorFlow's `optimizer_v2`, of its `train` module, or of PyTorch."""

    def __init__(
        self,
        learning_rate: float,
        decay: float = 0.9,
        momentum: float = 0.0,
        epsilon: float = 1e-10,
        use_locking: bool = False,
        centered: bool = False,
        name: str = "RMSProp",
        convention: Literal["optimizer_v2", "train_v1", "torch"] = "optimizer_v2",
    ) -> None:
        super().__init__(
            "rmsprop",
            learning_rate=learning_rate,
            decay=decay,
            momentum=momentum,
            epsilon=epsilon,
            use_locking=use_locking,
            centered=centered,
            name=name,
            convention=convention,
        )
