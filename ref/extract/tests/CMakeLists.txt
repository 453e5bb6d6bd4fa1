xmlassay_add_example(sax_example docs/sax.md)
add_executable(sax_events sax_events.c)
target_link_libraries(sax_events PRIVATE xmlref_output)
set_target_properties(sax_events PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

xmlassay_add_check(extract_allocations LABEL unit LIBRARIES xmlref_extract
  SOURCES test_allocations.c)
xmlassay_add_pytest(extract_feeds LABEL unit FILES test_feeds.py)
xmlassay_add_pytest(extract_sax LABEL unit FILES test_sax.py)
xmlassay_add_pytest(extract_select LABEL unit FILES test_select.py)
