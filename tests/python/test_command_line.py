import json
import os
import pty
import re
import shutil
import signal
import subprocess
import sys
import termios
from pathlib import Path

import commands
import numpy as np
import ongrad as og
import onnx
import pytest
from building import DATA, declare, linear_model, make_model, node, normal, run_onnxruntime
from commands import fails, ongrad, succeeds, written

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "ongrad"]
TRAIN = "train model.onnx --data data.npz --output out.onnx"
X = normal(100, 4, dtype=np.float64)
LABELS = X[:, :3].argmax(1)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    linear_model().save("model.onnx")
    np.savez("data.npz", x=X, y=LABELS)


def test_the_samples_of_the_manual():
    page = (ROOT / "docs/command-line.md").read_text()
    shutil.copy(ROOT / "examples/fashion_cnn.onnx", "model.onnx")
    images = normal(80, 1, 28, 28)
    exec(re.search("```python\n(.*?)```", page, re.S)[1], {"images": images, "labels": np.arange(80) % 10})
    commands.write_pictures("photos")
    commands.write_perceptron("table.onnx", [2], 2)
    commands.write_csv("customers.csv", commands.customers())
    commands.write_csv("texts.csv", [("body", "topic"), *commands.texts()])
    commands.write_tokenizer()
    commands.write_encoder("encoder.onnx")
    commands.write_decoder("decoder.onnx")
    commands.write_chats(count=20)
    for line in "".join(re.findall("```sh\n(.*?)```", page, re.S)).splitlines():
        assert succeeds(line.removeprefix("ongrad "))
    assert len(written("int8.onnx")) < len(written("trained.onnx")) / 3
    assert run_onnxruntime("int8.onnx", {"x": images})[0].shape == (80, 10)
    for flag in set(
        re.findall(
            "--[a-z-]+", "".join(succeeds(f"{name} --help") for name in ("train", "evaluate", "predict", "inspect"))
        )
    ) - {"--help"}:
        assert re.search(f"`{flag}[ `]", page), flag


def test_the_precision_reaches_the_trainer(monkeypatch):
    given = []
    monkeypatch.setattr(og.Trainer, "__init__", spying(og.Trainer.__init__, given))
    succeeds(f"{TRAIN} --precision bfloat16")
    assert given == ["bfloat16"]


def spying(make, given):
    return lambda *arguments, **options: given.append(options["precision"]) or make(*arguments, **options)


def test_the_version():
    assert succeeds("--version") == f"ongrad {og.__version__}\n"


def test_inspect():
    assert succeeds("inspect model.onnx").splitlines()[:9] == [
        *("Inputs", "  x  float32 [?, 4]", "Outputs", "  y  float32 [...]", "Classes: none"),
        *("Weights", "  w  float32 [4, 3]  12", "  b  float32 [3]      3", "  15 in all"),
    ]
    report = json.loads(succeeds("inspect model.onnx --json"))
    assert " ".join(report) == "inputs outputs classes weights constants shared unsupported notes data_files"
    assert [(weight["name"], weight["shape"]) for weight in report["weights"]] == [("w", [4, 3]), ("b", [3])]


def test_unsupported_operators_are_listed():
    linear_model(node("Warp", ["h"], ["g"], name="first"), node("Weft", ["g"], ["y"])).save("model.onnx")
    assert re.search("Unsupported\n  Warp +first .*\n  Weft", succeeds("inspect model.onnx"))
    fails(TRAIN, "unsupported operators: Warp, Weft")


@pytest.mark.parametrize("line", ["inspect model.onnx", "inspect model.onnx --json", TRAIN])
def test_names_stay_text_in_an_ascii_terminal(line):
    name = "高\x1b[2J\r\x7f\x9b\u202e"
    make_model([node("MatMul", [name, "w"], ["y"])], [name], ["y"], {"w": normal(4, 3)}).save("model.onnx")
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    out = subprocess.check_output(COMMAND + line.split(), env=os.environ | ascii_only)
    assert rb"\u9ad8" in out and re.fullmatch(rb"[ -~\n]+", out)


def test_names_stay_text_in_an_error():
    fails("inspect 'no\x1b[2J\nfile'", r"no\\(x1b|u001b)")


def test_one_step_of_descent():
    target = normal(100, 3)
    np.savez("data.npz", x=X, y=target)
    out = succeeds(f"{TRAIN} --epochs 1 --batch-size 100 --optimizer sgd --learning-rate 0.5 --freeze b")
    residuals = X @ normal(4, 3) + normal(3) - target
    weights = og.Model.load("out.onnx").weights
    np.testing.assert_allclose(weights["w"], normal(4, 3) - 0.5 * 2 * X.T @ residuals / 300, atol=1e-5)
    np.testing.assert_array_equal(weights["b"], normal(3))
    assert f"epoch 1/1: loss {np.mean(residuals**2):.4g}, mae {np.abs(residuals).mean():.4g}\n" in out


@pytest.mark.parametrize("flags", ["", "--optimizer adam --quantize", "--optimizer rmsprop --quantize --reduce-range"])
def test_it_learns(flags):
    succeeds(f"{TRAIN} --epochs 60 --learning-rate 0.05")
    out = succeeds(f"train out.onnx --data data.npz --validation data.npz --output more.onnx {flags}")
    accuracy = np.mean(run_onnxruntime("more.onnx", {"x": X.astype(np.float32)})[0].argmax(1) == LABELS)
    assert accuracy > 0.9
    assert float(re.findall("validation_accuracy (.*)", out)[-1]) == pytest.approx(accuracy, abs=0.03)
    has_int8 = onnx.TensorProto.INT8 in {tensor.data_type for tensor in onnx.load("more.onnx").graph.initializer}
    assert has_int8 == bool(flags)


@pytest.mark.parametrize(
    ("arrays", "flags"),
    [
        ({"X": X, "y": LABELS}, ""),
        ({"arr_0": X, "arr_1": LABELS}, ""),
        ({"x": X, "arr_0": LABELS}, ""),
        ({"labels": LABELS[:, None].astype(float), "measures": X.astype(">f4")[:, None]}, ""),
        ({"x_train": X, "y_train": LABELS.astype(np.uint8), "x_test": X[:5], "y_test": np.array([None])}, ""),
        ({"x": np.asfortranarray(X), "y": LABELS * 0, "kind": LABELS}, "--target kind"),
    ],
)
def test_the_same_data_in_other_forms(arrays, flags):
    succeeds(TRAIN)
    np.savez_compressed("other.npz", **arrays)
    succeeds(f"train model.onnx --data other.npz --output other.onnx {flags}")
    np.testing.assert_equal(dict(og.Model.load("other.onnx").weights), dict(og.Model.load("out.onnx").weights))


@pytest.mark.parametrize(
    ("columns", "target", "loss"),
    [
        (3, LABELS, "cross_entropy"),
        (3, np.eye(3)[LABELS], "cross_entropy"),
        (3, X[:, :3] > 0, "binary_cross_entropy"),
        (1, LABELS % 2, "binary_cross_entropy"),
        (1, X[:, 0], "mse"),
        (1, LABELS * 10.0, "mse"),
        (1, LABELS, None),
        (3, np.full((100, 3), 1 / 3), None),
        (3, X[:, 0], None),
    ],
)
def test_the_loss_is_stated_or_asked_for(columns, target, loss):
    linear_model(classes=columns).save("model.onnx")
    np.savez("data.npz", x=X, y=target)
    if loss is None:
        fails(TRAIN, "say with --loss")
    else:
        assert f"loss: {loss} on output 'y', chosen from the target" in succeeds(TRAIN)


@pytest.mark.parametrize("encode", [np.asarray, np.char.encode])
def test_string_classes(encode):
    proto = onnx.load(DATA / "classifier.onnx")
    for attribute in (each for step in proto.graph.node for each in step.attribute if each.strings):
        attribute.strings[:] = [b"low", b"high"]
    onnx.save(proto, "model.onnx")
    names = np.where(X[:, 0] > 0, "low", "high")
    np.savez("data.npz", X=X[:, 0], y=encode(names))
    succeeds(f"{TRAIN} --epochs 60 --learning-rate 0.2")
    assert np.mean(run_onnxruntime("out.onnx", {"X": X[:, :1].astype(np.float32)})[0] == names) > 0.9


def test_several_inputs_and_outputs():
    nodes = [node("MatMul", ["x", "w"], ["h"]), node("Add", ["h", "y"], ["sum"]), node("Mul", ["y", "v"], ["other"])]
    make_model(nodes, ["x", "y"], ["other", "sum"], {"w": normal(4, 3), "v": normal(3)}).save("model.onnx")
    np.savez("data.npz", x=X, target=LABELS)
    fails(TRAIN, r"needs arrays named as the inputs \['y'\]")
    np.savez("data.npz", x=X, y=normal(100, 3), target=LABELS)
    fails(TRAIN, r"--model-output which of \['other', 'sum'\]")
    assert "on output 'sum'" in succeeds(f"{TRAIN} --model-output sum --train w")


def test_weights_that_the_loss_does_not_reach_get_one_line():
    nodes = [node("MatMul", ["x", "w"], ["y"]), node("Mul", ["x", "v"], ["other"])]
    make_model(nodes, ["x"], ["other", "y"], {"w": normal(4, 3), "v": normal(4)}).save("model.onnx")
    assert ongrad(TRAIN)[::2] == (0, "ongrad: warning: the loss does not reach ['v'], which did not train\n")


@pytest.mark.parametrize(("flags", "rows"), [("", None), ("--quantize", None), ("--batch-size 2", 2)])
def test_a_fixed_batch_size(flags, rows):
    nodes = [node("Reshape", ["x", "shape"], ["h"]), node("MatMul", ["h", "w"], ["y"])]
    stored = {"shape": np.int64([2, 4]), "w": normal(4, 3)}
    make_model(nodes, [declare("x", shape=[2, 4])], ["y"], stored).save("model.onnx")
    assert ("was fixed at 2" in succeeds(f"{TRAIN} {flags}")) == (rows is None)
    assert og.Model.load("out.onnx").signature()["inputs"][0]["shape"] == [rows, 4]


def test_a_batch_size_that_cannot_be_freed():
    nodes = [node("MatMul", ["x", "w"], ["h"]), node("Softmax", ["h"], ["g"], axis=0), node("Add", ["g", "h"], ["y"])]
    make_model(nodes, [declare("x", shape=[2, 4])], ["y"], {"w": normal(4, 3)}).save("model.onnx")
    fails(TRAIN, "give --batch-size 2")
    assert "saved" in succeeds(f"{TRAIN} --batch-size 2")


@pytest.mark.parametrize("flags", ["", "--quantize"])
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_resumed_run_equals_an_unbroken_one(how, flags):
    np.savez("data.npz", x=np.tile(X, (100, 1)), y=np.tile(LABELS, 100))
    line = f"{TRAIN} --batch-size 1 --threads 1 --checkpoint run --checkpoint-every 4999 {flags}"

    def interruptible():  # A shell's background jobs ignore SIGINT.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "preexec_fn": interruptible}
    with subprocess.Popen([*COMMAND, *line.split(), "--epochs", "10000"], **pipes) as process:
        next(text for text in process.stdout if text.startswith("epoch 1/"))
        process.send_signal(how)
        out, err = process.communicate()
    if how == signal.SIGINT:
        assert (process.returncode, err) == (130, "ongrad: interrupted; --resume goes on from run\n")
    epochs = max(map(int, re.findall(r"epoch (\d+)", out)), default=1) + 3
    threads = og.get_num_threads()
    assert "epoch 1/" not in succeeds(f"{line} --epochs {epochs} --resume")
    og.set_num_threads(threads)
    succeeds(f"train model.onnx --data data.npz --output whole.onnx --batch-size 1 --epochs {epochs} {flags}")
    assert written() == written("whole.onnx")


def test_a_checkpoint_is_never_replaced_by_another_run():
    assert "starting anew" in succeeds(f"{TRAIN} --checkpoint run --resume")
    os.remove("out.onnx")
    saved = written("run")
    fails(f"{TRAIN} --checkpoint run", "run exists; add --resume")
    fails(f"{TRAIN} --checkpoint run --resume --batch-size 8", "batches of 64")
    fails(f"{TRAIN} --checkpoint run --resume --quantize", "run")
    assert written("run") == saved


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("inspect none.onnx", "none.onnx"),
        ("inspect data.npz", "data.npz"),
        ("inspect .", ""),
        (f"{TRAIN} --data none.npz", "none.npz: No such file"),
        (f"{TRAIN} --validation model.onnx", "model.onnx is not an npz file"),
        (f"{TRAIN} --target z", r"no array 'z'; it has \['x', 'y'\]"),
        (f"{TRAIN} --train fc", "'fc'"),
        (f"{TRAIN} --freeze '*'", "train"),
        (f"{TRAIN} --model-output z", "--model-output"),
        (f"{TRAIN} --loss mse", "shape"),
        (f"{TRAIN} --output none/out.onnx", "none/out.onnx cannot be written"),
        (f"{TRAIN} --output data.npz/out.onnx", "cannot be written"),
        (f"{TRAIN} --output {'n' * 300}", "cannot be written"),
        (f"{TRAIN} --output .", "not a regular file"),
        (f"{TRAIN} --output new/", "not a regular file"),
        (f"{TRAIN} --output ./data.npz", "would overwrite the data"),
        (f"{TRAIN} --output link", "would overwrite the data"),
        (f"{TRAIN} --output model.onnx", "would overwrite the model"),
        (f"{TRAIN} --checkpoint out.onnx", "would overwrite --output"),
    ],
)
def test_a_mistake_gets_one_line(line, message):
    os.symlink("data.npz", "link")
    data = written("data.npz")
    fails(line, message)
    assert written("data.npz") == data


@pytest.mark.parametrize(
    "flags",
    "--epochs=-1 --batch-size=0 --learning-rate=nan --threads=1.5 --loss=l7 --epoch=1 --resume --reduce-range".split(),  # noqa: SIM905
)
def test_a_bad_flag_is_named(flags):
    fails(f"{TRAIN} {flags}", flags.partition("=")[0], expected=2)


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({}, "say with --target"),
        ({"x": X, "price": LABELS}, r"say with --target .* \['x', 'price'\]"),
        ({"x": X, "y": LABELS, "labels": LABELS}, r"say with --target .* \['y', 'labels'\]"),
        ({"a": X, "b": X, "y": LABELS}, r"needs arrays named as the inputs \['x'\]"),
        ({"x": X[:, :3], "y": LABELS}, r"'x' is float64 \[100, 3\], and input 'x' takes float32 \[\?, 4\]"),
        ({"x": X.astype(np.uint8), "y": LABELS}, "save it as floats"),
        ({"x": X[:7], "y": LABELS}, "'x' has 7 rows, and 'y' has 100"),
        ({"x": X[:0], "y": LABELS[:0]}, "expected rows"),
        ({"x": np.where(np.arange(100)[:, None] == 9, np.nan, X), "y": LABELS}, "'x' has NaN in row 9"),
        ({"x": X, "y": LABELS + 1}, "out of range; expected 0 to 2"),
        ({"x": X, "y": LABELS.astype(object)}, "'y' holds Python objects"),
    ],
)
@pytest.mark.parametrize("flag", ["--data", "--validation"])
def test_bad_data_gets_one_line(arrays, message, flag):
    np.savez("bad.npz", **arrays)
    fails(f"{TRAIN} {flag} bad.npz", message)


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_damaged_data_gets_one_line(save):
    save("data.npz", x=X, y=LABELS)
    whole = written("data.npz")
    for damaged in b"", whole[:-30], whole[:70] + bytes(20) + whole[90:], whole[:900] + bytes(20) + whole[920:]:
        Path("data.npz").write_bytes(damaged)
        fails(TRAIN, "data.npz")


def test_a_loss_that_diverges():
    np.savez("data.npz", x=X, y=normal(100, 3))
    fails(f"{TRAIN} --optimizer sgd --learning-rate 1e9", "try a lower --learning-rate")


@pytest.mark.parametrize("line", ["inspect model.onnx", "--help", TRAIN])
def test_a_closed_pipe(monkeypatch, line):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(COMMAND + line.split(), stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, "ongrad: error: standard output: Broken pipe\n")


def test_a_terminal_gets_a_progress_bar():
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    subprocess.run([*COMMAND, *TRAIN.split(), "--epochs", "1"], stdout=subprocess.DEVNULL, stderr=terminal, check=True)
    assert b"2/2" in os.read(screen, 1 << 16)
    os.close(screen)
    os.close(terminal)


def test_with_validation_the_best_model_is_written_even_if_it_is_the_first():
    np.savez("same.npz", x=X, y=LABELS)
    np.savez("own.npz", x=X, y=linear_model().run(X)["y"].argmax(1))
    out = succeeds(f"{TRAIN} --validation same.npz --learning-rate 0.05")
    assert re.search("  trained +15 numbers.*\nstart: validation_loss .*\nbest: epoch 5, ", out, re.DOTALL)
    assert "best: the starting model" in succeeds(f"{TRAIN} --validation own.npz --learning-rate 0.05")
    assert Path("out.onnx").read_bytes() == Path("model.onnx").read_bytes()


def test_the_models_data_file_is_no_output():
    linear_model(features=400).save("model.onnx", external_data_above=0)
    fails("train model.onnx --data data.npz --output model.onnx.data", "would overwrite .* holds the model's tensors")


def test_resuming_on_other_data_is_refused():
    succeeds(f"{TRAIN} --checkpoint run")
    os.remove("out.onnx")
    np.savez("data.npz", x=X + 1, y=LABELS)
    fails(f"{TRAIN} --checkpoint run --resume", "other data; to start a new one, remove the checkpoint")


def test_class_names_in_arrays_get_a_head():
    names = np.array(["red", "green", "blue"])[LABELS]
    np.savez("data.npz", x=X, y=names)
    succeeds(f"{TRAIN} --epochs 60 --learning-rate 0.05")
    assert og.Model.load("out.onnx").classes.tolist() == ["blue", "green", "red"]
    accuracy = np.mean([row["prediction"] for row in commands.predictions("data.npz")] == names)
    assert commands.scores("data.npz")["accuracy"] == pytest.approx(accuracy)
    assert accuracy > 0.9


def test_evaluate_remembers_the_loss_and_predict_gives_each_number():
    target = normal(100, 3)
    np.savez("data.npz", x=X, y=target)
    succeeds(f"{TRAIN} --loss l1")
    [outputs] = run_onnxruntime("out.onnx", {"x": X.astype(np.float32)})
    assert commands.scores("data.npz")["loss"] == pytest.approx(np.abs(outputs - target).mean(), rel=1e-5)
    rows = commands.predictions("data.npz")
    np.testing.assert_allclose([[float(row[f"prediction_{i}"]) for i in range(3)] for row in rows], outputs, atol=1e-5)


def test_an_ignored_label_counts_for_nothing():
    np.savez("data.npz", x=X, y=np.where(np.arange(100) < 60, LABELS, 255))
    succeeds(f"{TRAIN} --ignore-label 255 --report report.html")
    [logits] = run_onnxruntime("out.onnx", {"x": X[:60].astype(np.float32)})
    expected = np.mean(np.logaddexp.reduce(logits, 1) - logits[np.arange(60), LABELS[:60]])
    assert commands.scores("data.npz")["loss"] == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(("module", "flags"), [("PIL", "--data ."), ("matplotlib", "--report report.html")])
def test_a_missing_extra_says_what_to_install(module, flags):
    script = f"import sys; sys.modules[{module!r}] = None; from ongrad.__main__ import main; sys.exit(main())"
    result = subprocess.run([sys.executable, "-c", script, *f"{TRAIN} {flags}".split()], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, "")
    assert (
        result.stderr == f"ongrad: error: this needs the module {module}; install it with: pip install 'ongrad[cli]'\n"
    )
