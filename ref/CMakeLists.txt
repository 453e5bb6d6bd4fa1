# xmlref_add_layer(NAME SOURCES file... USES target...) makes the library xmlref_NAME.
function(xmlref_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "" "SOURCES;USES")
  add_library(xmlref_${name} STATIC ${LAYER_SOURCES})
  target_link_libraries(xmlref_${name} PUBLIC ${LAYER_USES})
  target_include_directories(xmlref_${name} PRIVATE ${PROJECT_SOURCE_DIR}/ref)
  set_target_properties(xmlref_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endfunction()

xmlref_add_layer(core SOURCES
  core/arena.c core/attlist_decl.c core/attributes.c core/buffer.c core/content.c core/convert.c
  core/decode.c core/definitions.c core/document.c core/dtd.c core/dtd_tokens.c core/element_decl.c
  core/encodings.c core/entities.c core/entity_decl.c core/fault.c core/html_entities.c
  core/locate.c core/markup.c core/namespaces.c core/parser.c core/reference.c core/repair.c
  core/repair_root.c core/repair_tags.c
  core/resolve.c core/rules.c core/scan.c core/sniff.c core/table.c core/xml_decl.c)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_library(xmlref_scan_avx2 OBJECT core/scan.c)
  target_compile_options(xmlref_scan_avx2 PRIVATE -mavx2)
  target_compile_definitions(xmlref_scan_avx2 PRIVATE SCANNER=xmlref_scanner_avx2)
  target_include_directories(xmlref_scan_avx2 PRIVATE include)
  set_target_properties(xmlref_scan_avx2 PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_sources(xmlref_core PRIVATE $<TARGET_OBJECTS:xmlref_scan_avx2>)
  target_compile_definitions(xmlref_core PRIVATE XMLREF_HAVE_AVX2)
endif()
if(XMLASSAY_SANITIZE MATCHES "address|memory" OR CMAKE_C_FLAGS MATCHES "-fsanitize=(address|memory)")
  target_compile_definitions(xmlref_core PRIVATE XMLREF_NO_ARENA)
endif()
target_compile_options(xmlref_core PRIVATE -fno-semantic-interposition)
target_include_directories(xmlref_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

xmlref_add_layer(output USES xmlref_core
  SOURCES output/canonical.c output/escape.c output/sax.c output/trace.c output/writer.c output/xml.c)

add_library(xmlref_options STATIC cli/options.c)
target_link_libraries(xmlref_options PUBLIC xmlref_output)
target_include_directories(xmlref_options PUBLIC cli)

find_package(Threads REQUIRED)
add_subdirectory(cli)
add_subdirectory(html)
add_subdirectory(extract)
add_subdirectory(validate)

add_subdirectory(fetch)

if(XMLASSAY_TESTS)
  add_subdirectory(tests)
endif()
