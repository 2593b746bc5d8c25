import copy

import numpy as np
import ongrad as og
import onnx
import pytest
from building import DATA, declare, load, make_model, make_proto, node, normal, parse, run_onnxruntime
from safetensors.numpy import load_file

X = normal(4, 4)
# The nodes, the shape of w, and whether it is stored [inputs, outputs].
PRODUCTS = {
    "MatMul": ([node("MatMul", ["x", "w"], ["y"])], (4, 3), True),
    "on the left": ([node("MatMul", ["w", "x"], ["y"])], (3, 4), False),
    "transposed": ([node("Transpose", ["w"], ["t"]), node("MatMul", ["x", "t"], ["y"])], (4, 4), False),
    "Gemm": ([node("Gemm", ["x", "w", "b"], ["y"], transB=1)], (3, 4), False),
    "Gemm with settings": ([node("Gemm", ["x", "w", "b"], ["y"], transA=1, alpha=0.5)], (4, 3), True),
    "used twice": ([node("MatMul", ["x", "w"], ["h"]), node("Gemm", ["h", "w"], ["y"], transB=1)], (4, 3), True),
}


def trained(model, x=X):
    target = 0 * model.run(x)[model.outputs[0]] + 1
    og.Trainer(model, "mse", og.optim.Adam(0.05)).fit([(x, target)], 5)
    return model


@pytest.mark.parametrize("product", PRODUCTS)
def test_adapters_change_nothing_at_first_and_merge_into_the_same_graph(product):
    nodes, shape, has_inputs_first = PRODUCTS[product]
    proto = make_proto(
        nodes,
        [declare("x", shape=[4, 4])],
        [declare("y", shape=[None, None])],
        {"w": normal(*shape), "b": normal(3)},
        11,
    )
    adapted = og.lora.attach(load(proto), rank=2, alpha=3)
    assert list(adapted.weights) == ["w.lora_A", "w.lora_B"]
    np.testing.assert_array_equal(adapted.run(X)["y"], load(proto).run(X)["y"])
    change = 1.5 * trained(adapted).weights["w.lora_B"] @ adapted.weights["w.lora_A"]
    assert abs(change).min() > 0
    merged = og.lora.merge(adapted)
    np.testing.assert_allclose(
        merged.weights["w"], normal(*shape) + (change.T if has_inputs_first else change), atol=1e-6
    )
    assert list(merged.weights) == list(load(proto).weights)
    assert onnx.load_from_string(merged.to_bytes()).graph.node == proto.graph.node
    for model in adapted, merged:
        onnx.checker.check_model(model.to_bytes(), full_check=True)
        np.testing.assert_allclose(run_onnxruntime(model.to_bytes(), {"x": X})[0], adapted.run(X)["y"], atol=1e-5)


def test_merging_leaves_a_tied_embedding_alone():
    nodes = [node("Gather", ["e", "ids"], ["h"]), node("Transpose", ["e"], ["t"]), node("MatMul", ["h", "t"], ["y"])]
    ids = np.array([1, 4])
    adapted = trained(og.lora.attach(make_model(nodes, [declare("ids", np.int64)], ["y"], {"e": normal(5, 3)})), ids)
    merged = og.lora.merge(adapted)
    np.testing.assert_array_equal(merged.weights["e"], normal(5, 3))
    np.testing.assert_allclose(merged.run(ids)["y"], adapted.run(ids)["y"], atol=1e-5)


def attention():
    nodes = [
        node("MatMul", ["x", "onnx::MatMul_1"], ["q"], name="/self/query/MatMul"),
        node("MatMul", ["q", "val_2"], ["v"], name="node_MatMul_2"),
        node("Add", ["v", "self.value.bias"], ["h"]),
        node("Gemm", ["h", "out.weight"], ["y"]),
    ]
    stored = {name: normal(4, 4) + i for i, name in enumerate(["onnx::MatMul_1", "val_2", "out.weight"])}
    return make_model(nodes, [declare("x", shape=["n", 4])], ["y"], stored | {"self.value.bias": normal(4)})


@pytest.mark.parametrize(
    ("targets", "expected"),
    [
        (None, ["onnx::MatMul_1", "val_2", "out.weight"]),
        ("*/query/*", ["onnx::MatMul_1"]),
        (["query", "value"], ["onnx::MatMul_1", "val_2"]),
        ("out.weight", ["out.weight"]),
    ],
)
def test_targets_by_the_name_of_a_weight_a_node_or_a_bias(targets, expected):
    assert list(og.lora.attach(attention(), targets=targets).weights)[::2] == [f"{name}.lora_A" for name in expected]


def test_an_added_head_trains_beside_the_adapters_in_either_order_and_after_saving():
    for model in og.lora.attach(attention().with_head(2)), og.lora.attach(attention()).with_head(2):
        for each in model, og.Model.load(model.to_bytes()), copy.deepcopy(model):
            assert {name.removesuffix(".lora_A").removesuffix(".lora_B") for name in each.weights} == {
                "onnx::MatMul_1",
                "val_2",
                "head.weight",
                "head.bias",
            }
        assert "self.value.bias" in og.lora.merge(og.Model.load(model.to_bytes())).weights
    assert "self.value.bias" in og.Trainer(model, "mse", og.optim.SGD(1), train=["*", "self.value.bias"]).weight_names


def test_adapters_save_alone(tmp_path):
    path, adapted, fresh = (
        tmp_path / "adapters.safetensors",
        trained(og.lora.attach(attention())),
        og.lora.attach(attention(), seed=1),
    )
    adapted.save_weights(path)
    assert sorted(load_file(path)) == sorted(adapted.weights)
    fresh.load_weights(path)
    assert fresh.to_bytes() == adapted.to_bytes()
    with pytest.raises(og.InvalidArgumentError, match="alpha / rank of '2', and the model's have 1"):
        og.lora.attach(attention(), alpha=8).load_weights(path)


def test_a_part_of_the_base_that_trained_is_saved_with_the_adapters(tmp_path):
    adapted, fresh = og.lora.attach(trained(attention())), og.lora.attach(trained(attention()))
    og.Trainer(adapted, "mse", og.optim.SGD(0.01), train=["*", "self.value.bias"]).step(X, X)
    adapted.copy().save_weights(tmp_path / "adapters")
    assert set(fresh.load_weights(tmp_path / "adapters")) == {*adapted.weights, "self.value.bias"}
    assert fresh.to_bytes() == adapted.to_bytes()


def test_a_checkpoint_leaves_the_base_out_and_knows_it(tmp_path):
    def trainer_on(base):
        return og.Trainer(og.lora.attach(base), "mse", og.optim.SGD(1))

    trainer_on(attention()).save_checkpoint(tmp_path / "run")
    assert "val_2" not in load_file(tmp_path / "run")
    with pytest.raises(og.InvalidArgumentError, match="another model"):
        trainer_on(trained(attention())).load_checkpoint(tmp_path / "run")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: og.lora.attach(attention(), targets="querry"), "the nearest are '/self/query/MatMul'"),
        (lambda: og.lora.attach(attention(), rank=0), "rank is 0"),
        (lambda: og.lora.attach(attention(), alpha=0), "alpha is 0"),
        (lambda: og.lora.attach(og.lora.attach(attention())), "already has adapters"),
        (lambda: og.lora.attach(load(parse("(float[2] x) => (float[2] y) { y = Relu(x) }"))), "no MatMul, Gemm"),
        (lambda: og.lora.attach(og.Model.load(DATA / "cnn.onnx")).with_head(2), "every layer that has an adapter"),
        (lambda: og.lora.merge(attention()), "no adapters"),
    ],
)
def test_misuse_is_refused(call, message):
    with pytest.raises(og.Error, match=message):
        call()


def test_adapters_know_their_base_also_in_fewer_bits(tmp_path):
    def adapted(w):
        return og.lora.attach(make_model([node("MatMul", ["x", "w"], ["y"])], ["x"], ["y"], {"w": w}), 2)

    w, path = normal(4, 30), tmp_path / "adapters"
    trained(adapted(w)).save_weights(path)
    for rounded in w.astype(np.float16).astype(np.float32), np.round(w * 32) / 32:
        assert len(adapted(rounded).load_weights(path)) == 2
    with pytest.raises(og.InvalidArgumentError, match="base"):
        adapted(w[::-1]).load_weights(path)
    assert len(adapted(w[::-1]).load_weights(path, strict=False)) == 2


def test_the_matrix_of_a_fused_attention_is_adapted_and_merged():
    attention = node("Attention", ["x", "w", "b"], ["y"], domain="com.microsoft", num_heads=2)
    proto, x = make_proto([attention], ["x"], ["y"], {"w": normal(4, 12), "b": normal(12)}), normal(2, 3, 4)
    proto.opset_import.add(domain="com.microsoft", version=1)
    adapted = trained(og.lora.attach(load(proto), 2), x)
    merged = og.lora.merge(adapted).to_bytes()
    assert [each.op_type for each in onnx.load_from_string(merged).graph.node] == ["Attention"]
    np.testing.assert_allclose(run_onnxruntime(merged, {"x": x})[0], adapted.run(x)["y"], atol=1e-4)
    assert not np.allclose(adapted.run(x)["y"], load(proto).run(x)["y"], atol=0.01)
