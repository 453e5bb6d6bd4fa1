file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/options[.]c$")
add_executable(xmlref ${sources} ${XMLREF_PROGRAM_RESOURCES})
target_link_libraries(xmlref PRIVATE xmlref_options xmlref_extract xmlref_html xmlref_validate
                                     xmlref_catalog xmlref_gzip Threads::Threads ${XMLREF_REGEX})

# Valgrind cannot run a program that has a sanitizer, and its memory would mean nothing.
if(XMLASSAY_TESTS AND NOT XMLASSAY_SANITIZE)
  add_executable(command_growth tests/growth.c "$<FILTER:$<TARGET_OBJECTS:xmlref>,EXCLUDE,/main[.]c>")
  target_link_libraries(command_growth PRIVATE $<TARGET_PROPERTY:xmlref,LINK_LIBRARIES>)
  set_target_properties(command_growth PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  xmlassay_add_pytest(command_growth LABEL unit FILES tests/test_command_growth.py)
endif()
