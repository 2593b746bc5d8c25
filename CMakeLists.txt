cmake_minimum_required(VERSION 3.25)
project(ongrad VERSION 0.1.0 LANGUAGES C CXX)

option(ONGRAD_BUILD_PYTHON "Build the Python package (needs SWIG 4.5)" OFF)
option(ONGRAD_BUILD_STATIC "Build libongrad.a too" OFF)
option(ONGRAD_BUILD_TESTS "Build the C++ tests (needs GoogleTest)" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE})
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

include(cmake/dependencies.cmake)

# No contraction: a result must not depend on which multiply-adds the compiler chose to fuse.
add_compile_options(-Wall -Wextra -ffp-contract=off -fno-math-errno -ffunction-sections -fdata-sections)

add_subdirectory(core)
add_subdirectory(capi)
if(ONGRAD_BUILD_PYTHON)
  add_subdirectory(bindings/python)
endif()
if(ONGRAD_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
