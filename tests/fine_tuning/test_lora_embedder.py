"""The Rust example that adapts a published sentence embedder."""

import json
import re
from pathlib import Path

import numpy as np
import ongrad as og
import onnxruntime
import pytest
from safetensors.numpy import load_file

pytestmark = pytest.mark.slow

COMPARED_STEPS = 10


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    return tmp_path_factory.mktemp("lora_embedder")


@pytest.fixture(scope="module")
def printed(minilm, fortunes, output, cargo):
    finished = cargo("lora_embedder", "run", minilm / "onnx/model.onnx", minilm / "tokenizer.json", fortunes, output)
    finished.check_returncode()
    print(finished.stdout)
    return finished.stdout


def test_clippy_finds_nothing(cargo):
    assert cargo("lora_embedder", "clippy", "-D", "warnings").returncode == 0


def test_held_out_recall_rises(printed):
    before, after = map(float, re.findall(r"recall@1 \w+: (\S+)", printed))
    assert after > before + 0.05


def test_the_first_losses_are_pytorchs(printed, output, minilm, run_with_peers):
    reference = Path(__file__).with_name("lora_reference.py")
    expected = json.loads(run_with_peers(reference, minilm / "onnx/model.onnx", output, COMPARED_STEPS))
    losses = [float(loss) for loss in re.findall(r"loss (\S+)", printed)[:COMPARED_STEPS]]
    print(f"the losses differ by at most {np.abs(np.subtract(losses, expected)).max():.1e}")
    np.testing.assert_allclose(losses, expected, rtol=0, atol=1e-3)


@pytest.mark.usefixtures("printed")
def test_the_adapters_alone_restore_what_onnx_runtime_finds_in_the_merged_model(output, minilm):
    adapters = output / "adapters.safetensors"
    assert {name.rpartition(".")[2] for name in load_file(adapters)} == {"lora_A", "lora_B"}
    ids = np.array([[101, 2023, 2003, 1037, 7280, 102], [101, 7592, 2088, 102, 0, 0]])
    feeds = {"input_ids": ids, "attention_mask": np.sign(ids), "token_type_ids": np.zeros_like(ids)}
    (merged,) = onnxruntime.InferenceSession(output / "merged.onnx").run(["embedding"], feeds)

    model = og.lora.attach(og.Model.load(minilm / "onnx/model.onnx").with_mean_pooling(normalize=True))
    assert np.abs(model.run(feeds)["embedding"] - merged).max() > 0.01
    model.load_weights(adapters)
    np.testing.assert_allclose(model.run(feeds)["embedding"], merged, rtol=0, atol=1e-5)
