set(ONGRAD_GOOGLETEST_SOURCE "" CACHE PATH "GoogleTest's sources, for a target that has no installed copy")
if(ONGRAD_GOOGLETEST_SOURCE)
  set(BUILD_GMOCK OFF CACHE BOOL "")
  set(INSTALL_GTEST OFF CACHE BOOL "")
  add_subdirectory(${ONGRAD_GOOGLETEST_SOURCE} googletest EXCLUDE_FROM_ALL)
else()
  find_package(GTest REQUIRED)
endif()
include(GoogleTest)

# The largest cases would take minutes, so the tests sample them.
if(ONGRAD_SANITIZERS OR CMAKE_CROSSCOMPILING_EMULATOR MATCHES qemu)
  add_compile_definitions(ONGRAD_SLOW_BUILD)
endif()

# These allow no new thread after a fork.
if(ONGRAD_SANITIZERS STREQUAL thread OR CMAKE_CROSSCOMPILING_EMULATOR MATCHES qemu)
  set_source_files_properties(capi/host_posix_test.cc core/thread_pool_test.cc
                              PROPERTIES COMPILE_DEFINITIONS ONGRAD_NO_THREAD_AFTER_FORK)
endif()

function(ongrad_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  list(FILTER sources EXCLUDE REGEX "${other_systems_files}")
  add_executable(${folder}_tests ${sources})
  ongrad_unity_build(${folder}_tests capi/allocation_counter.cc)  # Its operator new must not be inlined.
  target_link_libraries(${folder}_tests PRIVATE GTest::gtest_main ${ARGN})
  target_compile_options(${folder}_tests PRIVATE -O1)
  if(folder STREQUAL device)  # These need a driver, and run in one process, which compiles each shader once.
    return()
  endif()
  gtest_discover_tests(${folder}_tests WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       DISCOVERY_TIMEOUT 60)
endfunction()

ongrad_tests(core ongrad_core)
ongrad_tests(capi ongrad_capi)
if(ONGRAD_SANITIZERS STREQUAL thread)
  target_compile_definitions(capi_tests PRIVATE ONGRAD_THREADS_SANITIZED)
endif()
ongrad_tests(device ongrad_capi ongrad_vulkan_headers)
add_subdirectory(fuzz)
if(NOT WIN32)
  target_link_options(capi_tests PRIVATE LINKER:--wrap=fopen,--wrap=fwrite,--wrap=fflush,--wrap=fsync)
  ongrad_tests(dlopen ${CMAKE_DL_LIBS})
  target_include_directories(dlopen_tests PRIVATE ${PROJECT_SOURCE_DIR}/capi/include)
  target_compile_definitions(dlopen_tests PRIVATE ONGRAD_LIBRARY="$<TARGET_FILE:ongrad>")
  add_dependencies(dlopen_tests ongrad)
endif()

ongrad_c_program(scenario scenario/scenario.c ongrad)
