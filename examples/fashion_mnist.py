"""Trains an untrained ONNX network on Fashion-MNIST, quantizes it, and has ONNX Runtime score both files."""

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
CALIBRATION_ROWS = 1024
QUANTIZED_ROWS = 20_000
QUANTIZED_RATE = 1e-4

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


def quantize(model: og.Model, data: Split) -> og.Model:
    images, labels = (array[:QUANTIZED_ROWS] for array in data)
    prepared = og.quant.prepare(model, og.DataLoader(images[:CALIBRATION_ROWS]))
    loader = og.DataLoader(images, labels)
    optimizer = og.optim.Adam(og.schedules.Cosine(QUANTIZED_RATE, len(loader)))
    og.Trainer(prepared, loss="cross_entropy", optimizer=optimizer).fit(loader, progress=True)
    return og.quant.convert(prepared)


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


def compare_in_onnxruntime(paths: list[Path], data: Split) -> None:
    """On one thread. The files take turns, one image at a time."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    sessions = [onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"]) for path in paths]
    is_right, seconds = np.empty((2, len(paths), len(data[0])))
    for i, (image, label) in enumerate(zip(*data, strict=True)):
        for k, session in enumerate(sessions):
            start = time.perf_counter()
            (logits,) = session.run(None, {"x": image[None]})
            seconds[k, i], is_right[k, i] = time.perf_counter() - start, logits.argmax() == label
    print(f"{'In ONNX Runtime':22}{'size':>9}{'test accuracy':>15}{'one image':>12}")
    for path, accuracy, latency in zip(paths, is_right.mean(axis=1), np.median(seconds, axis=1), strict=True):
        print(f"{path.name:22}{path.stat().st_size / 1e3:6.0f} kB{accuracy:15.2%}{1e3 * latency:9.3f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", type=Path, default="/usr/share/datasets/fashion-mnist", metavar="DIR", help="has the four .gz files"
    )
    parser.add_argument("--output", type=Path, default=".", metavar="DIR", help="gets the two files and the picture")
    arguments = parser.parse_args()
    training, test = load_split(arguments.data, "train"), load_split(arguments.data, "t10k")
    arguments.output.mkdir(parents=True, exist_ok=True)
    trained, small, picture = (
        arguments.output / name for name in ("fashion_trained.onnx", "fashion_int8.onnx", "loss.png")
    )

    model = og.Model.load(UNTRAINED)
    start = time.perf_counter()
    history = train(model, training)
    print(f"Trained in {time.perf_counter() - start:.0f} s on {og.get_num_threads()} threads ({og.instruction_set()})")
    model.save(trained)
    plot(history, picture)
    quantize(model, training).save(small)
    print(f"Saved {trained}, {small} and {picture}")
    compare_in_onnxruntime([trained, small], test)


if __name__ == "__main__":
    try:
        main()
    except og.Error as error:
        sys.exit(str(error))
