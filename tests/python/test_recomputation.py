"""Computing activations again for the gradient."""

import numpy as np
import ongrad as og
import pytest
from building import load, normal, parse
from decoders import built_decoder


def perceptron(layers=32, width=64):
    names = ["x", *(f"h{i}" for i in range(1, layers)), "y"]
    body = " ".join(
        f"p{i} = MatMul({names[i]}, w{i}) g{i} = Gelu(p{i}) d{i} = Dropout(g{i}, ratio, on) "
        f"{names[i + 1]} = Add({names[i]}, d{i})"
        for i in range(layers)
    )
    weights = {f"w{i}": np.roll(normal(width, width), i) / width for i in range(layers)}
    return load(
        parse(
            f"(float[N,{width}] x) => (float[N,{width}] y) {{ {body} }}",
            20,
            ratio=np.float32(0.1),
            on=np.True_,
            **weights,
        )
    )


def residual_network(layers=12):
    names = ["x", *(f"h{i}" for i in range(1, layers)), "y"]
    tensors, body = {}, ""
    for i in range(layers):
        tensors |= {f"w{i}": np.roll(normal(16, 16, 3, 3), i) / 12} | {
            f"{kind}{i}": 1 + normal(16) ** 2 for kind in "sbmv"
        }
        body += f""" c{i} = Conv<pads=[1,1,1,1]>({names[i]}, w{i})
            n{i}, mean{i}, var{i} = BatchNormalization<training_mode=1>(c{i}, s{i}, b{i}, m{i}, v{i})
            r{i} = Relu(n{i}) {names[i + 1]} = Add({names[i]}, r{i})"""
    model = load(parse(f"(float[N,16,12,12] x) => (float[N,16,12,12] y) {{ {body} }}", 20, **tensors))
    return model, "mse", normal(4, 16, 12, 12), np.zeros((4, 16, 12, 12))


CASES = {
    "dropout": lambda: (perceptron(), "mse", normal(50, 64), np.zeros((50, 64))),
    "BatchNorm": residual_network,
    "a decoder": lambda: (
        og.lora.attach(load(built_decoder(True, layers=6))),
        "next_token",
        np.arange(120).reshape(2, 60) % 37,
    ),
}


def products_in_a_step(trainer, *batch):
    with og.Profiler() as profiler:
        trainer.step(*batch)
    return sum(row.flops for row in profiler.rows if row.kernel.startswith(("matmul", "conv")))


@pytest.mark.parametrize("name", CASES)
def test_no_bit_changes(name):
    runs = []
    for recompute in (False, True):
        model, loss, *batch = CASES[name]()
        trainer = og.Trainer(model, loss, og.optim.Adam(1e-3), recompute=recompute)
        runs.append(([trainer.step(*batch) for _ in range(3)], products_in_a_step(trainer, *batch), model.to_bytes()))
    (losses, work, file), (own_losses, own_work, own_file) = runs
    assert (own_losses, own_file) == (losses, file)
    assert work < own_work < 1.5 * work


def test_it_starts_when_a_step_would_not_fit():
    """The activations take 32 layers x 3 tensors x 8 MB."""
    small, large = ((normal(rows, 64), np.zeros((rows, 64), np.float32)) for rows in (32, 32_000))
    plain, automatic = (og.Trainer(perceptron(), "mse", og.optim.SGD(0.1), recompute=each) for each in (False, None))
    before = og.get_limits()
    og.set_limits(memory=450_000_000)
    try:
        work = products_in_a_step(plain, *small)
        assert products_in_a_step(automatic, *small) == work
        with pytest.raises(og.OutOfMemoryError, match=r"past the limit 'memory'|device .* has too little memory"):
            plain.step(*large)
        assert products_in_a_step(automatic, *large) > 1100 * work
    finally:
        og.set_limits(**before)
