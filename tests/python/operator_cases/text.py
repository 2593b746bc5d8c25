"""The operators on strings."""

import numpy as np
from onnx import TensorProto

from .common import case, computed_by, float32, texts

SENTENCES = texts(["Über 12 Äpfel, a b_c!", "", "  one  two\tthree ", "x" * 5 + "-y"])


def tokenizer(mark=0, mincharnum=1, x=SENTENCES, **options):
    return case(x, mark=mark, mincharnum=mincharnum, pad_value="#", **options)


def normalized(x, expected, **options):
    """ONNX Runtime's kernel needs a locale that few machines have."""
    return case(texts(x), oracle=computed_by(lambda _: texts(expected)), **options)


CASES = {
    "RegexFullMatch": [case(SENTENCES, pattern=r"x{2,}-[^a-x]|\s*|.*\d\d.*")],
    "StringConcat": [case(texts([["a"], ["é"]]), texts(["", "b"]))],
    "StringNormalizer": [
        normalized(["Über", "ΣΟΦ", "b"], ["über", "σοφ", "b"], case_change_action="LOWER"),
        normalized([["Über", "ÜBER", "b"]], [["B"]], case_change_action="UPPER", stopwords=["über"]),
        normalized(["The", "the"], ["The"], stopwords=["the"], is_case_sensitive=1),
        normalized([["the"]], [[""]], stopwords=["the"]),
    ],
    "StringSplit": [
        case(texts(["a,b,,c", "", ","]), delimiter=",", outputs=2),
        case(texts([["  a  b c ", "d"]]), outputs=2),
        case(texts(["a--b--c", "a"]), delimiter="--", maxsplit=1, outputs=2),
    ],
}

MICROSOFT_CASES = {
    "Tokenizer": [
        tokenizer(tokenexp="[a-zA-Z0-9_]+"),
        tokenizer(tokenexp=r"\b\w\w+\b", mark=1),
        tokenizer(tokenexp=r"x|xx|\S", mincharnum=2),
        tokenizer(tokenexp="."),
        tokenizer(separators=[""], x=SENTENCES.reshape(2, 2)),
        tokenizer(separators=[" ", r"\t|,|-"], mincharnum=2),
    ]
}

MORE_CASES = {
    "Cast": [
        case(float32([1, 0.1, 1e10, 1 / 3, np.nan, -np.inf]), to=TensorProto.STRING),
        case([3, -(2**62)], to=TensorProto.STRING),
        case(texts([" 12", "+3", "-7.9"]), to=TensorProto.INT64),
        case(texts(["1e-3", "INF", "-2.5"]), to=TensorProto.FLOAT),
    ],
    "TfIdfVectorizer": [
        case(
            texts([["a", "b", "?", "a", "b"], ["c", "#", "#", "#", "#"]]),
            min_gram_length=1,
            max_gram_length=2,
            max_skip_count=0,
            mode="TF",
            ngram_counts=[0, 3],
            ngram_indexes=[0, 1, 2, 3],
            pool_strings=["a", "b", "c", "a", "b"],
        )
    ],
}
