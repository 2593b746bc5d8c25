"""What exporters do to a model, which must not change how it trains."""

import numpy as np
import ongrad as og
import onnx
from building import make_model, node, normal, run_onnxruntime
from onnx import numpy_helper

X, LABELS = normal(6, 4) + 3, np.array([0, 2, 1, 1, 0, 2])
FRESH = {"scale": np.ones(4, "f"), "bias": np.zeros(4, "f")}


def test_statistics_that_are_copies_of_the_weights_stand_alone():
    copies = [node("Identity", ["bias"], ["mean"]), node("Identity", ["scale"], ["var"])]
    norm = node("BatchNormalization", ["x", "scale", "bias", "mean", "var"], ["y"])
    merged = make_model([*copies, norm], ["x"], ["y"], FRESH)
    apart = make_model([norm], ["x"], ["y"], FRESH | {"mean": FRESH["bias"], "var": FRESH["scale"]})
    assert list(merged.weights) == ["scale", "bias"]
    assert len(onnx.load_from_string(merged.to_bytes()).graph.node) == 3
    for model in merged, apart:
        og.Trainer(model, "cross_entropy", og.optim.SGD(0.5), batch_norm="live").step(X, LABELS)
    np.testing.assert_allclose(run_onnxruntime(merged.to_bytes(), {"x": X})[0], apart.run(X)["y"], atol=1e-5)


def test_statistics_that_are_the_weights_themselves_stand_alone():
    product, w = node("MatMul", ["h", "w"], ["y"]), {"w": normal(4, 3)}
    merged, apart = (
        make_model([node("BatchNormalization", ["x", "scale", "bias", *names], ["h"]), product], ["x"], ["y"], stored)
        for names, stored in (
            (["bias", "scale"], FRESH | w),
            (["mean", "var"], FRESH | w | {"mean": FRESH["bias"], "var": FRESH["scale"]}),
        )
    )
    for model in merged, apart:
        og.Trainer(model, "cross_entropy", og.optim.SGD(0.5)).step(X, LABELS)
    np.testing.assert_allclose(apart.weights["mean"], 0.1 * X.mean(0), rtol=1e-5)
    np.testing.assert_allclose(run_onnxruntime(merged.to_bytes(), {"x": X})[0], apart.run(X)["y"], atol=1e-5)


def test_input_standardization_and_a_norm_with_no_parameters_do_not_train():
    nodes = [
        *(node("Constant", [], [name], value=numpy_helper.from_array(value)) for name, value in FRESH.items()),
        node("Sub", ["x", "input_mean"], ["centered"]),
        node("Div", ["centered", "input_std"], ["standard"]),
        node("MatMul", ["standard", "w"], ["h"]),
        node("Sub", ["h", "learned"], ["shifted"]),
        node("BatchNormalization", ["shifted", "scale", "bias", "mean", "var"], ["y"]),
    ]
    stored = {name: np.full(4, 2, "f") for name in ("input_mean", "input_std", "learned", "mean", "var")}
    assert list(make_model(nodes, ["x"], ["y"], stored | {"w": normal(4, 4)}).weights) == ["learned", "w"]
