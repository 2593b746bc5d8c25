"""Times the loader's batches of uint8 images, beside the step of `resnet` that they feed."""

import io
import time

import numpy as np
import ongrad as og
import torch
from workloads import SMALL

ROUNDS, ROWS = 21, 2560
NORMALIZED = {"mean": [0.49, 0.48, 0.45], "std": [0.25, 0.24, 0.26]}
VARIANTS = {
    "Normalized": NORMALIZED,
    "Also flipped and shifted": NORMALIZED | {"flip": True, "shift": 4},
    "Also cropped": NORMALIZED | {"flip": True, "shift": 4, "crop": 0.5},
}


def seconds_per_batch(loader: og.DataLoader) -> float:
    """Through Python, which also copies each batch. A fit does not."""
    start = time.perf_counter()
    for _ in loader:
        pass
    return (time.perf_counter() - start) / len(loader)


def main() -> None:
    batch, channels, height, width = shape = SMALL["resnet"].shape
    file = io.BytesIO()
    torch.onnx.export(
        SMALL["resnet"].make(), (torch.zeros(shape),), file, dynamo=False, training=torch.onnx.TrainingMode.TRAINING
    )
    trainer = og.Trainer(og.Model.load(file.getvalue()), "cross_entropy", og.optim.SGD(1e-3, momentum=0.9))
    pixels = np.random.default_rng(0).integers(0, 256, (ROWS, height, width, channels), np.uint8)
    loaders = [og.DataLoader(pixels, np.arange(ROWS) % 10, batch, **options) for options in VARIANTS.values()]
    images, labels = next(iter(loaders[0].epoch(0)))

    def seconds_per_step() -> float:
        start = time.perf_counter()
        for _ in range(5):
            trainer.step(images, labels)
        return (time.perf_counter() - start) / 5

    times = np.array([[seconds_per_step(), *map(seconds_per_batch, loaders)] for _ in range(ROUNDS + 1)])[1:]
    print(f"| Images | Batch, ms | Share of a step of {1e3 * np.median(times[:, 0]):.0f} ms |\n|---|---|---|")
    for name, own in zip(VARIANTS, times.T[1:], strict=True):
        print(f"| {name} | {1e3 * np.median(own):.2f} | {np.median(own / times[:, 0]):.1%} |")


if __name__ == "__main__":
    main()
