xmlassay_add_check(traces_and_frames LABEL unit SOURCES test_trace.c
                   LIBRARIES assay_protocol assay_trace)
xmlassay_add_pytest(runner LABEL unit
  FILES test_baselines.py test_catalogs.py test_comparing.py test_formats.py test_judging.py
        test_misbehaviour.py)
xmlassay_add_pytest(report_page LABEL unit FILES test_page.py)
xmlassay_add_pytest(suite_against_parsers LABEL conformance FILES test_conformance.py)
xmlassay_add_pytest(w3c_through_runner LABEL conformance FILES test_w3c.py NEEDS XMLASSAY_XMLCONF)

# Sanitizers would only make these two slow, and a sanitized library is not one to install.
if(NOT XMLASSAY_SANITIZE)
  xmlassay_add_pytest(real_documents LABEL differential FILES test_real_documents.py)
  xmlassay_add_pytest(installation LABEL unit FILES test_install.py)
endif()
