# The component "c": the headers, the targets in `libraries`, a CMake package and a pkg-config file.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME c)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/ongrad)

install(TARGETS ${libraries} EXPORT ongrad INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/capi/include/ TYPE INCLUDE)

install(EXPORT ongrad NAMESPACE ongrad:: FILE ongrad-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(ongrad-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ongrad-config-version.cmake DESTINATION ${package_dir})

# Relative to the file itself, so that `cmake --install --prefix` and a moved tree both work.
file(RELATIVE_PATH pc_include_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/ongrad.pc.in ongrad.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ongrad.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
