"""How Ongrad's own time and memory change with the threads, the cores, the batch, the depth and the node count."""

import os
import pickle
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

import networks
import numpy as np
import ongrad as og
from sides import Side, Steps, ongrad_steps, take_turns
from workloads import OTHER_SHAPES, REAL, SGD, SMALL, Workload

ROUNDS, MANY = 7, 16
LARGE = "cnn", "resnet", "mobile", "encoder", "lstm"


@contextmanager
def prepared(workload: Workload) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        workload.prepare(Path(folder))
        yield Path(folder)


@contextmanager
def only_cores(count: int) -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:count])
    yield
    os.sched_setaffinity(0, allowed)


def print_threads() -> None:
    settings = (1, 1), (2, 2), (16, 2), (2, 1)
    print(f"| Times faster than one thread | {' | '.join(f'{t} threads on {c} cores' for t, c in settings[1:])} |")
    print("|---" * len(settings) + "|")
    for name in LARGE:
        with prepared(SMALL[name]) as folder, ExitStack() as stack:
            sides = []
            for threads, cores in settings:
                with only_cores(cores):
                    sides.append(stack.enter_context(Side("Ongrad", threads, folder)))
            take_turns(sides, ROUNDS)
        print(f"| `{name}` | {' | '.join(f'{np.median(sides[0].ratios_to(side)):.2f}' for side in sides[1:])} |")


def profiled(steps: Steps, threads: int) -> np.ndarray:
    """The tasks, serial seconds and spread seconds of a step."""
    og.set_num_threads(threads)
    with og.Profiler() as profiler:
        steps[0]()
    return np.sum([(row.tasks, row.serial_seconds, row.spread_seconds) for row in profiler.rows], 0)


def print_many_cores() -> None:
    """An estimate from tasks that are timed on one core. It leaves out memory's limits, and the threads' meetings."""
    print(f"\n| At {MANY} threads | Tasks in a step | Serial share | Times one thread, estimated |\n|---|---|---|---|")
    for name, workload in (REAL | {"lstm": SMALL["lstm"]}).items():
        with prepared(workload) as folder, only_cores(1):
            job = pickle.loads((folder / "job.pickle").read_bytes())
            sides = {threads: ongrad_steps(job, folder, threads) for threads in (1, MANY)}
            rounds = [[profiled(steps, threads) for threads, steps in sides.items()] for _ in range(ROUNDS)]
        (_, _, alone), (tasks, serial, spread) = np.median(rounds, 0)
        print(f"| `{name}` | {tasks:,.0f} | {serial / alone:.1%} | {alone / spread:.1f} |", flush=True)


def print_growth() -> None:
    pairs = {
        "`resnet`, batch 32 to 320": [replace(SMALL["resnet"], shape=(n, 3, 32, 32)) for n in (32, 320)],
        "`encoder`, batch 4 to 40": [replace(SMALL["encoder"], shape=(n, 128)) for n in (4, 40)],
        "`encoder`, 2 to 20 layers": [
            replace(SMALL["encoder"], make=lambda n=n: networks.transformer(128, 256, 4, n)) for n in (2, 20)
        ],
        "A perceptron, 1,000 to 10,000 nodes": [
            Workload(lambda n=n: networks.perceptron(*[32] * n, networks.CLASSES), (16, 32), SGD) for n in (500, 5000)
        ],
    }
    print("\n| Growth at ten times the size | Step | Start | Process's memory |\n|---|---|---|---|")
    for name, workloads in pairs.items():
        with ExitStack() as stack:
            small, large = (stack.enter_context(Side("Ongrad", 2, stack.enter_context(prepared(w)))) for w in workloads)
            take_turns([small, large], ROUNDS)
        growth = np.median(large.ratios_to(small)), large.first_seconds / small.first_seconds
        print(f"| {name} | {growth[0]:.1f} | {growth[1]:.1f} | {large.mebibytes / small.mebibytes:.1f} |")


def print_planning_and_idling() -> None:
    """With one short text, a step's own time hides little of the planning."""
    with prepared(OTHER_SHAPES["varying-text"]) as folder:
        job = pickle.loads((folder / "job.pickle").read_bytes())
        inputs, labels = job["batches"][1]
        job["batches"] = [({key: x[:1, :n].copy() for key, x in inputs.items()}, labels[:1]) for n in range(30, 5, -1)]
        extra = []
        for step in ongrad_steps(job, folder, 2):
            start, _, middle, _, end = time.perf_counter(), step(), time.perf_counter(), step(), time.perf_counter()
            extra.append((middle - start) - (end - middle))
    print(f"\nPlanning MiniLM's step for a new length takes {1e3 * np.median(extra):.0f} ms.")
    before = time.process_time()
    time.sleep(1)
    print(
        f"In the second after a step, the process uses {1e3 * (time.process_time() - before):.1f} ms of processor time."
    )


if __name__ == "__main__":
    print_threads()
    print_many_cores()
    print_growth()
    print_planning_and_idling()
