"""The examples of Rust and C# run with those languages' own tests."""

import sys

from programs import BUILD, INSTALL, LIBRARY, ROOT, assert_trains, run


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


def test_a_c_plugin_gives_python_an_operator(tmp_path):
    plugin = tmp_path / "libcube.so"
    source = ROOT / "capi/examples/operator_plugin.c"
    run("cc", "-std=c99", "-Wall", "-Werror", "-shared", "-fPIC", f"-I{INSTALL}/include", source, "-o", plugin, LIBRARY)
    script = f"""if True:
        import ctypes, ongrad as og
        assert ctypes.CDLL({str(plugin)!r}).register_operators() == 0
        g = og.Graph()
        w = g.variable("w", [1.0, 2.0])
        y = g.add("Cube", [w], domain="com.example").output(0)
        print(*(each.tolist() for each in g.run([y, *g.gradients(y, w)])))"""
    assert run(sys.executable, "-c", script) == "[1.0, 8.0] [3.0, 12.0]\n"
