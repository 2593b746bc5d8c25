"""The promise that a program built against one release runs with every later one."""

import re

import pytest
from programs import INSTALL, LIBRARY, ROOT, run

BASELINE = ROOT / "capi/abi"
HEADER = (INSTALL / "include/ongrad.h").read_text()


@pytest.fixture(scope="module")
def current_abi(tmp_path_factory):
    folder = tmp_path_factory.mktemp("abi")
    run("bash", ROOT / "tools/describe_abi.sh", INSTALL, folder)
    return folder


def test_it_exports_the_header_and_nothing_else():
    symbols = run("nm", "--dynamic", "--defined-only", "--just-symbols", LIBRARY).split()
    declared = re.findall(r"^ONGRAD_API [^(]*\b(ongrad_\w+)\(", HEADER, re.MULTILINE)
    assert sorted(symbols) == sorted(["ONGRAD_1", *(f"{name}@@ONGRAD_1" for name in declared)])


def test_it_needs_only_the_c_library():
    needed = re.findall(r"NEEDED.*\[(.*)\]", run("readelf", "--dynamic", LIBRARY))
    assert {name for name in needed if not name.startswith("ld-linux")} == {"libc.so.6", "libm.so.6"}


def test_no_function_has_changed(current_abi):
    assert (
        run(
            "abidiff", "--no-added-syms", "--no-architecture", BASELINE / "functions.xml", current_abi / "functions.xml"
        )
        == ""
    )


def test_a_changed_signature_would_be_noticed(current_abi, tmp_path):
    baseline = (BASELINE / "functions.xml").read_text()
    changed = re.sub(r"(<function-decl name='ongrad_trainer_step'.*\n).*<parameter.*\n", r"\1", baseline)
    (tmp_path / "changed.xml").write_text(changed)
    with pytest.raises(AssertionError, match="ongrad_trainer_step"):
        run("abidiff", "--no-added-syms", "--no-architecture", tmp_path / "changed.xml", current_abi / "functions.xml")


def test_no_constant_has_changed(current_abi):
    before, now = (set((folder / "constants.txt").read_text().splitlines()) for folder in (BASELINE, current_abi))
    assert "ONGRAD_FLOAT32 = 1" in now
    assert before <= now
