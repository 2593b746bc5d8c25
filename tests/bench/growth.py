"""How processor time grows when each kind of work is made ten times as large. Linear growth is a ratio of 10."""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import ongrad as og

sys.path.insert(0, str(Path(__file__).parents[1] / "python"))

from building import declare, linear_model, load, make_proto, node, normal, parse

Work = Callable[[], object]


def watched_fit(epochs: int) -> Work:
    trainer, loader = (
        og.Trainer(linear_model(), "mse", og.optim.SGD(1e-3)),
        og.DataLoader(normal(100, 4), normal(100, 3), 1),
    )
    return lambda: trainer.fit(loader, epochs, on_epoch=lambda history: history.losses[-1])


def appending_loop(count: int) -> Work:
    text = """(float[2] x) => (float[N] y) {
        empty = SequenceEmpty()
        all = Loop(count, "", empty)
        <body = step (int64 i, bool go, seq(float[2]) items) => (bool on, seq(float[2]) more) {
            on = Identity(go)
            item = Mul(x, w)
            more = SequenceInsert(items, item)
        }>
        y = ConcatFromSequence<axis=0>(all)
    }"""
    proto = parse(text, count=count, w=normal(2))
    return lambda: og.Trainer(load(proto), "mse", og.optim.SGD(0.1)).step(normal(2), normal(2 * count))


def identity_chain(count: int) -> Work:
    """Of a weight, with a reader at every link."""
    nodes = [node("Identity", [f"w{i}"], [f"w{i + 1}"]) for i in range(count)]
    nodes += [node("Mul", [f"x{i}", f"w{i + 1}"], [f"x{i + 1}"]) for i in range(count)]
    proto = make_proto(nodes, [declare("x0", shape=[2])], [f"x{count}"], {"w0": np.float32([1, -1])})
    return lambda: og.Trainer(load(proto), "mse", og.optim.SGD(0.1)).step(normal(2), normal(2))


def saving_and_loading(trainer: og.Trainer) -> Work:
    def work() -> None:
        with tempfile.TemporaryDirectory() as folder:
            trainer.save_checkpoint(Path(folder, "checkpoint"))
            trainer.load_checkpoint(Path(folder, "checkpoint"))

    return work


def checkpoint_of_weights(count: int) -> Work:
    nodes = [node("MatMul", [f"x{i}", f"w{i}"], [f"x{i + 1}"]) for i in range(count)]
    weights = {f"w{i}": np.float32([[1, i * 1e-9], [0, 1]]) for i in range(count)}
    model = load(make_proto(nodes, [declare("x0", shape=[1, 2])], [f"x{count}"], weights))
    return saving_and_loading(og.Trainer(model, "mse", og.optim.Adam(1e-6)))


def checkpoint_of_steps(count: int) -> Work:
    trainer = og.Trainer(linear_model(), "mse", og.optim.SGD(1e-3))
    trainer.fit(og.DataLoader(normal(10, 4), normal(10, 3), 1), count // 10)
    return saving_and_loading(trainer)


def checkpointed_fit(epochs: int) -> Work:
    def work() -> None:
        trainer = og.Trainer(linear_model(), "mse", og.optim.SGD(1e-3))
        with tempfile.TemporaryDirectory() as folder:
            trainer.fit(og.DataLoader(normal(100, 4), normal(100, 3), 1), epochs, checkpoint=Path(folder, "checkpoint"))

    return work


def seconds(work: Work) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


SIZES = {
    watched_fit: 400,
    appending_loop: 2500,
    identity_chain: 3000,
    checkpoint_of_weights: 3000,
    checkpoint_of_steps: 100_000,
    checkpointed_fit: 100,
}

if __name__ == "__main__":
    og.set_num_threads(1)
    for make, size in SIZES.items():
        small, large = make(size), make(10 * size)
        short, long = np.min([(seconds(small), seconds(large)) for _ in range(3)], axis=0)
        print(f"{make.__name__:22} {size:7} in {short:.3f} s, {10 * size:8} in {long:.3f} s: {long / short:.1f} times")
