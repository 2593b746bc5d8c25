# Every dependency is used as headers alone. An installed copy is preferred; otherwise a pinned release is fetched.
include(FetchContent)

function(ongrad_headers name header folder url)
  find_path(ONGRAD_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name})
  set(include_dir ${ONGRAD_${name}_INCLUDE_DIR})
  if(NOT include_dir)
    message(STATUS "${name} is not installed: fetching ${url}")
    FetchContent_Declare(${name} URL ${url} SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(${name})
    set(include_dir ${${name}_SOURCE_DIR}/${folder})
  endif()
  add_library(ongrad_${name} INTERFACE)
  target_include_directories(ongrad_${name} SYSTEM INTERFACE ${include_dir})
endfunction()

ongrad_headers(eigen3 Eigen/Core . https://gitlab.com/libeigen/eigen/-/archive/3.4.0/eigen-3.4.0.tar.gz)
ongrad_headers(highway hwy/highway.h . https://github.com/google/highway/archive/refs/tags/1.0.3.tar.gz)
ongrad_headers(json nlohmann/json.hpp include https://github.com/nlohmann/json/archive/refs/tags/v3.11.2.tar.gz)
ongrad_headers(protozero protozero/pbf_reader.hpp include
               https://github.com/mapbox/protozero/archive/refs/tags/v1.7.1.tar.gz)

find_package(Threads REQUIRED)
