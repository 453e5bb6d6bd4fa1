# How a folder adds its tests. Labels are unit, conformance, differential and fuzz.
pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

# xmlassay_add_check(NAME LABEL label SOURCES file... LIBRARIES target...)
function(xmlassay_add_check name)
  cmake_parse_arguments(PARSE_ARGV 1 TEST "" LABEL "SOURCES;LIBRARIES")
  add_executable(${name} ${TEST_SOURCES})
  target_link_libraries(${name} PRIVATE ${TEST_LIBRARIES} PkgConfig::CHECK)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/ref/tests) # for suites.h
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS ${TEST_LABEL})
endfunction()

# xmlassay_add_pytest(NAME LABEL label FILES path... [NEEDS variable...])
# The test is reported as skipped while a variable that it needs is unset. The top conftest.py
# turns the environment into fixtures.
function(xmlassay_add_pytest name)
  cmake_parse_arguments(PARSE_ARGV 1 TEST "" LABEL "FILES;NEEDS")
  set(command ${XMLASSAY_PYTHON} -B -m pytest -q ${TEST_FILES})
  set(environment XMLASSAY_BUILD=${PROJECT_BINARY_DIR})
  foreach(variable IN LISTS TEST_NEEDS)
    list(APPEND environment ${variable}=${${variable}})
    if(NOT ${variable})
      set(command ${CMAKE_COMMAND} -E echo "Skipped for want of -D${variable}")
    endif()
  endforeach()
  add_test(NAME ${name} COMMAND ${command} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS ${TEST_LABEL} ENVIRONMENT "${environment}"
                       SKIP_REGULAR_EXPRESSION "^Skipped for want of")
endfunction()

# xmlassay_add_example(NAME PAGE HEADING) builds the C program under a heading, for a test.
function(xmlassay_add_example name page heading)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${page})
  file(READ ${PROJECT_SOURCE_DIR}/${page} text)
  string(REGEX MATCH "\n## ${heading}\n.*" text "${text}")
  string(REGEX MATCH "```c\n([^`]*)```" found "${text}")
  file(CONFIGURE OUTPUT ${name}.c CONTENT "@CMAKE_MATCH_1@" @ONLY)
  add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  target_link_libraries(${name} PRIVATE xmlref_output)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endfunction()
