"""What a graph shares with a trainer: named losses, schedules and checkpoints."""

import numpy as np
import ongrad as og
import pytest
from building import normal
from ongrad import layers, ops


@pytest.mark.parametrize("ends_in_softmax", [False, True])
def test_cross_entropy_takes_soft_labels(ends_in_softmax):
    g, scores = og.Graph(), normal(5, 3)
    shares = np.float32(np.random.default_rng(0).dirichlet([1, 1, 1], 5))
    x, target = g.input("x", "float32", [None, 3]), g.input("target", "float32", [None, 3])
    loss = g.loss("cross_entropy", ops.Softmax(x) if ends_in_softmax else x, target)
    value, gradient = g.run([loss, *g.gradients(loss, x)], {x: scores, target: shares})
    chances = np.exp(scores) / np.exp(scores).sum(1, keepdims=True)
    assert loss.shape == ()
    assert value == pytest.approx(-(shares * np.log(chances)).sum(1).mean(), rel=1e-5)
    np.testing.assert_allclose(gradient, (chances - shares) / 5, atol=1e-6)
    with pytest.raises(og.InvalidArgumentError, match="which a model cannot hold"):
        g.to_model([x, target], loss)


def test_a_loss_takes_options_and_sample_weights():
    g = og.Graph()
    loss = g.loss("mse", g.variable("w", [1.0, 2.0]), [0.0, 0.0], [3.0, 0.5], reduction="sum")
    assert g.run(loss) == 3 * 1 + 0.5 * 4
    with pytest.raises(og.InvalidArgumentError, match="expected the output's shape"):
        g.loss("mse", g.output("w"), [0.0, 0.0, 0.0])


def test_a_schedule_counts_the_updates():
    g = og.Graph()
    w, optimizer = g.variable("w", np.float64(0)), og.optim.SGD(og.schedules.Step(1, every=2, factor=0.5))
    update, path = optimizer.minimize(-w), []
    for _ in range(5):
        g.run(update)
        path.append(float(g.run(w)))
    assert path == [1, 2, 2.5, 3, 3.25]
    assert [(each.operation.name, each.value) for each in optimizer.variables()] == [("SGD/schedule_step", 5)]


def network(width=4, trains=True):
    g = og.Graph(seed=3)
    x = g.input("x", "float32", [None, 3])
    y = layers.linear(layers.dropout(layers.batch_norm(layers.linear(x, width)), 0.5), 2)
    loss = g.loss("mse", y, normal(8, 2))
    update = og.optim.Adam(og.schedules.Cosine(0.1, 10)).minimize(loss) if trains else None
    return g, lambda count: [g.run([loss, update], {x: normal(8, 3)})[0] for _ in range(count)], g.to_model([x], y)


def test_a_checkpoint_resumes_bit_for_bit(tmp_path):
    (first, train_first, trained), (second, train_second, _) = network(), network()
    train_first(3)
    first.save_checkpoint(tmp_path / "run.safetensors")
    _, _, served = network(trains=False)
    served.load_weights(tmp_path / "run.safetensors")
    assert served.to_bytes() == trained.to_bytes()
    second.load_checkpoint(tmp_path / "run.safetensors")
    assert train_second(3) == train_first(3)


@pytest.mark.parametrize(
    ("other", "message"),
    [({"width": 5}, "it is of another graph"), ({"trains": False}, "build the optimizer's update")],
)
def test_a_checkpoint_of_another_graph_changes_nothing(other, message, tmp_path):
    (first, train, _), (second, _, model) = network(), network(**other)
    train(1)
    first.save_checkpoint(tmp_path / "run.safetensors")
    before = model.to_bytes()
    with pytest.raises(og.InvalidArgumentError, match=message):
        second.load_checkpoint(tmp_path / "run.safetensors")
    assert model.to_bytes() == before
