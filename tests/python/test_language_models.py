"""Decoders: the inputs that are filled in, the next token's loss, and what is refused."""

import numpy as np
import ongrad as og
import pytest
from building import load, normal, parse, run_onnxruntime
from decoders import (
    LABELS,
    POSITIONS,
    TEXTS,
    assert_same_logits,
    built_decoder,
    exported_decoder,
    runtime_logits,
    surprises,
    with_every_input,
)

FILES = {
    "built": built_decoder,
    "4-bit": lambda **options: built_decoder(True, **options),
    "windows and a cap": lambda **options: built_decoder(local_window_size=3, softcap=1.0, **options),
    "exported": exported_decoder,
    "with no caches": lambda **options: exported_decoder(has_caches=False, **options),
}
LEFT_PADDED = {name: np.stack([rows[0], np.roll(rows[1], 3)]) for name, rows in TEXTS.items()}


@pytest.fixture(params=FILES)
def make_file(request):
    return FILES[request.param]


def trainer_of(proto, loss="next_token", **options):
    return og.Trainer(load(proto), loss, og.optim.SGD(0.5), **options)


def shifted(labels):
    return np.pad(labels[:, 1:], ((0, 0), (0, 1)), constant_values=-100)


def random_texts(rows, steps, vocabulary):
    """The second half of each text has labels, and the texts get shorter."""
    ids = np.random.default_rng(1).integers(vocabulary, size=(rows, steps))
    mask = np.int64(np.arange(steps) < steps - 9 * np.arange(rows)[:, None])
    return {"input_ids": ids, "attention_mask": mask}, np.where(
        (mask == 1) & (np.arange(steps) > steps // 2), ids, -100
    )


def test_caches_and_positions_are_filled_in(make_file):
    proto = make_file()
    model = load(proto)
    assert_same_logits(model.run(TEXTS)["logits"], runtime_logits(proto))
    assert_same_logits(model.forward(TEXTS, wrt=[]).outputs["logits"], runtime_logits(proto))
    np.testing.assert_allclose(model.run(TEXTS["input_ids"][:1])["logits"], runtime_logits(proto)[:1], atol=2e-5)


@pytest.mark.parametrize("make", [built_decoder, exported_decoder])
def test_a_cached_step_goes_on_from_the_earlier_tokens(make):
    proto, ids = make(), TEXTS["input_ids"][:1]
    model = load(proto)
    earlier = model.run({"input_ids": ids[:, :4]})
    caches = {name.replace("present", "past_key_values"): x for name, x in earlier.items() if name != "logits"}
    later = model.run({"input_ids": ids[:, 4:], **caches})["logits"]
    np.testing.assert_allclose(later, runtime_logits(proto)[:1, 4:], atol=2e-5)
    with pytest.raises(og.InvalidArgumentError, match=r"past_key_values.0.value' is missing"):
        model.run({"input_ids": ids[:, 4:], "past_key_values.0.key": caches["past_key_values.0.key"]})


def test_the_loss_is_that_of_each_next_label(make_file):
    proto = make_file()
    logits = runtime_logits(proto)
    trainer = og.Trainer(og.lora.attach(load(proto)), "next_token", og.optim.SGD(0))
    assert trainer.step(TEXTS, LABELS) == pytest.approx(np.nanmean(surprises(logits, LABELS)), rel=1e-5)
    own = np.where(TEXTS["attention_mask"] == 1, TEXTS["input_ids"], -100)
    assert trainer.step(TEXTS) == pytest.approx(np.nanmean(surprises(logits, own)), rel=1e-5)
    assert trainer.step(TEXTS, TEXTS["input_ids"]) == pytest.approx(np.nanmean(surprises(logits, own)), rel=1e-5)
    own[1, 4] = 0  # an end token that is also the padding
    assert trainer.step(TEXTS, own) == pytest.approx(np.nanmean(surprises(logits, own)), rel=1e-5)
    weights = np.arange(14.0).reshape(2, 7)
    expected = np.nanmean(surprises(logits, LABELS) * weights[:, 1:])
    assert trainer.step(TEXTS, LABELS, sample_weights=weights) == pytest.approx(expected, rel=1e-5)


def test_perplexity_and_accuracy_count_every_label_alike():
    proto = built_decoder()
    logits = runtime_logits(proto)
    labels = np.where(LABELS >= 0, np.roll(logits.argmax(2), 1, 1), -100)
    labels[0, 4] = (labels[0, 4] + 1) % 40
    batches = [({name: x[[row]] for name, x in TEXTS.items()}, labels[[row]]) for row in range(2)]
    found = trainer_of(proto).evaluate(batches, ["perplexity", "accuracy"])
    assert found["perplexity"] == pytest.approx(np.exp(np.nanmean(surprises(logits, labels))), rel=1e-5)
    assert found["accuracy"] == pytest.approx(6 / 7)


@pytest.mark.parametrize("has_adapters", [False, True])
def test_chunks_train_as_cross_entropy_on_shifted_labels_does(make_file, has_adapters):
    proto, (texts, labels) = make_file(vocabulary=100_000), random_texts(3, 90, 100_000)
    models = [og.lora.attach(load(proto)) if has_adapters else load(proto) for _ in range(2)]
    own, plain = (
        og.Trainer(model, loss, og.optim.SGD(1))
        for model, loss in zip(models, ["next_token", "cross_entropy"], strict=True)
    )
    for _ in range(2):
        assert own.step(texts, labels) == pytest.approx(plain.step(texts, shifted(labels)), rel=1e-5)
    for name, expected in models[1].weights.items():
        np.testing.assert_allclose(models[0].weights[name], expected, rtol=0, atol=1e-5, err_msg=name)


def test_logits_that_would_not_fit_the_memory_still_train():
    proto, (texts, labels) = built_decoder(True, vocabulary=100_000), random_texts(4, 300, 100_000)
    trainer = og.Trainer(og.lora.attach(load(proto)), "next_token", og.optim.SGD(1))
    before = og.get_limits()
    og.set_limits(memory=4 * 300 * 100_000 * 4 - 1)
    try:
        assert trainer.step(texts, labels) > trainer.step(texts, labels)
    finally:
        og.set_limits(**before)


def test_a_final_softmax_is_not_applied_twice():
    text = "(int64[N,T] ids) => (float[N,T,V] y) { h = Gather(table, ids) scores = MatMul(h, w) y = Softmax(scores) }"
    proto, ids = parse(text, table=normal(10, 4), w=normal(4, 10)), TEXTS["input_ids"]
    expected = np.nanmean(surprises(np.log(run_onnxruntime(proto, {"ids": ids})[0]), ids))
    assert trainer_of(proto).step(ids) == pytest.approx(expected, rel=1e-5)


def test_left_padding_gives_the_same_loss_where_the_file_takes_positions():
    left, right = trainer_of(exported_decoder()), trainer_of(exported_decoder())
    for _ in range(2):
        assert left.step(LEFT_PADDED) == pytest.approx(right.step(TEXTS), rel=1e-5)


def test_left_padding_is_refused_elsewhere():
    with pytest.raises(og.InvalidArgumentError, match=r"row 1 .* GroupQueryAttention .* put the padding on the right"):
        load(built_decoder()).run(LEFT_PADDED)
    with pytest.raises(og.InvalidArgumentError, match=r"no position_ids; put the padding on the right"):
        trainer_of(exported_decoder(has_positions=False)).step(LEFT_PADDED)


def test_cross_entropy_against_the_input_points_to_the_right_loss(make_file):
    trainer = og.Trainer(og.lora.attach(load(make_file())), "cross_entropy", og.optim.SGD(0.1))
    trainer.step(TEXTS, shifted(LABELS))
    for labels in (LABELS, np.float32(LABELS)):
        with pytest.raises(og.InvalidArgumentError, match="use the loss 'next_token'"):
            trainer.step(TEXTS, labels)


def test_an_encoder_may_copy_its_input_and_cannot_predict_it():
    encoder = exported_decoder(has_caches=False, is_causal=False)
    assert trainer_of(encoder, "cross_entropy").step(TEXTS, LABELS) > 0
    with pytest.raises(og.InvalidArgumentError, match="needs a causal model"):
        trainer_of(encoder).step(TEXTS)


@pytest.mark.parametrize("token", [40, -1, -100])
def test_a_token_outside_the_vocabulary_is_refused(make_file, token):
    ids = TEXTS["input_ids"].copy()
    ids[1, 2] = token
    with pytest.raises(og.InvalidArgumentError, match=rf"token {token} at \[1, 2\].* vocabulary of 40"):
        trainer_of(make_file()).step(TEXTS | {"input_ids": ids}, LABELS)


def test_bad_labels_are_refused():
    trainer = trainer_of(built_decoder())
    with pytest.raises(og.InvalidArgumentError, match=r"label 40 .* vocabulary of 40"):
        trainer.step(TEXTS, np.where(LABELS == 8, 40, LABELS))
    with pytest.raises(og.InvalidArgumentError, match="a token for each of the ids"):
        trainer.step(TEXTS, LABELS[:, 1:])


def test_a_text_past_the_positions_is_refused(make_file):
    with pytest.raises(og.InvalidArgumentError, match=rf"{POSITIONS} positions; shorten the text"):
        load(make_file()).run(np.ones((1, POSITIONS + 1), int))


def test_the_caches_of_a_step_are_onnx_runtimes():
    proto, first = built_decoder(), {name: x[:1] for name, x in TEXTS.items()}
    for got, expected in zip(
        load(proto).run(first).values(), run_onnxruntime(proto, with_every_input(proto, first)), strict=True
    ):
        np.testing.assert_allclose(got, expected, atol=2e-5, strict=True)


@pytest.mark.parametrize("options", [{}, {"softcap": 0.7}, {"local_window_size": 20, "smooth_softmax": 1}])
def test_long_texts_run_on_the_attention_kernel(options):
    proto, (texts, labels) = built_decoder(**options), random_texts(2, 150, 40)
    trainer = trainer_of(proto)
    with og.Profiler() as profiler:
        loss = trainer.step(texts, labels)
    assert loss == pytest.approx(np.nanmean(surprises(runtime_logits(proto, texts), labels)), rel=1e-5)
    assert {"attention", "attention gradient"} <= {row.kernel for row in profiler.rows}


def test_a_windowed_cache_takes_whole_texts_only():
    model = load(built_decoder(local_window_size=3, sliding_window_cache=1))
    outputs = model.run(TEXTS)
    assert_same_logits(outputs["logits"], runtime_logits(built_decoder(local_window_size=3)))
    caches = {name.replace("present", "past_key_values"): x for name, x in outputs.items() if name != "logits"}
    with pytest.raises(og.UnsupportedError, match="must start empty"):
        model.run({"input_ids": [[1], [2]], **caches})


def test_a_scale_from_the_whole_batch_does_not_hide_that_a_model_is_causal():
    body = """x = Gather(table, ids) h = CumSum(x, one) q, scale, zero = DynamicQuantizeLinear(h)
        rounded = DequantizeLinear(q, scale, zero) y = MatMul(rounded, w)"""
    # Only the first feature tells the tokens apart. It sets the scale, and so reaches the scores by rounding alone.
    table, w = (
        np.float32([[100 * token, 3.3, -7.7] for token in range(10)]),
        normal(3, 10) * np.float32([[0], [1], [1]]),
    )
    proto = parse(f"(int64[N,T] ids) => (float[N,T,V] y) {{ {body} }}", table=table, w=w, one=np.array(1))
    ids = TEXTS["input_ids"]
    expected = np.nanmean(surprises(run_onnxruntime(proto, {"ids": ids})[0], ids))
    assert trainer_of(proto).step(ids) == pytest.approx(expected, rel=1e-5)
