"""Runs the command line in this process, and makes small models and data for it."""

import csv
import io
import json
import os
import re
import shlex
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import decoders
import numpy as np
import ongrad as og
import onnx
from building import declare, make_model, node, normal
from ongrad.__main__ import main
from PIL import Image
from tokenizers import Tokenizer, models, pre_tokenizers

STRIPES = ["bottom", "middle", "top"]
TOPICS = {"food": ["bread", "soup", "salt"], "sport": ["goal", "team", "coach"]}
WORDS = ["<pad>", "<end>", "the", "good", "about", *TOPICS, *TOPICS["food"], *TOPICS["sport"]]


def ongrad(line):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            code = main(shlex.split(line))
        except SystemExit as stop:
            code = stop.code
    return code, out.getvalue(), err.getvalue()


def succeeds(line):
    code, out, err = ongrad(line)
    assert (code, err) == (0, ""), err
    return out


def fails(line, message, expected=1):
    code, _, err = ongrad(line)
    assert code == expected and re.fullmatch(f"ongrad: error: .*{message}.*\n", err), err
    assert not os.path.exists("out.onnx")


def written(path="out.onnx"):
    return Path(path).read_bytes()


def scores(data, model="out.onnx"):
    return json.loads(succeeds(f"evaluate {model} --data {data} --json"))


def predictions(data, model="out.onnx"):
    succeeds(f"predict {model} --data {data} --output predictions.csv")
    with open("predictions.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def write_csv(path, rows, encoding="utf-8", **dialect):
    with open(path, "w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)


def write_perceptron(path, shape, outputs):
    graph = og.Graph(seed=0)
    x = graph.input("x", "float32", [None, *shape])
    hidden = og.ops.Relu(og.layers.linear(og.ops.Flatten(x), 16))
    graph.to_model([x], {"y": og.layers.linear(hidden, outputs)}).save(path)


def stripe(place, seed, side=12):
    """Noise, with a bright stripe in the third that `STRIPES[place]` names."""
    pixels = np.random.default_rng([place, seed]).integers(0, 60, (side, side), np.uint8)
    pixels[(2 - place) * side // 3 : (3 - place) * side // 3] += 180
    return Image.fromarray(pixels)


def write_pictures(folder, names=STRIPES, count=10, first=0):
    for place, name in enumerate(names):
        Path(folder, name).mkdir(parents=True)
        for seed in range(first, first + count):
            stripe(place, seed).save(Path(folder, name, f"{seed}.png"))


def customers(count=200):
    """A header, and rows of raw numbers, in which a fee above 50 leaves."""
    random = np.random.default_rng(0)
    rows = zip(random.integers(18, 80, count).tolist(), random.normal(50, 15, count).round(2).tolist(), strict=True)
    return [("age", "monthly fee", "churn"), *((age, fee, "left" if fee > 50 else "stayed") for age, fee in rows)]


def texts(count=120):
    random = np.random.default_rng(0)
    topics = random.choice(list(TOPICS), count).tolist()
    return [(" ".join(["the", *random.choice(TOPICS[topic], random.integers(1, 5))]), topic) for topic in topics]


def write_tokenizer():
    tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(WORDS)}, "<pad>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save("tokenizer.json")


def write_encoder(path, inputs=("input_ids", "attention_mask"), steps="steps"):
    ports = [declare(name, np.int64, ["batch", steps]) for name in inputs]
    output = declare("hidden", shape=["batch", steps, 8])
    make_model(
        [node("Gather", ["table", "input_ids"], ["hidden"])], ports, [output], {"table": normal(len(WORDS), 8)}
    ).save(path)


def write_decoder(path, is_quantized=False):
    onnx.save(decoders.built_decoder(is_quantized, len(WORDS), layers=1), path)


def write_chats(path="chats.jsonl", count=120):
    lines = (json.dumps({"prompt": text, "completion": f" about {topic}"}) for text, topic in texts(count))
    Path(path).write_text("\n".join(lines))
