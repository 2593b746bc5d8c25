"""Files of release 0.1.0, which trained an export as it was stored. data/record_release.py wrote them."""

import shutil
import zlib

import numpy as np
import ongrad as og
import pytest
from building import DATA, load, normal, parse
from safetensors.numpy import save

STORED = DATA / "release_0_1"
EACH = pytest.mark.parametrize("name", ["text_default", "text_older", "image_default", "image_older"])


def source_of(name):
    return og.Model.load(DATA / "sources" / f"{name}.onnx")


def batch_of(name):
    batch = np.load(DATA / "sources" / f"{name.partition('_')[0]}.npz")
    return batch["x"], batch["y"]


def assert_gives_what_it_gave(model, name, kind):
    for each in model, og.Model.load(model.to_bytes()):
        np.testing.assert_allclose(each.run(batch_of(name)[0])["y"], np.load(STORED / f"{name}.npz")[kind], atol=1e-5)


def assert_trains(model, name):
    losses = og.Trainer(model, "mse", og.optim.Adam(0.01)).fit(og.DataLoader(*batch_of(name)), 10).losses
    assert losses[-1] < losses[0]


@EACH
def test_a_checkpoint_opens_whole_and_resumes(name, tmp_path):
    path = shutil.copy(STORED / f"{name}.checkpoint", tmp_path)
    for epochs in 2, 4, 6:
        trainer = og.Trainer(source_of(name), "mse", og.optim.Adam(0.01))
        history = trainer.fit(og.DataLoader(*batch_of(name)), epochs, checkpoint=path, resume=True, keep_best=True)
        assert trainer.step_count == len(history.losses) == epochs
        assert history.losses == sorted(history.losses, reverse=True)
        if epochs == 2:
            assert_gives_what_it_gave(trainer.model, name, "checkpoint")


@EACH
@pytest.mark.parametrize("suffix", ["weights", "checkpoint"])
def test_weights_load_whole(name, suffix):
    model = source_of(name)
    model.load_weights(STORED / f"{name}.{suffix}")
    assert_gives_what_it_gave(model, name, "checkpoint")


@EACH
def test_a_prepared_model_trains_on_and_converts(name):
    model = og.Model.load(STORED / f"{name}_prepared.onnx")
    assert_gives_what_it_gave(model, name, "prepared")
    assert_gives_what_it_gave(og.quant.convert(model), name, "prepared")
    assert_trains(model, name)


@pytest.mark.parametrize("name", ["text_default", "text_older"])
def test_adapters_load_and_merge(name):
    attached = og.lora.attach(source_of(name), rank=2)
    attached.load_weights(STORED / f"{name}.adapters")
    for model in attached, og.Model.load(STORED / f"{name}_adapted.onnx"):
        assert_gives_what_it_gave(model, name, "adapters")
        assert_gives_what_it_gave(og.lora.merge(model), name, "adapters")
        assert_trains(model, name)


def test_adapters_that_it_did_not_make_become_zero(tmp_path):
    """It adapted no layer inside an If. The file is written as the manual describes the format."""
    branch = "() => (float[N,4] c) { c = MatMul(a, inner) }"
    text = f"""(float[N,4] x, bool flag) => (float[N,4] y) {{
        a = MatMul(x, outer)
        y = If(flag) <then_branch = yes {branch}, else_branch = no {branch}>
    }}"""
    x, outer, inner = normal(3, 4, 4)
    down, up = normal(2, 4), normal(4, 2)
    blank = save({"outer.lora_A": down, "outer.lora_B": up}, {"ongrad.format": "1", "ongrad.crc32": "00000000"})
    (tmp_path / "adapters").write_bytes(blank.replace(b"00000000", b"%08x" % zlib.crc32(blank), 1))
    adapted = og.lora.attach(load(parse(text, outer=outer, inner=inner)), rank=2, alpha=2)
    adapted.weights["inner.lora_B"] = up
    adapted.load_weights(tmp_path / "adapters")
    expected = x @ (outer + (up @ down).T) @ inner
    np.testing.assert_allclose(adapted.run({"x": x, "flag": np.array(True)})["y"], expected, atol=1e-4)
