"""Times `resnet` on two one-thread ranks, beside one rank and PyTorch's DistributedDataParallel, and then messages.

Each round starts its jobs anew, since an idle MPI rank keeps its core busy.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from sides import RETAIN_HEAP, ongrad_steps, pytorch_steps

ROUNDS = 7
LAUNCHER = "mpirun.openmpi --allow-run-as-root --oversubscribe --bind-to none --mca oob_tcp_if_include lo --mca pml ob1"
TRANSPORTS = {"shared memory": "--mca btl self,vader", "loopback TCP": "--mca btl self,tcp --mca btl_tcp_if_include lo"}
MESSAGE_BYTES = 8, 1 << 22


def median_seconds(call: Callable[[], object], count: int) -> float:
    stamps = []
    for _ in range(count + 3):
        call()
        stamps.append(time.perf_counter())
    return float(np.median(np.diff(stamps)[2:]))


def serve(kind: str, folder: Path) -> list[float]:
    """As one rank."""
    job = pickle.loads((folder / "job.pickle").read_bytes())
    if kind == "PyTorch":
        import torch

        rank, meeting = int(os.environ["OMPI_COMM_WORLD_RANK"]), f"file://{folder}/meeting{os.getppid()}"
        torch.distributed.init_process_group("gloo", meeting, rank=rank, world_size=2)
        job["adapt"] = lambda network: torch.nn.parallel.DistributedDataParallel(network, gradient_as_bucket_view=True)
        seconds = median_seconds(pytorch_steps(job, folder, 1, compiles=False)[0], 5)
        torch.distributed.destroy_process_group()
        return [seconds]
    import ongrad as og

    ranks = og.distributed.init()
    if kind == "Ongrad":
        return [median_seconds(ongrad_steps(job | {"communicator": ranks}, folder, 1)[0], 9)]
    return [median_seconds(partial(ranks.sum, np.ones(size // 4, "f")), 200) for size in MESSAGE_BYTES]


def launch(kind: str, size: int, folder: Path, transport: str = "shared memory") -> list[float]:
    command = [*f"{LAUNCHER} {TRANSPORTS[transport]} -n {size}".split(), sys.executable, __file__, kind, str(folder)]
    environment = os.environ | {"GLOO_SOCKET_IFNAME": "lo"} | RETAIN_HEAP
    return [*map(float, subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout.split())]


def main() -> None:
    from workloads import SMALL

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        SMALL["resnet"].prepare(folder)
        jobs = ("Ongrad", 1), ("Ongrad", 2), ("PyTorch", 2)
        one, two, peer = np.array([[launch(*job, folder)[0] for job in jobs] for _ in range(ROUNDS)]).T
        print(f"A step of 64 rows a rank: {1e3 * np.median(one):.0f} ms alone, {1e3 * np.median(two):.0f} ms with two")
        for label, ratios in ("Of twice one rank's throughput", one / two), ("Times faster than PyTorch's", peer / two):
            print(f"{label}: {np.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")
        for transport in TRANSPORTS:
            small, large = launch("messages", 2, folder, transport)
            print(f"A sum over {transport}: {1e6 * small:.0f} µs for two numbers, {1e3 * large:.1f} ms for 4 MiB")


if __name__ == "__main__":
    if len(sys.argv) == 1:
        main()
    elif (timings := serve(sys.argv[1], Path(sys.argv[2]))) and os.environ["OMPI_COMM_WORLD_RANK"] == "0":
        print(*timings)
