"""Works out the size, layout and normalization of the pictures that a model takes."""

import math
from argparse import Namespace
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from .._errors import InvalidArgumentError
from .._model import Model
from .._ports import Port
from .own_preprocessing import preprocessed
from .recipe import settings_beside
from .terminal import say, type_text

_USUAL_SIDE = 224
_IMAGENET = {"mean": [0.485, 0.456, 0.406], "std": [0.229, 0.224, 0.225]}
_CHANNELS = (1, 3, 4)


@dataclass(frozen=True, kw_only=True)
class PictureFormat:
    height: int
    width: int
    channels: int
    layout: Literal["channels_first", "channels_last"]
    scale: float
    mean: list[float]
    std: list[float]
    is_bgr: bool = False
    center: float | None = None
    """The share of the shorter side that a center crop keeps. With None, the whole picture is stretched."""
    resample: int = 2
    """Pillow's number for the filter, which is bilinear."""


def _declared(port: Port) -> dict[str, Any]:
    """What the input's shape says. A free axis is None."""
    first, last = "channels_first", "channels_last"
    match port["shape"]:
        case [_, height, width, channels] if channels in _CHANNELS and height not in _CHANNELS:
            return {"height": height, "width": width, "channels": channels, "layout": last}
        case [_, channels, height, width] if channels in (*_CHANNELS, None):
            return {"height": height, "width": width, "channels": channels or 3, "layout": first}
        case [_, height, width]:
            return {"height": height, "width": width, "channels": 1, "layout": first}
        case [_, int(size)] if size >= 64 and math.isqrt(size) ** 2 == size:
            return {"height": math.isqrt(size), "width": math.isqrt(size), "channels": 1, "layout": first}
    raise InvalidArgumentError(
        f"input {port['name']!r} takes {type_text(port['dtype'], port['shape'])}, which is no picture"
    )


def _sides(size: Any) -> tuple[int, int]:
    if isinstance(size, dict):
        size = (size["height"], size["width"]) if "height" in size else size["shortest_edge"]
    return (size, size) if isinstance(size, int) else (int(size[0]), int(size[1]))


def _numbers(value: Any) -> list[float]:
    return [float(each) for each in (value if isinstance(value, list) else [value])]


def _from_transformers(config: dict[str, Any], has_flags: bool) -> dict[str, Any]:
    is_bgr = bool(config.get("do_flip_channel_order") or config.get("do_flip_channels"))
    normalizes = config.get("do_normalize", not is_bgr)  # MobileViT's processor has no such step.
    if normalizes and config.get("image_mean") is None:
        if not has_flags:
            raise ValueError("it leaves image_mean to its processor's default; give --mean and --std")
        normalizes = False
    mean = _numbers(config["image_mean"]) if normalizes else [0.0]
    std = _numbers(config["image_std"]) if normalizes else [1.0]
    if config.get("include_top"):  # EfficientNet's processor divides a second time.
        std = (np.array(std) * _numbers(config["image_std"])).tolist()
    found: dict[str, Any] = {
        "scale": float(config.get("rescale_factor", 1 / 255)) if config.get("do_rescale", True) else 1.0,
        "mean": [each + bool(config.get("rescale_offset")) for each in mean],
        "std": std,
        "is_bgr": is_bgr,
        "resample": int(config.get("resample", 2)),
    }
    size = config.get("size")
    if size is not None and not (isinstance(size, dict) and size.keys().isdisjoint({"height", "shortest_edge"})):
        sides = _sides(size)
        if config.get("do_center_crop") and config.get("crop_size"):
            found["center"] = min(min(_sides(config["crop_size"])) / min(sides), 1)
            sides = _sides(config["crop_size"])
        elif config.get("crop_pct") and min(sides) < 384:  # ConvNeXt's processor stretches larger ones.
            found["center"] = min(float(config["crop_pct"]), 1)
        found["height"], found["width"] = sides
    return found


def _from_timm(config: dict[str, Any]) -> dict[str, Any]:
    height, width = _sides(config["input_size"][1:])
    return {"height": height, "width": width, "mean": _numbers(config["mean"]), "std": _numbers(config["std"])}


def _published(options: Namespace) -> tuple[dict[str, Any], str]:
    config, file = settings_beside(options.model, "preprocessor_config.json")
    try:
        if file:
            return _from_transformers(config, bool(options.mean and options.std)), file.name
        config, file = settings_beside(options.model, "config.json")
        return (_from_timm(config["pretrained_cfg"]), "config.json") if "pretrained_cfg" in config else ({}, "")
    except (KeyError, TypeError, ValueError, IndexError, ZeroDivisionError) as error:
        raise InvalidArgumentError(f"{file} cannot be used: {error}") from None


def _own_scale(model: Model, port: Port) -> float | None:
    """For a model that normalizes its pixels by itself, as Keras's often do: the scale that it expects."""
    shape = [size or (1 if axis == 0 else _USUAL_SIDE) for axis, size in enumerate(port["shape"])]
    pixels = np.random.default_rng(0).random(shape, np.float32)
    seen = preprocessed(model, port["name"], pixels)
    if np.allclose([seen.mean(), seen.std()], [pixels.mean(), pixels.std()], rtol=0.01):
        return None
    return 1 if seen.mean() < -20 or np.ptp(preprocessed(model, port["name"], 255 * pixels)) < 20 else 1 / 255


def choose_format(
    model: Model, port: Port, remembered: dict[str, Any], is_pretrained: bool, options: Namespace
) -> PictureFormat:
    declared = _declared(port)
    known, source = (remembered, "the model's training") if remembered else _published(options)
    fields: dict[str, Any] = {
        "height": _USUAL_SIDE,
        "width": _USUAL_SIDE,
        "scale": 1 / 255,
        "mean": [0.0],
        "std": [1.0],
    }
    why = f"from {source}" if known else "assumed; --scale, --mean and --std set others"
    if port["dtype"] == "uint8":
        known, why = {**known, "scale": 1.0, "mean": [0.0], "std": [1.0]}, "as the model takes bytes"
    elif not (known or options.mean or options.std or options.scale):
        if scale := _own_scale(model, port):
            fields, why = fields | {"scale": scale}, "since the model normalizes them by itself"
        elif is_pretrained and declared["channels"] == 3:
            fields, why = fields | _IMAGENET, f"ImageNet's, {why}"
    fields |= known | {name: value for name, value in declared.items() if value is not None}
    if given := {name: value for name in ("scale", "mean", "std") if (value := getattr(options, name))}:
        fields, why = fields | given, "as the flags say"
    for name, side in zip(("height", "width"), options.image_size or (), strict=False):
        if declared[name] not in (None, side):
            raise InvalidArgumentError(f"--image-size does not fit the model, which takes a {name} of {declared[name]}")
        fields[name] = side
    try:
        chosen = PictureFormat(**fields)
    except TypeError as error:
        raise InvalidArgumentError(f"the model's notes on its pictures are damaged: {error}") from None
    colours = {1: "grey", 3: "BGR" if chosen.is_bgr else "RGB", 4: "RGBA"}[chosen.channels]
    how = "stretched" if chosen.center is None else f"cut to the central {chosen.center:.0%}, and resized"
    is_free = None in declared.values() and not options.image_size
    mean, std = (" ".join(f"{each:g}" for each in numbers) for numbers in (chosen.mean, chosen.std))
    say(
        f"pictures: {how} to {chosen.height} x {chosen.width}, {colours}, "
        + chosen.layout.replace("_", " ")
        + "; --image-size sets another size" * is_free,
        f"pixels: divided by {1 / chosen.scale:g}, with mean {mean} and std {std} ({why})",
    )
    return chosen
