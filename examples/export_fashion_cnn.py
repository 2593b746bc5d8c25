"""Writes fashion_cnn.onnx, the demo's untrained network, the way anyone would export one from PyTorch."""

from pathlib import Path

import torch


def main() -> None:
    torch.manual_seed(0)
    nn = torch.nn
    network = nn.Sequential(
        *(nn.Conv2d(1, 32, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Conv2d(32, 64, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Flatten(), nn.Linear(64 * 7 * 7, 32), nn.ReLU(), nn.Linear(32, 10)),
    )
    torch.onnx.export(
        network,
        (torch.zeros(2, 1, 28, 28),),
        Path(__file__).with_name("fashion_cnn.onnx"),
        input_names=["x"],
        output_names=["logits"],
        dynamic_axes={"x": {0: "batch"}, "logits": {0: "batch"}},
        dynamo=False,
    )


if __name__ == "__main__":
    main()
