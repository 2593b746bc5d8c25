# SWIG's shim and its C#, built against an installed Ongrad. Installing puts the two libraries side by side.
cmake_minimum_required(VERSION 3.25)
project(ongrad_csharp C)

find_package(ongrad REQUIRED)
find_package(SWIG 4.1 REQUIRED)

set(interface ${PROJECT_SOURCE_DIR}/../../bindings/swig/csharp.i)
get_target_property(headers ongrad::ongrad INTERFACE_INCLUDE_DIRECTORIES)
add_custom_command(
  OUTPUT shim.c Native.cs
  COMMAND ${SWIG_EXECUTABLE} -csharp -Werror -namespace Ongrad.Interop -dllimport ongrad_csharp
          -DSWIG_CSHARP_NO_EXCEPTION_HELPER -DSWIG_CSHARP_NO_STRING_HELPER -I${headers}
          -outfile Native.cs -o shim.c ${interface}
  DEPENDS ${interface} ${headers}/ongrad.h)

add_library(ongrad_csharp MODULE shim.c)
target_link_libraries(ongrad_csharp PRIVATE ongrad::ongrad)
set_target_properties(ongrad_csharp PROPERTIES C_VISIBILITY_PRESET hidden INSTALL_RPATH $ORIGIN)
install(TARGETS ongrad_csharp DESTINATION .)
if(WIN32)
  set_target_properties(ongrad_csharp PROPERTIES PREFIX "")
  install(FILES $<TARGET_FILE:ongrad::ongrad> DESTINATION .)
  return()
endif()

foreach(mpi openmpi mpich)
  install(FILES $<TARGET_FILE_DIR:ongrad::ongrad>/libongrad_${mpi}.so DESTINATION . OPTIONAL)
endforeach()
# A package cannot hold links, so the library takes the name that the shim asks for.
install(FILES $<TARGET_FILE:ongrad::ongrad> DESTINATION . RENAME $<TARGET_SONAME_FILE_NAME:ongrad::ongrad>)
