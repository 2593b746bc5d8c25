# One plug-in for each MPI that is installed. They lie beside the library, where it looks for them.
find_package(PkgConfig QUIET)
add_custom_target(ongrad_mpi)

function(ongrad_mpi_plugin name package)
  pkg_check_modules(${name} QUIET IMPORTED_TARGET ${package})
  if(NOT ${name}_FOUND)
    return()
  endif()
  add_library(ongrad_${name} MODULE plugin.c)
  target_link_libraries(ongrad_${name} PRIVATE PkgConfig::${name})
  set_target_properties(ongrad_${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/..
                                                  INSTALL_RPATH_USE_LINK_PATH ON)
  add_dependencies(ongrad_mpi ongrad_${name})
  install(TARGETS ongrad_${name} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT c)
  install(TARGETS ongrad_${name} LIBRARY DESTINATION ongrad COMPONENT python EXCLUDE_FROM_ALL)
endfunction()

if(PkgConfig_FOUND AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
  ongrad_mpi_plugin(openmpi ompi-c)
  ongrad_mpi_plugin(mpich mpich)
endif()
