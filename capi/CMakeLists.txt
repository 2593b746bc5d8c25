include(GNUInstallDirs)
file(GLOB sources CONFIGURE_DEPENDS src/*.cc)

# The tests link these objects too, to count the allocations behind the ABI.
add_library(ongrad_capi OBJECT ${sources})
target_include_directories(ongrad_capi PUBLIC include)
target_link_libraries(ongrad_capi PUBLIC ongrad_core)
target_compile_definitions(ongrad_capi PRIVATE ONGRAD_VERSION="${PROJECT_VERSION}")
target_compile_options(ongrad_capi PRIVATE $<$<CONFIG:Release>:-O2>)

add_library(ongrad SHARED)
target_include_directories(ongrad PUBLIC include)
target_link_libraries(ongrad PRIVATE ongrad_capi)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Its own hidden C++ runtime, so that it cannot clash with the host's.
  target_link_options(ongrad PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--exclude-libs,ALL,-z,defs,--gc-sections,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/ongrad.map)
endif()

install(TARGETS ongrad LIBRARY COMPONENT c)
install(FILES include/ongrad.h TYPE INCLUDE COMPONENT c)

if(ONGRAD_BUILD_TESTS)
  add_executable(train_example examples/train.c)
  set_target_properties(train_example PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(train_example PRIVATE -pedantic-errors)
  target_link_libraries(train_example PRIVATE ongrad)
endif()
