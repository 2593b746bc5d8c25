"""The optimizers of ai.onnx.preview.training."""

import numpy as np

from .common import case, positive, real, run_reference


def run_in_float32(proto, feeds):
    """The reference widens some of its results."""
    return [y.astype(np.float32) for y in run_reference(proto, feeds)]


def update(step, makers, shapes=((2, 3),), **attributes):
    """`makers` make the optimizer's state, which follows the tensors and their gradients."""
    tensors = [make(*shape) for make in (real, real, *makers) for shape in shapes]
    return case(
        0.125, np.int64(step), *tensors, outputs=(1 + len(makers)) * len(shapes), oracle=run_in_float32, **attributes
    )


TWO = (3,), (2, 2)
MOMENTUM = {"alpha": 0.875, "beta": 0.5, "norm_coefficient": 0.25}

CASES = {
    "Adagrad": [
        update(0, [positive]),
        update(3, [positive], decay_factor=0.5, epsilon=0.125, norm_coefficient=0.25),
        update(2, [positive], TWO, decay_factor=0.25),
    ],
    "Adam": [
        update(0, [real, positive]),
        update(
            3,
            [real, positive],
            alpha=0.75,
            beta=0.875,
            epsilon=0.125,
            norm_coefficient=0.25,
            norm_coefficient_post=0.125,
        ),
        update(1, [real, positive], TWO, alpha=0.5, beta=0.75),
    ],
    "Momentum": [
        *(update(step, [real], mode=mode, **MOMENTUM) for step in (0, 2) for mode in ("standard", "nesterov")),
        update(1, [real], TWO, mode="standard", **MOMENTUM),
    ],
}
