"""What train, evaluate and predict all begin with: the model, and the reader for the kind of data."""

import os
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from .._data import DataLoader
from .._errors import Error, InvalidArgumentError
from .._fit import Batches
from .._library import set_device, set_num_threads
from .._model import Model
from .._reprs import brief
from . import folders, table_files
from .arrays import ArrayReader
from .classes import numbers_columns, without_label
from .examples import Examples
from .heads import fit_head
from .objective import Objective, Run, choose_objective
from .paths import check_paths
from .reader import Reader, Use, taken_by
from .recipe import Recipe
from .tables import TARGET_COLUMNS, TableReader
from .terminal import say

_DATA_FLAGS = (
    *("target", "text", "tokenizer", "max_tokens", "drop", "decimal", "separator", "encoding", "sheet"),
    *("image_size", "scale", "mean", "std", "flip", "shift", "crop"),
)
_KIND_NAMES = {"table": "a table of numbers", "language": "a language model's texts"}


def _has_labels(path: str, options: Namespace) -> bool:
    first = next(iter(table_files.json_lines(path, options.encoding).values()))
    return any(table_files.name_key(key) in TARGET_COLUMNS for key in first)


def _kind_of(path: str, model: Model, known: Recipe | None, options: Namespace) -> str:
    suffix = Path(path).suffix.lower()
    if os.path.isdir(path) or suffix in folders.SUFFIXES:
        return "pictures"
    if suffix not in table_files.SUFFIXES:
        return "arrays"
    takes_tokens = options.text or options.tokenizer or "input_ids" in model.inputs or (known and known.text)
    has_target = options.target or (known and known.target)
    gives_logits = any(
        port["name"] == "logits" and len(port["shape"] or []) == 3 for port in model.signature()["outputs"]
    )
    is_for_tokens = gives_logits or options.loss == "next_token" or (known and known.kind == "language")
    if suffix in table_files.JSON_SUFFIXES and not has_target and (is_for_tokens or not _has_labels(path, options)):
        return "language"
    return "texts" if takes_tokens else "table"


def _reader_class(kind: str) -> type[Reader]:
    """Each imports only the part of the extra "cli" that it needs."""
    if kind == "pictures":
        from .pictures import PictureReader

        return PictureReader
    if kind in ("texts", "language"):
        from .tokens import LanguageReader, TextReader

        return TextReader if kind == "texts" else LanguageReader
    return TableReader if kind == "table" else ArrayReader


def each_batch(batches: Batches) -> Iterator[tuple[Any, ...]]:
    source = batches.epoch(0) if isinstance(batches, DataLoader) else batches
    return iter(source if isinstance(source, Iterable) else source(0))


class Job:
    def __init__(self, options: Namespace, written: dict[str, str | None]) -> None:
        """`written` maps flags to the files that the command will write."""
        self.options = options
        read = {"the model": options.model, "the data": options.data, "the validation data": options.validation}
        check_paths(read | {"the tokenizer": options.tokenizer}, written)
        if options.threads is not None:
            set_num_threads(options.threads)
        if options.device is not None:
            set_device(options.device)
        model = Model.load(options.model)
        report = model.inspect()
        check_paths({f"{file}, which holds the model's tensors": file for file in report["data_files"]}, written)
        if missing := sorted({node["type"] for node in report["unsupported"]}):
            raise InvalidArgumentError(
                f"{options.model} has unsupported operators: {', '.join(missing)}; ongrad inspect says more"
            )
        os.stat(options.data)  # A wrong path should not be taken for another kind of data.
        self.recipe = self._recipe(model)
        reader = _reader_class(self.recipe.kind)
        for flag in _DATA_FLAGS:
            if getattr(options, flag) is not None and flag not in reader.flags:
                kind = _KIND_NAMES.get(self.recipe.kind, self.recipe.kind)
                options.refuse(f"--{flag.replace('_', '-')} does not apply to {options.data}, which is {kind}")
        self.reader = reader(model, self.recipe, options)

    @property
    def model(self) -> Model:
        """With the edits so far."""
        return self.reader.model

    @model.setter
    def model(self, edited: Model) -> None:
        self.reader.model = edited

    def _recipe(self, model: Model) -> Recipe:
        options, known = self.options, Recipe.of(model)
        kind = _kind_of(options.data, model, known, options)
        if kind == "language" and (options.ignore_label is not None or options.loss not in (None, "next_token")):
            options.refuse("--loss and --ignore-label do not apply to a language model")
        if kind != "language" and options.loss == "next_token":
            options.refuse("--loss next_token needs texts in a .jsonl file")
        recipe = known if known and known.kind == kind else Recipe(kind=kind, picture=known.picture if known else {})
        if options.command == "train" and options.target not in (None, recipe.target):
            recipe.loss = recipe.ignore_label = None
        for field, flag in ("target",) * 2, ("loss",) * 2, ("output", "model_output"), ("ignore_label",) * 2:
            if getattr(options, flag) is not None:
                setattr(recipe, field, getattr(options, flag))
        return recipe

    def read(self, path: str, use: Use) -> Examples:
        data, label = self.reader.read(path, use), self.recipe.ignore_label
        if label is None or not data.has_names:
            return data
        kept = without_label(data, label)
        say(f"skipped: {len(data) - len(kept):,} of {data.path}, with the label {label!r}")
        return kept

    def loss_options(self, data: Examples) -> dict[str, Any]:
        label = self.recipe.ignore_label
        if label is None or data.has_names:
            return {}
        try:
            return {"ignored_label": int(label)}
        except ValueError:
            raise InvalidArgumentError(
                f"--ignore-label is {label!r}, and the labels of {data.path} are numbers"
            ) from None

    def free_batch(self, batch_size: int, datasets: list[Examples] | None) -> None:
        """`datasets` is None while their sizes are not known."""
        ports = self.model.signature()["inputs"]
        fixed = {shape[0] for port in ports if (shape := port["shape"]) and shape[0] is not None}
        if not fixed or (fixed == {batch_size} and datasets and all(len(data) % batch_size == 0 for data in datasets)):
            return
        try:
            self.model = self.model.with_free_batch()
        except Error as error:
            raise InvalidArgumentError(
                f"{error}; to use it as it is, give --batch-size {min(fixed)} and a multiple of that many rows"
            ) from None
        if self.options.command == "train":
            say(f"model: its batch size was fixed at {min(fixed)}; the trained file takes any")

    def aim(self, data: Examples, batch_size: int) -> Objective:
        """Chooses the objective, and in training edits the model for it."""
        trains = self.options.command == "train"
        if trains:
            self.model = self.reader.adapted(self.model)
        first = next(each_batch(self.reader.batches(data.take(slice(batch_size)), None, batch_size)))[0]
        self.run: Run = lambda model: model.run(taken_by(model, first))
        objective = choose_objective(self.model, self.run, data, self.recipe, self.options.model)
        if trains:
            self.model, objective = fit_head(self.model, objective, self.run, data, self.options.seed)
        if data.has_names and objective.classes is not None and self.model.classes is None:
            self.model = self.model.with_classes(objective.classes)
        if data.has_names and objective.classes is not None and numbers_columns(objective.classes, data):
            say(f"classes: the labels count from 0 in the model's own, {brief(objective.classes.tolist())}")
        return objective
