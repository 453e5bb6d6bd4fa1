xmlassay_add_check(traces_and_frames LABEL unit SOURCES test_trace.c
                   LIBRARIES assay_protocol assay_trace)
xmlassay_add_pytest(suite_against_parsers LABEL conformance FILES test_conformance.py)
xmlassay_add_pytest(w3c_through_runner LABEL conformance FILES test_w3c.py NEEDS XMLASSAY_XMLCONF)

# Sanitizers would only make these slow, and a sanitized library is not one to install.
if(NOT XMLASSAY_SANITIZE)
  xmlassay_add_pytest(real_documents LABEL differential FILES test_real_documents.py)
  xmlassay_add_pytest(installation LABEL unit FILES test_install.py)
  xmlassay_add_pytest(kits LABEL unit FILES test_kits.py)
  xmlassay_add_pytest(portability LABEL unit FILES test_portability.py)
  xmlassay_add_pytest(packages LABEL unit FILES ${PROJECT_SOURCE_DIR}/packaging/tests)
endif()

xmlassay_add_example(released_pull harness/tests/released/programs.md pull)
xmlassay_add_example(released_sax harness/tests/released/programs.md sax)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
list(REMOVE_ITEM files test_conformance.py test_w3c.py test_real_documents.py test_install.py
                       test_kits.py test_portability.py)
foreach(file IN LISTS files)
  string(REGEX REPLACE "^test_(.*)[.]py$" "runner_\\1" name ${file})
  xmlassay_add_pytest(${name} LABEL unit FILES ${file})
endforeach()
