"""The node tests that come with the onnx package, through ongrad.backend."""

import re
from pathlib import Path

import numpy as np
import ongrad as og
import ongrad.backend
import onnx
import pytest
from building import node
from onnx import numpy_helper
from onnx.backend.test.loader import load_model_tests
from onnx.backend.test.runner import Runner

EXCLUDED = {
    r"FLOAT[48]|float[48]|e4m3fn|e5m2": "floats of 8 bits or less",
    r"_dft_inverse": "it expects its own rounding error, 2e-7, where the result is 0",
    r"_image_decoder_": "image decoding",
    r"_training_dropout(_default)?(_mask)?$|_bernoulli": "it expects NumPy's random numbers",
    r"_resize_downsample_scales_(linear|cubic)_align_corners": "it aligns to a fractional length, unlike PyTorch",
    r"_maxunpool_export_with_output_shape": "its indices ignore output_shape, unlike those of PyTorch and ONNX Runtime",
}
TESTS = load_model_tests(kind="node")
READERS = {
    "tensor_type": (onnx.TensorProto, numpy_helper.to_array),
    "sequence_type": (onnx.SequenceProto, numpy_helper.to_list),
    "optional_type": (onnx.OptionalProto, numpy_helper.to_optional),
}


def stored_values(folder, prefix, ports):
    for index, port in enumerate(ports):
        message, convert = READERS[port.type.WhichOneof("value")]
        yield convert(message.FromString((folder / f"{prefix}_{index}.pb").read_bytes()))


def assert_matches(actual, expected, test):
    if isinstance(expected, list):
        for pair in zip(actual, expected, strict=True):
            assert_matches(*pair, test)
    elif expected is None:
        assert actual is None
    else:
        Runner.assert_similar_outputs([expected], [actual], rtol=test.rtol, atol=test.atol)


@pytest.mark.parametrize(
    "test", [test for test in TESTS if not re.search("|".join(EXCLUDED), test.name)], ids=lambda test: test.name
)
def test_node(test):
    model = onnx.load(Path(test.model_dir, "model.onnx"))
    folder = Path(test.model_dir, "test_data_set_0")
    outputs = ongrad.backend.prepare(model).run(list(stored_values(folder, "input", model.graph.input)))
    assert_matches(outputs, list(stored_values(folder, "output", model.graph.output)), test)


@pytest.mark.parametrize("pattern", EXCLUDED)
def test_each_exclusion_still_names_something(pattern):
    assert any(re.search(pattern, test.name) for test in TESTS)


def test_the_rest_of_the_backend_interface():
    assert ongrad.backend.run_node(node("Neg", ["x"], ["y"]), [np.ones(2)])["y"].tolist() == [-1, -1]
    assert [ongrad.backend.supports_device(device) for device in ("CPU", "CUDA:0")] == [True, False]
    with pytest.raises(og.UnsupportedError, match="CUDA"):
        ongrad.backend.run_node(node("Neg", ["x"], ["y"]), [np.ones(2)], "CUDA")
