"""A head replaces the class layers of detectors and segmenters, in place. These have the structure of the real ones."""

import numpy as np
import ongrad as og
import pytest
from building import assert_deploys, load, normal, parse

IMAGES = {"x": normal(2, 3, 4, 4)}


def detector(scale, ending, outputs="float[N,A,B] y", opset=17, **tensors):
    """`scale` has the nodes for one of two feature maps, with # for its number."""
    scales = scale.replace("#", "0") + scale.replace("#", "1")
    text = f"""(float[N,3,4,4] x) => ({outputs}) {{
        f0 = Conv(x, stem)
        f1 = MaxPool<kernel_shape=[2, 2], strides=[2, 2]>(f0)
        {scales} {ending}
    }}"""
    both = {name.replace("#", n): value for name, value in tensors.items() for n in "01"}
    return load(parse(text, opset, stem=normal(8, 3, 1, 1), **both))


def yolo_v8():
    scale = "b# = Conv(f#, box#) c# = Conv(f#, cls#, bias#) j# = Concat<axis=1>(b#, c#) r# = Reshape(j#, flat) "
    ending = """all = Concat<axis=2>(r0, r1)
        boxes, logits = Split<axis=1>(all, parts)
        scores = Sigmoid(logits)
        scaled = Mul(boxes, stride)
        y = Concat<axis=1>(scaled, scores)"""
    tensors = {"box#": normal(4, 8, 1, 1), "cls#": normal(6, 8, 1, 1), "bias#": normal(6) - 4}
    return detector(scale, ending, flat=[0, 10, -1], parts=[4, 6], stride=np.float32(8), **tensors)


def yolox():
    scale = """b# = Conv(f#, box#) o# = Conv(f#, obj#) c# = Conv(f#, cls#) p# = Sigmoid(o#) q# = Sigmoid(c#)
        j# = Concat<axis=1>(b#, p#, q#) r# = Reshape(j#, flat) """
    tensors = {"box#": normal(4, 8, 1, 1), "obj#": normal(1, 8, 1, 1), "cls#": normal(1, 8, 1, 1) + 1}
    return detector(
        scale, "all = Concat<axis=2>(r0, r1) y = Transpose<perm=[0, 2, 1]>(all)", opset=11, flat=[0, 6, -1], **tensors
    )


def yolo_v5():
    scale = """c# = Conv(f#, all#, bias#) a# = Reshape(c#, grid#) t# = Transpose<perm=[0, 1, 3, 4, 2]>(a#)
        s# = Sigmoid(t#)
        xy#, wh#, rest# = Split<axis=4>(s#, parts) sizes# = Mul(wh#, wh#) j# = Concat<axis=4>(xy#, sizes#, rest#)
        r# = Reshape(j#, flat) """
    tensors = {"all#": normal(33, 8, 1, 1), "bias#": normal(33), "grid0": [0, 3, 11, 4, 4], "grid1": [0, 3, 11, 2, 2]}
    return detector(scale, "y = Concat<axis=1>(r0, r1)", parts=[2, 2, 7], flat=[0, -1, 11], **tensors)


SSD_SCALE = """c# = Conv(f#, cls#) t# = Transpose<perm=[0, 2, 3, 1]>(c#) r# = Reshape(t#, flat)
    b# = Conv(f#, box#) u# = Transpose<perm=[0, 2, 3, 1]>(b#) v# = Reshape(u#, corners) """
SSD_TENSORS = {"cls#": normal(18, 8, 1, 1), "box#": normal(12, 8, 1, 1), "flat": [0, -1, 6], "corners": [0, -1, 4]}


def ssd():
    ending = "all = Concat<axis=1>(r0, r1) y = Softmax(all) boxes = Concat<axis=1>(v0, v1)"
    return detector(SSD_SCALE, ending, "float[N,A,6] y, float[N,A,4] boxes", **SSD_TENSORS)


@pytest.mark.parametrize("classes", [2, 9])
@pytest.mark.parametrize(("make", "axis", "kept"), [(yolo_v8, 1, 4), (yolox, 2, 5), (yolo_v5, 2, 5), (ssd, 2, 0)])
def test_a_head_replaces_the_classes_and_keeps_the_boxes(make, axis, kept, classes):
    model = make()
    edited = model.with_head(4).with_head(classes)
    before, after = model.run(IMAGES), edited.run(IMAGES)
    assert after["y"].shape[axis] == kept + classes == edited.signature()["outputs"][0]["shape"][axis]
    np.testing.assert_allclose(after["y"].take(range(kept), axis), before["y"].take(range(kept), axis), atol=1e-5)
    np.testing.assert_array_equal(after.get("boxes"), before.get("boxes"))
    heads = [name for name in edited.weights if name.startswith("head")]
    assert heads == ["head.0.weight", "head.0.bias", "head.1.weight", "head.1.bias"]
    trainer = og.Trainer(edited, "mse", og.optim.Adam(0.01), train="head.*")
    losses = [trainer.step(IMAGES, np.full_like(after["y"], 0.5)) for _ in range(5)]
    assert losses[-1] < losses[0]
    assert_deploys(edited, IMAGES)


def test_scores_that_may_hold_the_boxes_too_are_refused():
    with pytest.raises(og.InvalidArgumentError, match="name the tensor of features as after"):
        detector(SSD_SCALE, "y = Concat<axis=1>(r0, r1)", **SSD_TENSORS).with_head(3)


def test_a_head_replaces_the_transposed_convolution_of_a_segmenter():
    text = """(float[N,3,H,W] x) => (float[N,1,A,B] y) {
        a = ConvTranspose<strides=[2, 2]>(x, w)
        b = Add(a, bias)
        y = Sigmoid(b)
    }"""
    edited = load(parse(text, w=normal(3, 1, 2, 2), bias=normal(1, 1, 1, 1))).with_head(5)
    assert list(edited.weights) == ["head.weight", "head.bias"]
    assert edited.run(IMAGES)["y"].shape == (2, 5, 8, 8)
    assert_deploys(edited, IMAGES)
