file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
file(GLOB simd_sources CONFIGURE_DEPENDS kernels/simd/*.cc)
list(REMOVE_ITEM sources ${simd_sources})
list(FILTER sources EXCLUDE REGEX "${other_systems_files}")

add_library(ongrad_core STATIC ${sources})
target_include_directories(ongrad_core PUBLIC .)
target_link_libraries(ongrad_core PUBLIC Threads::Threads ${CMAKE_DL_LIBS} PRIVATE ongrad_eigen3 ongrad_json ongrad_protozero)

# Outside the kernels, -O3 would only cost build time and size.
list(FILTER sources EXCLUDE REGEX "/core/kernels/")
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

# See kernels/simd/vector.h for why these take no -m flags.
function(ongrad_simd_target name)
  add_library(ongrad_${name} OBJECT ${simd_sources})
  target_include_directories(ongrad_${name} PRIVATE .)
  target_link_libraries(ongrad_${name} PRIVATE ongrad_highway)
  target_compile_definitions(ongrad_${name} PRIVATE ONGRAD_TARGET=${name} HWY_COMPILE_ONLY_STATIC HWY_DISABLE_PCLMUL_AES
                                                    HWY_DISABLE_F16C ${ARGN})
  target_sources(ongrad_core PRIVATE $<TARGET_OBJECTS:ongrad_${name}>)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  ongrad_simd_target(sse HWY_BASELINE_TARGETS=HWY_SSE4)
  ongrad_simd_target(avx2 HWY_BASELINE_TARGETS=HWY_AVX2)
  ongrad_simd_target(avx512 HWY_BASELINE_TARGETS=HWY_AVX3)
else()
  ongrad_simd_target(neon)
endif()
