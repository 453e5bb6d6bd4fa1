# vector.c once more, with no machine instructions, for a test to compare with the others.
add_library(xmlref_scan_portable OBJECT ../support/vector.c)
target_compile_definitions(xmlref_scan_portable PRIVATE XMLREF_PORTABLE SCANNER=portable_scanner)
target_link_libraries(xmlref_scan_portable PRIVATE xmlref_core)

xmlassay_add_check(ref_unit LABEL unit LIBRARIES xmlref_properties xmlref_scan_portable
  SOURCES main.c test_bombs.c test_containers.c test_errors.c test_properties.c test_scan.c
          test_streaming.c growth/shapes.c)
target_link_libraries(ref_unit PRIVATE xmlref_core_headers)
target_compile_definitions(ref_unit PRIVATE ${core_definitions})

add_executable(growth growth/main.c)
target_link_libraries(growth PRIVATE html_properties)
set_target_properties(growth PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
# Valgrind cannot run a program that has a sanitizer, so that build only checks its memory.
if(XMLASSAY_SANITIZE)
  xmlassay_add_pytest(growth LABEL unit
    FILES growth/test_growth.py::test_each_shape_is_as_well_formed_as_it_says)
else()
  xmlassay_add_pytest(growth LABEL unit FILES growth/test_growth.py)
endif()

add_executable(ref_invariants invariants.c)
target_link_libraries(ref_invariants PRIVATE xmlref_properties)
set_target_properties(ref_invariants PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

xmlassay_add_pytest(ref_commands LABEL unit
  FILES test_commands.py test_encodings.py test_recovery.py)
xmlassay_add_pytest(ref_xmlconf LABEL conformance FILES test_xmlconf.py NEEDS XMLASSAY_XMLCONF)
xmlassay_add_pytest(ref_feed_encodings LABEL conformance FILES test_feed_encodings.py
  NEEDS XMLASSAY_FEED_ENCODINGS)
xmlassay_add_pytest(ref_check LABEL unit FILES test_check.py)
xmlassay_add_pytest(ref_platform LABEL unit FILES test_platform.py)
# A sanitizer adds symbols of its own.
if(NOT XMLASSAY_SANITIZE)
  xmlassay_add_pytest(shared_library LABEL unit FILES test_shared_library.py)
endif()
xmlassay_add_example(pull_example docs/library.md "Pulling events")
xmlassay_add_pytest(manual LABEL unit FILES test_manual.py)
