"""Training towards what a teacher makes of the same inputs."""

import numpy as np
import ongrad as og
import pytest
from building import constant, linear_model, make_model, node, normal

X = normal(12, 4)


def teacher_with(*last_nodes):
    teacher = linear_model(*last_nodes)
    teacher.weights["w"] = normal(3, 4).T
    return teacher


def logits_of(model):
    return (X @ model.weights["w"] + model.weights["b"]).astype(np.float64)


def log_softmax(z):
    return z - np.logaddexp.reduce(z, axis=1, keepdims=True)


@pytest.mark.parametrize("ending", ["Identity", "Softmax", "LogSoftmax"])
@pytest.mark.parametrize("temperature", [1, 3])
def test_the_loss_is_the_divergence_of_the_softened_classes(ending, temperature):
    model, teacher = linear_model(node(ending, ["h"], ["y"])), teacher_with(node("Softmax", ["h"], ["y"]))
    own, taught = (log_softmax(logits_of(each) / temperature) for each in (model, teacher))
    bias = model.weights["b"]
    trainer = og.Trainer(model, "distillation", og.optim.SGD(1), teacher=teacher, temperature=temperature)
    assert trainer.evaluate([(X,)], "accuracy")["accuracy"] == pytest.approx(np.mean(own.argmax(1) == taught.argmax(1)))
    assert trainer.step(X) == pytest.approx(temperature**2 * (np.exp(taught) * (taught - own)).sum(1).mean(), 1e-5)
    np.testing.assert_allclose(
        bias - model.weights["b"], temperature * (np.exp(own) - np.exp(taught)).mean(0), atol=1e-6
    )


def test_the_default_is_mse_against_a_copy_of_the_teacher_in_inference_mode():
    model, teacher = linear_model(), teacher_with(constant("on", True), node("Dropout", ["h", "", "on"], ["y"]))
    expected = logits_of(teacher)
    trainer = og.Trainer(model, optimizer=og.optim.SGD(0.3), teacher=teacher)
    teacher.weights["w"] = np.zeros((4, 3))
    assert np.mean((logits_of(model) - expected) ** 2) == pytest.approx(trainer.step(X), 1e-5)
    trainer.fit(og.DataLoader(X), 300)
    np.testing.assert_allclose(logits_of(model), expected, atol=1e-3)
    assert not teacher.weights["w"].any()


def test_mistakes_are_named():
    def trainer(loss, teacher):
        return og.Trainer(linear_model(), loss, og.optim.SGD(1), teacher=teacher)

    for call, message in [
        (lambda: trainer("distillation", None), "needs a teacher"),
        (lambda: trainer("cross_entropy", linear_model()), "such as 'distillation'"),
        (lambda: trainer(linear_model(), linear_model()), "takes a named loss"),
        (lambda: trainer("mse", make_model([node("Relu", ["z"], ["y"])], ["z"], ["y"])), "teacher's input 'z'"),
        (lambda: trainer("mse", linear_model()).step(X, X[:, :3]), "a batch can have none"),
        (lambda: trainer("distillation", linear_model(classes=5)).step(X), "same classes"),
        (lambda: trainer("mse", linear_model(features=5)).step(X), "the teacher: input 'x'"),
    ]:
        with pytest.raises(og.InvalidArgumentError, match=message):
            call()
