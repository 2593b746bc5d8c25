"""What a float32 step skips or fuses, against the same model in float64, which takes none of those paths."""

from pathlib import Path

import numpy as np
import ongrad as og
import pytest
from building import declare, make_model, node, normal


def trained(build, dtype, batches, optimizer=None, **options):
    model = build(dtype)
    trainer = og.Trainer(model, "cross_entropy", optimizer or og.optim.SGD(0.1), **options)
    with og.Profiler() as profiler:
        losses = [trainer.step(*batch) for batch in batches]
    return [np.array(losses), *(model.weights[name] for name in model.weights)], profiler.rows


def assert_as_in_float64(build, *arguments, **options):
    (found, rows), (expected, _) = (trained(build, each, *arguments, **options) for each in (np.float32, np.float64))
    for got, want in zip(found, expected, strict=True):
        np.testing.assert_allclose(got, want, atol=2e-5 * np.abs(want).max())
    return rows


def tagger(dtype):
    nodes = [node("Gather", ["table", "x"], ["e"]), node("MatMul", ["e", "w"], ["h"]), node("Tanh", ["h"], ["t"])]
    weights = {"table": normal(4000, 32), "w": normal(32, 32) / 6, "v": normal(32, 40) / 6}
    return make_model(
        [*nodes, node("MatMul", ["t", "v"], ["y"])],
        [declare("x", np.int64, ["n", "t"])],
        [declare("y", dtype)],
        {name: value.astype(dtype) for name, value in weights.items()},
    )


def tagged_texts():
    random = np.random.default_rng(0)
    shapes = [(3, 17), (3, 17), (2, 33), (3, 17)]
    return [
        (random.integers(-20, 20, shape), np.where(random.random(shape) < 0.5, -100, random.integers(40, size=shape)))
        for shape in shapes
    ]


@pytest.mark.parametrize("options", [{}, {"clip_norm": 0.1}, {"label_smoothing": 0.1}])
def test_rows_without_a_label_and_words_that_repeat(options):
    assert_as_in_float64(tagger, tagged_texts(), **options)


@pytest.mark.parametrize(
    "optimizer",
    [og.optim.SGD(0.1), og.optim.SGD(0.1, weight_decay=0.1), og.optim.SGD(0.1, 0.9), og.optim.AdamW(0.01)],
)
def test_a_sparse_gradient_gives_the_bits_of_the_dense_one(optimizer):
    sparse, rows = trained(tagger, np.float32, tagged_texts(), optimizer=optimizer)
    assert max(row.bytes / row.calls for row in rows if row.kernel == "check") < 4000 * 32
    # An accumulated gradient is dense.
    model = tagger(np.float32)
    trainer = og.Trainer(model, "cross_entropy", optimizer, accumulate=2)
    for batch in tagged_texts():
        trainer.step(*batch)
        trainer.flush()
    for got, name in zip(sparse[1:], model.weights, strict=True):
        np.testing.assert_array_equal(got, model.weights[name])


@pytest.mark.parametrize("activation", ["Sigmoid", "HardSigmoid"])
@pytest.mark.parametrize("gain_shape", [(12, 1, 1), (2, 12, 1, 1), (1, 1, 1, 1), (12, 1), (12,)])
def test_group_norm_as_pytorch_exports_it(activation, gain_shape):
    def build(dtype):
        nodes = [
            node("Conv", ["x", "w"], ["c"], pads=[1] * 4),
            node("Reshape", ["c", "grouped"], ["g"]),
            node("InstanceNormalization", ["g", "scale", "bias"], ["n"]),
            node("Shape", ["c"], ["shape"]),
            node("Reshape", ["n", "shape"], ["r"]),
            node("Mul", ["r", "gain"], ["m"]),
            node("Add", ["m", "shift"], ["z"]),
            node(activation, ["z"], ["s"], **({"alpha": 1 / 6} if activation == "HardSigmoid" else {})),
            node("Mul", ["z", "s"], ["a"]),
            node("Resize", ["a", "", "scales"], ["y"], mode="linear"),
        ]
        weights = {"w": normal(12, 3, 3, 3), "scale": normal(4), "bias": normal(4) + 1}
        weights |= {"gain": normal(*gain_shape), "shift": normal(12, 1, 1)}
        stored = {name: value.astype(dtype) for name, value in weights.items()}
        stored |= {"grouped": [0, 4, -1], "scales": np.float32([1, 1, 2, 1.5])}
        return make_model(nodes, [declare("x", dtype)], [declare("y", dtype)], stored)

    batch = normal(2, 3, 12, 12), np.random.default_rng(0).integers(12, size=(2, 24, 18))
    assert {"normalization", "resampling"} <= {row.kernel for row in assert_as_in_float64(build, [batch] * 2)}


def test_a_flat_image_normalizes_to_its_shift():
    weights = {"scale": normal(8), "shift": normal(8) + 1}
    model = make_model([node("InstanceNormalization", ["x", *weights], ["y"], epsilon=1e-9)], ["x"], ["y"], weights)
    y = model.run({"x": np.full((2, 8, 5, 5), 255, np.float32)})["y"]
    np.testing.assert_array_equal(y, np.broadcast_to(weights["shift"][:, None, None], y.shape))


def test_bfloat16_is_used_where_the_summary_says_so():
    used = og.Trainer(tagger(np.float32), "cross_entropy", og.optim.SGD(0.1), precision="bfloat16").summary()[
        "precision"
    ]
    assert used in ("bfloat16", "float32")
    if Path("/proc/cpuinfo").exists() and "bf16" not in Path("/proc/cpuinfo").read_text():
        assert used == "float32"
    mixed, full = (trained(tagger, np.float32, tagged_texts(), precision=name)[0] for name in ("bfloat16", "float32"))
    assert np.array_equal(mixed[0], full[0]) == (used == "float32")
    for got, want in zip(mixed, full, strict=True):
        assert got.dtype == want.dtype
        np.testing.assert_allclose(got, want, atol=np.abs(want).max() / 256)


def test_an_unknown_precision_is_refused():
    with pytest.raises(og.Error, match="unknown precision 'float16'; expected 'float32' or 'bfloat16'"):
        og.Trainer(tagger(np.float32), "cross_entropy", og.optim.SGD(0.1), precision="float16")
