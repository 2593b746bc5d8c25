# `./dev package`, which sources this after platforms.sh and the bindings' scripts.
dist=$root/dist
stage=$root/build/stage
version=$(sed -n 's/^project(ongrad VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")

write_notices() {  # The binaries contain code of these, and their licences ask for a notice.
  for package in libeigen3-dev libhwy-dev nlohmann-json3-dev libprotozero-dev libvulkan-dev mingw-w64-common; do
    printf '==== %s ====\n\n' "${package%-dev}"
    cat "/usr/share/doc/$package/copyright"
    echo
  done >"$stage/THIRD-PARTY-NOTICES.txt"
}

package_c() {  # a platform
  local name=ongrad-$version-$1
  rm -rf "${stage:?}/$name"
  cp -a "$stage/$1" "$stage/$name"
  mkdir -p "$stage/$name/examples"
  cp capi/examples/*.[ch] examples/fashion_cnn.onnx "$stage/$name/examples"
  cp LICENSE "$stage/THIRD-PARTY-NOTICES.txt" "$stage/$name"
  if [[ $1 == win-* ]]; then
    (cd "$stage" && python -m zipfile -c "$dist/$name.zip" "$name")
  else
    tar -C "$stage" --owner=0 --group=0 -czf "$dist/$name.tar.gz" "$name"
  fi
}

package_python() {
  local wheel=$stage/wheel
  rm -rf "$wheel"
  python -m build --quiet --sdist --outdir "$dist"
  # With the oldest Python that it serves. At this depth of folder, the compiler's cache has all of the library.
  CMAKE_TOOLCHAIN_FILE=$root/cmake/toolchains/linux-x64.cmake "$cache/linux-x64/bin/python" -m pip wheel -q --no-deps \
    --disable-pip-version-check -C build-dir=build/wheel -w "$wheel" .
  wheel unpack -d "$wheel" "$wheel"/*.whl >/dev/null
  cp "$stage/THIRD-PARTY-NOTICES.txt" "$wheel/ongrad-$version"/*.dist-info/licenses
  sed -i 's/linux_x86_64/manylinux_2_28_x86_64/' "$wheel/ongrad-$version"/*.dist-info/WHEEL
  wheel pack -d "$dist" "$wheel/ongrad-$version" >/dev/null
}

package_dotnet() {
  rm -rf "$stage/runtimes"
  for platform in "${platforms[@]}"; do
    dotnet_shim "$stage/$platform" "$root/build/shim-$platform" "$stage/runtimes/$platform/native" \
      --toolchain "$root/cmake/toolchains/$platform.cmake"
  done
  dotnet_in csharp/Ongrad pack -v:quiet -o "$dist" -p:Stage="$stage/" -p:NativeSource="$root/build/shim-linux-x64/Native.cs"
}

package_rust() {  # from a copy of the workspace, in which ongrad-sys has the library's sources
  local copy=$stage/crates
  rm -rf "$copy"
  mkdir -p "$copy/rust-sys/source"
  git ls-files Cargo.toml rust-sys bindings/rust docs/rust.md | xargs cp --parents -t "$copy"
  git ls-files CMakeLists.txt cmake core capi | xargs cp --parents -t "$copy/rust-sys/source"
  for crate in rust-sys bindings/rust; do cp LICENSE "$copy/$crate"; done
  (cd "$copy" && cargo package --quiet --workspace --no-verify --exclude-lockfile --target-dir target)
  cp "$copy"/target/package/*.crate "$dist"
}

package_all() {
  rm -rf "$dist"
  mkdir -p "$dist" "$stage"
  write_notices
  for platform in "${platforms[@]}"; do
    build_for "$platform"
    package_c "$platform"
  done
  package_python
  package_dotnet
  package_rust
}
