function(ongrad_c_program name source)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(${name} PRIVATE -pedantic-errors)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/capi/include)
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

ongrad_c_program(train_example train.c ongrad)
ongrad_c_program(train_dlopen_example train_dlopen.c ${CMAKE_DL_LIBS})

add_library(operator_plugin_example MODULE operator_plugin.c)
set_target_properties(operator_plugin_example PROPERTIES C_VISIBILITY_PRESET default WINDOWS_EXPORT_ALL_SYMBOLS ON)
target_link_libraries(operator_plugin_example PRIVATE ongrad)
