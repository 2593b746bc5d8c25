"""Low-rank adaptation: a matrix W acts as W + alpha / rank * B A, and only A and B train."""

from collections.abc import Iterable

from . import _native
from ._convert import Path, expect, name_list, path_text
from ._model import Model
from ._public import publish

__all__ = ["attach", "load_peft", "merge", "save_peft"]


def attach(
    model: Model, rank: int = 8, alpha: float = 16, targets: str | Iterable[str] | None = None, *, seed: int = 0
) -> Model:
    """A copy with the same outputs, whose `weights` are the adapters and whatever other edits have added.

    A target is a name, a pattern, or a part of a name such as "query", of a matrix, its path, its bias or its node. By
    default, every weight matrix gets an adapter, quantized ones too. Convolutions get one if a target names them,
    or if the model has no such matrix.
    """
    source = expect(model, Model, "model")
    return source._edited("attach_lora", rank=rank, alpha=alpha, targets=name_list(targets), seed=seed)


def merge(model: Model) -> Model:
    """A plain model again, with the adapters added into their matrices. It refuses quantized ones."""
    return expect(model, Model, "model")._edited("merge_lora")


def load_peft(model: Model, folder: Path) -> Model:
    """A copy with the adapters in a folder of Hugging Face's PEFT."""
    handle = _native.model_load_peft(expect(model, Model, "model")._handle, path_text(folder))
    return type(model)(handle)


def save_peft(model: Model, folder: Path) -> None:
    """Writes the adapters as PEFT does. It makes the folder if it must."""
    _native.model_save_peft(expect(model, Model, "model")._handle, path_text(folder))


__dir__ = publish(__name__)
