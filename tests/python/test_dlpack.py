import ctypes
import gc
import weakref

import numpy as np
import ongrad as og
import pytest
from building import declare, linear_model, make_model, make_proto, node, normal
from ongrad import backend, runtime, training

X, Y = normal(6, 4), normal(6, 3)


class Foreign:
    """Has DLPack's two methods, and nothing else of an array."""

    def __init__(self, array, device=1):
        self._array, self._device = np.asarray(array), device

    def __dlpack__(self, **options):
        return self._array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self._device, 0


class Unversioned(Foreign):
    def __dlpack__(self, stream=None):
        return self._array.__dlpack__()


class Patched(Foreign):
    """Sets a byte of the DLManagedTensorVersioned, for what NumPy does not export."""

    MAJOR, DTYPE_CODE, BYTE_OFFSET = 0, 52, 72

    def __init__(self, array, offset, byte):
        super().__init__(array)
        self._offset, self._byte = offset, byte

    def __dlpack__(self, **options):
        capsule = super().__dlpack__(**options)
        signature = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
        address = signature(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, b"dltensor_versioned")
        ctypes.c_uint8.from_address(address + self._offset).value = self._byte
        return capsule


def same(tensor):
    return og.run_op("Identity", tensor)[0]


@pytest.mark.parametrize("producer", [Foreign, Unversioned])
@pytest.mark.parametrize("dtype", "?bBhHiIlLefd")
def test_each_dtype(producer, dtype):
    array = np.arange(6).reshape(2, 3).astype(dtype)
    np.testing.assert_array_equal(same(producer(array)), array, strict=True)


@pytest.mark.parametrize("view", [X.T, X[::-2, 1:], X[:0], X[2, 1, ...], np.broadcast_to(X[0], (3, 4))])
def test_strided_empty_scalar_and_read_only_tensors(view):
    np.testing.assert_array_equal(same(Foreign(view)), view, strict=True)


def test_bfloat16_and_a_byte_offset():
    bits = np.array([0x3F80, 0, 0xC020, 0, 0x3E20], np.uint16)[::2]
    np.testing.assert_array_equal(same(Patched(bits, Patched.DTYPE_CODE, 4)), np.float32([1, -2.5, 0.15625]))
    np.testing.assert_array_equal(same(Patched(X[0, :2], Patched.BYTE_OFFSET, 8)), X[0, 2:])


def test_a_tensor_that_requires_a_gradient_is_detached():
    class Tracked(Foreign):
        requires_grad = True

        def __dlpack__(self, **options):
            raise BufferError("use detach")

        def detach(self):
            return Foreign(self._array)

    np.testing.assert_array_equal(same(Tracked(X)), X)


@pytest.mark.parametrize(
    ("tensor", "message"),
    [
        (Foreign(X, device=2), "input 'x' cannot be read: it is on a CUDA device"),
        (Foreign(X.astype(np.complex64)), "input 'x' has DLPack's dtype 5 of 64 bits"),
        (Foreign(X.astype(">f4")), "input 'x' cannot be read"),
        (Patched(X, Patched.MAJOR, 2), "DLPack version 2"),
    ],
)
def test_what_cannot_be_read(tensor, message):
    with pytest.raises(og.InvalidArgumentError, match=message):
        linear_model().run({"x": tensor})


def test_a_loader_borrows_the_memory_for_as_long_as_it_lives():
    array = X.copy()
    alive, loader = weakref.ref(array), og.DataLoader(Foreign(array), shuffle=False)
    array[0] = 7
    del array
    gc.collect()
    np.testing.assert_array_equal(next(iter(loader))[0], [[7] * 4, *X[1:]])
    del loader
    gc.collect()
    assert alive() is None


def trainer(**options):
    return og.Trainer(linear_model(), **{"loss": "mse"} | options, optimizer=og.optim.SGD(0.1))


def assigned(wrap):
    model = linear_model()
    model.weights["b"] = wrap(Y[0])
    return model.weights["b"]


def in_a_graph(wrap):
    g = og.Graph()
    x, w = g.input("x", "float32", [None, 4]), g.variable("w", wrap(X), partitioner=og.fixed_size_partitioner(2))
    w.value = wrap(2 * X)
    total = x * wrap(X) + g.constant(wrap(X)) + w.assign_add([wrap(X[:3]), wrap(X[3:])])
    return g.run(total, {x: wrap(X)})


def estimated(wrap):
    estimator = training.OrtGradientForwardBackwardOptimizer(linear_model(), max_iter=2, random_state=0)
    estimator.fit(wrap(X), wrap(Y), wrap(np.abs(Y[:, 0])), wrap(X), wrap(Y))
    estimator.set_state([None, wrap(Y[0])])
    return estimator.predict(wrap(X))


def differentiated(wrap):
    function = training.OrtGradientForwardBackward(linear_model()).new_instance()
    function.forward([wrap(X), wrap(normal(4, 3)), wrap(Y[0])], training=True)
    return function.backward([wrap(Y)])[1].numpy()


RELU = node("Relu", ["x"], ["y"])
USES = {
    "run": lambda wrap: linear_model().run(wrap(X))["y"],
    "backward": lambda wrap: linear_model().forward({"x": wrap(X)}).backward({"y": wrap(Y)})["w"],
    "step": lambda wrap: trainer().step(wrap(X), wrap(Y), wrap(np.abs(Y[:, 0]))),
    "option": lambda wrap: trainer(loss="cross_entropy", class_weights=wrap([1.0, 2, 3])).step(X, np.arange(6) % 3),
    "loader": lambda wrap: trainer().fit(og.DataLoader(wrap(X), wrap(Y), 4), 2).step_losses,
    "batches": lambda wrap: trainer().fit([(wrap(X), wrap(Y))], 2).step_losses,
    "weights": assigned,
    "calibration": lambda wrap: og.quant.prepare(linear_model(), wrap(X)).run(X)["y"],
    "graph": in_a_graph,
    "loss": lambda wrap: og.evaluate_loss("mse", wrap(X), wrap(2 * X)).gradient,
    "estimator": estimated,
    "function": differentiated,
    "penalty": lambda wrap: training.ElasticLearningPenalty().penalty_loss("cpu", wrap([1.0]), wrap(X)).numpy(),
    "runtime": lambda wrap: runtime.Relu(None).run(wrap(X)),
    "backend": lambda wrap: backend.run_model(make_proto([RELU], ["x"], ["y"]), [wrap(X)]),
    "node": lambda wrap: backend.run_node(RELU, [wrap(X)]),
    "integers": lambda wrap: make_model([RELU], [declare("x", np.int64)], ["y"]).run(wrap(np.int32([-1, 2])))["y"],
}


@pytest.mark.parametrize("use", USES)
def test_it_serves_wherever_an_array_does(use):
    np.testing.assert_array_equal(USES[use](Foreign), USES[use](np.asarray), strict=True)
