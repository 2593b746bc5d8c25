"""Exports the models of architectures.py with both of PyTorch's exporters, with reference outputs and gradients.

Usage: python export_architectures.py FOLDER [NAME ...]

A NAME is an architecture (swin) or one export of it (swin_legacy17); the default is all of them. Needs torch,
torchvision, transformers, onnx, onnxscript and onnxruntime. Each export is a folder in FOLDER that holds:

- model.onnx.
- case.npz: input/<graph input>, output/<graph output>, seed/<float graph output>, and grad/<initializer>, the
  gradient of sum(output * seed) over all outputs, from float64 autograd. Dynamic axes get other sizes than at export.
- case.json: description, exporter, opset, ops, and the float initializers without a gradient: zero_grad (weights
  whose gradient is about 0, or that the exporter computed from parameters) and constants (not weights).
"""

from __future__ import annotations

import argparse
import copy
import json
import sys
import tempfile
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import onnx
import onnxruntime
import torch
from architectures import ARCHITECTURES, Architecture
from torch import Tensor, nn

Arrays = dict[str, np.ndarray]

EXPORT_SIZES = {"batch": 2, "length": 7}
CASE_SIZES = {"batch": 3, "length": 9}
OUTPUT_TOLERANCE = 2e-4
GRADIENT_TOLERANCE = 5e-4
NEGLIGIBLE_GRADIENT = 1e-6  # relative to the model's largest gradient
EXPORTS = {
    f"{name}_{exporter}{opset}": (name, exporter == "dynamo", opset)
    for name, architecture in ARCHITECTURES.items()
    for exporter, opset in (("legacy", architecture.legacy_opset), ("dynamo", architecture.dynamo_opset))
    if opset is not None
}


def flat_parameters(model: nn.Module) -> np.ndarray:
    return nn.utils.parameters_to_vector(model.parameters()).detach().numpy()


@torch.no_grad()
def randomize(model: nn.Module) -> None:
    """Draws the parameters so that no two elements are equal: a value then tells which element it is."""
    for name, parameter in model.named_parameters():
        parameter.requires_grad_(True)
        if parameter.dim() > 1:
            parameter.normal_(0, parameter[0].numel() ** -0.5)
        else:
            parameter.normal_(1 if name.endswith("weight") else 0, 0.2)
    values = flat_parameters(model)
    while True:
        repeated = np.setdiff1d(np.arange(values.size), np.unique(values, return_index=True)[1])
        if not repeated.size:
            break
        values[repeated] = np.nextafter(values[repeated], np.float32(np.inf))
    offset = 0
    for parameter in model.parameters():
        parameter.copy_(torch.from_numpy(values[offset : offset + parameter.numel()]).view_as(parameter))
        offset += parameter.numel()


def build(architecture: Architecture) -> nn.Module:
    model = architecture.build().eval()
    randomize(model)
    for module in model.modules():
        if isinstance(module, nn.BatchNorm2d):
            module.running_mean.normal_(0, 0.2)
            module.running_var.uniform_(0.5, 1.5)
        elif isinstance(module, nn.Embedding):
            module.padding_idx = None  # PyTorch gives that row no gradient, which the file cannot express.
    return model


def as_tuple(outputs: Tensor | tuple[Tensor, ...]) -> tuple[Tensor, ...]:
    return outputs if isinstance(outputs, tuple) else (outputs,)


def dynamic_axes(architecture: Architecture, name: str) -> dict[int, str]:
    axes = {0: "batch"}
    if name in architecture.length_axes:
        axes[architecture.length_axes[name]] = "length"
    return axes


def exported(
    architecture: Architecture,
    model: nn.Module,
    inputs: dict[str, Tensor],
    dynamo: bool,
    opset: int,
    optimize: bool = True,
) -> onnx.ModelProto:
    axes = {name: dynamic_axes(architecture, name) for name in inputs}
    options: dict[str, Any]
    if dynamo:
        shapes = tuple(dict.fromkeys(each, torch.export.Dim.AUTO) for each in axes.values())
        options = {"dynamic_shapes": shapes, "optimize": optimize, "external_data": False}
    else:
        options = {"dynamic_axes": axes, "do_constant_folding": optimize}
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "model.onnx"
        torch.onnx.export(
            model,
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=[f"output_{index}" for index in range(len(as_tuple(model(*inputs.values()))))],
            opset_version=opset,
            dynamo=dynamo,
            verbose=False,
            **options,
        )
        return onnx.load(path)


def export(
    architecture: Architecture, model: nn.Module, inputs: dict[str, Tensor], dynamo: bool, opset: int
) -> onnx.ModelProto:
    """Without the exporter's record of the model, as after other tools."""
    proto = exported(architecture, model, inputs, dynamo, opset, architecture.optimize)
    for message in messages(proto):
        for field in ("doc_string", "metadata_props"):
            if field in message.DESCRIPTOR.fields_by_name:
                message.ClearField(field)
    written = next(entry.version for entry in proto.opset_import if not entry.domain)
    if written != opset:
        raise ValueError(f"the exporter wrote opset {written}, not {opset}")
    onnx.checker.check_model(proto)
    return proto


def messages(message: Any) -> Iterator[Any]:
    """Yields a protobuf message and all those inside it."""
    yield message
    for descriptor, value in message.ListFields():
        if descriptor.message_type:
            for child in [value] if hasattr(value, "ListFields") else value:
                yield from messages(child)


def case_inputs(architecture: Architecture, proto: onnx.ModelProto) -> dict[str, Tensor]:
    """Returns inputs with a new size for each axis that the exporter left dynamic."""
    fixed: set[str] = set()
    dynamic: set[str] = set()
    for value in proto.graph.input:
        for axis, label in dynamic_axes(architecture, value.name).items():
            (fixed if value.type.tensor_type.shape.dim[axis].HasField("dim_value") else dynamic).add(label)
    sizes = EXPORT_SIZES | {label: CASE_SIZES[label] for label in dynamic - fixed}
    return architecture.inputs(sizes["batch"], sizes["length"])


def differentiate(
    model: nn.Module, inputs: dict[str, Tensor], seeds: Arrays, dtype: torch.dtype
) -> tuple[Arrays, np.ndarray]:
    """Returns the outputs, and the gradient in the order of flat_parameters, computed in `dtype`."""
    model = copy.deepcopy(model).to(dtype)
    torch.set_default_dtype(dtype)
    try:
        # Masks keep float32's lowest value: float64's turns into -inf where a model takes its softmax in float32.
        with mock.patch("torch.finfo", return_value=torch.finfo(torch.float32)):
            results = model(*(value.to(dtype) if value.is_floating_point() else value for value in inputs.values()))
    finally:
        torch.set_default_dtype(torch.float32)
    outputs = {f"output_{index}": value for index, value in enumerate(as_tuple(results))}
    total = sum((outputs[name] * torch.from_numpy(seed)).sum() for name, seed in seeds.items())
    gradients = torch.autograd.grad(total, list(model.parameters()), materialize_grads=True)
    arrays = {name: (value.float() if name in seeds else value).detach().numpy() for name, value in outputs.items()}
    return arrays, torch.cat([gradient.flatten() for gradient in gradients]).float().numpy()


def float_initializers(proto: onnx.ModelProto) -> Arrays:
    arrays = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in proto.graph.initializer}
    return {name: array for name, array in arrays.items() if array.dtype.kind == "f"}


def locate(initializers: Arrays, parameters: np.ndarray) -> Arrays:
    """Returns, for each initializer that only rearranges parameters, its elements' indices in `parameters`.

    Matching by value sees through transposing, slicing, concatenating and the reordering of LSTM gates.
    """
    order = np.argsort(parameters)
    located = {}
    for name, array in initializers.items():
        indices = order[np.searchsorted(parameters[order], array).clip(max=order.size - 1)]
        if array.size and np.array_equal(parameters[indices], array):
            located[name] = indices
    return located


def check_near(what: str, got: np.ndarray, want: np.ndarray, tolerance: float) -> None:
    if got.shape != want.shape:
        raise ValueError(f"{what} has shape {got.shape}, not {want.shape}")
    error = np.abs(got - want).max() / max(np.abs(want).max(), 1e-30)
    if not error <= tolerance:
        raise ValueError(f"{what} is off by {error:.2g}")


def write_case(folder: Path, architecture: Architecture, dynamo: bool, opset: int) -> str:
    """Writes one export once it has passed its checks, and returns a summary of it."""
    torch.manual_seed(0)
    model = build(architecture)
    example = architecture.inputs(EXPORT_SIZES["batch"], EXPORT_SIZES["length"])
    proto = export(architecture, model, example, dynamo, opset)

    inputs = case_inputs(architecture, proto)
    feeds = {value.name: inputs[value.name].numpy() for value in proto.graph.input}
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    runtime = onnxruntime.InferenceSession(proto.SerializeToString(), options)
    theirs = dict(zip((value.name for value in proto.graph.output), runtime.run(None, feeds), strict=True))
    seeds = {name: torch.randn(array.shape).numpy() for name, array in theirs.items() if array.dtype.kind == "f"}
    outputs, gradient = differentiate(model, inputs, seeds, torch.float64)
    for name, want in outputs.items():
        check_near(f"ONNX Runtime's {name}", theirs[name], want, OUTPUT_TOLERANCE)

    initializers = float_initializers(proto)
    located = locate(initializers, flat_parameters(model))
    copies = np.bincount(np.concatenate([each.ravel() for each in located.values()]), minlength=gradient.size)
    constants = [name for name in initializers if name not in located]
    if gradient[copies == 0].any():
        # Some parameters were folded. What they went into changes when they do.
        changed = copy.deepcopy(model)
        randomize(changed)
        again = float_initializers(export(architecture, changed, example, dynamo, opset))
        constants = [name for name in constants if np.array_equal(initializers[name], again.get(name))]

    # An element that is stored twice has its gradient split between the copies, in shares that autograd cannot tell.
    negligible = NEGLIGIBLE_GRADIENT * np.abs(gradient).max()
    compared = {
        name: indices
        for name, indices in located.items()
        if copies[indices].max() == 1 and not np.abs(gradient[indices]).max() <= negligible
    }
    _, single = differentiate(model, inputs, seeds, torch.float32)
    for name, indices in compared.items():
        check_near(f"the float32 gradient of {name}", single[indices], gradient[indices], GRADIENT_TOLERANCE)

    gradients = {name: gradient[indices] for name, indices in compared.items()}
    groups = {"input": feeds, "output": outputs, "seed": seeds, "grad": gradients}
    zero_grad = sorted(initializers.keys() - compared.keys() - set(constants))
    case = {
        "description": architecture.description,
        "exporter": f"torch.onnx.export(dynamo={dynamo})",
        "opset": opset,
        "ops": sorted({node.op_type for node in messages(proto) if isinstance(node, onnx.NodeProto)}),
        "zero_grad": zero_grad,
        "constants": sorted(constants),
    }
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(
        folder / "case.npz",
        **{f"{kind}/{name}": np.asarray(array, order="C") for kind in groups for name, array in groups[kind].items()},
    )
    (folder / "case.json").write_text(json.dumps(case, indent=1) + "\n")
    onnx.save(proto, folder / "model.onnx")
    return f"{len(gradients)} gradients, {len(constants)} constants, not compared: {zero_grad}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("names", nargs="*", metavar="NAME")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - EXPORTS.keys() - ARCHITECTURES.keys():
        parser.error(f"unknown names {sorted(unknown)}; the exports are {', '.join(EXPORTS)}")

    torch.set_num_threads(1)
    onnxruntime.set_default_logger_severity(3)  # errors only
    failures = 0
    for case, (name, dynamo, opset) in EXPORTS.items():
        if arguments.names and not {case, name} & set(arguments.names):
            continue
        try:
            summary = write_case(arguments.folder / case, ARCHITECTURES[name], dynamo, opset)
        except Exception as error:
            traceback.print_exc()
            failures += 1
            summary = f"FAILED: {type(error).__name__}: {error!s:.200}"
        print(f"{case}: {summary}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
