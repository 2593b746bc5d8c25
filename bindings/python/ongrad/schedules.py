"""Learning rates that change with time. An optimizer takes one in place of a number."""

from . import _native
from ._convert import options_json, whole_number

__all__ = ["Constant", "InversePower", "InverseTime", "Schedule"]


class Schedule:
    """The base of the schedules."""

    def __init__(self, kind: str, **settings: object) -> None:
        self._settings = settings
        self._options = {"kind": kind, **settings}
        self.rate(0)  # refuses bad settings now

    def rate(self, time: int) -> float:
        """`time` counts from 0. For a `Trainer`, it is the number of steps taken."""
        return float(_native.schedule_rate(options_json(**self._options), whole_number(time, "the time")))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._settings.items())})"


class Constant(Schedule):
    def __init__(self, learning_rate: float) -> None:
        super().__init__("constant", learning_rate=learning_rate)


class InversePower(Schedule):
    """learning_rate / (time + 1) ** power"""

    def __init__(self, learning_rate: float, power: float) -> None:
        super().__init__("inverse_power", learning_rate=learning_rate, power=power)


class InverseTime(Schedule):
    """learning_rate * half_life / (half_life + time)"""

    def __init__(self, learning_rate: float, half_life: float) -> None:
        super().__init__("inverse_time", learning_rate=learning_rate, half_life=half_life)
