# The portable and cross builds of ./dev, which sources this. A platform has the name that NuGet gives it, and a preset.
platforms=(linux-x64 linux-arm64 win-x64)
headers=$root/build/headers

platforms_setup() {
  [[ $(uname -sm) == "Linux x86_64" ]] || { echo "dev: these builds need x86-64 Linux" >&2 && exit 1; }
  want g++-mingw-w64-x86-64-posix command -v x86_64-w64-mingw32-g++-posix
  want googletest test -d /usr/src/googletest
  install_missing
  conda_install "$cache/linux-x64" gxx_impl_linux-64=12 sysroot_linux-64=2.28 python=3.11
  conda_install "$cache/linux-arm64" gxx_impl_linux-aarch64=14 sysroot_linux-aarch64=2.28
  # They would write their own folder into every binary, as a place to look for libraries.
  sed -i 's/%{!static:-rpath [^}]*}//' "$cache"/linux-{x64,arm64}/lib/gcc/*/*/specs
  export PATH=$PATH:$cache/linux-x64/bin:$cache/linux-arm64/bin
  # The dependencies' headers alone: those of this machine's C library lie beside them.
  mkdir -p "$headers"
  ln -sf /usr/include/{eigen3/Eigen,hwy,nlohmann,protozero,vulkan,vk_video} "$headers"
  export CMAKE_INCLUDE_PATH=$headers
}

build_for() {  # a platform, into build/stage/PLATFORM; and further targets
  local tests=ON
  [[ $1 != linux-x64 ]] || tests=OFF
  cmake --preset "$1" --log-level=WARNING -DONGRAD_BUILD_TESTS=$tests -DONGRAD_GOOGLETEST_SOURCE=/usr/src/googletest \
    --no-warn-unused-cli >/dev/null
  cmake --build "build/$1" --parallel "$(getconf _NPROCESSORS_ONLN)" --target ongrad "${@:2}"
  rm -rf "build/stage/$1"
  cmake --install "build/$1" --component c --strip --prefix "$root/build/stage/$1" >/dev/null
}

emulators_setup() {
  want qemu-user command -v qemu-aarch64
  want wine command -v wine
  want wine64 test -e /usr/lib/wine/wine64
  install_missing
  # Without the overrides, Wine offers to download Mono and Gecko. It names files by the locale.
  export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
  mkdir -p "$WINEPREFIX"
  wineserver --persistent || true  # It may be running. Starting it for each test would take seconds.
  trap 'wineserver --kill' EXIT
  wineboot --init &>/dev/null
}

test_cross_builds() {
  for platform in linux-arm64 win-x64; do
    build_for "$platform" all
    ctest --test-dir "build/$platform" --output-on-failure --parallel "$(getconf _NPROCESSORS_ONLN)"
  done
}
