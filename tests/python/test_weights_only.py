"""Quantizing only the weights, for ONNX Runtime's MatMulNBits."""

from collections import Counter

import numpy as np
import ongrad as og
import pytest
from building import assert_deploys, assert_same_outputs, linear_model, load, normal, parse, saved
from decoders import LABELS, TEXTS, assert_same_logits, built_decoder, exported_decoder, runtime_logits, surprises


def rounded(rows, bits, block):
    result = np.empty_like(rows)
    for first in range(0, rows.shape[1], block):
        own = rows[:, first : first + block]
        scale = np.take_along_axis(own, np.abs(own).argmax(1)[:, None], 1) / -(2 ** (bits - 1))
        result[:, first : first + block] = np.minimum(np.round(own / scale), 2 ** (bits - 1) - 1) * scale
    return result


@pytest.mark.parametrize(("bits", "block"), [(4, 32), (4, 16), (8, 64)])
@pytest.mark.parametrize("body", ["y = Gemm<transB=1>(x, w, b)", "t = Transpose(w) p = MatMul(x, t) y = Add(p, b)"])
def test_each_block_is_rounded_and_the_gradient_passes_through(body, bits, block):
    weights, x = normal(9, 70), normal(5, 70)
    model = load(parse(f"(float[N,70] x) => (float[N,9] y) {{ {body} }}", w=weights, b=normal(9)))
    prepared = og.quant.prepare(model, weight_bits=bits, weights_only=True, block_size=block)
    tape = prepared.forward(x)
    expected = x @ rounded(weights, bits, block).T + normal(9)
    assert_same_outputs(
        [tape.outputs["y"], tape.backward({"y": normal(5, 9)})["w"]], [expected, normal(5, 9).T @ x], 1e-6
    )
    converted = og.quant.convert(load(saved(prepared)))
    assert_same_outputs(converted.run(x), [expected], 1e-6)
    assert_deploys(converted, {"x": x})


@pytest.mark.parametrize("bits", [4, 8])
@pytest.mark.parametrize("make", [built_decoder, exported_decoder])
def test_a_decoder_trains_in_between_and_then_takes_adapters(make, bits):
    prepared = og.quant.prepare(load(make()), weight_bits=bits, weights_only=True)
    trainer = og.Trainer(prepared, "next_token", og.optim.Adam(3e-3))
    losses = [trainer.step(TEXTS, LABELS) for _ in range(10)]
    file = saved(og.quant.convert(prepared))
    assert_same_logits(runtime_logits(file), prepared.run(TEXTS)["logits"])
    assert np.nanmean(surprises(runtime_logits(file), LABELS)) < 0.7 * losses[0]
    assert not {"MatMul", "Gather", "RoundBlocks"} & {each.op_type for each in file.graph.node}
    assert len(og.lora.attach(load(file), targets="q_proj").weights) == (4 if make is built_decoder else 2)


def test_a_tied_table_is_stored_once():
    file = saved(og.quant.convert(og.quant.prepare(load(exported_decoder(1000)), weight_bits=4, weights_only=True)))
    assert [tuple(tensor.dims) for tensor in file.graph.initializer if 1000 in tensor.dims] == [
        (1000, 1, 16),
        (1000, 1),
    ]


def test_float_layers_stay():
    prepared = og.quant.prepare(load(built_decoder()), weights_only=True, float_layers=["lm_head", "embed_tokens"])
    counts = Counter(each.op_type for each in saved(og.quant.convert(prepared)).graph.node)
    assert (counts["MatMulNBits"], counts["MatMul"], counts["Gather"]) == (10, 1, 1)


@pytest.mark.parametrize(
    ("options", "cause"), [({"weight_bits": 5}, "expected 4 or 8"), ({"block_size": 24}, "block_size is 24")]
)
def test_what_onnx_runtime_lacks_is_refused(options, cause):
    with pytest.raises(og.InvalidArgumentError, match=cause):
        og.quant.prepare(linear_model(), weights_only=True, **options)


def test_half_precision_is_not_left_as_it_was_in_silence():
    body = "h = MatMul(x, a) n = Cast<to=10>(h) y = MatMul(n, b)"
    proto = parse(f"(float[N,32] x) => (float16[N,8] y) {{ {body} }}", a=normal(32, 32), b=np.float16(normal(32, 8)))
    with pytest.raises(og.InvalidArgumentError, match="'b' has half precision; quantize the model's float32 export"):
        og.quant.prepare(load(proto), weights_only=True)
