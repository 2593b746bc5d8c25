# The shaders of ./dev, and its tests on a Vulkan device. ./dev sources this.
vulkan=$cache/vulkan
spirv=core/backends/vulkan/spirv
amd_driver=/usr/share/vulkan/icd.d/radeon_icd.$(uname -m).json
# The files of tests/python that also run on a device. The others add little, or assert which of the CPU's kernels ran.
device_pytests=(test_{operators,training,checkpoints,graph_training,half_precision,host_operators,lora,packed_weights,quant,recomputation}.py)

vulkan_setup() {  # Debian's lavapipe cuts long loops short. The compiler is pinned, since its output is committed.
  conda_install "$vulkan" mesa-lavapipe=26.2.3 vulkan-validation-layers=1.4.341 glslang=16.6.0
}

device_setup() {
  want mesa-vulkan-drivers test -e "$amd_driver"
  install_missing
  vulkan_setup
}

compile_shaders() { python tools/compile_shaders.py "$vulkan/bin/glslang" "$1"; }

with_driver() { VK_DRIVER_FILES=$1 VK_ICD_FILENAMES=$1 "${@:2}"; }
with_lavapipe() { with_driver "$vulkan/share/vulkan/icd.d/lvp_icd.$(uname -m).json" "$@"; }
on_software() { ONGRAD_DEVICE=software with_lavapipe "$@"; }

validated() {  # The first error that the layers find ends the process.
  mkdir -p build/layers
  ln -sf "$vulkan"/lib/{libVkLayer_khronos_validation.so,libstdc++.so.6} build/layers  # The system's is too old for them.
  LD_LIBRARY_PATH=$root/build/layers VK_LAYER_PATH=$vulkan/share/vulkan/explicit_layer.d \
    VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LAYER_REPORT_FLAGS=error \
    VK_LAYER_DEBUG_ACTION=VK_DBG_LAYER_ACTION_LOG_MSG,VK_DBG_LAYER_ACTION_BREAK "$@"
}

device_gtests() { (cd tests && "${@:2}" --gtest_brief=1 --gtest_filter="$1"); }  # a filter, and the program

check_spills() {
  RADV_FORCE_FAMILY=navi21 RADV_DEBUG=shaderstats,nocache with_driver "$amd_driver" \
    device_gtests 'Compiling.*' "$root/build/dev/tests/device_tests" &>build/amd.log || { cat build/amd.log && exit 1; }
  grep -q '^Spilled VGPRs: 0' build/amd.log && ! grep -E '^(Spilled .GPRs|Scratch size): [1-9]' build/amd.log ||
    { echo "dev: a tile spills registers on AMD's cards; see build/amd.log" >&2 && exit 1; }
}

test_on_device() {
  rm -rf build/spirv
  compile_shaders build/spirv
  diff -r "$spirv" build/spirv || { echo "dev: run ./dev generate" >&2 && exit 1; }
  check_spills
  local program=$root/build/dev/tests/device_tests
  # The loader goes on in silence without a layer that it cannot load.
  VK_LOADER_DEBUG=layer on_software validated device_gtests 'Adapters.*' "$program" &>build/layers.log
  grep -q 'Inserted device layer "VK_LAYER_KHRONOS_validation"' build/layers.log || { cat build/layers.log && exit 1; }
  VK_LAYER_VALIDATE_SYNC=1 on_software validated device_gtests '-Compiling.*' "$program"
  # Here the layers check every address that a shader uses. The integers' many chains would double the time.
  VK_LAYER_GPUAV_ENABLE=1 VK_LAYER_GPUAV_SAFE_MODE=1 VK_LAYER_VALIDATE_CORE=0 \
    on_software validated device_gtests 'Kernels.*:-*Integers*' "$program"
  # A software device's copy of the weights would count as the process's memory.
  VK_LAYER_VALIDATE_SYNC=1 on_software validated pytest -q -k 'not held_about_once' tests/device "${device_pytests[@]/#/tests/python/}"
}

test_only_device() {
  want_for_tests
  configure demo test
  device_setup
  build all
  test_on_device
}

test_device_under_wine() {  # Wine's Vulkan needs a display.
  want xvfb command -v xvfb-run
  want xauth command -v xauth
  device_setup
  wineserver --kill  # The one that runs has none.
  wineserver --wait
  on_software device_gtests '-Compiling.*' xvfb-run -a wine "$root/build/win-x64/tests/device_tests.exe"
}

bench_gpu() {  # It installs nothing where build/gpu has come from another machine.
  if [[ -d build/dev || ! -d build/gpu ]]; then
    configure demo
    build device_tests
    rm -rf build/gpu
    cp -r build/python build/gpu
    cp build/dev/tests/device_tests build/gpu
    strip build/gpu/device_tests build/gpu/ongrad/*.so*
  fi
  local python=$peers/bin/python
  [[ -x $python ]] || python=$(PATH=${PATH#"$venv/bin:"} command -v python3)
  export ONGRAD_DEVICE=${ONGRAD_DEVICE:-gpu} PYTHONPATH=$root/build/gpu
  device_gtests '-Compiling.*' "$root/build/gpu/device_tests"
  "$python" tests/bench/gpu.py "$@"
}
