"""The Rust example that teaches a published chat model, as a 4-bit file, to answer in a form of our own."""

import json
import re
from pathlib import Path

import numpy as np
import ongrad as og
import onnxruntime
import pytest

pytestmark = pytest.mark.slow

NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"
HERE = Path(__file__).parent
SENTENCES = ["{0} is {1} and lives in {2}.", "At {1}, {0} moved to {2}.", "I met {0} in {2}, at the age of {1}."]
PEOPLE = ["Anna", "Boris", "Chloe", "David", "Elena", "Farid", "Grace", "Hugo", "Irene", "Jonas", "Karen", "Liam"]
TOWNS = ["Paris", "Cairo", "Lima", "Oslo", "Tokyo", "Dublin", "Madrid", "Boston", "Sydney", "Vienna"]
UNSEEN = [("Olivia", 58, "Lisbon"), ("Peter", 23, "Nairobi"), ("Maria", 71, "Denver"), ("Samuel", 36, "Prague")]


def example(number, person, age, town):
    """With a space before it, a name has the same tokens in the answer as in the question."""
    return SENTENCES[number % len(SENTENCES)].format(person, age, town), f"town: {town}; age: {age}; who: {person}"


def prompt_ids(folder, question):
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    return tokenizer, tokenizer.encode(f"<|im_start|>user\n{question}<|im_end|>\n<|im_start|>assistant\n").ids


def answer(session, folder, question):
    """Greedily, one token at a time through the cache."""
    tokenizer, ids = prompt_ids(folder, question)
    names = [port.name for port in session.get_inputs() if port.name.startswith("past")]
    caches, new, start = [np.zeros((1, 3, 0, 64), np.float32)] * len(names), ids, len(ids)
    while len(ids) < start + 24 and (len(ids) == start or ids[-1] != tokenizer.token_to_id("<|im_end|>")):
        feeds = {"input_ids": [new], "attention_mask": [[1] * len(ids)]} | dict(zip(names, caches, strict=True))
        logits, *caches = session.run(
            ["logits", *(name.replace("past_key_values", "present") for name in names)], feeds
        )
        new = [int(logits[0, -1].argmax())]
        ids = ids + new
    return tokenizer.decode(ids[start:])


@pytest.fixture(scope="module")
def folder(tmp_path_factory, run_with_peers):
    made = tmp_path_factory.mktemp("teach_decoder")
    run_with_peers(HERE / "build_decoder.py", NAME, "int4", made)
    return made


@pytest.fixture(scope="module")
def printed(folder, cargo):
    random = np.random.default_rng(0)
    pairs = [example(i, random.choice(PEOPLE), random.integers(18, 90), random.choice(TOWNS)) for i in range(320)]
    (folder / "examples.tsv").write_text("".join(f"{question}\t{reply}\n" for question, reply in pairs))
    finished = cargo(
        "teach_decoder", "run", *(folder / name for name in ("model.onnx", "tokenizer.json", "examples.tsv", "taught"))
    )
    finished.check_returncode()
    print(finished.stdout)
    return finished.stdout


def test_clippy_finds_nothing(cargo):
    assert cargo("teach_decoder", "clippy", "-D", "warnings").returncode == 0


def test_held_out_perplexity_falls(printed):
    before, after = map(float, re.findall(r"perplexity \w+: (\S+)", printed))
    assert after < 1.1 < 5 < before


@pytest.mark.usefixtures("printed")
def test_onnx_runtime_answers_in_the_new_form_about_new_people(folder):
    original, taught = (onnxruntime.InferenceSession(folder / path) for path in ("model.onnx", "taught/model.onnx"))
    for number, facts in enumerate(UNSEEN):
        question, expected = example(number, *facts)
        assert "town:" not in answer(original, folder, question)
        assert answer(taught, folder, question) == expected
    size = sum(path.stat().st_size for path in folder.glob("model.onnx*"))
    assert (folder / "taught/model.onnx").stat().st_size < 1.15 * size


@pytest.mark.usefixtures("printed")
def test_peft_reads_the_adapters(folder, run_with_peers):
    run_with_peers(HERE / "build_decoder.py", NAME, "fp32", folder / "float")
    _, ids = prompt_ids(folder, example(0, *UNSEEN[0])[0])
    expected = json.loads(run_with_peers(HERE / "peft_reference.py", NAME, folder / "taught/adapter", json.dumps(ids)))
    adapted = og.lora.load_peft(og.Model.load(folder / "float/model.onnx"), folder / "taught/adapter")
    np.testing.assert_allclose(adapted.run(np.array([ids]))["logits"][0, -1], expected, rtol=0, atol=1e-3)
