file(GLOB sources CONFIGURE_DEPENDS src/*.cc)

# The tests link these objects too, to count the allocations behind the ABI.
add_library(ongrad_capi OBJECT ${sources})
ongrad_unity_build(ongrad_capi)
target_include_directories(ongrad_capi PUBLIC include)
target_link_libraries(ongrad_capi PUBLIC ongrad_core)
target_compile_definitions(ongrad_capi PRIVATE ONGRAD_VERSION="${PROJECT_VERSION}")
# abidiff reads signatures from the debug information. Without it, a changed one would pass.
target_compile_options(ongrad_capi PRIVATE $<$<CONFIG:Release>:-O2> $<$<AND:$<BOOL:${ONGRAD_BUILD_TESTS}>,$<CONFIG:Release>>:-g>)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/ongrad.h)
file(READ include/ongrad.h header)
string(REGEX MATCH "ONGRAD_ABI_MAJOR = ([0-9]+), ONGRAD_ABI_MINOR = ([0-9]+)" _ "${header}")

add_library(ongrad SHARED)
set_target_properties(ongrad PROPERTIES SOVERSION ${CMAKE_MATCH_1} VERSION ${CMAKE_MATCH_1}.${CMAKE_MATCH_2})
target_link_libraries(ongrad PRIVATE $<BUILD_INTERFACE:ongrad_capi>)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Its own hidden C++ runtime, so that it cannot clash with the host's.
  target_link_options(ongrad PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--exclude-libs,ALL,-z,defs,--gc-sections,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/ongrad.map)
elseif(WIN32)
  target_compile_definitions(ongrad_capi PRIVATE "ONGRAD_API=__declspec(dllexport)")
  target_link_options(ongrad PRIVATE LINKER:--gc-sections)
  # The names that both Microsoft's linker and MinGW's look for.
  set_target_properties(ongrad PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
endif()
set(libraries ongrad)

if(ONGRAD_BUILD_STATIC)
  get_target_property(core_objects ongrad_core SOURCES)
  add_library(ongrad_static STATIC $<TARGET_OBJECTS:ongrad_capi> ${core_objects})
  set_target_properties(ongrad_static PROPERTIES OUTPUT_NAME ongrad LINKER_LANGUAGE CXX)
  add_dependencies(ongrad_static ongrad_core)
  target_link_libraries(ongrad_static INTERFACE $<IF:$<PLATFORM_ID:Darwin>,c++,stdc++> m ${CMAKE_DL_LIBS})
  list(APPEND libraries ongrad_static)
endif()

foreach(library IN LISTS libraries)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  add_library(ongrad::${library} ALIAS ${library})
endforeach()
include(${PROJECT_SOURCE_DIR}/cmake/install.cmake)

add_subdirectory(mpi)
foreach(library IN LISTS libraries)
  add_dependencies(${library} ongrad_mpi)
endforeach()

if(ONGRAD_BUILD_TESTS)
  add_subdirectory(examples)
endif()
