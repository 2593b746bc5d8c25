"""Follows each recipe of the README and of docs/packages.md in an empty folder, with nothing of ./dev's in reach."""

import os

import pytest
from manual import blocks_of
from packages import assert_trained, package, unpack
from programs import BUILD, MODEL, ROOT, run

SDIST = "ongrad-*[0-9].[0-9].tar.gz"
COMPILING = {"python-from-git", "rust", "building-from-source"}
BLOCKS = [*blocks_of("README.md", "sh"), *blocks_of("docs/packages.md", "sh")]
RECIPES = {block.section: block.code for block in BLOCKS if not block.code.startswith("./dev ")}


def follow(recipe, tmp_path):
    folder = tmp_path / "empty"
    folder.mkdir()
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "ONGRAD"))}
    environment |= {
        "ONGRAD": str(ROOT),
        "PATH": os.pathsep.join(path for path in os.get_exec_path() if not path.startswith(str(BUILD))),
        "NUGET_PACKAGES": str(tmp_path / "nuget"),  # The user's own could hold an earlier Ongrad of this version.
    }
    output = run("sh", "-ec", recipe, cwd=folder, env=environment)
    assert_trained(folder / "trained.onnx")
    return output


def replaced(text, old, new):
    assert old in text
    return text.replace(old, new)


def test_no_recipe_is_hidden_by_another():
    assert len(RECIPES) == len(BLOCKS) - 1
    assert set(RECIPES) > COMPILING


@pytest.mark.parametrize(
    "section", [pytest.param(name, marks=[pytest.mark.slow] * (name in COMPILING)) for name in RECIPES]
)
def test_it_trains(section, tmp_path):
    follow(RECIPES[section], tmp_path)


def test_the_wheel_installs_the_command_line(tmp_path):
    assert "9.bias" in follow(RECIPES["python"] + f"ongrad inspect '{MODEL}'", tmp_path)


def test_the_source_distribution_has_every_source(tmp_path):
    (top,) = unpack(SDIST, tmp_path).iterdir()
    sources = run("git", "ls-files", "cmake", "core", "capi", "bindings/python", "bindings/swig", cwd=ROOT).splitlines()
    assert sources
    assert [name for name in sources if not (top / name).exists()] == []


@pytest.mark.slow
def test_the_source_distribution(tmp_path):
    follow(replaced(RECIPES["python-from-git"], "git+file://$ONGRAD", str(package(SDIST))), tmp_path)


@pytest.mark.slow
def test_the_crate_builds_the_sources_that_it_carries(tmp_path):
    follow(replaced(RECIPES["the-crates"], "export ", "# "), tmp_path)
