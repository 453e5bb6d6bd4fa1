xmlref_add_layer(validate USES xmlref_output
  SOURCES attributes.c content.c declarations.c forward.c match.c model.c report.c validator.c)
if(XMLASSAY_TESTS)
  xmlassay_add_check(validate_unit LABEL unit SOURCES tests/test_validator.c
                     LIBRARIES xmlref_properties)
  xmlassay_add_pytest(validate_command LABEL unit
                      FILES tests/test_models.py tests/test_shared.py tests/test_valid.py)
  xmlassay_add_pytest(validate_against_xmllint LABEL differential FILES tests/test_xmllint.py -k "not specification")
  xmlassay_add_pytest(validate_specification LABEL differential
                      FILES tests/test_xmllint.py -k specification NEEDS XMLASSAY_SPECS)
  if(XMLASSAY_SUITE)
    xmlassay_add_pytest(validate_xmlconf LABEL conformance FILES tests/test_w3c_validity.py
                        NEEDS XMLASSAY_XMLCONF)
  endif()
endif()
