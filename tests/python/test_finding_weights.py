"""Each case is the nodes that read a stored tensor "t" and give "y", from the input "x"."""

import numpy as np
import ongrad as og
import pytest
from building import constant, make_model, node, normal

POSITIONS = np.arange(6)[:, None] * 100.0 ** -np.linspace(0, 1, 2)
PRODUCT = node("MatMul", ["x", "w"], ["h"])


def combined(op_type):
    return [node("Relu", ["x"], ["a"]), node("Mul", ["a", "a"], ["b"]), node(op_type, ["b", "t"], ["y"])]


WEIGHTS = {
    "a fresh scale": (np.ones(4), combined("Mul")),
    "a fresh table of positions": (np.zeros((6, 4)), combined("Add")),
    "a one-element bias": ([0.5], [PRODUCT, node("Add", ["h", "t"], ["y"])]),
    "a bias of whole numbers": ([0, 1, 0, 0], [PRODUCT, node("Add", ["t", "h"], ["y"])]),
    "a scale of whole numbers": ([1, 2, 3, 4], combined("Mul")),
    "a one-element slope": ([0.25], [node("PRelu", ["x", "t"], ["y"])]),
    "an identity matrix behind Transpose": (
        np.eye(4),
        [node("Transpose", ["t"], ["u"]), node("MatMul", ["x", "u"], ["y"])],
    ),
    "the first layer of a SIREN": (normal(4, 4), [node("MatMul", ["x", "t"], ["h"]), node("Sin", ["h"], ["y"])]),
    "an embedding with a padding row": (
        np.vstack([np.zeros(4), normal(5, 4) / 9]),
        [node("Gather", ["t", "x"], ["y"])],
    ),
}
CONSTANTS = {
    "one number": ([0.59], combined("Mul")),
    "as a mask does": (np.triu(np.full((4, 4), -np.inf), 1), combined("Add")),
    "zeros, ones": (np.tri(4), combined("Mul")),
    "sines and cosines": (np.hstack([np.sin(POSITIONS), np.cos(POSITIONS)]), combined("Add")),
    "frequencies": (
        [1, 0.1],
        [
            node("Mul", ["x", "t"], ["a"]),
            node("Sin", ["a"], ["s"]),
            node("Cos", ["a"], ["c"]),
            node("Concat", ["s", "c"], ["y"], axis=0),
        ],
    ),
    "a setting": ([1, 2.5], [node("Resize", ["x", "", "t"], ["y"])]),
    "setting of": (normal(4), [node("Less", ["x", "t"], ["m"]), node("Where", ["m", "x", "x"], ["y"])]),
    "a mask, a bound": (normal(4), [node("Clip", ["x", "t"], ["y"])]),
    "a filter bank": (
        np.maximum(0, 1 - abs(np.arange(16)[:, None] / 3 - np.arange(4))),
        [node("MatMul", ["x", "t"], ["y"])],
    ),
    "standardizes": (normal(4), [node("Sub", ["x", "t"], ["y"])]),
}


def report_on(value, nodes, name="t"):
    renamed = [node(each.op_type, [name if x == "t" else x for x in each.input], each.output) for each in nodes]
    report = make_model(renamed, ["x"], ["y"], {"w": normal(4, 4), name: np.float32(value)}).inspect()
    return next(
        (kind, entry["reason"]) for kind in ("weights", "constants") for entry in report[kind] if entry["name"] == name
    )


@pytest.mark.parametrize("case", WEIGHTS)
def test_a_weight(case):
    kind, reason = report_on(*WEIGHTS[case])
    assert kind == "weights"
    assert "through" in reason


@pytest.mark.parametrize("case", CONSTANTS)
def test_a_constant(case):
    kind, reason = report_on(*CONSTANTS[case])
    assert kind == "constants"
    assert case in reason


def test_the_name_decides_only_where_values_and_use_cannot():
    norm = [node("InstanceNormalization", ["x", "t", "t"], ["y"])]
    assert [report_on(np.ones(2), norm, name)[0] for name in ("norm.weight", "val_7")] == ["weights", "constants"]
    assert [report_on([0.5], combined("Mul"), name)[0] for name in ("block.gain", "val_7")] == ["weights", "constants"]
    assert report_on(np.ones(4), combined("Mul"), "val_7")[0] == "weights"
    grid = np.stack(np.meshgrid(*[np.linspace(-1, 1, 6)] * 2))
    assert [report_on(grid, combined("Mul"), name)[0] for name in ("offsets", "view_4")] == ["weights", "constants"]


def test_a_constant_node_is_a_weight_if_it_is_a_layers_parameter():
    nodes = [
        constant("t", normal(3, 4)),
        constant("offset", normal(3)),
        node("Transpose", ["t"], ["u"]),
        PRODUCT,
        node("MatMul", ["h", "u"], ["p"]),
        node("Mul", ["p", "offset"], ["y"]),
    ]
    assert list(make_model(nodes, ["x"], ["y"], {"w": normal(4, 4)}).weights) == ["w", "t"]


def test_folded_batch_norm_is_noted():
    stored = {"onnx::Conv_12": normal(2, 2, 1), "onnx::Conv_13": normal(2)}
    model = make_model([node("Conv", ["x", *stored], ["y"])], ["x"], ["y"], stored)
    assert "a trained BatchNorm is folded into 'onnx::Conv_12'" in model.inspect()["notes"][0]
    with pytest.raises(og.InvalidArgumentError, match=r"folded trained BatchNorms .* do_constant_folding=False"):
        og.Trainer(model, "mse", og.optim.SGD(1), batch_norm="live")
