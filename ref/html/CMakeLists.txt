# The default grammar is built in as the bytes of its file.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS default.cfg)
file(READ default.cfg bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
file(CONFIGURE OUTPUT default_grammar.inc CONTENT "${bytes}\n")

xmlref_add_layer(html USES xmlref_output
  SOURCES charset.c declarations.c grammar.c names.c parser.c references.c statements.c
          tokens.c tree.c writer.c)
target_include_directories(xmlref_html PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(XMLASSAY_TESTS)
  # What the tests and the fuzz targets both check.
  add_library(html_properties STATIC properties/html_properties.c)
  target_link_libraries(html_properties PUBLIC xmlref_html xmlref_properties)
  target_include_directories(html_properties PUBLIC properties)
  add_subdirectory(tests)
endif()
