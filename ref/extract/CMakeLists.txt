file(GLOB sources CONFIGURE_DEPENDS *.c feed/*.c)
xmlref_add_layer(extract USES xmlref_html SOURCES ${sources})

if(XMLASSAY_TESTS)
  add_subdirectory(tests)
endif()
