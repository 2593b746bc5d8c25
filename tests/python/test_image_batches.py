import numpy as np
import ongrad as og
import pytest
from commands import write_perceptron

IMAGES = np.random.default_rng(0).integers(0, 256, (40, 6, 8, 3), np.uint8)
LABELS = np.arange(40) % 2
MEAN, STD = [0.4, 0.5, 0.6], [0.2, 0.3, 0.25]


def whole_epoch(images=IMAGES, target=LABELS, epoch=0, **options):
    [(inputs, labels)] = og.DataLoader(images, target, len(images), shuffle=False, **options).epoch(epoch)
    return inputs, labels


@pytest.mark.parametrize("stored", [IMAGES, IMAGES.transpose(0, 3, 1, 2)])
@pytest.mark.parametrize(("layout", "axes"), [("channels_first", (0, 3, 1, 2)), ("channels_last", (0, 1, 2, 3))])
def test_normalization_in_either_layout(stored, layout, axes):
    images, _ = whole_epoch(stored, mean=MEAN, std=STD, layout=layout)
    np.testing.assert_allclose(images, ((IMAGES / 255 - MEAN) / STD).transpose(axes), atol=1e-6)


def test_flips_and_shifts_move_each_image_and_its_mask():
    options = {"scale": 1, "layout": "channels_last", "flip": True, "shift": 1}
    images, masks = whole_epoch(target=IMAGES[..., 0].astype(np.int64), **options)
    np.testing.assert_array_equal(masks, images[..., 0])
    moves = set()
    for source, image in zip(np.pad(IMAGES, [(0, 0), (1, 1), (1, 1), (0, 0)], "edge"), images, strict=True):
        views = {(y, x, way): source[y : y + 6, x : x + 8][:, ::way] for y, x in np.ndindex(3, 3) for way in (1, -1)}
        [move] = (key for key, view in views.items() if np.array_equal(view, image))
        moves.add(move)
    assert len(moves) > 12
    assert not np.array_equal(whole_epoch(epoch=1, **options)[0], images)


def test_a_crop_enlarges_a_part_of_at_least_that_area():
    ramps = np.broadcast_to(np.arange(0, 200, 10, dtype=np.uint8), (40, 20, 20))
    images, _ = whole_epoch(ramps, scale=0.1, crop=0.25)
    sides = (images[:, 0, 0, 15] - images[:, 0, 0, 5]) / 10
    assert 0.5 <= sides.min() < 0.6 and 0.9 < sides.max() <= 1


def test_evaluation_does_not_augment(tmp_path):
    write_perceptron(tmp_path / "model.onnx", [3, 6, 8], 2)
    trainer = og.Trainer(og.Model.load(tmp_path / "model.onnx"), "cross_entropy", og.optim.SGD(0.1))
    plain = og.DataLoader(np.float32(IMAGES.transpose(0, 3, 1, 2) / 255), LABELS)
    augmented = og.DataLoader(IMAGES, LABELS, flip=True, shift=2, crop=0.5)
    assert trainer.evaluate(augmented) == pytest.approx(trainer.evaluate(plain))


@pytest.mark.parametrize(
    ("images", "target", "options", "message"),
    [
        (IMAGES.astype(np.float32), LABELS, {"flip": True}, "need an input of uint8"),
        (IMAGES, LABELS, {"mean": [0, 1]}, "one for each of the 3 channels"),
        (IMAGES, IMAGES, {"flip": True}, "only inputs are scaled"),
        (IMAGES, LABELS, {"shift": 6}, "only 6 by 8"),
        (IMAGES[:, :3], LABELS, {"scale": 1}, "not on both"),
        (IMAGES, np.zeros((40, 5, 4)), {"flip": True}, "cannot be flipped"),
    ],
)
def test_bad_options_are_named(images, target, options, message):
    with pytest.raises(og.InvalidArgumentError, match=message):
        og.DataLoader(images, target, **options)
