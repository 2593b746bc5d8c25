"""F1, IoU and AUC, against scikit-learn on all the data at once."""

import numpy as np
import ongrad as og
import pytest
from building import normal
from sklearn.metrics import f1_score, jaccard_score, roc_auc_score
from test_distributed import assert_like_one_process

RANDOM = np.random.default_rng(0)


def trainer_for(x, loss, rate=0, **options):
    """Its model starts as the identity."""
    g = og.Graph()
    given = g.input("x", "float32", [None, *x.shape[1:]])
    model = g.to_model([given], given + g.variable("b", np.zeros(x.shape[1:], np.float32)))
    return og.Trainer(model, loss, og.optim.SGD(rate), **options)


def measured(x, loss, labels, metrics):
    found = trainer_for(x, loss).evaluate(og.DataLoader(x, labels, batch_size=7, shuffle=False), metrics)
    return [found[name] for name in metrics]


def macro(labels, chosen):
    return [score(labels, chosen, average="macro", zero_division=0) for score in (f1_score, jaccard_score)]


@pytest.mark.parametrize("loss", ["cross_entropy", "dice"])
def test_pixels_with_ignored_labels_and_an_absent_class(loss):
    x, labels = normal(20, 5, 3, 2), RANDOM.choice([0, 1, 2, -100], (20, 3, 2))
    x[:, 4] = -50
    expected = macro(labels[labels >= 0], x.argmax(1)[labels >= 0])
    assert measured(x, loss, labels, ["f1", "iou"]) == pytest.approx(expected)


@pytest.mark.parametrize("loss", ["binary_cross_entropy", "focal"])
@pytest.mark.parametrize("shape", [(30, 1), (30, 4), (30, 1, 2, 3)])
def test_yes_or_no_and_many_labels(loss, shape):
    x, labels = normal(*shape), np.float32(RANDOM.random(shape) < 0.3)
    x[:, 3:], labels[:, 3:] = -1, 0
    expected = macro(labels, x > 0) if shape[1] > 1 else macro(labels.ravel(), x.ravel() > 0)
    assert measured(x, loss, labels, ["f1", "iou"]) == pytest.approx(expected)


def test_auc_with_ties_and_batches_of_one_class():
    labels = np.int64(np.arange(40) >= 25)
    x = np.round(normal(40, 2) + np.float32(labels[:, None] * [0, 1]))
    assert measured(x, "cross_entropy", labels, ["auc"]) == pytest.approx([roc_auc_score(labels, x[:, 1] - x[:, 0])])
    assert measured(40 * x[:, 1], "binary_cross_entropy", labels, ["auc"]) == pytest.approx(
        [roc_auc_score(labels, x[:, 1])]
    )


@pytest.mark.parametrize(
    ("classes", "loss", "labels", "metric", "message"),
    [
        (3, "cross_entropy", [0, 1], "auc", "is for two classes"),
        (2, "cross_entropy", [0, 0], "auc", "no example of class 1"),
        (1, "mse", [0.0, 1.0], "f1", "needs a loss of classes"),
    ],
)
def test_a_metric_without_meaning_is_refused(classes, loss, labels, metric, message):
    with pytest.raises(og.InvalidArgumentError, match=message):
        measured(normal(2, classes), loss, np.array(labels), [metric])


X, LABELS = normal(30, 2), np.int64(normal(30) > 0.5)


def curves(ranks=None, **options):
    loader = og.DataLoader(X, LABELS, batch_size=4, communicator=ranks)
    trainer = trainer_for(X, "cross_entropy", 0.1, communicator=ranks)
    return trainer.fit(loader, 3, validation=loader, metrics=["f1", "iou", "auc"], **options)


def test_ranks_measure_their_joint_data():
    assert_like_one_process(3, lambda ranks: curves(ranks).curves)


def test_a_cancelled_fit_saves_its_checkpoint_and_resumes_its_metrics(tmp_path):
    options = {"checkpoint": tmp_path / "run.safetensors", "resume": True}
    assert curves(on_step=lambda at: "cancel" if at.step == 5 else None, **options).cancelled
    steps = []

    def interrupt(at):
        steps.append(at.step)
        if at.step == 11:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        curves(on_step=interrupt, **options)
    assert curves(on_step=interrupt, **options) == curves()
    assert steps == list(range(6, 25))


def test_the_best_epoch_has_the_highest_score():
    history = curves(monitor="validation_f1")
    assert len(set(history.curves["validation_f1"])) > 1
    assert history.best_epoch == np.argmax(history.curves["validation_f1"])
