"""One rank of test_mpi.py's jobs: mpi_job.py FOLDER [ENDING]. With ENDING, rank 1 ends so at step 7."""

import os
import signal
import sys
from pathlib import Path

import numpy as np
import ongrad as og


def train(ranks, checkpoint=None, on_step=None):
    random = np.random.default_rng(0)
    images, labels = random.standard_normal((41, 2, 8, 8), "f"), random.integers(10, size=41)
    model = og.Model.load(Path(__file__).parents[1] / "data/cnn.onnx")
    for name in model.weights if ranks and ranks.rank > 0 else ():
        model.weights[name] += 1
    loader = og.DataLoader(images, labels, batch_size=10, communicator=ranks)  # The last batch has one row.
    trainer = og.Trainer(model, "cross_entropy", og.optim.SGD(0.05, 0.9), communicator=ranks)
    every = {"checkpoint": checkpoint, "checkpoint_every": 2, "resume": True} if checkpoint else {}
    history = trainer.fit(loader, 3, validation=loader, metrics="accuracy", on_step=on_step, **every)
    return {**model.weights, **history.curves, "steps": history.step_losses}


def main(folder, ending=None):
    ranks = og.distributed.init()
    endings = {"kill": lambda: os.kill(os.getpid(), signal.SIGKILL), "exception": lambda: 1 / 0, "exit": sys.exit}
    steps = []

    def on_step(progress):
        steps.append(progress.step)
        if ending and ranks.rank == 1 and progress.step == 7:
            endings[ending]()

    results = train(ranks, Path(folder, "run.safetensors"), on_step)
    np.savez(Path(folder, f"rank{ranks.rank}"), **results, first_step=steps[0], threads=og.get_num_threads())


if __name__ == "__main__":
    main(*sys.argv[1:])
