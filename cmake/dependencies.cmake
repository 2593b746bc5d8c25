# Every dependency is used as headers alone. An installed copy is preferred; otherwise a pinned release is fetched.
include(FetchContent)

function(ongrad_headers name header folder url sha256)
  find_path(ONGRAD_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name})
  set(include_dir ${ONGRAD_${name}_INCLUDE_DIR})
  if(NOT include_dir)
    message(STATUS "${name} is not installed: fetching ${url}")
    FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${sha256} SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(${name})
    set(include_dir ${${name}_SOURCE_DIR}/${folder})
  endif()
  add_library(ongrad_${name} INTERFACE)
  target_include_directories(ongrad_${name} SYSTEM INTERFACE ${include_dir})
endfunction()

# Each SHA-256 is that of the same archive in Debian 12's source package: eigen3, highway, nlohmann-json3 and protozero.
ongrad_headers(eigen3 Eigen/Core . https://gitlab.com/libeigen/eigen/-/archive/3.4.0/eigen-3.4.0.tar.bz2
               b4c198460eba6f28d34894e3a5710998818515104d6e74e5cc331ce31e46e626)
ongrad_headers(highway hwy/highway.h . https://github.com/google/highway/archive/refs/tags/1.0.3.tar.gz
               566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e)
ongrad_headers(json nlohmann/json.hpp include https://github.com/nlohmann/json/archive/refs/tags/v3.11.2.tar.gz
               d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)
ongrad_headers(protozero protozero/pbf_reader.hpp include
               https://github.com/mapbox/protozero/archive/refs/tags/v1.7.1.tar.gz
               27e0017d5b3ba06d646a3ec6391d5ccc8500db821be480aefd2e4ddc3de5ff99)
# This one is that of conda-forge's recipe for libvulkan-headers.
ongrad_headers(vulkan_headers vulkan/vulkan_core.h include
               https://github.com/KhronosGroup/Vulkan-Headers/archive/refs/tags/vulkan-sdk-1.4.341.0.tar.gz
               d73bc5036b6556b741f6985ff600ca720308c5f2850e4a43ceb498bd3de069e7)

find_package(Threads REQUIRED)
