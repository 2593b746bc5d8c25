# The Rust crates' part of ./dev, which sources this file.

rust_ops=bindings/rust/src/ops/generated.rs
rust_examples=$root/build/cargo/debug/examples
# Outside the workspace. Its slow test builds it, and runs clippy on it.
example_crates=(examples/lora_embedder/Cargo.toml examples/teach_decoder/Cargo.toml)

# In a function, so that other commands' crates do not inherit the settings.
in_workspace() { CARGO_TARGET_DIR=$root/build/cargo ONGRAD_LIB_DIR=$root/build/install/lib cargo "$1" --quiet "${@:2}"; }

has_rust() {
  local oldest installed
  oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$root/Cargo.toml")
  installed=$(cargo --version | cut -d' ' -f2) && cargo clippy --version && cargo fmt --version &&
    printf '%s\n' "$oldest" "$installed" | sort --version-sort --check
}

has_libclang() { [[ ${LIBCLANG_PATH:-} ]] || compgen -G '/usr/lib/llvm-*/lib/libclang.so'; }

rust_setup() {
  want libclang-dev has_libclang
  want pkg-config command -v pkg-config
  install_missing
  has_rust &>/dev/null && return
  conda_install "$cache/rust" rust
  # Only its tools: the folder also has a C compiler, which must not hide the one that builds the library.
  mkdir -p "$cache/rust/tools"
  ln -sf "$cache"/rust/bin/{cargo,cargo-clippy,cargo-fmt,clippy-driver,rustc,rustdoc,rustfmt} "$cache/rust/tools"
  export PATH=$cache/rust/tools:$PATH
  export "CARGO_TARGET_$(rustc --print host-tuple | tr a-z- A-Z_)_LINKER=cc"
}

generate_rust_ops() { python bindings/codegen/rust_ops.py build/install/lib/libongrad.so; }

rust_generate() {
  generate_rust_ops >build/generated.rs
  cmp -s build/generated.rs "$rust_ops" || cp build/generated.rs "$rust_ops"
  ONGRAD_REGENERATE=1 in_workspace test --package ongrad-sys --test drift
}

rust_test() {
  generate_rust_ops | diff -u "$rust_ops" - || { echo "dev: run ./dev generate" >&2 && exit 1; }
  in_workspace test --workspace --features half,ndarray  # This builds the examples too.
  "$rust_examples/train" examples/fashion_cnn.onnx build/cargo/trained.onnx | grep -E '^loss after [0-9]+ steps: 0\.0'
}

rust_lint() {
  cargo fmt --all --check
  for crate in "${example_crates[@]}"; do cargo fmt --manifest-path "$crate" --check; done
  in_workspace clippy --workspace --all-targets --features half,ndarray -- -D warnings
  RUSTDOCFLAGS='-D warnings' in_workspace doc --workspace --no-deps --features half,ndarray
}

rust_format() {
  cargo fmt --all
  for crate in "${example_crates[@]}"; do cargo fmt --manifest-path "$crate"; done
}

rust_bench() { in_workspace run --release --example step_overhead tests/data/mlp.onnx; }
