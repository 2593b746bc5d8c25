"""What a trained file remembers of its data, so that evaluate and predict need no flags."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from .._errors import InvalidArgumentError
from .._model import Model
from .._records import LossName

_KEY = "ongrad.cli"
_FORMAT = 1


@dataclass(kw_only=True)
class Recipe:
    kind: str
    """Of the data: arrays, pictures, table, texts or language."""
    target: str | None = None
    loss: LossName | None = None
    output: str | None = None
    ignore_label: str | None = None
    text: str | None = None
    max_tokens: int | None = None
    picture: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, model: Model) -> Self | None:
        if (text := model.metadata.get(_KEY)) is None:
            return None
        try:
            fields = json.loads(text)
            if fields.pop("format") > _FORMAT:
                raise InvalidArgumentError("a later Ongrad trained this model; upgrade to read its data")
            return cls(**fields)
        except InvalidArgumentError:
            raise
        except (ValueError, TypeError, KeyError, AttributeError):
            raise InvalidArgumentError(f"the model's metadata {_KEY!r} is damaged") from None

    def store_in(self, model: Model) -> None:
        fields = {name: value for name, value in asdict(self).items() if value is not None and value != {}}
        # Arrays with class labels need no note, so the file changes only in its weights.
        is_evident = fields == {"kind": "arrays", "loss": "cross_entropy"}
        model.set_metadata(_KEY, "" if is_evident else json.dumps({"format": _FORMAT, **fields}))


def settings_beside(path: str, name: str) -> tuple[dict[str, Any], Path | None]:
    """A JSON file of Hugging Face's, whose repositories keep models in a folder "onnx" below it."""
    folder = Path(path).absolute().parent
    for file in [folder / name, *[folder.parent / name] * (folder.name == "onnx")]:
        if file.is_file():
            try:
                return dict(json.loads(file.read_bytes())), file
            except (ValueError, TypeError) as error:
                raise InvalidArgumentError(f"{file} is not a JSON object: {error}") from None
    return {}, None
