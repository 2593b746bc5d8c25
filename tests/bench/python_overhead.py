"""What `Trainer.step` on arrays adds to the raw layer's step on a batch that is already made."""

import statistics
import timeit
from pathlib import Path

import numpy as np
import ongrad as og
from ongrad import _native

MODEL = Path(__file__).resolve().parents[1] / "data/mlp.onnx"
STEPS, ROUNDS = 5000, 31


def main() -> None:
    og.set_num_threads(1)
    x, labels = np.random.default_rng(0).normal(size=(16, 5)).astype(np.float32), np.arange(16) % 10
    trainer = og.Trainer(og.Model.load(MODEL), "cross_entropy", og.optim.SGD(0.01))
    batch = _native.batch_create({"x": x}, labels)
    added = [
        timeit.timeit(lambda: trainer.step({"x": x}, labels), number=STEPS)
        - timeit.timeit(lambda: _native.trainer_step(trainer._handle, batch), number=STEPS)
        for _ in range(ROUNDS)
    ]
    print(f"Python adds {statistics.median(added) / STEPS * 1e6:.2f} µs to a step")


if __name__ == "__main__":
    main()
