"""The command line's defaults on published models, judged by ONNX Runtime on data that it never saw."""

import csv
import importlib
from pathlib import Path

import numpy as np
import ongrad as og
import onnxruntime
import pytest
from ongrad.__main__ import main
from PIL import Image
from test_resnet import as_imagenet, read

HERE = Path(__file__).parent
GARMENTS = {"bag": 8, "t-shirt": 0, "trouser": 1}
EXAMPLE_ACCURACY = 0.797  # of examples/text_classifier.py
pytestmark = pytest.mark.slow


def garments(part, count):
    images = read(f"{part}-images-idx3-ubyte.gz", 16).reshape(-1, 28, 28)
    labels = read(f"{part}-labels-idx1-ubyte.gz", 8)
    return {name: images[labels == label][:count] for name, label in GARMENTS.items()}


def test_a_resnet_learns_three_garments_from_300_pictures(run_with_peers, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_with_peers(HERE / "export_resnet.py", "resnet18.onnx")
    for name, images in garments("train", 100).items():
        Path("photos", name).mkdir(parents=True)
        for number, image in enumerate(images):
            Image.fromarray(image).save(f"photos/{name}/{number}.png")
    assert main(["train", "resnet18.onnx", "--data", "photos", "--output", "trained.onnx"]) == 0
    session, classes = onnxruntime.InferenceSession("trained.onnx"), og.Model.load("trained.onnx").classes
    hits = [
        classes[session.run(None, {session.get_inputs()[0].name: as_imagenet(batch)})[0].argmax(1)] == name
        for name, images in garments("t10k", 200).items()
        for batch in np.split(images, 8)
    ]
    print("accuracy:", np.mean(hits))
    assert np.mean(hits) >= 0.95


def test_minilm_comes_within_two_points_of_the_example(minilm, fortunes, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(HERE.parents[1] / "examples")
    example = importlib.import_module("text_classifier")
    monkeypatch.chdir(tmp_path)
    training, held_out = example.read_examples(fortunes)
    with open("fortunes.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text", "label"), *((text, example.CATEGORIES[i]) for text, i in training)])
    flags = ["--data", "fortunes.csv", "--tokenizer", str(minilm / "tokenizer.json"), "--output", "trained.onnx"]
    assert main(["train", str(minilm / "onnx/model.onnx"), *flags]) == 0
    assert og.Model.load("trained.onnx").classes.tolist() == example.CATEGORIES
    session, tokenizer = onnxruntime.InferenceSession("trained.onnx"), example.load_tokenizer(minilm)
    tokenizer.enable_truncation(128)  # as its file says
    batches = example.batches(tokenizer, held_out, 0)
    accuracy = np.mean(np.concatenate([session.run(None, x)[0].argmax(1) == labels for x, labels in batches]))
    print("accuracy:", accuracy)
    assert accuracy >= EXAMPLE_ACCURACY - 0.02
