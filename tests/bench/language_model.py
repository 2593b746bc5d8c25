"""Times a LoRA step of SmolLM2-135M beside PyTorch with PEFT, and what recomputation costs and saves on a long text."""

import pickle
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from sides import Side, take_turns

sys.path.append(str(Path(__file__).parents[1] / "fine_tuning"))
from build_decoder import build

NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"
TARGETS = ["q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj"]
ROUNDS = 5


def compare(folder: Path, tokens: int, libraries: list[str], rounds: int) -> None:
    """One text, whose second half has labels."""
    ids = np.random.default_rng(0).integers(49152, size=(1, tokens))
    batch = (
        {"input_ids": ids, "attention_mask": np.ones_like(ids)},
        np.where(np.arange(tokens) < tokens // 2, -100, ids),
    )
    job = {"name": NAME, "targets": TARGETS, "batches": [batch], "steps_together": 1, "fewest_steps": 1}
    (folder / "job.pickle").write_bytes(pickle.dumps(job))
    with ExitStack() as stack:
        sides = [stack.enter_context(Side(library, 2, folder)) for library in libraries]
        take_turns(sides, rounds)
    print(
        f"\n| {tokens:,} tokens | First loss | Step, s | Times the first | Peak MiB | Start, s |",
        "|---|---|---|---|---|---|",
        sep="\n",
    )
    for library, side in zip(libraries, sides, strict=True):
        ratios = side.ratios_to(sides[0])
        spread = f"{np.median(ratios):.2f} ({ratios.min():.2f} to {ratios.max():.2f})"
        start = side.first_seconds - side.seconds
        print(
            f"| {library} | {side.losses[0]:.4f} | {side.seconds:.2f} | {spread} | {side.mebibytes} | {start:.1f} |",
            flush=True,
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for precision in ("fp32", "int4"):
            build(NAME, precision, folder / precision)
        compare(folder, 512, ["Ongrad, float32 file", "Ongrad, 4-bit file", "PEFT"], ROUNDS)
        compare(folder, 2048, ["Ongrad, 4-bit file", "Ongrad, 4-bit file, recomputing"], 3)


if __name__ == "__main__":
    main()
