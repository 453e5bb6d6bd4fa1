# The example is compiled from the manual itself.
set(page ${PROJECT_SOURCE_DIR}/docs/sax.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX MATCH "```c\n([^`]*)```" found "${text}")
file(CONFIGURE OUTPUT sax_example.c CONTENT "@CMAKE_MATCH_1@" @ONLY)

add_executable(sax_example ${CMAKE_CURRENT_BINARY_DIR}/sax_example.c)
add_executable(sax_events sax_events.c)
foreach(program sax_example sax_events)
  target_link_libraries(${program} PRIVATE xmlref_output)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()

xmlassay_add_pytest(extract_feeds LABEL unit FILES test_feeds.py)
xmlassay_add_pytest(extract_sax LABEL unit FILES test_sax.py)
xmlassay_add_pytest(extract_select LABEL unit FILES test_select.py)
