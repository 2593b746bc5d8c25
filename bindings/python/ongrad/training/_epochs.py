"""The two ways to run an epoch. Each yields, for every batch, its loss per row or the reason for skipping it."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import _native
from .._errors import NotFiniteError
from .._trainer import Trainer
from ..optim import VelocitySGD
from ._common import Tensor
from ._data_loader import OrtDataLoader
from ._forward_backward import OrtGradientForwardBackward, load_model
from ._losses import BaseLearningLoss
from ._penalties import BaseLearningPenalty
from ._rates import BaseLearningRate, LearningRateSGD

Outcomes = Generator[float | NotFiniteError, None, None]


@dataclass
class Job:
    passes: OrtGradientForwardBackward
    weights: list[Tensor]
    velocities: list[Tensor]
    rate: BaseLearningRate
    loss: BaseLearningLoss
    penalty: BaseLearningPenalty

    def is_built_in(self) -> bool:
        """Whether no method that runs for each batch is the user's own."""
        return (
            type(self.rate).update_weights is LearningRateSGD.update_weights
            and type(self.loss).loss_gradient is BaseLearningLoss.loss_gradient
            and type(self.penalty).penalty_loss is BaseLearningPenalty.penalty_loss
            and type(self.penalty).update_weights is BaseLearningPenalty.update_weights
        )


class CoreEpochs:
    """Each batch is one step of the core's trainer."""

    def __init__(self, job: Job) -> None:
        assert isinstance(job.rate, LearningRateSGD)
        self._job = job
        rule: dict[str, Any] = job.rate._rule_options() | job.penalty._rule_options()
        names = job.passes.weights_to_train
        self._trainer = Trainer(
            load_model(job.passes._model),
            optimizer=VelocitySGD(0, **rule),
            train=names,
            output=job.passes.output_names[0],
            batch_norm="frozen",
            **job.loss._core_options(),
        )
        self._weights = dict(zip(names, job.weights, strict=True))
        self._slots = {
            f"{name}/velocity": velocity
            for name, velocity in zip(names, job.velocities, strict=True)
            if "momentum" in rule
        }

    def run(self, loader: OrtDataLoader) -> Outcomes:
        trainer = self._trainer
        trainer.learning_rate = self._job.rate.value
        for name, weight in self._weights.items():
            trainer.model.weights[name] = weight
        trainer.set_slots(self._slots)
        try:
            for batch in loader._next_epoch()._native_batches():
                try:
                    yield _native.trainer_step(trainer._handle, batch)
                except NotFiniteError as error:
                    yield error
        finally:
            for name, weight in self._weights.items():
                weight.numpy()[...] = trainer.model.weights[name]
            for name, value in trainer.get_slots().items():
                self._slots[name].numpy()[...] = value


class MethodEpochs:
    """Each batch calls the methods of the loss, the penalty and the rate."""

    def __init__(self, job: Job) -> None:
        self._job = job

    def run(self, loader: OrtDataLoader) -> Outcomes:
        job = self._job
        for x, y, *weight in loader.iter_ortvalue():
            function = job.passes.new_instance()
            [prediction] = function.forward([x, *job.weights], training=True)
            loss, slope = job.loss.loss_gradient("cpu", y, prediction, *weight)
            total = float(np.sum(np.asarray(job.penalty.penalty_loss("cpu", loss, *job.weights))))
            gradients = function.backward([slope])[1:]
            if not np.isfinite(total) or not all(np.isfinite(gradient.numpy()).all() for gradient in gradients):
                yield NotFiniteError("the loss or a gradient is not finite")
                continue
            rows = x.shape()[0]
            for index, (state, gradient) in enumerate(zip(job.weights, gradients, strict=True)):
                job.penalty.update_weights(index, "cpu", state)
                job.rate.update_weights(
                    index, "cpu", state, gradient, rows, job.velocities[index] if job.rate.needs_grad else None
                )
            yield total / rows
