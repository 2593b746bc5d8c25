"""Times a training step of Ongrad and of its peers in alternating rounds, from the same weights and batches."""

import argparse
import json
import os
import pickle
import subprocess
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import ongrad as og
from sides import Side, ongrad_steps, take_turns
from workloads import OTHER_ARCHITECTURES, OTHER_SHAPES, REAL, SMALL, Workload

PEERS = ["PyTorch", "torch.compile", "JAX"]
HELD_TO_AVX2 = {
    "ONGRAD_ISA": "avx2",
    "ATEN_CPU_CAPABILITY": "avx2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
}
PRODUCTS = "matmul", "conv", "recurrence", "attention"


def fma_peak(threads: int, folder: Path) -> float:
    source, program = Path(__file__).with_name("fma_peak.c"), folder / "fma_peak"
    subprocess.run(["cc", "-O2", "-march=native", "-ffp-contract=fast", source, "-o", program], check=True)
    processes = [subprocess.Popen([program], stdout=subprocess.PIPE) for _ in range(threads)]
    return sum(float(process.communicate()[0]) for process in processes)


def profile(folder: Path, threads: int, precision: str) -> dict[str, Counter[str]]:
    """The seconds, operations and bytes of each kind of kernel, in a step."""
    steps = ongrad_steps(pickle.loads((folder / "job.pickle").read_bytes()), folder, threads, precision)
    for step in steps:
        step()
    with og.Profiler() as profiler:
        for step in steps:
            step()
    totals: dict[str, Counter[str]] = {}
    for row in profiler.rows:
        own = {key: getattr(row, key) / len(steps) for key in ("seconds", "flops", "bytes")}
        totals.setdefault(row.kernel, Counter()).update(own)
    return dict(sorted(totals.items(), key=lambda item: -item[1]["seconds"]))


def compare(workload: Workload, peers: list[str], options: argparse.Namespace) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        folder, environment = Path(name), HELD_TO_AVX2 if options.avx2 else {}
        workload.prepare(folder)
        libraries = ["Ongrad in bfloat16" if options.bfloat16 else "Ongrad", *peers]
        sides = [stack.enter_context(Side(each, options.threads, folder, environment)) for each in libraries]
        ours = sides[0]
        for side in sides:
            np.testing.assert_allclose(ours.losses, side.losses, rtol=5e-2 if options.bfloat16 else 2e-3)
        take_turns(sides, options.rounds)
        return {
            "seconds": ours.seconds,
            "start": ours.first_seconds - ours.seconds,
            "mebibytes": [side.mebibytes for side in sides[:2]],
            "ratios": {peer: side.ratios_to(ours).tolist() for peer, side in zip(peers, sides[1:], strict=True)},
            "kernels": profile(folder, options.threads, "bfloat16" if options.bfloat16 else "float32"),
        }


def print_row(name: str, result: dict[str, Any], peak: float, shows_profile: bool) -> None:
    flops = sum(total["flops"] for kernel, total in result["kernels"].items() if kernel.startswith(PRODUCTS))
    ratios = [f"{np.median(each):.2f} ({min(each):.2f} to {max(each):.2f})" for each in result["ratios"].values()]
    share, memory = flops / result["seconds"] / peak / 1e9, " / ".join(map(str, result["mebibytes"]))
    cells = f"`{name}`", f"{1e3 * result['seconds']:.3g}", f"{share:.0%}", memory, f"{result['start']:.2f}", *ratios
    print(f"| {' | '.join(cells)} |", flush=True)
    for kernel, total in result["kernels"].items() if shows_profile else ():
        gflops, gigabytes = (total[key] / total["seconds"] / 1e9 for key in ("flops", "bytes"))
        print(f"    {kernel:22} {1e3 * total['seconds']:8.3f} ms {gflops:6.1f} GFLOP/s {gigabytes:5.1f} GB/s")


def main() -> None:
    known = REAL | OTHER_ARCHITECTURES | SMALL | OTHER_SHAPES
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help=f"all by default: {', '.join(known)}")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--eager", action="store_true", help="compare with PyTorch's eager mode alone")
    parser.add_argument("--avx2", action="store_true", help="the same, with both held to AVX2")
    parser.add_argument(
        "--bfloat16", action="store_true", help="train in that, beside PyTorch with and without autocast"
    )
    parser.add_argument("--profile", action="store_true", help="also show where Ongrad's time goes")
    parser.add_argument("--results", type=Path, help="a JSON file to write, for chart.py")
    options = parser.parse_args()
    if unknown := set(options.workloads) - set(known):
        parser.error(f"unknown workload {min(unknown)}; the workloads are {', '.join(known)}")
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: options.threads])  # JAX has no setting for its threads.
    with tempfile.TemporaryDirectory() as folder:
        peak = fma_peak(options.threads, Path(folder))
    peers = PEERS[:1] if options.eager or options.avx2 else PEERS
    peers = ["PyTorch", "autocast"] if options.bfloat16 else peers
    print(f"The multiply-add peak of {options.threads} threads is {peak:.0f} GFLOP/s.\n")
    print(f"| Workload | Step, ms | Of peak | MiB, ours / PyTorch | Start, s | {' | '.join(peers)} |")
    print("|---" * (5 + len(peers)) + "|")
    results = {}
    for name in options.workloads or known:
        results[name] = compare(known[name], peers if name in SMALL or options.bfloat16 else peers[:1], options)
        print_row(name, results[name], peak, options.profile)
    if options.results:
        options.results.write_text(json.dumps(results))


if __name__ == "__main__":
    main()
