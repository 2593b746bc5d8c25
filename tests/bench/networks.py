"""The networks that a training step is timed on, from so few kinds of layer that jax_network.py can follow them."""

from itertools import pairwise

import torch
from torch import nn

CLASSES = 10
WORDS = 8192


class Sum(nn.Module):
    def __init__(self, branch: nn.Module, shortcut: nn.Module | None = None) -> None:
        super().__init__()
        self.branch, self.shortcut = branch, shortcut or nn.Identity()

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.branch(x) + self.shortcut(x)


class Positions(nn.Module):
    def __init__(self, length: int, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(length, width))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return x + self.weight


class Attention(nn.Module):
    def __init__(self, width: int, heads: int, is_causal: bool) -> None:
        super().__init__()
        self.heads, self.is_causal = heads, is_causal
        self.projections = nn.ModuleList(nn.Linear(width, width) for _ in "qkv")

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        split = [layer(x).unflatten(2, (self.heads, -1)).transpose(1, 2) for layer in self.projections]
        return nn.functional.scaled_dot_product_attention(*split, is_causal=self.is_causal).transpose(1, 2).flatten(2)


class Token(nn.Module):
    def __init__(self, index: int) -> None:
        super().__init__()
        self.index = index

    def forward(self, x: torch.Tensor | tuple[torch.Tensor, ...]) -> torch.Tensor:
        return (x[0] if isinstance(x, tuple) else x)[:, self.index]


def perceptron(*widths: int) -> nn.Module:
    layers = [layer for sizes in pairwise(widths) for layer in (nn.Linear(*sizes), nn.ReLU())]
    return nn.Sequential(*layers[:-1])


def convolutional(channels: tuple[int, ...], size: int, side: int) -> nn.Module:
    stages = [
        nn.Sequential(nn.Conv2d(*sizes, size, padding=size // 2), nn.ReLU(), nn.MaxPool2d(2))
        for sizes in pairwise(channels)
    ]
    return nn.Sequential(*stages, nn.Flatten(), perceptron(channels[-1] * (side >> len(stages)) ** 2, 128, CLASSES))


def normalized(before: int, after: int, size: int, stride: int = 1, groups: int = 1) -> nn.Module:
    convolution = nn.Conv2d(before, after, size, stride, padding=size // 2, groups=groups, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after))


def pooled_head(channels: int) -> nn.Module:
    return nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(channels, CLASSES))


def residual(*widths: int, stem: tuple[int, int] = (3, 1), groups: int = 1) -> nn.Module:
    """A block halves the resolution where it widens. `stem` is the first convolution's size and stride."""
    blocks = []
    for before, after in pairwise(widths):
        stride = 1 if before == after else 2
        branch = nn.Sequential(normalized(before, after, 3, stride), nn.ReLU(), normalized(after, after, 3, 1, groups))
        blocks += [Sum(branch, None if before == after else normalized(before, after, 1, stride)), nn.ReLU()]
    return nn.Sequential(normalized(3, widths[0], *stem), nn.ReLU(), *blocks, pooled_head(widths[-1]))


def mobile(widths: tuple[int, ...], halving: tuple[int, ...], size: int = 3) -> nn.Module:
    """MobileNetV2's blocks. All but the first widen six times, and those that lead to `halving` have stride 2."""
    blocks = []
    for before, after in pairwise(widths):
        wide = before * 6 if blocks else before
        widening = [normalized(before, wide, 1), nn.ReLU6()] if blocks else []
        stride = 2 if after in halving and before != after else 1
        block = nn.Sequential(
            *widening, normalized(wide, wide, size, stride, wide), nn.ReLU6(), normalized(wide, after, 1)
        )
        blocks.append(Sum(block) if before == after else block)
    stem, last = normalized(3, widths[0], 3, 2), normalized(widths[-1], 512, 1)
    return nn.Sequential(stem, nn.ReLU6(), *blocks, last, nn.ReLU6(), pooled_head(512))


def transformer(length: int, width: int, heads: int, depth: int, is_causal: bool = False) -> nn.Module:
    layers = [nn.Embedding(WORDS, width), Positions(length, width), nn.LayerNorm(width)]
    for _ in range(depth):
        attention = nn.Sequential(Attention(width, heads, is_causal), nn.Linear(width, width))
        feed_forward = nn.Sequential(nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width))
        layers += [Sum(attention), nn.LayerNorm(width), Sum(feed_forward), nn.LayerNorm(width)]
    head = nn.Linear(width, width), nn.Tanh(), nn.Linear(width, CLASSES)
    return nn.Sequential(*layers, Token(-1 if is_causal else 0), *head)


def recurrent(kind: type[nn.RNNBase], width: int, size: int, **options: int) -> nn.Module:
    layer = kind(width, size, batch_first=True, **options)
    head = nn.Linear(size * (1 + layer.bidirectional), CLASSES)
    return nn.Sequential(nn.Embedding(WORDS, width), layer, Token(-1), head)


class PretrainedClassifier(nn.Module):
    """MiniLM with masked mean pooling and a head. It has no dropout, like the published ONNX file."""

    def __init__(self) -> None:
        from transformers import AutoModel

        super().__init__()
        self.encoder = AutoModel.from_pretrained("sentence-transformers/all-MiniLM-L6-v2", add_pooling_layer=False)
        self.head = nn.Linear(self.encoder.config.hidden_size, CLASSES)

    def forward(self, ids: torch.Tensor, mask: torch.Tensor, types: torch.Tensor) -> torch.Tensor:
        states = self.encoder.eval()(input_ids=ids, attention_mask=mask, token_type_ids=types).last_hidden_state
        return self.head((states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))
