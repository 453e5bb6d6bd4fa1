xmlref_add_layer(validate USES xmlref_output
  SOURCES attributes.c content.c declarations.c forward.c match.c model.c report.c validator.c)
target_sources(xmlref PRIVATE ../cli/validate.c)
target_link_libraries(xmlref PRIVATE xmlref_validate)
