# Compiles a folder of SPIR-V files into a target, as the function spirv_of in backends/vulkan/driver/shader.h.
function(ongrad_embed_spirv target folder)
  file(GLOB modules CONFIGURE_DEPENDS ${folder}/*.spv)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${modules})
  foreach(module IN LISTS modules)
    cmake_path(GET module STEM name)
    file(READ ${module} bytes HEX)
    string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1," words "${bytes}")
    string(APPEND cases "  static constexpr uint32_t k_${name}[] = {${words}};\n  if (name == \"${name}\") return k_${name};\n")
  endforeach()
  file(CONFIGURE OUTPUT spirv.cc @ONLY CONTENT [[
#include "backends/vulkan/driver/shader.h"

std::span<const uint32_t> ongrad::vulkan::spirv_of(std::string_view name) {
@cases@  return {};
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/spirv.cc)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/spirv.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
