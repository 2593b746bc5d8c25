"""The programs that ./dev test builds, and how to run them."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
INSTALL = BUILD / "install"
LIBRARY = INSTALL / "lib/libongrad.so"
MODEL = ROOT / "examples/fashion_cnn.onnx"


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def assert_trains(*command, folder, **options):
    """For any of the short examples, which all learn the same task."""
    trained = folder / "prüfung 模型.onnx"
    assert float(run(*command, MODEL, trained, **options).split()[-1]) < 0.1
    assert trained.read_bytes() != MODEL.read_bytes()
