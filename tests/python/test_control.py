"""Freezing, groups, clipping, accumulation and schedules."""

import json

import numpy as np
import ongrad as og
import pytest
from building import DATA, declare, linear_model, make_model, node, normal

PYTORCH = json.loads((DATA / "losses.json").read_text())
X, LABELS = normal(6, 5), np.array([0, 2, 1, 1, 0, 2])


def perceptron():
    return og.Model.load(DATA / "mlp.onnx")


@pytest.mark.parametrize("run", PYTORCH["runs"], ids=lambda run: str(run["options"]))
def test_groups_and_clipping_under_a_schedule_match_pytorch(run):
    ports = [declare("x", np.float64)], [declare("y", np.float64)]
    model = make_model([node("Gemm", ["x", "w", "b"], ["y"])], *ports, {name: np.array(run[name]) for name in "wb"})
    optimizer = og.optim.AdamW(og.schedules.Cosine(0.1, 8), epsilon=0.1, weight_decay=0.2)
    groups = [{"weights": "b", "learning_rate": 0.3, "weight_decay": 0}]
    og.Trainer(model, "mse", optimizer, groups=groups, **run["options"]).fit([(run["x"], run["y"])], epochs=6)
    for name, expected in run["trained"].items():
        np.testing.assert_allclose(model.weights[name], expected, rtol=1e-10)


def test_a_norm_too_large_for_float32_is_still_clipped_to_the_limit():
    model = make_model([node("Mul", ["x", "w"], ["y"])], ["x"], ["y"], {"w": np.zeros(400, np.float32)})
    og.Trainer(model, "output", og.optim.SGD(1), reduction="sum", clip_norm=2).step(np.full(400, 4e18))
    np.testing.assert_allclose(model.weights["w"], -0.1, rtol=1e-5)


@pytest.mark.parametrize(
    ("name", "schedule"),
    [
        ("cosine", og.schedules.Cosine(0.4, 10, warmup_steps=4, final_rate=0.1)),
        ("linear", og.schedules.Linear(0.4, 10, warmup_steps=4, final_rate=0.1)),
        ("step", og.schedules.Step(0.4, 3, 0.5, warmup_steps=4)),
    ],
)
def test_schedules_match_pytorchs(name, schedule):
    assert [schedule.rate(time) for time in range(11)] == pytest.approx(PYTORCH["rates"][name])
    assert name == "step" or schedule.rate(10**6) == pytest.approx(0.1)


def test_freezing_leaves_weights_alone_and_saves_nothing_for_them():
    model = perceptron()
    trainer = og.Trainer(model, optimizer=og.optim.AdamW(0.1), freeze=["0.*", "2.bias"])
    assert len(trainer.forward(X).saved_tensors) <= len(model.forward(X).saved_tensors)
    trainer.step(X, LABELS)
    changed = [name for name, value in perceptron().weights.items() if (value != model.weights[name]).any()]
    assert changed == trainer.weight_names == ["2.weight"]
    assert list(trainer.get_slots()) == ["2.weight/m", "2.weight/v"]


def test_no_backward_pass_goes_through_frozen_layers():
    nodes = [node("MatMul", ["x", "v"], ["h"]), node("Sqrt", ["h"], ["root"]), node("MatMul", ["root", "w"], ["y"])]
    model, zeros = make_model(nodes, ["x"], ["y"], {"v": normal(5, 2), "w": normal(2, 3)}), np.zeros((6, 5))
    with pytest.raises(og.NotFiniteError, match="Sqrt"):
        og.Trainer(model, optimizer=og.optim.SGD(1)).step(zeros, LABELS)
    assert og.Trainer(model, optimizer=og.optim.SGD(1), freeze="v").step(zeros, LABELS) == pytest.approx(np.log(3))


@pytest.mark.parametrize("options", [{}, {"class_weights": [1, 5, 2]}, {"reduction": "sum"}, {"clip_norm": 0.1}])
def test_accumulated_batches_of_other_lengths_equal_the_joint_batch(options):
    x, labels = normal(3, 3, 4), np.array([[2, -100, -100], [-100, -100, -100], [0, 1, 1]])
    models = [make_model([node("MatMul", ["x", "w"], ["y"])], ["x"], ["y"], {"w": normal(4, 3)}) for _ in range(2)]
    joint, parts = (
        og.Trainer(model, "cross_entropy", og.optim.SGD(0.5, 0.9), accumulate=count, class_axis=2, **options)
        for model, count in zip(models, (1, 3), strict=True)
    )
    for _ in range(2):
        joint.step(x, labels)
        before = models[1].to_bytes()
        parts.step(x[:1, :1], labels[:1, :1])
        parts.step(x[1:2], labels[1:2])
        with pytest.raises(og.NotFiniteError):
            parts.step(x * np.nan, labels)
        assert models[1].to_bytes() == before
        parts.step(x[2:], labels[2:])
    assert parts.step_count == 2
    np.testing.assert_allclose(models[1].weights["w"], models[0].weights["w"], rtol=1e-5, atol=1e-6)


def test_an_epoch_ends_with_an_update_of_what_has_accumulated():
    joint, parts = perceptron(), perceptron()
    og.Trainer(joint, optimizer=og.optim.SGD(1)).fit(og.DataLoader(X, LABELS, 4, shuffle=False))
    og.Trainer(parts, optimizer=og.optim.SGD(1), accumulate=2).fit(og.DataLoader(X, LABELS, 2, shuffle=False))
    np.testing.assert_allclose(parts.weights["0.weight"], joint.weights["0.weight"], atol=1e-6)


def test_a_pattern_that_matches_nothing_lists_the_nearest_first():
    names = [f"layer.{i}.{part}.weight" for i in range(20) for part in ("query", "dense")]
    nodes = [node("MatMul", [f"h{i}", name], [f"h{i + 1}"]) for i, name in enumerate(names)]
    model = make_model(nodes, ["h0"], ["h40"], dict.fromkeys(names, normal(2, 2)))
    for option in "train", "freeze":
        with pytest.raises(og.UnknownNameError, match=r"the nearest are 'layer\.17\.query\.weight', "):
            og.Trainer(model, "mse", og.optim.SGD(1), **{option: "*17.Querry*"})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"freeze": "*"}, "leaves nothing to train"),
        ({"accumulate": 0}, "accumulate is 0"),
        ({"clip_norm": 0}, "clip_norm is 0"),
        ({"groups": [{"weights": "c"}]}, "no weight matches 'c'"),
        ({"groups": [{"weights": "b", "lr": 1}]}, "unknown option 'lr'"),
        ({"groups": [{"weights": "b", "learning_rate": -1}]}, "learning_rate is -1"),
        ({"groups": [{"weights": "*"}, {"weights": "b"}]}, "in no earlier group"),
        ({"groups": [{"weights": "b", "weight_decay": 1}]}, "which this optimizer lacks"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(og.Error, match=message):
        og.Trainer(linear_model(), "mse", og.optim.RMSPropOptimizer(0.1), **options)
