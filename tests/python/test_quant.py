"""Preparing, training and converting, judged by ONNX Runtime."""

import numpy as np
import ongrad as og
import onnx
import pytest
from building import DATA, constant, declare, linear_model, load, make_model, make_proto, node, normal, run_onnxruntime
from onnx import helper
from quantizing import Network, assert_deploys, deployed, operators_in, output, proto_of, stored_in

IMAGES = normal(16, 4, 8, 8)
LABELS = np.arange(16) % 3


def mobile_block():
    net = Network()
    stem = net.clip(net.batch_norm(net.conv("x", 4, 8, name="stem"), 8), 0, 6)
    wide = net.clip(net.batch_norm(net.conv(stem, 8, 8, group=8, name="depthwise"), 8), 0, 6)
    total = net("Add", stem, net.batch_norm(net.conv(wide, 8, 8, 1, name="narrow"), 8))
    pooled = net("Flatten", net("GlobalAveragePool", total))
    return net.model(net("Gemm", pooled, net.normal(3, 8), net.normal(3), transB=1, name="head"))


def trained(prepared, steps=20, optimizer=None, **options):
    trainer = og.Trainer(prepared, "cross_entropy", optimizer or og.optim.Adam(1e-2), **options)
    return [trainer.step(IMAGES, LABELS) for _ in range(steps)]


def test_a_mobile_block_trains_and_then_runs_on_integer_kernels_as_simulated():
    model = mobile_block()
    before = model.to_bytes()
    prepared = og.quant.prepare(model, og.DataLoader(IMAGES, LABELS, batch_size=5), reduce_range=False)
    expected = output(model, IMAGES)
    np.testing.assert_allclose(output(prepared, IMAGES), expected, atol=0.01 * np.ptp(expected))
    losses = trained(prepared)
    assert losses[-1] < 0.8 * losses[0]
    kernels = assert_deploys(prepared, IMAGES)
    assert kernels.keys() >= {"QLinearAdd", "QLinearGlobalAveragePool", "QGemm"}
    assert (kernels["QLinearConv"], kernels["QuantizeLinear"], kernels["DequantizeLinear"]) == (3, 1, 0)
    assert not operators_in(og.quant.convert(prepared)).keys() & {"BatchNormalization", "Clip", "Mul"}
    assert model.to_bytes() == before


@pytest.mark.parametrize(
    ("options", "limit"), [({}, 63), ({"reduce_range": False}, 127), ({"weight_bits": 4}, 7), ({"weight_bits": 2}, 1)]
)
def test_weights_are_symmetric_int8_for_each_channel_and_biases_int32(options, limit):
    converted = og.quant.convert(og.quant.prepare(mobile_block(), IMAGES, **options))
    stored = stored_in(converted)
    weights, bias = stored["stem.1"], stored["stem.2"]
    assert (weights.dtype, bias.dtype) == (np.int8, np.int32)
    np.testing.assert_array_equal(np.abs(weights).max(axis=(1, 2, 3)), limit)
    np.testing.assert_array_equal(stored["stem.1.zero_point"], np.zeros(8))
    np.testing.assert_array_equal(stored["stem.2.scale"], stored["stem.1.scale"] * stored["x/quantized.scale"])
    assert [opset.domain for opset in proto_of(converted).opset_import] == [""]


@pytest.mark.parametrize("bits", [2, 4, 7])
def test_activations_have_as_many_levels_as_their_bits(bits):
    net = Network()
    prepared = og.quant.prepare(net.model(net.conv("x", 4, 8)), IMAGES, activation_bits=bits)
    actual, kernels = deployed(og.quant.convert(prepared), 3 * IMAGES)
    assert len(np.unique(actual)) == 2**bits
    assert kernels["QLinearConv"] == 1
    assert np.mean(np.isclose(actual, output(prepared, 3 * IMAGES))) > 0.999


@pytest.mark.parametrize("option", ["weight_bits", "activation_bits"])
def test_few_bits_start_from_a_range_with_less_error_than_the_extremes(option):
    x, weights = normal(500, 64), normal(64, 64)
    prepared = og.quant.prepare(
        make_model([node("MatMul", ["x", "w"], ["y"])], ["x"], ["y"], {"w": weights}), x, **{option: 3}
    )
    if option == "weight_bits":
        step = np.abs(weights).max(axis=0) / 3
        plain = x @ (np.round(weights / step) * step)
    else:
        plain = np.round(x / (np.ptp(x) / 7)) * (np.ptp(x) / 7) @ weights
    assert np.std(output(prepared, x) - x @ weights) < 0.9 * np.std(plain - x @ weights)


def layers(net):
    images = {
        "no bias": lambda: net("Conv", "x", net.normal(5, 4, 1, 1)),
        "Keras's BatchNorm": lambda: net(
            "Add", net("Mul", net.conv("x", 4, 5), net.normal(5, 1, 1)), net.normal(1, 5, 1, 1)
        ),
        "Sub and Div": lambda: net("Div", net("Sub", net.conv("x", 4, 5), net.normal(5, 1, 1)), np.float32(3)),
        "transposed": lambda: net.batch_norm(net("ConvTranspose", "x", net.normal(4, 6, 2, 2), strides=[2, 2]), 6),
    }
    flat = net("Flatten", "x")
    return images | {
        "MatMul, Add, BatchNorm": lambda: net.batch_norm(
            net("Add", net.normal(5), net("MatMul", flat, net.normal(256, 5))), 5
        ),
        "alpha and beta": lambda: net("Gemm", flat, net.normal(256, 5), net.normal(1, 5), alpha=0.5, beta=-2.0),
        "computed weights": lambda: net.batch_norm(net("MatMul", flat, net("Transpose", net.normal(5, 256))), 5),
    }


@pytest.mark.parametrize("kind", layers(Network()))
def test_what_follows_a_layer_channel_by_channel_is_folded_into_it(kind):
    net = Network()
    proto = net.proto(layers(net)[kind]())
    prepared = og.quant.prepare(load(proto), IMAGES, reduce_range=False)
    (expected,) = run_onnxruntime(proto, {"x": IMAGES})
    np.testing.assert_allclose(output(prepared, IMAGES), expected, atol=0.01 * np.ptp(expected))
    assert not operators_in(og.quant.convert(prepared)).keys() & {"BatchNormalization", "Add", "Mul", "Sub", "Div"}
    assert not assert_deploys(prepared, IMAGES).keys() & {"Conv", "Gemm", "MatMul"}


def test_folding_leaves_alone_what_others_read():
    net = Network()
    weights = net("Identity", net.normal(4, 4, 1, 1))
    first, second = net("Conv", "x", weights), net("Conv", "x", weights)
    proto = net.proto(net.batch_norm(first, 4), net.batch_norm(second, 4), second, net("Conv", "x", weights))
    prepared = og.quant.prepare(load(proto), IMAGES)
    for actual, expected in zip(prepared.run(IMAGES).values(), run_onnxruntime(proto, {"x": IMAGES}), strict=True):
        np.testing.assert_allclose(actual, expected, atol=0.01 * np.ptp(expected))
    assert sum(each.ndim == 4 for each in prepared.weights.values()) == 2  # The last two layers stay tied.


@pytest.mark.parametrize(("reduce_range", "copies"), [(False, 2), (True, 1)])
def test_tied_weights_load_in_the_runtimes_precise_mode(reduce_range, copies):
    net = Network()
    weights = net("Identity", net.normal(4, 4, 1, 1))
    prepared = og.quant.prepare(net.model(net("Conv", net("Conv", "x", weights), weights)), IMAGES, 8, 8, reduce_range)
    assert assert_deploys(prepared, IMAGES)["QLinearConv"] == 2
    assert sum(each.ndim == 4 for each in stored_in(og.quant.convert(prepared)).values()) == copies


@pytest.mark.parametrize(
    ("attributes", "integer_kernels"),
    [
        ({"ceil_mode": 1, "count_include_pad": 1}, 0),
        ({"ceil_mode": 1}, 1),
        ({"dilations": [2, 2]}, 0),
        ({"dilations": [1, 1]}, 1),
    ],
)
def test_average_pooling_runs_on_integers_only_where_the_runtime_does_it_right(attributes, integer_kernels):
    net = Network()
    pooled = net("AveragePool", net.conv("x", 4, 4), kernel_shape=[3, 3], strides=[2, 2], **attributes)
    prepared = og.quant.prepare(net.model(pooled, opset=19), IMAGES)
    assert assert_deploys(prepared, IMAGES)["QLinearAveragePool"] == integer_kernels


@pytest.mark.parametrize("join", ["Add", "Concat"])
@pytest.mark.parametrize("goes_on", [False, True])
def test_a_mask_takes_no_levels_from_the_scores_that_it_joins(join, goes_on):
    net = Network()
    masked = net(join, net.conv("x", 4, 4), "mask", **{"axis": 3} if join == "Concat" else {})
    shares = net("Softmax", masked)
    proto = net.proto(net.conv(shares, 4, 4) if goes_on else shares)
    proto.graph.input.append(declare("mask"))
    feeds = {"x": IMAGES, "mask": np.float32(-1e4) * (IMAGES[::-1] > 1)}
    (expected,) = run_onnxruntime(proto, feeds)
    np.testing.assert_allclose(
        output(og.quant.prepare(load(proto), feeds), feeds), expected, atol=0.03 * np.ptp(expected)
    )


def test_weights_in_constant_nodes_stay_weights_and_no_bias_seems_shared():
    values = {"w": normal(4, 3), "b": np.zeros(3, "f"), "gain": normal(3)}
    nodes = [node("MatMul", ["x", "w"], ["h"]), node("Add", ["h", "b"], ["z"]), node("Mul", ["z", "gain"], ["y"])]
    model = make_model([*(constant(*item) for item in values.items()), *nodes], ["x"], ["y"])
    prepared = og.quant.prepare(model, normal(2, 5, 4))
    for each in prepared, og.quant.convert(prepared):
        assert og.Model.load(each.to_bytes()).weights.keys() >= values.keys()
    assert (prepared.inspect()["shared"], prepared.inspect()["notes"]) == ([], [])


def random_network(seed):
    net, channels = Network(seed), 4
    pool = {"kernel_shape": [3, 3], "pads": [1] * 4}
    steps = [
        lambda x, _: net.conv(x, channels, channels),
        lambda x, _: net.conv(x, channels, channels, group=channels),
        lambda x, _: net("ConvTranspose", x, net.normal(4, 2, 1, 1), net.normal(4), group=2),
        lambda x, _: net("Add", net("MatMul", x, net.normal(8, 8, scale=0.3)), net.normal(8)),
        lambda x, _: net("MatMul", net.normal(8, 8, scale=0.3), x),
        lambda x, other: net("MatMul", net("Softmax", x), other),
        lambda x, other: net("Add", x, other),
        lambda x, other: net.conv(net("Concat", x, other, axis=1), 2 * channels, channels, 1),
        lambda x, _: net.batch_norm(x, channels),
        lambda x, _: net("Relu", x),
        lambda x, _: net.clip(x, *[(0, 1), (-1, 1), (0.25, 2)][net.random.integers(3)]),
        lambda x, _: net("MaxPool", x, **pool),
        lambda x, _: net("AveragePool", x, count_include_pad=int(net.random.integers(2)), **pool),
        lambda x, _: net("Transpose", x, perm=[0, 1, 3, 2]),
        lambda x, _: net("Dropout", x),
        lambda x, _: net("Tanh", x),
    ]
    tensors = [net.conv("x", 4, channels)]
    for choice in net.random.integers(len(steps), size=7):
        tensors.append(steps[choice](tensors[-1], net.random.choice(["x", *tensors[:-1]])))
    return net.proto(tensors[-1])


@pytest.mark.parametrize("seed", range(60))
def test_random_networks_stay_near_the_float_one_and_deploy_as_simulated(seed):
    proto = random_network(seed)
    prepared = og.quant.prepare(load(proto), IMAGES, reduce_range=False)
    (expected,) = run_onnxruntime(proto, {"x": IMAGES})
    assert np.std(output(prepared, IMAGES) - expected) < 0.02 * np.ptp(np.append(expected, 0))
    trainer = og.Trainer(prepared, optimizer=og.optim.Adam(1e-3), teacher=load(proto))
    trainer.step(IMAGES)
    assert_deploys(prepared, IMAGES)
    again = og.quant.prepare(og.quant.convert(prepared), reduce_range=False)
    np.testing.assert_array_equal(output(again, IMAGES), output(prepared, IMAGES))
    assert_deploys(again, IMAGES)


def test_attention_runs_on_integers_and_its_mask_and_residual_do_not():
    net, x = Network(), normal(4, 6, 8)
    q, k, v = (net("Add", net("MatMul", "x", net.normal(8, 8, scale=0.3)), net.normal(8)) for _ in range(3))
    scores = net("Add", net("MatMul", q, net("Transpose", k, perm=[0, 2, 1])), "mask")
    proto = net.proto(net("Add", "x", net("MatMul", net("Softmax", scores), v)))
    proto.graph.input.append(declare("mask"))
    feeds = {"x": x, "mask": np.broadcast_to(np.triu(np.full((6, 6), -np.inf, "f"), 1), (4, 6, 6)).copy()}
    kernels = assert_deploys(og.quant.prepare(load(proto), feeds), feeds)
    assert kernels["MatMulIntegerToFloat"] == 5
    assert not kernels.keys() & {"MatMul", "QLinearAdd"}


@pytest.mark.parametrize("name", ["depthwise", "depthwise.1", "depth*"])
def test_a_float_layer_is_float_in_the_runtime_too(name):
    prepared = og.quant.prepare(mobile_block(), IMAGES, float_layers=name)
    assert assert_deploys(prepared, IMAGES)["QLinearConv"] == 2
    assert stored_in(og.quant.convert(prepared))["depthwise.1"].dtype == np.float32
    assert og.quant.report(prepared, IMAGES).float_layers == ["depthwise"]


def test_the_report_finds_the_layer_that_loses_most():
    net, x = Network(), normal(200, 8)
    uneven = net.normal(8, 8)
    uneven[0] = 60  # It reads only zeros, and leaves few levels for the rest.
    x[:, 0] = 0
    model = net.model(net("MatMul", net("MatMul", "x", uneven, name="first"), net.normal(8, 3), name="second"))
    prepared = og.quant.prepare(model, x)
    report = og.quant.report(prepared, [x[:50], x[50:]])
    first, second = report.layers
    assert (first.name, first.operator, second.name) == ("first", "MatMul", "second")
    assert first.error > 5 * second.error
    expected = output(model, x)
    assert report.error == pytest.approx(
        np.linalg.norm(output(prepared, x) - expected) / np.linalg.norm(expected), 1e-4
    )
    step = np.float32(60 / 63)
    assert first.weight_error == pytest.approx(
        np.linalg.norm(np.round(uneven / step) * step - uneven) / np.linalg.norm(uneven), 1e-4
    )
    assert og.quant.report(og.quant.prepare(model, x, float_layers=first.name), x).error < report.error / 5
    assert str(report).splitlines()[2].endswith("'first' (MatMul)")


def scales_of(prepared):
    return {name: each for name, each in stored_in(og.quant.convert(prepared)).items() if name.endswith(".scale")}


@pytest.mark.parametrize("freezes", [False, True])
def test_ranges_are_learned_unless_they_are_frozen(freezes):
    prepared = og.quant.prepare(mobile_block(), IMAGES, weight_bits=4)
    before = scales_of(prepared)
    trained(prepared, 3, freeze=og.quant.RANGES if freezes else None)
    after = scales_of(prepared)
    assert {np.array_equal(before[name], after[name]) for name in before} == {freezes}


@pytest.mark.parametrize("stretch", [-1e30, -9, 9, 1e30])
def test_ranges_stay_finite_and_apart_whatever_training_does_to_them(stretch):
    prepared = og.quant.prepare(mobile_block(), IMAGES)
    for name, value in prepared.weights.items():
        if name.startswith("quant.range/"):
            prepared.weights[name] = np.full_like(value, stretch)
    assert all(np.all((scale > 1e-38) & (scale < np.inf)) for scale in scales_of(prepared).values())
    assert np.isfinite(trained(prepared, 1)).all()
    assert scales_of(prepared)["Clip2_out.scale"] * 255 <= 6.000001


@pytest.mark.parametrize(("low", "high", "zero_point"), [(1, 3, 0), (-3, -1, 255), (-1, 2, 85), (3, 3, 0)])
def test_a_range_is_widened_to_hold_zero(low, high, zero_point):
    x = np.linspace(low, high, 40, dtype=np.float32).reshape(10, 4)
    stored = stored_in(og.quant.convert(og.quant.prepare(linear_model(), x)))
    assert (stored["x/quantized.scale"], stored["x/quantized.zero_point"]) == (np.float32(3 / 255), zero_point)


@pytest.mark.parametrize(
    ("inputs", "weights", "bias"),
    [(0, 1, 1), (1, 0, 1), (0, 0, 0), (1, 1e-12, 1000), (1e-9, 1e-9, 1e6), (1e-30, 1e-40, 1)],
)
@pytest.mark.parametrize("operator", ["Conv", "Gemm"])
def test_zeros_and_tiny_weights_with_a_large_bias_convert_correctly(operator, inputs, weights, bias):
    net, spatial = Network(), (1, 1) if operator == "Conv" else ()
    x = inputs * normal(6, 4, *spatial)
    model = net.model(net(operator, "x", net.normal(4, 4, *spatial, scale=weights), net.normal(4, scale=bias)))
    converted, expected = og.quant.convert(og.quant.prepare(model, x)), output(model, x)
    np.testing.assert_allclose(deployed(converted, x)[0], expected, atol=0.005 * np.abs(expected).max())
    assert np.abs(stored_in(converted)[f"{operator}0.2"].astype(np.int64)).max() <= 2**30


def test_weights_that_start_as_zeros_can_train():
    net, x = Network(), normal(32, 4)
    prepared = og.quant.prepare(net.model(net("MatMul", "x", np.zeros((4, 2), "f"))), x)
    trainer = og.Trainer(prepared, "mse", og.optim.Adam(0.005))
    losses = [trainer.step(x, x[:, :2] / 20) for _ in range(60)]
    assert losses[-1] < losses[0] / 20


def test_an_old_file_with_functions_is_raised_to_opset_13():
    scaled = helper.make_node("LeakyRelu", ["product"], ["out"])
    scaled.attribute.append(helper.make_attribute_ref("alpha", onnx.AttributeProto.FLOAT))
    scaled.attribute[0].ref_attr_name = "slope"
    body = [node("MatMul", ["in", "weights"], ["product"]), scaled]
    calls = [
        node("Layer", ["x", "v"], ["h"], domain="local", slope=0.5),
        node("Layer", ["h", "w"], ["z"], domain="local"),
        node("Softmax", ["z"], ["y"]),
    ]
    ports = [[declare(name, shape=["n", 3, 4])] for name in "xy"]
    proto = make_proto(calls, *ports, {"v": normal(4, 4), "w": normal(4, 4).T / 2}, opset=11)
    proto.functions.append(
        helper.make_function("local", "Layer", ["in", "weights"], ["out"], body, proto.opset_import, ["slope"])
    )
    proto.opset_import.append(helper.make_opsetid("local", 1))
    x = normal(5, 3, 4)
    prepared = og.quant.prepare(load(proto), x)
    np.testing.assert_allclose(output(prepared, x), run_onnxruntime(proto, {"x": x})[0], atol=0.02)
    assert assert_deploys(prepared, x)["MatMulIntegerToFloat"] == 2
    converted = proto_of(og.quant.convert(prepared))
    onnx.checker.check_model(converted, full_check=True)
    assert [(opset.domain, opset.version) for opset in converted.opset_import] == [("", 13)]


def test_a_prepared_model_saves_and_resumes(tmp_path):
    prepared = og.quant.prepare(mobile_block(), IMAGES, weight_bits=3)
    trained(prepared, 2)
    prepared.save(tmp_path / "prepared.onnx")
    loaded = og.Model.load(tmp_path / "prepared.onnx")
    assert list(loaded.weights) == list(prepared.weights)
    assert trained(loaded, 2) == trained(prepared, 2)
    assert og.quant.convert(loaded).to_bytes() == og.quant.convert(prepared).to_bytes()


def test_a_prepared_file_of_the_first_format_keeps_its_meaning():
    """The second file is what the first converted to when it was written."""
    prepared, converted = (og.Model.load(DATA / f"{kind}_format_1.onnx") for kind in ("prepared", "converted"))
    np.testing.assert_allclose(output(prepared, IMAGES), deployed(converted, IMAGES)[0], atol=0.01)
    assert_deploys(prepared, IMAGES)


def test_calibration_takes_batches_in_any_form_and_does_not_move_a_loader():
    def refilled():
        buffer = np.empty_like(IMAGES[:8])
        for buffer[...] in np.split(IMAGES, 2):
            yield buffer

    loader, untouched = (og.DataLoader({"x": IMAGES}, LABELS, batch_size=8) for _ in range(2))
    forms = loader, IMAGES.astype(np.float64), {"x": IMAGES}, [(IMAGES, LABELS)], [{"x": IMAGES}], refilled()
    assert len({og.quant.prepare(mobile_block(), form).to_bytes() for form in forms}) == 1
    np.testing.assert_array_equal(next(iter(loader))[1], next(iter(untouched))[1])


def spoiled(value):
    images = IMAGES.copy()
    images[9, 1, 2, 3] = value
    return og.DataLoader(images, batch_size=8, shuffle=False)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"calibration": None}, og.InvalidArgumentError, "no calibration data"),
        ({"calibration": []}, og.InvalidArgumentError, "no calibration data"),
        ({"calibration": IMAGES[:0]}, og.InvalidArgumentError, "no rows"),
        ({"calibration": spoiled(np.nan)}, og.NotFiniteError, "calibration data: batch 1: .* not finite"),
        ({"calibration": spoiled(np.inf)}, og.NotFiniteError, "calibration data: batch 1: .* not finite"),
        ({"calibration": spoiled(-np.inf)}, og.NotFiniteError, "calibration data: batch 1: 'x' is not finite"),
        ({"calibration": {"z": IMAGES}}, og.UnknownNameError, "'z'"),
        ({"calibration": 3}, og.WrongTypeError, "calibration is of type int"),
        ({"weight_bits": 1}, og.InvalidArgumentError, "weight_bits is 1; expected 2 to 8"),
        ({"activation_bits": 9}, og.InvalidArgumentError, "activation_bits is 9; expected 2 to 8"),
        ({"weight_bits": 4.5}, og.InvalidArgumentError, "weight_bits"),
        ({"float_layers": "dephtwise"}, og.UnknownNameError, "nearest are 'depthwise'"),
        ({"float_layers": "*"}, og.InvalidArgumentError, "other than its float_layers"),
    ],
)
def test_bad_arguments_are_named(options, error, message):
    with pytest.raises(error, match=message):
        og.quant.prepare(mobile_block(), **{"calibration": IMAGES} | options)


def test_a_model_in_the_wrong_state_is_refused():
    model = mobile_block()
    prepared = og.quant.prepare(model, IMAGES)
    for call, message in [
        (lambda: og.quant.convert(model), "not prepared"),
        (lambda: og.quant.convert(og.quant.convert(prepared)), "converted already"),
        (lambda: og.quant.report(model, IMAGES), "not prepared"),
        (lambda: og.quant.report(prepared, []), "no data"),
        (lambda: og.quant.prepare(prepared, IMAGES), "prepared for quantization already"),
        (lambda: og.quant.prepare(og.lora.attach(model), IMAGES), "merge them first"),
    ]:
        with pytest.raises(og.InvalidArgumentError, match=message):
            call()
    for each in model, prepared:
        each.weights["head.1"] = np.full((3, 8), np.nan)
    with pytest.raises(og.NotFiniteError, match=r"'head\.1'"):
        og.quant.prepare(model, IMAGES)
    with pytest.raises(og.NotFiniteError, match=r"'head\.1'"):
        og.quant.convert(prepared)
