"""Operators that resample images, and the others of object detection."""

import numpy as np

from .common import between, case, float32, floats, natural, real, run_reference, whole

TRANSFORMS = ("half_pixel", "half_pixel_symmetric", "pytorch_half_pixel", "align_corners", "asymmetric")
ROUNDINGS = ("round_prefer_floor", "round_prefer_ceil", "floor", "ceil")
PADDINGS = ("zeros", "border", "reflection")


def resize(*, scales=None, sizes=None, roi=None, transform=None, shape=(1, 1, 4, 5), **options):
    """`scales` and `sizes` are for the last two axes, unless there are `axes`."""
    if transform:
        options["coordinate_transformation_mode"] = transform
    kept = [] if "axes" in options else list(shape[:-2])
    target = [None, [*kept, *sizes]] if sizes else [float32([1] * len(kept) + scales)]
    return case(real(*shape), roi, *target, tolerance=1e-5, **options)


def crop(roi, **options):
    return resize(roi=floats(roi), sizes=[3, 4], axes=[2, 3], transform="tf_crop_and_resize", **options)


def grid_sample(reach, **options):
    return case(real(2, 2, 3, 4), between(-reach, reach, 2, 2, 3, 2), tolerance=1e-5, **options)


def roi_align(**options):
    """The last region hangs over the edge of the image, and the one before it is smaller than a pixel."""
    rois = floats(
        [[0.31, 0.73, 4.17, 3.29], [1.23, 0.19, 3.61, 2.87], [2.11, 1.37, 2.53, 1.79], [-1.93, 1.57, 6.71, 5.83]]
    )
    return case(
        real(2, 2, 4, 5), rois, [0, 1, 1, 0], tolerance=1e-5, **{"output_height": 2, "output_width": 3} | options
    )


def suppression(*limits, batch=1, classes=1, **options):
    corners = [[0, 0, 1, 1], [0, 0.1, 1, 1.1], [1, 0.9, 0, -0.1], [0, 5, 1, 6], [0, 5.4, 1, 6.4], [3, 3, 4, 4]]
    centers = [[0.5, 0.5, 1, 1], [0.6, 0.5, 1, 1], [0.5, 0.9, 1, 2], [5, 5, 1, 1], [5.4, 5, 1, 1], [3, 3, 2, 1]]
    boxes = centers if options.get("center_point_box") else corners
    return case(float32([boxes] * batch), float32(between(0, 1, batch, classes, 6)), *limits, **options)


CASES = {
    "AffineGrid": [
        case(real(2, 2, 3), [2, 1, 3, 4]),
        case(real(1, 2, 3), [1, 3, 2, 3], align_corners=1, opset=20),
        case(real(2, 3, 4), [2, 1, 2, 3, 2]),
        case(real(1, 3, 4), [1, 1, 2, 2, 3], align_corners=1),
    ],
    "GridSample": [
        grid_sample(1.3),
        *(
            grid_sample(2.5 if padding == "reflection" else 1.4, mode=mode, padding_mode=padding, align_corners=corners)
            for mode in ("linear", "nearest")
            for padding in PADDINGS
            for corners in (0, 1)
        ),
        grid_sample(1.4, mode="cubic"),
        grid_sample(1.4, mode="cubic", align_corners=1, opset=22),
        # Outside the image, ONNX Runtime pads a cubic sample as PyTorch does, and the reference does not.
        *(
            grid_sample(1.8, mode="cubic", padding_mode=padding, align_corners=corners)
            for padding in PADDINGS[1:]
            for corners in (0, 1)
        ),
        grid_sample(1.3, mode="bilinear", opset=16),
        grid_sample(1.3, mode="bicubic", opset=16),
        case(real(1, 2, 2, 3, 2), between(-1.3, 1.3, 1, 2, 1, 3, 3)),
        case(real(1, 1, 2, 3, 2), between(-1.3, 1.3, 1, 2, 2, 2, 3), mode="nearest", padding_mode="border"),
        case(real(1, 2, 4), between(-1.3, 1.3, 1, 5, 1), oracle=run_reference),
    ],
    "MaxRoiPool": [
        case(real(1, 2, 5, 6), floats([[0, 0.2, 1.1, 4.2, 3.9], [0, 2.1, 2.2, 2.3, 2.4]]), pooled_shape=[2, 2]),
        # The first column is an index, which a finite difference would turn into another.
        case(
            real(2, 1, 4, 5),
            floats([[1, 0, 2, 8, 6], [0, 4, 0, 16, 12]]),
            pooled_shape=[2, 3],
            spatial_scale=0.5,
            fixed=(1,),
            opset=7,
        ),
    ],
    "NonMaxSuppression": [
        suppression([6], float32([0.5])),
        suppression([2], float32([0.3]), float32([0.25]), batch=2, classes=2),
        suppression([6], float32([0.45]), center_point_box=1, classes=2, opset=10),
        suppression([6], None, float32([0.1])),
        suppression([6], float32([0.5]), float32([2])),
        suppression(),
    ],
    "Resize": [
        resize(scales=[2, 3]),
        *(resize(sizes=[7, 3], transform=name) for name in TRANSFORMS),
        *(resize(scales=[2, 2], transform="asymmetric", nearest_mode=name) for name in ROUNDINGS),
        *(resize(sizes=[7, 3], mode=mode, transform=name) for name in TRANSFORMS for mode in ("linear", "cubic")),
        *(resize(scales=[0.625, 1.5], mode="linear", transform=name) for name in TRANSFORMS),
        resize(sizes=[1, 3], mode="linear", transform="pytorch_half_pixel"),
        resize(sizes=[1, 3], mode="linear", transform="align_corners"),
        resize(scales=[1.5, 0.75], mode="cubic", cubic_coeff_a=-0.5, exclude_outside=1),
        resize(scales=[0.5, 0.625], mode="linear", antialias=1),
        resize(sizes=[3, 2], mode="cubic", antialias=1),
        resize(sizes=[6, 2], mode="linear", antialias=1, opset=18),
        resize(scales=[2, 0.5], axes=[3, 2], mode="linear"),
        resize(sizes=[7], axes=[-1], mode="linear"),
        resize(sizes=[8, 8], axes=[2, 3], keep_aspect_ratio_policy="not_larger"),
        resize(sizes=[8, 8], axes=[2, 3], keep_aspect_ratio_policy="not_smaller", mode="linear"),
        resize(shape=(3, 4), scales=[2, 1.5], mode="linear", opset=13),
        resize(shape=(1, 2, 5), sizes=[2, 8], mode="linear"),
        resize(shape=(1, 1, 2, 2, 3), sizes=[3, 4, 2], axes=[2, 3, 4], mode="linear"),
        crop([0.13, 0.21, 0.81, 0.93], mode="linear"),
        crop([-0.23, 0.31, 0.71, 1.27], mode="linear", extrapolation_value=10.0),
        crop([0.13, 0.21, 0.81, 0.93], mode="cubic"),
        crop([0.13, 0.21, 0.83, 1.19]),
        case(real(1, 1, 3, 4), float32([]), float32([1, 1, 2, 1.5]), mode="linear", opset=11),
        case(
            real(1, 1, 4, 4),
            float32([]),
            float32([]),
            [1, 1, 3, 2],
            coordinate_transformation_mode="tf_half_pixel_for_nn",
            opset=11,
        ),
        case(real(1, 1, 2, 3), float32([1, 1, 2, 3]), opset=10),
        case(real(1, 1, 4, 5), float32([1, 1, 0.5, 1.5]), mode="linear", opset=10),
        case(natural(256, 1, 1, 2, 3, dtype=np.uint8), None, float32([1, 1, 2, 2])),
        case(whole(2, 3, dtype=np.int32), None, None, [3, 2]),
    ],
    "RoiAlign": [
        roi_align(),
        roi_align(sampling_ratio=2, spatial_scale=0.5, opset=16),
        roi_align(sampling_ratio=1, coordinate_transformation_mode="output_half_pixel", opset=22, oracle=run_reference),
        roi_align(sampling_ratio=2, opset=10),
        roi_align(sampling_ratio=2, mode="max"),
        case(real(1, 1, 4, 5), floats([[0.31, 0.73, 4.17, 3.29]]), [0]),
        case(real(1, 2, 4, 5), real(0, 4), [], output_height=2, output_width=2),
    ],
    "Upsample": [
        case(real(1, 2, 2, 3), scales=[1.0, 1.0, 2.0, 3.0], opset=7),
        case(real(1, 1, 3, 2), scales=[1.0, 1.0, 2.0, 1.5], mode="linear", opset=8),
        case(real(1, 1, 2, 4), float32([1, 1, 1.5, 2.5]), opset=9),
        case(real(1, 2, 2, 3), float32([1, 1, 2, 2]), mode="linear", opset=9),
        case(whole(2, 2, dtype=np.int32), float32([2, 2]), opset=9),
    ],
}
