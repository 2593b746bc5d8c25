"""For each operator, the cases that test its values and its gradients."""

from . import (
    activations,
    arithmetic,
    attention,
    classical,
    convolutions,
    fused,
    indexing,
    linear_algebra,
    normalization,
    optimizers,
    quantization,
    recurrent,
    reductions,
    sampling,
    shapes,
    signals,
)

_FAMILIES = (
    activations,
    arithmetic,
    attention,
    convolutions,
    indexing,
    linear_algebra,
    normalization,
    quantization,
    recurrent,
    reductions,
    sampling,
    shapes,
    signals,
)
_OTHER_DOMAINS = {"ai.onnx.ml": classical, "ai.onnx.preview.training": optimizers, "com.microsoft": fused}

STANDARD_CASES = {name: cases for family in _FAMILIES for name, cases in family.CASES.items()}
"""Those of the default domain, by name."""

CASES = STANDARD_CASES | {
    f"{domain}.{name}": cases for domain, family in _OTHER_DOMAINS.items() for name, cases in family.CASES.items()
}
"""All of them. An operator of another domain is under "domain.Name"."""

_FILES = {
    "test_control_flow.py": ["If", "Loop", "Scan", "SequenceMap", "ai.onnx.preview.FlexAttention"],
    "test_sequences.py": [
        "ConcatFromSequence",
        "Optional",
        "OptionalGetElement",
        "OptionalHasElement",
        "SequenceAt",
        "SequenceConstruct",
        "SequenceEmpty",
        "SequenceErase",
        "SequenceInsert",
        "SequenceLength",
        "SplitToSequence",
        "ai.onnx.ml.ZipMap",
    ],
    "test_random.py": [
        "Bernoulli",
        "Multinomial",
        "RandomNormal",
        "RandomNormalLike",
        "RandomUniform",
        "RandomUniformLike",
    ],
    "test_graph_gradients.py": ["ai.onnx.preview.training.Gradient"],
    "test_runtime.py": ["com.microsoft.BroadcastGradientArgs"],
    "test_graph.py": ["ai.ongrad.Assign", "ai.ongrad.AssignAdd", "ai.ongrad.AssignSub", "ai.ongrad.NoOp"],
    "test_quant_operators.py": ["ai.ongrad.FakeQuantize", "ai.ongrad.LearnedGrid"],
    "test_fake_quant.py": [
        f"ai.ongrad.FakeQuantWithMinMax{kind}{suffix}"
        for kind in ("Args", "Vars", "VarsPerChannel")
        for suffix in ("", "Gradient")
    ],
}
TESTED_ELSEWHERE = {name: file for file, names in _FILES.items() for name in names}
"""The operators that a table of single nodes cannot test, and the file that does."""


def is_buildable(name, case):
    """A graph is built at the newest opset. No operator has changed its meaning there since opset 21."""
    return case.opset >= 21 and name != "SimplifiedLayerNormalization"
