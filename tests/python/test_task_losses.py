"""CTC, focal and dice, against their definitions."""

import itertools

import numpy as np
import ongrad as og
import pytest
from building import normal


def softmax(x, axis):
    return np.exp(x) / np.exp(x).sum(axis, keepdims=True)


def assert_loss(name, formula, x, target, **options):
    """Also its gradient, by central differences."""
    found = og.evaluate_loss(name, x, target, **options)
    assert found.loss == pytest.approx(formula(x), rel=1e-9)
    steps = 1e-6 * np.eye(x.size).reshape(-1, *x.shape)
    slopes = [(formula(x + step) - formula(x - step)) / 2e-6 for step in steps]
    np.testing.assert_allclose(found.gradient.ravel(), slopes, atol=1e-7)


@pytest.mark.parametrize(("blank", "reduction"), [(0, "mean"), (2, "sum")])
def test_ctc_sums_over_every_alignment(blank, reduction):
    other = 2 - blank
    labels, x = [[1, other], [1, 1], [other], []], normal(4, 4, 3, dtype=np.float64)
    paths = np.array(list(itertools.product(range(3), repeat=4)))
    spelled = [[symbol for symbol, _ in itertools.groupby(path) if symbol != blank] for path in paths]

    def formula(x):
        chances = softmax(x, 2)[:, np.arange(4), paths].prod(2)
        terms = [
            -np.log(row[[each == label for each in spelled]].sum()) for row, label in zip(chances, labels, strict=True)
        ]
        return sum(terms) if reduction == "sum" else np.mean(np.divide(terms, [max(len(each), 1) for each in labels]))

    target = np.array([label + [-100] * (2 - len(label)) for label in labels])
    assert_loss("ctc", formula, x, target, blank=blank, reduction=reduction)


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ([[1, 2, 1, 2]], "the label of row 0 is longer than the output's 3 steps"),
        ([[1, 1, 2]], "needs 1 blanks between those that repeat"),
        ([[1, 0]], "but not the blank"),
        ([[3]], "expected 0 to 2"),
        ([1], r"\[batch, longest\]"),
    ],
)
def test_ctc_refuses_a_label_that_no_path_spells(target, message):
    with pytest.raises(og.InvalidArgumentError, match=message):
        og.evaluate_loss("ctc", normal(1, 3, 3), target)


def test_ctc_does_not_apply_softmax_twice_and_stays_finite_on_long_inputs():
    g, x, target = og.Graph(), 5 * normal(2, 2000, 5), np.arange(600).reshape(2, 300) % 4 + 1
    given = g.input("x", "float32", [None, None, 5])
    model = g.to_model([given], og.ops.Softmax(given + g.variable("b", np.zeros(5, np.float32))))
    expected = og.evaluate_loss("ctc", np.float64(x), target).loss
    assert og.Trainer(model, "ctc", og.optim.SGD(0.1)).step(x, target) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(("alpha", "gamma"), [(0.25, 2), (0.6, 0.5), (-1, 0)])
def test_focal(alpha, gamma):
    target = np.float64(normal(3, 4) > 0.3)

    def formula(x):
        right = np.where(target, 1, -1) * x
        weights = np.where(target, alpha, 1 - alpha) if alpha >= 0 else 1
        return np.mean(weights * np.logaddexp(0, -right) / (1 + np.exp(right)) ** gamma)

    assert_loss("focal", formula, 3 * normal(4, 3, dtype=np.float64).T, target, alpha=alpha, gamma=gamma)
    assert np.isfinite(og.evaluate_loss("focal", 1e4 * normal(3, 4), target, alpha=alpha, gamma=gamma).gradient).all()


@pytest.mark.parametrize("channels", [3, 1])
def test_dice_spans_the_batch_and_takes_a_mask_of_one_channel(channels):
    labels = np.array([[[0, 1, -100, 1], [1, 1, 0, 0]], [[0, 0, 0, 1], [-100, 0, 1, 0]]])

    def formula(x):
        x = x if channels > 1 else np.concatenate([0 * x, x], 1)
        p, t = np.moveaxis(softmax(x, 1), 1, -1)[labels >= 0], np.eye(x.shape[1])[labels[labels >= 0]]
        return 1 - np.mean((2 * (p * t).sum(0) + 1) / (p.sum(0) + t.sum(0) + 1))

    assert_loss("dice", formula, normal(2, channels, 2, 4, dtype=np.float64), labels)
    with pytest.raises(og.InvalidArgumentError, match="no sample weights"):
        og.evaluate_loss("dice", normal(2, channels, 2, 4), labels, [1, 2])


def test_ctc_takes_labels_of_different_lengths_and_refuses_padded_inputs():
    g = og.Graph()
    x = g.input("x", "float32", [None, None, 3])
    trainer = og.Trainer(g.to_model([x], og.layers.linear(x, 4)), "ctc", og.optim.SGD(0.1))
    rows, padded = np.random.default_rng(0).random((2, 5, 3), np.float32), np.array([[1, 2], [3, -100]])
    assert trainer.evaluate(og.DataLoader(rows, [[1, 2], [3]])) == trainer.evaluate(og.DataLoader(rows, padded))
    with pytest.raises(og.InvalidArgumentError, match="padded the inputs"):
        trainer.evaluate(og.DataLoader({"x": [rows[0], rows[1, :3]]}, padded, mask=""))
