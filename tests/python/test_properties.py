"""Seeded random graphs: their values, their gradients and their files."""

import numpy as np
import ongrad as og
import onnx
import pytest
from building import assert_gradients_match, declare, load, make_proto, node, run_onnxruntime


class RandomGraph:
    """Each node reads any earlier tensors, so they fan out and join. NumPy tracks the shapes."""

    def __init__(self, seed, dtype):
        self.random, self.dtype = np.random.default_rng(seed), dtype
        self.nodes, self.stored = [], {}
        self.x = self.numbers(self.random.integers(1, 5, size=3))
        self.shapes = {"x": self.x.shape}
        steps = [getattr(self, name) for name in dir(self) if name.startswith("add_")]
        for _ in range(10):
            x = list(self.shapes)[-1 - min(self.random.geometric(0.7) - 1, len(self.shapes) - 1)]
            self.pick(steps)(x, self.shapes[x])
        read = {name for each in self.nodes for name in each.input}
        self.proto = make_proto(
            self.nodes, [declare("x", dtype)], [declare(y, dtype) for y in self.shapes if y not in read], self.stored
        )

    def pick(self, choices):
        return choices[self.random.integers(len(choices))]

    def numbers(self, shape):
        return self.random.uniform(-1, 1, shape).astype(self.dtype)

    def emit(self, operator, shape, *inputs, **attributes):
        name = f"t{len(self.nodes)}"
        names = [each if isinstance(each, str) else f"{name}.{i}" for i, each in enumerate(inputs)]
        self.stored |= {key: each for key, each in zip(names, inputs, strict=True) if not isinstance(each, str)}
        self.nodes.append(node(operator, names, [name], **attributes))
        self.shapes[name] = tuple(map(int, shape))

    def resized(self, shape, axis, size):
        return (*shape[:axis], size, *shape[axis + 1 :])

    def add_unary(self, x, shape):
        self.emit(self.pick(["Tanh", "Sigmoid", "Sin", "Neg", "Softplus", "Erf", "Gelu", "Identity"]), shape, x)

    def add_binary(self, x, shape):
        fitting = [
            name
            for name, other in self.shapes.items()
            if all(a == b or 1 in (a, b) for a, b in zip(shape, other, strict=True))
        ]
        other = self.pick(fitting)
        self.emit(self.pick(["Add", "Sub", "Mul"]), np.broadcast_shapes(shape, self.shapes[other]), x, other)

    def add_weights(self, x, shape):
        own = [self.pick([1, size]) for size in shape][self.random.integers(3) :]
        self.emit(self.pick(["Add", "Mul"]), shape, x, self.numbers(own))

    def add_product(self, x, shape):
        width = self.random.integers(1, 6)
        self.emit("MatMul", (*shape[:2], width), x, self.numbers((shape[2], width)))

    def add_convolution(self, x, shape):
        channels, stride = self.random.integers(1, 4), int(self.random.integers(1, 3))
        result = shape[0], channels, -(-shape[2] // stride)
        self.emit(
            "Conv",
            result,
            x,
            self.numbers((channels, shape[1], 3)),
            self.numbers(channels),
            pads=[1, 1],
            strides=[stride],
        )

    def add_transpose(self, x, shape):
        order = self.random.permutation(3)
        self.emit("Transpose", np.take(shape, order), x, perm=order)

    def add_reshape(self, x, shape):
        result = self.random.permutation([shape[0] * shape[1], shape[2], 1])
        self.emit("Reshape", result, x, result)

    def add_slice(self, x, shape):
        axis, step = self.random.integers(3), self.pick([1, 2, -1])
        start, end = self.random.integers(shape[axis]), 99 if step > 0 else -99
        result = self.resized(shape, axis, len(range(shape[axis])[start:end:step]))
        self.emit("Slice", result, x, *(np.array([each]) for each in (start, end, axis, step)))

    def add_gather(self, x, shape):
        axis = self.random.integers(3)
        self.emit("Gather", self.resized(shape, axis, 3), x, self.random.integers(shape[axis], size=3), axis=axis)

    def add_concat(self, x, shape):
        axis, other = self.random.integers(3), self.pick([name for name in self.shapes if self.shapes[name] == shape])
        self.emit("Concat", self.resized(shape, axis, 2 * shape[axis]), x, other, axis=axis)

    def add_reduction(self, x, shape):
        axis = self.random.integers(3)
        self.emit(
            self.pick(["ReduceSum", "ReduceMean", "ReduceLogSumExp"]), self.resized(shape, axis, 1), x, np.array([axis])
        )

    def add_normalization(self, x, shape):
        if self.pick([True, False]):
            self.emit(self.pick(["Softmax", "LogSoftmax"]), shape, x, axis=self.random.integers(3))
        else:
            self.emit("LayerNormalization", shape, x, self.numbers(shape[2]), epsilon=0.1)


SEEDS = pytest.mark.parametrize("seed", range(150))


@SEEDS
def test_values_are_onnx_runtimes(seed):
    graph = RandomGraph(seed, np.float32)
    outputs = load(graph.proto).run(graph.x).values()
    for actual, expected in zip(outputs, run_onnxruntime(graph.proto, {"x": graph.x}), strict=True):
        np.testing.assert_allclose(actual, expected, rtol=1e-4, atol=1e-5, strict=True)


@SEEDS
def test_gradients_are_the_finite_differences_in_both_precisions(seed):
    single, double = RandomGraph(seed, np.float32), RandomGraph(seed, np.float64)
    wrt = ["x", *(name for name, value in double.stored.items() if value.dtype.kind == "f")]
    assert_gradients_match(load(double.proto), {"x": double.x}, wrt)
    tapes = [load(graph.proto).forward(graph.x, wrt) for graph in (single, double)]
    actual, expected = (tape.backward(tapes[1].outputs) for tape in tapes)
    for name in wrt:
        np.testing.assert_allclose(actual[name], expected[name], atol=1e-4 * max(np.abs(expected[name]).max(), 1))


@SEEDS
def test_a_file_comes_back_as_it_was_and_then_with_what_was_assigned(seed, tmp_path):
    graph = RandomGraph(seed, np.float32)
    model = load(graph.proto)
    assert onnx.load_from_string(model.to_bytes()) == graph.proto
    for name, value in model.weights.items():
        model.weights[name] = graph.numbers(value.shape)
    model.save(tmp_path / "model.onnx", external_data_above=0 if seed % 2 else None)
    assert og.Model.load(tmp_path / "model.onnx").to_bytes() == model.to_bytes()
    model.save_weights(tmp_path / "weights")
    fresh = load(graph.proto)
    fresh.load_weights(tmp_path / "weights")
    assert fresh.to_bytes() == model.to_bytes()
