"""Times a step of a network that is built from layers, beside the same network from PyTorch's export."""

import io
import time
from collections.abc import Callable

import numpy as np
import ongrad as og
import torch
from ongrad import layers
from torch import nn

ROUNDS, STEPS = 41, 20
IMAGES, LABELS = np.random.default_rng(0).random((64, 1, 28, 28), np.float32), np.arange(64) % 10


def exported() -> og.Model:
    blocks = [
        (nn.Conv2d(inputs, outputs, 3, padding=1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(), nn.MaxPool2d(2))
        for inputs, outputs in ((1, 32), (32, 64))
    ]
    module, file = nn.Sequential(*blocks[0], *blocks[1], nn.Flatten(), nn.Linear(64 * 7 * 7, 10)), io.BytesIO()
    torch.onnx.export(module, (torch.tensor(IMAGES),), file, dynamo=False, training=torch.onnx.TrainingMode.TRAINING)
    return og.Model.load(file.getvalue())


def built() -> tuple[og.Output, og.Output]:
    h = x = og.Graph().input("image", "float32", [None, 1, 28, 28])
    for channels in (32, 64):
        h = layers.max_pool(og.ops.Relu(layers.batch_norm(layers.conv(h, channels, 3, padding=1, bias=False))), 2)
    return x, layers.linear(layers.flatten(h), 10)


def trainer_step(model: og.Model) -> Callable[[], object]:
    trainer = og.Trainer(model, "cross_entropy", og.optim.Adam(1e-3))
    return lambda: trainer.step(IMAGES, LABELS)


def graph_step(x: og.Output, logits: og.Output) -> Callable[[], object]:
    g = x.graph
    labels = g.input("labels", "int64", [None])
    loss = g.loss("cross_entropy", logits, labels)
    update = og.optim.Adam(1e-3).minimize(loss)
    return lambda: g.run([loss, update], {x: IMAGES, labels: LABELS})


def seconds(step: Callable[[], object]) -> float:
    start = time.perf_counter()
    for _ in range(STEPS):
        step()
    return (time.perf_counter() - start) / STEPS


def main() -> None:
    x, logits = built()
    steps = {
        "PyTorch's export": trainer_step(exported()),
        "Layers, in a trainer": trainer_step(x.graph.to_model([x], logits)),
        "Layers, with `minimize`": graph_step(*built()),
    }
    times = np.array([[seconds(step) for step in steps.values()] for _ in range(ROUNDS + 1)])[1:]
    print("| Network | Step, ms | Times the export's |\n|---|---|---|")
    for name, own in zip(steps, times.T, strict=True):
        print(f"| {name} | {1e3 * np.median(own):.3g} | {np.median(own / times[:, 0]):.2f} |")


if __name__ == "__main__":
    main()
