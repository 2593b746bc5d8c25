"""Small language models, in the forms that ONNX Runtime's model builder and Hugging Face's exporters write."""

import numpy as np
from building import declare, make_proto, node, run_onnxruntime
from onnx import helper

WIDTH, HEADS, SHARED_HEADS, HEAD_SIZE, HIDDEN, POSITIONS = 32, 4, 2, 16, 64, 400
TEXTS = {
    "input_ids": np.array([[5, 9, 2, 7, 3, 8, 1], [4, 4, 6, 2, 0, 0, 0]]),
    "attention_mask": np.array([[1, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 0, 0, 0]]),
}
LABELS = np.array([[-100, -100, -100, 7, 3, 8, 1], [-100, 4, 6, 2, -100, -100, -100]])


class Writer:
    def __init__(self, is_quantized=False):
        self.nodes, self.stored, self.random, self.is_quantized = [], {}, np.random.default_rng(0), is_quantized
        self.inputs = [declare(name, np.int64, ["batch", f"{name}_length"]) for name in TEXTS]
        self.outputs = [declare("logits", shape=["batch", "input_ids_length", None])]

    def add(self, module, operator, *inputs, outputs=None, **attributes):
        name = f"/{module}/{operator}"
        self.nodes.append(node(operator, inputs, outputs or [f"{name}/output"], name, **attributes))
        return self.nodes[-1].output[0]

    def store(self, name, value):
        self.stored[name] = value
        return name

    def weight(self, module, *shape):
        return self.store(f"{module.replace('/', '.')}.weight", self.random.normal(0, 0.2, shape).astype(np.float32))

    def linear(self, module, x, inputs, outputs):
        if not self.is_quantized:
            return self.add(module, "MatMul", x, self.weight(module, inputs, outputs))
        blocks = outputs, inputs // 32
        codes = self.store(f"{module}.codes", self.random.integers(0, 256, (*blocks, 16), np.uint8))
        scales = self.store(f"{module}.scales", self.random.uniform(0.02, 0.06, blocks).astype(np.float32))
        return self.add(
            module, "MatMulNBits", x, codes, scales, domain="com.microsoft", K=inputs, N=outputs, block_size=32
        )

    def caches(self, layer, head_size):
        """The names of a layer's past keys and values, and then of its present ones."""
        names = [f"{when}.{layer}.{kind}" for when in ("past_key_values", "present") for kind in ("key", "value")]
        for name in names:
            ports = self.inputs if name.startswith("past") else self.outputs
            ports.append(declare(name, shape=["batch", SHARED_HEADS, f"{name[:4]}_length", head_size]))
        return names

    def feed_forward(self, layer, x):
        module = f"model/layers.{layer}/mlp"
        gate, up = (self.linear(f"{module}/{name}", x, WIDTH, HIDDEN) for name in ("gate_proj", "up_proj"))
        hidden = self.add(module, "Mul", self.add(module, "Tanh", gate), up)
        return self.add(module, "Add", x, self.linear(f"{module}/down_proj", hidden, HIDDEN, WIDTH))

    def finish(self, x, opset):
        self.add("output", "Identity", x, outputs=["logits"])
        proto = make_proto(self.nodes, self.inputs, self.outputs, self.stored, opset)
        proto.opset_import.append(helper.make_opsetid("com.microsoft", 1))
        return proto


def built_decoder(is_quantized=False, vocabulary=40, layers=2, **attention):
    """With GroupQueryAttention on a packed projection. The size of a head is only a symbol."""
    model = Writer(is_quantized)
    counts = model.add("mask", "ReduceSum", "attention_mask", model.store("one", np.array([1])))
    last = model.add("last", "Cast", model.add("mask", "Sub", counts, "one"), to=6)
    total = model.add("total", "Cast", model.add("mask", "Shape", "attention_mask", start=1), to=6)
    angles = np.float32(np.outer(np.arange(POSITIONS), 0.5 ** np.arange(HEAD_SIZE // 2)))
    tables = model.store("cos_cache", np.cos(angles)), model.store("sin_cache", np.sin(angles))
    x = model.add("model/embed_tokens", "Gather", model.weight("model/embed_tokens", vocabulary, WIDTH), "input_ids")
    attention |= {"domain": "com.microsoft", "num_heads": HEADS, "kv_num_heads": SHARED_HEADS, "do_rotary": 1}
    for layer in range(layers):
        module, caches = f"model/layers.{layer}/attn", model.caches(layer, "kv_cache_dim")
        packed = model.linear(f"{module}/qkv_proj", x, WIDTH, (HEADS + 2 * SHARED_HEADS) * HEAD_SIZE)
        inputs, outputs = (packed, "", "", *caches[:2], last, total, *tables), [f"heads.{layer}", *caches[2:]]
        heads = model.add(module, "GroupQueryAttention", *inputs, outputs=outputs, **attention)
        x = model.add(module, "Add", x, model.linear(f"{module}/o_proj", heads, HEADS * HEAD_SIZE, WIDTH))
        x = model.add(f"model/layers.{layer}", "Softsign", model.feed_forward(layer, x))
    return model.finish(model.linear("lm_head", x, WIDTH, vocabulary), 21)


def exported_decoder(vocabulary=40, has_caches=True, has_positions=True, is_causal=True):
    """With learned positions, an output layer that is tied to the embedding, and a soft cap on the logits."""
    model = Writer()
    table = model.weight("model/embed_tokens", vocabulary, WIDTH)
    x = model.add("model/embed_tokens", "Gather", table, "input_ids")
    if has_positions:
        model.inputs.append(declare("position_ids", np.int64, ["batch", "input_ids_length"]))
        x = model.add(
            "model",
            "Add",
            x,
            model.add("model/wpe", "Gather", model.weight("model/wpe", POSITIONS, WIDTH), "position_ids"),
        )
    mask = model.add(
        "mask", "Unsqueeze", model.add("mask", "Cast", "attention_mask", to=9), model.store("axes", np.array([1, 2]))
    )
    steps = model.add("mask", "Shape", "input_ids", start=1)
    mask = model.add(
        "mask", "Expand", mask, model.add("mask", "Concat", steps, model.store("one", np.array([1])), axis=0)
    )
    module, caches = "model/layers.0/self_attn", model.caches(0, HEAD_SIZE) if has_caches else []
    widths = {"q_proj": HEADS, "k_proj": SHARED_HEADS, "v_proj": SHARED_HEADS}
    inputs = [model.linear(f"{module}/{name}", x, WIDTH, count * HEAD_SIZE) for name, count in widths.items()]
    settings = {"q_num_heads": HEADS, "kv_num_heads": SHARED_HEADS, "is_causal": int(is_causal)}
    heads = model.add(module, "Attention", *inputs, mask, *caches[:2], outputs=["heads", *caches[2:]], **settings)
    x = model.feed_forward(
        0, model.add(module, "Add", x, model.linear(f"{module}/o_proj", heads, HEADS * HEAD_SIZE, WIDTH))
    )
    scores = model.add("lm_head", "MatMul", x, model.add("lm_head", "Transpose", table))
    cap = model.store("cap", np.float32(3))
    return model.finish(
        model.add("cap", "Mul", model.add("cap", "Tanh", model.add("cap", "Div", scores, cap)), cap), 23
    )


def with_every_input(proto, feeds):
    rows, steps = feeds["input_ids"].shape
    positions = np.maximum(feeds["attention_mask"].cumsum(1) - 1, 0)[:, -steps:]
    known = {"position_ids": positions} | feeds
    empty = np.zeros((rows, SHARED_HEADS, 0, HEAD_SIZE), np.float32)
    return {port.name: known.get(port.name, empty) for port in proto.graph.input}


def runtime_logits(proto, feeds=TEXTS):
    return run_onnxruntime(proto, with_every_input(proto, feeds))[0]


def surprises(logits, labels):
    """Minus the logarithm of the probability that each position gives the next label, or NaN where there is none."""
    scores, following = logits[:, :-1].astype(np.float64), labels[:, 1:]
    picked = np.take_along_axis(scores, np.maximum(following, 0)[..., None], 2)[..., 0]
    return np.where(following >= 0, np.log(np.exp(scores).sum(2)) - picked, np.nan)


def assert_same_logits(got, expected, feeds=TEXTS):
    """What a model makes of padding is its own affair."""
    is_real = feeds["attention_mask"] == 1
    np.testing.assert_allclose(got[is_real], expected[is_real], rtol=0, atol=2e-5)
