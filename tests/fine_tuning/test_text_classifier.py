import importlib
import json
from pathlib import Path

import numpy as np
import ongrad as og
import onnxruntime
import pytest

HERE = Path(__file__).parent
pytestmark = pytest.mark.slow


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(HERE.parents[1] / "examples")
    return importlib.import_module("text_classifier")


def test_twenty_steps_track_pytorch(example, minilm, fortunes, run_with_peers, tmp_path):
    batches = example.batches(example.load_tokenizer(minilm), example.read_examples(fortunes)[0], 0)[:20]
    assert len({inputs["input_ids"].shape for inputs, _ in batches}) > 5
    model = og.Model.load(minilm / "onnx/model.onnx").with_mean_pooling().with_head(len(example.CATEGORIES))
    given = {name: model.weights[name] for name in ("head.weight", "head.bias")}
    for step, (inputs, labels) in enumerate(batches):
        given |= {f"{name}{step}": array for name, array in (inputs | {"labels": labels}).items()}
    np.savez(tmp_path / "given.npz", settings=[example.RATE, example.HEAD_RATE, 200], **given)
    expected = json.loads(run_with_peers(HERE / "text_classifier_reference.py", tmp_path / "given.npz"))
    losses = example.trainer_of(model, 200).fit(batches).step_losses
    print("largest difference from PyTorch:", np.abs(np.subtract(losses, expected)).max())
    np.testing.assert_allclose(losses, expected, rtol=0, atol=1e-3)


def test_it_beats_the_head_alone_and_onnx_runtime_agrees(example, minilm, fortunes, tmp_path, capsys):
    example.main(minilm, fortunes, tmp_path / "trained.onnx")
    printed = capsys.readouterr().out
    print(printed)
    head_alone, fine_tuned = (float(line.split()[-1]) for line in printed.splitlines())
    assert fine_tuned > head_alone
    model, session = og.Model.load(tmp_path / "trained.onnx"), onnxruntime.InferenceSession(tmp_path / "trained.onnx")
    hits = []
    for inputs, labels in example.batches(example.load_tokenizer(minilm), example.read_examples(fortunes)[1], 0):
        (logits,) = session.run(None, inputs)
        np.testing.assert_allclose(model.run(inputs)["logits"], logits, rtol=1e-4, atol=1e-4)
        hits.extend(logits.argmax(1) == labels)
    assert np.mean(hits) == pytest.approx(fine_tuned, abs=1e-4)


def test_bfloat16_ends_within_half_a_point_of_float32(example, minilm, fortunes, tmp_path, capsys):
    accuracies = []
    for precision in "float32", "bfloat16":
        example.main(minilm, fortunes, tmp_path / "trained.onnx", precision)
        accuracies.append(float(capsys.readouterr().out.split()[-1]))
    print(accuracies)
    assert accuracies[1] == pytest.approx(accuracies[0], abs=0.005)
