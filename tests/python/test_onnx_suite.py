"""The node tests that come with the onnx package, for the operators and dtypes that Ongrad has."""

from pathlib import Path

import numpy as np
import ongrad as og
import onnx
import pytest
from onnx import TensorProto, numpy_helper
from onnx.backend.test.loader import load_model_tests

OPERATORS = {schema["name"] for schema in og.operators()}
DTYPES = {
    getattr(TensorProto, name)
    for name in ("FLOAT", "DOUBLE", "BOOL", "INT8", "INT16", "INT32", "INT64", "UINT8", "UINT16", "UINT32", "UINT64")
}
EXCLUDED = {
    "test_maxpool_2d_uint8": "pooling takes floats only",
    **dict.fromkeys(
        (f"test_training_dropout{suffix}" for suffix in ("", "_mask", "_default", "_default_mask")),
        "it expects NumPy's random numbers",
    ),
}


def applies(test):
    model = onnx.load(Path(test.model_dir, "model.onnx"))
    ports = [*model.graph.input, *model.graph.output]
    return (
        all(node.op_type in OPERATORS and not node.domain for node in model.graph.node)
        and all(port.type.tensor_type.elem_type in DTYPES for port in ports)
        and all(opset.version >= 7 for opset in model.opset_import if not opset.domain)
    )


def read_tensors(folder, prefix, count):
    return [numpy_helper.to_array(onnx.load_tensor(folder / f"{prefix}_{index}.pb")) for index in range(count)]


@pytest.mark.parametrize(
    "test",
    [test for test in load_model_tests(kind="node") if test.name not in EXCLUDED and applies(test)],
    ids=lambda test: test.name,
)
def test_node(test):
    model = og.Model.load(Path(test.model_dir, "model.onnx"))
    folder = Path(test.model_dir, "test_data_set_0")
    feeds = dict(zip(model.inputs, read_tensors(folder, "input", len(model.inputs)), strict=True))
    outputs = model.forward(feeds, wrt=[], training=True).outputs
    for name, expected in zip(model.outputs, read_tensors(folder, "output", len(model.outputs)), strict=True):
        np.testing.assert_allclose(outputs[name], expected, rtol=test.rtol, atol=test.atol, strict=True)
