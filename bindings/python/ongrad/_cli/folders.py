"""Lists the pictures in a folder, and says what else lies there."""

import os
from pathlib import Path

from .._errors import InvalidArgumentError
from .terminal import say

SUFFIXES = (".jpg", ".jpeg", ".jfif", ".jpe", ".png", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".avif", ".ppm", ".pgm")
_UNREADABLE = (".heic", ".heif", ".jxl", ".dng", ".cr2", ".cr3", ".nef", ".arw", ".dcm")
_PARTS = {"train": ("train", "training"), "validation": ("val", "valid", "validation"), "test": ("test", "testing")}


def parts_of(folder: str) -> dict[str, Path]:
    """The folders train, validation and test, if the data is split into such."""
    if not os.path.isdir(folder):
        return {}
    children = _folders_in(Path(folder))
    parts = {role: child for child in children for role, names in _PARTS.items() if child.name.lower() in names}
    # A class of vehicles may be called "train" too. Test pictures that have no classes are no part.
    parts = {role: part for role, part in parts.items() if _folders_in(part)}
    has_others = any(child.name.lower() not in sum(_PARTS.values(), ()) for child in children)
    return parts if "train" in parts and (len(parts) > 1 or not has_others) else {}


def _folders_in(folder: Path) -> list[Path]:
    return [child for child in sorted(folder.iterdir()) if child.is_dir() and not _is_hidden(child)]


def _is_hidden(path: Path) -> bool:
    return path.name.startswith(".") or path.name in ("__MACOSX", "@eaDir")


def skip(path: Path, reason: str) -> None:
    say(f"skipped: {path}, {reason}")


def pictures_in(folder: Path, above: frozenset[Path] = frozenset()) -> list[Path]:
    """At any depth, in the order of their names."""
    found = []
    above |= {folder.resolve()}
    children = sorted(folder.iterdir())
    if not children:
        skip(folder, "which is empty")
    for child in children:
        if _is_hidden(child):
            skip(child, "which is hidden")
        elif child.is_dir():
            if child.resolve() in above:
                skip(child, "which links to a folder above it")
            else:
                found += pictures_in(child, above)
        elif child.suffix.lower() in _UNREADABLE:
            raise InvalidArgumentError(
                f"{child}: {child.suffix} pictures are not supported; convert them to JPEG or PNG"
            )
        elif child.suffix.lower() in SUFFIXES and (child.is_file() or not child.exists()):
            found.append(child)
        else:
            skip(child, "which is not named as a picture")
    return found
