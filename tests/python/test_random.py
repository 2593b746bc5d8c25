"""The operators that draw. Each tolerance is about five standard errors."""

import numpy as np
import pytest
from building import declare, make_model, node
from onnx import TensorProto, helper

COUNT = 40_000


def drawing(op_type, inputs=(), **attributes):
    return make_model(
        [node(op_type, inputs, ["y"], **attributes)],
        [declare(name) for name in inputs],
        [helper.make_empty_tensor_value_info("y")],
    )


def draw(op_type, x=None, **attributes):
    return drawing(op_type, [] if x is None else ["x"], **attributes).run({} if x is None else x)["y"]


@pytest.mark.parametrize("twin", [False, True])
def test_uniform_and_normal(twin):
    suffix, shape = ("Like", {"x": np.zeros(COUNT, np.float32)}) if twin else ("", {"shape": [COUNT]})
    uniform = draw(f"RandomUniform{suffix}", low=2.0, high=4.0, **shape)
    assert (uniform.dtype, uniform.shape) == (np.float32, (COUNT,))
    np.testing.assert_allclose(np.quantile(uniform, [0, 0.25, 0.5, 1]), [2, 2.5, 3, 4], atol=0.025)
    gaussian = draw(f"RandomNormal{suffix}", mean=1.0, scale=2.0, dtype=TensorProto.DOUBLE, **shape)
    assert gaussian.dtype == np.float64
    np.testing.assert_allclose(np.quantile(gaussian, [0.15866, 0.5, 0.84134]), [-1, 1, 3], atol=0.075)


def test_bernoulli_and_multinomial():
    flips = draw("Bernoulli", np.tile(np.float32([0, 0.3, 1]), (COUNT, 1)), dtype=TensorProto.BOOL)
    assert (flips[:, 0].any(), flips[:, 1].mean(), flips[:, 2].all()) == (False, pytest.approx(0.3, abs=0.012), True)
    classes = draw("Multinomial", np.float32([[np.log(2), -np.inf, np.log(6), -np.inf]]), sample_size=COUNT)
    assert classes.dtype == np.int32
    assert np.bincount(classes[0]) / COUNT == pytest.approx([0.25, 0, 0.75], abs=0.011)


def test_each_run_draws_anew_and_a_seed_repeats():
    model = drawing("RandomNormal", shape=[9])
    assert not np.array_equal(model.run({})["y"], model.run({})["y"])
    np.testing.assert_array_equal(*(model.forward({}, seed=3).outputs["y"] for _ in range(2)))


def test_a_seed_decides_a_nodes_numbers():
    first, same, other = (draw("RandomNormal", shape=[9], seed=seed) for seed in (1.0, 1.0, 2.0))
    np.testing.assert_array_equal(first, same)
    assert not np.any(first == other)
