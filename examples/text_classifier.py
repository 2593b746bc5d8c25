"""Fine-tunes a published sentence embedder to tell apart the categories of Debian's fortunes.

Usage: text_classifier.py MODEL_FOLDER FORTUNES_FOLDER TRAINED.onnx [bfloat16]
The model's folder has onnx/model.onnx and tokenizer.json of Xenova/all-MiniLM-L6-v2, from Hugging Face.
"""

import sys
from pathlib import Path
from typing import Any, Literal

import numpy as np
import ongrad as og
from numpy.typing import NDArray
from tokenizers import Tokenizer

CATEGORIES = ["computers", "definitions", "politics", "science", "songs-poems", "work"]
TRAINING_TEXTS, HELD_OUT_TEXTS = 300, 150  # of each category
MOST_TOKENS, BATCH_SIZE, EPOCHS = 48, 16, 2
RATE, HEAD_RATE = 1e-4, 3e-3

Precision = Literal["float32", "bfloat16"]
Example = tuple[str, int]
Batch = tuple[dict[str, NDArray[Any]], NDArray[Any]]


def read_examples(folder: Path) -> tuple[list[Example], list[Example]]:
    """For training, and held out. No text comes twice."""
    labels = {
        " ".join(entry.split()): label
        for label, name in enumerate(CATEGORIES)
        for entry in (folder / name).read_text(encoding="utf-8").split("\n%\n")
        if entry.strip()
    }
    training: list[Example] = []
    held_out: list[Example] = []
    for label in range(len(CATEGORIES)):
        own = [example for example in labels.items() if example[1] == label]
        chosen = [own[i] for i in np.random.default_rng(label).permutation(len(own))]
        held_out += chosen[:HELD_OUT_TEXTS]
        training += chosen[HELD_OUT_TEXTS : HELD_OUT_TEXTS + TRAINING_TEXTS]
    return training, held_out


def batches(tokenizer: Tokenizer, examples: list[Example], seed: int) -> list[Batch]:
    """Texts of about one length go together, and each batch is padded only to its own longest."""
    random = np.random.default_rng(seed)
    order = np.argsort([len(text) * random.uniform(0.7, 1.3) for text, _ in examples])
    made = []
    for start in random.permutation(range(0, len(order), BATCH_SIZE)):
        texts, labels = zip(*(examples[i] for i in order[start : start + BATCH_SIZE]), strict=True)
        encodings = tokenizer.encode_batch(list(texts))
        ids = np.array([each.ids for each in encodings])
        mask = np.array([each.attention_mask for each in encodings])
        made.append(({"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}, np.array(labels)))
    return made


def load_tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.enable_truncation(MOST_TOKENS)
    tokenizer.enable_padding()
    return tokenizer


def head_alone(embedder: og.Model, training: list[Batch], held_out: list[Batch]) -> float:
    """The accuracy to beat: that of the best of 100 epochs of a head on the unchanged embeddings."""

    def embedded(data: list[Batch]) -> og.DataLoader:
        embeddings = [embedder.run(inputs)["embedding"] for inputs, _ in data]
        return og.DataLoader(np.concatenate(embeddings), np.concatenate([labels for _, labels in data]))

    graph = og.Graph()
    embedding = graph.input("embedding", "float32", embedder.signature()["outputs"][0]["shape"])
    head = graph.to_model([embedding], embedding).with_head(len(CATEGORIES))
    trainer = og.Trainer(head, "cross_entropy", og.optim.AdamW(HEAD_RATE))
    history = trainer.fit(embedded(training), 100, validation=embedded(held_out), metrics="accuracy")
    return max(history.curves["validation_accuracy"])


def trainer_of(model: og.Model, steps: int, precision: Precision = "float32") -> og.Trainer:
    optimizer = og.optim.AdamW(og.schedules.Linear(RATE, steps, warmup_steps=10))
    groups = [{"weights": "head.*", "learning_rate": HEAD_RATE}]
    return og.Trainer(model, "cross_entropy", optimizer, groups=groups, clip_norm=1, precision=precision)


def main(folder: Path, fortunes: Path, output: Path, precision: Precision = "float32") -> None:
    tokenizer, (training, held_out) = load_tokenizer(folder), read_examples(fortunes)
    first_epoch, validation = batches(tokenizer, training, 0), batches(tokenizer, held_out, 0)
    embedder = og.Model.load(folder / "onnx/model.onnx").with_mean_pooling()
    print(f"held-out accuracy of the head alone: {head_alone(embedder, first_epoch, validation):.4f}")

    model = embedder.with_head(len(CATEGORIES))
    trainer = trainer_of(model, EPOCHS * len(first_epoch), precision)
    trainer.fit(lambda epoch: batches(tokenizer, training, epoch), EPOCHS)
    print(f"held-out accuracy after fine-tuning: {trainer.evaluate(validation, 'accuracy')['accuracy']:.4f}")
    model.save(output)


if __name__ == "__main__":
    if len(sys.argv) < 4 or sys.argv[4:] not in ([], ["bfloat16"]):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3]), "bfloat16" if sys.argv[4:] else "float32")
