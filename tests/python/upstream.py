"""Values that TensorFlow, ONNX Runtime, mlprodict and onnxcustom computed. Each file's "source" says which."""

import json

import numpy as np
import pytest
from building import DATA


def load(name):
    return json.loads((DATA / "upstream" / f"{name}.json").read_text())


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["name"])


def array(entry, dtype=np.float32):
    return np.asarray(entry["data"], dtype).reshape(entry["shape"])
