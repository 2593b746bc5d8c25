"""Repeats the first steps of examples/lora_embedder in PyTorch, and prints their losses as JSON.

Usage: lora_reference.py MODEL.onnx OUTPUT STEPS, where OUTPUT is the folder that the example wrote.
"""

import json
import sys
from pathlib import Path

import onnx
import torch
from safetensors.torch import load_file
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

NAME = "sentence-transformers/all-MiniLM-L6-v2"
# The example's settings.
BATCH_SIZE = 32
LORA_SCALE = 16 / 8
LEARNING_RATE = 2e-3
WARMUP_STEPS = 10
TEMPERATURE = 0.05
CLIP_NORM = 1.0


def attach_adapters(model: torch.nn.Module, onnx_path: str, adapters: dict[str, torch.Tensor]) -> None:
    """The exporter renamed the matrices, but each node's name still has the path of its module."""
    for node in onnx.load(onnx_path).graph.node:
        if node.op_type == "MatMul" and f"{node.input[1]}.lora_A" in adapters:
            down, up = (adapters[f"{node.input[1]}.lora_{part}"] for part in "AB")
            layer = model.get_submodule(".".join(node.name.split("/")[1:-1]))
            layer.register_forward_hook(lambda _, x, y, down=down, up=up: y + x[0] @ down.T @ up.T * LORA_SCALE)


def main(onnx_path: str, folder: Path, steps: int) -> None:
    assert steps <= WARMUP_STEPS, "only the warm-up of the schedule is repeated"
    tokenizer = AutoTokenizer.from_pretrained(NAME)
    model = AutoModel.from_pretrained(NAME).eval().requires_grad_(False)
    initial = load_file(folder / "initial_adapters.safetensors")
    adapters = {name: value.clone().requires_grad_() for name, value in initial.items()}
    attach_adapters(model, onnx_path, adapters)
    optimizer = torch.optim.AdamW(adapters.values(), LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda time: (time + 1) / WARMUP_STEPS)
    pairs = [line.split("\t") for line in (folder / "training_pairs.tsv").read_text().splitlines()]

    def embed(texts: tuple[str, ...]) -> torch.Tensor:
        inputs = tokenizer(list(texts), padding="longest", return_tensors="pt")
        mask = inputs["attention_mask"][..., None]
        return functional.normalize((model(**inputs).last_hidden_state * mask).sum(1) / mask.sum(1))

    losses = []
    for start in range(0, steps * BATCH_SIZE, BATCH_SIZE):
        firsts, seconds = map(embed, zip(*pairs[start : start + BATCH_SIZE], strict=True))
        scores, own = firsts @ seconds.T / TEMPERATURE, torch.arange(BATCH_SIZE)
        loss = (functional.cross_entropy(scores, own) + functional.cross_entropy(scores.T, own)) / 2
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(adapters.values(), CLIP_NORM)
        optimizer.step()
        schedule.step()
        losses.append(loss.item())
    print(json.dumps(losses))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
