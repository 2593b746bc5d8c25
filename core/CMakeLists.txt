add_library(ongrad_core STATIC)
set_target_properties(ongrad_core PROPERTIES LINKER_LANGUAGE CXX)
target_include_directories(ongrad_core PUBLIC .)
target_link_libraries(ongrad_core PUBLIC Threads::Threads ${CMAKE_DL_LIBS})

# Compiles some folders into ongrad_core, as the target ongrad_${name}. Further arguments are the libraries that it uses.
function(ongrad_core_folder name folders)
  list(TRANSFORM folders APPEND /*.cc OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "${other_systems_files}")
  add_library(ongrad_${name} OBJECT ${sources})
  ongrad_unity_build(ongrad_${name})
  target_include_directories(ongrad_${name} PRIVATE .)
  target_link_libraries(ongrad_${name} PRIVATE Threads::Threads ${ARGN})
  if(NOT folders MATCHES ^backends)  # Outside the kernels, -O3 would only cost build time and size.
    target_compile_options(ongrad_${name} PRIVATE $<$<CONFIG:Release>:-O2>)
  endif()
  # Optimizing instrumented code takes longer than the tests spend in it, except in the kernels and under a fuzzer.
  if(ONGRAD_SANITIZERS STREQUAL "address,undefined" AND NOT folders MATCHES "^(backends|base)")
    target_compile_options(ongrad_${name} PRIVATE -O0)
  endif()
  target_sources(ongrad_core PRIVATE $<TARGET_OBJECTS:ongrad_${name}>)
endfunction()

# See backends/cpu/simd/vector.h for why these take no -m flags.
function(ongrad_simd_target name)
  ongrad_core_folder(${name} backends/cpu/simd ongrad_highway)
  target_compile_definitions(ongrad_${name} PRIVATE ONGRAD_TARGET=${name} HWY_COMPILE_ONLY_STATIC HWY_DISABLE_PCLMUL_AES
                                                    HWY_DISABLE_F16C ${ARGN})
endfunction()

foreach(folder ops edits model train primitives quant graph source building distributed)
  ongrad_core_folder(${folder} ${folder})
endforeach()
# Small folders share a translation unit, since each unit parses the standard library again.
ongrad_core_folder(plan "records;program;plan")
ongrad_core_folder(learning "losses;optimizers;data")
ongrad_core_folder(base base ongrad_json ongrad_eigen3)
ongrad_core_folder(onnx onnx ongrad_protozero)

set(cpu_folders attention conv elementwise gemm movement recurrence reduce)
list(TRANSFORM cpu_folders PREPEND backends/cpu/)
ongrad_core_folder(cpu "backends/cpu;${cpu_folders}")
ongrad_core_folder(reference backends/cpu/reference ongrad_eigen3)

ongrad_core_folder(vulkan "backends;backends/vulkan;backends/vulkan/driver;backends/vulkan/kernels" ongrad_vulkan_headers)
# Vulkan's structs have many fields whose zero is meant.
target_compile_options(ongrad_vulkan PRIVATE $<$<CONFIG:Release>:-O2> -Wno-missing-field-initializers)
ongrad_embed_spirv(ongrad_vulkan backends/vulkan/spirv)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  ongrad_simd_target(sse HWY_BASELINE_TARGETS=HWY_SSE4)
  ongrad_simd_target(avx2 HWY_BASELINE_TARGETS=HWY_AVX2)
  ongrad_simd_target(avx512 HWY_BASELINE_TARGETS=HWY_AVX3)
else()
  ongrad_simd_target(neon)
endif()
