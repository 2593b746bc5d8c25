# `./dev test`, which sources this after the bindings' scripts.
declare -A background=()  # the name of each stage that runs, by its process group

# Runs a stage at a low priority, so that it takes the cores that the stages in the foreground leave idle.
in_background() {
  mkdir -p build/logs
  set -m
  (
    set +m
    renice -n 19 -p "$BASHPID" >/dev/null
    "$1"
  ) </dev/null &>"build/logs/$1.log" &
  set +m
  background[$!]=$1
  trap 'for group in "${!background[@]}"; do kill -- "-$group" 2>/dev/null || true; done' EXIT
}

wait_for_background() {
  local failed=()
  for group in "${!background[@]}"; do
    wait "$group" || failed+=("${background[$group]}")
    cat "build/logs/${background[$group]}.log"
    unset "background[$group]"
  done
  ((${#failed[@]} == 0)) || { echo "dev: these stages failed: ${failed[*]}" >&2 && exit 1; }
}

want_for_tests() {
  want_mpi
  want libmpich-dev pkg-config mpich
  want mpich command -v mpirun.mpich
  want locales test -e /usr/share/i18n/locales/tr_TR
}

ctest_sanitized() {  # a preset, and options for ctest
  ctest --test-dir "build/$1" --output-on-failure --parallel "$(getconf _NPROCESSORS_ONLN)" --exclude-regex dlopen_tests "${@:2}"
}

test_under_asan() {
  build_sanitized asan "${fuzzers[@]/%/_fuzzer}"
  ctest_sanitized asan "$@"
}

check_generated() {
  generate_from_registry
  for file in "${generated[@]}"; do
    diff -u "$file" "build/${file##*/}" || { echo "dev: run ./dev generate" >&2 && exit 1; }
  done
}

test_only_core() {
  want_for_tests
  configure
  build all
  ctest --preset dev --parallel "$(getconf _NPROCESSORS_ONLN)" "$@"
}

test_only_sanitized() {
  want_for_tests
  configure
  test_under_asan "$@"
}

test_only_python() {  # tests/languages also needs the programs of Rust and .NET.
  want_for_tests
  configure demo test
  build
  pytest -q --ignore tests/languages "$@"
}

test_binding() {
  configure
  "$1_setup"
  device_setup
  build
  with_lavapipe "$1_test"
}
test_only_rust() { test_binding rust; }
test_only_dotnet() { test_binding dotnet; }

test_everything() {
  # Every install comes before the stages part, since apt and pip each allow one at a time.
  want_linters
  want_sanitizers
  want_for_tests
  want abigail-tools command -v abidiff
  if [[ $* == --slow ]]; then
    want fortunes test -e /usr/share/games/fortunes/science
    want dataset-fashion-mnist test -d /usr/share/datasets/fashion-mnist
  fi
  configure demo test lint
  in_rust_and_dotnet setup
  device_setup
  if [[ $* == --slow ]]; then
    pip_install slow
    install_exporters
  fi

  if [[ $* == --slow ]]; then in_background tidy_each_file; else in_background tidy; fi
  in_background test_under_asan
  build all
  check_generated
  ctest --preset dev
  with_lavapipe in_rust_and_dotnet test
  lint_but_tidy
  if [[ $* == --slow ]]; then pytest -q -m ''; else pytest -q; fi
  test_on_device
  wait_for_background
  if [[ $* == --slow ]]; then
    build_sanitized tsan
    ctest_sanitized tsan
  fi
}
