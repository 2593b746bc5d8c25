import math
import sys
import warnings
from collections.abc import Sequence
from functools import partial
from typing import Any, Self

import numpy as np

from .._convert import Array, ArrayLike, as_array, is_array, whole_number
from .._errors import InvalidArgumentError, NotFiniteError, StateError, UnsupportedError, WrongTypeError
from .._model import Model
from .._reprs import brief
from ._common import (
    ConvergenceError,
    ConvergenceWarning,
    EvaluationError,
    NotFittedError,
    Settings,
    Tensor,
    check_device,
    random_generator,
)
from ._data_loader import OrtDataLoader
from ._forward_backward import OrtGradientForwardBackward, choose_weights, load_model, save_forward_graph
from ._job import CoreEpochs, Job, MethodEpochs
from ._losses import BaseLearningLoss
from ._penalties import BaseLearningPenalty
from ._rates import BaseLearningRate


class OrtGradientForwardBackwardOptimizer(Settings):
    """Trains a model in the manner of a scikit-learn estimator. X feeds its input, and the loss reads its first output.

    Unless `warm_start` is true, `fit` replaces the weights with draws from N(0, 1). `random_state` seeds those and the
    batches; by default `np.random.seed` does. With `exc=False`, a batch that is not finite is skipped with a warning.
    """

    def __init__(
        self,
        model_onnx: Any,
        weights_to_train: Sequence[str] | None = None,
        loss_output_name: str = "loss",
        max_iter: int = 100,
        training_optimizer_name: str = "SGDOptimizer",
        batch_size: int = 10,
        learning_rate: Any = "SGD",
        device: str = "cpu",
        warm_start: bool = False,
        verbose: int = 0,
        validation_every: float = 0.1,
        learning_loss: Any = "square_error",
        enable_logging: bool = False,
        weight_name: str | None = None,
        learning_penalty: Any = None,
        exc: bool = True,
        random_iter: bool = True,
        random_state: Any = None,
    ) -> None:
        check_device(device)
        chosen = choose_weights(load_model(model_onnx), weights_to_train)
        self.model_onnx = model_onnx
        self.weights_to_train = weights_to_train if isinstance(weights_to_train, (list, tuple)) else chosen
        self.loss_output_name = loss_output_name
        self.max_iter = max_iter
        self.training_optimizer_name = training_optimizer_name
        self.batch_size = batch_size
        self.learning_rate = BaseLearningRate.select(learning_rate)
        self.device = device
        self.warm_start = warm_start
        self.verbose = verbose
        self.validation_every = validation_every if validation_every >= 1 else max(int(max_iter * validation_every), 1)
        self.learning_loss = BaseLearningLoss.select(learning_loss)
        self.enable_logging = enable_logging
        self.weight_name = weight_name
        self.learning_penalty = BaseLearningPenalty.select(learning_penalty)
        self.exc = exc
        self.random_iter = random_iter
        self.random_state = random_state
        self._state: dict[str, list[Tensor]] = {}

    def get_params(self, deep: bool = False) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._parameter_names()}

    def set_params(self, **params: Any) -> Self:
        if unknown := params.keys() - self.get_params().keys():
            raise InvalidArgumentError(
                f"unknown parameter {min(unknown)!r}; the parameters are {self._parameter_names()}"
            )
        checked = type(self)(**self.get_params() | params)
        if params.keys() & {"model_onnx", "weights_to_train"}:
            self._state = {}
        vars(self).update(checked.get_params())
        return self

    @property
    def needs_grad(self) -> bool:
        return self.learning_rate.needs_grad

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
    ) -> Self:
        """Sets `train_losses_` and `validation_losses_`. Epochs 0 and 1 both run at the initial rate."""
        if self.training_optimizer_name != "SGDOptimizer":
            raise UnsupportedError(
                f"unknown training_optimizer_name {self.training_optimizer_name!r}; expected 'SGDOptimizer'"
            )
        if (X_val is None) != (y_val is None):
            raise InvalidArgumentError("X_val and y_val must be given together")
        random = random_generator(self.random_state)
        passes = self._passes()
        data = _matched(passes, X, y, sample_weight)
        loader = OrtDataLoader(*data, self.batch_size, self.device, self.random_iter, random)
        validation = None if X_val is None else OrtDataLoader(*_matched(passes, X_val, y_val))
        if not self.warm_start or "weight" not in self._state:
            self._state = self._initial_state(passes._model, None if self.warm_start else random)
        rate = self.learning_rate
        rate.init_learning_rate()
        job = Job(passes, self._state["weight"], self._state["grad"], rate, self.learning_loss, self.learning_penalty)
        epochs = CoreEpochs(job) if job.is_built_in() else MethodEpochs(job)
        self.train_losses_: list[float] = []
        self.validation_losses_: list[float] | None = None if X_val is None else []
        for epoch in range(whole_number(self.max_iter, "max_iter")):
            losses = epochs.run(loader, partial(self._report_refusal, epoch))
            self.train_losses_.append(math.fsum(losses) / len(losses) if losses else math.nan)
            if self.verbose:
                details = f": loss {self.train_losses_[-1]:.4g}, rate {rate.value:.3g}" if self.verbose > 1 else ""
                print(f"epoch {epoch + 1}/{self.max_iter}{details}", file=sys.stderr)
            rate.update_learning_rate(epoch)
            if (
                validation is not None
                and self.validation_losses_ is not None
                and (epoch + 1) % int(self.validation_every) == 0
            ):
                self.validation_losses_.append(self._validation_loss(passes, validation))
        return self

    def _report_refusal(self, epoch: int, error: NotFiniteError) -> None:
        if self.exc:
            raise ConvergenceError(f"epoch {epoch}: {error}") from None
        warnings.warn(f"epoch {epoch}: {error}", ConvergenceWarning, stacklevel=4)

    def _passes(self) -> OrtGradientForwardBackward:
        passes = OrtGradientForwardBackward(self.model_onnx, self.weights_to_train)
        del passes.output_names[1:]
        return passes

    def _initial_state(self, model: Model, random: np.random.Generator | None = None) -> dict[str, list[Tensor]]:
        weights = [model.weights[name] for name in self.weights_to_train]
        if random is not None:
            weights = [np.array(random.standard_normal(weight.shape), weight.dtype) for weight in weights]
        return {"weight": list(map(Tensor, weights)), "grad": [Tensor(np.zeros_like(weight)) for weight in weights]}

    def _predict(self, passes: OrtGradientForwardBackward, X: Any) -> Tensor:
        return passes.new_instance().forward([as_array(X, "input X"), *self.get_state()])[0]

    def _validation_loss(self, passes: OrtGradientForwardBackward, data: OrtDataLoader) -> float:
        x, target = data.data_ort
        loss, _ = self.learning_loss.loss_gradient("cpu", target, self._predict(passes, x))
        value = float(np.sum(np.asarray(loss))) / x.shape()[0]
        if self.exc and not math.isfinite(value):
            raise EvaluationError(f"the validation loss is {value}")
        return value

    def predict(self, X: ArrayLike) -> Array:
        """The model's first output, with the trained weights."""
        passes = self._passes()
        return self._predict(passes, _matched(passes, X)[0]).numpy()

    def losses(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Array:
        """The `loss_scores` of each row, with no penalty."""
        passes = self._passes()
        x, target, *weight = OrtDataLoader(*_matched(passes, X, y, sample_weight)).data_ort
        scores = np.asarray(self.learning_loss.loss_scores("cpu", target, self._predict(passes, x), *weight))
        return np.asarray(scores.reshape(len(scores), -1).sum(axis=1))

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        return -float(self.losses(X, y, sample_weight).mean())

    def get_state(self, kind: str = "weight") -> list[Tensor]:
        """The live weights, or for "grad" the velocities, in the order of `weights_to_train`."""
        _check_kind(kind)
        if kind not in self._state:
            raise NotFittedError("there is no state before fit")
        return list(self._state[kind])

    def get_full_state(self, kind: str | Sequence[str] = "weight") -> list[Any]:
        """The same, after a None for each input of the model. A list of kinds gives a list of states."""
        if not isinstance(kind, str):
            return [self.get_full_state(each) for each in kind]
        return [*(None for _ in load_model(self.model_onnx).inputs), *self.get_state(kind)]

    def set_state(
        self, state: Sequence[Any], check_trained: bool = True, kind: str = "weight", zero: bool = False
    ) -> None:
        """Takes a copy of a state in either layout. None leaves a weight as it is; `zero` stores zeros."""
        _check_kind(kind)
        if check_trained and not self._state:
            raise NotFittedError("there is no state before fit; check_trained=False sets one anyway")
        model, count = load_model(self.model_onnx), len(self.weights_to_train)
        if len(state) not in (count, count + len(model.inputs)):
            raise InvalidArgumentError(
                f"the state has {len(state)} entries; expected {count} or {count + len(model.inputs)}"
            )
        for entry in state:
            if entry is not None and not is_array(entry):
                raise WrongTypeError(f"an entry of the state is of type {type(entry).__name__}; expected an array")
        current = self._state or self._initial_state(model)
        replaced = []
        for name, old, new in zip(self.weights_to_train, current[kind], state[len(state) - count :], strict=True):
            model.weights[name] = old if new is None else new  # The model checks its shape and converts its dtype.
            replaced.append(Tensor(np.zeros_like(old) if zero else model.weights[name]))
        self._state = current | {kind: replaced}

    @property
    def trained_coef_(self) -> dict[str, Tensor]:
        """The live weights by name."""
        return dict(zip(self.weights_to_train, self.get_state(), strict=True))

    def get_trained_onnx(self, model: Any = None) -> Any:
        """An onnx.ModelProto: a copy of the model, or of `model`, with the trained weights."""
        import onnx

        return onnx.load_from_string(self._trained_model(self.model_onnx if model is None else model).to_bytes())

    def _trained_model(self, source: Any) -> Model:
        model = load_model(source)
        for name, weight in self.trained_coef_.items():
            if model.weights.get(name) is None:
                raise StateError(f"the model has no initializer {name!r}")
            model.weights[name] = weight
        return model

    def save_onnx_graph(self, folder: Any, prefix: str | None = None, suffix: str | None = None) -> dict[str, Any]:
        """Writes the forward graph, and returns {"forward": its path}; with no folder, {"forward": its bytes}."""
        model = self._trained_model(self.model_onnx) if self._state else load_model(self.model_onnx)
        return save_forward_graph(model, type(self).__name__, folder, prefix, suffix)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags, Tags, TargetTags  # Only scikit-learn calls this.

        return Tags("regressor", TargetTags(required=True), regressor_tags=RegressorTags())

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={brief(value)}" for name, value in self.get_params().items() if name != "model_onnx")
        return f"{type(self).__name__}(model_onnx=..., {shown})"


def _matched(passes: OrtGradientForwardBackward, X: Any, y: Any = None, weight: Any = None) -> tuple[Any, Any, Any]:
    x, y, weight = passes._model._matched(X, y, weight)
    return next(iter(x.values())) if isinstance(x, dict) and len(x) == 1 else x, y, weight


def _check_kind(kind: str) -> None:
    if kind not in ("weight", "grad"):
        raise InvalidArgumentError(f"unknown kind {kind!r}; expected 'weight' or 'grad'")
