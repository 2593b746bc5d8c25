import numpy as np
import ongrad as og
import onnx
import pytest
from building import declare, load, make_model, make_proto, node, normal, run_onnxruntime


def ints(*values):
    return np.array(values, np.int64)


def flattening(batch):
    nodes = [node("Reshape", ["x", "shape"], ["flat"]), node("Gemm", ["flat", "w"], ["y"])]
    return nodes, [batch, 4, 1, 1], {"shape": ints(batch, -1), "w": normal(4, 2)}


def attending(batch):
    """Steps first, with the batch merged into the heads and later into the rows, as PyTorch's own attention has it."""
    nodes = [
        node("Concat", ["token", "x"], ["tokens"], axis=1),
        node("Transpose", ["tokens"], ["steps"], perm=[1, 0, 2]),
        node("Reshape", ["steps", "by_head"], ["heads"]),
        node("Einsum", ["heads", "heads"], ["scores"], equation="qhf,khf->hqk"),
        node("Einsum", ["scores", "heads"], ["mixed"], equation="hqk,khf->qhf"),
        node("Reshape", ["mixed", "by_row"], ["rows"]),
        node("Gemm", ["rows", "w"], ["projected"]),
        node("Reshape", ["projected", "by_step"], ["back"]),
        node("Transpose", ["back"], ["y"], perm=[1, 0, 2]),
    ]
    shapes = {"by_head": ints(5, 2 * batch, 3), "by_row": ints(5 * batch, 6), "by_step": ints(5, batch, 6)}
    return nodes, [batch, 4, 6], {"token": np.tile(normal(1, 1, 6), (batch, 1, 1)), "w": normal(6, 6), **shapes}


def recurrent(batch):
    nodes = [
        node("Transpose", ["x"], ["steps"], perm=[1, 0, 2]),
        node("GRU", ["steps", "w", "r", "", "", "h"], ["", "last"], hidden_size=2),
        node("Reshape", ["last", "shape"], ["y"]),
    ]
    return (
        nodes,
        [batch, "length", 3],
        {"w": normal(1, 6, 3), "r": normal(1, 6, 2), "h": np.zeros((1, batch, 2), np.float32), "shape": ints(batch, 2)},
    )


def resizing(batch):
    return (
        [node("Resize", ["x", "", "", "sizes"], ["y"], mode="linear")],
        [batch, 1, 2, 2],
        {"sizes": ints(batch, 1, 4, 4)},
    )


def masking(batch):
    """Each sample looks up its own row, by indices that the exporter folded, as transformers' masks do."""
    pairs = np.stack(np.meshgrid(range(batch), [2, 0], indexing="ij"), -1).astype(np.int64)
    nodes = [
        node("GatherND", ["x", "pairs"], ["picked"]),
        node("Reshape", ["x", "all"], ["flat"]),
        node("Gather", ["flat", "positions"], ["looked_up"]),
        node("Mul", ["picked", "looked_up"], ["y"]),
    ]
    return nodes, [batch, 3], {"pairs": pairs, "all": ints(-1), "positions": pairs[..., 0] * 3 + ints(1, 2)}


def expanding(batch):
    nodes = [node("Shape", ["x"], ["shape"]), node("Expand", ["zeros", "shape"], ["h"]), node("Sub", ["h", "x"], ["y"])]
    return nodes, [batch, 3], {"zeros": np.zeros((batch, 3), np.float32)}


@pytest.mark.parametrize("batch", [1, 2])
@pytest.mark.parametrize("parts", [flattening, attending, recurrent, resizing, masking, expanding])
def test_a_freed_batch_equals_separate_runs(parts, batch):
    nodes, shape, stored = parts(batch)
    proto = onnx.shape_inference.infer_shapes(make_proto(nodes, [declare("x", shape=shape)], ["y"], stored))
    fixed = load(proto)
    x = normal(4 * batch, *(5 if size == "length" else size for size in shape[1:]))
    expected = np.concatenate([run_onnxruntime(proto, {"x": rows})[0] for rows in np.split(x, 4)])
    freed = fixed.with_free_batch()
    for rows in (1, 3, len(x)):
        np.testing.assert_allclose(freed.run(x[:rows])["y"], expected[:rows], rtol=1e-4, atol=1e-4)
    onnx.checker.check_model(freed.to_bytes(), full_check=True)
    np.testing.assert_allclose(run_onnxruntime(freed.to_bytes(), {"x": x})[0], expected, rtol=1e-4, atol=1e-4)
    assert list(freed.weights) == list(fixed.weights)
    assert "fixed batch size" in fixed.inspect()["notes"][0]
    assert freed.inspect()["notes"] == []
    with pytest.raises(og.InvalidArgumentError, match="fixes the size of the first axis"):
        fixed.run(x)


@pytest.mark.parametrize(
    ("mixing", "message"),
    [
        (node("ReduceMean", ["x"], ["y"], name="all"), r"node 'all' \(ReduceMean\): it mixes"),
        (node("Squeeze", ["x", "axes"], ["y"], name="drop"), r"node 'drop' \(Squeeze\)"),
        (node("Softmax", ["x"], ["y"], axis=0, name="across"), r"node 'across' \(Softmax\): it mixes"),
    ],
)
def test_a_batch_whose_rows_mix_cannot_be_freed(mixing, message):
    stored = {"axes": ints(0)}
    with pytest.raises(og.InvalidArgumentError, match=message):
        make_model([mixing], [declare("x", shape=[1, 3])], ["y"], stored).with_free_batch()


@pytest.mark.parametrize("first", ["Log", "Identity"])
def test_rows_that_mix_are_found_behind_nans_and_a_head_of_zeros(first):
    nodes = [node(first, ["x"], ["h"]), node("Softmax", ["h"], ["p"], axis=0), node("MatMul", ["p", "w"], ["y"])]
    with pytest.raises(og.InvalidArgumentError, match="it mixes the rows"):
        make_model(nodes, [declare("x", shape=[1, 8])], ["y"], {"w": np.zeros((8, 2), np.float32)}).with_free_batch()


def test_a_weight_with_a_row_for_each_sample_trains_the_same_for_all():
    nodes, shape, stored = attending(2)
    freed = make_model(nodes, [declare("x", shape=shape)], ["y"], stored).with_free_batch()
    og.Trainer(freed, "mse", og.optim.SGD(0.1), train=["token"]).step(normal(3, 4, 6), normal(3, 5, 6))
    assert (freed.weights["token"] != stored["token"]).any()
    first, second = freed.run(np.tile(normal(1, 4, 6), (2, 1, 1)))["y"]
    np.testing.assert_allclose(first, second, rtol=1e-5)


def test_layers_that_began_as_copies_are_split():
    copies = [node("Identity", [f"first.{name}"], [f"second.{name}"], name=f"Identity_{name}") for name in "wb"]
    layers = [node("Gemm", ["x", "first.w", "first.b"], ["h"]), node("Gemm", ["h", "second.w", "second.b"], ["y"])]
    model = make_model(copies + layers, ["x"], ["y"], {"first.w": normal(3, 3), "first.b": normal(3)})
    assert sorted(model.with_split_weights().weights) == ["first.b", "first.w", "second.b", "second.w"]


@pytest.mark.parametrize(("copies", "second"), [([], "b"), ([node("Identity", ["b"], ["b2"])], "b2")])
def test_merged_weights_train_apart_once_split(copies, second):
    nodes = [*copies, node("Gemm", ["x", "v", "b"], ["h"]), node("Gemm", ["h", "w", second], ["y"])]
    merged = make_model(nodes, ["x"], ["y"], {"v": normal(3, 3), "w": normal(3, 3) + 1, "b": np.zeros(3, np.float32)})
    split = merged.with_split_weights()
    assert "'b' seems to be several equal weights" in merged.inspect()["notes"][0]
    assert split.inspect()["notes"] == []
    x, seed = normal(2, 3), normal(2, 3) + 2
    *_, first, last = split.forward(x).backward({"y": seed}).items()
    assert (first[0], last[0]) == ("b", "b2" if copies else "b_1")
    np.testing.assert_allclose(first[1], (seed @ merged.weights["w"].T).sum(0), rtol=1e-5)
    np.testing.assert_allclose(last[1], seed.sum(0), rtol=1e-5)
    og.Trainer(split, "mse", og.optim.SGD(0.1)).step(x, seed)
    assert not merged.weights["b"].any()
    np.testing.assert_allclose(run_onnxruntime(split.to_bytes(), {"x": x})[0], split.run(x)["y"], rtol=1e-4)


def test_a_layer_that_is_used_twice_is_split_only_by_name():
    nodes = [node("Gemm", ["x", "w", "b"], ["h"]), node("Gemm", ["h", "w", "b"], ["y"])]
    model = make_model(nodes, ["x"], ["y"], {"w": normal(3, 3), "b": np.zeros(3, np.float32)})
    assert "several layers share 'w'" in model.inspect()["notes"][0]
    assert list(model.with_split_weights().weights) == ["w", "b"]
    assert list(model.with_split_weights("w").weights) == ["w", "b", "w_1"]
    with pytest.raises(og.UnknownNameError, match="'nothing'"):
        model.with_split_weights("nothing")
    with pytest.raises(og.InvalidArgumentError, match="no other weight equals 'w'"):
        model.with_tied_weights("w")


def test_a_transposed_copy_trains_as_one_with_its_table_unless_split():
    table, ids, seed = normal(5, 3), ints(1, 4), normal(2, 5)
    lookup, product = node("Gather", ["e", "ids"], ["h"]), node("MatMul", ["h", "copy"], ["y"])
    ports = [declare("ids", np.int64)], ["y"]
    exported = make_model([lookup, product], *ports, {"e": table, "copy": table.T})
    apart = exported.with_split_weights("copy")
    parts = apart.forward(ids).backward({"y": seed})
    for tied in (
        exported,
        apart.with_tied_weights(),
        make_model([lookup, node("Transpose", ["e"], ["copy"]), product], *ports, {"e": table}),
    ):
        assert list(tied.weights) == ["e"]
        np.testing.assert_allclose(
            tied.forward(ids).backward({"y": seed})["e"], parts["e"] + parts["copy"].T, rtol=1e-5
        )
        start = tied.run(ids)["y"]
        og.Trainer(tied, "mse", og.optim.SGD(5), reduction="mean").step(ids, start - seed / 10)
        np.testing.assert_allclose(tied.weights["e"], table - (parts["e"] + parts["copy"].T) / 10, atol=1e-5)
        np.testing.assert_allclose(run_onnxruntime(tied.to_bytes(), {"ids": ids})[0], tied.run(ids)["y"], rtol=1e-4)
