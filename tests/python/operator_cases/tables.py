"""Encoders, trees and support vector machines. test_tables.py has those that scikit-learn fits."""

import numpy as np
from onnx import numpy_helper

from .common import case, computed_by, float32, int32, real, texts

ROWS = float32([[0, 1], [1, 0], [2, 2], [np.nan, 1], [1, np.nan]])


def stumps(votes, mode="BRANCH_LEQ", ids=(0, 0, 0, 0), weights=(0.1, 0.4, 0.2, 0.45), **options):
    """Two trees of one test each."""
    leaves = {"treeids": [0, 0, 1, 1], "nodeids": [1, 2, 1, 2], "ids": list(ids), "weights": list(weights)}
    return case(
        ROWS,
        nodes_treeids=[0, 0, 0, 1, 1, 1],
        nodes_nodeids=[0, 1, 2] * 2,
        nodes_featureids=[0, 0, 0, 1, 0, 0],
        nodes_values=[1.0, 0.0, 0.0] * 2,
        nodes_modes=[mode, "LEAF", "LEAF"] * 2,
        nodes_truenodeids=[1, 0, 0] * 2,
        nodes_falsenodeids=[2, 0, 0] * 2,
        nodes_missing_value_tracks_true=[1, 0, 0, 0, 0, 0],
        **{f"{votes}_{name}": values for name, values in leaves.items()},
        **options,
    )


def classifier(labels=(0, 1), **options):
    options["classlabels_strings" if isinstance(labels[0], str) else "classlabels_int64s"] = list(labels)
    return stumps("class", outputs=2, **options)


def numbers(*shape):
    return real(*shape).astype(np.float32)


def machine(kernel, vectors=6, **options):
    settings = {
        "kernel_type": kernel,
        "kernel_params": [0.3, 0.5, 2.0],
        "support_vectors": numbers(vectors * 2).tolist(),
    }
    return case(numbers(5, 2), tolerance=2e-5, **settings, **options)


def svc(kernel, counts, has_probabilities=False, **options):
    pairs = len(counts) * (len(counts) - 1) // 2
    if has_probabilities:
        options |= {"prob_a": numbers(pairs).tolist(), "prob_b": numbers(pairs).tolist()}
    coefficients = numbers((len(counts) - 1) * sum(counts)).tolist()
    labels = list(range(10, 10 + len(counts)))
    options |= {"coefficients": coefficients, "rho": numbers(pairs).tolist(), "classlabels_ints": labels}
    return machine(kernel, sum(counts), vectors_per_class=counts, outputs=2, **options)


KERNELS = ["LINEAR", "POLY", "RBF", "SIGMOID"]
MARGINS = (-0.5, 0.4, 0.2, -0.1)

CASES = {
    "CategoryMapper": [
        case(texts(["b", "?"]), cats_strings=["a", "b"], cats_int64s=[5, 7], default_int64=9, default_string="-"),
        case([7, 0], cats_strings=["a", "b"], cats_int64s=[5, 7], default_int64=9, default_string="-"),
    ],
    "FeatureVectorizer": [
        case(
            real(2, 3),
            real(2, 1),
            inputdimensions=[2, 2],
            formula=lambda a, b: np.hstack([a[:, :2], b, np.zeros_like(b)]),
        )
    ],
    "LabelEncoder": [
        case(texts(["b", "?"]), classes_strings=["a", "b"], default_int64=9, default_string="-"),
        case([1, 5], classes_strings=["a", "b"], default_int64=9, default_string="-"),
        case(
            float32([np.nan, -0.0, 3]),
            keys_floats=[0.0, np.nan],
            values_strings=["zero", "gap"],
            oracle=computed_by(lambda _: texts(["gap", "zero", "_Unused"])),
        ),
    ],
    "OneHotEncoder": [
        case(texts([["b"], ["?"], ["a"]]), cats_strings=["a", "b"]),
        case([4, 2], cats_int64s=[2, 3, 4], zeros=0),
        case(float32([[1.7, 2], [np.nan, 0]]), cats_int64s=[1, 2, 0]),
    ],
    "SVMClassifier": [
        *(svc(kernel, [2, 1, 3]) for kernel in KERNELS),
        svc("RBF", [2, 2]),
        svc("RBF", [2, 2], True),
        svc("RBF", [1, 2, 1, 2], True),
        case(
            numbers(4, 2),
            coefficients=numbers(6).tolist(),
            rho=[0.5],
            classlabels_strings=["a", "b", "c"],
            kernel_params=[0.0, 0.0, 0.0],
            outputs=2,
        ),
    ],
    "SVMRegressor": [
        *(machine(kernel, n_supports=6, coefficients=numbers(6).tolist(), rho=[0.5]) for kernel in KERNELS),
        machine("RBF", n_supports=6, coefficients=numbers(6).tolist(), rho=[0.1], one_class=1),
    ],
    "TreeEnsemble": [
        case(
            float32([[1], [2], [3], [np.nan]]),
            tree_roots=[0],
            nodes_modes=numpy_helper.from_array(np.uint8([6])),
            nodes_featureids=[0],
            nodes_splits=numpy_helper.from_array(float32([0])),
            nodes_truenodeids=[0],
            nodes_trueleafs=[1],
            nodes_falsenodeids=[1],
            nodes_falseleafs=[1],
            membership_values=numpy_helper.from_array(float32([1, 3, np.nan])),
            leaf_targetids=[0, 1],
            leaf_weights=numpy_helper.from_array(float32([5, 7])),
            n_targets=2,
            oracle=computed_by(lambda _: float32([[5, 0], [0, 7], [5, 0], [0, 7]])),
        )
    ],
    "TreeEnsembleClassifier": [
        classifier(),
        classifier(("no", "yes"), weights=MARGINS),
        classifier(weights=MARGINS, post_transform="LOGISTIC", base_values=[0.2]),
        classifier((3, 5, 7), ids=(0, 1, 2, 1), post_transform="SOFTMAX", base_values=[0.1, 0.0, 0.2]),
        classifier((3, 5, 7), ids=(0, 1, 2, 1), post_transform="SOFTMAX_ZERO"),
    ],
    "TreeEnsembleRegressor": [
        *(stumps("target", f"BRANCH_{test}", n_targets=1) for test in ("LEQ", "LT", "GTE", "GT", "EQ", "NEQ")),
        *(
            stumps("target", n_targets=1, aggregate_function=function, base_values=[1.0])
            for function in ("SUM", "AVERAGE", "MIN", "MAX")
        ),
        stumps("target", ids=(0, 0, 1, 1), n_targets=2, base_values=[1.0, 2.0]),
        stumps("target", n_targets=1, post_transform="PROBIT", tolerance=1e-4),
    ],
}

MICROSOFT_CASES = {
    "CDist": [case(real(3, 2), real(4, 2), metric=metric, tolerance=1e-5) for metric in ("sqeuclidean", "euclidean")],
    "MurmurHash3": [
        case(texts(["", "a", "four", "seven é"]), positive=1, seed=42),
        case(int32([3, -1]), positive=0),
        case([2**40], positive=1),
    ],
}
