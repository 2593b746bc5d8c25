import json
import threading

import numpy as np
import ongrad as og
import onnx
import pytest
from building import DATA, constant, declare, linear_model, make_model, node, normal, run_onnxruntime

OPTIMIZERS = json.loads((DATA / "optimizers.json").read_text())
X, LABELS = normal(6, 4), np.array([0, 2, 1, 1, 0, 2])


def sgd_trainer(model, loss="cross_entropy", rate=0.1, **options):
    return og.Trainer(model, loss, og.optim.SGD(rate), **options)


def cross_entropy(logits, labels):
    return np.mean(np.logaddexp.reduce(logits, axis=-1) - np.take_along_axis(logits, labels[..., None], -1)[..., 0])


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("network", ["mlp", "cnn", "resnet"])
def test_losses_and_weights_match_pytorch(network, optimizer):
    expected = np.load(DATA / f"{network}.npz")
    model = og.Model.load(DATA / f"{network}.onnx")
    entry = OPTIMIZERS[optimizer]
    trainer = og.Trainer(model, "cross_entropy", getattr(og.optim, entry["ongrad"])(**entry["settings"]))
    losses = [trainer.step({"x": expected[f"x{i}"]}, expected[f"y{i}"]) for i in range(4)]
    np.testing.assert_allclose(losses, expected[f"{optimizer}/losses"], rtol=1e-5)
    assert list(model.weights) == list(expected["names"])
    weights = np.concatenate([weight.ravel() for weight in model.weights.values()])
    np.testing.assert_allclose(weights, expected[f"{optimizer}/weights"], atol=1e-5)


@pytest.mark.parametrize("centered", [False, True])
@pytest.mark.parametrize("convention", ["optimizer_v2", "train_v1"])
def test_rmsprop_follows_tensorflows_formulas(convention, centered):
    weight, target = normal(1, 5, dtype=np.float64), np.zeros((1, 5))
    model = make_model(
        [node("Mul", ["x", "w"], ["y"])], [declare("x", np.float64)], [declare("y", np.float64)], {"w": weight}
    )
    optimizer = og.optim.RMSPropOptimizer(0.05, 0.8, 0.5, epsilon=1e-3, centered=centered, convention=convention)
    trainer = og.Trainer(model, "mse", optimizer)
    rms, mean, velocity = 1.0 if convention == "train_v1" else 1e-3, 0, 0
    for _ in range(5):
        trainer.step(np.ones((1, 5)), target)
        gradient = 2 * weight / 5
        rms += (gradient**2 - rms) * 0.2
        mean += (gradient - mean) * 0.2 * centered
        velocity = 0.5 * velocity + 0.05 * gradient / np.sqrt(rms - mean**2 + 1e-3 * (convention == "train_v1"))
        weight = weight - velocity
    np.testing.assert_allclose(model.weights["w"], weight, rtol=1e-12)


@pytest.mark.parametrize(
    "optimizer",
    [
        og.optim.RMSPropOptimizer(0.1, epsilon=0),
        og.optim.RMSPropOptimizer(0.1, epsilon=0, convention="torch"),
        og.optim.Adam(0.1, epsilon=0),
    ],
    ids=repr,
)
def test_a_zero_gradient_with_no_epsilon_leaves_the_weight_alone(optimizer):
    model = linear_model()
    before = model.weights["w"]
    og.Trainer(model, "cross_entropy", optimizer).step(np.zeros((6, 4)), LABELS)
    np.testing.assert_array_equal(model.weights["w"], before)


def test_mean_squared_error():
    model = linear_model()
    w, b, target = model.weights["w"], model.weights["b"], normal(6, 3)
    residual = X @ w + b - target
    assert sgd_trainer(model, "mse").step(X, target) == pytest.approx(np.mean(residual**2), rel=1e-6)
    np.testing.assert_allclose(model.weights["w"], w - 0.1 * 2 * X.T @ residual / residual.size, atol=1e-6)


def test_a_flat_target_is_not_broadcast_against_a_column():
    model = linear_model(classes=1)
    expected = np.mean((model.run(X)["y"][:, 0] - LABELS) ** 2)
    assert sgd_trainer(model, "mse").step(X, LABELS) == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize(
    "ending",
    [
        [node("Softmax", ["h"], ["y"])],
        [node("LogSoftmax", ["h"], ["y"])],
        [node("Softmax", ["h"], ["p"]), node("Identity", ["p"], ["y"])],
        [node("Transpose", ["h"], ["t"]), node("Softmax", ["t"], ["p"], axis=0), node("Transpose", ["p"], ["y"])],
    ],
)
def test_softmax_is_applied_once(ending):
    expected = cross_entropy(linear_model().run(X)["y"], LABELS)
    assert sgd_trainer(linear_model(*ending)).step(X, LABELS) == pytest.approx(expected, rel=1e-6)


def test_from_logits_overrides_the_search():
    model = linear_model(node("Softmax", ["h"], ["y"]))
    assert sgd_trainer(model, rate=0, from_logits=True).step(X, LABELS) == pytest.approx(
        cross_entropy(model.run(X)["y"], LABELS)
    )
    model = linear_model(node("Sigmoid", ["h"], ["y"]))
    expected = -np.log(model.run(X)["y"][np.arange(6), LABELS]).mean()
    assert sgd_trainer(model, from_logits=False).step(X, LABELS) == pytest.approx(expected)


@pytest.mark.parametrize(("shape", "axis"), [((2, 5, 3), 2), ((2, 3, 4, 5), 1), ((2, 3, 1, 1), 1)])
def test_labels_for_each_token_or_pixel(shape, axis):
    model = make_model([node("Add", ["x", "w"], ["y"])], ["x"], ["y"], {"w": np.zeros(1, np.float32)})
    logits = np.moveaxis(normal(*shape), axis, -1)
    labels = np.random.default_rng(0).integers(3, size=logits.shape[:-1])
    assert sgd_trainer(model).step(normal(*shape), labels) == pytest.approx(cross_entropy(logits, labels), rel=1e-6)


def test_an_ambiguous_class_axis_comes_from_the_softmax_or_the_caller():
    x, labels, stored = normal(2, 3, 3), np.array([[0, 1, 1], [2, 2, 0]]), {"w": np.zeros(1, np.float32)}
    expected = pytest.approx(cross_entropy(x.swapaxes(1, 2), labels), rel=1e-6)
    plain = make_model([node("Add", ["x", "w"], ["y"])], ["x"], ["y"], stored)
    with pytest.raises(og.InvalidArgumentError, match="set class_axis"):
        sgd_trainer(plain).step(x, labels)
    assert sgd_trainer(plain, class_axis=1).step(x, labels) == expected
    ending = make_model(
        [node("Add", ["x", "w"], ["h"]), node("LogSoftmax", ["h"], ["y"], axis=1)], ["x"], ["y"], stored
    )
    assert sgd_trainer(ending).step(x, labels) == expected


def test_sample_weights_multiply_the_rows():
    logits, weights = linear_model().run(X)["y"], np.arange(6)
    expected = sum(
        weight * cross_entropy(row, label) for weight, row, label in zip(weights, logits, LABELS, strict=True)
    )
    assert sgd_trainer(linear_model(), reduction="sum").step(X, LABELS, weights) == pytest.approx(expected, rel=1e-6)
    history = sgd_trainer(linear_model()).fit(og.DataLoader(X, LABELS, sample_weights=weights))
    assert history.losses == pytest.approx([expected / 6], rel=1e-6)


def test_train_chooses_by_name_and_pattern():
    model = og.Model.load(DATA / "mlp.onnx")
    before = dict(model.weights)
    trainer = sgd_trainer(model, train=["*.bias", "2.weight"])
    trainer.step(normal(6, 5), LABELS)
    changed = [name for name in before if not np.array_equal(before[name], model.weights[name])]
    assert changed == trainer.weight_names == ["0.bias", "2.weight", "2.bias"]


def test_a_weight_behind_another_output_is_reported_and_left_alone():
    nodes = [node("MatMul", ["x", "v"], ["aux"]), node("MatMul", ["x", "w"], ["y"])]
    model = make_model(nodes, ["x"], ["aux", "y"], {"v": normal(4, 2), "w": normal(4, 3)})
    trainer = og.Trainer(model, "cross_entropy", og.optim.AdamW(0.1), output="y")
    with pytest.warns(og.UnreachedWeightsWarning, match="'v'"):
        assert trainer.fit([(X, LABELS)]).unreached_weights == trainer.unreached_weights == ["v"]
    assert np.array_equal(model.weights["v"], normal(4, 2))
    assert not np.array_equal(model.weights["w"], normal(4, 3))
    with pytest.raises(og.NoGradientError, match="'v'"):
        sgd_trainer(model, output="y", train="v").step(X, LABELS)


def test_the_learning_rate_can_change_between_steps():
    slowed, slow = linear_model(), linear_model()
    trainer = sgd_trainer(slowed, rate=0)
    trainer.step(X, LABELS)
    trainer.learning_rate = 0.01
    trainer.step(X, LABELS)
    sgd_trainer(slow, rate=0.01).step(X, LABELS)
    assert trainer.learning_rate == 0.01
    assert slowed.to_bytes() == slow.to_bytes()


def batch_norm_model(variance=1, **attributes):
    stored = {
        "scale": np.ones(4, "f"),
        "bias": np.zeros(4, "f"),
        "mean": np.zeros(4, "f"),
        "var": np.full(4, variance, "f"),
    }
    outputs = ["y", "new_mean", "new_var"] if attributes.get("training_mode") else ["y"]
    return make_model([node("BatchNormalization", ["x", *stored], outputs, **attributes)], ["x"], ["y"], stored)


@pytest.mark.parametrize(
    ("training_mode", "variance", "override", "moves"),
    [
        (1, 2, None, True),
        (0, 2, None, False),
        (0, 2, "live", True),
        (1, 2, "frozen", False),
        (0, 1, None, True),
        (0, 1, "frozen", False),
    ],
)
def test_running_statistics(training_mode, variance, override, moves):
    """A variance of 1 with a mean of 0 has never seen data."""
    model = batch_norm_model(variance, training_mode=training_mode)
    assert list(model.weights) == ["scale", "bias"]
    sgd_trainer(model, batch_norm=override).step(X + 5, LABELS)
    expected = 0.9 * variance + 0.1 * X.var(0, ddof=int(variance == 1))  # PyTorch's rule for new ones, and else ONNX's
    np.testing.assert_allclose(model.weights["mean"], 0.1 * (X + 5).mean(0) * moves, rtol=1e-5)
    np.testing.assert_allclose(model.weights["var"], expected if moves else variance, rtol=1e-5)


def dropout_model():
    stored = {"w": np.ones((1, 1000), "f"), "ratio": np.float32(0.25), "training": True}
    return make_model(
        [node("Mul", ["x", "w"], ["h"]), node("Dropout", ["h", "ratio", "training"], ["y"])], ["x"], ["y"], stored
    )


def test_dropout_draws_a_new_mask_at_each_step_and_repeats_by_seed():
    def masks(seed):
        model = dropout_model()
        trainer = sgd_trainer(model, "mse", seed=seed)
        weights = [model.weights["w"]]
        for _ in range(2):
            trainer.step(np.ones((1, 1000)), np.zeros((1, 1000)))
            weights.append(model.weights["w"])
        return np.diff(weights, axis=0) != 0

    first, second = masks(0)
    assert 700 < first.sum() < 800
    assert 500 < (first & second).sum() < 625
    assert np.array_equal(masks(0), [first, second])
    assert not np.array_equal(masks(1)[0], first)


def test_dropout_on_a_tape_reuses_its_mask_and_is_off_in_inference():
    model, ones = dropout_model(), np.ones((1, 1000), np.float32)
    tape = model.forward(ones, training=True)
    np.testing.assert_allclose(np.unique(tape.outputs["y"]), [0, 4 / 3])
    np.testing.assert_array_equal(tape.backward({"y": ones})["w"], tape.outputs["y"])
    assert not np.array_equal(model.forward(ones, training=True).outputs["y"], tape.outputs["y"])
    np.testing.assert_array_equal(model.run(ones)["y"], ones)
    np.testing.assert_array_equal(run_onnxruntime(model.to_bytes(), {"x": ones})[0], ones)


def test_a_trained_residual_network_is_saved_for_inference(tmp_path):
    model = og.Model.load(DATA / "resnet.onnx")
    x = normal(6, 3, 8, 8)
    trainer = sgd_trainer(model)
    trainer.step(x, LABELS)
    model.save(tmp_path / "trained.onnx")
    onnx.checker.check_model(tmp_path / "trained.onnx", full_check=True)
    np.testing.assert_allclose(
        run_onnxruntime(tmp_path / "trained.onnx", {"x": x[:1]})[0], model.run(x)["logits"][:1], atol=1e-5
    )
    assert trainer.step(x, LABELS) > trainer.step(x, LABELS)


def test_fit_equals_stepping_through_the_loader():
    fitted, stepped = linear_model(), linear_model()
    seen = []
    history = sgd_trainer(fitted).fit(og.DataLoader(X, LABELS, batch_size=4, seed=3), epochs=2, on_step=seen.append)
    trainer, loader = sgd_trainer(stepped), og.DataLoader(X, LABELS, batch_size=4, seed=3)
    losses = [trainer.step(*batch) for _ in range(2) for batch in loader]
    assert history.step_losses == losses
    assert history.losses == pytest.approx([(4 * losses[i] + 2 * losses[i + 1]) / 6 for i in (0, 2)])
    assert seen == [og.Progress(epoch=i // 2, step=i + 1, total_steps=4, loss=loss) for i, loss in enumerate(losses)]
    assert fitted.to_bytes() == stepped.to_bytes()


def test_an_exception_in_the_callback_stops_fit_and_leaves_the_trainer_usable():
    def interrupt(progress):
        raise KeyboardInterrupt

    trainer, once = sgd_trainer(linear_model()), sgd_trainer(linear_model())
    with pytest.raises(KeyboardInterrupt):
        trainer.fit(og.DataLoader(X, LABELS, shuffle=False), epochs=100, on_step=interrupt)
    once.step(X, LABELS)
    assert trainer.step(X, LABELS) == once.step(X, LABELS)


def test_threads_take_turns_on_one_trainer():
    shared, alone = sgd_trainer(linear_model()), sgd_trainer(linear_model())

    def work(trainer, steps):
        for _ in range(steps):
            trainer.step(X, LABELS)
            trainer.model.run(X)

    threads = [threading.Thread(target=work, args=(shared, 200)) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    work(alone, 800)
    assert shared.model.to_bytes() == alone.model.to_bytes()


@pytest.mark.parametrize(
    ("schedule", "rates"),
    [
        (og.schedules.Constant(0.1), [0.1, 0.1, 0.1]),
        (og.schedules.InversePower(0.1, power=2), [0.1, 0.1 / 4, 0.1 / 9]),
        (og.schedules.InverseTime(0.1, half_life=2), [0.1, 0.1 * 2 / 3, 0.05]),
    ],
)
def test_a_schedule_equals_setting_the_rate_before_each_step(schedule, rates):
    x, labels = np.linspace(-1, 1, 20, dtype=np.float32).reshape(4, 5), np.arange(4)
    scheduled, by_hand = (
        og.Trainer(og.Model.load(DATA / "mlp.onnx"), "cross_entropy", og.optim.SGD(rate)) for rate in (schedule, 1)
    )
    for time, rate in enumerate(rates):
        assert scheduled.learning_rate == schedule.rate(time) == pytest.approx(rate)
        by_hand.learning_rate = rate
        assert scheduled.step(x, labels) == pytest.approx(by_hand.step(x, labels))
    scheduled.learning_rate = 0.5
    scheduled.step(x, labels)
    assert scheduled.learning_rate == 0.5


def test_a_schedule_is_checked():
    with pytest.raises(og.InvalidArgumentError, match="half_life"):
        og.schedules.InverseTime(0.1, half_life=0)


@pytest.mark.parametrize("ending", ["Clip", "QDQ"])
def test_probabilities_are_known_behind_a_clip_or_a_quantizer(ending):
    tail = {
        "Clip": [constant("low", np.float32(1e-7)), node("Clip", ["p", "low"], ["y"])],
        "QDQ": [
            constant("scale", np.float32(1 / 255)),
            node("QuantizeLinear", ["p", "scale"], ["levels"]),
            node("DequantizeLinear", ["levels", "scale"], ["y"]),
        ],
    }
    trainer = sgd_trainer(linear_model(node("Softmax", ["h"], ["p"]), *tail[ending]))
    assert trainer.summary()["reads"] == "probabilities"
    assert trainer.step(X, LABELS) == pytest.approx(sgd_trainer(linear_model()).step(X, LABELS), 0.02)


def test_a_fit_in_which_no_label_counts_is_refused():
    with pytest.raises(og.InvalidArgumentError, match="no label of epoch 1"):
        sgd_trainer(linear_model()).fit([(X, np.full(len(X), -100))])
