"""What an estimator trains with. The core's fit runs its epochs, unless the user has overridden a method of a step."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._errors import NotFiniteError
from .._fit import Fit
from .._trainer import Trainer
from ..optim import VelocitySGD
from ._common import Tensor
from ._data_loader import OrtDataLoader
from ._forward_backward import OrtGradientForwardBackward, load_model
from ._losses import BaseLearningLoss
from ._penalties import BaseLearningPenalty
from ._rates import BaseLearningRate, LearningRateSGD

OnRefusal = Callable[[NotFiniteError], None]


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
    """Lends the weights and the velocities to the core's trainer, for one epoch at a time."""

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

    def run(self, loader: OrtDataLoader, on_refusal: OnRefusal) -> list[float]:
        """Gives the loss per row of each batch that was not refused."""
        trainer = self._trainer
        trainer.learning_rate = self._job.rate.value
        for name, weight in self._weights.items():
            trainer.model.weights[name] = weight
        trainer.set_slots(self._slots)
        fit = Fit(trainer._handle, trainer.model, None, loader._next_loader(), None, skip_refused=True)
        try:
            while True:
                try:
                    fit.finish()
                    return list(fit.history().step_losses)
                except NotFiniteError as error:
                    on_refusal(error)
        finally:
            for name, weight in self._weights.items():
                weight.numpy()[...] = trainer.model.weights[name]
            for name, value in trainer.get_slots().items():
                self._slots[name].numpy()[...] = value


class MethodEpochs:
    """Each batch calls the methods of the loss, the penalty and the rate."""

    def __init__(self, job: Job) -> None:
        self._job = job

    def run(self, loader: OrtDataLoader, on_refusal: OnRefusal) -> list[float]:
        """Gives the loss per row of each batch that was not refused."""
        job, losses = self._job, []
        for x, y, *weight in loader.iter_ortvalue():
            function = job.passes.new_instance()
            [prediction] = function.forward([x, *job.weights], training=True)
            loss, slope = job.loss.loss_gradient("cpu", y, prediction, *weight)
            total = float(np.sum(np.asarray(job.penalty.penalty_loss("cpu", loss, *job.weights))))
            gradients = function.backward([slope])[1:]
            if not np.isfinite(total) or not all(np.isfinite(gradient.numpy()).all() for gradient in gradients):
                on_refusal(NotFiniteError("the loss or a gradient is not finite"))
                continue
            rows = x.shape()[0]
            for index, (state, gradient) in enumerate(zip(job.weights, gradients, strict=True)):
                job.penalty.update_weights(index, "cpu", state)
                job.rate.update_weights(
                    index, "cpu", state, gradient, rows, job.velocities[index] if job.rate.needs_grad else None
                )
            losses.append(total / rows)
        return losses
