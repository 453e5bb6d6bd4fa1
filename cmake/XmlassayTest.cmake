# xmlassay_add_test(NAME name
#                   {ADAPTER program [argument...] | COMMAND program [argument...]}
#                   [PROFILE file] [BASELINE file] [OPTIONS option...])
#
# Adds a test that runs the suite against a parser. `program` is an executable target, or a name or
# path as for `xmlassay run`, and files are relative to the current source folder. With BASELINE it
# also adds the target NAME-update-baseline.
function(xmlassay_add_test)
  cmake_parse_arguments(PARSE_ARGV 0 TEST "" "NAME;PROFILE;BASELINE" "ADAPTER;COMMAND;OPTIONS")
  if(NOT TEST_NAME OR TEST_UNPARSED_ARGUMENTS OR (DEFINED TEST_ADAPTER AND DEFINED TEST_COMMAND)
     OR NOT (DEFINED TEST_ADAPTER OR DEFINED TEST_COMMAND))
    message(FATAL_ERROR "xmlassay_add_test takes a NAME, and either ADAPTER or COMMAND")
  endif()
  set(arguments ${TEST_ADAPTER} ${TEST_COMMAND})
  list(POP_FRONT arguments program)
  if(TARGET ${program})
    set(program $<TARGET_FILE:${program}>)
  endif()
  if(DEFINED TEST_ADAPTER)
    set(parser --adapter ${program} -- ${arguments})
  else()
    set(parser -- ${program} ${arguments})
  endif()

  set(run $<TARGET_FILE:xmlassay::xmlassay> run ${TEST_OPTIONS})
  if(TEST_PROFILE)
    list(APPEND run --profile ${TEST_PROFILE})
  endif()
  if(TEST_BASELINE)
    list(APPEND run --baseline ${TEST_BASELINE})
    add_custom_target(${TEST_NAME}-update-baseline COMMAND ${run} --update-baseline ${parser}
                      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM USES_TERMINAL)
  endif()
  add_test(NAME ${TEST_NAME} COMMAND ${run} ${parser} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()
