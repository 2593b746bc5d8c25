"""Small ONNX models, made with the onnx package."""

from pathlib import Path

import numpy as np
import ongrad as og
import onnx
import onnx.parser
import onnxruntime
from onnx import helper, numpy_helper

DATA = Path(__file__).parents[1] / "data"
node = helper.make_node


def declare(name, dtype=np.float32, shape=None):
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape)


def make_proto(nodes, inputs, outputs, initializers=None, opset=21):
    """An input or an output is a name, for float32 of any shape, or a ValueInfoProto."""
    inputs, outputs = (
        [declare(port) if isinstance(port, str) else port for port in ports] for ports in (inputs, outputs)
    )
    stored = [numpy_helper.from_array(np.asarray(value), name) for name, value in (initializers or {}).items()]
    graph = helper.make_graph(nodes, "test", inputs, outputs, stored)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=10)


def make_model(*arguments, **options):
    return og.Model.load(make_proto(*arguments, **options).SerializeToString())


def normal(*shape, dtype=np.float32):
    """The same numbers for the same shape."""
    return np.random.default_rng(shape or 0).standard_normal(shape).astype(dtype)


def linear_model(*last_nodes, features=4, classes=3):
    """Computes `h` with one Gemm, and then the output `y` with the given nodes."""
    nodes = [node("Gemm", ["x", "w", "b"], ["h"], name="fc"), *(last_nodes or [node("Identity", ["h"], ["y"])])]
    return make_model(
        nodes, [declare("x", shape=["n", features])], ["y"], {"w": normal(features, classes), "b": normal(classes)}
    )


def run_onnxruntime(source, feeds):
    if isinstance(source, onnx.ModelProto):
        source = source.SerializeToString()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(source, options).run(None, feeds)


def subgraph(nodes, inputs, outputs, initializers=None):
    return make_proto(nodes, inputs, outputs, initializers).graph


def constant(name, value):
    return node("Constant", [], [name], value=numpy_helper.from_array(np.asarray(value)))


def assert_gradients_match(model, feeds, wrt=None):
    """Against central differences, for a float64 model."""
    tape = model.forward(feeds, wrt=wrt)
    seeds = {name: normal(*y.shape, dtype=np.float64) for name, y in tape.outputs.items() if y.dtype.kind == "f"}
    gradients = tape.backward(seeds)
    assert gradients

    def objective(name, value):
        outputs = model.forward(feeds | {name: value}, wrt=[]).outputs
        return sum(np.sum(outputs[output] * seed) for output, seed in seeds.items())

    for name, gradient in gradients.items():
        start = feeds[name] if name in feeds else model.weights[name]
        steps = 1e-6 * np.eye(start.size).reshape(-1, *start.shape)
        expected = [(objective(name, start + step) - objective(name, start - step)) / 2e-6 for step in steps]
        np.testing.assert_allclose(gradient.ravel(), expected, rtol=1e-6, atol=1e-7, err_msg=name)
    return gradients


def load(proto):
    return og.Model.load(proto.SerializeToString())


def parse(text, opset=17, ir=10, **tensors):
    """A file from a graph in ONNX's text form, with these initializers."""
    domains = {"com.microsoft": 1, "ai.onnx.ml": 3}
    imports = "".join(f', "{domain}": {version}' for domain, version in domains.items() if domain in text)
    proto = onnx.parser.parse_model(f'<ir_version: {ir}, opset_import: ["": {opset}{imports}]> test {text}')
    for name, value in tensors.items():
        tensor = value if isinstance(value, onnx.TensorProto) else numpy_helper.from_array(np.asarray(value), name)
        proto.graph.initializer.append(tensor)
        if ir < 4:
            proto.graph.input.append(helper.make_tensor_value_info(name, tensor.data_type, tensor.dims))
    return proto


def saved(model):
    return onnx.load_from_string(model.to_bytes())


def all_nodes(graph):
    for each in graph.node:
        yield each
        for attribute in each.attribute:
            yield from all_nodes(attribute.g)


def assert_same_outputs(got, expected, tolerance=1e-4):
    """Floats may differ by this share of the largest."""
    for actual, wanted in zip(got.values() if isinstance(got, dict) else got, expected, strict=True):
        assert actual.shape == wanted.shape
        if wanted.dtype.kind == "f":
            np.testing.assert_allclose(actual, wanted, rtol=0, atol=tolerance * np.abs(wanted).max(initial=1e-3))
        else:
            assert actual.tolist() == wanted.tolist()


def assert_runs_as_onnxruntime(proto, feeds, tolerance=1e-4):
    assert_same_outputs(load(proto).run(feeds), run_onnxruntime(proto, feeds), tolerance)


def assert_deploys(model, feeds, tolerance=1e-4):
    """The saved file passes ONNX's full check, and ONNX Runtime gives the model's outputs for it."""
    proto = saved(model)
    onnx.checker.check_model(proto, full_check=True)
    assert_same_outputs(model.run(feeds), run_onnxruntime(proto, feeds), tolerance)
