# Most of a file's compile time goes on headers and templates that its neighbours share, so a folder compiles as one
# translation unit. Names in anonymous namespaces must therefore differ across a folder.
option(ONGRAD_UNITY "Compile each folder as one translation unit" ON)
set(ONGRAD_EDITED_SOURCES "" CACHE STRING "Sources that compile by themselves, so that the next edit rebuilds quickly")

# Further arguments are sources to leave out.
function(ongrad_unity_build target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ONGRAD_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  list(TRANSFORM ONGRAD_EDITED_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE edited)
  get_target_property(with_windows_macros ${target} SOURCES)
  list(FILTER with_windows_macros INCLUDE REGEX "_windows\\.cc$")
  foreach(source IN LISTS edited with_windows_macros ARGN)
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()
endfunction()
