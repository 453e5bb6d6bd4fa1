set(XMLASSAY_FUZZ_ENGINE "" CACHE STRING
    "What to link the fuzz targets with, such as -fsanitize=fuzzer; nothing makes replay programs")
if(NOT XMLASSAY_FUZZ_ENGINE AND XMLASSAY_SANITIZE MATCHES "fuzzer-no-link")
  set(XMLASSAY_FUZZ_ENGINE -fsanitize=fuzzer)
endif()

add_library(fuzz_input STATIC input.c wrap_libc.c)
target_link_options(fuzz_input INTERFACE
                    LINKER:--wrap=getentropy,--wrap=iconv_open,--undefined=__wrap_iconv_open)
target_link_libraries(fuzz_input PUBLIC xmlref_properties kit_mutator)
target_include_directories(fuzz_input PUBLIC .)
if(XMLASSAY_SANITIZE OR XMLASSAY_FUZZ_ENGINE)
  target_sources(fuzz_input PRIVATE tight_buffers.c)
  target_link_options(fuzz_input INTERFACE
                      LINKER:--wrap=xmlref_buffer_grow,--undefined=__wrap_xmlref_buffer_grow)
endif()
add_library(fuzz_replay STATIC replay.c)
target_link_libraries(fuzz_replay PRIVATE xmlref_core)

add_library(fuzz_audit STATIC strict/audit.c)
target_link_libraries(fuzz_audit PUBLIC fuzz_input)
add_library(fuzz_audited_xmlref STATIC strict/xmlref.c)
target_link_libraries(fuzz_audited_xmlref PUBLIC fuzz_audit)

# A prefix with other peers may have another iconv.h too, which the kit's sources must not see.
add_library(fuzz_peers INTERFACE)
target_link_libraries(fuzz_peers INTERFACE kit_comparison assay_driver_expat assay_driver_libxml2)
target_compile_definitions(fuzz_peers INTERFACE FUZZ_ADAPTERS="${PROJECT_SOURCE_DIR}/harness/adapters")

set(fuzz_main $<IF:$<BOOL:${XMLASSAY_FUZZ_ENGINE}>,${XMLASSAY_FUZZ_ENGINE},fuzz_replay>)
add_custom_target(fuzzers)

# add_fuzz_target(NAME [CORPUS name] [LIBRARIES target...])
# Makes the program fuzz/NAME from targets/NAME.c, and a test that replays its corpus. That is
# corpus/xml unless it names another, and its dictionary is dictionaries/CORPUS.dict if there is one.
function(add_fuzz_target name)
  cmake_parse_arguments(PARSE_ARGV 1 FUZZER "" CORPUS LIBRARIES)
  if(NOT FUZZER_CORPUS)
    set(FUZZER_CORPUS xml)
  endif()
  add_executable(fuzz_${name} targets/${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE ${FUZZER_LIBRARIES} fuzz_input ${fuzz_main})
  if(XMLASSAY_FUZZ_ENGINE AND FUZZER_CORPUS STREQUAL xml)
    target_sources(fuzz_${name} PRIVATE kit/libfuzzer.c)
  endif()
  set_target_properties(fuzz_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
  add_dependencies(fuzzers fuzz_${name})
  set_property(GLOBAL APPEND_STRING PROPERTY XMLASSAY_FUZZERS "${name} ${FUZZER_CORPUS}\n")
  add_test(NAME replay-${name}
           COMMAND fuzz_${name} -runs=0 ${PROJECT_SOURCE_DIR}/corpus/${FUZZER_CORPUS})
  set_tests_properties(replay-${name} PROPERTIES LABELS fuzz)
endfunction()

include(targets/targets.cmake)

add_executable(strict_over_expat targets/strict.c strict/expat.c)
target_link_libraries(strict_over_expat PRIVATE fuzz_audit PkgConfig::EXPAT ${fuzz_main})
set_target_properties(strict_over_expat PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)

# For scripts/fuzz and build.sh.
get_property(fuzzers GLOBAL PROPERTY XMLASSAY_FUZZERS)
file(WRITE ${PROJECT_BINARY_DIR}/fuzz/targets.txt "${fuzzers}")

add_executable(disabled_rules tests/disabled_rules.c)
target_link_libraries(disabled_rules PRIVATE fuzz_peers)
target_link_options(disabled_rules PRIVATE
                    LINKER:--wrap=xmlref_parser_new,--wrap=xmlref_next,--wrap=xmlref_error)
set_target_properties(disabled_rules PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
if(NOT XMLASSAY_SANITIZE)
  xmlassay_add_pytest(known_faults LABEL differential FILES tests/test_known_faults.py)
  xmlassay_add_pytest(linked_kit LABEL fuzz FILES tests/test_kit.py)
endif()
if(XMLASSAY_SANITIZE MATCHES "fuzzer-no-link")
  xmlassay_add_pytest(engines LABEL fuzz FILES tests/test_engines.py)
endif()
