"""All that the command line prints. Names come from files, so none may act on the terminal."""

import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tqdm import tqdm

_transcripts: list[tuple[list[str], bool]] = []


def escape_what_cannot_be_encoded() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # as stderr does already


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


@contextmanager
def transcript(is_silent: bool = False) -> Iterator[list[str]]:
    """Collects what is said inside it, for a report or for JSON."""
    _transcripts.append(([], is_silent))
    try:
        yield _transcripts[-1][0]
    finally:
        _transcripts.pop()


def say(*lines: str) -> None:
    for said, is_silent in _transcripts[-1:]:
        said.extend(map(printable, lines))
        if is_silent:
            return
    with tqdm.external_write_mode():  # above any progress bar
        print(*map(printable, lines), sep="\n", flush=True)


def complain(message: str) -> None:
    tqdm.write(f"ongrad: {printable(message)}", file=sys.stderr)


def table(rows: Sequence[Sequence[str]], numbers: int | None = None) -> list[str]:
    """Indented lines. The column `numbers` is aligned to the right."""
    cells = [list(map(printable, row)) for row in rows]
    widths = [min(max(map(len, column)), 60) for column in zip(*cells, strict=True)]
    pads = [str.rjust if index == numbers else str.ljust for index in range(len(widths))]
    return [
        "".join(f"  {pad(cell, width)}" for cell, width, pad in zip(row, widths, pads, strict=True)).rstrip()
        for row in cells
    ]


def type_text(dtype: object, shape: Sequence[int | None] | None) -> str:
    sizes = "..." if shape is None else ", ".join("?" if size is None else str(size) for size in shape)
    return f"{dtype} [{sizes}]"
