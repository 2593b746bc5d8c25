"""Small models on which other training tools have failed."""

import numpy as np
import pytest
from building import assert_gradients_match, declare, make_model, node, normal


def real(*shape):
    return normal(*shape, dtype=np.float64)


def model_of(nodes, stored, inputs=(), opset=21):
    return make_model(nodes, inputs or [declare("x", np.float64)], [declare("y", np.float64)], stored, opset=opset)


@pytest.mark.parametrize("names", [["scale"], ["scale", "bias"]])
def test_layer_norm_with_one_output(names):
    model = model_of(
        [node("LayerNormalization", ["x", *names], ["y"])], {name: real(4) + len(name) for name in names}, opset=17
    )
    assert_gradients_match(model, {"x": real(2, 4)}, ["x", *names])


def test_an_encoder_layer_trains_its_floats_and_explains_its_integers():
    nodes = [
        node("Gather", ["table", "ids"], ["h"]),
        node("MatMul", ["h", "w"], ["projected"]),
        node("Reshape", ["projected", "shape"], ["split"]),
        node("Transpose", ["split"], ["heads"], perm=[0, 2, 1, 3]),
        node("Cast", ["mask"], ["allowed"], to=9),
        node("Attention", ["heads", "heads", "heads", "allowed"], ["mixed"]),
        node("LayerNormalization", ["mixed", "scale"], ["y"]),
    ]
    stored = {"table": real(5, 8), "w": real(8, 8) / 4, "shape": np.array([0, 0, 2, 4]), "scale": real(4)}
    model = model_of(nodes, stored, [declare(name, np.int64) for name in ("ids", "mask")], opset=23)
    gradients = assert_gradients_match(model, {"ids": np.array([[1, 4, 0]]), "mask": np.array([[1, 1, 0]])})
    assert list(gradients) == ["table", "w", "scale"]
    assert [(entry["name"], entry["reason"]) for entry in model.inspect()["constants"]] == [
        ("shape", "it is int64, not a float")
    ]


def test_a_fully_masked_row_has_a_zero_gradient():
    nodes = [
        node("Add", ["x", "mask"], ["masked"]),
        node("Softmax", ["masked"], ["p"]),
        node("IsNaN", ["p"], ["bad"]),
        node("Where", ["bad", "zero", "p"], ["y"]),
    ]
    model = model_of(nodes, {"mask": np.array([[-np.inf] * 3, [0, 0, -np.inf]]), "zero": 0.0})
    assert assert_gradients_match(model, {"x": real(2, 3)}, ["x"])["x"].any(axis=1).tolist() == [False, True]


def test_running_statistics_are_no_weights():
    stored = {"w": real(2, 1, 2), "scale": real(2), "bias": real(2) + 1, "mean": real(2) + 2, "variance": real(2) ** 2}
    model = model_of(
        [node("Conv", ["x", "w"], ["h"]), node("BatchNormalization", ["h", *list(stored)[1:]], ["y"])], stored
    )
    assert list(assert_gradients_match(model, {"x": real(2, 1, 3)})) == ["w", "scale", "bias"]


@pytest.mark.parametrize("mode", ["nearest", "linear"])
def test_resize_with_an_empty_roi(mode):
    stored = {"w": real(1, 1, 2, 2), "roi": np.zeros(0, np.float32), "scales": np.float32([1, 1, 2, 2])}
    model = model_of(
        [node("Conv", ["x", "w"], ["h"]), node("Resize", ["h", "roi", "scales"], ["y"], mode=mode)], stored, opset=11
    )
    assert list(model.weights) == ["w"]
    assert_gradients_match(model, {"x": real(1, 1, 3, 3)}, ["x", "w"])


def test_both_layouts_of_a_gru_have_the_same_gradients():
    def gradients(layout):
        nodes = [
            node("GRU", ["x", "w", "r"], ["all"], hidden_size=5, layout=layout),
            node("Squeeze", ["all", "axis"], ["y"]),
        ]
        model = model_of(nodes, {"w": real(1, 15, 4), "r": real(1, 15, 5), "axis": np.array([1 + layout])})
        x, seed = (real(2, 3, size).swapaxes(0, 1 - layout) for size in (4, 5))
        assert_gradients_match(model, {"x": x})
        return model.forward(x).backward({"y": seed})

    for name, gradient in gradients(0).items():
        np.testing.assert_allclose(gradients(1)[name], gradient)


def test_a_perceptron_has_the_same_gradients_at_every_opset():
    nodes = [node("Gemm", ["x", "v", "a"], ["h"]), node("Relu", ["h"], ["r"]), node("Gemm", ["r", "w", "b"], ["y"])]
    stored = {"v": real(3, 4), "a": real(4), "w": real(4, 2), "b": real(2)}
    first, *others = (
        assert_gradients_match(model_of(nodes, stored, opset=opset), {"x": real(2, 3)}) for opset in (9, 10, 13, 21)
    )
    for other in others:
        np.testing.assert_equal(other, first)


def test_a_fused_layer_norm_passes_the_gradient_of_its_parts():
    spelled_out = [
        node("ReduceMean", ["h"], ["mean"], axes=[-1]),
        node("Sub", ["h", "mean"], ["centered"]),
        node("Pow", ["centered", "two"], ["squares"]),
        node("ReduceMean", ["squares"], ["variance"], axes=[-1]),
        node("Add", ["variance", "epsilon"], ["padded"]),
        node("Sqrt", ["padded"], ["deviation"]),
        node("Div", ["centered", "deviation"], ["unit"]),
        node("Mul", ["unit", "scale"], ["normed"]),
    ]
    stored = {"v": real(3, 4), "scale": real(4), "w": real(4, 2), "two": 2.0, "epsilon": 0.25}
    fused, plain = (
        assert_gradients_match(
            model_of(
                [
                    node("Gemm", ["x", "v"], ["h"]),
                    *norm,
                    node("Softmax", ["normed"], ["p"]),
                    node("Gemm", ["p", "w"], ["y"]),
                ],
                stored,
                opset=17,
            ),
            {"x": real(2, 3)},
        )
        for norm in ([node("LayerNormalization", ["h", "scale"], ["normed"], epsilon=0.25)], spelled_out)
    )
    assert list(fused) == list(plain) == ["v", "scale", "w"]
    for name in fused:
        np.testing.assert_allclose(fused[name], plain[name])


def test_a_strided_depthwise_convolution():
    model = model_of([node("Conv", ["x", "w"], ["y"], group=4, strides=[2, 2], pads=[1] * 4)], {"w": real(4, 1, 3, 3)})
    assert_gradients_match(model, {"x": real(1, 4, 4, 4)}, ["x", "w"])


def test_cross_entropy_with_every_label_ignored_is_zero():
    model = model_of(
        [node("SoftmaxCrossEntropyLoss", ["x", "labels"], ["y"], ignore_index=-100)], {"labels": np.array([-100, -100])}
    )
    tape = model.forward(real(2, 3), wrt="x")
    assert tape.outputs["y"] == 0
    assert tape.backward({"y": 1.0})["x"].tolist() == [[0, 0, 0]] * 2
