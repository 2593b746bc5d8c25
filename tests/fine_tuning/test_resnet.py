"""The C# example, csharp/FineTuneResNet, judged by ONNX Runtime on images that it never opens."""

import gzip
import subprocess
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest

HERE = Path(__file__).resolve().parent
EXAMPLE = HERE.parents[1] / "build/dotnet/resnet/FineTuneResNet"
DATA = Path("/usr/share/datasets/fashion-mnist")
TEST_IMAGES = 2000
STORED_SIDE, SIDE = 28, 224
MEAN, DEVIATION = np.float32([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])[..., None, None]


def read(name, header_bytes):
    return np.frombuffer(gzip.decompress((DATA / name).read_bytes()), np.uint8, offset=header_bytes)


def as_imagenet(images):
    positions = (np.arange(SIDE) + 0.5) * STORED_SIDE / SIDE - 0.5
    bilinear = np.float32([np.interp(positions, np.arange(STORED_SIDE), pixel) for pixel in np.eye(STORED_SIDE)])
    return (bilinear.T @ images[:, None] @ bilinear / 255 - MEAN) / DEVIATION


def held_out_accuracy(path):
    images = read("t10k-images-idx3-ubyte.gz", 16).reshape(-1, STORED_SIDE, STORED_SIDE)[:TEST_IMAGES]
    labels = read("t10k-labels-idx1-ubyte.gz", 8)[:TEST_IMAGES]
    session = onnxruntime.InferenceSession(path)
    name = session.get_inputs()[0].name
    # Batches of 25 are of neither the size that was exported nor the one that trained.
    scores = np.concatenate(
        [session.run(None, {name: as_imagenet(batch)})[0] for batch in np.split(images, TEST_IMAGES // 25)]
    )
    assert scores.shape == (TEST_IMAGES, 10)
    return np.mean(scores.argmax(axis=1) == labels)


def stored_tensors(path):
    return {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in onnx.load(path).graph.initializer}


@pytest.mark.slow
def test_a_resnet_learns_fashion_mnist_across_a_loss_of_power(run_with_peers, tmp_path):
    pretrained, tuned = tmp_path / "resnet18.onnx", tmp_path / "tuned.onnx"
    run_with_peers(HERE / "export_resnet.py", pretrained)
    command = [EXAMPLE, pretrained, DATA, tuned]

    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as interrupted:
        first_report = interrupted.stdout.readline()
        interrupted.kill()
    assert first_report.startswith("step 20 of")
    resumed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    assert first_report not in resumed

    before, after = stored_tensors(pretrained), stored_tensors(tuned)
    assert np.array_equal(before["layer3.1.conv2.weight"], after["layer3.1.conv2.weight"])
    assert not np.array_equal(before["layer4.0.conv1.weight"], after["layer4.0.conv1.weight"])
    accuracy = held_out_accuracy(tuned)
    print(f"{resumed}held-out accuracy: {accuracy:.4f}")
    assert accuracy >= 0.8
