import contextlib
import os

import numpy as np
import ongrad as og
import onnx
import pytest
from building import DATA, declare, load, make_proto, node, normal, parse, run_onnxruntime
from onnx import TensorProto, helper

X = normal(6, 5)


def save_with_external_data(folder, location="weights.bin"):
    folder.mkdir(exist_ok=True, parents=True)
    path = folder / "model.onnx"
    onnx.save(onnx.load(DATA / "mlp.onnx"), path, save_as_external_data=True, location="weights.bin", size_threshold=0)
    proto = onnx.load(path, load_external_data=False)
    for tensor in proto.graph.initializer:
        next(entry for entry in tensor.external_data if entry.key == "location").value = location
    path.write_bytes(proto.SerializeToString())
    return path


def test_saving_gives_back_the_same_model():
    proto = onnx.load(DATA / "mlp.onnx")
    proto.doc_string = "about the model"
    helper.set_model_props(proto, {"author": "Zoë"})
    proto.graph.doc_string = proto.graph.node[0].doc_string = proto.graph.initializer[0].doc_string = "notes"
    proto.graph.initializer.append(helper.make_tensor("classes", TensorProto.STRING, [2], [b"cat", b"dog"]))
    proto.graph.node.append(
        node("Custom", ["classes", "", "x"], ["unused"], domain="acme", body=proto.graph, sizes=[0.5])
    )
    proto = onnx.ModelProto.FromString(proto.SerializeToString() + b"\xf8\x7f\x01")  # a field from the future
    assert onnx.ModelProto.FromString(og.Model.load(proto.SerializeToString()).to_bytes()) == proto


def test_external_data_under_a_non_ascii_folder(tmp_path):
    folder = tmp_path / "prüfung 模型"
    model = og.Model.load(save_with_external_data(folder))
    expected = run_onnxruntime(DATA / "mlp.onnx", {"x": X})[0]
    np.testing.assert_allclose(model.run(X)["logits"], expected, atol=1e-6)
    model.save(folder / "saved.onnx")
    (folder / "weights.bin").unlink()
    np.testing.assert_array_equal(run_onnxruntime(folder / "saved.onnx", {"x": X})[0], expected)


@pytest.mark.parametrize("way", ["parent", "absolute", "link"])
def test_external_data_cannot_leave_the_folder(tmp_path, way):
    outside = tmp_path / "outside.bin"
    location = {"parent": "../outside.bin", "absolute": str(outside), "link": "link.bin"}[way]
    path = save_with_external_data(tmp_path / "model", location)
    path.with_name("weights.bin").rename(outside)
    path.with_name("link.bin").symlink_to(outside)
    with pytest.raises(og.InvalidModelError, match="outside the model's folder"):
        og.Model.load(path)
    with pytest.raises(og.InvalidModelError, match="outside the model's folder"):
        og.Model.load(path.read_bytes(), folder=path.parent)


@pytest.mark.parametrize(("store", "opens"), [("blobs", True), ("downloads", False)])
def test_both_files_may_be_links_only_as_in_a_hugging_face_cache(tmp_path, store, opens):
    real, snapshot = save_with_external_data(tmp_path / store), tmp_path / "snapshots/abc/onnx"
    snapshot.mkdir(parents=True)
    for name in "model.onnx", "weights.bin":
        (snapshot / name).symlink_to(f"../../../{store}/{name}")
    with contextlib.nullcontext() if opens else pytest.raises(og.InvalidModelError, match="outside"):
        assert og.Model.load(snapshot / "model.onnx").to_bytes() == og.Model.load(real).to_bytes()


@pytest.mark.parametrize("is_marked", [True, False])
def test_the_blobs_of_a_cache_may_link_on_into_its_shared_store(tmp_path, is_marked):
    real, repository = save_with_external_data(tmp_path / "blobs/ab"), tmp_path / "models--owner--name"
    if is_marked:
        (tmp_path / "blobs/.huggingface-shared-blobs").touch()
    for folder, target in ("blobs", "../../blobs/ab"), ("snapshots/abc", "../../blobs"):
        (repository / folder).mkdir(parents=True)
        for name in "model.onnx", "weights.bin":
            (repository / folder / name).symlink_to(f"{target}/{name}")
    with contextlib.nullcontext() if is_marked else pytest.raises(og.InvalidModelError, match="outside"):
        assert og.Model.load(repository / "snapshots/abc/model.onnx").to_bytes() == og.Model.load(real).to_bytes()


def test_external_data_is_not_saved_through_a_link(tmp_path):
    model, real = og.Model.load(DATA / "mlp.onnx"), tmp_path / "v1" / "m.onnx"
    real.parent.mkdir()
    model.save(real, external_data_above=0)
    earlier = model.to_bytes()
    (tmp_path / "m.onnx").symlink_to(real)
    model.weights["0.weight"] += 1
    with pytest.raises(og.FileError, match="it is a link"):
        model.save(tmp_path / "m.onnx", external_data_above=0)
    assert og.Model.load(real).to_bytes() == earlier


def test_a_long_list_of_sizes_stays_in_the_file_where_shape_inference_reads_it(tmp_path):
    outputs = ", ".join(f"p{i}" for i in range(200))
    text = f"(float[200] x) => (float[1] p0) {{ {outputs} = Split(x, sizes) }}"
    load(parse(text, sizes=np.ones(200, np.int64))).save(tmp_path / "model.onnx", external_data_above=0)
    onnx.checker.check_model(tmp_path / "model.onnx", full_check=True)


def test_saving_picks_its_own_name_for_the_data(tmp_path):
    path = save_with_external_data(tmp_path / "first")
    og.Model.load(path).save(tmp_path / "saved.onnx", external_data_above=0)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["first", "saved.onnx", "saved.onnx.data"]


def test_every_encoding_that_protobuf_allows():
    def field(number, payload):
        return bytes([number << 3 | 2, len(payload)]) + payload

    half = b"\0\0\0\x3f"
    # Packed dimensions; then a second part of the same message, with one float unpacked and one packed.
    tensor = field(5, field(1, b"\x02") + b"\x10\x01") + field(5, b"\x25" + half + field(4, half))
    constant = field(2, b"y") + field(4, b"Constant") + field(5, field(1, b"value") + tensor + b"\xa0\x01\x04")
    flags = b"\x08\x02\x10\x09" + field(8, b"z") + field(9, b"\x00\x07")  # Any byte but 0 is true.
    file = make_proto([], [], ["y", "z"]).SerializeToString() + field(7, field(1, constant) + field(5, flags))
    outputs = og.Model.load(file).run({})
    assert (outputs["y"].tolist(), outputs["z"].tobytes()) == ([0.5, 0.5], b"\0\1")


def test_external_data_that_is_cut_off_missing_or_has_no_folder(tmp_path):
    path = save_with_external_data(tmp_path)
    with pytest.raises(og.InvalidModelError, match=r"'weights\.bin', so the model must be loaded from a path"):
        og.Model.load(path.read_bytes())
    assert og.Model.load(path.read_bytes(), folder=tmp_path).to_bytes() == og.Model.load(path).to_bytes()
    os.truncate(tmp_path / "weights.bin", 100)
    with pytest.raises(og.InvalidModelError, match=r"weights\.bin' is cut off"):
        og.Model.load(path)
    (tmp_path / "weights.bin").unlink()
    with pytest.raises(FileNotFoundError, match=r"model\.onnx.*weights\.bin"):
        og.Model.load(path)


@pytest.mark.parametrize(
    "dtype", ["float32", "float64", "float16", "int8", "uint16", "int32", "int64", "uint64", "bool"]
)
def test_tensors_in_typed_fields(dtype):
    values = np.array([0, 1, -3, 100]).astype(dtype)
    proto = make_proto([], [], [declare("t", dtype)])
    proto.graph.initializer.append(helper.make_tensor("t", helper.np_dtype_to_tensor_dtype(values.dtype), [4], values))
    np.testing.assert_array_equal(og.Model.load(proto.SerializeToString()).run({})["t"], values, strict=True)


def test_unsorted_nodes_and_initializers_listed_as_inputs():
    proto = make_proto([node("Neg", ["h"], ["y"]), node("Add", ["x", "b"], ["h"])], ["x", "b"], ["y"], {"b": normal(5)})
    model = og.Model.load(proto.SerializeToString())
    assert (model.inputs, list(model.weights)) == (["x"], ["b"])
    np.testing.assert_array_equal(model.run(X)["y"], -(X + normal(5)))


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.onnx") as raised:
        og.Model.load(tmp_path / "absent.onnx")
    assert isinstance(raised.value, og.Error)
    with pytest.raises(og.FileError, match="directory"):
        og.Model.load(tmp_path)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (b"", "it is empty"),
        (b"version https://git-lfs.github.com/spec/v1\n", "not an ONNX file"),
        (b"PK\x03\x04" + bytes(50), "not an ONNX file"),
    ],
)
def test_a_file_that_is_not_onnx(tmp_path, contents, message):
    (tmp_path / "bad.onnx").write_bytes(contents)
    with pytest.raises(og.InvalidModelError, match=rf"bad\.onnx.*{message}"):
        og.Model.load(tmp_path / "bad.onnx")


def test_a_file_cut_off_anywhere():
    whole = (DATA / "mlp.onnx").read_bytes()
    for size in range(1, len(whole)):
        with pytest.raises(og.InvalidModelError, match="cut off"):
            og.Model.load(whole[:size])


@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        ([node("Add", ["x", "y"], ["y"], name="loop")], "node 'loop' .* cycle"),
        ([node("Neg", ["ghost"], ["y"], name="n")], "node 'n' .* 'ghost'"),
        ([node("Neg", ["x"], ["y"]), node("Abs", ["x"], ["y"])], "already is a tensor named 'y'"),
    ],
)
def test_a_broken_graph(nodes, message):
    with pytest.raises(og.InvalidModelError, match=message):
        og.Model.load(make_proto(nodes, ["x"], ["y"]).SerializeToString())


def test_a_shape_larger_than_its_data_is_refused_before_allocating():
    proto = onnx.load(DATA / "mlp.onnx")
    proto.graph.initializer[0].dims[:] = [1 << 20, 1 << 20]
    with pytest.raises(og.InvalidModelError, match=r"'0\.weight': it has 180 bytes"):
        og.Model.load(proto.SerializeToString())


def test_saving_replaces_a_file_and_leaves_nothing_else(tmp_path):
    model = og.Model.load(DATA / "mlp.onnx")
    path = tmp_path / "model.onnx"
    path.write_bytes(b"earlier")
    path.chmod(0o640)
    model.save(path)
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (model.to_bytes(), 0o640)
    with pytest.raises(FileNotFoundError, match="nowhere"):
        model.save(tmp_path / "nowhere" / "model.onnx")
    assert list(tmp_path.iterdir()) == [path]


def test_only_the_names_that_callers_pass_must_be_utf8():
    node = onnx.helper.make_node("Relu", ["input"], ["y"], name="label")
    ports = [[onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1])] for name in ("input", "y")]
    data = onnx.helper.make_model(onnx.helper.make_graph([node], "g", *ports)).SerializeToString()
    assert og.Model.load(data.replace(b"label", b"lab\xe9l")).run(np.ones(1))["y"] == 1
    with pytest.raises(og.InvalidModelError, match="not UTF-8"):
        og.Model.load(data.replace(b"input", b"inp\xfct"))
    with pytest.raises(og.InvalidArgumentError, match="not UTF-8"):
        og.Graph().input("caf\udce9", "float32")


def test_saving_keeps_a_private_file_private_and_spares_the_data_it_came_from(tmp_path):
    path = save_with_external_data(tmp_path)
    model, data = og.Model.load(path), tmp_path / "weights.bin"
    before = data.read_bytes()
    for save in model.save, model.save_weights:
        with pytest.raises(og.InvalidArgumentError, match="holds the external data"):
            save(data)
    assert data.read_bytes() == before
    assert [os.path.basename(file) for file in model.inspect()["data_files"]] == [data.name]
    written = [tmp_path / "out.onnx", tmp_path / "out.onnx.data"]
    model.save(written[0], external_data_above=0)
    for file in written:
        file.chmod(0o600)
    model.save(written[0], external_data_above=0)
    assert [file.stat().st_mode & 0o777 for file in written] == [0o600, 0o600]


def test_a_read_only_file_is_not_replaced_through_a_link(tmp_path):
    blob, link = tmp_path / "blob", tmp_path / "model.onnx"
    blob.write_bytes(b"kept")
    blob.chmod(0o444)
    link.symlink_to(blob)
    with pytest.raises(og.FileError, match="read-only"):
        og.Model.load(DATA / "mlp.onnx").save(link)
    assert link.read_bytes() == b"kept"
