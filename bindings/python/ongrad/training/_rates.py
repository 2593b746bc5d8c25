import numbers
from collections.abc import Iterator
from typing import Any, Self

from .. import _native
from .._convert import ArrayLike, options_json, whole_number
from .._errors import InvalidArgumentError, StateError, UnsupportedError
from ._common import Settings, Writable, select, update_in_place


class BaseLearningRate(Settings):
    """A schedule of learning rates, and the update that uses them. Subclasses implement all but `loop` and `select`."""

    def _missing(self, member: str) -> UnsupportedError:
        return UnsupportedError(f"{type(self).__name__} must implement {member}")

    @property
    def value(self) -> float:
        """The present rate."""
        raise self._missing("value")

    @property
    def needs_grad(self) -> bool:
        """Whether the update keeps a velocity."""
        raise self._missing("needs_grad")

    def init_learning_rate(self) -> Self:
        raise self._missing("init_learning_rate")

    def update_learning_rate(self, t: int) -> Self:
        raise self._missing("update_learning_rate")

    def update_weights(
        self,
        n_bind: int,
        device: Any,
        statei: Writable,
        gradienti: ArrayLike,
        batch_size: int,
        velocity: Writable | None = None,
    ) -> None:
        """Changes the weight `statei`, and the velocity, in place. `n_bind` is the weight's index."""
        raise self._missing("update_weights")

    def loop(self, n: int = 1000) -> Iterator[float]:
        """Starts afresh, and yields the rates at 0 to n - 1."""
        self.init_learning_rate()
        for t in range(n):
            self.update_learning_rate(t)
            yield self.value

    @staticmethod
    def select(class_name: Any, **kwargs: Any) -> "BaseLearningRate":
        """From an instance, a number (which decays), "SGD", "SGDNesterov", "Nesterov" or a class name."""
        if isinstance(class_name, numbers.Real) and not isinstance(class_name, bool):
            return LearningRateSGD(float(class_name), **kwargs)
        aliases = {"SGD": LearningRateSGD, "SGDNesterov": LearningRateSGDNesterov, "Nesterov": LearningRateSGDNesterov}
        return select(class_name, BaseLearningRate, aliases, kwargs)


class LearningRateSGD(BaseLearningRate):
    """Plain descent. The rate is "constant", "invscaling" (by `power_t`) or "optimal" (by `alpha`)."""

    def __init__(
        self, eta0: float = 0.01, alpha: float = 0.0001, power_t: float = 0.25, learning_rate: str = "invscaling"
    ) -> None:
        self.eta0 = eta0
        self.alpha = alpha
        self.power_t = power_t
        self.learning_rate = learning_rate
        self.value_: float | None = None
        self._rate_at(0)  # Refuses settings that are out of range.

    @property
    def optimal_init_(self) -> float:
        """The time at which the "optimal" rate has halved."""
        if not self.alpha > 0:
            raise InvalidArgumentError(f"alpha is {self.alpha}; expected more than 0")
        return float(2 * (1 + self.alpha**0.25) / self.alpha)

    def _rate_at(self, t: int) -> float:
        schedule: dict[str, Any]
        match self.learning_rate:
            case "constant":
                schedule = {"kind": "constant"}
            case "invscaling":
                schedule = {"kind": "inverse_power", "power": self.power_t}
            case "optimal":
                schedule = {"kind": "inverse_time", "half_life": self.optimal_init_}
            case other:
                raise InvalidArgumentError(
                    f"unknown learning_rate {other!r}; expected 'constant', 'invscaling' or 'optimal'"
                )
        return float(_native.schedule_rate(options_json(learning_rate=self.eta0, **schedule), whole_number(t, "t")))

    @property
    def value(self) -> float:
        if self.value_ is None:
            raise StateError("the rate has no value before init_learning_rate")
        return self.value_

    @property
    def needs_grad(self) -> bool:
        return False

    def init_learning_rate(self) -> Self:
        self.value_ = self.eta0_ = self.eta0
        return self

    def update_learning_rate(self, t: int) -> Self:
        self.value_ = self._rate_at(t)
        return self

    def _rule_options(self) -> dict[str, Any]:
        return {}

    def update_weights(
        self,
        n_bind: int,
        device: Any,
        statei: Writable,
        gradienti: ArrayLike,
        batch_size: int,
        velocity: Writable | None = None,
    ) -> None:
        options = self._rule_options()
        if (velocity is not None) != ("momentum" in options):
            raise StateError(f"{type(self).__name__} {'needs a' if velocity is None else 'takes no'} velocity")
        if batch_size < 1:
            raise InvalidArgumentError(f"batch_size is {batch_size}; expected at least 1")
        state = {"weight": statei} if velocity is None else {"weight": statei, "velocity": velocity}
        update_in_place(options, state, gradienti, float(self.value / batch_size))

    def __repr__(self) -> str:
        return super().__repr__() + ("" if self.value_ is None else f", value={self.value_!r}")


class LearningRateSGDNesterov(LearningRateSGD):
    """Descent with Nesterov's momentum, or with the classical kind."""

    def __init__(
        self,
        eta0: float = 0.01,
        alpha: float = 0.0001,
        power_t: float = 0.25,
        learning_rate: str = "invscaling",
        momentum: float = 0.9,
        nesterov: bool = True,
    ) -> None:
        super().__init__(eta0, alpha, power_t, learning_rate)
        self.momentum = momentum
        self.nesterov = nesterov

    @property
    def needs_grad(self) -> bool:
        return True

    def _rule_options(self) -> dict[str, Any]:
        return {"momentum": self.momentum, "nesterov": bool(self.nesterov)}
