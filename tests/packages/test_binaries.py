"""What the packaged binaries need of a machine, and that those for other platforms train under an emulator."""

import re

import pytest
from packages import PLATFORMS, assert_trained, unpack, unpack_c
from programs import MODEL, ROOT, run

LARGEST_LIBRARY = 10_000_000
NEWEST_GLIBC = (2, 28)
GLIBC = r"lib(c|m|dl|pthread|rt)\.so\.\d|ld-linux.*"
LINUX_PACKAGES = ["*.whl", "*.nupkg", "*-linux-x64.tar.gz", "*-linux-arm64.tar.gz"]
DECLARED = set(re.findall(r"^ONGRAD_API [^(]*\b(ongrad_\w+)\(", (ROOT / "capi/include/ongrad.h").read_text(), re.M))


def library_in(folder):
    (library,) = {path.resolve() for pattern in ("libongrad.so*", "ongrad.dll") for path in folder.rglob(pattern)}
    return library


def describe_dll(path):
    return run("x86_64-w64-mingw32-objdump", "--private-headers", path)


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_library_is_small_and_nuget_has_the_same(platform, tmp_path):
    library = library_in(unpack_c(platform, tmp_path / "c"))
    assert library.stat().st_size <= LARGEST_LIBRARY
    native = unpack("*.nupkg", tmp_path / "nuget") / "runtimes" / platform / "native"
    assert library_in(native).read_bytes() == library.read_bytes()
    assert len(list(native.glob("*ongrad_csharp.*"))) == 1


def test_the_wheels_library_is_small(tmp_path):
    assert library_in(unpack("*.whl", tmp_path)).stat().st_size <= LARGEST_LIBRARY


@pytest.mark.parametrize("pattern", LINUX_PACKAGES)
def test_linux_binaries_need_only_an_old_glibc(pattern, tmp_path):
    binaries = list(unpack(pattern, tmp_path).rglob("*.so*"))
    assert binaries
    for binary in binaries:
        described = run("readelf", "--wide", "--dynamic", "--version-info", binary)
        for version in re.findall(r"Name: GLIBC_([\d.]+)", described):
            assert tuple(map(int, version.split("."))) <= NEWEST_GLIBC, binary
        if "mpi" not in binary.name:
            for needed in re.findall(r"NEEDED.*\[(.*)\]", described):
                assert re.fullmatch(GLIBC + r"|libongrad\.so.*", needed), binary
        for folders in re.findall(r"R(?:UN)?PATH.*\[(.*)\]", described):
            assert all(folder.startswith(("$ORIGIN", "/usr/lib/")) for folder in folders.split(":")), binary


@pytest.mark.parametrize("pattern", ["*.whl", "*.nupkg", "*-linux-x64.tar.gz"])
def test_packages_for_x86_64_linux_carry_both_mpi_plugins(pattern, tmp_path):
    plugins = {path.name for path in unpack(pattern, tmp_path).rglob("*mpi*.so")}
    assert plugins == {"libongrad_openmpi.so", "libongrad_mpich.so"}


def test_the_dlls_need_only_windows_and_export_the_header(tmp_path):
    native = unpack("*.nupkg", tmp_path) / "runtimes/win-x64/native"
    library, shim = (describe_dll(native / name) for name in ("ongrad.dll", "ongrad_csharp.dll"))
    assert set(re.findall(r"DLL Name: (.*)", library)) == {"KERNEL32.dll", "msvcrt.dll"}
    assert set(re.findall(r"DLL Name: (.*)", shim)) == {"KERNEL32.dll", "msvcrt.dll", "ongrad.dll"}
    assert set(re.findall(r"^\t\[ *\d+\] (\w+)$", library, re.M)) == DECLARED


@pytest.mark.parametrize("pattern", [*LINUX_PACKAGES, "*.zip"])
def test_binaries_come_with_their_notices(pattern, tmp_path):
    (notices,) = unpack(pattern, tmp_path).rglob("THIRD-PARTY-NOTICES.txt")
    assert all(name in notices.read_text() for name in ("eigen", "hwy", "nlohmann", "protozero"))


def test_the_arm_archive_trains_under_qemu(tmp_path):
    archive, compiler = unpack_c("linux-arm64", tmp_path / "c"), "aarch64-conda-linux-gnu-gcc"
    run(
        compiler, "examples/train.c", "-Iinclude", "-Llib", "-longrad", "-Wl,-rpath,$ORIGIN/lib", "-otrain", cwd=archive
    )
    sysroot = run(compiler, "-print-sysroot").strip()
    run("qemu-aarch64", "-L", sysroot, archive / "train", MODEL, tmp_path / "trained.onnx")
    assert_trained(tmp_path / "trained.onnx")


@pytest.mark.parametrize("example", ["train", "train_dlopen"])
def test_the_windows_archive_trains_under_wine(example, tmp_path):
    archive = unpack_c("win-x64", tmp_path / "c")
    linked, loaded = (["lib/ongrad.lib"], []) if example == "train" else ([], ["ongrad.dll"])
    run("x86_64-w64-mingw32-gcc-posix", f"examples/{example}.c", "-Iinclude", *linked, "-obin/train.exe", cwd=archive)
    run("wine", "bin/train.exe", *loaded, "examples/fashion_cnn.onnx", "trained.onnx", cwd=archive)
    assert_trained(archive / "trained.onnx")
