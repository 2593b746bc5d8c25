import json
from pathlib import Path

import commands
import decoders
import numpy as np
import ongrad as og
import onnx
import pytest
from building import run_onnxruntime
from commands import WORDS, fails, predictions, scores, succeeds

TOKENIZER = "--tokenizer tokenizer.json"
TEACH = f"train decoder.onnx --data chats.jsonl {TOKENIZER} --output out.onnx"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands.write_tokenizer()
    commands.write_decoder("decoder.onnx")
    commands.write_chats()


@pytest.mark.parametrize(
    "form",
    [{}, {"steps": 6}, {"inputs": ["input_ids"]}, {"inputs": ["input_ids", "token_type_ids", "attention_mask"]}],
)
def test_an_encoder_learns_topics(form):
    commands.write_encoder("model.onnx", **form)
    rows = [*commands.texts(), ("soup " * 50, "food")]
    commands.write_csv("texts.csv", [("Text", "label"), *rows])
    out = succeeds(f"train model.onnx --data texts.csv {TOKENIZER} --max-tokens 6 --output out.onnx")
    assert "1 of the texts are cut to 6 tokens" in out
    assert [row["prediction"] for row in predictions(f"texts.csv {TOKENIZER}")] == [topic for _, topic in rows]
    ids = np.array([[WORDS.index(word)] * 6 for word in ("soup", "goal")])
    feeds = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
    inputs = og.Model.load("out.onnx").inputs
    assert run_onnxruntime("out.onnx", {name: feeds[name] for name in inputs})[0].argmax(1).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("record", "unlabelled"),
    [({"prompt": "the soup", "completion": " about food"}, 2), ({"text": "the soup about food"}, 1)],
)
def test_the_loss_is_on_the_completion_and_the_end_token(record, unlabelled):
    Path("tokenizer_config.json").write_text(json.dumps({"eos_token": {"content": "<end>"}}))
    Path("one.jsonl").write_text(f"\ufeff{json.dumps(record)}\r\n\r\n", encoding="utf-8")
    ids = np.array([[WORDS.index(word) for word in ("the", "soup", "about", "food", "<end>")]])
    [logits] = decoders.runtime_logits(
        onnx.load("decoder.onnx"), {"input_ids": ids, "attention_mask": np.ones_like(ids)}
    )
    losses = np.logaddexp.reduce(logits[:-1], 1) - logits[np.arange(4), ids[0, 1:]]
    measured = scores(f"one.jsonl {TOKENIZER}", "decoder.onnx")
    assert measured["loss"] == pytest.approx(losses[unlabelled - 1 :].mean(), rel=1e-4)
    assert measured["perplexity"] == pytest.approx(np.exp(measured["loss"]), rel=1e-4)


@pytest.mark.parametrize(("is_quantized", "flags"), [(False, "--lora 4"), (True, "")])
def test_lora_is_merged_unless_the_model_is_quantized(is_quantized, flags):
    commands.write_decoder("decoder.onnx", is_quantized)
    assert "LoRA adapters" in succeeds(f"{TEACH} {flags} --epochs 5 --learning-rate 0.01 --report report.html")
    before, after = (scores(f"chats.jsonl {TOKENIZER}", path)["loss"] for path in ("decoder.onnx", "out.onnx"))
    assert after < 0.8 * before
    assert any("lora_A" in name for name in og.Model.load("out.onnx").weights) == is_quantized


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "the', "line 2 is not JSON"),
        ("[1]", "line 2 is not a JSON object"),
        ('{"messages": []}', "line 2 has .* in the model's template"),
        ('{"text": "the"}', "line 2 has no token to learn"),
        ('{"prompt": "the the the the", "completion": " soup"}', "raise --max-tokens"),
    ],
)
def test_a_bad_line_is_named(line, message):
    Path("chats.jsonl").write_text(f'{{"text": "the soup"}}\n{line}\n')
    fails(f"{TEACH} --max-tokens 4", f"chats.jsonl.*{message}")


def test_what_texts_cannot_do():
    fails(TEACH.replace(TOKENIZER, ""), "--tokenizer")
    fails(f"{TEACH} --tokenizer chats.jsonl", "is not a tokenizer.json")
    fails(f"predict decoder.onnx --data chats.jsonl {TOKENIZER} --output out.csv", "does not generate")


def test_tabs_without_quoting_and_labelled_json_lines():
    commands.write_encoder("model.onnx")
    rows = [('"the soup', "food"), *commands.texts(20), ('the goal"', "sport"), ('"good" soup', "food")]
    Path("t.tsv").write_text("".join(f"{text}\t{label}\n" for text, label in [("text", "label"), *rows]))
    Path("t.jsonl").write_text("\n".join(json.dumps({"text": text, "label": label}) for text, label in rows))
    for name in "t.tsv", "t.jsonl":
        assert "has 23 rows" in succeeds(f"train model.onnx --data {name} {TOKENIZER} --epochs 1 --output {name}.onnx")
    assert commands.written("t.tsv.onnx") == commands.written("t.jsonl.onnx")
