"""The moving average of the weights, Adagrad and Adadelta, against their formulas."""

import numpy as np
import ongrad as og
import pytest
from building import linear_model, normal

X, Y = normal(8, 4), normal(8, 3)


def path_of(optimizer):
    """Of a weight whose gradient is twice itself."""
    g = og.Graph()
    w = g.variable("w", np.float64([1, -2]))
    update = optimizer.minimize(w * w)
    return [g.run(update) or w.value for _ in range(5)]


def test_adagrad():
    w, total = np.float64([1, -2]), 0.2
    for step, found in enumerate(path_of(og.optim.Adagrad(0.3, 0.5, 0.1, 0.2, 1e-3))):
        total = total + (2.1 * w) ** 2
        w = w - 0.3 / (1 + 0.5 * step) * 2.1 * w / (np.sqrt(total) + 1e-3)
        np.testing.assert_allclose(found, w, rtol=1e-12)


def test_adadelta():
    w, squares, moves = np.float64([1, -2]), 0, 0
    for found in path_of(og.optim.Adadelta(2, 0.8, 1e-3, 0.1)):
        squares = 0.8 * squares + 0.2 * (2.1 * w) ** 2
        move = np.sqrt((moves + 1e-3) / (squares + 1e-3)) * 2.1 * w
        moves, w = 0.8 * moves + 0.2 * move**2, w - 2 * move
        np.testing.assert_allclose(found, w, rtol=1e-12)


def trainer(**options):
    return og.Trainer(linear_model(), "mse", og.optim.Adam(0.1), **options)


def test_the_average_starts_at_the_weights_of_the_first_update_and_resumes(tmp_path):
    current = trainer(average=0.75, accumulate=2.0)
    current.model.weights["w"] = expected = np.ones((4, 3), np.float32)
    for _ in range(3):
        np.testing.assert_allclose(current.averaged_model().weights["w"], expected, rtol=1e-6)
        current.fit([(X, Y)] * 2)
        expected = 0.75 * expected + 0.25 * current.model.weights["w"]
        current.save_checkpoint(tmp_path / "run.safetensors")
        current = trainer(average=0.75, accumulate=2)
        current.load_checkpoint(tmp_path / "run.safetensors")
    with pytest.raises(og.InvalidArgumentError, match="it has a moving average"):
        trainer().load_checkpoint(tmp_path / "run.safetensors")


def test_an_average_can_begin_at_a_checkpoint_without_one(tmp_path):
    plain, averaging = trainer(), trainer(average=0.5)
    averaging.step(X, 2 * Y)
    plain.step(X, Y)
    plain.save_checkpoint(tmp_path / "run.safetensors")
    averaging.load_checkpoint(tmp_path / "run.safetensors")
    averaging.step(X, Y)
    expected = (plain.model.weights["w"] + averaging.model.weights["w"]) / 2
    np.testing.assert_allclose(averaging.averaged_model().weights["w"], expected, rtol=1e-6)


def test_misuse_is_refused():
    with pytest.raises(og.InvalidArgumentError, match="keeps no average"):
        trainer().averaged_model()
    with pytest.raises(og.InvalidArgumentError, match="average is 1"):
        trainer(average=1)
    with pytest.raises(og.InvalidArgumentError, match="must be a whole number"):
        trainer(accumulate=2.5)
