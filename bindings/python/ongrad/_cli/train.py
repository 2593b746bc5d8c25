"""ongrad train"""

import math
import os
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .. import lora, optim, quant
from .._errors import InvalidArgumentError
from .._fit import Batches
from .._history import History, Progress
from .._model import Model
from .._trainer import Trainer
from ..schedules import Schedule
from .defaults import HEAD_RATE, Settings, choose_settings, default_batch_size, is_pretrained, is_quantized
from .examples import Examples, held_out_rows
from .heads import with_new_head
from .job import Job, each_batch
from .objective import Objective
from .scaling import beats_a_constant, far_from_standard, large_weights, scale_head, with_standard_input
from .scoring import Scorer
from .terminal import say, transcript

OPTIMIZERS: dict[str, Callable[[float | Schedule], optim.Optimizer]] = {
    "adamw": optim.AdamW,
    "adam": optim.Adam,
    "sgd": optim.SGD,
    "rmsprop": partial(optim.RMSPropOptimizer, decay=0.99, epsilon=1e-8, convention="torch"),
}
_CALIBRATION_ROWS = 1024
_LORA_RANK = 8


def _check_flags(options: Namespace) -> None:
    for flag, is_given, needed in (
        ("--resume", options.resume, "checkpoint"),
        ("--checkpoint-every", options.checkpoint_every, "checkpoint"),
        ("--reduce-range", options.reduce_range, "quantize"),
        ("--no-reduce-range", options.reduce_range is False, "quantize"),
        ("--lora-target", options.lora_target, "lora"),
    ):
        if is_given and not getattr(options, needed):
            options.refuse(f"{flag} needs --{needed}")
    if options.validation and options.validation_share is not None:
        options.refuse("--validation-share cannot go with --validation")
    if options.lora and options.quantize:
        options.refuse("--lora cannot go with --quantize; train with the one, and then its output with the other")
    if options.checkpoint is not None and os.path.isfile(options.checkpoint) and not options.resume:
        raise InvalidArgumentError(f"{options.checkpoint} exists; add --resume to go on from it, or remove it")


def _split(job: Job, data: Examples, objective: Objective) -> tuple[Examples, Examples | None]:
    share = job.options.validation_share
    if share is None:
        share = 0 if job.recipe.kind == "arrays" else 0.2 if len(data) < 500 else min(0.1, 5000 / len(data))
    if share == 0:
        return data, None
    has_classes = objective.classes is not None and data.labels.ndim == 1
    classes = objective.target(data).reshape(len(data), -1).astype(str) if has_classes else None
    held = held_out_rows(len(data), share, job.options.seed, classes)
    if not held.any():
        raise InvalidArgumentError(f"{data.path} is too small to hold any of it out; give --validation-share 0")
    say(f"validation: {held.sum():,} of the {len(data):,} are held out; see --validation-share and --validation")
    return data.take(~held), data.take(held)


def _fit_scales(
    job: Job, data: Examples, objective: Objective, pretrained: bool, batch_size: int
) -> tuple[Objective, bool]:
    """Also returns whether the model is pretrained, which a table's rows may show where its few weights did not."""
    options, target = job.options, objective.target(data)
    is_table = job.recipe.kind == "table"
    if is_table and not pretrained and options.pretrained is None and not objective.head:
        pretrained = beats_a_constant(Scorer(job, data, objective, batch_size).scores()["loss"], objective, target)
    is_blank = is_table and not pretrained and not (options.train or options.freeze or options.lora)
    if is_blank:
        job.model = with_standard_input(job.model, data.inputs)
    is_regression = data.has_names and objective.classes is None
    if is_regression and (is_blank or objective.head) and (found := far_from_standard(target.reshape(-1, 1))):
        if not objective.head:
            job.model, objective = with_new_head(job.model, objective, 1, job.run, options.seed)
        objective = scale_head(job.model, objective, float(found[0][0]), float(found[1][0]))
    if job.recipe.kind != "arrays":
        flag = "--no-pretrained" if pretrained else "--pretrained"
        say(
            f"model: taken as {'pretrained' if pretrained else 'untrained'}"
            + f"; {flag} says otherwise" * (options.pretrained is None)
        )
    return objective, pretrained


def _add_adapters_or_quantizers(job: Job, data: Examples, batch_size: int) -> None:
    options = job.options
    has_adapters = any(name.endswith(".lora_A") for name in job.model.weights)
    if job.recipe.kind == "language" and not (options.lora or options.train) and is_quantized(job.model):
        options.lora = _LORA_RANK  # Nothing else could change its matrices.
    if options.lora and has_adapters:
        say("model: the LoRA adapters that it has go on training")
    elif options.lora:
        job.model = lora.attach(job.model, options.lora, 2 * options.lora, options.lora_target, seed=options.seed)
        say(f"model: LoRA adapters of rank {options.lora} train in place of its weights")
    if options.quantize:
        count = max(_CALIBRATION_ROWS // batch_size, 1) * batch_size
        rows = data.take(np.random.default_rng(options.seed).permutation(len(data))[:count])
        calibration = [batch[0] for batch in each_batch(job.reader.batches(rows, None, batch_size))]
        job.model = quant.prepare(job.model, calibration, reduce_range=options.reduce_range is not False)


def _trainer(job: Job, data: Examples, objective: Objective, settings: Settings) -> Trainer:
    options = job.options
    steps = settings.epochs * math.ceil(len(data) / settings.batch_size)
    given: dict[str, Any] = {"output": objective.output, "freeze": options.freeze, "precision": options.precision}
    given |= {"clip_norm": settings.clip_norm, **job.loss_options(data)}
    smooths = objective.loss == "cross_entropy" and settings.label_smoothing > 0
    if options.label_smoothing and not smooths:
        options.refuse(f"--label-smoothing needs the loss cross_entropy, and this is {objective.loss}")
    given |= {"label_smoothing": settings.label_smoothing} if smooths else {}
    make = partial(
        Trainer,
        job.model,
        objective.loss,
        OPTIMIZERS[options.optimizer](settings.rate(steps)),
        options.train,
        options.seed,
        **given,
    )
    trainer = make()
    head = [name for name in trainer.weight_names if name in objective.head]
    head_rate = max(settings.learning_rate, HEAD_RATE * (job.recipe.kind != "arrays")) * objective.head_scale
    has_own_rate = bool(head) and head_rate != settings.learning_rate
    rates = dict.fromkeys(head, head_rate) if has_own_rate else {}
    is_regression = job.recipe.kind == "table" and objective.classes is None
    large = (
        large_weights(job.model, [name for name in trainer.weight_names if name not in head]) if is_regression else {}
    )
    rates |= {name: settings.learning_rate * size for name, size in large.items()}
    if rates:
        trainer = make(
            groups=[{"weights": name, "learning_rate": rate, "weight_decay": 0} for name, rate in rates.items()]
        )
    parts = [f"{len(trainer.weight_names)} tensors by {options.optimizer} at rate {settings.learning_rate:g}"]
    parts += [f"the new head at {head_rate:.3g}"] * has_own_rate
    parts += ["large weights at that rate times their size"] * bool(large)
    parts += [f"with warm-up and {settings.schedule} decay"] * (settings.schedule != "constant")
    parts += [f"with gradients clipped to norm {settings.clip_norm:g}"] if settings.clip_norm else []
    is_chosen = not options.loss and objective.output is not None
    say(
        f"loss: {objective.loss}"
        + f" with label smoothing {settings.label_smoothing:g}" * smooths
        + f" on output {objective.output!r}" * (objective.output is not None)
        + ", chosen from the target; --loss sets another" * is_chosen,
        f"training: {', '.join(parts)}, in batches of {settings.batch_size}",
        *(f"  {line}" for line in str(trainer.summary()).splitlines()),
    )
    return trainer


def _fit(trainer: Trainer, metric: str, loaders: list[Batches], settings: Settings, options: Namespace) -> History:
    has_stepped = False  # Until then, the trainer may know less than the checkpoint.
    validates = len(loaders) > 1

    def on_step(_: Progress) -> None:
        nonlocal has_stepped
        has_stepped = True

    def on_epoch(history: History) -> None:
        names = ["loss", metric, "validation_loss", f"validation_{metric}"]
        scores = (f"{name} {curve[-1]:.4g}" for name in names if (curve := history.curves.get(name)))
        say(f"epoch {len(history.losses)}/{settings.epochs}: {', '.join(scores)}")

    try:
        return trainer.fit(
            loaders[0],
            settings.epochs,
            validation=loaders[1] if validates else None,
            metrics=metric,
            keep_best=validates,
            patience=settings.patience if validates else options.patience or None,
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
        raise KeyboardInterrupt(f"--resume goes on from {options.checkpoint}") from None


def _fit_best(
    trainer: Trainer, metric: str, loaders: list[Batches], settings: Settings, options: Namespace
) -> tuple[Model, History]:
    """The model with the lowest validation loss, which may be the one that it starts from."""
    start, scores = trainer.model.copy(), trainer.evaluate(loaders[1], metric)
    say(f"start: validation_loss {scores['loss']:.4g}, validation_{metric} {scores[metric]:.4g}")
    history = _fit(trainer, metric, loaders, settings, options)
    if history.stopped_early:
        say(f"stopped: {settings.patience} epochs brought no lower validation_loss; see --patience")
    losses = history.curves.get("validation_loss", [])
    best = len(losses) - 1 if history.best_epoch is None else history.best_epoch
    if not losses or scores["loss"] <= losses[best]:
        say("best: the starting model, since no epoch had a lower validation_loss")
        return start, history
    score = history.curves[f"validation_{metric}"][best]
    say(f"best: epoch {best + 1}, with validation_loss {losses[best]:.4g} and {metric} {score:.4g}")
    return trainer.model, history


def _save(job: Job, model: Model, objective: Objective) -> None:
    options, recipe = job.options, job.recipe
    if options.lora and not is_quantized(model):
        model = lora.merge(model)
    job.model = quant.convert(model) if options.quantize else model
    recipe.loss = objective.loss
    if (
        recipe.kind != "arrays"
        or len([each for each in model.signature()["outputs"] if "float" in (each["dtype"] or "")]) > 1
    ):
        recipe.output = objective.output
    recipe.store_in(job.model)
    job.reader.remember(job.model)
    job.model.save(options.output)
    say(f"saved: {options.output}" + (", in int8" if options.quantize else ""))


def train(options: Namespace) -> None:
    _check_flags(options)
    if options.report:
        from .report import write_report  # A missing extra shows before the training.
    with transcript() as notes:
        job = Job(options, {"--output": options.output, "--checkpoint": options.checkpoint, "--report": options.report})
        data = job.read(options.data, "train")
        path = options.validation or (options.validation_share is None and job.reader.own_validation(options.data))
        validation = job.read(path, "evaluate") if path else None
        pretrained = job.recipe.kind != "arrays" and is_pretrained(job.model, options)
        size = options.batch_size or default_batch_size(job.recipe.kind, pretrained, len(data))
        will_split = validation is None and (
            job.recipe.kind != "arrays" if options.validation_share is None else options.validation_share
        )
        job.free_batch(size, None if will_split else [data, *([] if validation is None else [validation])])
        objective = job.aim(data, size)
        if validation is None:
            data, validation = _split(job, data, objective)
        objective, pretrained = _fit_scales(job, data, objective, pretrained, size)
        _add_adapters_or_quantizers(job, data, size)
        settings = choose_settings(job.model, job.recipe.kind, pretrained, len(data), size, options)
        loaders = [
            job.reader.batches(each, objective.target(each), size, each is data)
            for each in (data, validation)
            if each is not None
        ]
        trainer = _trainer(job, data, objective, settings)
        if options.resume:
            has_file = os.path.exists(options.checkpoint)
            say(f"checkpoint: {'resuming from' if has_file else 'starting anew, as there is no'} {options.checkpoint}")
        if validation is None:
            model, history = job.model, _fit(trainer, objective.metric, loaders, settings, options)
        else:
            model, history = _fit_best(trainer, objective.metric, loaders, settings, options)
        _save(job, model, objective)
    if options.report:
        scored = "the training data, as none was held out" if validation is None else "the validation data"
        scorer = Scorer(job, data if validation is None else validation, objective, size)
        write_report(options.report, options.output, scored, scorer, notes, history)
