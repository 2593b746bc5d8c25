"""The examples that download a pretrained model. ./dev test --slow installs what they need."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def minilm():
    from huggingface_hub import hf_hub_download

    hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")
    return Path(hf_hub_download("Xenova/all-MiniLM-L6-v2", "tokenizer.json")).parent


@pytest.fixture(scope="session")
def fortunes():
    return Path("/usr/share/games/fortunes")


@pytest.fixture(scope="session")
def run_with_peers():
    """Runs a script with PyTorch, transformers and timm, and returns what it prints."""

    def run(script, *arguments):
        python = Path(os.environ.get("ONGRAD_PEERS", ROOT / "build/peers")) / "bin/python"
        return subprocess.run(
            [python, script, *map(str, arguments)], stdout=subprocess.PIPE, text=True, check=True
        ).stdout

    return run


@pytest.fixture(scope="session")
def cargo():
    """Runs a command of cargo's on an example."""
    folders = {
        "CARGO_TARGET_DIR": str(ROOT / "build/cargo/examples"),
        "ONGRAD_LIB_DIR": str(ROOT / "build/install/lib"),
    }

    def run(example, command, *arguments):
        return subprocess.run(
            ["cargo", command, "--quiet", "--", *arguments],
            cwd=ROOT / "examples" / example,
            env=os.environ | folders,
            stdout=subprocess.PIPE,
            text=True,
            check=False,
        )

    return run
