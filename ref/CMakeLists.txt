# xmlref_add_layer(NAME SOURCES file... USES target...) makes the library xmlref_NAME.
function(xmlref_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "" "SOURCES;USES")
  add_library(xmlref_${name} STATIC ${LAYER_SOURCES})
  target_link_libraries(xmlref_${name} PUBLIC ${LAYER_USES})
  target_include_directories(xmlref_${name} PRIVATE ${PROJECT_SOURCE_DIR}/ref)
  set_target_properties(xmlref_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

xmlref_add_layer(core SOURCES core/buffer.c core/resolve.c core/rules.c core/table.c)
target_include_directories(xmlref_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

xmlref_add_layer(output USES xmlref_core
  SOURCES output/canonical.c output/escape.c output/trace.c output/writer.c output/xml.c)

add_library(xmlref_options STATIC cli/options.c)
target_link_libraries(xmlref_options PUBLIC xmlref_output)
target_include_directories(xmlref_options PUBLIC cli)
