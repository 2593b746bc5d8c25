import os
import warnings
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import numpy as np

from .._convert import Array, ArrayLike, name_list, to_numpy
from .._errors import InvalidArgumentError, StateError
from .._frames import matched_inputs
from .._model import Model, Tape
from .._reprs import call_repr
from ._common import Tensor, require_gpu


def load_model(source: Any) -> Model:
    """From a path, bytes, an onnx.ModelProto or a Model. It is always a copy."""
    if isinstance(source, Model):
        return Model.load(source.to_bytes())
    return Model.load(source.SerializeToString() if hasattr(source, "SerializeToString") else source)


def choose_weights(model: Model, names: Iterable[str] | None) -> list[str]:
    initializers = model.initializers
    chosen = name_list(names)
    if chosen is None and not initializers:
        raise StateError("the model has no float initializer to train")
    for name in chosen or ():
        if name not in initializers and name not in model.weights:
            raise InvalidArgumentError(f"the model has no float initializer {name!r}; it has {initializers}")
    if chosen and len(set(chosen)) != len(chosen):
        raise InvalidArgumentError(f"weights_to_train names a weight twice: {chosen}")
    return initializers if chosen is None else chosen


def save_forward_graph(model: Model, owner: str, folder: Any, prefix: str | None, suffix: str | None) -> dict[str, Any]:
    if not isinstance(folder, (str, os.PathLike)):
        return {"forward": model.to_bytes()}
    path = os.path.join(folder, f"{prefix or ''}{owner}{suffix or ''}.forward.onnx")
    if os.path.exists(path):
        warnings.warn(f"{path} is overwritten", stacklevel=3)
    model.save(path)
    return {"forward": path}


class OrtGradientForwardBackwardFunction:
    """Forward and backward passes over weights that the caller owns. `new_instance` makes one."""

    _owner: ClassVar["OrtGradientForwardBackward"]

    def __init__(self) -> None:
        self._pending: list[tuple[Tape, list[Array]]] = []
        self._saved: list[Any] | None = None

    def forward(
        self, inputs: Sequence[ArrayLike], training: bool = False, forward_outputs_cache: Any = None
    ) -> list[Tensor]:
        """`inputs` are the graph's inputs and then the weights. Only a pass in training can be differentiated."""
        owner = self._owner
        names = owner.input_names + owner.weights_to_train
        if len(inputs) != len(names) or any(item is None for item in inputs):
            raise StateError(f"forward needs {len(names)} tensors, none of them None: {names}")
        feeds = matched_inputs(dict(zip(names, inputs, strict=True)), owner._model._signature["inputs"])
        arrays = [to_numpy(item, "input", name, takes_text=True) for name, item in feeds.items()]
        wrt = [name for name, array in zip(names, arrays, strict=True) if training and array.dtype.kind == "f"]
        tape = owner._model.forward(dict(zip(names, arrays, strict=True)), wrt, training, outputs=owner.output_names)
        if training:
            self._pending.append((tape, arrays))
            self.save_for_backward(inputs)
        return [Tensor(tape.outputs[name]) for name in owner.output_names]

    def backward(self, grad_outputs: Sequence[ArrayLike], backward_outputs_cache: Any = None) -> list[Tensor]:
        """For the latest forward pass that has had none: a gradient for each of its inputs, zero for integers."""
        owner = self._owner
        if not self._pending:
            raise StateError("backward needs a forward pass with training=True first")
        if len(grad_outputs) != len(owner.output_names):
            raise StateError(
                f"backward needs one gradient for each of {owner.output_names}, and got {len(grad_outputs)}"
            )
        tape, arrays = self._pending[-1]
        seeds = zip(owner.output_names, grad_outputs, strict=True)
        gradients = tape.backward({name: seed for name, seed in seeds if tape.outputs[name].dtype.kind == "f"})
        self._pending.pop()
        inputs = zip(owner.input_names + owner.weights_to_train, arrays, strict=True)
        return [Tensor(gradients[name] if name in gradients else np.zeros_like(array)) for name, array in inputs]

    def save_for_backward(self, inputs: Sequence[ArrayLike]) -> None:
        self._saved = list(inputs)

    @property
    def saved_tensors(self) -> list[Any]:
        if self._saved is None:
            raise StateError("no tensors have been saved")
        return self._saved

    @classmethod
    def save_onnx_graph(cls, folder: Any, prefix: str | None = None, suffix: str | None = None) -> dict[str, Any]:
        """Writes the forward graph, and returns {"forward": its path}; with no folder, {"forward": its bytes}."""
        return save_forward_graph(cls._owner._model, cls.__name__, folder, prefix, suffix)

    def __repr__(self) -> str:
        return call_repr(self, {"pending_passes": len(self._pending)})


class OrtGradientForwardBackward:
    """Differentiates a model with respect to its inputs and weights.

    By default the weights are all float initializers. The arguments that tune ONNX Runtime are accepted and not used.
    """

    def __init__(
        self,
        onnx_model: Any,
        weights_to_train: Iterable[str] | None = None,
        input_names: Iterable[str] | None = None,
        output_names: Iterable[str] | None = None,
        class_name: str | None = None,
        sess_options: Any = None,
        providers: Iterable[str] | None = None,
        provider_options: Any = None,
        run_options: Any = None,
        graph_builder_config: Any = None,
        device_index: int = 0,
        enable_logging: bool = False,
        debug: bool = False,
    ) -> None:
        for provider in name_list(providers) or ():
            if provider == "CUDAExecutionProvider":
                require_gpu(provider)
            elif provider != "CPUExecutionProvider":
                raise InvalidArgumentError(f"unknown provider {provider!r}; expected 'CPUExecutionProvider'")
        self.onnx_model = onnx_model
        self._model = load_model(onnx_model)
        self.weights_to_train = choose_weights(self._model, weights_to_train)
        self.input_names = name_list(input_names) or self._model.inputs
        self.output_names = name_list(output_names) or self._model.outputs
        self.class_name = class_name or "OrtGradientForwardBackwardFunction"
        self._make_class()

    def _make_class(self) -> None:
        self.cls_type_ = type(self.class_name, (OrtGradientForwardBackwardFunction,), {"_owner": self})

    def new_instance(self) -> OrtGradientForwardBackwardFunction:
        function: OrtGradientForwardBackwardFunction = self.cls_type_()
        return function

    def get_initializer(self, name: str, exc: bool = True) -> Array | None:
        value = self._model.weights.get(name)
        if value is None and exc:
            raise StateError(f"the model has no initializer {name!r}")
        return value

    def __repr__(self) -> str:
        return call_repr(self, {name: vars(self)[name] for name in ("weights_to_train", "input_names", "output_names")})

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "cls_type_"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._make_class()
