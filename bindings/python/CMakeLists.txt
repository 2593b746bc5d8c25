find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(SWIG 4.5 REQUIRED)

set(swig_dir ${PROJECT_SOURCE_DIR}/bindings/swig)
set(include_dir ${PROJECT_SOURCE_DIR}/capi/include)
add_custom_command(
  OUTPUT native_wrap.c
  COMMAND ${SWIG_EXECUTABLE} -python -noproxy -Werror -I${include_dir} -o native_wrap.c ${swig_dir}/python.i
  DEPENDS ${swig_dir}/python.i ${include_dir}/ongrad.h)
set_source_files_properties(native_wrap.c PROPERTIES COMPILE_OPTIONS -Wno-unused-parameter)

add_library(ongrad_python MODULE native_wrap.c ${swig_dir}/python_glue.c)
target_include_directories(ongrad_python PRIVATE ${swig_dir})
target_link_libraries(ongrad_python PRIVATE ongrad Python::Module)
target_compile_definitions(ongrad_python PRIVATE Py_LIMITED_API=0x030B0000)
target_compile_options(ongrad_python PRIVATE -Werror=implicit-function-declaration)
set_target_properties(ongrad_python PROPERTIES OUTPUT_NAME _native PREFIX "" SUFFIX .abi3.so
                                               INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)

install(TARGETS ongrad_python LIBRARY DESTINATION ongrad COMPONENT python EXCLUDE_FROM_ALL)
# One file under the name that the module asks for, since a wheel cannot hold links.
install(PROGRAMS $<TARGET_FILE:ongrad> RENAME $<TARGET_SONAME_FILE_NAME:ongrad> DESTINATION ongrad COMPONENT python
        EXCLUDE_FROM_ALL)
# CMake strips only what it installs as a target.
install(CODE "set(strip \"${CMAKE_STRIP}\")" CODE [[
  if(CMAKE_INSTALL_DO_STRIP AND strip)
    execute_process(COMMAND "${strip}" -S -x "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/ongrad/$<TARGET_SONAME_FILE_NAME:ongrad>"
                    COMMAND_ERROR_IS_FATAL ANY)
  endif()]] COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY ongrad DESTINATION . COMPONENT python EXCLUDE_FROM_ALL PATTERN __pycache__ EXCLUDE)
