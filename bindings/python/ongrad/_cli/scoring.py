"""ongrad evaluate and ongrad predict"""

import csv
import io
import json
from argparse import Namespace
from functools import cached_property

import numpy as np

from .. import optim
from .._convert import Array
from .._errors import InvalidArgumentError
from .._trainer import Trainer
from .examples import Examples
from .job import Job, each_batch
from .numbers import number_in
from .objective import Objective
from .paths import write_text
from .reader import Use
from .terminal import say, transcript

_BATCH_SIZES = {"language": 8, "pictures": 32, "texts": 32}
_MOST_COLUMNS = 10_000


class Scorer:
    """Runs a job's model on some data."""

    def __init__(self, job: Job, data: Examples, objective: Objective, batch_size: int) -> None:
        self.job, self.data, self.objective = job, data, objective
        self._batches = job.reader.batches(data, None if data.target is None else objective.target(data), batch_size)

    @cached_property
    def _trainer(self) -> Trainer:
        """It never takes a step. It knows how the loss reads the output."""
        options = self.job.loss_options(self.data)
        return Trainer(self.job.model, self.objective.loss, optim.SGD(0), output=self.objective.output, **options)

    def scores(self) -> dict[str, float]:
        metrics = [self.objective.metric, *["f1"] * (self.objective.classes is not None)]
        return self._trainer.evaluate(self._batches, metrics)

    def outputs(self) -> Array:
        """A row for each example: the probabilities if the model classifies, and otherwise its values."""
        name, model = str(self.objective.output), self.job.model
        if (width := int(np.prod(self.objective.row_shape))) > _MOST_COLUMNS and self.objective.classes is None:
            raise InvalidArgumentError(
                f"output {name!r} has {width:,} numbers for each row, which is too many for a table"
            )
        values = np.concatenate([model.run(batch[0])[name] for batch in each_batch(self._batches)])
        values = values.reshape(len(self.data), -1)
        for row in np.flatnonzero(np.isnan(values).any(axis=1))[:1]:
            raise self.data.error(row, "makes the model give NaN")
        if self.objective.metric != "accuracy":
            return values
        values = values.astype(np.float64)
        if self._trainer.summary()["reads"] != "probabilities":
            is_softmax = self.objective.loss == "cross_entropy"
            if is_softmax and self.objective.classes is None:  # as for each pixel, along an axis that only labels show
                return values
            values = np.exp(
                values - (np.logaddexp.reduce(values, 1, keepdims=True) if is_softmax else np.logaddexp(0, values))
            )
        return np.hstack([1 - values, values]) if values.shape[1] == 1 else values


def _scorer(options: Namespace, use: Use, written: dict[str, str | None]) -> Scorer:
    job = Job(options, written)
    data = job.read(options.data, use)
    size = options.batch_size or _BATCH_SIZES.get(job.recipe.kind, 256)
    job.free_batch(size, [data])
    return Scorer(job, data, job.aim(data, size), size)


def evaluate(options: Namespace) -> None:
    if options.report:
        from .report import write_report  # A missing extra shows before the work.
    with transcript(is_silent=options.json) as notes:
        scorer = _scorer(options, "evaluate", {"--report": options.report})
        scores = scorer.scores()
        say(
            f"scores, with the loss {scorer.objective.loss}: "
            + ", ".join(f"{name} {value:.4g}" for name, value in scores.items())
        )
        if options.report:
            write_report(options.report, options.model, options.data, scorer, notes, None, scores)
    if options.json:
        finite = {name: value if np.isfinite(value) else None for name, value in scores.items()}
        say(json.dumps({**finite, "notes": notes}))


def _as_text(cell: object) -> str:
    """A spreadsheet program would run a cell that starts as a formula does, unless an apostrophe comes first."""
    text = str(cell)
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) and number_in(text) is None else text


def predict(options: Namespace) -> None:
    scorer = _scorer(options, "predict", {"--output": options.output})
    values, classes = scorer.outputs(), scorer.objective.classes
    columns = {scorer.data.place_name: scorer.data.places.tolist()}
    if classes is not None:
        columns |= {"prediction": classes[values.argmax(1)].tolist(), "confidence": values.max(1).round(4).tolist()}
    else:
        names = ["prediction"] if values.shape[1] == 1 else [f"prediction_{i}" for i in range(values.shape[1])]
        columns |= {name: list(column) for name, column in zip(names, values.T, strict=True)}
    text = io.StringIO()
    csv.writer(text).writerows(
        [list(columns), *zip(*(map(_as_text, column) for column in columns.values()), strict=True)]
    )
    write_text(options.output, text.getvalue())
    say(
        f"saved: {options.output}, with {len(values):,} rows of {', '.join(list(columns)[:3])}"
        + ", ..." * (len(columns) > 3)
    )
