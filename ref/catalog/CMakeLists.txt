xmlref_add_layer(catalog USES xmlref_core SOURCES identifiers.c load.c lookup.c xhtml.c)

if(XMLASSAY_TESTS)
  xmlassay_add_pytest(catalog LABEL unit FILES tests)
endif()
