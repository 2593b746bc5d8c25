"""Looks for cliffs: a step through each family of operators, beside PyTorch's. Usage: ./dev bench operators [NAME ...]

Each case scales its input by a few weights, applies the operator, and takes the mean squared error, so that the
gradient passes through the operator and the update costs nothing.
"""

import io
import sys
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import ongrad as og
import torch
from torch import Tensor, nn
from torch.nn import functional as F

ROUNDS, ROUND_SECONDS, PAUSE_SECONDS = 5, 0.05, 0.02
ROWS, IMAGES, TOKENS = (2048, 512), (8, 32, 64, 64), (16, 128, 128)
torch.manual_seed(0)


@dataclass
class Case:
    function: Callable[..., Tensor]
    shape: tuple[int, ...] = ROWS
    others: list[tuple[Tensor, ...]] = field(default_factory=lambda: [()])
    """Further inputs, for each of the batches that take turns."""


class Scaled(nn.Module):
    def __init__(self, case: Case) -> None:
        super().__init__()
        self.function = case.function
        self.gain = nn.Parameter(torch.rand(case.shape[1], *[1] * (len(case.shape) - 2)) / 2 + 0.5)

    def forward(self, x: Tensor, *others: Tensor) -> Tensor:
        return self.function(x * self.gain, *others)


class Experts(nn.Module):
    """Each row goes to the one of eight that its index names, which exports as NonZero."""

    def __init__(self) -> None:
        super().__init__()
        self.experts = nn.ModuleList(nn.Linear(256, 256) for _ in range(8))

    def forward(self, x: Tensor, choices: Tensor) -> Tensor:
        y = torch.zeros_like(x)
        for index, expert in enumerate(self.experts):
            rows = torch.nonzero(choices == index)[:, 0]
            y = y.index_put((rows,), expert(x[rows]))
        return y


class WithLengths(nn.Module):
    def __init__(self, kind: type[nn.RNNBase]) -> None:
        super().__init__()
        self.layer = kind(128, 128, bidirectional=True)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        y, _ = self.layer(nn.utils.rnn.pack_padded_sequence(x, lengths))
        return nn.utils.rnn.pad_packed_sequence(y)[0]


class Repeated(nn.Module):
    """Scripted, it exports as a Loop."""

    def __init__(self) -> None:
        super().__init__()
        self.layer = nn.Linear(128, 128)

    def forward(self, x: Tensor, count: Tensor) -> Tensor:
        for _ in range(int(count)):
            x = torch.tanh(self.layer(x))
        return x


class ScaledLoop(nn.Module):
    """A script needs a fixed number of arguments."""

    def __init__(self, scaled: Scaled) -> None:
        super().__init__()
        self.function, self.gain = scaled.function, scaled.gain

    def forward(self, x: Tensor, count: Tensor) -> Tensor:
        return self.function(x * self.gain, count)


class Recurrent(nn.Module):
    def __init__(self, kind: type[nn.RNNBase]) -> None:
        super().__init__()
        self.layer = kind(128, 128, batch_first=True)

    def forward(self, x: Tensor) -> Tensor:
        return self.layer(x)[0]


def attention(x: Tensor, visible: Tensor) -> Tensor:
    return (x @ x.transpose(-1, -2) / 8).masked_fill(~visible, -1e9).softmax(-1) @ x


def spectrum(x: Tensor) -> Tensor:
    return torch.stft(x.flatten(1), 400, 160, window=torch.hann_window(400), return_complex=False)


def indices(end: int, *shape: int) -> list[tuple[Tensor, ...]]:
    return [(torch.randint(end, shape),)]


UNARY = "abs asin atan cos erf exp log1p neg reciprocal relu sigmoid sin sqrt tan tanh"
ACTIVATIONS = "celu elu gelu hardsigmoid hardswish leaky_relu mish selu silu softplus softsign"
LENGTHS = [(torch.linspace(64, 5, 32).long(),)]
EDGES = [(torch.randint(4096, (20000,)), torch.randint(4096, (20000,)))]
CASES = {
    **{name: Case(getattr(torch, name)) for name in UNARY.split()},
    **{name: Case(getattr(F, name)) for name in ACTIVATIONS.split()},
    "pow": Case(lambda x: x**1.7),
    "clip": Case(lambda x: x.clamp(0.2, 0.6)),
    "where": Case(lambda x: torch.where(x > 0.3, x, x * x)),
    "maximum": Case(lambda x: torch.maximum(x, 1 - x)),
    "prelu": Case(nn.PReLU(32), IMAGES),
    "sum": Case(lambda x: x.sum(0)),
    "max": Case(lambda x: x.amax(1)),
    "product": Case(lambda x: (x / 100 + 1).prod(1)),
    "variance": Case(lambda x: x.var(1)),
    "log-sum-exp": Case(lambda x: x.logsumexp(1)),
    "cumulative-sum": Case(lambda x: x.cumsum(1) / 512),
    "softmax": Case(lambda x: x.softmax(1)),
    "softmax-channels": Case(lambda x: x.softmax(1), IMAGES),
    "top-k": Case(lambda x: x.topk(8)[0]),
    "top-k-long": Case(lambda x: x.topk(50)[0], (32, 32768)),
    "sort": Case(lambda x: x.sort()[0]),
    "layer-norm": Case(nn.LayerNorm(512)),
    "batch-norm": Case(nn.BatchNorm2d(32), IMAGES),
    "group-norm": Case(nn.GroupNorm(8, 32), IMAGES),
    "instance-norm": Case(nn.InstanceNorm2d(32, affine=True), IMAGES),
    "l2-norm": Case(F.normalize),
    "max-pool": Case(nn.MaxPool2d(3, 2, 1), IMAGES),
    "average-pool": Case(nn.AvgPool2d(3, 2, 1), IMAGES),
    "conv-1d": Case(nn.Conv1d(128, 128, 5, padding=2), TOKENS),
    "conv-3d": Case(nn.Conv3d(16, 16, 3, padding=1), (2, 16, 16, 24, 24)),
    "image-to-image": Case(nn.Conv2d(3, 3, 3, padding=1), (8, 3, 192, 192)),
    "conv-dilated": Case(nn.Conv2d(32, 32, 3, padding=2, dilation=2), IMAGES),
    "conv-depthwise": Case(nn.Conv2d(32, 32, 7, padding=3, groups=32), IMAGES),
    "conv-transposed": Case(nn.ConvTranspose2d(32, 16, 4, 2, 1), IMAGES),
    "resize-nearest": Case(nn.Upsample(scale_factor=2.0), IMAGES),
    "resize-linear": Case(nn.Upsample(scale_factor=2.0, mode="bilinear"), IMAGES),
    "resize-cubic": Case(nn.Upsample(scale_factor=1.5, mode="bicubic"), IMAGES),
    "grid-sample": Case(partial(F.grid_sample, align_corners=False), IMAGES, [(torch.rand(8, 64, 64, 2) * 2 - 1,)]),
    "pixel-shuffle": Case(nn.PixelShuffle(2), IMAGES),
    "pad": Case(nn.ZeroPad2d(2), IMAGES),
    "pad-reflect": Case(nn.ReflectionPad2d(2), IMAGES),
    "concat": Case(lambda x: torch.cat([x, x], 1), IMAGES),
    "slice": Case(lambda x: x[:, :, ::2, 1:], IMAGES),
    "transpose": Case(lambda x: x.transpose(1, 2), TOKENS),
    "tile": Case(lambda x: x.repeat(2, 1)),
    "triangle": Case(torch.tril, TOKENS),
    "gather": Case(lambda x, i: x[i], others=indices(2048, 4096)),
    "gather-columns": Case(lambda x, i: x.index_select(1, i), others=indices(512, 512)),
    "gather-elements": Case(lambda x, i: x.gather(1, i), others=indices(512, *ROWS)),
    "gather-nd": Case(lambda x, i: x[i // 128, i % 128], TOKENS, indices(2048, 8192)),
    "scatter-elements": Case(lambda x, i: torch.zeros_like(x).scatter_add(1, i, x), others=indices(512, *ROWS)),
    "graph-edges": Case(
        lambda x, a, b: torch.zeros_like(x).scatter_add(0, b[:, None].expand(-1, 64), x[a]), (4096, 64), EDGES
    ),
    "batched-product": Case(lambda x: x @ x / 128, TOKENS),
    "einsum": Case(lambda x: torch.einsum("bik,bjk->bij", x, x) / 128, TOKENS),
    "attention-where": Case(attention, (2, 4, 512, 64), [(torch.ones(512, 512).tril().bool(),)]),
    "stft": Case(spectrum, (8, 2, 8000)),
    "rnn": Case(Recurrent(nn.RNN), (32, 64, 128)),
    "gru": Case(Recurrent(nn.GRU), (32, 64, 128)),
    "lstm": Case(Recurrent(nn.LSTM), (32, 64, 128)),
    "gru-lengths": Case(WithLengths(nn.GRU), (64, 32, 128), LENGTHS),
    "lstm-lengths": Case(WithLengths(nn.LSTM), (64, 32, 128), LENGTHS),
    "experts": Case(Experts(), (1024, 256), [indices(8, 1024)[0] for _ in range(50)]),
    "loop": Case(Repeated(), (32, 128), [(count,) for count in torch.randperm(50) + 10]),
}


def steps_of(case: Case) -> tuple[Callable[[int], float], Callable[[int], float]]:
    network, x, file = Scaled(case), torch.rand(case.shape) * 0.9 + 0.05, io.BytesIO()
    names = [f"x{i}" for i in range(1 + len(case.others[0]))]
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            torch.jit.script(ScaledLoop(network)) if isinstance(case.function, Repeated) else network,
            (x, *case.others[0]),
            file,
            input_names=names,
            opset_version=17,
            training=torch.onnx.TrainingMode.TRAINING,
            do_constant_folding=False,
            dynamo=False,
        )
    target = torch.rand(network(x, *case.others[0]).shape)
    trainer = og.Trainer(og.Model.load(file.getvalue()), "mse", og.optim.SGD(1e-6))
    optimizer = torch.optim.SGD(network.parameters(), 1e-6, fused=True)
    feeds = [dict(zip(names, map(Tensor.numpy, (x, *others)), strict=True)) for others in case.others]

    def theirs(index: int) -> float:
        optimizer.zero_grad()
        loss = F.mse_loss(network(x, *case.others[index % len(feeds)]), target)
        loss.backward()
        optimizer.step()
        return loss.item()

    return lambda index: trainer.step(feeds[index % len(feeds)], target.numpy()), theirs


def seconds_of(step: Callable[[int], float], batches: int) -> float:
    time.sleep(PAUSE_SECONDS)
    start, count = time.perf_counter(), 0
    while count % batches != 0 or time.perf_counter() - start < ROUND_SECONDS:
        step(count)
        count += 1
    return (time.perf_counter() - start) / count


def main() -> None:
    og.set_num_threads(2)
    torch.set_num_threads(2)
    torch.set_flush_denormal(True)
    print("| Operator | Ongrad, ms | PyTorch, ms | Times faster |\n|---|---|---|---|")
    for name in sys.argv[1:] or CASES:
        steps = steps_of(CASES[name])
        np.testing.assert_allclose(steps[0](0), steps[1](0), rtol=1e-3, err_msg=name)
        rounds = np.array([[seconds_of(step, len(CASES[name].others)) for step in steps] for _ in range(ROUNDS)])
        ours, theirs = 1e3 * np.median(rounds, 0)
        print(f"| `{name}` | {ours:.2f} | {theirs:.2f} | {np.median(rounds[:, 1] / rounds[:, 0]):.2f} |", flush=True)
        if ours > theirs:
            with og.Profiler() as profiler:
                steps[0](0)
            print(*str(profiler).splitlines()[1:6], sep="\n", flush=True)


if __name__ == "__main__":
    main()
