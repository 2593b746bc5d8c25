import pickle
import signal
import sys
import threading

import numpy as np
import ongrad as og
import pytest
from building import linear_model, make_model, node, normal
from sklearn.metrics import log_loss, top_k_accuracy_score

X = normal(20, 4)
LABELS = X[:, :3].argmax(1)


def trainer_of(model=None, loss="cross_entropy", rate=0.3):
    return og.Trainer(model or linear_model(), loss, og.optim.SGD(rate))


def test_evaluating_gives_scikit_learns_metrics_and_changes_nothing():
    model, labels = linear_model(node("Softmax", ["h"], ["y"]), classes=8), np.arange(20) % 8
    before, scores = model.to_bytes(), model.run(X)["y"]
    found = trainer_of(model).evaluate(og.DataLoader(X, labels, 7), ["accuracy", "top5_accuracy"])
    accuracies = [top_k_accuracy_score(labels, scores, k=k) for k in (1, 5)]
    assert found == pytest.approx(
        {"loss": log_loss(labels, scores), "accuracy": accuracies[0], "top5_accuracy": accuracies[1]}
    )
    assert model.to_bytes() == before


def test_regression_metrics_and_ties():
    errors = linear_model().run(X)["y"] - 1
    found = trainer_of(loss="huber").evaluate(og.DataLoader(X, np.ones((20, 3)), 7), ["mae", "mse"])
    assert (found["mae"], found["mse"]) == pytest.approx((abs(errors).mean(), (errors**2).mean()))
    blank = make_model([node("MatMul", ["x", "w"], ["y"])], ["x"], ["y"], {"w": np.zeros((4, 3), np.float32)})
    assert trainer_of(blank).evaluate([(X, LABELS)], "accuracy")["accuracy"] == np.mean(LABELS == 0)


def test_validation_is_an_evaluation_after_each_epoch():
    trainer, held_out, seen = trainer_of(), og.DataLoader(X[15:], LABELS[15:], 2), []
    history = trainer.fit(
        og.DataLoader(X[:15], LABELS[:15], 4),
        3,
        validation=held_out,
        metrics="accuracy",
        on_epoch=lambda _: seen.append(trainer.evaluate(held_out, "accuracy")),
    )
    assert history.curves["validation_loss"] == [each["loss"] for each in seen]
    assert history.curves["validation_accuracy"] == [each["accuracy"] for each in seen]
    assert history.curves["learning_rate"] == [0.3] * 3
    assert history.curves["accuracy"][-1] > history.curves["accuracy"][0]
    assert history.losses == trainer_of().fit(og.DataLoader(X[:15], LABELS[:15], 4), 3).losses
    assert [len(panel.lines) for panel in history.plot().axes] == [2, 2]


@pytest.mark.parametrize("monitor", [None, "validation_accuracy"])
def test_early_stopping_keeps_the_best_weights(monitor):
    trainer, states = trainer_of(rate=0.5), []
    noisy = np.where(np.arange(20) % 3 == 0, (LABELS + 1) % 3, LABELS)
    history = trainer.fit(
        [(X, LABELS)],
        500,
        validation=[(X, noisy)],
        metrics="accuracy",
        monitor=monitor,
        patience=8,
        on_step=lambda _: states.append(trainer.model.to_bytes()),
    )
    best = np.argmax(history.curves[monitor]) if monitor else np.argmin(history.curves["validation_loss"])
    assert best > 0
    assert (history.stopped_early, history.best_epoch, len(history.losses)) == (True, best, best + 9)
    assert trainer.model.to_bytes() == states[best] != states[-1]


def test_a_callback_can_stop_it():
    loader = og.DataLoader(X, LABELS, 5)
    assert len(trainer_of().fit(loader, 9, on_epoch=lambda history: len(history.losses) == 2 and "stop").losses) == 2
    assert len(trainer_of().fit(loader, 9, on_step=lambda at: at.step == 6 and "stop").step_losses) == 6


def test_the_hosts_own_batches_and_a_mapped_array_train_as_a_loader_does(tmp_path):
    np.save(tmp_path / "x.npy", X)
    expected = trainer_of().fit(og.DataLoader(X, LABELS, 8, shuffle=False), 2).step_losses
    listed, epochs = [({"x": X[i : i + 8]}, LABELS[i : i + 8]) for i in (0, 8, 16)], []

    def generated(epoch):
        epochs.append(epoch)
        yield from ((inputs["x"].tolist(), labels) for inputs, labels in listed)

    mapped = og.DataLoader(np.load(tmp_path / "x.npy", mmap_mode="r"), LABELS, 8, shuffle=False)
    for batches in listed, generated, mapped:
        assert trainer_of().fit(batches, 2).step_losses == expected
    assert epochs == [0, 1]


def test_ctrl_c_leaves_a_trainer_that_can_go_on():
    trainer, loader, has_begun = trainer_of(), og.DataLoader(X, LABELS, 3), threading.Event()

    def interrupt():
        has_begun.wait()
        signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background jobs ignore it.
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        trainer.fit(loader, 10**9, on_step=lambda _: has_begun.set())
    epochs, unbroken = trainer.step_count // 7 + 2, trainer_of()
    assert trainer.fit(loader, epochs, resume=True) == unbroken.fit(og.DataLoader(X, LABELS, 3), epochs)
    assert trainer.model.to_bytes() == unbroken.model.to_bytes()


def test_a_bar_shows_only_on_a_terminal(capsys, monkeypatch):
    trainer_of().fit(og.DataLoader(X, LABELS, 5), 2)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    trainer_of().fit(og.DataLoader(X, LABELS, 5), 2)
    assert "8/8" in capsys.readouterr().err


def test_a_copy_serves_other_threads_while_the_model_trains():
    trainer, answers = trainer_of(), []
    serving = trainer.model.copy()
    thread = threading.Thread(target=lambda: answers.extend(serving.run(X)["y"].tobytes() for _ in range(300)))
    thread.start()
    trainer.fit(og.DataLoader(X, LABELS, 2), 30)
    thread.join()
    assert set(answers) == {linear_model().run(X)["y"].tobytes()} != {trainer.model.run(X)["y"].tobytes()}


@pytest.mark.parametrize(
    ("batches", "options", "message"),
    [
        (iter([(X, LABELS)]), {"epochs": 2}, "epoch 2 has no batches"),
        ([(X, LABELS)], {"epochs": 2, "validation": iter([(X, LABELS)])}, "the validation has no batches"),
        ([(X, LABELS)], {"validation": [(X, LABELS + 5)]}, "validation batch 1: .*out of range"),
        (X, {}, "expected a DataLoader, or batches"),
        ([X], {}, "expected the arguments of step"),
        ([(X, LABELS)], {"metrics": "f2"}, "unknown metric 'f2'"),
        ([(X, LABELS)], {"metrics": "mae"}, "needs a regression loss"),
        ([(X, LABELS)], {"monitor": "validation_loss"}, "expected one of 'loss'"),
        ([(X, LABELS)], {"patience": 0}, "patience is 0"),
        ([(X, LABELS)], {"checkpoint_every": 1}, "needs a checkpoint path"),
    ],
)
def test_misuse_is_refused(batches, options, message):
    with pytest.raises(og.Error, match=message):
        trainer_of().fit(batches, **options)


def test_the_total_of_batches_without_a_length_can_be_given():
    totals, batch = [], (normal(2, 4), normal(2, 3))
    trainer = og.Trainer(linear_model(), "mse", og.optim.SGD(0.1))
    trainer.fit(lambda _: [batch] * 2, 3, batches_per_epoch=2, on_step=lambda at: totals.append(at.total_steps))
    assert totals == [6] * 6


def test_each_history_of_on_epoch_stays_as_it_was():
    trainer, seen = og.Trainer(linear_model(), "mse", og.optim.SGD(0.01)), []
    loader = og.DataLoader(normal(8, 4), normal(8, 3), batch_size=4)
    whole = trainer.fit(loader, 3, validation=loader, on_epoch=seen.append)
    assert seen[-1] == whole == pickle.loads(pickle.dumps(seen[-1]))
    for epochs, history in enumerate(seen, 1):
        assert (history.losses, history.step_losses) == (whole.losses[:epochs], whole.step_losses[: 2 * epochs])
        assert history.curves == {name: curve[:epochs] for name, curve in whole.curves.items()}
