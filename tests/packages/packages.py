"""What ./dev package wrote, and how to tell that a short example has trained."""

import os
import shutil

import numpy as np
import onnxruntime
from programs import BUILD, MODEL, ROOT, run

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


def run_as_a_user(script, folder):
    folder.mkdir()
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "ONGRAD"))}
    environment |= {
        "ONGRAD": str(ROOT),
        "PATH": os.pathsep.join(path for path in os.get_exec_path() if not path.startswith(str(BUILD))),
        "NUGET_PACKAGES": str(folder.parent / "nuget"),  # The user's own could hold an earlier Ongrad of this version.
    }
    return run("sh", "-ec", script, cwd=folder, env=environment)
