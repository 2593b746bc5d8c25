"""Follows each recipe of the README and of docs/packages.md in an empty folder, with nothing of ./dev's in reach."""

import pytest
from manual import blocks_of
from packages import assert_trained, package, run_as_a_user, unpack
from programs import MODEL, ROOT, run

SDIST = "ongrad-*[0-9].[0-9].tar.gz"
COMPILING = {"python-from-git", "rust", "building-from-source"}
BLOCKS = [*blocks_of("README.md", "sh"), *blocks_of("docs/packages.md", "sh")]
RECIPES = {block.section: block.code for block in BLOCKS if block.section != "ongrad"}


def follow(recipe, tmp_path):
    output = run_as_a_user(recipe, tmp_path / "empty")
    assert_trained(tmp_path / "empty/trained.onnx")
    return output


def replaced(text, old, new):
    assert old in text
    return text.replace(old, new)


def test_no_recipe_is_hidden_by_another():
    assert len(RECIPES) == len(BLOCKS) - 2  # The first screen's are ./dev's, and a tutorial's.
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
