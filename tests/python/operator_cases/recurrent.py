"""RNN, GRU and LSTM."""

import copy

import numpy as np
from building import run_onnxruntime

from .common import (
    case,
    int32,
    real,
)

STEPS, BATCH, FEATURES, HIDDEN = 4, 3, 2, 2
LENGTHS = int32([4, 1, 3])


def run_batch_first(proto, feeds):
    """ONNX Runtime has only layout 0, so this moves the axes around it."""
    proto = copy.deepcopy(proto)
    [layout] = [attribute for attribute in proto.graph.node[0].attribute if attribute.name == "layout"]
    layout.i = 0
    for port in proto.graph.input:
        port.type.tensor_type.ClearField("shape")
    moved = {key: x.swapaxes(0, 1).copy() if key in ("in0", "in5", "in6") else x for key, x in feeds.items()}
    return [np.moveaxis(y, -2, 0) for y in run_onnxruntime(proto, moved)]


def layer(gates, *given, direction="forward", layout=0, **options):
    """`given` names the optional inputs that the node has."""
    directions = 2 if direction == "bidirectional" else 1
    rows = gates * HIDDEN
    state = (BATCH, directions, HIDDEN) if layout else (directions, BATCH, HIDDEN)
    optional = {
        "bias": real(directions, 2 * rows) * 0.5,
        "lengths": LENGTHS,
        "h": real(*state),
        "c": real(*state),
        "peepholes": real(directions, 3 * HIDDEN),
    }
    assert set(given) <= set(optional)
    inputs = [
        real(BATCH, STEPS, FEATURES) if layout else real(STEPS, BATCH, FEATURES),
        real(directions, rows, FEATURES) * 0.7,
        real(directions, rows, HIDDEN) * 0.7,
        *(value if name in given else None for name, value in optional.items()),
    ]
    while inputs[-1] is None:
        inputs.pop()
    if layout:
        options |= {"layout": 1, "oracle": run_batch_first}
    options.setdefault("outputs", 3 if gates == 4 else 2)
    return case(*inputs, hidden_size=HIDDEN, direction=direction, tolerance=1e-5, **options)


def recurrent(gates):
    states = ("h", "c") if gates == 4 else ("h",)
    return [
        layer(gates),
        layer(gates, "bias", outputs=1, opset=7),
        layer(gates, *states, outputs=2, omitted=(0,), opset=14),
        layer(gates, "bias", *states, direction="reverse", opset=22),
        layer(gates, "bias", *states, direction="bidirectional"),
        layer(gates, "lengths"),
        layer(gates, "bias", "lengths", *states, direction="reverse"),
        layer(gates, "bias", layout=1),
        layer(gates, "bias", "lengths", *states, direction="bidirectional", layout=1),
        layer(gates, "bias", *states, clip=0.6),
    ]


CASES = {
    "GRU": [
        *recurrent(3),
        layer(3, linear_before_reset=1),
        layer(3, "bias", "lengths", "h", direction="bidirectional", linear_before_reset=1),
        layer(3, "bias", "h", layout=1, linear_before_reset=1, clip=0.8),
        layer(3, "bias", activations=["HardSigmoid", "Softsign"]),
        layer(
            3,
            "bias",
            direction="bidirectional",
            activations=["Sigmoid", "LeakyRelu", "Sigmoid", "Elu"],
            activation_alpha=[0.25, 0.5],
        ),
    ],
    "LSTM": [
        *recurrent(4),
        layer(4, "peepholes"),
        layer(4, "bias", "lengths", "h", "c", "peepholes", direction="bidirectional"),
        layer(4, "bias", "c", "peepholes", layout=1, clip=0.8),
        layer(4, "c", outputs=3, omitted=(0, 1)),
        layer(4, "bias", "c", input_forget=1),
        layer(
            4,
            "bias",
            activations=["HardSigmoid", "ScaledTanh", "Softsign"],
            activation_alpha=[0.25, 1.5],
            activation_beta=[0.375, 0.5],
        ),
        layer(
            4,
            "bias",
            direction="bidirectional",
            activations=["Sigmoid", "Softplus", "Tanh", "Sigmoid", "Tanh", "Softsign"],
        ),
    ],
    "RNN": [
        *recurrent(1),
        layer(1, "bias", "h", direction="bidirectional", activations=["Relu", "Sigmoid"]),
        layer(1, "bias", activations=["Affine"], activation_alpha=[0.5], activation_beta=[0.25]),
        layer(1, "bias", activations=["ThresholdedRelu"], activation_alpha=[0.25], activation_beta=[0.0]),
    ],
}
