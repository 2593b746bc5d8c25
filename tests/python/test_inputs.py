"""Inputs without rows, inputs with defaults, and what the signature says of them."""

import numpy as np
import ongrad as og
import pytest
from building import assert_runs_as_onnxruntime, load, normal, parse

X, TARGET = normal(8, 4), normal(8, 3)


def scaled(setting):
    body = "a = MatMul(x, w) b = ReduceSum(setting) y = Mul(a, b)"
    text = f"({setting} setting, float[N,4] x) => (float[N,3] y) {{ {body} }}"
    return load(parse(text, w=normal(4, 3)))


def assert_fit_takes(model, data, target, batches):
    by_hand, fitted = (og.Trainer(model.copy(), "mse", og.optim.SGD(0.01)) for _ in range(2))
    expected = [by_hand.step(inputs, target[i : i + 4]) for inputs, i in zip(batches, (0, 4), strict=True)]
    assert fitted.fit(og.DataLoader(data, target, batch_size=4, shuffle=False)).step_losses == expected


@pytest.mark.parametrize("shape", [(), (1,), (3,), (8,), (20,), (3, 2)])
def test_an_input_without_a_batch_axis_goes_whole(shape):
    model, setting = scaled(f"float{list(shape) or ''}"), normal(*shape)
    assert_fit_takes(
        model, {"setting": setting, "x": X}, TARGET, [{"setting": setting, "x": x} for x in np.split(X, 2)]
    )
    assert not model.inspect()["notes"]
    og.quant.prepare(model, og.DataLoader({"x": X, "setting": setting}, batch_size=4))


def test_iterating_knows_no_model_so_only_a_scalar_goes_whole():
    [(inputs, _), _] = og.DataLoader({"x": X, "rate": np.int64(16000)}, TARGET, batch_size=4)
    assert (inputs["x"].shape, inputs["rate"].tolist()) == ((4, 4), 16000)
    with pytest.raises(og.InvalidArgumentError, match=r"input 'mask' is float32 \[4\]; expected 8 rows"):
        list(og.DataLoader({"x": X, "mask": normal(4)}, TARGET, batch_size=4))


def test_an_input_with_a_batch_axis_and_too_few_rows_is_refused():
    trainer = og.Trainer(scaled("float[N,3]"), "mse", og.optim.SGD(0.1))
    with pytest.raises(og.InvalidArgumentError, match=r"input 'setting'.*expected 8 rows"):
        trainer.fit(og.DataLoader({"x": X, "setting": normal(1, 3)}, TARGET, batch_size=4))
    assert trainer.step_count == 0


@pytest.mark.parametrize("steps", [5, 8])
def test_a_sequence_with_time_first_and_a_state_are_cut_along_their_batch_axis(steps):
    text = """(float[T,N,2] x, float[1,N,3] state) => (float[N,3] y) {
        all, last = GRU<hidden_size=3>(x, w, r, "", "", state)
        y = Squeeze(last, axes)
    }"""
    model = load(parse(text, w=normal(1, 9, 2), r=normal(1, 9, 3), axes=[0]))
    data = {"x": normal(steps, 8, 2), "state": normal(1, 8, 3)}
    assert_fit_takes(model, data, TARGET, [{name: value[:, i : i + 4] for name, value in data.items()} for i in (0, 4)])


def with_default():
    text = (
        "(float[N,4] x, float temperature, float[4,3] w) => (float[N,3] y) { a = MatMul(x, w) y = Div(a, temperature) }"
    )
    return parse(text, temperature=np.float32(4), w=normal(4, 3))


def test_an_input_that_has_an_initializer_can_be_fed():
    model = load(with_default())
    assert model.inputs == ["x"]
    for more in {}, {"temperature": np.array(2, np.float32)}, {"w": normal(5, 3)[1:]}, {}:
        assert_runs_as_onnxruntime(with_default(), {"x": X} | more)
        np.testing.assert_allclose(
            model.run({"x": X} | more)["y"], X @ more.get("w", normal(4, 3)) / more.get("temperature", 4), atol=1e-5
        )


def test_a_trainer_takes_a_setting_but_not_a_weight_that_it_trains():
    trainer = og.Trainer(load(with_default()), "mse", og.optim.SGD(0))
    history = trainer.fit(og.DataLoader({"x": X, "temperature": np.float32(2)}, TARGET))
    assert history.losses[0] == pytest.approx(np.mean((X @ normal(4, 3) / 2 - TARGET) ** 2), rel=1e-5)
    with pytest.raises(og.InvalidArgumentError, match="'w' is a weight that trains"):
        trainer.step({"x": X, "w": normal(4, 3)}, TARGET)


def test_the_signature_keeps_the_names_of_dimensions():
    model = load(parse("(float[batch,?,3] x) => (float[batch,steps,3] y) { y = Relu(x) }"))
    names = [port["dimension_names"] for ports in model.copy().signature().values() for port in ports]
    assert names == [["batch", None, None], ["batch", "steps", None]]


def test_a_mask_over_the_steps_goes_whole_even_if_it_has_as_many_rows():
    text = "(float[N,T,4] x, float[T,T] mask) => (float[N,T,3] y) { a = MatMul(x, w) y = MatMul(mask, a) }"
    model, x, mask = load(parse(text, w=normal(4, 3))), normal(8, 8, 4), normal(8, 8)
    assert_fit_takes(model, {"x": x, "mask": mask}, normal(8, 8, 3), [{"x": x, "mask": mask} for x in np.split(x, 2)])


def time_first(result):
    text = f"(float[T,N,4] x) => (float[{result}] y) {{ a = GRU<hidden_size=3>(x, w, r) y = Squeeze(a, axis) }}"
    model = load(parse(text, w=normal(1, 9, 4), r=normal(1, 9, 3), axis=[1]))
    return model, og.Trainer(model, "mse", og.optim.SGD(0))


def test_a_time_first_target_is_cut_along_its_batch():
    (model, trainer), x = time_first("T,N,3"), normal(8, 8, 4)
    assert trainer.fit(og.DataLoader(x, model.run(x)["y"], batch_size=3)).losses[0] < 1e-12


@pytest.mark.parametrize(("result", "steps"), [("T,N,3", 5), ("?,?,3", 8)])
def test_a_loader_never_shuffles_the_steps(result, steps):
    with pytest.raises(og.InvalidArgumentError, match="list of batches"):
        time_first(result)[1].fit(og.DataLoader(normal(steps, 8, 4), normal(steps, 8, 3)))
