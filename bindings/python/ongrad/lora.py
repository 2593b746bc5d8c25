"""Low-rank adaptation: a matrix W acts as W + alpha / rank * B A, and only A and B train."""

from collections.abc import Iterable

from ._convert import expect, name_list
from ._model import Model
from ._public import publish

__all__ = ["attach", "merge"]


def attach(
    model: Model, rank: int = 8, alpha: float = 16, targets: str | Iterable[str] | None = None, *, seed: int = 0
) -> Model:
    """A copy with the same outputs, whose `weights` are the adapters and whatever other edits have added.

    A target is a name, a pattern, or a part of a name such as "query", of a matrix, its path, its bias or its node. By
    default, every weight matrix of a MatMul, a Gemm or a fused Attention gets an adapter. Convolutions get one if
    a target names them, or if the model has no such matrix.
    """
    source = expect(model, Model, "model")
    return source._edited("attach_lora", rank=rank, alpha=alpha, targets=name_list(targets), seed=seed)


def merge(model: Model) -> Model:
    """A plain model again, with the adapters added into their matrices."""
    return expect(model, Model, "model")._edited("merge_lora")


__dir__ = publish(__name__)
