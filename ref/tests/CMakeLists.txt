# The fuzz targets use this library too.
add_library(xmlref_properties STATIC properties.c trial.c)
target_link_libraries(xmlref_properties PUBLIC xmlref_output)
target_include_directories(xmlref_properties PUBLIC .)
