"""The examples of Rust and C# run with those languages' own tests."""

import sys

from programs import BUILD, LIBRARY, ROOT, assert_trains, run


def test_python(tmp_path):
    assert_trains(sys.executable, ROOT / "examples/train.py", folder=tmp_path)


def test_c(tmp_path):
    assert_trains(BUILD / "dev/capi/examples/train_example", folder=tmp_path)


def test_c_that_links_nothing(tmp_path):
    program = BUILD / "dev/capi/examples/train_dlopen_example"
    assert "libongrad" not in run("readelf", "--dynamic", program)
    assert_trains(program, LIBRARY, folder=tmp_path)


def test_go_with_only_the_library_file():
    assert run("go", "run", ".", LIBRARY, cwd=ROOT / "examples/go") == "y = 2.000 x + 1.000\n"
