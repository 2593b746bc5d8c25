"""A loader of rows of different lengths."""

import numpy as np
import ongrad as og
import pytest
from building import load, normal, parse, run_onnxruntime
from decoders import built_decoder, runtime_logits, surprises

ROWS = [[5, 6, 7], [8], [1, 2], [3, 4, 5, 6], [9, 9]]


def random_rows(count):
    random = np.random.default_rng(0)
    return [random.integers(1, 40, random.integers(2, 60)) for _ in range(count)]


def test_each_batch_is_padded_to_its_longest_row():
    labels = [[-100, *row[1:]] for row in ROWS]
    batches = list(og.DataLoader(ROWS, labels, batch_size=3, shuffle=False))
    np.testing.assert_equal(
        batches,
        [
            (
                {"input_ids": [[5, 6, 7], [8, 0, 0], [1, 2, 0]], "attention_mask": [[1, 1, 1], [1, 0, 0], [1, 1, 0]]},
                [[-100, 6, 7], [-100, -100, -100], [-100, 2, -100]],
            ),
            (
                {"input_ids": [[3, 4, 5, 6], [9, 9, 0, 0]], "attention_mask": [[1, 1, 1, 1], [1, 1, 0, 0]]},
                [[-100, 4, 5, 6], [-100, 9, -100, -100]],
            ),
        ],
    )


def test_features_a_label_for_each_row_and_a_mask_of_ones_own():
    frames = [np.full((len(row), 2), row[0], np.float32) for row in ROWS]
    inputs = {"frames": frames, "rate": np.int64(8), "keep": [[True] * len(row) for row in ROWS]}
    batch, labels, weights = next(
        iter(og.DataLoader(inputs, np.arange(5.0), 2, False, mask="keep", sample_weights=[2] * 5))
    )
    expected = {
        "frames": [[[5, 5]] * 3, [[8, 8], [0, 0], [0, 0]]],
        "rate": 8,
        "keep": [[True] * 3, [True, False, False]],
    }
    np.testing.assert_equal((batch, labels, weights), (expected, [0, 1], [2, 2]))
    assert next(iter(og.DataLoader(frames, batch_size=2, shuffle=False, mask="")))[0].shape == (2, 3, 2)


def test_grouping_leaves_little_padding_and_stays_random():
    rows = random_rows(403)
    loader = og.DataLoader(rows, np.arange(403), batch_size=4, group_by_length=True)
    epochs = [list(loader) for _ in range(2)]
    for batches in epochs:
        assert sorted(np.concatenate([numbers for _, numbers in batches])) == list(range(403))
        assert sum(inputs["attention_mask"].size for inputs, _ in batches) < 1.03 * sum(map(len, rows))
        assert abs(np.corrcoef([inputs["input_ids"].shape[1] for inputs, _ in batches[:50]], np.arange(50))[0, 1]) < 0.5
        for inputs, numbers in batches:
            np.testing.assert_array_equal(
                inputs["input_ids"][inputs["attention_mask"] == 1], np.concatenate([rows[i] for i in numbers])
            )
    assert {tuple(sorted(numbers)) for _, numbers in epochs[0]} != {tuple(sorted(numbers)) for _, numbers in epochs[1]}


def test_padding_does_not_change_the_perplexity():
    proto, rows = built_decoder(), random_rows(9)
    alone = [{"input_ids": row[None], "attention_mask": np.ones_like(row)[None]} for row in rows]
    each = np.concatenate([surprises(runtime_logits(proto, text), text["input_ids"])[0] for text in alone])
    trainer = og.Trainer(load(proto), "next_token", og.optim.Adam(0.01))
    loader = og.DataLoader(rows, batch_size=4)
    assert trainer.evaluate(loader, "perplexity")["perplexity"] == pytest.approx(np.exp(each.mean()), rel=1e-5)
    trainer.fit(loader, 3)
    assert trainer.evaluate(loader, "perplexity")["perplexity"] < 0.9 * np.exp(each.mean())


def test_a_checkpoint_knows_the_lengths(tmp_path):
    def fit(rows):
        trainer = og.Trainer(load(built_decoder()), "next_token", og.optim.SGD(0.1))
        trainer.fit(og.DataLoader(rows), 1, checkpoint=tmp_path / "run", resume=True)

    fit([[1, 2, 3], [4, 5]])
    with pytest.raises(og.Error, match="data"):
        fit([[1, 2], [3, 4, 5]])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1, 2], []],), "row 1 has the length 0"),
        ((ROWS, ROWS[::-1]), "the rows of the target do not have the lengths of those of the inputs"),
        ((ROWS, np.arange(4)), "12 steps that the lengths add up to, or 5 rows"),
        ((ROWS, [np.float32(row) for row in ROWS]), "expected signed integers"),
    ],
)
def test_rows_that_do_not_fit_are_refused(arguments, cause):
    with pytest.raises(og.InvalidArgumentError, match=cause):
        og.DataLoader(*arguments)


def running_sum(*inputs):
    text = f"({', '.join(f'int64[N,T] {name}' for name in inputs)}) => (float[N,T,V] y)"
    body = f"{{ x = Gather(table, {inputs[0]}) h = CumSum(x, one) y = MatMul(h, w) }}"
    return parse(text + body, table=normal(10, 4), w=normal(4, 10), one=np.array(1))


@pytest.mark.parametrize("inputs", [["input_ids"], ["tokens"], ["input_ids", "attention_mask"]])
@pytest.mark.parametrize(("mask", "ignored"), [("attention_mask", -100), ("", -100), ("attention_mask", -1)])
@pytest.mark.parametrize("labels", [None, ROWS])
def test_padding_is_never_learned(inputs, mask, ignored, labels):
    proto = running_sum(*inputs)
    each = [surprises(run_onnxruntime(proto, dict.fromkeys(inputs, np.array([x])))[0], np.array([x]))[0] for x in ROWS]
    trainer = og.Trainer(load(proto), "next_token", og.optim.SGD(0), ignored_label=ignored)
    loader = og.DataLoader(ROWS, labels, mask=mask)
    assert trainer.evaluate(loader)["loss"] == pytest.approx(np.concatenate(each).mean(), rel=1e-5)
    if mask and ignored == -100:  # As arrays, a batch no longer knows that its -100 is padding.
        assert trainer.step(*next(iter(loader))) == pytest.approx(np.concatenate(each).mean(), rel=1e-5)


def test_a_model_with_no_mask_refuses_padding_on_the_left():
    trainer = og.Trainer(load(running_sum("input_ids")), "next_token", og.optim.SGD(0))
    with pytest.raises(og.InvalidArgumentError, match="takes no mask; put it on the right"):
        trainer.step({"input_ids": [[0, 4, 5]], "attention_mask": [[0, 1, 1]]})
