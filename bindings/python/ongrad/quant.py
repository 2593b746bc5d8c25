"""Quantization-aware training: `prepare` a model, train it as any other, and `convert` it."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np

from . import _native
from ._convert import Feeds, Handle, expect, is_array, json_from, name_list, options_json
from ._data import DataLoader
from ._fit import step_arguments
from ._model import Model
from ._public import publish
from ._records import LayerReport, QuantReport
from ._reprs import call_repr

__all__ = ["RANGES", "LayerReport", "Report", "convert", "prepare", "report"]

RANGES = "quant.range/*"
"""The pattern of a prepared model's ranges, for a trainer's `freeze`, `train` or `groups`."""

Samples: TypeAlias = DataLoader | Feeds | Iterable[Any]


class Report(QuantReport):
    """What `report` gives. It prints as a table, the worst layer first."""

    def __repr__(self) -> str:
        return call_repr(self, {"error": self.error, "layers": len(self.layers), "float_layers": self.float_layers})

    def __str__(self) -> str:
        rows = [f"{'error':>8} {'weights':>8}  layer", f"{self.error:8.2%} {'':8}  all together"]
        for layer in sorted(self.layers, key=lambda layer: -layer.error):
            weights = "" if layer.weight_error is None else f"{layer.weight_error:.2%}"
            rows.append(f"{layer.error:8.2%} {weights:>8}  {layer.name!r} ({layer.operator})")
        return "\n".join([*rows, *(f"{'float':>8} {'':8}  {name!r}" for name in self.float_layers)])


def _is_inputs(item: object) -> bool:
    return isinstance(item, Mapping) or is_array(item)


def _native_samples(model: Model, samples: Samples | None, role: str) -> tuple[Handle | None, list[Handle], object]:
    """A loader, batches, and the arrays to keep while those borrow their memory."""
    if samples is None or isinstance(samples, DataLoader):
        return None if samples is None else samples._handle_for(model, only_inputs=True), [], None
    arrays = []
    items: Any = [samples] if _is_inputs(samples) else expect(samples, Iterable, role)
    for item in items:
        inputs = model._arrays(item if _is_inputs(item) else step_arguments(item)[0])
        # A generator may fill one array again and again.
        arrays.append(
            {name: array.copy() if isinstance(array, np.ndarray) else array for name, array in inputs.items()}
        )
    return None, [_native.batch_create(inputs, None) for inputs in arrays], arrays


def prepare(
    model: Model,
    calibration: Samples | None = None,
    weight_bits: int = 8,
    activation_bits: int = 8,
    reduce_range: bool = True,
    *,
    float_layers: str | Iterable[str] | None = None,
    weights_only: bool = False,
    block_size: int = 32,
) -> Model:
    """A copy with BatchNorm folded and fake quantization in it, ready for a `Trainer`.

    `calibration` is a `DataLoader`, the inputs of one batch, or batches. A model that is quantized already keeps its
    ranges, and needs none. `reduce_range` holds weights to 7 bits, since x86 processors without VNNI saturate with 8.
    `float_layers` are names, patterns or parts of names, of a node, its operator, its weights or its bias.

    With `weights_only`, it rounds only matrices and embedding tables, to 4 or 8 bits with a scale for each
    `block_size` weights, as ONNX Runtime's MatMulNBits holds them. That needs no calibration.
    """
    loader, batches, _arrays = _native_samples(expect(model, Model, "model"), calibration, "calibration")
    options = options_json(
        weight_bits=weight_bits,
        activation_bits=activation_bits,
        reduce_range=reduce_range,
        float_layers=name_list(float_layers),
        weights_only=weights_only,
        block_size=block_size,
    )
    return type(model)(_native.quant_prepare(model._handle, loader, batches, options))


def convert(model: Model) -> Model:
    """A prepared model in standard operators: QuantizeLinear and DequantizeLinear, int8 weights and int32 biases.

    One that was prepared with `weights_only` gets MatMulNBits and GatherBlockQuantized.
    """
    handle = _native.quant_convert(expect(model, Model, "model")._handle)
    return type(model)(handle)


def report(model: Model, data: Samples) -> Report:
    """What each layer of a prepared model loses. It goes over the data once for each layer."""
    loader, batches, _arrays = _native_samples(expect(model, Model, "model"), data, "data")
    found = json_from(_native.quant_report(model._handle, loader, batches, "{}"))
    return Report(found["error"], [LayerReport(**layer) for layer in found["layers"]], found["float_layers"])


__dir__ = publish(__name__)
