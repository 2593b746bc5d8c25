"""For each operator, the cases that test its values and its gradients."""

from . import (
    activations,
    arithmetic,
    attention,
    classical,
    convolutions,
    decoder_attention,
    experimental,
    fused,
    indexing,
    linear_algebra,
    newest,
    normalization,
    optimizers,
    quantization,
    quantized_layers,
    recurrent,
    reductions,
    sampling,
    shapes,
    signals,
    tables,
    text,
)

_FAMILIES = (
    activations,
    arithmetic,
    attention,
    convolutions,
    experimental,
    indexing,
    linear_algebra,
    newest,
    normalization,
    quantization,
    recurrent,
    reductions,
    sampling,
    shapes,
    signals,
    text,
)
_OTHER_DOMAINS = {
    "ai.onnx.ml": classical.CASES | tables.CASES,
    "ai.onnx.preview.training": optimizers.CASES,
    "com.microsoft": decoder_attention.CASES
    | fused.CASES
    | quantized_layers.CASES
    | tables.MICROSOFT_CASES
    | text.MICROSOFT_CASES,
}

STANDARD_CASES = {name: cases for family in _FAMILIES for name, cases in family.CASES.items()}
for _name, _cases in (experimental.MORE_CASES | newest.MORE_CASES | text.MORE_CASES).items():
    STANDARD_CASES[_name] = STANDARD_CASES[_name] + _cases
"""Those of the default domain, by name."""

CASES = STANDARD_CASES | {
    f"{domain}.{name}": cases for domain, table in _OTHER_DOMAINS.items() for name, cases in table.items()
}
"""All of them. An operator of another domain is under "domain.Name"."""

_FILES = {
    "test_built_control_flow.py": ["ai.ongrad.StopGradient"],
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
    "test_tables.py": ["ai.onnx.ml.CastMap", "ai.onnx.ml.DictVectorizer"],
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
    "test_packed_weights.py": [
        f"com.microsoft.{name}" for name in ("GatherBlockQuantized", "MatMulBnb4", "MatMulNBits")
    ],
    "test_weights_only.py": ["ai.ongrad.RoundBlocks"],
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
    has_text = any(x is not None and x.dtype == object for x in case.inputs) or case.attributes.get("to") == 8
    return case.opset >= 21 and name != "SimplifiedLayerNormalization" and not has_text
