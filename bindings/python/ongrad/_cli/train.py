"""ongrad train"""

import os
from argparse import Namespace
from collections.abc import Callable
from functools import partial

import numpy as np

from .. import optim, quant
from .._data import DataLoader
from .._errors import Error, InvalidArgumentError
from .._history import History, Progress
from .._library import set_num_threads
from .._model import Model
from .._trainer import Trainer
from .dataset import Dataset, read_dataset
from .objective import METRICS, choose_loss, choose_output
from .paths import check_paths
from .terminal import say

OPTIMIZERS: dict[str, Callable[[float], optim.Optimizer]] = {
    "adamw": optim.AdamW,
    "adam": optim.Adam,
    "sgd": optim.SGD,
    "rmsprop": partial(optim.RMSPropOptimizer, decay=0.99, epsilon=1e-8, convention="torch"),
}
_CALIBRATION_ROWS = 1024


def _check_flags(options: Namespace) -> None:
    for flag, is_given, needed in (
        ("--resume", options.resume, "checkpoint"),
        ("--checkpoint-every", options.checkpoint_every, "checkpoint"),
        ("--reduce-range", options.reduce_range, "quantize"),
        ("--no-reduce-range", options.reduce_range is False, "quantize"),
    ):
        if is_given and not getattr(options, needed):
            options.refuse(f"{flag} needs --{needed}")
    check_paths(
        {"the model": options.model, "the data": options.data, "the validation data": options.validation},
        {"--output": options.output, "--checkpoint": options.checkpoint},
    )
    if options.checkpoint is not None and os.path.exists(options.checkpoint) and not options.resume:
        raise InvalidArgumentError(f"{options.checkpoint} exists; add --resume to go on from it, or remove it")


def _load(options: Namespace) -> Model:
    path = options.model
    model = Model.load(path)
    report = model.inspect()
    data_files = {f"{file}, which holds the model's tensors": file for file in report["data_files"]}
    check_paths(data_files, {"--output": options.output, "--checkpoint": options.checkpoint})
    if missing := sorted({node["type"] for node in report["unsupported"]}):
        raise InvalidArgumentError(f"{path} has unsupported operators: {', '.join(missing)}; ongrad inspect says more")
    return model


def _for_batches(model: Model, batch_size: int, datasets: list[Dataset]) -> Model:
    fixed = {shape[0] for port in model.signature()["inputs"] if (shape := port["shape"]) and shape[0] is not None}
    if not fixed or (fixed == {batch_size} and all(len(data) % batch_size == 0 for data in datasets)):
        return model
    try:
        freed = model.with_free_batch()
    except Error as error:
        raise InvalidArgumentError(
            f"{error}; to train it as it is, give --batch-size {min(fixed)} and a multiple of that many rows"
        ) from None
    say(f"model: its batch size was fixed at {min(fixed)}; the trained file takes any")
    return freed


def _prepared(model: Model, data: Dataset, options: Namespace) -> Model:
    count = max(_CALIBRATION_ROWS // options.batch_size, 1) * options.batch_size
    rows = data.rows(np.random.default_rng(options.seed).permutation(len(data))[:count])
    calibration = DataLoader(rows, batch_size=options.batch_size)
    return quant.prepare(model, calibration, reduce_range=options.reduce_range is not False)


def _fit(trainer: Trainer, metric: str, loaders: list[DataLoader], options: Namespace) -> History:
    has_stepped = False  # Until then, the trainer may know less than the checkpoint.

    def on_step(_: Progress) -> None:
        nonlocal has_stepped
        has_stepped = True

    def on_epoch(history: History) -> None:
        names = ["loss", metric, "validation_loss", f"validation_{metric}"]
        scores = (f"{name} {curve[-1]:.4g}" for name in names if (curve := history.curves.get(name)))
        say(f"epoch {len(history.losses)}/{options.epochs}: {', '.join(scores)}")

    try:
        return trainer.fit(
            loaders[0],
            options.epochs,
            validation=loaders[1] if len(loaders) > 1 else None,
            metrics=metric,
            keep_best=len(loaders) > 1,
            checkpoint=options.checkpoint,
            checkpoint_every=options.checkpoint_every,
            resume=options.resume,
            on_step=on_step,
            on_epoch=on_epoch,
        )
    except InvalidArgumentError as error:
        cause, has_remedy, _ = str(error).partition("set resume to false")
        remedy = "to start a new one, remove the checkpoint; to go on from that run's weights, train its --output"
        raise InvalidArgumentError(cause + remedy * bool(has_remedy)) from None
    except KeyboardInterrupt:
        if options.checkpoint is None or not has_stepped:
            raise
        trainer.save_checkpoint(options.checkpoint)
        raise KeyboardInterrupt(f"--resume goes on from {options.checkpoint}") from None


def _fit_best(trainer: Trainer, metric: str, loaders: list[DataLoader], options: Namespace) -> Model:
    """The model with the lowest validation loss, which may be the one that it starts from."""
    start, scores = trainer.model.copy(), trainer.evaluate(loaders[1], metric)
    say(f"start: validation_loss {scores['loss']:.4g}, validation_{metric} {scores[metric]:.4g}")
    history = _fit(trainer, metric, loaders, options)
    losses = history.curves.get("validation_loss", [])
    best = len(losses) - 1 if history.best_epoch is None else history.best_epoch
    if not losses or scores["loss"] <= losses[best]:
        say("best: the starting model, since no epoch had a lower validation_loss")
        return start
    say(f"best: epoch {best + 1}, with validation_loss {losses[best]:.4g}")
    return trainer.model


def train(options: Namespace) -> None:
    _check_flags(options)
    if options.threads is not None:
        set_num_threads(options.threads)
    model = _load(options)
    paths = {"data": options.data, "validation": options.validation}
    datasets = {role: read_dataset(path, model, options.target) for role, path in paths.items() if path is not None}
    say(*(f"{role}: {data.summary}" for role, data in datasets.items()))
    data = datasets["data"]
    model = _for_batches(model, options.batch_size, list(datasets.values()))
    output, sample = choose_output(model.run(data.rows(slice(options.batch_size))), data, options.model_output)
    loss = options.loss or choose_loss(model, output, sample, data)
    if options.quantize:
        model = _prepared(model, data, options)
    optimizer = OPTIMIZERS[options.optimizer](options.learning_rate)
    trainer = Trainer(
        model,
        loss,
        optimizer,
        options.train,
        options.seed,
        output=output,
        freeze=options.freeze,
        precision=options.precision,
    )
    loaders = [
        DataLoader(each.inputs, each.target, options.batch_size, shuffle=each is data, seed=options.seed)
        for each in datasets.values()
    ]
    say(
        f"loss: {loss} on output {output!r}"
        + ("" if options.loss else ", chosen from the target; --loss sets another"),
        f"training: {len(trainer.weight_names)} tensors by {options.optimizer} at rate {options.learning_rate:g}, "
        f"in batches of {options.batch_size}",
        *(f"  {line}" for line in str(trainer.summary()).splitlines()),
    )
    if options.resume:
        has_file = os.path.exists(options.checkpoint)
        say(f"checkpoint: {'resuming from' if has_file else 'starting anew, as there is no'} {options.checkpoint}")
    if len(loaders) > 1:
        model = _fit_best(trainer, METRICS[loss], loaders, options)
    else:
        _fit(trainer, METRICS[loss], loaders, options)
    (quant.convert(model) if options.quantize else model).save(options.output)
    say(f"saved: {options.output}" + (", in int8" if options.quantize else ""))
