"""Trains an untrained ONNX network on Fashion-MNIST, and has ONNX Runtime score the saved file."""

import argparse
import gzip
import struct
import sys
import time
import zlib
from pathlib import Path

import numpy as np
import ongrad as og
import onnxruntime
from matplotlib.figure import Figure
from numpy.typing import NDArray

UNTRAINED = Path(__file__).with_name("fashion_cnn.onnx")
EPOCHS = 3
PEAK_RATE = 3e-3

Split = tuple[NDArray[np.float32], NDArray[np.uint8]]


def read_idx(path: Path) -> NDArray[np.uint8]:
    """An IDX file is two zero bytes, a type code, the rank, the big-endian dimensions, and then the elements."""
    try:
        data = gzip.decompress(path.read_bytes())
        shape = struct.unpack_from(f">{data[3]}I", data, 4)
        return np.frombuffer(data, np.uint8, offset=4 + 4 * len(shape)).reshape(shape)
    except (OSError, EOFError, ValueError, IndexError, struct.error, zlib.error) as error:
        sys.exit(f"cannot read {path}: {getattr(error, 'strerror', None) or error}")


def load_split(folder: Path, prefix: str) -> Split:
    images = read_idx(folder / f"{prefix}-images-idx3-ubyte.gz")
    return np.divide(images[:, None], 255, dtype=np.float32), read_idx(folder / f"{prefix}-labels-idx1-ubyte.gz")


def train(model: og.Model, data: Split) -> og.History:
    loader = og.DataLoader(*data, batch_size=64, shuffle=True, seed=0)
    optimizer = og.optim.AdamW(og.schedules.Cosine(PEAK_RATE, EPOCHS * len(loader)))
    return og.Trainer(model, loss="cross_entropy", optimizer=optimizer).fit(loader, epochs=EPOCHS, progress=True)


def plot(history: og.History, path: Path) -> None:
    losses = np.array(history.step_losses)
    epochs = np.arange(1, len(losses) + 1) * EPOCHS / len(losses)
    window = min(50, len(losses))
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(epochs, losses, color="C0", alpha=0.25, linewidth=0.6, label="each step")
    axes.plot(
        epochs[window - 1 :], np.convolve(losses, np.full(window, 1 / window), "valid"), label=f"mean of {window} steps"
    )
    axes.set(
        title="Training on Fashion-MNIST", xlabel="epoch", ylabel="cross-entropy", xlim=(0, EPOCHS), ylim=(0, None)
    )
    axes.legend()
    figure.savefig(path, dpi=150)


def accuracy_in_onnxruntime(path: Path, data: Split) -> float:
    images, labels = data
    session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
    logits = [session.run(None, {"x": images[first : first + 250]})[0] for first in range(0, len(images), 250)]
    return float(np.mean(np.concatenate(logits).argmax(axis=1) == labels))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", type=Path, default="/usr/share/datasets/fashion-mnist", metavar="DIR", help="has the four .gz files"
    )
    parser.add_argument("--output", type=Path, default=".", metavar="DIR", help="gets the trained file and the picture")
    arguments = parser.parse_args()
    training, test = load_split(arguments.data, "train"), load_split(arguments.data, "t10k")
    arguments.output.mkdir(parents=True, exist_ok=True)
    trained, picture = arguments.output / "fashion_trained.onnx", arguments.output / "loss.png"

    model = og.Model.load(UNTRAINED)
    start = time.perf_counter()
    history = train(model, training)
    print(f"Trained in {time.perf_counter() - start:.0f} s on {og.get_num_threads()} threads ({og.instruction_set()})")
    model.save(trained)
    plot(history, picture)
    print(f"Saved {trained} and {picture}")
    print(f"Test accuracy in ONNX Runtime: {accuracy_in_onnxruntime(trained, test):.2%}")


if __name__ == "__main__":
    try:
        main()
    except og.Error as error:
        sys.exit(str(error))
