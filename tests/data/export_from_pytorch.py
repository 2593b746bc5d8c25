"""Writes the small networks in this folder, and what PyTorch makes of them. It needs PyTorch; the tests do not.

NAME.npz has the batches (x0, y0, x1, ...) and, for each optimizer, the losses and the weights after those batches.
"""

import json
import sys
from pathlib import Path

import numpy as np
import torch
from torch import nn

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "bench"))
from workloads import Workload, perceptron, residual  # noqa: E402

BATCH_SIZES = (6, 6, 3, 6)


def convolutional() -> nn.Module:
    return nn.Sequential(
        *(nn.Conv2d(2, 6, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Conv2d(6, 6, 3, padding=1, groups=6), nn.ReLU6(), nn.AvgPool2d(2)),
        *(nn.Flatten(), nn.Linear(24, 10)),
    )


NETWORKS = {
    "mlp": (lambda: perceptron(5, 9, 10), (5,)),
    "cnn": (convolutional, (2, 8, 8)),
    "resnet": (lambda: residual(4, 4, 8), (3, 8, 8)),
}


def main() -> None:
    optimizers = json.loads((HERE / "optimizers.json").read_text())
    for name, (make, sample_shape) in NETWORKS.items():
        workload = Workload(make, (2, *sample_shape), "", {})
        workload.export(HERE / f"{name}.onnx")
        random = np.random.default_rng(0)
        arrays = {}
        for index, size in enumerate(BATCH_SIZES):
            arrays[f"x{index}"] = random.standard_normal((size, *sample_shape), np.float32)
            arrays[f"y{index}"] = random.integers(10, size=size)
        for label, optimizer in optimizers.items():
            network = workload.network().double()
            update = getattr(torch.optim, optimizer["torch"])(network.parameters(), **optimizer["torch_settings"])
            losses = []
            for index in range(len(BATCH_SIZES)):
                logits = network(torch.from_numpy(arrays[f"x{index}"]).double())
                loss = nn.functional.cross_entropy(logits, torch.from_numpy(arrays[f"y{index}"]))
                update.zero_grad()
                loss.backward()
                update.step()
                losses.append(loss.item())
            arrays[f"{label}/losses"] = np.array(losses)
            arrays[f"{label}/weights"] = nn.utils.parameters_to_vector(network.parameters()).detach().float().numpy()
        arrays["names"] = np.array([key for key, _ in workload.network().named_parameters()])
        np.savez_compressed(HERE / f"{name}.npz", **arrays)


if __name__ == "__main__":
    main()
