"""Times one training step of Ongrad and of PyTorch, in alternating rounds.

Each side has a process of its own, and both start from the same weights and batches.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

ROUNDS = 9
ROUND_SECONDS = 0.5
PAUSE_SECONDS = 0.3  # for the other side's idle threads to stop spinning
# Otherwise glibc returns PyTorch's tensors to the system at every step, which costs it time.
RETAIN_HEAP = {"MALLOC_TRIM_THRESHOLD_": str(2**34), "MALLOC_MMAP_MAX_": "0"}

Job = dict[str, Any]
Batches = list[tuple[NDArray[np.float32], NDArray[np.int64]]]
Steps = list[Callable[[], float]]


def ongrad_steps(job: Job, batches: Batches) -> Steps:
    import ongrad as og

    og.set_num_threads(job["threads"])
    settings = dict(job["settings"])
    rate = settings.pop("lr")
    if job["optimizer"] == "RMSprop":
        optimizer = og.optim.RMSPropOptimizer(rate, settings["alpha"], epsilon=settings["eps"], convention="torch")
    else:
        optimizer = getattr(og.optim, job["optimizer"])(rate, **settings)
    trainer = og.Trainer(og.Model.load(job["path"]), "cross_entropy", optimizer)
    return [partial(trainer.step, *batch) for batch in batches]


def pytorch_steps(job: Job, batches: Batches) -> Steps:
    """Eager mode at its best: channels-last, the fastest optimizer implementation, and no denormals."""
    import torch
    from workloads import WORKLOADS

    torch.set_num_threads(job["threads"])
    torch.set_flush_denormal(True)
    layout = torch.channels_last if len(job["input_shape"]) == 4 else torch.contiguous_format
    network = WORKLOADS[job["name"]].network().to(memory_format=layout)
    implementation = "foreach" if job["optimizer"] == "RMSprop" else "fused"
    optimizer = getattr(torch.optim, job["optimizer"])(
        network.parameters(), **job["settings"], **{implementation: True}
    )

    def step(x: torch.Tensor, labels: torch.Tensor) -> float:
        loss = torch.nn.functional.cross_entropy(network(x), labels)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        return float(loss.item())

    return [partial(step, torch.from_numpy(x).to(memory_format=layout), torch.from_numpy(y)) for x, y in batches]


def run_side(job: Job) -> None:
    """Prints the first losses, and then the median step time of one round for each line of input."""
    random = np.random.default_rng(0)
    shape = job["input_shape"]
    batches = [(random.standard_normal(shape, np.float32), random.integers(10, size=shape[0])) for _ in range(8)]
    steps = (ongrad_steps if job["side"] == "ongrad" else pytorch_steps)(job, batches)
    print(json.dumps([steps[0]() for _ in range(3)]), flush=True)
    for _ in sys.stdin:
        stamps = [time.perf_counter()]
        while len(stamps) < 4 or stamps[-1] - stamps[0] < ROUND_SECONDS:
            steps[len(stamps) % len(steps)]()
            stamps.append(time.perf_counter())
        print(np.median(np.diff(stamps)), flush=True)


class Side:
    def __init__(self, job: Job, environment: dict[str, str]) -> None:
        command = [sys.executable, __file__, "--job", json.dumps(job)]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=os.environ | environment
        )
        self.first_losses = self._answer()

    def _answer(self) -> Any:
        assert self.process.stdout is not None
        return json.loads(self.process.stdout.readline() or sys.exit("a benchmark process died"))

    def time_round(self) -> float:
        time.sleep(PAUSE_SECONDS)
        print(file=self.process.stdin, flush=True)
        return float(self._answer())


def compare(job: Job) -> str:
    ours, theirs = Side(job | {"side": "ongrad"}, {}), Side(job | {"side": "pytorch"}, RETAIN_HEAP)
    with ours.process, theirs.process:
        np.testing.assert_allclose(ours.first_losses, theirs.first_losses, rtol=2e-3)
        our_times, their_times = np.array([(ours.time_round(), theirs.time_round()) for _ in range(ROUNDS)]).T
    ratios = their_times / our_times
    return (
        f"| {job['name']} | {1e3 * np.median(our_times):.3g} | {1e3 * np.median(their_times):.3g} "
        f"| {np.median(ratios):.2f} ({ratios.min():.2f} to {ratios.max():.2f}) |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help="all by default")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--job", type=json.loads, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.job:
        return run_side(arguments.job)

    from workloads import WORKLOADS

    if unknown := set(arguments.workloads) - set(WORKLOADS):
        parser.error(f"unknown workload {min(unknown)}; the workloads are {', '.join(WORKLOADS)}")
    print("| Workload | Ongrad, ms | PyTorch, ms | Times faster (range of the rounds) |\n|---|---|---|---|")
    for name in arguments.workloads or WORKLOADS:
        workload = WORKLOADS[name]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "model.onnx")
            workload.export(path)
            job = {key: getattr(workload, key) for key in ("input_shape", "optimizer", "settings")}
            print(compare(job | {"name": name, "path": str(path), "threads": arguments.threads}), flush=True)


if __name__ == "__main__":
    main()
