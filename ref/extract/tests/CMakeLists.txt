xmlassay_add_example(sax_example docs/library.md Callbacks)
add_executable(sax_events sax_events.c)
target_link_libraries(sax_events PRIVATE xmlref_output)
set_target_properties(sax_events PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

xmlassay_add_check(extract_allocations LABEL unit LIBRARIES xmlref_extract
  SOURCES test_allocations.c)
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(file IN LISTS files)
  string(REGEX REPLACE "^test_(.*)[.]py$" "extract_\\1" name ${file})
  xmlassay_add_pytest(${name} LABEL unit FILES ${file})
endforeach()
