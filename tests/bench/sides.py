"""One library's side of a comparison, in a process of its own: sides.py LIBRARY THREADS PREPARED_FOLDER."""

import json
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any, Self

import numpy as np

ROUND_SECONDS = 0.4
PAUSE_SECONDS = 0.25  # for the other sides' idle threads to stop spinning
# Otherwise glibc returns the peers' tensors to the system at every step, which costs them time.
RETAIN_HEAP = {"MALLOC_TRIM_THRESHOLD_": str(2**34), "MALLOC_MMAP_MAX_": "0"}

Job = dict[str, Any]
Steps = list[Callable[[], float]]


def ongrad_steps(job: Job, folder: Path, threads: int, precision: str = "float32", device: str | None = "cpu") -> Steps:
    import ongrad as og

    og.set_num_threads(threads)
    name, settings = job["optimizer"][0], dict(job["optimizer"][1])
    rate = settings.pop("lr")
    if name == "RMSprop":
        optimizer = og.optim.RMSPropOptimizer(rate, settings["alpha"], epsilon=settings["eps"], convention="torch")
    else:
        optimizer = getattr(og.optim, name)(rate, **settings)
    job["start"] = time.perf_counter()
    trainer = og.Trainer(
        og.Model.load(folder / "model.onnx"),
        "cross_entropy",
        optimizer,
        precision=precision,
        device=device,
        communicator=job.get("communicator"),
    )
    return [partial(trainer.step, *batch) for batch in job["batches"]]


def pytorch_steps(
    job: Job,
    folder: Path,
    threads: int,
    compiles: bool = False,
    autocasts: bool = False,
    device: str = "cpu",
    tf32: bool = False,
) -> Steps:
    """At its best: channels-last, the fastest implementation of the optimizer, and no denormals."""
    import torch

    def converted(array: np.ndarray) -> torch.Tensor:
        tensor = torch.from_numpy(array)
        return tensor.contiguous(memory_format=torch.channels_last) if array.ndim == 4 else tensor

    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    if device == "cuda":
        torch.backends.cuda.matmul.allow_tf32 = torch.backends.cudnn.allow_tf32 = tf32
        torch.backends.cudnn.benchmark = True
    network = torch.load(folder / "network.pt", weights_only=False).to(device, memory_format=torch.channels_last)
    network = job["adapt"](network) if "adapt" in job else network
    name, settings = job["optimizer"]
    is_fused = name != "RMSprop"
    optimizer = getattr(torch.optim, name)(
        network.parameters(), **settings, **{"fused" if is_fused else "foreach": True}
    )
    update = torch.compile(optimizer.step) if compiles and not is_fused else optimizer.step

    def loss_of(inputs: list[torch.Tensor], labels: torch.Tensor) -> torch.Tensor:
        with torch.autocast("cpu", torch.bfloat16) if autocasts else nullcontext():
            return torch.nn.functional.cross_entropy(network(*inputs), labels)

    forward = torch.compile(loss_of) if compiles else loss_of

    def step(inputs: list[torch.Tensor], labels: torch.Tensor) -> float:
        if device != "cpu":  # As Ongrad does, it takes each batch from the host's memory.
            inputs, labels = [each.to(device) for each in inputs], labels.to(device)
        optimizer.zero_grad()
        loss = forward(inputs, labels)
        loss.backward()
        update()
        return loss.item()

    return [partial(step, [*map(converted, inputs.values())], converted(labels)) for inputs, labels in job["batches"]]


def jax_steps(job: Job, folder: Path, threads: int) -> Steps:
    import jax
    from jax_network import optimizer_of, stepper

    def converted(array: np.ndarray) -> jax.Array:
        return jax.numpy.asarray(array.transpose(0, 2, 3, 1) if array.ndim == 4 else array)

    step = stepper(pickle.loads((folder / "layers.pickle").read_bytes()), optimizer_of(*job["optimizer"]))
    return [partial(step, converted(inputs["x"]), converted(labels)) for inputs, labels in job["batches"]]


def adapter_steps(job: Job, folder: Path, threads: int, precision: str, recompute: bool = False) -> Steps:
    import ongrad as og

    og.set_num_threads(threads)
    job["start"] = time.perf_counter()
    model = og.lora.attach(og.Model.load(folder / precision / "model.onnx"), targets=job["targets"])
    trainer = og.Trainer(model, "next_token", og.optim.AdamW(1e-4), recompute=recompute)
    return [partial(trainer.step, *batch) for batch in job["batches"]]


def peft_steps(job: Job, folder: Path, threads: int) -> Steps:
    import peft
    import torch
    import transformers

    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    base = transformers.AutoModelForCausalLM.from_pretrained(job["name"], dtype=torch.float32)
    network = peft.get_peft_model(base, peft.LoraConfig(r=8, lora_alpha=16, target_modules=job["targets"]))
    optimizer = torch.optim.AdamW([each for each in network.parameters() if each.requires_grad], 1e-4, fused=True)

    def step(inputs: dict[str, np.ndarray], labels: np.ndarray) -> float:
        optimizer.zero_grad()
        tensors = {name: torch.from_numpy(array) for name, array in (inputs | {"labels": labels}).items()}
        loss = network(**tensors, use_cache=False).loss
        loss.backward()
        optimizer.step()
        return loss.item()

    return [partial(step, *batch) for batch in job["batches"]]


LIBRARIES = {
    "Ongrad, float32 file": partial(adapter_steps, precision="fp32"),
    "Ongrad, 4-bit file": partial(adapter_steps, precision="int4"),
    "Ongrad, 4-bit file, recomputing": partial(adapter_steps, precision="int4", recompute=True),
    "PEFT": peft_steps,
    "Ongrad": ongrad_steps,
    "Ongrad in bfloat16": partial(ongrad_steps, precision="bfloat16"),
    "Ongrad on a GPU": partial(ongrad_steps, device=None),
    "PyTorch": pytorch_steps,
    "PyTorch on CUDA": partial(pytorch_steps, device="cuda"),
    "PyTorch on CUDA, TF32": partial(pytorch_steps, device="cuda", tf32=True),
    "autocast": partial(pytorch_steps, autocasts=True),
    "torch.compile": partial(pytorch_steps, compiles=True),
    "JAX": jax_steps,
}


def peak_mebibytes() -> int:
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) // 1024


def serve(library: str, threads: int, folder: Path) -> None:
    """Answers first with what the first steps gave, and then with one round for each line of input."""
    job = pickle.loads((folder / "job.pickle").read_bytes()) | {"start": time.perf_counter()}
    steps, together = LIBRARIES[library](job, folder, threads), job["steps_together"]
    losses = [steps[0]()]
    first_seconds = time.perf_counter() - job["start"]
    losses += [steps[0](), steps[0]()]
    print(json.dumps({"losses": losses, "first_seconds": first_seconds}), flush=True)
    for _ in sys.stdin:
        stamps = [time.perf_counter()]
        while (
            len(stamps) <= job.get("fewest_steps", 3 if together == 1 else 1) or stamps[-1] - stamps[0] < ROUND_SECONDS
        ):
            for i in range(together):
                steps[(len(stamps) + i) % len(steps)]()
            stamps.append(time.perf_counter())
        print(json.dumps([np.median(np.diff(stamps)) / together, peak_mebibytes()]), flush=True)


class Side:
    """The process, as the benchmark sees it."""

    def __init__(self, library: str, threads: int, folder: Path, environment: dict[str, str] | None = None) -> None:
        self.process = subprocess.Popen(
            [os.environ["JAX_PYTHON"] if library == "JAX" else sys.executable, __file__, library, str(threads), folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | ({} if library.startswith("Ongrad") else RETAIN_HEAP) | (environment or {}),
        )
        first = self._answer()
        self.losses, self.first_seconds = first["losses"], first["first_seconds"]
        self.rounds: list[float] = []
        self.mebibytes = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.process.communicate()

    def _answer(self) -> Any:
        return json.loads(self.process.stdout.readline() or sys.exit("a benchmark process died"))

    def time_round(self) -> None:
        time.sleep(PAUSE_SECONDS)
        print(file=self.process.stdin, flush=True)
        seconds, self.mebibytes = self._answer()
        self.rounds.append(seconds)

    @property
    def seconds(self) -> float:
        return float(np.median(self.rounds))

    def ratios_to(self, other: "Side") -> np.ndarray:
        return np.divide(self.rounds, other.rounds)


def take_turns(sides: list[Side], rounds: int) -> None:
    for _ in range(rounds):
        for side in sides:
            side.time_round()


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
