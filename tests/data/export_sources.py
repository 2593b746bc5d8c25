"""Writes sources/: networks that lose much in an export, and what PyTorch makes of them. It needs PyTorch.

NAME_default.onnx and NAME_older.onnx come from its two exporters. NAME.npz has a batch (x, y), and the losses and the
output after some steps of SGD on it. NAME.safetensors is the state_dict then.
"""

import copy
from pathlib import Path

import numpy as np
import onnx
import safetensors.torch
import torch
from torch import Tensor, nn

FOLDER = Path(__file__).parent / "sources"
STEPS, RATE = 5, 0.05


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.out, self.norm = nn.Linear(4, 4, bias=False), nn.Linear(4, 4, bias=False), nn.LayerNorm(4)

    def forward(self, h: Tensor) -> Tensor:
        return self.norm(h + self.out(self.query(h).tanh()))


class Text(nn.Module):
    """Equal layers, a tied table with a padding row, a gate at zero, a detach and two buffers."""

    std: Tensor
    mean: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Embedding(7, 4, padding_idx=0)
        layer = Layer()
        self.encoder = nn.ModuleDict({"layers": nn.ModuleList(copy.deepcopy(layer) for _ in range(2))})
        self.gate = nn.Parameter(torch.zeros(1))
        self.head = nn.Linear(4, 7, bias=False)
        self.head.weight = self.embed.weight
        self.register_buffer("std", torch.rand(7) + 0.5)
        self.register_buffer("mean", torch.randn(7))

    def forward(self, ids: Tensor) -> Tensor:
        h = self.embed(ids) + 0.1 * torch.arange(4)
        for layer in self.encoder["layers"]:
            h = layer(h)
        h = h + self.gate * h.tanh()
        h = h + ((8 * h).floor() / 8 - h).detach()
        return self.head(h) * self.std + self.mean


def image() -> nn.Module:
    """BatchNorms that the exporters fold, and a bias of zeros that one of them drops."""
    last = nn.Conv2d(3, 2, 1)
    nn.init.zeros_(last.bias)
    first, second = nn.Conv2d(2, 3, 3, bias=False), nn.Conv2d(3, 3, 1, bias=False)
    return nn.Sequential(first, nn.BatchNorm2d(3), nn.Tanh(), second, nn.BatchNorm2d(3), nn.Tanh(), last)


def export(model: nn.Module, x: Tensor, path: Path, dynamo: bool) -> None:
    names = {"input_names": ["x"], "output_names": ["y"]}
    torch.onnx.export(model.eval(), (x,), path, dynamo=dynamo, external_data=False, verbose=False, **names)
    proto = onnx.load(path)
    for node in proto.graph.node:  # A stack trace has the paths of the machine.
        kept = [entry for entry in node.metadata_props if not entry.key.endswith("stack_trace")]
        node.ClearField("metadata_props")
        node.ClearField("doc_string")
        node.metadata_props.extend(kept)
    onnx.save(proto, path)


def record(name: str, model: nn.Module, x: Tensor) -> None:
    export(model, x, FOLDER / f"{name}_default.onnx", True)
    export(model, x, FOLDER / f"{name}_older.onnx", False)
    y, optimizer, losses = torch.randn_like(model(x)), torch.optim.SGD(model.parameters(), RATE), []
    for _ in range(STEPS):
        optimizer.zero_grad()
        loss = nn.functional.mse_loss(model.train()(x), y)
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    np.savez(FOLDER / f"{name}.npz", x=x, y=y, losses=losses, output=model.eval()(x).detach())
    state = {key: value.clone() for key, value in model.state_dict().items()}
    safetensors.torch.save_file(state, FOLDER / f"{name}.safetensors")


if __name__ == "__main__":
    torch.manual_seed(0)
    record("text", Text(), torch.tensor([[3, 1, 6, 0], [2, 5, 0, 0]]))
    record("image", image(), 2 * torch.randn(4, 2, 4, 4) + 1)
