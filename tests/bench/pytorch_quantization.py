"""The benchmark's networks with PyTorch's fake quantization, at about the places where Ongrad puts its own."""

import networks
import torch
from torch import nn
from torch.nn.utils import fuse_conv_bn_eval, parametrize


def folded(module: nn.Module) -> nn.Module:
    """With each BatchNorm inside the convolution before it."""
    children = list(module.children())
    if len(children) == 2 and isinstance(children[1], nn.BatchNorm2d):
        return fuse_conv_bn_eval(*(child.eval() for child in children)).train()
    for name, child in module.named_children():
        setattr(module, name, folded(child))
    return module


class Activation(nn.Module):
    """Its range starts as that of the first batch."""

    def __init__(self, learns: bool) -> None:
        super().__init__()
        self.scale, self.zero = (nn.Parameter(torch.zeros(1), learns) for _ in range(2))
        self.first: tuple[float, int] | None = None

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        if self.first is None:
            low, high = min(x.min().item(), 0), max(x.max().item(), 1e-6)
            self.first = (high - low) / 255, round(-255 * low / (high - low))
            self.zero.data.fill_(self.first[1])
        if not self.scale.requires_grad:
            return torch.fake_quantize_per_tensor_affine(x, *self.first, 0, 255)
        return torch._fake_quantize_learnable_per_tensor_affine(x, self.first[0] * self.scale.exp(), self.zero, 0, 255)


class Weights(nn.Module):
    def __init__(self, weight: torch.Tensor, learns: bool) -> None:
        super().__init__()
        self.first = weight.detach().flatten(1).abs().amax(1) / 127
        self.zero = torch.zeros_like(self.first, dtype=torch.float32 if learns else torch.int32)
        self.scale = nn.Parameter(torch.zeros_like(self.first), learns)

    def forward(self, w: torch.Tensor) -> torch.Tensor:
        if not self.scale.requires_grad:
            return torch.fake_quantize_per_channel_affine(w, self.first, self.zero, 0, -127, 127)
        return torch._fake_quantize_learnable_per_channel_affine(
            w, self.first * self.scale.exp(), self.zero, 0, -127, 127
        )


def with_quantized_weights(layer: nn.Module, learns: bool) -> nn.Module:
    return parametrize.register_parametrization(layer, "weight", Weights(layer.weight, learns))


class Attention(nn.Module):
    def __init__(self, plain: networks.Attention, learns: bool) -> None:
        super().__init__()
        self.heads = plain.heads
        self.projections = nn.ModuleList(with_quantized_weights(layer, learns) for layer in plain.projections)
        self.x, self.q, self.k, self.v, self.shares = (Activation(learns) for _ in range(5))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        x = self.x(x)
        q, k, v = (layer(x).unflatten(2, (self.heads, -1)).transpose(1, 2) for layer in self.projections)
        scores = self.q(q * q.shape[-1] ** -0.5) @ self.k(k).transpose(2, 3)
        return (self.shares(scores.softmax(-1)) @ self.v(v)).transpose(1, 2).flatten(2)


def quantized(module: nn.Module, learns: bool) -> nn.Module:
    """`learns`: whether the ranges train."""
    if isinstance(module, nn.Conv2d | nn.Linear):
        return nn.Sequential(Activation(learns), with_quantized_weights(module, learns))
    if isinstance(module, networks.Attention):
        return Attention(module, learns)
    for name, child in list(module.named_children()):
        setattr(module, name, quantized(child, learns))
    if isinstance(module, networks.Sum) and any(isinstance(each, nn.Conv2d) for each in module.modules()):
        module.branch = nn.Sequential(module.branch, Activation(learns))
    return module
