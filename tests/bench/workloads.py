"""The networks that a training step is timed on."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from torch import nn

CLASSES = 10


def perceptron(*widths: int) -> nn.Module:
    layers = [layer for sizes in pairwise(widths) for layer in (nn.Linear(*sizes), nn.ReLU())]
    return nn.Sequential(*layers[:-1])


def convolutional() -> nn.Module:
    stages = [
        nn.Sequential(nn.Conv2d(*sizes, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)) for sizes in ((1, 32), (32, 64))
    ]
    return nn.Sequential(*stages, nn.Flatten(), perceptron(64 * 7 * 7, 128, CLASSES))


def normalized_convolution(before: int, after: int, size: int, stride: int = 1) -> nn.Module:
    return nn.Sequential(nn.Conv2d(before, after, size, stride, padding=size // 2, bias=False), nn.BatchNorm2d(after))


class Residual(nn.Module):
    """Halves the resolution where it widens."""

    def __init__(self, before: int, after: int) -> None:
        super().__init__()
        stride = 1 if before == after else 2
        self.branch = nn.Sequential(
            normalized_convolution(before, after, 3, stride), nn.ReLU(), normalized_convolution(after, after, 3)
        )
        self.shortcut = nn.Identity() if before == after else normalized_convolution(before, after, 1, stride)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return torch.relu(self.branch(x) + self.shortcut(x))


def residual(*widths: int) -> nn.Module:
    stem = normalized_convolution(3, widths[0], 3), nn.ReLU()
    head = nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(widths[-1], CLASSES)
    return nn.Sequential(*stem, *(Residual(*sizes) for sizes in pairwise(widths)), *head)


@dataclass(frozen=True)
class Workload:
    make: Callable[[], nn.Module]
    input_shape: tuple[int, ...]
    optimizer: str
    """A class in torch.optim."""
    settings: dict[str, Any]

    def network(self) -> nn.Module:
        torch.manual_seed(0)
        return self.make()

    def export(self, path: Path) -> None:
        """Keeps BatchNorm as it is in training, and leaves the batch size free."""
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                self.network(),
                (torch.zeros(self.input_shape),),
                path,
                input_names=["x"],
                output_names=["logits"],
                dynamic_axes={"x": {0: "batch"}, "logits": {0: "batch"}},
                training=torch.onnx.TrainingMode.TRAINING,
                do_constant_folding=False,
                dynamo=False,
            )


WORKLOADS = {
    "tiny": Workload(lambda: perceptron(64, 64, CLASSES), (16, 64), "SGD", {"lr": 0.01}),
    "mlp": Workload(
        lambda: perceptron(784, 512, 512, CLASSES), (128, 784), "RMSprop", {"lr": 1e-4, "alpha": 0.99, "eps": 1e-8}
    ),
    "cnn": Workload(convolutional, (64, 1, 28, 28), "Adam", {"lr": 1e-3}),
    "resnet": Workload(
        lambda: residual(16, 16, 16, 16, 32, 32, 32, 64, 64, 64),
        (64, 3, 32, 32),
        "SGD",
        {"lr": 0.01, "momentum": 0.9, "nesterov": True},
    ),
}
