"""A user's own project, outside the checkout. The .NET one is in tools/dev/dotnet.sh."""

import os
import shutil

import pytest
from programs import INSTALL, ROOT, assert_trains, run

CMAKE_PROJECT = """
cmake_minimum_required(VERSION 3.16)
project(mine C)
find_package(ongrad 0.1 REQUIRED)
add_executable(train train.c)
target_link_libraries(train PRIVATE {target})
"""

CARGO_PROJECT = """
[package]
name = "mine"
version = "0.0.0"
edition = "2021"

[dependencies]
ongrad = {{ git = "{url}" }}
"""


@pytest.fixture
def moved_install(tmp_path):
    shutil.copytree(ROOT / "capi/examples", tmp_path, dirs_exist_ok=True)
    return shutil.copytree(INSTALL, tmp_path / "prefix", symlinks=True)


@pytest.mark.parametrize("target", ["ongrad::ongrad", "ongrad::ongrad_static"])
def test_cmake(target, moved_install, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(CMAKE_PROJECT.format(target=target))
    run("cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={moved_install}", cwd=tmp_path)
    run("cmake", "--build", "build", cwd=tmp_path)
    assert_trains(tmp_path / "build/train", folder=tmp_path)


def test_pkg_config(moved_install, tmp_path):
    env = os.environ | {"PKG_CONFIG_PATH": f"{moved_install}/lib/pkgconfig", "LD_LIBRARY_PATH": f"{moved_install}/lib"}
    flags = run("pkg-config", "--cflags", "--libs", "ongrad", env=env).split()
    run("cc", "train.c", "-o", "train", *flags, cwd=tmp_path)
    assert "[libongrad.so.1]" in run("readelf", "--dynamic", tmp_path / "train")
    assert_trains(tmp_path / "train", folder=tmp_path, env=env)


def test_docs_rs_builds_nothing(tmp_path):
    env = {name: value for name, value in os.environ.items() if name != "ONGRAD_LIB_DIR"}
    run("cargo", "check", "-p", "ongrad-sys", cwd=ROOT, env=env | {"DOCS_RS": "1", "CARGO_TARGET_DIR": str(tmp_path)})
    assert list(tmp_path.rglob("libongrad_sys*.rmeta"))
    assert not list(tmp_path.rglob("CMakeCache.txt"))


def test_cargo_with_a_git_dependency(tmp_path):
    clone = tmp_path / "ongrad"
    run("git", "clone", "--quiet", ROOT, clone)
    (tmp_path / "mine/src").mkdir(parents=True)
    (tmp_path / "mine/Cargo.toml").write_text(CARGO_PROJECT.format(url=clone.as_uri()))
    shutil.copy(clone / "bindings/rust/examples/train.rs", tmp_path / "mine/src/main.rs")
    env = os.environ | {"ONGRAD_LIB_DIR": str(INSTALL / "lib"), "CARGO_TARGET_DIR": "target"}
    run("cargo", "build", cwd=tmp_path / "mine", env=env)
    assert_trains(tmp_path / "mine/target/debug/mine", folder=tmp_path)
