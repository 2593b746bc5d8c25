"""Operators that are written in Python."""

import numpy as np
import ongrad as og
import onnx.parser
import pytest
from building import normal, saved

X, Y = normal(8, 3), normal(8, 2)


def register(name, **replaced):
    callbacks = {
        "infer": lambda types, _: [types[0]],
        "forward": lambda inputs, _: [inputs[0] ** 3],
        "backward": lambda inputs, _outputs, gradients, _: [3 * inputs[0] ** 2 * gradients[0]],
    }
    og.register_operator("test.own", name, **callbacks | replaced)


def file_with(nodes, dtype="float"):
    proto = onnx.parser.parse_model(f"""
        <ir_version: 9, opset_import: ["": 19, "test.own": 1]>
        case ({dtype}[N,3] x) => ({dtype}[N,2] y) {{ h = MatMul(x, w) {nodes} }}""")
    weight = (normal(3, 2) / 2).astype({"float": np.float32}.get(dtype, dtype))
    proto.graph.initializer.append(onnx.numpy_helper.from_array(weight, "w"))
    return og.Model.load(proto.SerializeToString())


def losses(model, **options):
    return og.Trainer(model, "mse", og.optim.Adam(0.01), **options).fit(og.DataLoader(X, Y), 5).losses


@pytest.mark.parametrize("dtype", ["float", "float16"])
@pytest.mark.parametrize("recompute", [False, True])
def test_a_file_trains_as_with_standard_operators(dtype, recompute):
    register("Cube")
    ours, standard = (
        file_with("c = test.own.Cube(h) y = Add(c, h)", dtype),
        file_with("s = Mul(h, h) c = Mul(s, h) y = Add(c, h)", dtype),
    )
    np.testing.assert_allclose(losses(ours, recompute=recompute), losses(standard), rtol=1e-5)
    assert ("test.own", "Cube") in [(node.domain, node.op_type) for node in saved(ours).graph.node]


def test_an_unknown_operator_says_what_to_do():
    with pytest.raises(og.UnsupportedError, match="call register_operator before the model is loaded"):
        file_with("y = test.own.Unheard(h)").run(X)


def test_several_outputs_attributes_and_free_dimensions():
    seen = {}

    def forward(inputs, attributes):
        seen.update(attributes)
        return np.tile(inputs[0], (2, 1)), inputs[0].argmax(0)

    register(
        "Twice",
        infer=lambda types, _: [(types[0][0], [2 * types[0][1][0], types[0][1][1]]), ("int64", types[0][1][1:])],
        forward=forward,
        backward=lambda _inputs, _outputs, gradients, _: [sum(np.split(gradients[0], 2)), None],
    )
    g = og.Graph()
    x, unused = g.input("x", "float32", [None, 3]), g.variable("w", 1.0)
    y, best = g.add(
        "Twice", [x, unused], domain="test.own", count=2, rate=0.5, mode="é", sizes=[1, 2], tags=["a"]
    ).outputs
    assert [(each.dtype, each.shape) for each in (y, best)] == [(np.float32, (None, 3)), (np.int64, (3,))]
    assert not seen  # Building computes nothing.
    positions, of_x, of_unused = g.run([best, *g.gradients(y * y, [x, unused])], {x: X})
    assert (positions.tolist(), of_unused) == (X.argmax(0).tolist(), 0)
    np.testing.assert_allclose(of_x, 4 * X)
    assert seen.pop("sizes").tolist() == [1, 2]
    assert seen == {"count": 2, "rate": 0.5, "mode": "é", "tags": ["a"]}
    np.testing.assert_array_equal(og.Model.load(g.to_model([x], {"y": y}).to_bytes()).run(X)["y"], np.tile(X, (2, 1)))


def test_without_backward_a_gradient_is_an_error():
    register("NoSlope", backward=None)
    with pytest.raises(og.NoGradientError, match="NoSlope"):
        losses(file_with("y = test.own.NoSlope(h)"))


def fail(*_):
    raise KeyError("lost")


@pytest.mark.parametrize(
    ("callback", "error", "message"),
    [
        ({"infer": fail}, KeyError, r"(?s)lost.*Faulty.*infer"),
        ({"forward": fail}, KeyError, r"(?s)lost.*Faulty.*forward"),
        ({"backward": fail}, KeyError, r"(?s)lost.*Faulty.*backward"),
        ({"infer": lambda *_: []}, og.InvalidArgumentError, "infer gave no output"),
        ({"infer": lambda *_: [("float32", [-1])]}, og.InvalidArgumentError, "negative dimension"),
        ({"infer": lambda types, _: types[0]}, og.InvalidArgumentError, r"expected \(dtype, shape\)"),
        ({"forward": lambda x, _: x[0]}, og.WrongTypeError, "expected a list"),
        ({"forward": lambda x, _: x * 2}, og.InvalidArgumentError, "forward gave 2 outputs, but infer gave 1"),
        ({"forward": lambda x, _: [x[0].T]}, og.InvalidArgumentError, r"as float32 \[2, 8\]; expected float32 \[8, 2"),
        ({"forward": lambda x, _: [np.float64(x[0])]}, og.InvalidArgumentError, "as float64"),
        ({"backward": lambda x, *_: [x[0][0]]}, og.InvalidArgumentError, "the gradient of input 0"),
        ({"backward": lambda *_: []}, og.InvalidArgumentError, "one for each of 1 inputs"),
        ({"backward": lambda x, *_: [x[0] * np.nan]}, og.NotFiniteError, "Faulty"),
    ],
)
def test_a_faulty_callback_fails_the_step_and_changes_nothing(callback, error, message):
    register("Faulty", **callback)
    model = file_with("y = test.own.Faulty(h)")
    trainer = og.Trainer(model, "mse", og.optim.Adam(0.1))
    with pytest.raises(error, match=message):
        trainer.step(X, Y)
    assert (model.weights["w"] == normal(3, 2) / 2).all() and trainer.step_count == 0


def test_a_failure_undoes_the_writes_of_a_run():
    register("Late", forward=fail)
    g = og.Graph()
    first, second = g.variable("a", [1.0] * 100), g.variable("b", [1.0] * 100)
    write = first.assign_add(1.0)
    with pytest.raises(KeyError):
        g.run([write.operation, second.assign(g.add("Late", [second], domain="test.own").output(0)).operation])
    assert (first.value == 1).all()


def test_a_callback_may_use_any_graph_but_its_own():
    g = og.Graph()
    w = g.variable("w", [4.0])
    register("Other", forward=lambda inputs, _: og.run_op("Sqrt", inputs[0]))
    assert g.run(g.add("Other", [w], domain="test.own").output(0)) == 2
    register("Other", forward=lambda *_: [w.value])
    with pytest.raises(og.InvalidArgumentError, match="cannot use the model or the graph that has called it"):
        g.run(g.add("Other", [w], domain="test.own").output(0))


def test_a_model_keeps_the_operator_that_it_was_loaded_with():
    register("Replaced")
    model = file_with("y = test.own.Replaced(h)")
    register("Replaced", forward=fail)
    np.testing.assert_allclose(model.run(X)["y"], (X @ normal(3, 2) / 2) ** 3, rtol=1e-4)


@pytest.mark.parametrize(("domain", "name"), [("", "Relu"), ("ai.onnx", "Scale"), ("test.own", "Gather")])
def test_a_standard_name_is_refused(domain, name):
    with pytest.raises(og.InvalidArgumentError, match="is a standard operator"):
        og.register_operator(domain, name, infer=fail, forward=fail)
