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

add_test(NAME CExample.Trains COMMAND train_example ${PROJECT_SOURCE_DIR}/examples/fashion_cnn.onnx trained.onnx)
set_tests_properties(CExample.Trains PROPERTIES PASS_REGULAR_EXPRESSION "loss after 30 steps: 0\\.0")
