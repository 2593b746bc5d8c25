"""Times a quantization-aware step beside Ongrad's float step, and beside PyTorch's fake quantization."""

import argparse
import dataclasses
import pickle
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np
import ongrad as og
from pytorch_quantization import folded, quantized
from sides import Side, take_turns
from workloads import SMALL, Workload


def prepare_side(workload: Workload, folder: Path, library: str, learns: bool | None) -> None:
    """`learns` is None for no quantization. Every side has BatchNorm folded."""
    folder.mkdir()
    dataclasses.replace(workload, make=lambda: folded(workload.make())).prepare(folder)
    if learns is not None and library == "Ongrad":
        batches = pickle.loads((folder / "job.pickle").read_bytes())["batches"]
        og.quant.prepare(og.Model.load(folder / "model.onnx"), batches[:1], reduce_range=False).save(
            folder / "model.onnx"
        )
    elif learns is not None:
        job = pickle.loads((folder / "job.pickle").read_bytes())
        (folder / "job.pickle").write_bytes(pickle.dumps(job | {"adapt": partial(quantized, learns=learns)}))


def compare(workload: Workload, threads: int, rounds: int) -> list[str]:
    kinds = ("Ongrad", True), ("Ongrad", None), ("PyTorch", True), ("PyTorch", False)
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        sides = []
        for index, (library, learns) in enumerate(kinds):
            prepare_side(workload, Path(name, str(index)), library, learns)
            sides.append(stack.enter_context(Side(library, threads, Path(name, str(index)))))
        ours, in_float, *peers = sides
        for side in sides:
            np.testing.assert_allclose(ours.losses[0], side.losses[0], rtol=2e-2)
        take_turns(sides, rounds)
        ratios = [ours.ratios_to(in_float), *(peer.ratios_to(ours) for peer in peers)]
        return [f"{1e3 * ours.seconds:.3g}", *(f"{np.median(x):.2f} ({min(x):.2f} to {max(x):.2f})" for x in ratios)]


def main() -> None:
    known = [name for name in SMALL if name != "lstm"]  # A recurrent layer stays in float.
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help=f"all by default: {', '.join(known)}")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    if unknown := set(options.workloads) - set(known):
        parser.error(f"unknown workload {min(unknown)}; the workloads are {', '.join(known)}")
    print("| Workload | Step, ms | Times our float step | Times faster than PyTorch | With its ranges fixed |")
    print("|---" * 5 + "|")
    for name in options.workloads or known:
        print(f"| `{name}` | {' | '.join(compare(SMALL[name], options.threads, options.rounds))} |", flush=True)


if __name__ == "__main__":
    main()
