"""The layers of networks.py in JAX, with images channels-last."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import jax
import jax.numpy as jnp
import optax

Layer = dict[str, Any]


def tensors_of(layer: Layer, statistics: bool) -> Layer:
    own = {name: jnp.asarray(x) for name, x in layer["tensors"].items() if name.startswith("running") == statistics}
    return own | {"children": [tensors_of(child, statistics) for child in layer["children"]]}


def linear(weights: Layer, x: jax.Array) -> jax.Array:
    return x @ weights["weight"].T + weights["bias"]


def convolution(layer: Layer, weights: Layer, x: jax.Array) -> jax.Array:
    filters, (stride, _), (pad, _) = weights["weight"], layer["stride"], layer["padding"]
    if layer["groups"] == 1:
        layouts = "NHWC", "OIHW", "NHWC"
        y = jax.lax.conv_general_dilated(x, filters, (stride, stride), [(pad, pad)] * 2, dimension_numbers=layouts)
        return y + weights.get("bias", 0)
    # Depthwise. As shifted products it is several times faster than XLA's grouped convolution.
    padded, side = jnp.pad(x, [(0, 0), (pad, pad), (pad, pad), (0, 0)]), x.shape[1]
    taps = range(filters.shape[-1])
    return sum(
        padded[:, i : i + side : stride, j : j + side : stride] * filters[:, 0, i, j] for i in taps for j in taps
    )


def attention(layer: Layer, weights: Layer, x: jax.Array) -> jax.Array:
    projections = weights["children"][0]["children"]
    split = [linear(each, x).reshape(*x.shape[:2], layer["heads"], -1) for each in projections]
    return jax.nn.dot_product_attention(*split, is_causal=layer["is_causal"]).reshape(x.shape)


def lstm(layer: Layer, weights: Layer, x: jax.Array) -> jax.Array:
    def step(state: tuple[jax.Array, jax.Array], from_input: jax.Array) -> Any:
        admit, keep, candidate, emit = jnp.split(from_input + state[0] @ weights["weight_hh_l0"].T, 4, -1)
        memory = jax.nn.sigmoid(keep) * state[1] + jax.nn.sigmoid(admit) * jnp.tanh(candidate)
        output = jax.nn.sigmoid(emit) * jnp.tanh(memory)
        return (output, memory), output

    zeros = jnp.zeros((len(x), layer["hidden_size"]))
    from_inputs = x.swapaxes(0, 1) @ weights["weight_ih_l0"].T + weights["bias_ih_l0"] + weights["bias_hh_l0"]
    return jax.lax.scan(step, (zeros, zeros), from_inputs)[1].swapaxes(0, 1)


STATELESS: dict[str, Callable[[Layer, Layer, jax.Array], jax.Array]] = {
    "Identity": lambda layer, weights, x: x,
    "ReLU": lambda layer, weights, x: jax.nn.relu(x),
    "ReLU6": lambda layer, weights, x: jax.nn.relu6(x),
    "Tanh": lambda layer, weights, x: jnp.tanh(x),
    "GELU": lambda layer, weights, x: jax.nn.gelu(x, approximate=False),
    "Linear": lambda layer, weights, x: linear(weights, x),
    "Conv2d": convolution,
    "MaxPool2d": lambda layer, weights, x: x.reshape(len(x), x.shape[1] // 2, 2, -1, 2, x.shape[3]).max((2, 4)),
    "AdaptiveAvgPool2d": lambda layer, weights, x: x.mean((1, 2), keepdims=True),
    "Flatten": lambda layer, weights, x: x.transpose(0, 3, 1, 2).reshape(len(x), -1),
    "Embedding": lambda layer, weights, x: weights["weight"][x],
    "Positions": lambda layer, weights, x: x + weights["weight"],
    "LayerNorm": lambda layer, weights, x: jax.nn.standardize(x, epsilon=1e-5) * weights["weight"] + weights["bias"],
    "Attention": attention,
    "LSTM": lstm,
    "Token": lambda layer, weights, x: x[:, layer["index"]],
}


def apply(layer: Layer, weights: Layer, statistics: Layer, x: jax.Array) -> jax.Array:
    """It puts the new running statistics into `statistics`."""
    children = list(zip(layer["children"], weights["children"], statistics["children"], strict=True))
    if layer["kind"] == "Sequential":
        return reduce(lambda y, child: apply(*child, y), children, x)
    if layer["kind"] == "Sum":
        return apply(*children[0], x) + apply(*children[1], x)
    if layer["kind"] != "BatchNorm2d":
        return STATELESS[layer["kind"]](layer, weights, x)
    mean, variance = x.mean((0, 1, 2)), x.var((0, 1, 2))
    for name, value in ("running_mean", mean), ("running_var", variance):
        statistics[name] = 0.9 * statistics[name] + 0.1 * value
    return (x - mean) * (weights["weight"] * jax.lax.rsqrt(variance + 1e-5)) + weights["bias"]


def optimizer_of(name: str, settings: dict[str, Any]) -> optax.GradientTransformation:
    others = {key: value for key, value in settings.items() if key != "lr"}
    if name == "RMSprop":
        return optax.rmsprop(settings["lr"], settings["alpha"], settings["eps"], eps_in_sqrt=False)
    return getattr(optax, name.lower())(settings["lr"], **others)


def stepper(network: Layer, optimizer: optax.GradientTransformation) -> Callable[[jax.Array, jax.Array], float]:
    def loss_of(weights: Layer, statistics: Layer, x: jax.Array, labels: jax.Array) -> Any:
        logits = apply(network, weights, statistics, x)
        return optax.softmax_cross_entropy_with_integer_labels(logits, labels).mean(), statistics

    def advance(state: Any, x: jax.Array, labels: jax.Array) -> Any:
        weights, statistics, slots = state
        (loss, statistics), gradients = jax.value_and_grad(loss_of, has_aux=True)(weights, statistics, x, labels)
        updates, slots = optimizer.update(gradients, slots, weights)
        return (optax.apply_updates(weights, updates), statistics, slots), loss

    compiled, first = jax.jit(advance, donate_argnums=0), tensors_of(network, statistics=False)
    state = first, tensors_of(network, statistics=True), optimizer.init(first)

    def step(x: jax.Array, labels: jax.Array) -> float:
        nonlocal state
        state, loss = compiled(state, x, labels)
        return float(loss)

    return step
