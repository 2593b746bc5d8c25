"""Named losses against PyTorch, and losses from operators or from the host against the named ones."""

import json

import numpy as np
import ongrad as og
import pytest
from building import DATA, constant, declare, linear_model, make_model, node, normal

CASES = json.loads((DATA / "losses.json").read_text())["losses"]
X, Y, LABELS = normal(6, 4), normal(6, 3), np.array([0, 2, 1, 1, 0, 2])


def sgd(model, loss=None, **options):
    return og.Trainer(model, loss, og.optim.SGD(1), **options)


def shifted(shape, *ending):
    """x + w, so that after a step at rate 1, -w is the gradient."""
    nodes = [node("Add", ["x", "w"], ["h"]), *(ending or [node("Identity", ["h"], ["y"])])]
    return make_model(nodes, [declare("x", np.float64)], [declare("y", np.float64)], {"w": np.zeros(shape)})


def assert_same_weights(model, other):
    for name, value in model.weights.items():
        np.testing.assert_allclose(value, other.weights[name], rtol=1e-4, atol=1e-6, err_msg=name)


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['loss']} {list(case['options'])}")
def test_the_value_and_gradient_are_pytorchs(case):
    output, target = np.array(case["output"]), np.array(case["target"])
    model = shifted(output.shape)
    if case["loss"] == "contrastive":  # The second pass must add nothing to the gradient.
        nodes = [node("Mul", ["w", "on"], ["part"]), node("Add", ["x", "part"], ["y"])]
        ports = [declare("x", np.float64), declare("on", np.float64)], [declare("y", np.float64)]
        model = make_model(nodes, *ports, {"w": np.zeros(output.shape)})
        output, target = {"x": output, "on": 1.0}, {"x": target, "on": 0.0}
    assert sgd(model, case["loss"], **case["options"]).step(output, target) == pytest.approx(case["value"], rel=1e-12)
    np.testing.assert_allclose(-model.weights["w"], case["gradient"], rtol=1e-10, atol=1e-12)


@pytest.mark.parametrize("loss", ["cross_entropy", "binary_cross_entropy", "mse", "l1", "huber", "cosine"])
def test_a_sample_weight_of_two_is_the_row_twice(loss):
    target = {"cross_entropy": LABELS, "binary_cross_entropy": Y > 0}.get(loss, Y)
    weighted, repeated, rows = linear_model(), linear_model(), [0, 0, 1, 2, 3, 5]
    first = sgd(weighted, loss).step(X, target, [2, 1, 1, 1, 0, 1])
    assert first == pytest.approx(sgd(repeated, loss).step(X[rows], target[rows]), rel=1e-5)
    assert_same_weights(weighted, repeated)


def test_sample_weights_for_each_token():
    x, labels = normal(2, 2, 3, dtype=np.float64), np.array([[0, 1], [2, 1]])
    weighted = sgd(shifted(3), reduction="sum").step(x, labels, [[1, 0], [1, 1]])
    assert weighted == pytest.approx(sgd(shifted(3), reduction="sum").step(x, [[0, -100], [2, 1]]))


def test_every_label_ignored_gives_zero_and_no_nan():
    model = linear_model()
    trainer = og.Trainer(model, "cross_entropy", og.optim.Adam(0.1))
    assert trainer.step(X, np.full(6, -100)) == 0
    assert model.to_bytes() == linear_model().to_bytes()
    assert not any(slot.any() for slot in trainer.get_slots().values())


COMPLEMENT = [
    node("Sigmoid", ["h"], ["p"]),
    node("Constant", [], ["one"], value_int=1),
    node("CastLike", ["one", "p"], ["unity"]),
    node("Sub", ["unity", "p"], ["q"]),
    node("Concat", ["q", "p"], ["y"], axis=1),
]


@pytest.mark.parametrize("loss", ["cross_entropy", "binary_cross_entropy"])
@pytest.mark.parametrize("ending", [[node("Sigmoid", ["h"], ["y"])], COMPLEMENT], ids=["sigmoid", "complement"])
def test_a_final_sigmoid_is_not_applied_twice_and_a_confident_mistake_still_learns(loss, ending):
    logits, labels, model = np.array([[900.0], [-2.0]]), np.array([0, 0]), shifted((2, 1), *ending)
    assert sgd(model, loss).step(logits, labels) == pytest.approx(np.logaddexp(0, logits).mean())
    np.testing.assert_allclose(model.weights["w"], [[-0.5], [-0.5 / (1 + np.exp(2))]])


@pytest.mark.parametrize(
    "ending",
    [
        [node("LogSoftmax", ["h"], ["p"]), node("Exp", ["p"], ["y"])],
        [
            node("Softmax", ["h"], ["p"]),
            node("Neg", ["h"], ["n"]),
            node("Softmax", ["n"], ["q"]),
            node("Mean", ["p", "q"], ["y"]),
        ],
    ],
    ids=["exp", "ensemble"],
)
def test_probabilities_that_are_made_otherwise_get_no_second_softmax(ending):
    model = linear_model(*ending)
    expected = -np.log(model.run(X)["y"][np.arange(6), LABELS]).mean()
    assert sgd(model).step(X, LABELS) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("activation", ["Softmax", "LogSoftmax", "Sigmoid"])
def test_probabilities_over_a_temperature_are_scores(activation):
    model = linear_model(node(activation, ["h"], ["p"]), constant("t", np.float32(0.1)), node("Div", ["p", "t"], ["y"]))
    scores = model.run(X)["y"].astype(np.float64)
    expected = np.mean(np.logaddexp.reduce(scores, axis=1) - scores[np.arange(6), LABELS])
    assert sgd(model).step(X, LABELS) == pytest.approx(expected, rel=1e-5)


def test_the_contrastive_loss_sends_both_sides_through_the_same_weights():
    x, other = normal(3, 4, dtype=np.float64), normal(3, 4, dtype=np.float64)[::-1] + 1

    def loss(w):
        a, b = ((side + w) / np.linalg.norm(side + w, axis=1, keepdims=True) for side in (x, other))
        scores = a @ b.T / 0.5
        return np.mean(np.logaddexp.reduce(scores, axis=1) - scores.diagonal())

    for target in other, {"x": other}:
        model = shifted(4)
        assert sgd(model, "contrastive", temperature=0.5).fit(og.DataLoader(x, target)).losses == [
            pytest.approx(loss(0))
        ]
        np.testing.assert_allclose(
            -model.weights["w"], [(loss(d) - loss(-d)) / 2e-6 for d in 1e-6 * np.eye(4)], rtol=1e-6
        )


def test_a_contrastive_batch_of_one_row_has_no_loss():
    assert sgd(linear_model(), "contrastive").step(X[:1], X[1:2]) == 0


def loss_of(names, formula):
    graph = og.Graph()
    inputs = [graph.input(name, "float32", None) for name in names]
    return graph.to_model(inputs, formula(*inputs))


@pytest.mark.parametrize("names", [["output", "target"], ["h", "target"], ["y", "wanted"]])
def test_a_loss_from_operators(names):
    built, named = linear_model(), linear_model()
    trainer = sgd(built, loss_of(names, lambda y, target: (y - target) * (y - target)))
    batch = ({"x": X, "wanted": Y}, None) if "wanted" in names else (X, Y)
    assert trainer.step(*batch, np.arange(6)) == pytest.approx(sgd(named, "mse").step(X, Y, np.arange(6)))
    assert_same_weights(built, named)


def test_a_loss_needs_no_target():
    built, named, own = linear_model(), linear_model(), linear_model(node("Mul", ["h", "h"], ["y"]))
    expected = pytest.approx(sgd(named, "mse").step(X, 0 * Y))
    assert sgd(built, loss_of(["output"], lambda y: y * y)).fit(og.DataLoader(X)).losses == [expected]
    assert sgd(own, "output").step(X) == expected
    assert_same_weights(built, named)
    assert_same_weights(own, named)


def test_three_passes_share_their_weights():
    model, others = linear_model(), {"near/x": X[::-1], "far/x": X + 1}
    w = model.weights["w"]
    loss = loss_of(["y", "near/y", "far/output"], lambda a, near, far: (a - near) * (a - far))
    first, second = X - others["near/x"], X - others["far/x"]
    assert sgd(model, loss).step({"x": X} | others) == pytest.approx(np.mean(first @ w * (second @ w)), abs=1e-6)
    np.testing.assert_allclose(w - model.weights["w"], (first.T @ second + second.T @ first) @ w / 18, atol=1e-5)


def test_the_variables_of_a_loss_train_and_are_checkpointed(tmp_path):
    graph = og.Graph()
    y, scale = graph.input("output", "float32", None), graph.variable("scale", np.float32(2))
    trainer = sgd(linear_model(), graph.to_model([y], y * scale))
    assert trainer.weight_names == ["w", "b", "loss/scale"]
    trainer.save_checkpoint(tmp_path / "run")
    trainer.step(X)
    assert scale.value == pytest.approx(2 - linear_model().run(X)["y"].mean())
    trainer.load_checkpoint(tmp_path / "run")
    assert scale.value == 2


@pytest.mark.parametrize("through_backward", [False, True])
def test_a_loss_in_the_hosts_code(through_backward):
    def normalizing():
        stored = {"w": normal(4, 3), "g": normal(3), "b": normal(3) + 1, "mean": normal(3) - 1, "var": normal(3) ** 2}
        nodes = [node("MatMul", ["x", "w"], ["h"]), node("BatchNormalization", ["h", "g", "b", "mean", "var"], ["y"])]
        model = make_model(nodes, ["x"], ["y"], stored)
        return model, og.Trainer(model, "mse", og.optim.SGD(0.1, 0.9), batch_norm="live", clip_norm=0.1)

    (hosted, trainer), (named, reference) = normalizing(), normalizing()
    for _ in range(2):
        tape = hosted.forward(X, batch_norm="live") if through_backward else trainer.forward(X)
        gradients = {"y": 2 * (tape.outputs["y"] - Y) / Y.size}
        trainer.apply(tape, tape.backward(gradients) if through_backward else gradients)
        reference.step(X, Y)
    np.testing.assert_allclose(hosted.run(X)["y"], named.run(X)["y"], rtol=1e-5)
    assert trainer.step_count == 2
    with pytest.raises(og.InvalidArgumentError, match="has changed since"):
        trainer.apply(tape, {"w": normal(4, 3)})


@pytest.mark.parametrize(
    ("gradients", "message"),
    [
        ({"y": Y * np.nan}, "the gradient of 'w'"),
        ({"w": normal(3, 4)}, r"the gradient of 'w' is float32 \[3, 4\]"),
        ({"v": Y}, "no tensor 'v'"),
        ({}, "no gradient for any"),
    ],
)
def test_bad_gradients_from_the_host_change_nothing(gradients, message):
    trainer = sgd(linear_model())
    with pytest.raises(og.Error, match=message):
        trainer.apply(trainer.forward(X), gradients)
    with pytest.raises(og.InvalidArgumentError, match="another model"):
        trainer.apply(linear_model().forward(X), {"y": Y})
    assert trainer.model.to_bytes() == linear_model().to_bytes()


@pytest.mark.parametrize(
    ("loss", "options", "batch", "message"),
    [
        ("cross_entropy", {"class_weights": [1, 2]}, (X, LABELS), "2 numbers; expected one for each of 3"),
        ("cross_entropy", {"class_weights": [1, -2, 1]}, (X, LABELS), "cannot be negative"),
        ("cross_entropy", {"label_smoothing": 2}, (X, LABELS), "label_smoothing is 2"),
        ("cross_entropy", {}, (X, Y), "is not a probability"),
        ("cross_entropy", {}, (X, np.ones((6, 3))), "is not 1"),
        ("binary_cross_entropy", {}, (X, np.full((6, 3), 2)), "expected 0 to 1"),
        ("binary_cross_entropy", {}, (X, LABELS), "expected numbers in the output's shape"),
        ("mse", {"temperature": 1}, (X, Y), "unknown option 'temperature'"),
        ("contrastive", {"temperature": 0}, (X, X), "temperature is 0"),
        ("contrastive", {}, (X,), "needs a target"),
        ("contrastive", {}, (X, {"z": X}), "the target: the model has no input 'z'"),
        ("contrastive", {}, (X, X[:2]), "the two sides"),
        ("output", {}, (X, Y), "takes no target"),
        (loss_of(["z"], lambda z: z * z), {}, (X,), "reads nothing of the model"),
        (loss_of(["y", "z"], lambda y, z: y * z), {}, (X,), "'z' is neither a tensor of the model nor in the batch"),
        (loss_of(["y"], lambda y: y * y), {}, (X, Y), "takes no target"),
    ],
)
def test_misuse_is_refused(loss, options, batch, message):
    with pytest.raises(og.Error, match=message):
        sgd(linear_model(), loss, **options).step(*batch)
