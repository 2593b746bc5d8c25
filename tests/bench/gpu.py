"""Measures the device that ONGRAD_DEVICE chooses: its parts, and then steps beside the CPU and PyTorch on CUDA."""

import argparse
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import ongrad as og
from sides import Side, take_turns

WORKLOADS = ["mlp", "cnn", "lstm", "resnet18", "vit", "minilm"]
# For each tile, a product whose shape leaves no better one: batches, rows, depth and columns.
TILES = {
    "128 x 128": (1, 4096, 4096, 4096),
    "64 x 64": (1024, 64, 1024, 64),
    "128 x 32": (1, 65536, 1024, 32),
    "128 x 16": (1, 65536, 1024, 16),
    "32 x 32": (2048, 32, 1024, 32),
}


def runner(build: Callable[[og.Graph], og.Output]) -> Callable[[], object]:
    graph = og.Graph()
    result = build(graph)
    return lambda: graph.run(result)


def median_seconds(call: Callable[[], object]) -> float:
    stamps = []
    for _ in range(11):
        call()
        stamps.append(time.perf_counter())
    return float(np.median(np.diff(stamps)))


def rate_of(kernel: str, amount: str, call: Callable[[], object]) -> float:
    """Billions of `amount` a second, by the device's timestamps."""
    call()
    with og.Profiler() as profiler:
        for _ in range(5):
            call()
    rows = [row for row in profiler.rows if row.kernel == kernel]
    return float(sum(getattr(row, amount) for row in rows) / sum(row.seconds for row in rows) / 1e9)


def ones(graph: og.Graph, name: str, *shape: int) -> og.Output:
    return graph.variable(name, np.ones(shape, "f"))


def softmaxes(count: int, graph: og.Graph) -> og.Output:
    x = ones(graph, "x", 1, 8)
    for _ in range(count):
        x = og.ops.Softmax(x).output
    return x


def measure_parts(shrink: int) -> None:
    count = 2**26 // shrink
    stream = runner(lambda graph: og.ops.ReduceSum(ones(graph, "x", count) * 2).reduced)
    print(f"Memory: {rate_of('element-wise', 'bytes', stream):.1f} GB/s")
    x = np.ones(count, "f")
    print(f"To the device and back: {2 * x.nbytes / median_seconds(lambda: og.run_op('Neg', x)) / 1e9:.1f} GB/s")
    one, many = (median_seconds(runner(lambda graph, n=n: softmaxes(n, graph))) for n in (1, 1001))
    print(
        f"A run of one dispatch, with its wait: {one * 1e6:.0f} us. Each further dispatch: {(many - one) * 1e3:.1f} us"
    )
    print("\n| Tile | GFLOP/s | First call, s |\n|---|---|---|")
    for tile, (batches, rows, depth, columns) in TILES.items():
        left, right = (batches, rows, depth // shrink), (batches, depth // shrink, columns)
        product = runner(lambda g, a=left, b=right: og.ops.ReduceSum(ones(g, "a", *a) @ ones(g, "b", *b)).reduced)
        start = time.perf_counter()
        product()
        first = time.perf_counter() - start
        print(f"| {tile} | {rate_of('matmul', 'flops', product):.1f} | {first:.2f} |", flush=True)


def measure_steps(names: list[str], rounds: int) -> None:
    import torch
    from workloads import REAL, SMALL

    peers = ["Ongrad", *(["PyTorch on CUDA", "PyTorch on CUDA, TF32"] if torch.cuda.is_available() else [])]
    print("\nEach peer's time, as a multiple of the device's. The first peer is the CPU.\n")
    print(f"| Workload | Step, ms | Start, s | {' | '.join(peers)} |\n{'|---' * (3 + len(peers))}|")
    for name in names:
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            try:
                (REAL | SMALL)[name].prepare(Path(folder))
            except ImportError as error:
                print(f"| `{name}` | needs {error.name} |")
                continue
            threads = og.get_num_threads()
            sides = [stack.enter_context(Side(each, threads, Path(folder))) for each in ["Ongrad on a GPU", *peers]]
            ours = sides[0]
            np.testing.assert_allclose(ours.losses, sides[1].losses, rtol=2e-3)
            take_turns(sides, rounds)
            ratios = " | ".join(f"{np.median(side.ratios_to(ours)):.3g}" for side in sides[1:])
            print(f"| `{name}` | {1e3 * ours.seconds:.3g} | {ours.first_seconds:.2f} | {ratios} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=WORKLOADS, help=f"by default {', '.join(WORKLOADS)}")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    device = next(each for each in og.devices() if each.name == og.get_device())
    print(f"{device.name}, with {device.memory / 2**30:.0f} GiB\n")
    measure_parts(64 if device.kind == "software" else 1)
    measure_steps(options.workloads, options.rounds)


if __name__ == "__main__":
    main()
