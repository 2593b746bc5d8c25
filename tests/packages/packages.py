"""What ./dev package wrote, and how to tell that a short example has trained."""

import shutil

import numpy as np
import onnxruntime
from programs import MODEL, ROOT

DIST = ROOT / "dist"
PLATFORMS = ["linux-x64", "linux-arm64", "win-x64"]


def package(pattern):
    (path,) = DIST.glob(pattern)
    return path


def unpack(pattern, folder):
    path = package(pattern)
    shutil.unpack_archive(path, folder, "gztar" if path.suffix in (".gz", ".crate") else "zip")
    return folder


def unpack_c(platform, folder):
    (top,) = unpack(f"ongrad-*-{platform}.*", folder).iterdir()
    return top


def loss_in_onnxruntime(path):
    labels = np.arange(2)
    images = np.zeros((2, 1, 28, 28), np.float32)
    images[1, :, :14] = images[0, :, 14:] = 1
    (logits,) = onnxruntime.InferenceSession(path).run(None, {"x": images})
    return np.mean(np.logaddexp.reduce(logits, axis=1) - logits[labels, labels])


def assert_trained(path):
    assert loss_in_onnxruntime(path) < 0.1 < 2 < loss_in_onnxruntime(MODEL)
