"""Finds out before training what would fail, or do harm, after it."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from .._errors import InvalidArgumentError


def _is_same_file(first: str, second: str) -> bool:
    if os.path.exists(first) and os.path.exists(second):
        return os.path.samefile(first, second)
    return os.path.realpath(first) == os.path.realpath(second)


def _require_writable(flag: str, path: str) -> None:
    target = Path(os.path.realpath(path))
    try:
        if not os.path.basename(path) or (target.exists() and not target.is_file()):
            raise InvalidArgumentError(f"{flag} {path} is not a regular file")
        if target.exists():
            target.open("r+b").close()
        tempfile.TemporaryFile(dir=target.parent).close()  # A save writes beside the file, and then renames.
    except OSError as error:
        raise InvalidArgumentError(f"{flag} {path} cannot be written: {error.strerror}") from None


def check_paths(read: Mapping[str, str | None], written: dict[str, str | None]) -> None:
    """Both map what an error calls a file to its path, if it has one."""
    taken = dict(read)
    for flag, path in written.items():
        if path is None:
            continue
        for other, other_path in taken.items():
            if other_path is not None and _is_same_file(path, other_path):
                raise InvalidArgumentError(f"{flag} {path} would overwrite {other}")
        _require_writable(flag, path)
        taken[flag] = path


def write_text(path: str, text: str) -> None:
    """An earlier file stays whole until the new one is."""
    target = Path(os.path.realpath(path))
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            Path(folder, "new").write_text(text, "utf-8", "backslashreplace", newline="")
            if target.exists():
                shutil.copymode(target, Path(folder, "new"))
            Path(folder, "new").replace(target)
    except OSError as error:
        raise InvalidArgumentError(f"{path} cannot be written: {error.strerror}") from None
