find_package(GTest REQUIRED)
include(GoogleTest)

function(ongrad_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE GTest::gtest_main ${ARGN})
  target_compile_options(${folder}_tests PRIVATE -O1)
  gtest_discover_tests(${folder}_tests WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

ongrad_tests(core ongrad_core)
ongrad_tests(capi ongrad_capi)
ongrad_tests(dlopen ${CMAKE_DL_LIBS})
target_include_directories(dlopen_tests PRIVATE ${PROJECT_SOURCE_DIR}/capi/include)
target_compile_definitions(dlopen_tests PRIVATE ONGRAD_LIBRARY="$<TARGET_FILE:ongrad>")
add_dependencies(dlopen_tests ongrad)

ongrad_c_program(scenario scenario/scenario.c ongrad)
