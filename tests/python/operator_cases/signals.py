"""Fourier transforms and their windows, and counts of n-grams."""

import numpy as np
from onnx import TensorProto

from .common import case, each, float32, int32, real


def window():
    return [
        case(np.int64(8)),
        case(np.int32(7), periodic=0, opset=17),
        case(np.int64(5), output_datatype=TensorProto.DOUBLE),
    ]


def ngrams(tokens, shortest, longest, skip, mode="TF", **options):
    """The pool holds three single tokens and three pairs."""
    pool = {"pool_int64s": [2, 3, 5, 2, 3, 5, 2, 3, 3], "ngram_counts": [0, 3], "ngram_indexes": [0, 1, 2, 3, 4, 5]}
    return case(
        tokens, min_gram_length=shortest, max_gram_length=longest, max_skip_count=skip, mode=mode, **pool | options
    )


TOKENS = [[2, 3, 3, 5, 2, 3], [5, 7, 2, 9, 3, 1]]
WEIGHTS = [0.5, 1.0, 1.5, 2.0, 2.5, 3.0]

CASES = {
    "BlackmanWindow": window(),
    "DFT": each(
        case(real(2, 8, 1)),
        case(real(1, 5, 2)),
        case(real(2, 6, 2), inverse=1),
        case(real(1, 4, 1), inverse=1, opset=20),
        case(real(2, 6, 1), onesided=1),
        case(real(1, 7, 1), onesided=1),
        case(real(1, 5, 2), np.int64(8)),
        case(real(1, 7, 1), np.int32(4), onesided=1),
        case(real(1, 3, 4, 2), None, np.int64(1)),
        case(real(1, 3, 4, 1), np.int64(5), np.int64(-3), inverse=1),
        case(real(1, 3, 4, 1)),
        case(real(1, 3, 4, 1), opset=17),
        case(real(1, 3, 4, 2), axis=2, inverse=1, opset=17),
        case(real(2, 4, 2), inverse=1, onesided=1),
        case(real(1, 4, 2), np.int64(7), inverse=1, onesided=1),
        tolerance=2e-5,
    ),
    "HammingWindow": window(),
    "HannWindow": window(),
    "MelWeightMatrix": [
        case(np.int64(4), np.int64(32), np.int64(8000), float32(0), float32(3900)),
        case(
            np.int32(6),
            np.int32(16),
            np.int32(16000),
            float32(300),
            float32(7000),
            output_datatype=TensorProto.DOUBLE,
            opset=17,
        ),
    ],
    "STFT": each(
        case(real(2, 12, 1), np.int64(3), real(4)),
        case(real(1, 13, 1), np.int64(2), None, np.int64(5), opset=17),
        case(real(1, 10, 1), np.int32(4), real(6), np.int32(6), onesided=0),
        case(real(1, 9, 2), np.int64(2), real(4), onesided=0),
        tolerance=2e-5,
    ),
    "TfIdfVectorizer": [
        ngrams(TOKENS, 1, 2, 0),
        ngrams(int32(TOKENS[0]), 2, 2, 2, opset=9),
        ngrams(TOKENS, 1, 1, 0, ngram_indexes=[5, 3, 1, 0, 2, 4]),
        ngrams(TOKENS, 1, 2, 1, "IDF", weights=WEIGHTS),
        ngrams(TOKENS, 1, 2, 1, "TFIDF", weights=WEIGHTS),
        ngrams(TOKENS, 1, 2, 0, "IDF"),
    ],
}
