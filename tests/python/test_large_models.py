import re
from pathlib import Path

import numpy as np
import ongrad as og
import onnx
import pytest
from building import DATA, declare, make_proto, node, normal, run_onnxruntime


def test_past_the_limit_the_tensors_go_beside_the_file(tmp_path):
    model, x = og.Model.load(DATA / "mlp.onnx"), normal(2, 5)
    path = tmp_path / "prüfung 模型.onnx"
    for _ in range(3):  # Later rounds replace both files.
        og.Trainer(model, "cross_entropy", og.optim.SGD(0.5)).step(x, [1, 2])
        model.save(path, external_data_above=100)
        assert sorted(file.name for file in tmp_path.iterdir()) == [path.name, f"{path.name}.data"]
        onnx.checker.check_model(path)
        assert og.Model.load(path).to_bytes() == model.to_bytes()
        np.testing.assert_allclose(run_onnxruntime(path, {"x": x})[0], model.run(x)["logits"], rtol=1e-5)


def resident_bytes():
    return 1024 * int(re.search(r"VmRSS:\s+(\d+)", Path("/proc/self/status").read_text())[1])


def huge_table(folder, rows):
    """A lookup in [rows, 1024], whose data is a sparse file with only its first and last rows written."""
    with open(folder / "table.bin", "wb") as file:
        file.write(normal(1024).tobytes())
        file.seek(4096 * (rows - 1))
        file.write((2 * normal(1024)).tobytes())
    proto = make_proto(
        [node("Gather", ["table", "ids"], ["y"])], [declare("ids", np.int64, ["n"])], [declare("y", shape=["n", 1024])]
    )
    table = proto.graph.initializer.add(
        name="table", data_type=onnx.TensorProto.FLOAT, dims=[rows, 1024], data_location=onnx.TensorProto.EXTERNAL
    )
    table.external_data.add(key="location", value="table.bin")
    (folder / "huge.onnx").write_bytes(proto.SerializeToString())
    return folder / "huge.onnx"


def test_a_model_over_2_gb_is_held_once(tmp_path):
    path = huge_table(tmp_path, 600_000)
    before = resident_bytes()
    model = og.Model.load(path)
    np.testing.assert_array_equal(model.run([0, -1])["y"], [normal(1024), 2 * normal(1024)])
    assert resident_bytes() - before < 600_000 * 4096 + 50e6
    with pytest.raises(og.InvalidArgumentError, match="save it to a path"):
        model.to_bytes()


def test_a_model_and_its_data_file_leave_each_other_alone(tmp_path):
    path = huge_table(tmp_path, 66_000)
    model = og.Model.load(path)
    og.Trainer(model, "mse", og.optim.SGD(512)).step([0], np.zeros((1, 1024)))
    assert not model.run([0])["y"].any()
    np.testing.assert_array_equal(og.Model.load(path).run([0])["y"][0], normal(1024))
    with open(tmp_path / "table.bin", "r+b") as file:
        file.seek(-4096, 2)
        file.write(bytes(4096))
    np.testing.assert_array_equal(model.run([-1])["y"][0], 2 * normal(1024))


@pytest.mark.slow
def test_a_model_over_2_gb_is_saved_with_external_data(tmp_path):
    og.Model.load(huge_table(tmp_path, 600_000)).save(tmp_path / "saved.onnx")
    ids = {"ids": np.array([599_999])}
    np.testing.assert_array_equal(run_onnxruntime(tmp_path / "saved.onnx", ids)[0][0], 2 * normal(1024))
    np.testing.assert_array_equal(og.Model.load(tmp_path / "saved.onnx").run(ids)["y"][0], 2 * normal(1024))
    (tmp_path / "saved.onnx.data").unlink()
