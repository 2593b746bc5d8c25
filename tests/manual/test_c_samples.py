"""Compiles the C blocks of docs/c.md against the installed library, and runs them.

Each is the "sample.h" that c/<its section's anchor>.c includes, after declaring what the sample assumes.
"""

from pathlib import Path

from manual import ROOT, blocks_of, copy_model, run

INSTALL = ROOT / "build/install"
HOSTS = Path(__file__).with_name("c")
BLOCKS = blocks_of("docs/c.md", "c")


def numbers_from(section, folder):
    [block] = (block for block in BLOCKS if block.section == section)
    (folder / "sample.h").write_text(block.code)
    copy_model(folder)
    includes = [f"-I{path}" for path in (INSTALL / "include", ROOT / "capi/examples", folder)]
    library = f"-L{INSTALL}/lib", f"-Wl,-rpath,{INSTALL}/lib", "-longrad"
    run("cc", "-std=c99", "-Wall", "-Werror", *includes, HOSTS / f"{section}.c", "-o", folder / "sample", *library)
    return [float(word) for word in run(folder / "sample", cwd=folder).split()]


def test_each_sample_has_a_test():
    assert sorted(block.section for block in BLOCKS) == ["fitting", "typed-operators"]


def test_fitting(tmp_path):
    steps, loss = numbers_from("fitting", tmp_path)
    assert steps == 30
    assert loss < 0.1


def test_typed_operators(tmp_path):
    assert numbers_from("typed-operators", tmp_path) == [1 * 3 + 2 * 4, 1 * 5 + 2 * 6]
