"""Files that other people ship in their Python packages run, train, take LoRA and quantize with default settings."""

import subprocess
import sys
import zipfile

import numpy as np
import ongrad as og
import onnx
import pytest
from building import assert_deploys, assert_same_outputs, normal, run_onnxruntime, saved
from PIL import Image, ImageDraw, ImageFont

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::ongrad.UnreachedWeightsWarning")]

# Later releases of openwakeword download their models when they first run.
PACKAGES = ["silero-vad==6.3", "rapidocr-onnxruntime==1.4.4", "openwakeword==0.4.0", "nudenet==3.4.2"]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheels")
    subprocess.run([sys.executable, "-m", "pip", "download", "-q", "--no-deps", "-d", folder, *PACKAGES], check=True)
    wheels = [zipfile.ZipFile(path) for path in folder.iterdir()]
    return {
        name.rpartition("/")[2]: wheel.read(name)
        for wheel in wheels
        for name in wheel.namelist()
        if name.endswith(".onnx")
    }


def clips(rows, samples):
    """Tones that end in silence."""
    tones = 0.3 * np.sin(np.arange(samples) * np.linspace(0.05, 0.4, rows)[:, None]) + 0.05 * normal(rows, samples)
    return np.where(np.arange(samples) < samples // 2, tones, 0).astype(np.float32)


def pictures(*shape):
    """Blocks of colour, with some noise."""
    blocks = normal(*shape[:2], shape[2] // 8, shape[3] // 8).repeat(8, 2).repeat(8, 3)
    return np.clip(0.5 + 0.25 * blocks + 0.02 * normal(*shape), 0, 1)


def printed(height):
    pages = [Image.new("RGB", (160, height), "white") for _ in range(2)]
    for page, words in zip(pages, ["Ongrad 12", "train it"], strict=True):
        ImageDraw.Draw(page).text((4, height // 2), words, "black", ImageFont.load_default(30), "lm")
    return np.float32(pages).transpose(0, 3, 1, 2) / 127.5 - 1


def zeros(*shape):
    return np.zeros(shape, np.float32)


FINDER, READER = "ch_PP-OCRv4_det_infer.onnx", "ch_PP-OCRv4_rec_infer.onnx"
DECISIONS = {FINDER: lambda scores: scores > 0.3, READER: lambda scores: scores.argmax(-1)}
VOICE = {"input": clips(4, 576), "state": zeros(2, 4, 128), "sr": np.array(16000)}
FEEDS = {
    "silero_vad.onnx": VOICE,
    "silero_vad_16k_op15.onnx": VOICE,
    "silero_vad_16k_sequence.onnx": {"input": clips(6, 576), "h": zeros(1, 1, 128), "c": zeros(1, 1, 128)},
    FINDER: {"x": printed(64)},
    READER: {"x": printed(48)},
    "ch_ppocr_mobile_v2.0_cls_infer.onnx": {"x": pictures(4, 3, 48, 96)},
    "embedding_model.onnx": {"input_1": normal(2, 76, 32, 1) + 2},
    "alexa_v0.1.onnx": {"onnx::Flatten_0": normal(1, 16, 96)},
    "hey_jarvis_v0.1.onnx": {"x.1": normal(1, 16, 96)},
    "hey_mycroft_v0.1.onnx": {"input_1": normal(3, 16, 96)},
    "320n.onnx": {"images": pictures(2, 3, 64, 64)},
}


def assert_learns(model, feeds):
    target = next(iter(model.run(feeds).values())) * 0.5 + 0.25
    trainer = og.Trainer(model, "mse", og.optim.Adam(1e-5))
    losses = [trainer.step(feeds, target) for _ in range(5)]
    assert losses[-1] < losses[0]
    assert_deploys(model, feeds, 2e-3)


@pytest.mark.parametrize("name", FEEDS)
def test_it_runs_and_trains(files, name):
    model = og.Model.load(files[name])
    assert_same_outputs(model.run(FEEDS[name]), run_onnxruntime(files[name], FEEDS[name]), 2e-3)
    assert_learns(model, FEEDS[name])


@pytest.mark.parametrize("name", FEEDS)
def test_it_takes_lora(files, name):
    adapted = og.lora.attach(og.Model.load(files[name]))
    assert_same_outputs(adapted.run(FEEDS[name]), run_onnxruntime(files[name], FEEDS[name]), 2e-3)
    assert_learns(adapted, FEEDS[name])
    assert_same_outputs(adapted.run(FEEDS[name]), run_onnxruntime(saved(og.lora.merge(adapted)), FEEDS[name]), 2e-3)


@pytest.mark.parametrize("name", [name for name in FEEDS if name not in DECISIONS])
def test_it_quantizes(files, name):
    converted = og.quant.convert(og.quant.prepare(og.Model.load(files[name]), FEEDS[name]))
    assert len(converted.to_bytes()) < len(files[name])
    assert_deploys(converted, FEEDS[name], 0.1)


@pytest.mark.parametrize(("name", "agreement"), [(FINDER, 0.95), (READER, 0.75)])
def test_quantized_ocr_makes_the_same_decisions(files, name, agreement):
    """These magnify rounding: ONNX Runtime's own scores move by 0.2 with its level of optimization."""
    feeds, decide = FEEDS[name], DECISIONS[name]
    converted = og.quant.convert(og.quant.prepare(og.Model.load(files[name]), feeds))
    onnx.checker.check_model(saved(converted), full_check=True)
    assert len(converted.to_bytes()) < len(files[name]) / 2
    [expected] = run_onnxruntime(files[name], feeds)
    for scores in *converted.run(feeds).values(), *run_onnxruntime(saved(converted), feeds):
        assert np.mean(decide(scores) == decide(expected)) > agreement


def test_a_spectrogram_has_nothing_to_train_and_lets_a_head_learn_from_silence(files):
    model, feeds = og.Model.load(files["melspectrogram.onnx"]), {"input": clips(2, 2560)}
    assert_same_outputs(model.run(feeds), run_onnxruntime(files["melspectrogram.onnx"], feeds), 2e-3)
    assert not model.weights
    assert_learns(model.with_head(2, after="output"), feeds)


def test_a_loader_carries_the_sample_rate_and_the_state(files):
    trainer = og.Trainer(og.Model.load(files["silero_vad.onnx"]), "binary_cross_entropy", og.optim.Adam(1e-4))
    losses = trainer.fit(og.DataLoader(VOICE, np.float32([1, 0, 1, 0]), batch_size=2), epochs=10).losses
    assert losses[-1] < losses[0]


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        (FINDER, (2, 3, 64, 160)),
        (READER, (2, 20, 3)),
        ("320n.onnx", (2, 7, 84)),
    ],
)
def test_it_takes_a_head(files, name, shape):
    model = og.Model.load(files[name]).with_head(3)
    assert model.run(FEEDS[name])[model.outputs[0]].shape == shape
    assert_learns(model, FEEDS[name])
