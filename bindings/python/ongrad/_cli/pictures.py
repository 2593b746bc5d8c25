"""Reads a folder of pictures. Each is decoded once, into a temporary file that the loader maps."""

import io
import tempfile
import unicodedata
import warnings
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from tqdm import tqdm

from .._convert import Array
from .._data import DataLoader
from .._errors import InvalidArgumentError
from .._fit import Batches
from .._library import get_num_threads
from .._model import Model
from .._reprs import brief
from .defaults import is_pretrained
from .examples import Examples, objects
from .folders import parts_of, pictures_in, skip
from .numbers import number_in
from .picture_format import PictureFormat, choose_format
from .reader import Reader, Use
from .recipe import Recipe
from .terminal import say

MOST_PIXELS = 120_000_000
_DECODERS = ("JPEG", "PNG", "BMP", "GIF", "TIFF", "WEBP", "AVIF", "PPM")
_AT_ONCE = 256
_THUMBNAIL_SIDE = 192
_SHIFT_SHARE = 16  # of a side


def _in_8_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion would clip such values."""
    if image.mode == "F":
        raise ValueError("its pixels are floats of no known range; save it with 8 or 16 bits")
    if image.mode.startswith("I"):
        return Image.fromarray(np.round(np.clip(np.asarray(image) / 257, 0, 255)).astype(np.uint8))
    return image


def open_upright(path: Path, mode: str, least_side: int) -> Image.Image:
    """As a viewer shows it. A large JPEG is decoded at a smaller size, with sides of at least `least_side`."""
    try:
        Image.init()
        with Image.open(path, formats=[name for name in _DECODERS if name in Image.OPEN]) as stored:
            if stored.width * stored.height > MOST_PIXELS:
                raise ValueError(f"it has {stored.width} x {stored.height} pixels, and the limit is {MOST_PIXELS:,}")
            stored.draft(None, (least_side, least_side))
            image = _in_8_bits(ImageOps.exif_transpose(stored))
            if image.has_transparency_data and mode != "RGBA":
                image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
            return image.convert(mode)
    except UnidentifiedImageError:
        problem = "it is empty, damaged, or not a picture"
    except Image.DecompressionBombError:
        problem = f"it has more pixels than the limit of {MOST_PIXELS:,}"
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        problem = getattr(error, "strerror", None) or str(error)
    raise InvalidArgumentError(f"{path} cannot be read: {problem}")


def thumbnail(path: Path) -> bytes:
    """A small JPEG."""
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        ImageOps.contain(open_upright(path, "RGB", _THUMBNAIL_SIDE), (_THUMBNAIL_SIDE,) * 2).save(file, "JPEG")
    return file.getvalue()


def _pixels(path: Path, form: PictureFormat) -> bytes:
    image = open_upright(path, {1: "L", 3: "RGB", 4: "RGBA"}[form.channels], 2 * max(form.height, form.width))
    box = None
    if form.center is not None:
        zoom = form.center * min(image.width / form.width, image.height / form.height)
        left, top = max(image.width - zoom * form.width, 0) / 2, max(image.height - zoom * form.height, 0) / 2
        box = left, top, image.width - left, image.height - top
    image = image.resize((form.width, form.height), form.resample, box)
    return image.tobytes("raw", "BGR" if form.is_bgr and image.mode == "RGB" else image.mode)


def _decoded(paths: Array, form: PictureFormat) -> Array:
    """[rows, height, width, channels]. The system keeps in memory as much of it as fits."""
    bar = tqdm(total=len(paths), desc="decoding", disable=None, leave=False)
    try:
        # Pillow warns of large pictures, and of damaged notes in them.
        with bar, warnings.catch_warnings(action="ignore"), tempfile.TemporaryFile() as file:
            with ThreadPoolExecutor(get_num_threads()) as pool:
                for start in range(0, len(paths), _AT_ONCE):
                    for pixels in pool.map(lambda path: _pixels(path, form), paths[start : start + _AT_ONCE]):
                        file.write(pixels)
                        bar.update()
            file.flush()
            return np.memmap(file, np.uint8, "r", shape=(len(paths), form.height, form.width, form.channels))
    except OSError as error:
        raise InvalidArgumentError(
            f"{tempfile.gettempdir()} cannot hold the decoded pictures: {error.strerror}; set TMPDIR elsewhere"
        ) from None


class PictureReader(Reader):
    flags = ("image_size", "scale", "mean", "std", "flip", "shift", "crop")

    def __init__(self, model: Model, recipe: Recipe, options: Namespace) -> None:
        super().__init__(model, recipe, options)
        ports = [port for port in self.ports if not port["optional"]]
        if len(ports) != 1:
            raise InvalidArgumentError(f"pictures need a model with one input, and this has {brief(model.inputs)}")
        self.port = ports[0]
        self.form = choose_format(model, self.port, recipe.picture, is_pretrained(model, options), options)
        recipe.picture = asdict(self.form)
        self._pixels: list[tuple[Examples, Array]] = []

    def own_validation(self, path: str) -> str | None:
        part = parts_of(path).get("validation")
        return None if part is None else str(part)

    def _part_for(self, path: str, use: Use) -> Path:
        parts = parts_of(path)
        if not parts or use == "predict":
            return Path(path)
        roles = (
            ["train", "validation"]
            if use == "train"
            else [next(r for r in ("test", "validation", "train") if r in parts)]
        )
        for child in sorted(set(Path(path).iterdir()) - {parts.get(role) for role in roles}):
            skip(child, f"since {use} reads {parts[roles[0]]}")
        return parts[roles[0]]

    def read(self, path: str, use: Use) -> Examples:
        folder = self._part_for(path, use)
        files = pictures_in(folder) if folder.is_dir() else [folder]
        if not files:
            raise InvalidArgumentError(f"{folder} has no pictures")
        if use != "predict":
            loose = {file for file in files if folder in (file, file.parent)}
            if len(loose) == len(files):
                raise InvalidArgumentError(
                    f"{folder} has no classes; put the pictures of each class in a folder of its name"
                )
            for file in sorted(loose):
                skip(file, "which is in no class's folder")
            files = [file for file in files if file not in loose]
        places = objects([file.name if file == folder else file.relative_to(folder).as_posix() for file in files])
        data = Examples(
            path=str(folder), inputs={self.port["name"]: objects(list(files))}, places=places, place_name="file"
        )
        if use == "predict":
            say(f"data: {folder} has {len(data):,} pictures")
            return data
        labels = [unicodedata.normalize("NFC", place.partition("/")[0]) for place in places]
        counts = Counter(labels)
        for name in counts:
            if name != name.encode(errors="replace").decode():
                raise InvalidArgumentError(f"{folder}: the name of the folder {name!r} is not UTF-8; rename it")
        listed = ", ".join(f"{name} ({count:,})" for name, count in list(counts.items())[:12]) + ", ..." * (
            len(counts) > 12
        )
        say(f"data: {folder} has {len(data):,} pictures of {listed}")
        numbers = np.array([number_in(label) for label in labels], float)
        return replace(data, target=objects(labels), target_name="folder", numbers=numbers)

    def _augmentation(self) -> dict[str, Any]:
        options, form = self.options, self.form
        shift = min(form.height, form.width) // _SHIFT_SHARE if options.shift is None else options.shift
        parts = [f"shifts of up to {shift} pixels"] * (shift > 0) + ["flips"] * bool(options.flip)
        parts += [f"crops of at least {options.crop:.0%}"] if options.crop else []
        say(f"augmentation: {', '.join(parts) or 'none'}; see --shift, --flip and --crop")
        return {"shift": shift, "flip": bool(options.flip), "crop": options.crop or 1}

    def batches(self, data: Examples, target: Array | None, size: int, training: bool = False) -> Batches:
        name, form = self.port["name"], self.form
        pixels = next((pixels for known, pixels in self._pixels if known is data), None)
        if pixels is None:
            self._pixels.append((data, pixels := _decoded(data.inputs[name], form)))
        transform: dict[str, Any] = {"scale": form.scale, "mean": form.mean, "std": form.std, "layout": form.layout}
        transform |= self._augmentation() if training else {}
        loader = DataLoader({name: pixels}, target, size, training, self.options.seed, **transform)
        rank, takes_bytes = len(self.port["shape"]), self.port["dtype"] == "uint8"
        if rank == 4 and not takes_bytes:
            return loader

        def reshaped(epoch: int) -> Iterator[tuple[Any, ...]]:
            for inputs, labels in loader.epoch(epoch):
                batch = inputs[name].round().astype(np.uint8) if takes_bytes else inputs[name]
                yield (
                    {name: batch if rank == 4 else batch[:, 0] if rank == 3 else batch.reshape(len(batch), -1)},
                    labels,
                )

        return reshaped
