import json
import resource
import signal
import subprocess
import sys
import zlib
from contextlib import suppress
from pathlib import Path

import ml_dtypes
import numpy as np
import ongrad as og
import pytest
from building import DATA, linear_model, make_model, node, normal
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

X, LABELS = normal(22, 4), np.arange(22) % 3


def network(activation="Relu", width=6, ratio=0.3):
    nodes = [
        node("MatMul", ["x", "v"], ["h"]),
        node("BatchNormalization", ["h", "scale", "shift", "mean", "var"], ["normal"]),
        node(activation, ["normal"], ["active"]),
        node("Dropout", ["active", "ratio"], ["kept"]),
        node("MatMul", ["kept", "w"], ["y"]),
    ]
    lists = {name: normal(width) ** 2 + i for i, name in enumerate(["scale", "shift", "mean", "var"])}
    return make_model(
        nodes, ["x"], ["y"], {"v": normal(4, width), "w": normal(width, 3), "ratio": np.float32(ratio), **lists}
    )


def trainer_of(model=None, optimizer=None, **options):
    optimizer = optimizer or og.optim.AdamW(og.schedules.Cosine(0.05, 20, warmup_steps=2))
    return og.Trainer(model or network(), "cross_entropy", optimizer, batch_norm="live", dropout=True, **options)


def state_of(trainer):
    slots = [slot.tobytes() for slot in trainer.get_slots().values()]
    return trainer.model.to_bytes(), slots, trainer.learning_rate, trainer.step_count


def loader():
    return og.DataLoader(X, LABELS, 5, seed=3)


class PowerLossError(Exception):
    pass


def fail_at(step):
    def on_step(at):
        if at.step == step:
            raise PowerLossError

    return on_step


@pytest.fixture
def path(tmp_path):
    (tmp_path / "prüfung 模型").mkdir()
    return tmp_path / "prüfung 模型" / "run.safetensors"


def test_another_process_goes_on_bit_for_bit(path):
    unbroken = trainer_of(seed=7)
    for step in range(6):
        if step == 3:
            unbroken.save_checkpoint(path)
        unbroken.step(X, LABELS)
    script = """
import sys
from test_checkpoints import *
trainer = trainer_of()
trainer.load_checkpoint(sys.argv[1])
for _ in range(3):
    trainer.step(X, LABELS)
sys.stdout.buffer.write(trainer.model.to_bytes())
"""
    resumed = subprocess.check_output([sys.executable, "-c", script, path], cwd=Path(__file__).parent)
    assert resumed == unbroken.model.to_bytes()
    assert (unbroken.model.weights["mean"] != network().weights["mean"]).all()


@pytest.mark.parametrize("batches", [loader, lambda: list(loader())], ids=["loader", "host"])
@pytest.mark.parametrize("step", [1, 3, 5, 6, 14, 15])
def test_a_fit_resumes_from_any_step(path, step, batches):
    options = {"validation": [(X, (LABELS + 1) % 3)], "metrics": "accuracy", "keep_best": True}
    unbroken, resumed = trainer_of(accumulate=2), trainer_of(accumulate=2)
    expected = unbroken.fit(batches(), 3, **options)
    options |= {"checkpoint": path, "checkpoint_every": 3, "resume": True}
    with suppress(PowerLossError):
        trainer_of(accumulate=2).fit(batches(), 3, on_step=fail_at(step), **options)
    for _ in range(2):  # Once it has finished, there is nothing left to do.
        assert resumed.fit(batches(), 3, **options) == expected
        assert state_of(resumed) == state_of(unbroken)


def test_after_loading_by_hand_a_fit_finishes_and_the_next_goes_on_with_new_orders(path):
    unbroken, data = trainer_of(), loader()
    unbroken.fit(data, 2, on_step=lambda at: at.step == 7 and unbroken.save_checkpoint(path))
    resumed = trainer_of()
    resumed.load_checkpoint(path)
    with pytest.raises(
        og.InvalidArgumentError, match=r"had 22 rows in batches of 5.* this one has 22 rows in batches of 4"
    ):
        resumed.fit(og.DataLoader(X, LABELS, 4), 2)
    resumed.fit(loader(), 2)
    assert state_of(resumed) == state_of(unbroken)
    resumed.save_checkpoint(path)
    resumed.load_checkpoint(path)
    assert resumed.fit(loader()) == unbroken.fit(data)


@pytest.mark.parametrize("stop", [2, 5, 7])
def test_a_loop_of_the_callers_own_resumes_in_the_middle_of_an_epoch(path, stop):
    unbroken, resumed, data = trainer_of(), trainer_of(), loader()
    unbroken.learning_rate = 0.02
    for _ in range(3):
        for batch in data:
            unbroken.step(*batch)
            if unbroken.step_count == stop:
                unbroken.evaluate(data)
                unbroken.save_checkpoint(path, data)
    resumed.load_checkpoint(path, data := loader())
    rest = data.next_epoch()
    assert rest.number * 5 + rest.first_batch == stop
    for epoch in rest, *[data] * (2 - rest.number):
        for batch in epoch:
            resumed.step(*batch)
    assert state_of(resumed) == state_of(unbroken)


def test_another_runs_file_is_replaced_only_when_asked_and_then_at_once(path):
    trainer_of().fit(loader(), checkpoint=path)
    with pytest.raises(og.InvalidArgumentError, match="exists; set resume"):
        trainer_of().fit(loader(), checkpoint=path)
    with suppress(PowerLossError):
        trainer_of(seed=1).fit(loader(), checkpoint=path, resume=False, on_step=fail_at(2))
    assert trainer_of().fit(loader(), checkpoint=path, resume=True) == trainer_of(seed=1).fit(loader())


def test_a_finished_fit_is_extended_from_its_last_weights_with_the_new_schedule(path):
    def fit(epochs, total_steps, **options):
        trainer = trainer_of(optimizer=og.optim.AdamW(og.schedules.Linear(0.05, total_steps, warmup_steps=15)))
        return trainer.fit(loader(), epochs, validation=[(X, (LABELS + 1) % 3)], keep_best=True, **options)

    assert fit(3, 16, checkpoint=path).best_epoch < 2
    assert fit(5, 40, checkpoint=path, resume=True) == fit(5, 40)


def test_what_a_callback_decided_outlasts_a_crash(path):
    def fit(**options):
        def halve(history):
            trainer.learning_rate /= 2
            return len(history.losses) == 3 and "stop"

        trainer = trainer_of()
        return trainer.fit(loader(), 9, on_epoch=halve, **options)

    with suppress(PowerLossError):
        fit(checkpoint=path, on_step=fail_at(7))
    assert fit(checkpoint=path, resume=True) == fit(checkpoint=path, resume=True) == fit()


def test_a_new_monitor_chooses_the_best_anew(path):
    trainer_of().fit(loader(), 2, metrics="accuracy", monitor="accuracy", patience=1, min_delta=2, checkpoint=path)
    history = trainer_of().fit(loader(), 4, patience=9, checkpoint=path, resume=True)
    assert history.best_epoch == 2 + np.argmin(history.losses[2:])


def test_the_safetensors_package_reads_it_and_zlib_agrees_with_its_checksum(path):
    trainer = trainer_of()
    trainer.fit(loader(), checkpoint=path)
    tensors, metadata = load_file(path), safe_open(path, "np").metadata()
    for name in [*trainer.model.weights, "mean", "var"]:
        np.testing.assert_array_equal(tensors[name], trainer.model.weights[name])
    np.testing.assert_array_equal(tensors["ongrad/slots/w/m"], trainer.get_slots()["w/m"])
    assert metadata["ongrad.format"] == "1"
    assert json.loads(metadata["ongrad.trainer"])["updater"]["steps"] == 5
    assert (
        f"{zlib.crc32(path.read_bytes().replace(metadata['ongrad.crc32'].encode(), b'0' * 8)):08x}"
        == metadata["ongrad.crc32"]
    )


def test_a_checkpoint_of_format_1_resumes():
    """The file is this fit's, after 8 of its steps. It must open in every later release."""
    options = {"validation": [(X, LABELS)], "metrics": "accuracy", "keep_best": True}
    unbroken, resumed = trainer_of(accumulate=2), trainer_of(accumulate=2)
    resumed.load_checkpoint(DATA / "checkpoint_format_1.safetensors")
    assert resumed.step_count == 4
    expected, history = unbroken.fit(loader(), 3, **options), resumed.fit(loader(), 3, **options)
    assert history.step_losses == pytest.approx(expected.step_losses, rel=1e-4)
    np.testing.assert_allclose(resumed.model.run(X)["y"], unbroken.model.run(X)["y"], atol=1e-3)


def test_every_cut_and_every_flipped_byte_is_refused(path):
    trainer = trainer_of()
    trainer.fit(loader(), checkpoint=path)
    trainer.step(X, LABELS)
    whole, before = path.read_bytes(), state_of(trainer)
    for position in range(len(whole)):
        flipped = whole[:position] + bytes([whole[position] ^ 1 << position % 8]) + whole[position + 1 :]
        for damaged, message in (whole[:position], "cut off"), (flipped, "corrupted|cut off|newer|unknown dtype"):
            path.write_bytes(damaged)
            with pytest.raises(og.Error, match=message):
                trainer.load_checkpoint(path)
    assert state_of(trainer) == before


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (lambda: trainer_of(network("Tanh")), "another model: their nodes differ"),
        (lambda: trainer_of(network(width=5)), r"another model: its 'mean' is float32 \[5\]"),
        (lambda: trainer_of(network(ratio=0.1)), "another model: the tensors that do not train differ"),
        (lambda: trainer_of(optimizer=og.optim.SGD(0.1)), "another optimizer"),
        (lambda: trainer_of(optimizer=og.optim.Adam(0.1)), "another optimizer: 'Adam', not 'AdamW'"),
        (lambda: trainer_of(freeze="v"), "does not train 'v'"),
        (lambda: trainer_of(accumulate=3), "1 batches waiting"),
    ],
)
def test_the_checkpoint_of_another_trainer_is_refused(path, other, message):
    source, trainer = other(), trainer_of()
    source.step(X, LABELS)
    source.save_checkpoint(path)
    with pytest.raises(og.InvalidArgumentError, match=message):
        trainer.load_checkpoint(path)
    assert state_of(trainer) == state_of(trainer_of())


def test_other_files_are_refused_with_the_cause(path):
    trainer = trainer_of()
    with pytest.raises(FileNotFoundError):
        trainer.load_checkpoint(path)
    trainer.save_checkpoint(path)
    with pytest.raises(og.InvalidArgumentError, match="saved without a loader"):
        trainer.load_checkpoint(path, loader())
    path.write_bytes(path.read_bytes().replace(b'"ongrad.format":"1"', b'"ongrad.format":"2"'))
    with pytest.raises(og.UnsupportedError, match="format 2, from a newer Ongrad"):
        trainer.load_checkpoint(path)
    trainer.model.save_weights(path)
    with pytest.raises(og.InvalidArgumentError, match="no checkpoint; load_weights"):
        trainer.load_checkpoint(path)
    with pytest.raises(og.InvalidModelError, match="not a safetensors file"):
        trainer.load_checkpoint(DATA / "mlp.onnx")


def test_a_failed_save_leaves_the_earlier_file_whole(path):
    trainer = trainer_of()
    trainer.save_checkpoint(path)
    earlier, limits = path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    trainer.step(X, LABELS)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (300, limits[1]))
    try:
        for save in trainer.save_checkpoint, trainer.model.save_weights:
            with pytest.raises(og.FileError, match="File too large"):
                save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [earlier]
    with pytest.raises(FileNotFoundError):
        trainer.fit(loader(), checkpoint=path.parent / "missing" / "run")
    assert trainer.step_count == 1


def test_a_federated_round_exchanges_weights_alone(path):
    devices, server = [trainer_of(seed=seed) for seed in (1, 2)], network()
    sent = []
    for device in devices:
        device.fit(loader())
        device.model.save_weights(path)
        sent.append(load_file(path))
    assert sorted(sent[0]) == ["mean", "scale", "shift", "v", "var", "w"]
    save_file({name: (sent[0][name] + sent[1][name]).astype(np.float16) / 2 for name in sent[0]}, path)
    assert sorted(server.load_weights(path)) == sorted(sent[0])
    np.testing.assert_allclose(server.weights["w"], (sent[0]["w"] + sent[1]["w"]) / 2, rtol=1e-3)
    devices[0].save_checkpoint(path)
    server.load_weights(path)
    assert server.to_bytes() == devices[0].model.to_bytes()


def test_a_tensor_that_is_not_needed_may_have_any_dtype(path):
    model, w, scale = linear_model(), normal(4, 3) + 1, np.ones(3, ml_dtypes.float8_e4m3fn)
    save_file({"w": w, "b": scale}, path)
    with pytest.raises(og.InvalidModelError, match="'b' has the unknown dtype 'F8_E4M3'"):
        model.load_weights(path, strict=False)
    save_file({"w": w, "scale": scale}, path)
    assert model.load_weights(path, strict=False) == ["w"]
    np.testing.assert_array_equal(model.weights["w"], w)


def test_weights_that_do_not_fit_change_nothing(path):
    model, w = linear_model(), normal(4, 3) + 1
    for tensors, strict, message in [
        ({"w": w}, True, "lacks the weight 'b'"),
        ({"w": w, "b": normal(3), "bias": normal(3)}, True, "matches 'bias'; the nearest are 'b'"),
        ({"w": w, "b": normal(4)}, False, r"cannot assign float32 \[4\] to 'b'"),
        ({"w": w * np.nan}, False, "'w' holds NaN"),
        ({"other": w}, False, "matches 'other'"),
    ]:
        save_file(tensors, path)
        with pytest.raises(og.Error, match=message):
            model.load_weights(path, strict=strict)
        assert model.to_bytes() == linear_model().to_bytes()
    model.save_weights(path, "w")
    assert model.load_weights(path, strict=False) == ["w"]


@pytest.mark.parametrize("batches", [og.DataLoader, lambda x, y: [(x, y)]], ids=["loader", "list"])
def test_resuming_on_other_data_is_refused_and_leaves_the_file(path, batches):
    trainer_of().fit(batches(X, LABELS), 2, checkpoint=path)
    before = path.read_bytes()
    for other in batches(X[::-1] + 1, LABELS), batches(X, (LABELS + 1) % 3):
        with pytest.raises(og.InvalidArgumentError, match=r"other data.*load_checkpoint"):
            trainer_of().fit(other, 2, checkpoint=path, resume=True)
    assert path.read_bytes() == before
    assert len(trainer_of().fit(batches(X, LABELS), 3, checkpoint=path, resume=True).losses) == 3
    deliberate = trainer_of()
    deliberate.load_checkpoint(path)
    assert len(deliberate.fit(other, 1, resume=False).losses) == 1
