"""The named losses, on arrays."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Unpack

from . import _native
from ._columns import require_one_index
from ._convert import Array, ArrayLike, Handle, arrays_from, as_array, options_json
from ._records import LossName, LossOptions
from ._reprs import call_repr


@dataclass(frozen=True, eq=False)
class LossEvaluation:
    loss: float
    gradient: Array
    """With respect to the output."""
    terms: Array
    """What the loss sums."""

    def __repr__(self) -> str:
        return call_repr(self, vars(self))


@lru_cache(maxsize=16)
def _native_loss(options: str) -> Handle:
    return _native.loss_create(options)


def evaluate_loss(
    loss: LossName,
    output: ArrayLike,
    target: ArrayLike,
    sample_weights: ArrayLike | None = None,
    **loss_options: Unpack[LossOptions],
) -> LossEvaluation:
    """A loss of `Trainer`, with the same options, for a loop of your own."""
    require_one_index((("the output", output), ("the target", target), ("the sample weights", sample_weights)))
    arrays = (
        as_array(output, "output"),
        as_array(target, "target"),
        None if sample_weights is None else as_array(sample_weights, "sample weights"),
    )
    results = arrays_from(_native.loss_evaluate(_native_loss(options_json(loss=loss, **loss_options)), *arrays))
    return LossEvaluation(results["loss"].item(), results["gradient"], results["terms"])
