"""Each folder of core/ includes only those above it in the table of docs/architecture.md."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CORE = ROOT / "core"
LAYERS = re.findall(r"^\| `core/(\w+)` \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
C_HEADERS = {path.name for path in (ROOT / "capi").rglob("*.h")}


def is_allowed(layer, include):
    """`include` is what follows the directive, with its quotes or brackets."""
    match = re.match(r'"(.+?)"|<(.+?)>', include)
    if not match:
        return False
    parts = (match[1] or match[2]).split("/")
    if {"", ".", ".."} & set(parts):
        return False
    if parts[0] in LAYERS:
        return LAYERS.index(parts[0]) <= LAYERS.index(layer)
    return bool(match[2]) and parts[0] not in {"core", "capi", *C_HEADERS}


def test_the_table_has_each_folder_once():
    assert sorted(LAYERS) == sorted(path.name for path in CORE.iterdir() if path.name != "CMakeLists.txt")


@pytest.mark.parametrize("layer", LAYERS)
def test_a_folder_includes_only_those_above_it(layer):
    includes = [
        (path, include)
        for path in sorted((CORE / layer).rglob("*"))
        if path.is_file() and path.suffix != ".spv"  # A compiled shader is not text.
        for include in re.findall(r"^\s*#\s*include\s*(.*)", path.read_text(), re.MULTILINE)
    ]
    assert includes
    assert [
        f"{path.relative_to(ROOT)}: {include}" for path, include in includes if not is_allowed(layer, include)
    ] == []


@pytest.mark.parametrize("layer", [layer for layer in LAYERS if layer != "backends"])
def test_only_a_back_end_includes_a_back_end(layer):
    assert not is_allowed(layer, '"backends/cpu/isa.h"')


def test_every_header_starts_by_saying_what_it_is_for():
    assert [path for path in CORE.rglob("*.h") if not path.read_text().startswith("// ")] == []


@pytest.mark.parametrize(
    "include",
    [
        '"train/trainer.h"',
        "<train/trainer.h>",
        '"../train/trainer.h"',
        '"base/../train/trainer.h"',
        '"runner.h"',
        '"ongrad.h"',
        "<ongrad.h>",
        "<capi/include/ongrad.h>",
        "A_MACRO",
    ],
)
def test_the_check_refuses(include):
    assert not is_allowed("plan", include)
