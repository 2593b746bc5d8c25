"""The Rust and C# examples that build a network from layers, judged by ONNX Runtime."""

import os
import subprocess

import numpy as np
import onnxruntime
import pytest
from conftest import ROOT
from test_resnet import DATA, read

COMMANDS = {
    "rust": ["cargo", "run", "--quiet", "--example", "fashion_cnn", "--"],
    "dotnet": [ROOT / "build/dotnet/fashion/FashionCnn"],
}


@pytest.mark.slow
@pytest.mark.parametrize("language", COMMANDS)
def test_it_learns_fashion_mnist_and_onnx_runtime_agrees(language, tmp_path):
    folders = {"CARGO_TARGET_DIR": str(ROOT / "build/cargo"), "ONGRAD_LIB_DIR": str(ROOT / "build/install/lib")}
    command = [*COMMANDS[language], DATA, tmp_path / "cnn.onnx"]
    printed = subprocess.run(command, cwd=ROOT, env=os.environ | folders, stdout=subprocess.PIPE, text=True, check=True)
    images = read("t10k-images-idx3-ubyte.gz", 16).reshape(-1, 1, 28, 28) / np.float32(255)
    session = onnxruntime.InferenceSession(tmp_path / "cnn.onnx")
    scores = np.concatenate([session.run(["logits"], {"image": batch})[0] for batch in np.split(images, 20)])
    accuracy = np.mean(scores.argmax(1) == read("t10k-labels-idx1-ubyte.gz", 8))
    assert accuracy >= 0.89
    assert float(printed.stdout.split()[-1]) == pytest.approx(accuracy, abs=2e-4)
