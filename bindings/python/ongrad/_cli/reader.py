"""The base of the readers, of which each kind of data has one."""

from abc import ABC, abstractmethod
from argparse import Namespace
from typing import ClassVar, Literal

from .._convert import Array
from .._data import DataLoader
from .._fit import Batches
from .._model import Model
from .examples import Examples
from .recipe import Recipe

Use = Literal["train", "evaluate", "predict"]
TARGET_NAMES = ("y", "y_train", "train_y", "label", "labels", "target", "targets")


def taken_by(model: Model, inputs: dict[str, Array]) -> dict[str, Array]:
    """An edit drops the inputs that its outputs do not need."""
    return {port["name"]: inputs[port["name"]] for port in model._signature["inputs"] if port["name"] in inputs}


class Reader(ABC):
    """Turns files into a model's batches, and notes in the recipe how it did."""

    flags: ClassVar[tuple[str, ...]] = ()
    """The flags for this kind of data. Those of other kinds are refused."""

    def __init__(self, model: Model, recipe: Recipe, options: Namespace) -> None:
        self.model = model
        self.ports = model._signature["inputs"]
        self.recipe = recipe
        self.options = options

    @abstractmethod
    def read(self, path: str, use: Use) -> Examples: ...

    def own_validation(self, path: str) -> str | None:
        """The part of the data that is set aside for validation, if there is one."""
        return None

    def adapted(self, model: Model) -> Model:
        """The model, edited to give one row of scores for each example."""
        return model

    def batches(self, data: Examples, target: Array | None, size: int, training: bool = False) -> Batches:
        return DataLoader(taken_by(self.model, data.inputs), target, size, shuffle=training, seed=self.options.seed)

    def remember(self, model: Model) -> None:  # noqa: B027
        """Notes in the trained model what the recipe has no place for."""
