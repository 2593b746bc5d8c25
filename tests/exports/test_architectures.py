"""Real exports against PyTorch's outputs and gradients. ./dev exports writes them, and runs this."""

import json
from pathlib import Path

import numpy as np
import ongrad as og
import onnxruntime
import pytest

FOLDERS = sorted(path.parent for path in (Path(__file__).resolve().parents[2] / "build/exports").glob("*/model.onnx"))
# Without its name or a record, a buffer that is looked up by index has all the marks of an embedding.
TAKEN_FOR_WEIGHTS = {"detection_dynamo18": {"val_10"}}


def arrays_of(folder, kind):
    with np.load(folder / "case.npz") as arrays:
        return {key.partition("/")[2]: arrays[key] for key in arrays.files if key.startswith(f"{kind}/")}


def assert_near(actual, expected, tolerance):
    for name, value in expected.items():
        np.testing.assert_allclose(actual[name], value, atol=tolerance * np.abs(value).max(), err_msg=name)


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_export(folder):
    model, inputs, gradients = (
        og.Model.load(folder / "model.onnx"),
        arrays_of(folder, "input"),
        arrays_of(folder, "grad"),
    )
    uncompared = json.loads((folder / "case.json").read_text())["zero_grad"]
    assert set(model.weights) == {*gradients, *uncompared, *TAKEN_FOR_WEIGHTS.get(folder.name, ())}
    tape = model.forward(inputs)
    assert_near(tape.outputs, arrays_of(folder, "output"), 2e-4)
    assert_near(tape.backward(arrays_of(folder, "seed")), gradients, 2e-3)
    for name in model.weights:
        model.weights[name] = 0.9 * model.weights[name]
    saved = onnxruntime.InferenceSession(model.to_bytes()).run(model.outputs, inputs)
    assert_near(model.run(inputs), dict(zip(model.outputs, saved, strict=True)), 2e-4)
