"""Patterns, and the memory that text takes."""

import itertools
import resource

import numpy as np
import ongrad as og
import pytest
from building import declare, load, make_proto, node, run_onnxruntime
from onnx import helper

WORDS = np.array(["".join(word) for size in range(5) for word in itertools.product("ab1 É\n", repeat=size)], object)
PATTERNS = [
    *(r"", r"a|b|", r"(a|ab)(1|b1)?", r"(?:a*)*b", r"(a?){2}b{1,}1{0,2}", r"a+?b*?", r"[^a\d]+", r"[]a-]*", r"a{,2}"),
    *(r"\W\S", r"[\D][\s\w]*", r"\b\w+\b.*", r"a\Bb", r"^a.*1$", r"\Aa|b\z", r"(?s).{2}", r"(?i)AB?é", r"(?i:A)b|É"),
    *(r"[[:alpha:][:space:]]+", r"\x61\x{c9}", r"(?P<name>a)(?<other>b)", r"[À-Ý]\n?", r"\ \.?"),
]


def on_strings(subject, dtype):
    proto = make_proto([subject], [declare("x", object)], [declare("y", dtype)])
    proto.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    return proto


def matcher(pattern):
    return on_strings(node("RegexFullMatch", ["x"], ["y"], name="subject", pattern=pattern), bool)


def tokenizer(pattern):
    options = {"mark": 0, "mincharnum": 1, "pad_value": "#", "tokenexp": pattern}
    return on_strings(node("Tokenizer", ["x"], ["y"], domain="com.microsoft", **options), object)


@pytest.mark.parametrize("pattern", PATTERNS)
def test_patterns_match_as_in_onnxruntime(pattern):
    for proto in [matcher(pattern), *[tokenizer(pattern + "|1")] * bool(pattern)]:
        assert load(proto).run(WORDS)["y"].tolist() == run_onnxruntime(proto, {"x": WORDS})[0].tolist()


def test_a_long_word_and_an_ambiguous_pattern_take_neither_stack_nor_ages():
    assert load(matcher(r"(a|aa)*(a*)*b")).run(np.array(["a" * 200_000, "a" * 200_000 + "b"]))["y"].tolist() == [0, 1]


@pytest.mark.parametrize(
    "pattern", [r"\p{L}+", r"(?=a)", r"(a", r"a)", r"[a", r"*a", r"a{3,2}", r"(a{999}){999}", "(" * 500]
)
def test_a_pattern_that_is_not_supported_is_listed_and_refused(pattern):
    model = load(matcher(pattern))
    [entry] = model.inspect()["unsupported"]
    assert "the pattern" in entry["reason"]
    with pytest.raises(og.UnsupportedError, match=r"node 'subject'.*the pattern"):
        model.run(WORDS)


def test_text_that_is_no_number_is_named():
    model = load(on_strings(node("Cast", ["x"], ["y"], to=1), np.float32))
    with pytest.raises(og.InvalidArgumentError, match=r"Cast.*'n/a' at \[1\]"):
        model.run(np.array(["1", "n/a"]))


def test_results_outlive_their_inputs_and_later_runs():
    model = load(tokenizer(r"\w+"))
    tapes = [model.forward(np.array([f"word{i} other{i}"]), wrt=[]) for i in range(50)]
    del model
    assert [tape.outputs["y"].tolist() for tape in tapes] == [[[f"word{i}", f"other{i}"]] for i in range(50)]


def test_text_is_freed():
    model = load(on_strings(node("StringConcat", ["x", "x"], ["y"]), object))
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    for index in range(300):  # 900 MB in all
        model.run(np.array([str(index).rjust(2**20)], object))
    assert resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before < 200_000
