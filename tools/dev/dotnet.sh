# The .NET binding's share of ./dev, which sources this with the core installed in build/install.
dotnet_out=$root/build/dotnet
dotnet_ops=csharp/Ongrad/Graphs/Ops.g.cs
dotnet_tests=csharp/Ongrad.Tests
dotnet_examples=(csharp/FashionCnn csharp/FineTuneResNet)
nunit_package=/usr/share/nupkg/NUnit.2.6.4.nupkg

dotnet_setup() {
  want nupkg-nunit.2.6.4 test -e "$nunit_package"
  install_missing
  if dotnet --list-sdks 2>/dev/null | grep '^8\.' >/dev/null; then
    DOTNET_ROOT=$(dirname "$(readlink -f "$(command -v dotnet)")")
  else
    DOTNET_ROOT=$cache/dotnet/lib/dotnet
    conda_install "$cache/dotnet" dotnet-sdk=8
  fi
  export DOTNET_ROOT PATH=$DOTNET_ROOT:$PATH NUGET_PACKAGES=$dotnet_out/packages
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
  export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_ADD_GLOBAL_TOOLS_TO_PATH=false
  export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false  # No build server stays behind.
  [[ -d $dotnet_out/nunit ]] || python -m zipfile -e "$nunit_package" "$dotnet_out/nunit"
}

dotnet_print_ops() { python bindings/codegen/csharp_ops.py build/install/lib/libongrad.so; }

dotnet_generate() {
  mkdir -p "$dotnet_out"
  dotnet_print_ops >"$dotnet_out/Ops.g.cs"
  mv "$dotnet_out/Ops.g.cs" "$dotnet_ops"
}

dotnet_in() { (cd "$1" && dotnet "${@:2}"); }  # There, global.json chooses the SDK.

dotnet_shim() {  # the folders of an installed library, of the build and of the result; and options for CMake
  cmake -S csharp/native -B "$2" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$1" \
    -DSWIG_EXECUTABLE="$(command -v swig)" --no-warn-unused-cli "${@:4}" >/dev/null
  cmake --build "$2"
  cmake --install "$2" --strip --prefix "$3" >/dev/null
}

dotnet_build() {  # the shim, the library, the tests and the examples, with the analyzers' warnings as errors
  dotnet_setup
  dotnet_shim "$root/build/install" "$dotnet_out/shim" "$dotnet_out/native"
  dotnet_in "$dotnet_tests" build -v:quiet -clp:NoSummary
  local example
  for example in "${dotnet_examples[@]}"; do
    dotnet_in "$example" build --no-dependencies -v:quiet -clp:NoSummary
  done
}

dotnet_pack() {  # into the folder feed build/dotnet/feed
  dotnet_build
  rm -rf "$dotnet_out/feed"
  dotnet_in csharp/Ongrad pack --no-build -v:quiet
}

dotnet_try_package() (  # A new app outside the checkout. Its own package cache can hold no stale Ongrad.
  app=$(mktemp -d)
  trap 'rm -rf "$app"' EXIT
  cp csharp/sample/{Program.cs,Train.csproj} csharp/{global.json,nuget.config} "$app"
  NUGET_PACKAGES=$app/.packages dotnet_in "$app" build -v:quiet -clp:NoSummary -warnaserror \
    -p:AnalysisLevel=8-recommended --source "$dotnet_out/feed" -o bin
  "$app/bin/Train" examples/fashion_cnn.onnx "$app/trained.onnx" | grep -E '^loss after [0-9]+ steps: 0\.0'
  test -s "$app/trained.onnx"
)

dotnet_test() {
  dotnet_print_ops | diff -u "$dotnet_ops" - || { echo "dev: run ./dev generate" >&2 && exit 1; }
  dotnet_pack
  "$dotnet_out/tests/Ongrad.Tests"
  dotnet_try_package
}

dotnet_lint() {
  dotnet_build
  dotnet_in csharp format whitespace --folder --verify-no-changes
}

dotnet_format() {
  dotnet_setup
  dotnet_in csharp format whitespace --folder
}

dotnet_bench() {
  dotnet_build
  "$dotnet_out/tests/Ongrad.Tests" bench
}
