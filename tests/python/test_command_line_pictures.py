import json
import shutil
import struct
import zlib
from pathlib import Path

import numpy as np
import ongrad as og
import pytest
from building import run_onnxruntime
from commands import STRIPES, fails, predictions, scores, stripe, succeeds, write_perceptron, write_pictures, written
from PIL import Image

TRAIN = "train model.onnx --data photos --output out.onnx"
COLOURS = np.random.default_rng(0).integers(0, 256, (8, 8, 3), np.uint8)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_perceptron("model.onnx", [1, 12, 12], 10)
    write_pictures("photos")


@pytest.mark.parametrize("shape", [(1, 12, 12), (12, 12, 3), (12, 12), (144,)])
def test_any_layout_learns_and_onnx_runtime_agrees(shape):
    write_perceptron("model.onnx", shape, 10)
    succeeds(f"{TRAIN} --epochs 30")
    assert og.Model.load("out.onnx").classes.tolist() == STRIPES
    pixels = np.float32([np.asarray(stripe(place, 99)) for place in range(3)]) / 255
    pixels = np.repeat(pixels[..., None], 3, -1) if shape[-1] == 3 else pixels.reshape(3, *shape)
    assert run_onnxruntime("out.onnx", {"x": pixels})[0].argmax(1).tolist() == [0, 1, 2]
    write_pictures("new", first=50)
    assert scores("new")["accuracy"] == 1
    assert all(row["file"].startswith(row["prediction"]) for row in predictions("new"))


def seen(image, flags="", name="picture.png", side=8, **saving):
    """What a model gets for the picture, as [height, width, channels]."""
    graph = og.Graph()
    x = graph.input("x", "float32", [None, 3, side, side])
    graph.to_model([x], {"y": x * graph.variable("one", np.float32(1))}).save("echo.onnx")
    image.save(name, **saving)
    [row] = predictions(f"{name} --loss mse {flags}", "echo.onnx")
    return np.float32(list(row.values())[1:]).reshape(3, side, side).transpose(1, 2, 0)


def test_pictures_look_as_a_viewer_shows_them():
    exif = Image.Exif()
    exif[0x0112] = 6
    np.testing.assert_allclose(seen(Image.fromarray(np.rot90(COLOURS)), exif=exif), COLOURS / 255, atol=1e-6)
    deep = Image.fromarray(COLOURS[..., 0].astype(np.uint16) * 257)
    np.testing.assert_allclose(seen(deep)[..., 1], COLOURS[..., 0] / 255, atol=1e-6)
    np.testing.assert_allclose(seen(Image.new("RGBA", (8, 8))), 1, atol=1e-6)


def test_the_normalization_comes_from_the_config_or_the_flags():
    mean, std = [0.1, 0.2, 0.3], [0.5, 0.6, 0.7]
    config = {
        "image_mean": mean,
        "image_std": std,
        "size": {"shortest_edge": 8},
        "do_center_crop": True,
        "crop_size": 6,
    }
    Path("preprocessor_config.json").write_text(json.dumps(config))
    image = Image.fromarray(COLOURS)
    np.testing.assert_allclose(seen(image, side=6), (COLOURS[1:7, 1:7] / 255 - mean) / std, atol=1e-5)
    np.testing.assert_allclose(
        seen(image, "--scale 1 --mean 1 --std 2", side=6), (COLOURS[1:7, 1:7] - 1.0) / 2, atol=1e-4
    )


def test_a_pretrained_model_gets_a_small_rate_and_imagenets_normalization():
    write_perceptron("model.onnx", [3, 12, 12], 10)
    assert "taken as untrained" in succeeds(f"{TRAIN} --epochs 0")
    model = og.Model.load("model.onnx")
    name, matrix = next(iter(model.weights.items()))
    model.weights[name] = matrix + np.float32(0.05) * np.outer(*(np.cos(np.arange(size)) for size in matrix.shape))
    model.save("model.onnx")
    out = succeeds(f"{TRAIN} --epochs 1")
    assert (
        "taken as pretrained" in out and "mean 0.485 0.456 0.406" in out and "rate 0.002, the new head at 0.003" in out
    )
    assert "mean 0.485 0.456 0.406" in succeeds("evaluate out.onnx --data photos")


def test_stray_files_are_printed_and_change_nothing():
    succeeds(f"{TRAIN} --epochs 1 --output clean.onnx")
    strays = ["photos/.DS_Store", "photos/top/._0.png", "photos/top/notes.txt", "photos/loose.png"]
    for name in strays:
        Path(name).write_text("junk")
    Path("photos/empty").mkdir()
    Path("photos/top/up").symlink_to("..")
    out = succeeds(f"{TRAIN} --epochs 1")
    assert all(f"skipped: {name}," in out for name in (*strays, "photos/empty", "photos/top/up"))
    assert written() == written("clean.onnx")


def test_folders_for_training_and_validation():
    write_pictures("split/Train", ["bus", "car", "train"])
    write_pictures("split/val", ["bus", "car"], count=2, first=50)
    out = succeeds(f"{TRAIN} --data split --epochs 1")
    assert "split/val has 4 pictures" in out and "held out" not in out
    assert "split/val has 4 pictures" in succeeds("evaluate out.onnx --data split")
    assert "has 30 pictures" in succeeds("evaluate out.onnx --data split/Train")


def huge_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 12_000, 12_000, 8, 0, 0, 0, 0)
    chunk = struct.pack(">I", 13) + header + struct.pack(">I", zlib.crc32(header))
    return b"\x89PNG\r\n\x1a\n" + chunk + struct.pack(">I", 0) + b"IDAT"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jpg", b"", "empty, damaged, or not a picture"),
        ("a.png", huge_png(), "12000 x 12000 pixels, and the limit is 120,000,000"),
        ("a.HEIC", b"", "convert them to JPEG"),
    ],
)
def test_a_bad_picture_is_named(name, content, message):
    Path("photos/top", name).write_bytes(content)
    fails(TRAIN, f"photos/top/{name}.*{message}")


def test_folders_without_classes_are_refused():
    fails(f"{TRAIN} --data photos/top", "put the pictures of each class in a folder")
    for name in STRIPES[1:]:
        shutil.rmtree(Path("photos", name))
    fails(TRAIN, "only the class 'bottom'")


def test_the_report_shows_a_mislabelled_picture():
    succeeds(f"{TRAIN} --epochs 30 --quantize")
    stripe(0, 77).save("photos/top/<odd>.png")
    succeeds("evaluate out.onnx --data photos --report report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    assert page.count("data:image/jpeg") == 1 and "top/&lt;odd&gt;.png" in page


@pytest.mark.parametrize("shape", [(1, 12, 12), (144,)])
def test_an_augmented_run_resumes_bit_for_bit(shape):
    write_perceptron("model.onnx", shape, 10)
    line = f"{TRAIN} --flip --crop 0.7 --shift 2 --schedule constant --batch-size 4"
    succeeds(f"{line} --epochs 2 --checkpoint run")
    succeeds(f"{line} --epochs 4 --checkpoint run --resume")
    succeeds(f"{line} --epochs 4 --output whole.onnx")
    assert written() == written("whole.onnx")


def test_processors_that_swap_channels_or_shift_pixels():
    Path("preprocessor_config.json").write_text(json.dumps({"do_flip_channel_order": True}))
    np.testing.assert_allclose(seen(Image.fromarray(COLOURS)), COLOURS[..., ::-1] / 255, atol=1e-6)
    config = {
        "rescale_offset": True,
        "rescale_factor": 2 / 255,
        "image_mean": 0.1,
        "image_std": 0.5,
        "include_top": True,
    }
    Path("preprocessor_config.json").write_text(json.dumps(config))
    np.testing.assert_allclose(seen(Image.fromarray(COLOURS)), (COLOURS / 127.5 - 1 - 0.1) / 0.5 / 0.5, atol=1e-5)
    Path("preprocessor_config.json").write_text("{}")
    fails(TRAIN, "give --mean and --std")


@pytest.mark.parametrize(("mean", "std", "divisor"), [(0, 255, 1), (127.5, 127.5, 1), (110, 1, 1), (0.45, 0.22, 255)])
def test_a_model_that_normalizes_by_itself_gets_what_it_expects(mean, std, divisor):
    graph = og.Graph()
    x = graph.input("x", "float32", [None, 12, 12, 3])
    graph.to_model([x], {"y": og.layers.linear(og.ops.Flatten((x - mean) / std), 3)}).save("model.onnx")
    assert f"divided by {divisor}, with mean 0 and std 1" in succeeds(f"{TRAIN} --pretrained --epochs 0")
