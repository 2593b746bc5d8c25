"""With default settings, a file must train as the model that was exported. data/export_sources.py wrote the files."""

import numpy as np
import ongrad as og
import onnx
import pytest
from building import DATA, constant, declare, linear_model, load, make_model, node, normal, run_onnxruntime
from safetensors.numpy import load_file, save_file

SOURCES = DATA / "sources"
EXPORTERS = pytest.mark.parametrize("exporter", ["default", "older"])
NETWORKS = pytest.mark.parametrize("network", ["text", "image"])


def exported(network, exporter="default"):
    return og.Model.load(SOURCES / f"{network}_{exporter}.onnx")


def recorded(network):
    return dict(np.load(SOURCES / f"{network}.npz"))


def trainer_of(model, **options):
    return og.Trainer(model, "mse", og.optim.SGD(0.05), **options)


def paths_of(model, names):
    return {weight["path"] for weight in model.inspect()["weights"] if weight["name"] in names}


def names_in(facts, words):
    return {name for fact in facts if words in fact["what"] for name in fact["names"]}


@NETWORKS
@EXPORTERS
@pytest.mark.parametrize("pause", ["none", "checkpoint"])
def test_it_trains_as_in_pytorch_and_saves_what_it_learnt(network, exporter, pause, tmp_path):
    case, trainer = recorded(network), trainer_of(exported(network, exporter))
    losses = [trainer.step(case["x"], case["y"]) for _ in range(2)]
    if pause == "checkpoint":
        trainer.save_checkpoint(tmp_path / "run")
        trainer = trainer_of(exported(network, exporter))
        trainer.load_checkpoint(tmp_path / "run")
    losses += [trainer.step(case["x"], case["y"]) for _ in range(3)]
    np.testing.assert_allclose(losses, case["losses"], rtol=1e-4)
    saved = trainer.model.to_bytes()
    onnx.checker.check_model(onnx.load_from_string(saved))
    for output in trainer.model.run(case["x"])["y"], run_onnxruntime(saved, {"x": case["x"]})[0]:
        np.testing.assert_allclose(output, case["output"], atol=1e-4)


@EXPORTERS
def test_a_saved_file_goes_on_training_as_the_source_model(exporter):
    case, model = recorded("text"), exported("text", exporter)
    for loss in case["losses"]:
        assert trainer_of(model).step(case["x"], case["y"]) == pytest.approx(loss, 1e-4)
        model = og.Model.load(model.to_bytes())


@NETWORKS
@EXPORTERS
def test_an_untrained_model_saves_as_its_own_nodes(network, exporter):
    saved = onnx.load_from_string(exported(network, exporter).to_bytes())
    assert saved.graph.node == onnx.load(SOURCES / f"{network}_{exporter}.onnx").graph.node


@EXPORTERS
def test_batch_norm_is_folded_again_on_saving(exporter):
    case, model = recorded("image"), exported("image", exporter)
    trainer_of(model).step(case["x"], case["y"])
    assert {each.op_type for each in onnx.load_from_string(model.to_bytes()).graph.node} == {"Conv", "Tanh"}


@EXPORTERS
def test_patterns_match_paths(exporter):
    model = exported("text", exporter)
    layer = {f"encoder.layers.1.{name}" for name in ("query.weight", "out.weight", "norm.weight", "norm.bias")}
    assert paths_of(model, trainer_of(model, train="encoder.layers.1.*").weight_names) == layer
    assert len(trainer_of(model, freeze="encoder.*").weight_names) == 2
    assert len(og.lora.attach(model, 2, targets="query").weights) == 4


@EXPORTERS
def test_the_padding_row_trains_only_on_request(exporter):
    case = recorded("text")
    embeddings = next(each["name"] for each in exported("text", exporter).tensors() if each["shape"] == [2, 4, 4])
    for trains in False, True:
        model = exported("text", exporter).with_outputs(embeddings)
        trainer_of(model, train_padding=trains).step(case["x"], np.ones((2, 4, 4)))
        assert model.run(case["x"])[embeddings][0, -1].any() == trains


@EXPORTERS
def test_merged_matrices_keep_their_own_adapters_through_saving(exporter):
    case, adapted = recorded("text"), og.lora.attach(exported("text", exporter), 2)
    trainer_of(adapted).fit([(case["x"], case["y"])], 5)
    reloaded = og.Model.load(adapted.to_bytes())
    assert set(reloaded.weights) == set(adapted.weights)
    np.testing.assert_allclose(og.lora.merge(reloaded).run(case["x"])["y"], adapted.run(case["x"])["y"], atol=1e-5)


def test_the_summary_says_what_trains_and_what_was_recovered():
    summary = trainer_of(exported("text"), freeze="gate").summary()
    assert (summary["trained"], summary["frozen"]) == (7 * 4 + 2 * (2 * 16 + 4 + 4), 1)
    assert (summary["reads"], summary["precision"], summary["device"]) == ("values", "float32", "cpu")
    assert names_in(summary["recovered"], "buffers") == {"std", "mean"}
    assert names_in(summary["recovered"], "padding row") == {"embed"}
    assert summary["assumed"] == []
    assert str(summary).splitlines()[:2] == ["trained    108 numbers, in float32 on the CPU", "frozen     1 numbers"]
    guesses = trainer_of(exported("text", "older")).summary()["assumed"]
    assert "train_padding=True" in {fact["override"] for fact in guesses}


def test_tensors_lists_each_with_its_module():
    tensors = {each["name"]: each for each in exported("text").tensors()}
    assert tensors["x"] == {"name": "x", "dtype": "int64", "shape": [2, 4], "node": None, "path": None}
    [last] = [each for each in tensors.values() if each["path"] == "encoder.layers.1.norm"]
    assert (last["dtype"], last["shape"]) == ("float32", [2, 4, 4])


@pytest.mark.parametrize(("network", "exporter"), [("text", "default"), ("text", "older"), ("image", "default")])
def test_a_state_dict_loads_by_path(network, exporter):
    case, model = recorded(network), exported(network, exporter)
    model.load_weights(SOURCES / f"{network}.safetensors")
    np.testing.assert_allclose(model.run(case["x"])["y"], case["output"], atol=1e-5)


def test_a_state_dict_cannot_overwrite_filters_that_hold_a_trained_batch_norm(tmp_path):
    case, model = recorded("image"), exported("image")
    trainer_of(model).step(case["x"], case["y"])
    folded = og.Model.load(model.to_bytes())
    before = folded.to_bytes()
    for strict in True, False:
        with pytest.raises(og.InvalidArgumentError, match="folded"):
            folded.load_weights(SOURCES / "image.safetensors", strict=strict)
    assert folded.to_bytes() == before


def test_weights_with_batch_norms_do_not_load_into_the_file_that_folded_them(tmp_path):
    case, model = recorded("image"), exported("image")
    trainer_of(model).step(case["x"], case["y"])
    model.save_weights(tmp_path / "weights")
    with pytest.raises(og.InvalidArgumentError, match="load it into the file that was exported"):
        og.Model.load(model.to_bytes()).load_weights(tmp_path / "weights", strict=False)


def test_a_state_dict_that_unties_a_table_is_refused(tmp_path):
    state = load_file(SOURCES / "text.safetensors")
    save_file(state | {"head.weight": state["head.weight"] + 1}, tmp_path / "untied")
    with pytest.raises(og.InvalidArgumentError, match=r"head\.weight"):
        exported("text").load_weights(tmp_path / "untied")


DAMAGES = {
    "cut off": lambda text: text[: len(text) // 2],
    "huge": lambda text: text + "(" * 2**21,
    "nested": lambda text: text.replace("(", "(" * 5000),
    "stale": lambda text: text.replace("p_", "q_").replace("encoder", "decoder"),
    "hostile": lambda text: text.replace("0", "-9" * 30).replace("1", "\0\x1b\u202e").replace("PARAMETER", "BUFFER, )"),
}


def damaged(network, damage, where):
    proto = onnx.load(SOURCES / f"{network}_default.onnx")
    for owner in [proto.graph] if where == "graph" else proto.graph.node:
        for entry in owner.metadata_props:
            entry.value = DAMAGES[damage](entry.value)
    return proto


@NETWORKS
@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("where", ["graph", "nodes"])
def test_a_damaged_record_changes_no_output_and_stops_no_training(network, damage, where):
    case, proto = recorded(network), damaged(network, damage, where)
    model = load(proto)
    np.testing.assert_allclose(model.run(case["x"])["y"], run_onnxruntime(proto, {"x": case["x"]})[0], atol=1e-5)
    trainer = trainer_of(model)
    losses = [trainer.step(case["x"], case["y"]) for _ in range(5)]
    assert losses[-1] < losses[0]
    saved = run_onnxruntime(model.to_bytes(), {"x": case["x"]})[0]
    np.testing.assert_allclose(model.run(case["x"])["y"], saved, atol=1e-4)


@pytest.mark.parametrize("option", [{"batch_norm": "live"}, {"dropout": True}])
def test_an_option_that_cannot_act_is_refused(option):
    with pytest.raises(og.InvalidArgumentError, match="the model has no"):
        trainer_of(linear_model(), **option)


def test_zeros_that_are_added_to_pass_a_gradient_do_so():
    nodes = [
        node("Floor", ["x"], ["levels"]),
        node("Sub", ["x", "x"], ["zeros"]),
        node("Add", ["levels", "zeros"], ["y"]),
    ]
    tape = make_model(nodes, ["x"], ["y"]).forward(normal(5), wrt="x")
    np.testing.assert_array_equal(tape.backward({"y": normal(5)})["x"], normal(5))


def test_a_drop_mask_is_off_in_inference_and_a_sample_is_not():
    drop = [
        constant("kept", np.float32(0.5)),
        node("RandomUniformLike", ["x"], ["draw"]),
        node("Less", ["draw", "kept"], ["keeps"]),
        node("Cast", ["keeps"], ["mask"], to=1),
        node("Div", ["mask", "kept"], ["factor"]),
        node("Mul", ["x", "factor"], ["y"]),
    ]
    sample = [node("RandomNormalLike", ["x"], ["draw"]), node("Mul", ["x", "draw"], ["y"])]
    x, ports = np.ones(100, np.float32), ([declare("x", shape=[100])], ["y"])
    model = make_model(drop, *ports)
    assert set(model.forward(x, "x", training=True).outputs["y"]) == {0, 2}
    np.testing.assert_array_equal(model.run(x)["y"], x)
    np.testing.assert_array_equal(run_onnxruntime(model.to_bytes(), {"x": x})[0], x)
    assert make_model(sample, *ports).run(x)["y"].std() > 0.5
