"""Layers and initializers, against formulas in NumPy with PyTorch's conventions, and against ONNX Runtime."""

import numpy as np
import ongrad as og
import pytest
from building import assert_deploys, normal, run_onnxruntime, saved
from ongrad import initializers, layers, ops
from safetensors.numpy import load_file, save_file


def built(layer, x, *arguments, free=1, **options):
    g = og.Graph()
    given = g.input("x", x.dtype, [None] * free + list(x.shape[free:]))
    model = g.to_model([given], {"y": layer(given, *arguments, name="l", **options)})
    for name, value in model.weights.items():  # so that no two variables are alike
        model.weights[name] = value + 0.1 * normal(len(name), *value.shape)[0]
    assert_deploys(model, {"x": x})
    return model.run(x)["y"], {name.removeprefix("l."): value for name, value in model.weights.items()}


def near(got, expected):
    np.testing.assert_allclose(got, expected, rtol=1e-4, atol=1e-5)


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def windows(x, size, stride, padding, fill=0):
    padded = np.pad(x, [(0, 0), (0, 0), *[(each, each) for each in padding]], constant_values=fill)
    return np.lib.stride_tricks.sliding_window_view(padded, size, (2, 3))[:, :, :: stride[0], :: stride[1]]


@pytest.mark.parametrize("shape", [(3, 4), (2, 3, 4), (2, 1, 3, 4)])
def test_linear(shape):
    y, w = built(layers.linear, normal(*shape), 5)
    near(y, normal(*shape) @ w["weight"].T + w["bias"])
    assert list(built(layers.linear, normal(*shape), 5, bias=False)[1]) == ["weight"]


def test_conv_takes_a_size_for_each_axis():
    x = normal(2, 3, 7, 8)
    y, w = built(layers.conv, x, 4, (3, 2), stride=[2, 1], padding=[1, 0])
    near(y, np.einsum("nchwij,ocij->nohw", windows(x, (3, 2), (2, 1), (1, 0)), w["weight"]) + w["bias"][:, None, None])


def test_pooling():
    x = normal(2, 3, 7, 8)
    near(built(layers.max_pool, x, 2)[0], windows(x, (2, 2), (2, 2), (0, 0)).max((4, 5)))
    near(built(layers.avg_pool, x, 3, 2, 1)[0], windows(x, (3, 3), (2, 2), (1, 1)).mean((4, 5)))
    near(built(layers.global_avg_pool, x)[0], x.mean((2, 3)))


def test_layer_norm_and_embedding():
    x, ids = normal(2, 3, 6), np.array([[1, 4], [0, 1]])
    y, w = built(layers.layer_norm, x)
    near(y, (x - x.mean(2, keepdims=True)) / np.sqrt(x.var(2, keepdims=True) + 1e-5) * w["weight"] + w["bias"])
    y, w = built(layers.embedding, ids, 5, 3, free=2)
    near(y, w["weight"][ids])


@pytest.mark.parametrize("kind", ["lstm", "gru"])
def test_recurrent_layers_have_pytorchs_gates(kind):
    x = normal(2, 5, 3)
    y, w = built(getattr(layers, kind), x, 4, free=2)
    h = c = np.zeros((2, 4))
    for step in range(5):
        a, b = x[:, step] @ w["weight_ih_l0"].T + w["bias_ih_l0"], h @ w["weight_hh_l0"].T + w["bias_hh_l0"]
        if kind == "lstm":
            i, f, g, o = np.split(a + b, 4, 1)
            c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
            h = sigmoid(o) * np.tanh(c)
        else:
            r, z = np.split(sigmoid(a + b)[:, :8], 2, 1)
            h = (1 - z) * np.tanh(a[:, 8:] + r * b[:, 8:]) + z * h
        near(y[:, step], h)


def test_attention_hides_padding_and_the_future():
    g, x, mask = og.Graph(), normal(2, 4, 6), np.array([[1, 1, 1, 0], [0, 1, 1, 1]])
    inputs = [g.input("x", "float32", [None, None, 6]), g.input("mask", "int64", [None, None])]
    model = g.to_model(inputs, {"y": layers.attention(inputs[0], 2, inputs[1], causal=True, name="l")})
    w = model.weights
    q, k, v = (part.reshape(2, 4, 2, 3) for part in np.split(x @ w["l.in_proj_weight"].T, 3, 2))
    shares = np.exp(np.einsum("bqhd,bkhd->bhqk", q, k) / np.sqrt(3)) * mask[:, None, None] * np.tri(4)
    mixed = np.einsum("bhqk,bkhd->bqhd", shares / np.maximum(shares.sum(3, keepdims=True), 1e-30), v)
    y = model.run({"x": x, "mask": mask})["y"]
    near(y[mask == 1], (mixed.reshape(2, 4, 6) @ w["l.out_proj.weight"].T)[mask == 1])
    assert np.isfinite(y).all()
    assert_deploys(model, {"x": x, "mask": mask})


def test_pictures_of_any_size_keep_their_channels():
    g = og.Graph()
    x = g.input("x", "float32", [None, 3, None, None])
    h = layers.max_pool(ops.Relu(layers.batch_norm(layers.conv(x, 4, 3))), 2)
    y = layers.linear(layers.global_avg_pool(layers.conv(h + h, 5, 1)), 2)
    assert y.shape == (None, 2)
    assert_deploys(g.to_model([x], y), {"x": normal(2, 3, 9, 6)})


def normalized_graph():
    g = og.Graph()
    x = g.input("x", "float32", [None, 3])
    y = layers.batch_norm(x, momentum=0.25, name="n")
    return g, x, y, og.optim.AdamW(0.0).minimize(y * y)


def test_batch_norm_is_live_only_in_a_run_that_trains():
    (g, x, y, update), rows = normalized_graph(), 2 * normal(8, 3) + 1
    mean, variance = g.output("n.running_mean"), g.output("n.running_var")
    for fetches, training in ((y, None), ([y, update], False)):
        g.run(fetches, {x: rows}, training=training)
        assert (mean.value.tolist(), variance.value.tolist()) == ([0] * 3, [1] * 3)
    near(g.run([y, update], {x: rows})[0], (rows - rows.mean(0)) / np.sqrt(rows.var(0) + 1e-5))
    near([mean.value, variance.value], [0.25 * rows.mean(0), 0.75 + 0.25 * rows.var(0)])
    expected = (rows - mean.value) / np.sqrt(variance.value + 1e-5)
    near(g.run(y, {x: rows}), expected)
    near(run_onnxruntime(saved(g.to_model([x], y)), {"x": rows})[0], expected)


def test_a_refused_update_leaves_the_statistics():
    g, x, _, update = normalized_graph()
    with pytest.raises(og.NotFiniteError):
        g.run(update, {x: np.full((2, 3), np.inf)})
    assert g.output("n.running_mean").value.tolist() == [0] * 3


@pytest.mark.parametrize("assigns", [False, True])
def test_a_batch_normalization_of_ones_own_moves_its_statistics_once(assigns):
    g, rows = og.Graph(), normal(8, 3) + 2
    scale, bias, mean, variance = (g.variable(name, np.ones(3, np.float32)) for name in "abcd")
    norm = ops.BatchNormalization(g.constant(rows), scale, bias, mean, variance, training_mode=1)
    update = og.optim.AdamW(0.1, weight_decay=0.5).minimize(norm.Y * norm.Y)
    g.run([update, *[mean.assign(norm.running_mean)] * assigns])
    near([mean.value, variance.value], [0.9 + 0.1 * rows.mean(0), 0.9 + 0.1 * rows.var(0)])


def test_dropout_follows_the_run_and_the_seed():
    def masks(seed):
        g = og.Graph(seed)
        y = layers.dropout(g.variable("w", np.ones(4000, np.float32)), 0.25)
        update = og.optim.SGD(0).minimize(y)
        assert (g.run(y) == 1).all()
        return np.array([g.run([y, update])[0], g.run(y, training=True)])

    first = masks(1)
    assert abs(np.mean(first == 0) - 0.25) < 0.02
    near(first[first != 0], 4 / 3)
    assert (first[0] != first[1]).any() and (first == masks(1)).all() and (first != masks(2)).any()


def test_a_state_dict_loads(tmp_path):
    g, x, y, _ = normalized_graph()
    state = {f"n.{name}": normal(3) ** 2 + len(name) for name in ("weight", "bias", "running_mean", "running_var")}
    save_file(state | {"n.num_batches_tracked": np.array(7)}, tmp_path / "state.safetensors")
    g.to_model([x], y).load_weights(tmp_path / "state.safetensors")
    near([g.output(name).value for name in state], list(state.values()))


def test_a_pattern_saves_statistics_and_counters(tmp_path):
    g, x, y, _ = normalized_graph()
    model = g.to_model([x], [y, g.variable("count", np.int64(3)) + 1])
    model.save_weights(tmp_path / "all.safetensors", ["*"])
    assert sorted(load_file(tmp_path / "all.safetensors")) == sorted(
        ["count", "n.weight", "n.bias", "n.running_mean", "n.running_var"]
    )


def test_first_values_depend_on_the_seed_and_the_name_alone():
    def weight(seed, earlier_layers):
        g = og.Graph(seed)
        x = g.input("x", "float32", [None, 100])
        for _ in range(earlier_layers):
            x = layers.linear(x, 100)
        layers.linear(x, 50, name="last")
        return [variable.value for variable in g.trainable_variables][::2]

    first, second, last = weight(1, 2)
    assert (last == weight(1, 0)[0]).all() and (last != weight(2, 0)[0]).all() and (first != second).mean() > 0.99
    assert 0.099 < np.abs(last).max() <= 0.1


@pytest.mark.parametrize(
    ("initializer", "mean", "variance", "bound"),
    [
        (initializers.normal(1, 2), 1, 4, None),
        (initializers.uniform(-1, 3), 1, 4 / 3, 2),
        (initializers.glorot_normal(), 0, 2 / (9 * 150), None),
        (initializers.glorot_uniform(), 0, 2 / (9 * 150), np.sqrt(6 / (9 * 150))),
        (initializers.he_normal(), 0, 2 / (9 * 50), None),
        (initializers.he_uniform(), 0, 2 / (9 * 50), np.sqrt(6 / (9 * 50))),
    ],
)
def test_distributions(initializer, mean, variance, bound):
    values = og.Graph().variable("w", shape=[100, 50, 3, 3], initializer=initializer, dtype="float64").value - mean
    assert abs(values.mean()) < 0.02 * np.sqrt(variance)
    assert values.var() == pytest.approx(variance, rel=0.03)
    assert np.abs(values).max() > 3.5 * values.std() if bound is None else np.abs(values).max() <= bound


def test_constant_and_orthogonal_initializers():
    g = og.Graph()
    assert g.variable("n", shape=[], initializer=initializers.ones(), dtype="int64").value == 1
    wide, tall = (g.variable("w", shape=s, initializer=initializers.orthogonal(2)).value for s in ([3, 2, 4], [9, 3]))
    near([wide.reshape(3, 8) @ wide.reshape(3, 8).T, tall.T @ tall], [4 * np.eye(3)] * 2)


@pytest.mark.parametrize(
    ("shape", "build", "message"),
    [
        ([None, None], lambda x: layers.linear(x, 3), "layer 'linear' .* need the size of its axis 1"),
        (None, lambda x: layers.linear(x, 3), "unknown rank"),
        ([None, 4], lambda x: layers.linear(x, 0), "features is 0"),
        ([None, 4], lambda x: layers.conv(x, 3, 3), "expected .batch, channels"),
        ([None, 4, 8, 8], lambda x: layers.conv(x, 6, 3, groups=4), "must divide"),
        ([None, 4, 8, 8], lambda x: layers.conv(x, 6, [3, 3, 3]), "one for each of 2 axes"),
        ([None, 4, 2, 2], lambda x: layers.conv(x, 6, 3), "layer 'conv'"),
        ([None, 4, 8], lambda x: layers.max_pool(x, 2, padding=2), "more than half"),
        ([None, 4, 6], lambda x: layers.attention(x, 4), "heads is 4"),
        ([None, 4], lambda x: layers.dropout(x, 1), "rate is 1"),
        ([None, 4], lambda x: layers.embedding(x, 5, 2), "expected ids"),
        ([], lambda x: x.graph.variable("w", shape=[2]), "a shape and an initializer"),
        ([], lambda x: x.graph.variable("w", shape=[2], initializer=initializers.orthogonal()), "two axes"),
        ([], lambda x: x.graph.variable("w", shape=[2], initializer=initializers.normal(), dtype="int32"), "float32"),
    ],
)
def test_misuse_is_refused_and_adds_nothing(shape, build, message):
    g = og.Graph()
    x = g.input("x", "float32", shape)
    with pytest.raises(og.InvalidArgumentError, match=message):
        build(x)
    assert g.operations == [x.operation]


def test_layers_follow_operators_on_pictures_of_a_free_size():
    g = og.Graph()
    h = og.layers.max_pool(og.layers.conv(g.input("x", "float32", [None, 1, 32, None]), 4, 3, padding=1), 2)
    assert h.shape == (None, 4, 16, None)
    assert og.ops.Resize(h, scales=np.float32([1, 1, 2, 2])).Y.shape == (None, 4, None, None)
    assert og.ops.ConvTranspose(h, np.ones((4, 6, 2, 2), np.float32), strides=[2, 2]).Y.shape == (None, 6, 32, None)
    assert og.ops.Range(0, g.input("n", "int64", []), 1).output.shape == (None,)


def test_an_untrained_batch_norm_is_live_again_in_a_saved_file():
    g = og.Graph()
    x = g.input("x", "float32", [None, 2])
    model = og.Model.load(g.to_model([x], og.layers.batch_norm(x, name="n")).to_bytes())
    og.Trainer(model, "mse", og.optim.SGD(0.1)).step(np.float32([[1, 2], [3, 6]]), np.zeros((2, 2), np.float32))
    np.testing.assert_allclose(model.weights["n.running_mean"], [0.2, 0.4], rtol=1e-6)
