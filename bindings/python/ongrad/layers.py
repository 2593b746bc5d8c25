# Generated from core/records by ./dev generate. Do not edit.
"""Layers for a `Graph`, with PyTorch's variables and first values.

Each takes a tensor of a graph and gives one. Its variables are "<name>.weight" and so on.
"""

from collections.abc import Sequence

from ._layers import Tensor, add_layer
from ._parts import Output
from ._public import publish

__all__ = [
    "attention",
    "avg_pool",
    "batch_norm",
    "conv",
    "dropout",
    "embedding",
    "flatten",
    "global_avg_pool",
    "gru",
    "layer_norm",
    "linear",
    "lstm",
    "max_pool",
]


def linear(x: Tensor, features: int, bias: bool = True, *, name: str | None = None) -> Output:
    """A fully connected (dense) layer on the last axis. Its variables are `weight`, which is [outputs, inputs], and
    `bias`.

    features: The size of the output's last axis.
    bias: Whether it adds a bias.
    """
    return add_layer("linear", [x], name, features=features, bias=bias)


def conv(
    x: Tensor,
    channels: int,
    kernel_size: int | Sequence[int],
    stride: int | Sequence[int] = 1,
    padding: int | Sequence[int] = 0,
    dilation: int | Sequence[int] = 1,
    groups: int = 1,
    bias: bool = True,
    *,
    name: str | None = None,
) -> Output:
    """A convolution of [batch, channels, ...] in 1 to 3 dimensions, as PyTorch's `Conv1d` to `Conv3d`. Its variables
    are `weight` and `bias`.

    channels: The channels of the output.
    kernel_size: The size of the filters.
    stride: The step between two windows.
    padding: How many zeros are added at both ends of an axis.
    dilation: The step between two elements of a window.
    groups: How many groups the channels form. An output sees only its own group.
    bias: Whether it adds a bias.
    """
    return add_layer(
        "conv",
        [x],
        name,
        channels=channels,
        kernel_size=kernel_size,
        stride=stride,
        padding=padding,
        dilation=dilation,
        groups=groups,
        bias=bias,
    )


def max_pool(
    x: Tensor,
    kernel_size: int | Sequence[int],
    stride: int | Sequence[int] | None = None,
    padding: int | Sequence[int] = 0,
    *,
    name: str | None = None,
) -> Output:
    """The largest element of each window of [batch, channels, ...].

    kernel_size: The size of the windows.
    stride: The step between two windows. The default is their size.
    padding: How far the windows reach past both ends of an axis.
    """
    return add_layer("max_pool", [x], name, kernel_size=kernel_size, stride=stride, padding=padding)


def avg_pool(
    x: Tensor,
    kernel_size: int | Sequence[int],
    stride: int | Sequence[int] | None = None,
    padding: int | Sequence[int] = 0,
    *,
    name: str | None = None,
) -> Output:
    """The mean of each window of [batch, channels, ...]. Padding counts as zeros.

    kernel_size: The size of the windows.
    stride: The step between two windows. The default is their size.
    padding: How far the windows reach past both ends of an axis.
    """
    return add_layer("avg_pool", [x], name, kernel_size=kernel_size, stride=stride, padding=padding)


def global_avg_pool(x: Tensor, *, name: str | None = None) -> Output:
    """The mean of each channel of [batch, channels, ...], as [batch, channels]."""
    return add_layer("global_avg_pool", [x], name)


def batch_norm(x: Tensor, momentum: float = 0.1, epsilon: float = 1e-05, *, name: str | None = None) -> Output:
    """Batch normalization of [batch, channels, ...]. It uses the batch's statistics only in training. Its variables are
    `weight`, `bias`, `running_mean` and `running_var`.

    momentum: The share of each batch in the running statistics, as in PyTorch.
    epsilon: Added to the variance.
    """
    return add_layer("batch_norm", [x], name, momentum=momentum, epsilon=epsilon)


def layer_norm(x: Tensor, epsilon: float = 1e-05, *, name: str | None = None) -> Output:
    """Layer normalization of the last axis. Its variables are `weight` and `bias`.

    epsilon: Added to the variance.
    """
    return add_layer("layer_norm", [x], name, epsilon=epsilon)


def dropout(x: Tensor, rate: float, *, name: str | None = None) -> Output:
    """In training, zeroes a random share of the elements and scales up the others.

    rate: The share that it zeroes.
    """
    return add_layer("dropout", [x], name, rate=rate)


def flatten(x: Tensor, *, name: str | None = None) -> Output:
    """Joins all the axes after the first."""
    return add_layer("flatten", [x], name)


def embedding(x: Tensor, rows: int, width: int, *, name: str | None = None) -> Output:
    """Looks each id up in a float32 table, its variable `weight`.

    rows: How many ids there are.
    width: The length of each row.
    """
    return add_layer("embedding", [x], name, rows=rows, width=width)


def lstm(x: Tensor, size: int, *, name: str | None = None) -> Output:
    """An LSTM over [batch, steps, features], which gives the output of every step. Its variables are `weight_ih_l0`,
    `weight_hh_l0`, `bias_ih_l0` and `bias_hh_l0`.

    size: The size of its state.
    """
    return add_layer("lstm", [x], name, size=size)


def gru(x: Tensor, size: int, *, name: str | None = None) -> Output:
    """A GRU over [batch, steps, features], which gives the output of every step. Its variables are `weight_ih_l0`,
    `weight_hh_l0`, `bias_ih_l0` and `bias_hh_l0`.

    size: The size of its state.
    """
    return add_layer("gru", [x], name, size=size)


def attention(
    x: Tensor, heads: int, mask: Tensor | None = None, causal: bool = False, *, name: str | None = None
) -> Output:
    """Multi-head self-attention over [batch, steps, features], as PyTorch's `MultiheadAttention`. Its variables are
    `in_proj_weight`, `in_proj_bias`, `out_proj.weight` and `out_proj.bias`.

    heads: How many heads share the features.
    mask: Which steps may be attended to: [batch, steps], with 0 for padding.
    causal: Whether a step sees only itself and the steps before it.
    """
    return add_layer("attention", [x, mask], name, heads=heads, causal=causal)


__dir__ = publish(__name__)
