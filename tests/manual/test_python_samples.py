"""Runs the Python blocks of each page in order, in one namespace, in a folder with "model.onnx".

The namespace starts with `images` and `labels`. A page's function in CHECKS looks at what its samples have done.
"""

import json
from pathlib import Path

import decoders
import numpy as np
import ongrad as og
import onnx
import onnxruntime
import pytest
from manual import MODEL, PAGES, QUOTING_PAGE, ROOT, TUTORIALS, arrays, blocks_of, copy_model, loss_of
from matplotlib import pyplot
from safetensors.numpy import load_file

ELSEWHERE = {QUOTING_PAGE, "docs/distributed.md", "docs/gpu.md", *TUTORIALS.values()}
RUNNABLE = [page for page in PAGES if page not in ELSEWHERE and blocks_of(page, "python")]
CHECKS = {}


class Samples:
    def __init__(self, page):
        self.names = {"__name__": "__main__", **arrays()}
        self._blocks = blocks_of(page, "python")

    def __getitem__(self, name):
        return self.names[name]

    def run(self, through=None):
        """Runs the blocks that are left, or those up to the last one under the heading with this anchor."""
        sections = [block.section for block in self._blocks]
        count = len(sections) - (sections[::-1].index(through) if through else 0)
        due, self._blocks = self._blocks[:count], self._blocks[count:]
        for block in due:
            # The padding makes a traceback show the page's own lines.
            exec(compile("\n" * (block.line - 1) + block.code, ROOT / block.page, "exec"), self.names)


@pytest.fixture(autouse=True)
def restored_process(tmp_path, monkeypatch):
    copy_model(tmp_path)
    monkeypatch.chdir(tmp_path)
    pyplot.switch_backend("agg")
    limits, threads = og.get_limits(), og.get_num_threads()
    yield
    pyplot.close("all")
    og.set_limits(**limits)
    if og.get_num_threads() != threads:
        og.set_num_threads(threads)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("page", RUNNABLE)
def test_samples(page):
    samples = Samples(page)
    if page in CHECKS:
        CHECKS[page](samples)
    samples.run()
    for path in Path().glob("*.onnx"):
        onnx.checker.check_model(path)
        assert og.Model.load(path).inspect()["unsupported"] == []
    assert Path("model.onnx").read_bytes() == MODEL.read_bytes()


def test_every_check_has_its_page():
    assert set(CHECKS) <= set(RUNNABLE)


def checks(page):
    return lambda function: CHECKS.setdefault(page, function)


def assert_trained(path):
    assert loss_of(og.Model.load(path)) < 0.8 * loss_of(og.Model.load(MODEL))


def changed_weights(model):
    """Those that are new, or differ from the untrained model's."""
    first = og.Model.load(MODEL).weights
    return {name for name, array in model.weights.items() if name not in first or (array != first[name]).any()}


def run_in_onnxruntime(path, x):
    return onnxruntime.InferenceSession(path).run(None, {"x": x})[0]


@checks("README.md")
def readme(samples):
    samples.run()
    assert_trained("trained.onnx")


@checks("docs/layers.md")
def layers(samples):
    samples.run()
    assert_trained("cnn.onnx")
    assert (samples["scores"] != samples["noisy"]).any()


@checks("docs/custom-operators.md")
def custom_operators(samples):
    samples.run()
    assert samples["g"].run(samples["y"]).tolist() == [3, 6]


@checks("docs/models.md")
def models(samples):
    samples.run()
    images = samples["images"]
    np.testing.assert_allclose(samples["outputs"]["logits"], run_in_onnxruntime("saved.onnx", images), atol=1e-5)
    np.testing.assert_allclose(samples["logits"], samples["outputs"]["logits"] + 1, atol=1e-5)
    assert samples["gradients"]["9.bias"].tolist() == [len(images)] * 10
    assert samples["gradients"]["x"].shape == images.shape
    assert samples["kept"]


@checks("docs/training.md")
def training(samples):
    samples.run(through="training")
    assert_trained("trained.onnx")
    assert samples["history"].losses[-1] < samples["loss"]

    samples.run(through="a-loss-from-operators")
    assert samples["triplet_trainer"].step(samples["triplets"]) < samples["loss"]

    steps = samples["trainer"].step_count
    samples.run(through="a-loss-in-your-own-code")
    assert samples["trainer"].step_count == steps + 1
    target = np.eye(10)[samples["labels"]]
    residuals = samples["model"].run(samples["images"])["logits"] - target
    assert np.sum(residuals**2) < np.sum(samples["residuals"] ** 2)

    samples.run(through="schedules")
    assert samples["trainer"].learning_rate == pytest.approx(1e-4)

    samples.run(through="rows-of-different-lengths")
    assert samples["inputs"]["input_ids"].tolist() == [[5, 6, 7], [8, 0, 0], [1, 2, 0]]

    samples.run(through="fitting")
    assert samples["scores"]["accuracy"] > 0.9
    assert Path("history.png").read_bytes().startswith(b"\x89PNG")

    samples.run(through="profiling")
    assert any("Conv" in row.node for row in samples["profiler"].rows)
    assert json.loads(Path("step.json").read_text())["traceEvents"]


@checks("docs/checkpoints.md")
def checkpoints(samples):
    samples.run()
    assert samples["history"].losses[-1] < samples["history"].losses[0]
    saved = Path("run.safetensors").read_bytes()
    again = Samples("docs/checkpoints.md")
    again.run()
    assert again["trainer"].step_count == samples["trainer"].step_count
    assert again["model"].to_bytes() == samples["model"].to_bytes()
    assert Path("run.safetensors").read_bytes() == saved


@checks("docs/fine-tuning.md")
def fine_tuning(samples):
    samples.run(through="edits")
    images, tuned = samples["images"], og.Model.load("five_classes.onnx")
    assert samples["history"].losses[-1] < samples["history"].losses[0]
    assert changed_weights(tuned) == {"head.weight", "head.bias"}
    logits = run_in_onnxruntime("five_classes.onnx", images)
    expected = np.tanh(logits @ samples["projection"].value)
    np.testing.assert_allclose(samples["extended"].run(images)["small"], expected, atol=1e-5)

    samples.run(through="lora")
    assert loss_of(samples["adapted"]) < loss_of(tuned)
    assert set(load_file("adapters.safetensors")) == set(samples["adapted"].weights)
    expected = samples["adapted"].run(images)["logits"]
    np.testing.assert_allclose(run_in_onnxruntime("merged.onnx", images), expected, atol=1e-4)


@checks("docs/language-models.md")
def language_models(samples):
    proto = decoders.built_decoder(is_quantized=True)
    onnx.save(proto, "decoder.onnx")
    samples.run(through="language-models")
    assert samples["history"].losses[-1] < samples["history"].losses[0]
    taught = decoders.runtime_logits(onnx.load("taught.onnx"))
    decoders.assert_same_logits(samples["adapted"].run(decoders.TEXTS)["logits"], taught)
    assert not np.allclose(taught, decoders.runtime_logits(proto), atol=1e-3)

    samples.run()
    np.testing.assert_equal(samples["restored"].run(decoders.TEXTS), samples["adapted"].run(decoders.TEXTS))


@checks("docs/graphs.md")
def graphs(samples):
    samples.run()
    assert samples["value"] < 1e-6
    np.testing.assert_allclose(run_in_onnxruntime("built.onnx", np.eye(3, dtype=np.float32)), [[1], [2], [3]], 1e-3)


@checks("docs/quantization.md")
def quantization(samples):
    samples.run(through="quantization")
    assert Path("int8.onnx").stat().st_size < MODEL.stat().st_size / 3
    assert loss_of(og.Model.load("int8.onnx")) < loss_of(samples["model"])

    before = samples["prepared"].to_bytes()
    samples.run(through="training")
    assert samples["prepared"].to_bytes() != before
    assert changed_weights(samples["model"]) == set()

    samples.run(through="choosing-what-to-leave-in-float")
    assert og.quant.report(samples["prepared"], samples["images"][:8]).float_layers == [samples["worst"].name]

    samples.run(through="weights-only")
    assert [node.op_type for node in onnx.load("int4.onnx").graph.node].count("MatMulNBits") == 2
    assert loss_of(og.Model.load("int4.onnx")) < loss_of(samples["model"])


@checks("docs/porting.md")
def porting(samples):
    samples.run()
    trained = og.Model.load("trained.onnx")
    assert loss_of(trained) < loss_of(og.Model.load(MODEL)) - 0.1
    assert set(trained.weights) - changed_weights(trained) == {"0.weight", "0.bias"}
    assert samples["trainer"].learning_rate == 0
    resumed = og.Model.load(MODEL)
    resumed.load_weights("run.safetensors")
    assert resumed.to_bytes() == trained.to_bytes()
    assert (samples["a_axes"].tolist(), samples["b_axes"].tolist()) == ([2, 1], [0])


@checks("docs/python.md")
def python(samples):
    samples.run(through="arrays-and-dlpack")
    np.testing.assert_allclose(samples["logits"], run_in_onnxruntime(MODEL, samples["images"][:8]), atol=1e-5)

    samples.run(through="pandas")
    frame = samples["frame"]
    assert (abs(frame["predicted"] - frame["spend"]) < frame["spend"]).all()

    samples.run(through="a-loop-of-your-own")
    assert changed_weights(samples["model"]) == set(samples["model"].weights)
    assert loss_of(samples["model"]) < loss_of(og.Model.load(MODEL))


@checks("docs/command-line.md")
def command_line(samples):
    samples.run()
    with np.load("data.npz") as data, np.load("held_out.npz") as held_out:
        assert len(data["x"]) == len(data["y"]) == len(samples["labels"]) - len(held_out["y"])


@checks("docs/reliability.md")
def reliability(samples):
    samples.names["og"] = og
    samples.run()
    assert og.get_limits().items() >= {"iterations": 100_000, "memory": 4 << 30}.items()
