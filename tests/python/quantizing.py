"""What the tests of quantization share."""

import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import ongrad as og
import onnx
import onnxruntime
from building import declare, make_proto, node
from onnx import numpy_helper


class Network:
    """Builds a model from "x" on, one node at a time. An array among a node's inputs becomes an initializer."""

    def __init__(self, seed=0):
        self.random, self.nodes, self.stored = np.random.default_rng(seed), [], {}

    def normal(self, *shape, scale=1.0):
        return (scale * self.random.standard_normal(shape)).astype(np.float32)

    def __call__(self, operator, *inputs, name=None, **attributes):
        name = name or f"{operator}{len(self.nodes)}"
        names = [each if isinstance(each, str) else f"{name}.{i}" for i, each in enumerate(inputs)]
        self.stored |= {key: each for key, each in zip(names, inputs, strict=True) if not isinstance(each, str)}
        self.nodes.append(node(operator, names, [f"{name}_out"], name=name, **attributes))
        return f"{name}_out"

    def conv(self, x, before, after, size=3, group=1, **options):
        weights = self.normal(after, before // group, size, size, scale=(before // group * size * size) ** -0.5)
        return self("Conv", x, weights, self.normal(after, scale=0.2), group=group, pads=[size // 2] * 4, **options)

    def batch_norm(self, x, channels):
        scale, offset, mean = (self.normal(channels, scale=0.3) + start for start in (1, 0, 0))
        return self("BatchNormalization", x, scale, offset, mean, self.normal(channels) ** 2 + 0.5)

    def clip(self, x, low, high):
        return self("Clip", x, np.float32(low), np.float32(high))

    def proto(self, *outputs, opset=17):
        return make_proto(self.nodes, [declare("x")], outputs, self.stored, opset)

    def model(self, *outputs, opset=17):
        return og.Model.load(self.proto(*outputs, opset=opset).SerializeToString())


def output(model, x):
    return model.run(x)[model.outputs[0]]


def deployed(model, x, optimizes=True):
    """ONNX Runtime's first output, and the operators that it ran."""
    with tempfile.TemporaryDirectory() as folder:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.intra_op_num_threads = 1
        options.optimized_model_filepath = str(Path(folder, "optimized.onnx"))
        options.add_session_config_entry("session.x64quantprecision", "1")  # for processors without VNNI
        if not optimizes:
            options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        session = onnxruntime.InferenceSession(model.to_bytes(), options)
        kernels = Counter(each.op_type for each in onnx.load(options.optimized_model_filepath).graph.node)
    return session.run(None, x if isinstance(x, dict) else {"x": x})[0], kernels


def assert_deploys(prepared, x):
    """A sum in floats can fall on the other side of a tie, so a few elements may be a step or two away."""
    converted, simulated = og.quant.convert(prepared), output(prepared, x)
    np.testing.assert_array_equal(output(converted, x), simulated)
    actual, kernels = deployed(converted, x)
    step = np.ptp(np.append(simulated, 0)) / 255
    assert np.abs(actual - simulated).max() <= 2.01 * step
    assert np.mean(np.abs(actual - simulated) <= 0.01 * step) >= 0.9
    return kernels


def proto_of(model):
    return onnx.load_from_string(model.to_bytes())


def stored_in(model):
    return {tensor.name: numpy_helper.to_array(tensor) for tensor in proto_of(model).graph.initializer}


def operators_in(model):
    return Counter(each.op_type for each in proto_of(model).graph.node)
