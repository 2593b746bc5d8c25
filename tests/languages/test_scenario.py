import sys

import numpy as np
import onnxruntime
import pytest
from programs import BUILD, MODEL, ROOT, run

PORTS = {
    "C": [BUILD / "dev/tests/scenario"],
    "Rust": [BUILD / "cargo/debug/examples/scenario"],
    "C#": [BUILD / "dotnet/tests/Ongrad.Tests", "scenario"],
}


def files_from(command, folder):
    run(*command, MODEL, folder)
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return files_from([sys.executable, ROOT / "tests/scenario/scenario.py"], tmp_path_factory.mktemp("python"))


def test_the_scenario_trains_and_its_tape_agrees_with_onnx_runtime(expected):
    losses = np.frombuffer(expected["rmsprop_losses.bin"] + expected["nesterov_losses.bin"])
    assert len(losses) == 12
    assert losses[-3:].mean() < losses[:3].mean()
    assert np.frombuffer(expected["next_rate.bin"]) == pytest.approx(0.01 / 7**0.5)
    images = np.frombuffer(expected["saved_0.bin"], np.float32).reshape(2, 1, 28, 28)
    (logits,) = onnxruntime.InferenceSession(expected["trained.onnx"]).run(None, {"x": images})
    np.testing.assert_allclose(np.frombuffer(expected["logits.bin"], np.float32), logits.ravel(), atol=1e-5)


@pytest.mark.parametrize("language", PORTS)
def test_every_language_gives_the_same_bits(language, expected, tmp_path):
    actual = files_from(PORTS[language], tmp_path)
    assert sorted(actual) == sorted(expected)
    assert [name for name in expected if actual[name] != expected[name]] == []
