set(suite_file ${PROJECT_BINARY_DIR}/share/xmlassay/suite.cases)
file(GLOB_RECURSE generator_sources CONFIGURE_DEPENDS *.py *.xz)
list(FILTER generator_sources EXCLUDE REGEX "/tests/[^/]*$")
set(generate ${XMLASSAY_PYTHON} -B -m conformance)
if(XMLASSAY_SUITE_FILE)
  set(generate ${CMAKE_COMMAND} -E copy ${XMLASSAY_SUITE_FILE})
endif()
add_custom_command(
  OUTPUT ${suite_file}
  COMMAND ${generate} ${suite_file}
  DEPENDS ${XMLASSAY_SUITE_FILE} ${generator_sources} ${PROJECT_SOURCE_DIR}/ref/include/xmlref/rules.def
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Generating the suite")
add_custom_target(suite ALL DEPENDS ${suite_file})
install(FILES ${suite_file} DESTINATION ${CMAKE_INSTALL_DATADIR}/xmlassay)

if(XMLASSAY_TESTS)
  xmlassay_add_pytest(generator LABEL unit
                      FILES tests/test_model.py tests/test_suite.py tests/test_charsets.py)
  xmlassay_add_pytest(generator-specifications LABEL conformance
                      FILES tests/test_specifications.py NEEDS XMLASSAY_SPECS)
endif()
