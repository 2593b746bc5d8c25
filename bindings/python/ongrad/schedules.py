"""Learning rates that change with time. An optimizer takes one in place of a number."""

from . import _native
from ._convert import options_json, whole_number
from ._public import publish
from ._reprs import call_repr

__all__ = ["Constant", "Cosine", "InversePower", "InverseTime", "Linear", "Schedule", "Step"]


class Schedule:
    """The base of the schedules. Each rises evenly to its rate over `warmup_steps`, and its own time starts then."""

    def __init__(self, kind: str, warmup_steps: int = 0, **settings: object) -> None:
        self._settings = settings if warmup_steps == 0 else settings | {"warmup_steps": warmup_steps}
        self._options = {"kind": kind, **self._settings}
        self.rate(0)  # refuses bad settings now

    def rate(self, time: int) -> float:
        """`time` counts from 0. For a `Trainer`, it is the number of steps taken."""
        return float(_native.schedule_rate(options_json(**self._options), whole_number(time, "the time")))

    def __repr__(self) -> str:
        return call_repr(self, self._settings)


class Constant(Schedule):
    def __init__(self, learning_rate: float, *, warmup_steps: int = 0) -> None:
        super().__init__("constant", warmup_steps, learning_rate=learning_rate)


class Cosine(Schedule):
    """Falls along half a cosine to `final_rate` at `total_steps`, which includes the warm-up."""

    def __init__(self, learning_rate: float, total_steps: int, *, warmup_steps: int = 0, final_rate: float = 0) -> None:
        super().__init__(
            "cosine", warmup_steps, learning_rate=learning_rate, total_steps=total_steps, final_rate=final_rate
        )


class Linear(Schedule):
    """Falls evenly to `final_rate` at `total_steps`, which includes the warm-up."""

    def __init__(self, learning_rate: float, total_steps: int, *, warmup_steps: int = 0, final_rate: float = 0) -> None:
        super().__init__(
            "linear", warmup_steps, learning_rate=learning_rate, total_steps=total_steps, final_rate=final_rate
        )


class Step(Schedule):
    """learning_rate * factor ** (time // every)"""

    def __init__(self, learning_rate: float, every: int, factor: float = 0.1, *, warmup_steps: int = 0) -> None:
        super().__init__("step", warmup_steps, learning_rate=learning_rate, every=every, factor=factor)


class InversePower(Schedule):
    """learning_rate / (time + 1) ** power"""

    def __init__(self, learning_rate: float, power: float, *, warmup_steps: int = 0) -> None:
        super().__init__("inverse_power", warmup_steps, learning_rate=learning_rate, power=power)


class InverseTime(Schedule):
    """learning_rate * half_life / (half_life + time)"""

    def __init__(self, learning_rate: float, half_life: float, *, warmup_steps: int = 0) -> None:
        super().__init__("inverse_time", warmup_steps, learning_rate=learning_rate, half_life=half_life)


__dir__ = publish(__name__)
