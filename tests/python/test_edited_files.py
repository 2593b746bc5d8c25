"""Whatever an edit writes is valid, and runs in ONNX Runtime: on old files, through If, and with demanding shapes."""

import numpy as np
import ongrad as og
import onnx
import pytest
from building import all_nodes, assert_deploys, assert_same_outputs, load, normal, parse, run_onnxruntime, saved
from onnx import TensorProto

VERSIONS = [
    (6, 3),
    (7, 3),
    (8, 3),
    (8, 4),
    (9, 4),
    (10, 5),
    (11, 6),
    (12, 7),
    (13, 7),
    (17, 8),
    (18, 8),
    (21, 10),
    (23, 11),
]
IMAGES = {"x": normal(1, 2, 4, 4)}


def image_model(opset, ir):
    old = ", broadcast=1" if opset < 7 else ""
    bias = "Add<broadcast=1, axis=1>" if opset < 7 else "Add"
    text = f"""(float[1,2,4,4] x) => (float[1,3] y) {{
        a = Conv<pads=[1, 1, 1, 1]>(x, filters)
        b = {bias}(a, shift)
        c = Relu(b)
        steps = Reshape(c, sizes)
        d = Flatten(steps)
        e = Gemm<transB=1{old}>(d, w, bias)
        y = Softmax(e)
    }}"""
    tensors = {"filters": normal(4, 2, 3, 3) / 4, "w": normal(3, 64) / 8, "bias": normal(3), "sizes": [1, 4, 16]}
    return load(parse(text, opset, ir, shift=normal(4) if opset < 7 else normal(4, 1, 1), **tensors))


def extension():
    graph = og.Graph()
    scores = graph.input("scores", "float32", [None, 3])
    return graph.to_model([scores], {"z": og.ops.LayerNormalization(scores, normal(3)).Y})


def trained(model, feeds):
    output = next(iter(model.run(feeds).values()))
    og.Trainer(model, "mse", og.optim.Adam(0.01)).fit([(feeds, output + 1)], epochs=3)
    return model


EDITS = {
    "head": lambda model: model.with_head(5),
    "head after": lambda model: model.with_head(5, after="c"),
    "pooling": lambda model: model.with_mean_pooling(None, after="steps", normalize=True),
    "extension": lambda model: model.with_extension(extension()),
    "free batch": lambda model: model.with_free_batch(),
    "lora": lambda model: trained(og.lora.attach(model, 2), IMAGES),
    "lora on filters": lambda model: trained(og.lora.attach(model, 2, targets="filters"), IMAGES),
    "merged": lambda model: og.lora.merge(trained(og.lora.attach(model, 2, targets=["filters", "w"]), IMAGES)),
    "int8": lambda model: og.quant.convert(og.quant.prepare(model, IMAGES)),
    "outputs": lambda model: model.with_outputs(["c", "y"]),
    "split": lambda model: model.with_split_weights("w").with_tied_weights(),
}


@pytest.mark.parametrize(("opset", "ir"), VERSIONS)
@pytest.mark.parametrize("edit", EDITS)
def test_every_edit_deploys_at_every_opset(edit, opset, ir):
    edited = EDITS[edit](image_model(opset, ir))
    if opset < 7 and edit in ("outputs", "split"):  # These keep the opset, and ONNX Runtime starts at 7.
        onnx.checker.check_model(saved(edited), full_check=True)
    else:
        assert_deploys(
            edited, {"x": normal(3, 2, 4, 4)} if edit == "free batch" else IMAGES, 0.03 if edit == "int8" else 1e-4
        )
    assert list(load(saved(edited)).weights) == list(edited.weights)


def text_line_model(height):
    text = f"""(float[N,3,H,W] x) => (float[N,T,5] y) {{
        a = AveragePool<kernel_shape=[{height}, 4], strides=[1, 4]>(x)
        b = Squeeze(a, axis)
        features = Transpose<perm=[0, 2, 1]>(b)
        y = MatMul(features, w)
    }}"""
    return parse(text, axis=[2], w=normal(3, 5))


def test_edits_find_the_one_size_that_a_free_axis_takes():
    model = load(text_line_model(48)).with_head(7)
    assert model.signature()["outputs"][0]["shape"] == [None, None, 7]
    assert_deploys(model, {"x": normal(2, 3, 48, 20)})


def test_an_example_gives_a_size_that_no_search_finds():
    model, feeds = load(text_line_model(37)), {"x": normal(2, 3, 37, 20)}
    with pytest.raises(og.InvalidArgumentError, match="set_example"):
        model.with_head(7)
    with pytest.raises(og.InvalidArgumentError, match="kernel"):
        model.set_example(normal(2, 3, 5, 20))
    model.set_example(feeds)
    edited = model.with_outputs("features").with_head(7)
    assert edited.signature()["outputs"][0]["shape"] == [None, None, 7]
    assert_deploys(edited, {"x": normal(5, 3, 37, 8)})
    model.set_example(None)
    with pytest.raises(og.InvalidArgumentError, match="set_example"):
        model.with_head(7)


def test_declared_shapes_serve_where_no_input_does():
    model = load(onnx.shape_inference.infer_shapes(text_line_model(37)))
    assert_deploys(model.with_head(7), {"x": normal(2, 3, 37, 20)})


def assert_frees(proto, rows, **axes):
    def joined(parts):
        return parts[0] | {
            name: np.concatenate([part[name] for part in parts], axes[name]) for name in axes.keys() & parts[0]
        }

    [expected] = joined([{"y": run_onnxruntime(proto, row)[0]} for row in rows]).values()
    freed = load(proto).with_free_batch()
    assert_same_outputs(freed.run(joined(rows)), [expected])
    assert_deploys(freed, joined(rows))
    assert not any("fixed batch" in note for note in freed.inspect()["notes"])


@pytest.mark.parametrize("steps", ["5", "T"])
def test_a_free_batch_with_time_first_and_a_state(steps):
    text = f"""(float[2,1,4] state, float[{steps},1,2] x) => (float[1,1,4] y) {{
        first, second = Split(state)
        all, y = GRU<hidden_size=4>(x, w, r, "", "", second)
    }}"""
    rows = [{"x": normal(5, 3, 2)[:, [i]], "state": normal(2, 3, 4)[:, [i]]} for i in range(3)]
    assert_frees(parse(text, w=normal(1, 12, 2), r=normal(1, 12, 4)), rows, x=1, state=1, y=1)


def test_a_free_batch_with_time_first_and_no_recurrent_layer():
    text = "(float[5,1,2] x) => (float[1,3] y) { a = ReduceMax<axes=[0], keepdims=0>(x) y = MatMul(a, w) }"
    assert_frees(parse(text, w=normal(2, 3)), [{"x": normal(5, 3, 2)[:, [i]]} for i in range(3)], x=1, y=0)


@pytest.mark.parametrize(("batch", "size"), [(1, 3), (3, 3), (1, 1)])
def test_a_free_batch_leaves_a_setting_alone(batch, size):
    text = (
        f"(float[{size}] scales, float[{batch},4] x) => (float[{batch},3] y) {{ a = MatMul(x, w) y = Mul(a, scales) }}"
    )
    rows = [{"x": normal(2, batch, 4)[i], "scales": normal(size)} for i in range(2)]
    assert_frees(parse(text, w=normal(4, 3)), rows, x=0, y=0)


def branching_model(rows="N"):
    """Both branches use the same names, and each has a matrix of its own beside the shared one."""
    text = f"""(float[{rows},32] x, bool flag, bool inner) => (float[{rows},32] y) {{
        a = Relu(x)
        y = If(flag) <
            then_branch = yes () => (float[{rows},32] c) {{ b = MatMul(a, shared) c = MatMul(b, own) }},
            else_branch = no () => (float[{rows},32] c) {{
                b = Reshape(a, sizes)
                c = If(inner) <
                    then_branch = first () => (float[{rows},32] d) {{ d = MatMul(b, shared) }},
                    else_branch = second () => (float[{rows},32] d) {{ d = MatMul(b, own) }}
                >
            }}
        >
    }}"""
    proto = parse(text, shared=normal(32, 32) / 6, sizes=[1 if rows == "1" else -1, 32])
    for index, branch in enumerate(proto.graph.node[1].attribute):
        branch.g.initializer.append(onnx.numpy_helper.from_array(normal(2, 32, 32)[index] / 6, "own"))
    return proto


FLAGS = [
    {"flag": np.array(flag), "inner": np.array(inner)} for flag, inner in [(True, True), (False, True), (False, False)]
]
BATCHES = [{"x": normal(8, 32), **flags} for flags in FLAGS]


@pytest.mark.parametrize("flags", FLAGS)
def test_a_free_batch_reaches_every_branch(flags):
    assert_frees(branching_model("1"), [{"x": normal(3, 1, 32)[i], **flags} for i in range(3)], x=0, y=0)


def test_lora_reaches_every_branch():
    proto = branching_model()
    adapted = og.lora.attach(load(proto), 2)
    assert sorted(name for name in adapted.weights if name.endswith("B")) == [
        "own#2.lora_B",
        "own.lora_B",
        "shared.lora_B",
    ]
    for feeds in BATCHES:
        assert_same_outputs(adapted.run(feeds), run_onnxruntime(proto, feeds))
    for feeds in BATCHES:
        trained(adapted, feeds)
    assert all(np.any(value != 0) for value in adapted.weights.values())
    merged = og.lora.merge(load(saved(adapted)))
    assert sorted(merged.weights) == sorted(load(proto).weights)
    assert [node.op_type for node in all_nodes(saved(merged).graph)] == [
        node.op_type for node in all_nodes(proto.graph)
    ]
    for feeds in BATCHES:
        assert_deploys(adapted, feeds)
        assert_same_outputs(adapted.run(feeds), run_onnxruntime(saved(merged), feeds))


def int8_tensors(model):
    return [
        tensor
        for tensor in saved(model).graph.initializer
        if tensor.data_type == TensorProto.INT8 and len(tensor.dims) > 1
    ]


@pytest.mark.parametrize(("calibration", "count", "float_layers"), [(BATCHES, 3, 0), (BATCHES[:1], 2, 2)])
def test_quantizing_reaches_the_branches_that_the_data_takes(calibration, count, float_layers):
    proto = branching_model()
    prepared = og.quant.prepare(load(proto), calibration)
    assert len(og.quant.report(prepared, calibration).float_layers) == float_layers
    converted = og.quant.convert(prepared)
    assert len(int8_tensors(converted)) == count
    for feeds in BATCHES:
        assert_same_outputs(converted.run(feeds), run_onnxruntime(proto, feeds), 0.05)
        assert_deploys(converted, feeds, 0.02)
    before = converted.run(BATCHES[0])["y"]
    assert trained(converted, BATCHES[0]).run(BATCHES[0])["y"].mean() > before.mean() + 0.01


@pytest.mark.parametrize(("operator", "gates"), [("RNN", 1), ("GRU", 3), ("LSTM", 4)])
def test_recurrent_weights_are_stored_in_8_bits(operator, gates):
    call = f'{operator}<hidden_size=8, direction="bidirectional">(x, w, r)'
    text = f"(float[5,N,8] x) => (float[2,N,8] y) {{ all, y = {call} }}"
    proto = parse(text, w=normal(2, 8 * gates, 8) / 4, r=normal(3, 8 * gates, 8)[1:] / 4)
    proto.graph.node[0].output[0] = ""
    feeds = {"x": normal(5, 3, 8)}
    prepared = og.quant.prepare(load(proto), feeds)
    assert [layer.operator for layer in og.quant.report(prepared, feeds).layers] == [operator]
    converted = og.quant.convert(prepared)
    assert len(int8_tensors(converted)) == 2
    assert_same_outputs(converted.run(feeds), run_onnxruntime(proto, feeds), 0.05)
    assert_deploys(converted, feeds)


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_fourier_basis_stays_in_float_and_a_computed_one_is_not_stored(is_stored):
    times, rates = (
        np.arange(64, dtype=np.float32)[:, None],
        np.arange(32, dtype=np.float32)[None] * np.float32(np.pi / 32),
    )
    body = "" if is_stored else "angles = Mul(times, rates) basis = Cos(angles)"
    text = f"(float[N,64] x) => (float[N,4] y) {{ {body} spectrum = MatMul(x, basis) y = MatMul(spectrum, w) }}"
    tensors = {"basis": np.cos(times * rates)} if is_stored else {"times": times, "rates": rates}
    converted = og.quant.convert(og.quant.prepare(load(parse(text, w=normal(32, 4), **tensors)), normal(8, 64)))
    assert [list(tensor.dims) for tensor in int8_tensors(converted)] == [[32, 4]]


@pytest.mark.parametrize(
    ("call", "shape"),
    [("Conv<group=2>", (6, 2, 3, 3)), ("Conv<strides=[2, 1]>", (6, 4, 1, 3)), ("ConvTranspose", (4, 6, 2, 2))],
)
def test_lora_on_filters_adds_the_product_of_its_matrices(call, shape):
    proto = parse(f"(float[N,4,5,5] x) => (float[N,6,H,W] y) {{ y = {call}(x, w) }}", w=normal(*shape))
    feeds = {"x": normal(2, 4, 5, 5)}
    adapted = trained(og.lora.attach(load(proto), rank=2, alpha=6), feeds)
    down, up = adapted.weights["w.lora_A"], adapted.weights["w.lora_B"]
    assert (down.shape, up.shape) == ((2, *shape[1:]), (shape[0], 2, 1, 1))
    expected = normal(*shape) + 3 * np.einsum("or,rihw->oihw", up[:, :, 0, 0], down)
    np.testing.assert_allclose(og.lora.merge(adapted).weights["w"], expected, atol=1e-6)
    assert_same_outputs(adapted.run(feeds), run_onnxruntime(saved(og.lora.merge(adapted)), feeds))


def test_by_default_lora_leaves_the_convolutions_of_a_model_with_a_matrix():
    assert list(og.lora.attach(image_model(17, 8)).weights) == ["w.lora_A", "w.lora_B"]


def test_a_free_batch_leaves_sizes_that_follow_the_data():
    text = """(float[1,T,2,3] x) => (float[T,1,6] y) {
        a = Transpose<perm=[1, 0, 2, 3]>(x)
        first = Shape<end=2>(a)
        sizes = Concat<axis=0>(first, last)
        y = Reshape(a, sizes)
    }"""
    model = load(parse(text, last=[6]))
    model.set_example(normal(1, 1, 2, 3))
    assert model.with_free_batch().run(normal(4, 5, 2, 3))["y"].shape == (5, 4, 6)
