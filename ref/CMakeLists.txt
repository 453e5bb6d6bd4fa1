include(${PROJECT_SOURCE_DIR}/cmake/Layers.cmake)

# The first four folders make one library, xmlref_core. Each is built with its own include path.
xmlref_share(support FOLDER support
  HEADERS arena.h array.h encodings.h html_entities.h platform.h
          transcode.h unicode.h uri.h vector.h words.h)
xmlref_share(core FOLDER core USES xmlref_support HEADERS characters.h scan.h source.h)

add_library(xmlref_core STATIC)
set_target_properties(xmlref_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
set(public_headers $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(xmlref_core PUBLIC ${public_headers})
target_link_libraries(xmlref_core PUBLIC $<BUILD_INTERFACE:xmlref_support_headers>
                                         ${Iconv_LIBRARIES})

function(xmlref_add_part name)
  cmake_parse_arguments(PARSE_ARGV 1 PART "" "" "SOURCES;SEES")
  add_library(xmlref_part_${name} OBJECT ${PART_SOURCES})
  target_include_directories(xmlref_part_${name} PRIVATE include)
  target_link_libraries(xmlref_part_${name} PRIVATE ${PART_SEES})
  xmlref_compile_as_library(xmlref_part_${name})
  target_sources(xmlref_core PRIVATE $<TARGET_OBJECTS:xmlref_part_${name}>)
endfunction()

if(XMLREF_AVX2)
  xmlref_add_part(avx2 SOURCES support/vector.c)
  target_compile_options(xmlref_part_avx2 PRIVATE -mavx2)
  target_compile_definitions(xmlref_part_avx2 PRIVATE SCANNER=xmlref_scanner_avx2)
  # GCC 12 would otherwise build each constant vector anew in every turn of a loop.
  target_compile_options(xmlref_part_avx2 PRIVATE
    $<$<C_COMPILER_ID:GNU>:-mtune-ctrl=^inter_unit_moves_to_vec>)
  set(core_definitions XMLREF_HAVE_AVX2)
endif()
if(XMLASSAY_SANITIZE MATCHES "address|memory" OR CMAKE_C_FLAGS MATCHES "-fsanitize=(address|memory)")
  list(APPEND core_definitions XMLREF_NO_ARENA)
endif()

xmlref_add_part(support SOURCES
  support/arena.c support/buffer.c support/encodings.c support/html_entities.c support/table.c
  support/transcode.c support/uri.c support/vector.c ${XMLREF_LIBRARY_SOURCES})
xmlref_add_part(core SEES xmlref_support_headers SOURCES
  core/attlist_decl.c core/attributes.c core/content.c core/decode.c core/definitions.c
  core/document.c core/dtd.c core/dtd_tokens.c core/element_decl.c core/elements.c
  core/entities.c
  core/entity_decl.c core/fault.c core/locate.c core/markup.c core/namespaces.c core/parser.c
  core/references.c core/rules.c core/shortcuts.c core/sniff.c core/window.c core/xml_decl.c)
# Packing two stores into one vector would put a slow move between each token and the next.
target_compile_options(xmlref_part_core PRIVATE -fno-tree-slp-vectorize -falign-functions=64)
file(GLOB repair_sources CONFIGURE_DEPENDS repair/*.c)
xmlref_add_part(repair SEES xmlref_support_headers SOURCES ${repair_sources})
xmlref_forward(core/elements.h grammar/core/elements.h) # and all that it includes
target_include_directories(xmlref_part_repair PRIVATE ${PROJECT_BINARY_DIR}/headers/grammar)
xmlref_add_part(resolve SEES xmlref_support_headers SOURCES resolve/files.c)
if(XMLREF_REFUSED_ENCODINGS)
  list(JOIN XMLREF_REFUSED_ENCODINGS " " names)
  target_compile_definitions(xmlref_part_support PRIVATE "XMLREF_REFUSED=\" ${names} \"")
endif()
foreach(part support core repair)
  target_compile_definitions(xmlref_part_${part} PRIVATE ${core_definitions})
endforeach()

xmlref_add_layer(output USES xmlref_core FOLDER output SHARES escape.h
  SOURCES output/canonical.c output/escape.c output/sax.c output/trace.c output/writable.c
          output/writer.c output/xml.c)

add_library(xmlref_program STATIC ${XMLREF_PROGRAM_SOURCES})
xmlref_forward(support/platform/program.h program/support/platform/program.h)
target_link_libraries(xmlref_program PUBLIC xmlref_core)
target_include_directories(xmlref_program PUBLIC ${PROJECT_BINARY_DIR}/headers/program)

# The option parser prints and exits, so only the code of a command may link it.
add_library(xmlref_options STATIC cli/options.c)
xmlref_forward(cli/options.h options/options.h)
target_link_libraries(xmlref_options PUBLIC xmlref_output xmlref_program)
target_include_directories(xmlref_options PUBLIC ${PROJECT_BINARY_DIR}/headers/options)

find_package(Threads REQUIRED)
add_subdirectory(catalog)
add_subdirectory(gzip)
add_subdirectory(cli)
add_subdirectory(html)
add_subdirectory(extract)
add_subdirectory(validate)

add_subdirectory(fetch)

# All the layers as one shared library. The soname changes only if a compiled program would break.
get_property(objects GLOBAL PROPERTY XMLREF_OBJECTS)
add_library(xmlref_shared SHARED ${objects})
set_target_properties(xmlref_shared PROPERTIES
  OUTPUT_NAME xmlref VERSION ${PROJECT_VERSION} SOVERSION 0 LINKER_LANGUAGE C)
target_link_libraries(xmlref_shared PRIVATE ${Iconv_LIBRARIES})
target_include_directories(xmlref_shared INTERFACE ${public_headers})

if(XMLASSAY_TESTS)
  # What must hold for any input, for tests and fuzz targets alike.
  add_library(xmlref_properties STATIC properties/letters.c properties/properties.c
                                       properties/trial.c)
  target_link_libraries(xmlref_properties PUBLIC xmlref_validate)
  target_include_directories(xmlref_properties PUBLIC properties)
  add_subdirectory(tests)
endif()
