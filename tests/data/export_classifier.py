"""Writes classifier.onnx: a logistic regression on one feature, with two class names."""

from pathlib import Path

import numpy as np
from skl2onnx import to_onnx
from sklearn.linear_model import LogisticRegression

x = np.array([[-1], [1]], np.float32)
proto = to_onnx(LogisticRegression().fit(x, ["low", "高"]), x, options={"zipmap": False})
proto.graph.name = "classifier"
Path(__file__).with_name("classifier.onnx").write_bytes(proto.SerializeToString())
