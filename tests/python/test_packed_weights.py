"""Weights of 16 bits or fewer: their operators, against ONNX Runtime, and the memory that they take."""

import subprocess
import sys

import ml_dtypes
import numpy as np
import ongrad as og
import onnx
import onnxruntime
import pytest
from building import (
    assert_deploys,
    assert_runs_as_onnxruntime,
    assert_same_outputs,
    load,
    normal,
    parse,
    run_onnxruntime,
    saved,
)
from onnx import numpy_helper


def octets(*shape):
    return np.random.default_rng(shape).integers(0, 256, shape, np.uint8)


def nibbles(name, *shape, dtype=ml_dtypes.int4):
    return numpy_helper.from_array(
        (np.int8(octets(*shape) % 16) - (8 if dtype == ml_dtypes.int4 else 0)).astype(dtype), name
    )


def scales(*shape):
    return 0.02 + 0.02 * normal(*shape) ** 2


def layer(body, **tensors):
    return parse(f"(float[M,K] x) => (float[M,N] y) {{ {body} }}", opset=21, **tensors)


def nbits(inputs, outputs, bits=4, block=32, zero_points=None, rest="", **tensors):
    blocks = -(-inputs // block)
    if zero_points:
        tensors["zeros"] = (
            octets(outputs, -(-blocks * bits // 8)) if zero_points == "packed" else 8 + normal(outputs, blocks)
        )
    sizes, zeros = f"K={inputs}, N={outputs}, bits={bits}, block_size={block}", "zeros" if zero_points else '""'
    body = f"y = com.microsoft.MatMulNBits<{sizes}>(x, q, s, {zeros}{rest})"
    return layer(body, q=octets(outputs, blocks, block * bits // 8), s=scales(outputs, blocks), **tensors)


def bnb4(inputs, outputs, kind, block=16):
    body = f"y = com.microsoft.MatMulBnb4<K={inputs}, N={outputs}, block_size={block}, quant_type={kind}>(x, q, s)"
    return layer(body, q=octets(-(-inputs * outputs // 2)), s=scales(-(-inputs * outputs // block)))


def dequantized(attributes, q, *parameters):
    stored = dict(zip("sz", parameters, strict=False))
    return layer(f"w = DequantizeLinear<{attributes}>(q, {', '.join(stored)}) y = MatMul(x, w)", q=q, **stored)


def halves(inputs, outputs, dtype):
    return layer(
        "wide = Cast<to=1>(w) y = MatMul(x, wide)",
        w=(normal(inputs, outputs) * 10.0 ** -(np.arange(outputs) % 7)).astype(dtype),
    )


# The largest cross the blocks of the product's kernel, in both directions.
LAYERS = {
    "4 bits": (608, lambda: nbits(608, 530)),
    "a last block that is padded": (75, lambda: nbits(75, 33, zero_points="packed")),
    "float zero points": (64, lambda: nbits(64, 70, block=16, zero_points="float")),
    "8 bits": (300, lambda: nbits(300, 70, 8, 128, "packed")),
    "2 bits": (96, lambda: nbits(96, 40, 2)),
    "a bias": (64, lambda: nbits(64, 70, rest=', "", b', b=normal(70))),
    "groups by index": (64, lambda: nbits(64, 8, rest=", groups", groups=np.int32(np.arange(64) % 2))),
    "NF4": (576, lambda: bnb4(576, 70, 1, 64)),
    "FP4": (48, lambda: bnb4(48, 33, 0)),
    "NF4 with blocks across rows": (35, lambda: bnb4(35, 7, 1)),
    "int4 in blocks of inputs": (
        70,
        lambda: dequantized("axis=0, block_size=16", nibbles("q", 70, 131), scales(5, 131)),
    ),
    "uint4 in blocks of outputs": (
        33,
        lambda: dequantized(
            "axis=1, block_size=32",
            nibbles("q", 33, 75, dtype=ml_dtypes.uint4),
            scales(33, 3),
            nibbles("z", 33, 3, dtype=ml_dtypes.uint4),
        ),
    ),
    "int4 by column": (40, lambda: dequantized("axis=1", nibbles("q", 40, 37), scales(37))),
    "int8 by column": (
        530,
        lambda: dequantized("axis=1", octets(530, 70).view(np.int8), scales(70), octets(70).view(np.int8)),
    ),
    "uint8 by row": (40, lambda: dequantized("axis=0", octets(40, 70), scales(40), octets(40))),
    "uint8 with one scale": (40, lambda: dequantized("axis=0", octets(40, 70), np.float32(0.01), np.uint8(100))),
    "float16": (530, lambda: halves(530, 70, np.float16)),
    "bfloat16": (37, lambda: halves(37, 133, ml_dtypes.bfloat16)),
}


def matrix_of(proto, inputs):
    """What ONNX Runtime multiplies by, and what it adds. Unoptimized, it rounds no activations."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    rows = onnxruntime.InferenceSession(proto.SerializeToString(), options).run(
        None, {"x": np.eye(inputs + 1, inputs, dtype=np.float32)}
    )[0]
    return np.float64(rows[:-1]) - rows[-1], rows[-1]


@pytest.mark.parametrize("rows", [1, 101])
@pytest.mark.parametrize("name", LAYERS)
def test_products_and_their_gradients(name, rows):
    inputs, make = LAYERS[name]
    proto, x = make(), normal(rows, inputs)
    matrix, bias = matrix_of(proto, inputs)
    seed = normal(rows, len(bias)) * (np.arange(rows)[:, None] % 3 == 0)
    tape = load(proto).forward({"x": x}, wrt=["x"])
    assert_same_outputs(
        [tape.outputs["y"], tape.backward({"y": seed})["x"]], [x @ matrix + bias, seed @ matrix.T], 1e-5
    )


@pytest.mark.parametrize("name", LAYERS)
def test_an_adapter_trains_beside_the_same_bytes(name):
    inputs, make = LAYERS[name]
    proto, feeds = make(), {"x": normal(5, inputs)}
    adapted = og.lora.attach(load(proto), rank=2)
    target = adapted.run(feeds)["y"] + 1
    trainer = og.Trainer(adapted, "mse", og.optim.Adam(1e-3))
    assert [trainer.step(feeds, target) for _ in range(5)][-1] < 1
    kept = {tensor.name: tensor.raw_data for tensor in saved(adapted).graph.initializer}
    assert all(kept[tensor.name] == tensor.raw_data for tensor in proto.graph.initializer)
    matrix, bias = matrix_of(saved(adapted), inputs)
    assert_same_outputs(adapted.run(feeds), [feeds["x"] @ matrix + bias], 2e-3)


@pytest.mark.parametrize("name", ["4 bits", "NF4", "int8 by column", "float16"])
def test_no_float_copy_is_made_of_a_frozen_matrix(name):
    inputs, make = LAYERS[name]
    model = load(make())
    with og.Profiler() as profiler:
        model.run(normal(8, inputs))
    assert [row.kernel for row in profiler.rows] == ["matmul"]


def lookup(attributes, q, *parameters):
    stored = dict(zip("sz", parameters, strict=False))
    body = f"y = com.microsoft.GatherBlockQuantized<block_size=16, {attributes}>(q, ids, {', '.join(stored)})"
    return parse(f"(int64[2,3] ids) => (float[] y) {{ {body} }}", opset=21, q=q, **stored)


@pytest.mark.parametrize(
    "proto",
    [
        lookup("bits=4", nibbles("q", 9, 48), scales(9, 3)),
        lookup(
            "bits=4",
            nibbles("q", 9, 41, dtype=ml_dtypes.uint4),
            scales(9, 3),
            nibbles("z", 9, 3, dtype=ml_dtypes.uint4),
        ),
        lookup("quantize_axis=0", nibbles("q", 20, 6), scales(2, 6)),
        lookup("gather_axis=1, quantize_axis=2", nibbles("q", 2, 9, 32), scales(2, 9, 2)),
        lookup("bits=4", octets(9, 24), scales(9, 3)),
        lookup("bits=4", octets(9, 32), scales(9, 4), octets(9, 2)),
        lookup("bits=8", octets(9, 32), scales(9, 2), octets(9, 2)),
    ],
)
def test_lookups(proto):
    assert_runs_as_onnxruntime(proto, {"ids": np.array([[0, 8, 3], [-1, 3, 5]])}, 1e-6)


def test_every_float16_is_widened_exactly():
    every = np.arange(65536, dtype=np.uint16).view(np.float16).reshape(-1, 64)
    model = load(parse("(int64[N] ids) => (float[N,64] y) { rows = Gather(w, ids) y = Cast<to=1>(rows) }", w=every))
    np.testing.assert_array_equal(model.run(np.arange(1024))["y"], np.float32(every))


@pytest.mark.parametrize(
    ("proto", "cause"),
    [
        (
            layer(
                "y = com.microsoft.MatMulNBits<K=64, N=8, block_size=32>(x, q, s)", q=octets(8, 1, 16), s=scales(8, 2)
            ),
            "input B .* expected 256 elements for K = 64, N = 8, 4 bits and blocks of 32",
        ),
        (
            layer("y = com.microsoft.MatMulNBits<K=64, N=8, block_size=32>(x, q, s)", q=octets(8, 2, 16), s=scales(8)),
            "input scales .* expected 16 elements",
        ),
        (
            layer(
                "y = com.microsoft.MatMulNBits<K=64, N=8, block_size=32>(x, q, s, z)",
                q=octets(8, 2, 16),
                s=scales(16),
                z=octets(3),
            ),
            "input zero_points .* expected 8 elements",
        ),
        (
            layer(
                "y = com.microsoft.MatMulNBits<K=64, N=8, block_size=32, bits=3>(x, q, s)",
                q=octets(8, 2, 12),
                s=scales(16),
            ),
            "bits is 3",
        ),
        (
            layer(
                "y = com.microsoft.MatMulBnb4<K=64, N=8, block_size=64, quant_type=1>(x, q, s)",
                q=octets(255),
                s=scales(8),
            ),
            "input B .* expected 256 elements",
        ),
        (dequantized("axis=0, block_size=16", nibbles("q", 64, 8), scales(3, 8)), "does not fit .* in blocks of 16"),
    ],
)
def test_sizes_that_disagree_are_refused(proto, cause):
    with pytest.raises(og.InvalidArgumentError, match=cause):
        load(proto).run(normal(2, 64))


def test_long_integer_products_are_exact():
    a, b = octets(5, 3001) | 0xF0, octets(3001, 40) | 0xF0
    model = load(parse("(uint8[M,K] a) => (int32[M,N] y) { y = MatMulInteger(a, b) }", b=b))
    np.testing.assert_array_equal(model.run(a)["y"], np.int32(a) @ np.int32(b), strict=True)


def test_an_adapter_of_a_dynamically_quantized_layer_reads_the_floats():
    body = """levels, step, zero = DynamicQuantizeLinear(x) sums = MatMulInteger(levels, q, zero, z)
        floats = Cast<to=1>(sums) factor = Mul(step, s) y = Mul(floats, factor)"""
    proto, x = layer(body, q=octets(40, 9), z=octets(9), s=scales(9)), normal(6, 40)
    adapted = og.lora.attach(load(proto), rank=2, alpha=2)
    adapted.weights["q.lora_B"] = normal(9, 2)
    change = x @ adapted.weights["q.lora_A"].T @ normal(9, 2).T
    assert_same_outputs(adapted.run(x), [run_onnxruntime(proto, {"x": x})[0] + change], 1e-6)
    assert_deploys(adapted, {"x": x})


@pytest.mark.parametrize("dtype", [np.float32, np.float16])
def test_a_model_and_its_copies_never_see_each_others_training(dtype):
    model, x = load(halves(8, 5, dtype)), normal(3, 8)
    copies = [og.lora.attach(model), model.copy(), model]
    expected = [each.run(x)["y"] for each in copies]
    for index in (1, 2):
        og.Trainer(copies[index], "mse", og.optim.SGD(0.1)).step(x, normal(3, 5))
        assert not np.array_equal(copies[index].run(x)["y"], expected[index])
        expected[index] = copies[index].run(x)["y"]
        np.testing.assert_equal([each.run(x)["y"] for each in copies], expected)


PEAKS = """
import sys, numpy as np, ongrad as og
def peak():
    return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
start = peak()
model = og.Model.load(sys.argv[1])
adapted = og.lora.attach(model)
og.Trainer(adapted, "mse", og.optim.SGD(1e-9)).step(np.ones((4, 1024), "f"), np.ones((4, 1024), "f"))
adapted.save(sys.argv[2])
print(peak() - start)
if len(sys.argv) > 3:
    og.lora.merge(adapted).save(sys.argv[2])
    print(peak() - start)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(("form", "layers"), [("float32", 24), ("float16", 48), ("int8", 96), ("int4", 192)])
def test_a_file_is_held_about_once(form, layers, tmp_path):
    matrix, tensors, body = normal(1024, 1024) / 32, {}, ""
    for i in range(layers):
        x, y = "x" if i == 0 else f"h{i}", "y" if i + 1 == layers else f"h{i + 1}"
        if form.startswith("float"):
            tensors[f"q{i}"], widen = matrix.astype(form), f"Cast<to=1>(q{i})"
        elif form == "int8":
            tensors[f"q{i}"], widen = octets(1024, 1024).view(np.int8), f"DequantizeLinear(q{i}, one)"
        else:
            tensors[f"q{i}"] = onnx.helper.make_tensor(
                f"q{i}", onnx.TensorProto.INT4, [1024, 1024], octets(512 * 1024).tobytes(), raw=True
            )
            widen = f"DequantizeLinear<axis=0, block_size=128>(q{i}, many)"
        body += f" w{i} = {widen} {y} = MatMul({x}, w{i})"
    path = tmp_path / "model.onnx"
    onnx.save(layer(body, one=np.float32(4e-4), many=scales(8, 1024) / 32, **tensors), path)
    command = [sys.executable, "-c", PEAKS, path, tmp_path / "saved.onnx", *(["merge"] if form == "float32" else [])]
    peaks = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    for copies, peak in enumerate(peaks, 1):
        assert int(peak) < (copies + 0.4) * path.stat().st_size
