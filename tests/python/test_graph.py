import gc

import numpy as np
import ongrad as og
import onnx
import pytest
from building import normal, run_onnxruntime
from ongrad import ops
from operator_cases import STANDARD_CASES, is_buildable


@pytest.fixture
def g():
    return og.Graph()


def names(graph):
    return [operation.name for operation in graph.operations]


def test_arithmetic_with_arrays_and_numbers(g):
    x, w = g.input("x", "float32", [None, 3]), g.variable("w", normal(3, 2))
    y = abs(1 - (x @ w + np.ones(2)) / 2) ** 2
    assert (y.dtype, y.shape) == (np.float32, (None, 2))
    expected = np.abs(1 - (normal(4, 3) @ normal(3, 2) + 1) / 2) ** 2
    np.testing.assert_allclose(g.run(y, {x: normal(4, 3)}), expected, rtol=1e-6, strict=True)
    np.testing.assert_allclose(g.run(normal(2, 3) @ 2**-w), normal(2, 3) @ 2 ** -normal(3, 2), rtol=1e-5)
    assert g.run(w < 0).tolist() == (normal(3, 2) < 0).tolist()


def test_python_numbers_keep_float64_precision(g):
    x = g.input("x", "float64", [])
    assert g.run(x * 0.1, {x: 3}) == 3 * 0.1
    assert g.constant(0.1).dtype == np.float32
    assert g.run([g.constant(1) * 123456789.0, 2.5 ** g.constant(2)]) == [123456789, 6.25]


def test_run_keeps_the_structure_of_its_fetches_and_takes_names(g):
    x = g.input("x", "int64", [2])
    doubled = ops.Add(x, x, name="doubled")
    result = g.run({"a": [doubled.C, doubled.op], "b": ("doubled:0", None)}, {"x": [1, 2]})
    assert (result["a"][0].tolist(), result["a"][1], result["b"][0].tolist(), result["b"][1]) == (
        [2, 4],
        None,
        [2, 4],
        None,
    )


def test_any_tensor_can_be_fed(g):
    h = g.input("x", "float32", [2]) * 2
    assert g.run(h + 1, {h: [5, 6]}).tolist() == [6, 7]


def test_an_inst_has_its_outputs_and_inputs_by_name(g):
    dy, x, low, high = (
        g.input(name, "float32", shape) for name, shape in (("dy", [2, 3]), ("x", [2, 3]), ("lo", [3]), ("hi", [3]))
    )
    inst = ops.FakeQuantWithMinMaxVarsPerChannelGradient(dy, x, low, high, num_bits=4)
    op = inst.op
    assert [inst.backprops_wrt_input, inst.backprop_wrt_min, inst.backprop_wrt_max] == op.outputs
    assert [inst.gradients, inst.inputs, inst.min, inst.max] == [og.Input(op, index) for index in range(4)]
    assert (inst.min.source, op.input(1), op.num_inputs, op.num_outputs) == (low, x, 4, 3)
    assert (op.op_type, op.device, op.input_type(0), op.output_type(2)) == (op.name, "", np.float32, np.float32)
    assert (op.get_attr_int("num_bits"), op.get_attr_bool("narrow_range")) == (4, False)
    assert inst.backprop_wrt_max.name == f"{op.name}:2"
    assert g.output(f"{op.name}:2") is inst.backprop_wrt_max
    assert x.operation.output_consumers(0) == [inst.inputs]
    assert ops.FakeQuantWithMinMaxArgs(x, min=-1).op.get_attr_float("min") == -1


def test_optional_and_variadic_arguments(g):
    x = g.constant(np.arange(6.0))
    clip, split = ops.Clip(x, max=2), ops.Split(x, [1, 5])
    assert (clip.min, clip.max.index, clip.op.input(1)) == (None, 2, None)
    assert [part.shape for part in split.outputs] == [(1,), (5,)]
    joined = ops.Concat([*reversed(split.outputs), clip], axis=0)
    assert [slot.index for slot in joined.inputs] == [0, 1, 2]
    assert g.run(joined.concat_result).tolist() == [1, 2, 3, 4, 5, 0, 0, 1, 2, 2, 2, 2]
    assert g.run(ops.Constant(value_ints=[1, 2], graph=g).output).tolist() == [1, 2]


def test_names_and_scopes(g):
    x = g.input("x", "float32")
    for _ in range(2):
        with g.name_scope("layer"), g.name_scope(""), g.device("/cpu:0"):
            first, second = ops.Relu(x), ops.Relu(x)
    assert (first.op.name, second.op.name, second.op.device) == ("layer_1/Relu", "layer_1/Relu_1", "/cpu:0")
    assert [ops.Neg(x, name=name).op.name for name in ("n_1", "n", "n", "x")] == ["n_1", "n", "n_2", "x_1"]


def test_parts_keep_their_graph_alive():
    y = og.Graph().constant([1.0, 2.0]) * 2
    gc.collect()
    assert y.graph.run(y).tolist() == [2, 4]


def build_case(g, name, case, hide):
    """The first input is fed, with `hide` applied to its declared shape; the others are constants."""
    fed = {g.input("x", x.dtype, hide(x.shape)): x for x in case.inputs[:1]}
    attributes = {key: onnx.numpy_helper.to_array(v) if key == "value" else v for key, v in case.attributes.items()}
    return g.add(name, [*fed, *case.inputs[1:]], **attributes), fed


NEWEST = [
    pytest.param(name, case, id=f"{name}-{index}")
    for name, cases in STANDARD_CASES.items()
    for index, case in enumerate(cases)
    if is_buildable(name, case)
]
SHAPED_BY_DATA = {"ConstantOfShape", "NonZero", "Unique", "NonMaxSuppression", "Range", "MelWeightMatrix"} | {
    f"{name}Window" for name in ("Blackman", "Hamming", "Hann")
}


@pytest.mark.parametrize(("name", "case"), NEWEST)
def test_declared_types_agree_with_runs(name, case):
    rank = case.inputs[0].ndim if case.inputs else 0
    partly = [
        lambda shape, axis=axis: [None if i == axis else size for i, size in enumerate(shape)] for axis in range(rank)
    ]
    for hide in [tuple, lambda _: None, lambda shape: [None] * len(shape), *partly]:
        g = og.Graph()
        operation, feeds = build_case(g, name, case, hide)
        for output, value in zip(operation.outputs, g.run(operation.outputs, feeds), strict=True):
            assert output.dtype == value.dtype
            if hide is tuple and name not in SHAPED_BY_DATA:
                assert output.shape == value.shape
            elif output.shape is not None:
                assert all(size in (None, actual) for size, actual in zip(output.shape, value.shape, strict=True))


def test_a_free_batch_size_passes_through_a_network(g):
    x = g.input("x", "float32", [None, 1, 8, 8])
    pooled = ops.MaxPool(ops.Conv(x, normal(4, 1, 3, 3)), kernel_shape=[2, 2], strides=[2, 2]).Y
    assert pooled.shape == (None, 4, 3, 3)
    assert ops.Flatten(pooled).output.shape == ops.Reshape(pooled, [-1, 36]).reshaped.shape == (None, 36)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: x + x.graph.output("ids"), r"\(Add\): input B is int64; expected float32"),
        (lambda x: x @ np.ones((4, 2)), r"\(MatMul\): cannot multiply float32 \[\?, 3\] by float32 \[4, 2\]"),
        (lambda x: x + np.ones(2), "do not broadcast"),
        (lambda x: x.graph.output("ids") * 0.5, r"\(Mul\): input B: the value 0.5 is not a whole number"),
        (lambda x: x * og.Graph().constant(1.0), r"\(Mul\): input B belongs to another graph"),
        (lambda x: ops.Softmax(x, axis=2), r"\(Softmax\): axis 2 is out of range"),
        (lambda x: ops.Softmax(x, axis="last"), "attribute axis is of type string; expected int"),
        (
            lambda x: ops.Sqrt(x.graph.output("ids")),
            r"\(Sqrt\): input X is int64; expected float32 or float16 or float64 or bfloat16",
        ),
        (lambda x: ops.Concat(x, axis=0), "Concat: input inputs is one tensor; expected a list"),
        (lambda x: ops.Split(x), "needs num_outputs"),
        (lambda x: ops.Relu(np.ones(2)), "Relu needs an input that is a tensor of a graph"),
        (lambda x: ops.Assign(x, 1), "input ref is not a variable"),
        (lambda x: x.graph.add("Relu", [x, 1]), "2 inputs are too many"),
        (lambda x: x.graph.add("Add", [1]), "input B is missing"),
        (lambda x: x.graph.add("Relu", [x], alpha=1), "no attribute 'alpha'"),
        (lambda x: x.graph.add("Frobnicate", [x]), "no operator 'Frobnicate'"),
        (
            lambda x: x.graph.output("w").assign(np.ones(2)),
            r"input value is float32 \[2\]; expected the variable's shape",
        ),
        (lambda x: x.graph.input("a:0", "float32"), "has a colon"),
        (lambda x: x.graph.input("a", "complex64"), "not a dtype"),
        (lambda x: x.graph.variable("n", np.int64(0), trainable=True), "must be a float"),
        (lambda x: x.graph.gradients([x], [x], [np.ones(5)]), "upstream gradient of 'x'"),
        (lambda x: x.graph.gradients([x], [og.Graph().constant(1.0)]), "another graph"),
        (lambda x: x.graph.to_model([], {"y": x}), "need input 'x'"),
        (lambda x: x.graph.run(x), "input 'x': it was not fed"),
        (lambda x: x.graph.run(x, {x: np.ones((2, 2))}), r"input 'x' is float64 \[2, 2\]; expected float32 \[\?, 3\]"),
        (lambda x: x.graph.run(og.Graph().constant(1.0)), "a fetch belongs to another graph"),
        (lambda x: x.graph.output("x:0:0"), "no output 'x:0:0'"),
        (lambda x: x.operation.output(1), "has 1 outputs, and no output 1"),
        (lambda x: bool(x), "neither true nor false"),
    ],
)
def test_a_bad_call_is_named_and_leaves_the_graph_as_it_was(g, call, message):
    x = g.input("x", "float32", [None, 3])
    g.input("ids", "int64", [3])
    g.variable("w", normal(3))
    with pytest.raises(og.InvalidArgumentError, match=message):
        call(x)
    assert names(g) == ["x", "ids", "w"]
    assert (x + 1).name == "Add:0"


def test_a_gpu_is_refused(g):
    with pytest.raises(og.UnsupportedError, match="runs on the CPU"), g.device("/gpu:0"):
        pass


def test_reads_see_old_values_unless_they_wait_for_the_write(g):
    v = g.variable("v", 1.0)
    write = v.assign_add(10)
    plain, by_data = v * 1, v + write
    with g.control_dependencies([write]):
        waiting = v * 1
        with g.control_dependencies(None):
            cleared = v * 1
    assert waiting.operation.control_inputs == [write.operation]
    assert g.run([v, plain, by_data, cleared, waiting, waiting + v]) == [1, 1, 12, 1, 11, 22]
    assert g.run(plain) == v.value == 11


def test_writes_commit_together(g):
    a, b = g.variable("a", [1.0, 2.0]), g.variable("b", [3.0, 4.0])
    g.run(g.group(a.assign(b), b.assign(a)))
    assert (a.value.tolist(), b.value.tolist()) == ([3, 4], [1, 2])


def test_two_writes_must_be_ordered(g):
    v = g.variable("v", np.int64(1))
    first, unordered = v.assign_add(1, name="first"), v.assign(7)
    with pytest.raises(og.InvalidArgumentError, match=r"'first' .* also writes 'v'"):
        g.run([first, unordered])
    assert v.value == 1
    with g.control_dependencies([first]):
        second = v.assign_sub(5)
    assert g.run([second, v.assign_add(second)]) == [-3, -6]
    assert v.value == -6


def test_a_failed_run_writes_nothing_and_nan_is_not_a_failure(g):
    v, index = g.variable("v", [1.0, 2.0]), g.input("index", "int64", [])
    with pytest.raises(og.InvalidArgumentError, match="index 5 is out of range"):
        g.run([v.assign_add(1), ops.Gather(v, index).output], {index: 5})
    assert v.value.tolist() == [1, 2]
    g.run(v.assign(v * np.nan))
    assert np.isnan(v.value).all()


@pytest.mark.parametrize(("shards", "axis", "sizes"), [(3, 0, [3, 2, 2]), (9, -1, [1, 1]), (1, 0, [7])])
def test_partitioned_variables(g, shards, axis, sizes):
    whole = normal(7, 2)
    v = g.variable("v", whole, partitioner=og.fixed_size_partitioner(shards, axis))
    assert (v.name, v.dtype, v.shape, v.get_shape(), len(v)) == ("v", np.float32, (7, 2), (7, 2), len(sizes))
    assert [(part.operation.name, part.shape[axis]) for part in v] == [
        (f"v/part_{i}", size) for i, size in enumerate(sizes)
    ]
    assert g.trainable_variables == list(v)
    np.testing.assert_array_equal(g.run(v.as_tensor()), whole)
    with g.control_dependencies([v.assign_add(1)]):
        np.testing.assert_array_equal(g.run(v * 1), whole + 1)
    g.run(v.assign([np.zeros(part.shape) for part in v]))
    g.run(v.assign_sub(whole))
    np.testing.assert_array_equal(v.value, -whole)
    v.value = whole
    np.testing.assert_array_equal(np.concatenate([part.value for part in v], axis), whole)


def test_a_partitioned_variable_is_one_tensor_under_control_dependencies(g):
    p = g.variable("p", [1.0, 2.0, 3.0], partitioner=og.fixed_size_partitioner(2))
    with g.control_dependencies([g.group()]):
        plain = p * p
    with g.control_dependencies([p.assign_add(1)]):
        one = g.constant(1.0)
    written = p * one * p
    assert g.run(plain, {p: [5, 5, 5]}).tolist() == [25, 25, 25]
    assert g.run(g.gradients(plain, [p]))[0].tolist() == [2, 4, 6]
    assert [value.tolist() for value in g.run([written, *g.gradients(written, [p])])] == [[4, 9, 16], [4, 6, 8]]
    pairs = og.optim.SGD(1).compute_gradients(plain, [p], stop_gradients=[p])
    assert [g.run(gradient).tolist() for gradient, _ in pairs] == [[4, 6], [8]]
    count = len(g.operations)
    with pytest.raises(og.InvalidArgumentError, match="expected the variable's shape"):
        p.assign([np.ones(2), np.ones(2)])
    assert len(g.operations) == count


def test_a_graph_becomes_a_model_that_trains_and_saves(g, tmp_path):
    x = g.input("x", "float32", [None, 3])
    w, gain, shift = (
        g.variable("w", normal(3, 2)),
        g.variable("gain", 1.0),
        g.variable("shift", normal(2), trainable=False),
    )
    y = ops.Tanh(x @ w * gain + shift).output
    og.optim.SGD(0.1).minimize(y)
    model = g.to_model([x], {"y": y})
    assert (model.inputs, model.outputs, list(model.weights)) == (["x"], ["y"], ["w", "gain"])
    og.Trainer(model, "mse", og.optim.SGD(0.1)).step(normal(5, 3), normal(5, 2))
    assert gain.value == model.weights["gain"] != 1
    model.save(tmp_path / "built.onnx")
    onnx.checker.check_model(tmp_path / "built.onnx", full_check=True)
    np.testing.assert_allclose(
        run_onnxruntime(tmp_path / "built.onnx", {"x": normal(4, 3)})[0], g.run(y, {x: normal(4, 3)}), atol=1e-6
    )
    with pytest.raises(og.InvalidArgumentError, match="a model cannot hold"):
        g.to_model([], gain.assign(2))


def test_run_op():
    assert og.run_op("Add", np.ones(2), 0.1)[0].tolist() == [1.1, 1.1]
    assert og.run_op("Add", np.float32(1), 1) == (2,)
    maxima, indices = og.run_op("MaxPool", np.array([[[1.0, 3.0, 2.0]]]), kernel_shape=[2])
    assert (maxima.tolist(), indices.tolist()) == ([[[3, 3]]], [[[1, 1]]])
