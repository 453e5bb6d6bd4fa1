# What a coverage-guided target is made of, for our own targets and for users'.
if(NOT PROJECT_IS_TOP_LEVEL)
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

add_library(kit_mutator STATIC settings.c ../../harness/fuzz/grammar.c ../../harness/fuzz/mutator.c)
target_include_directories(kit_mutator PUBLIC .. ../../harness)
target_link_libraries(kit_mutator PUBLIC xmlref_core)
set_target_properties(kit_mutator PROPERTIES POSITION_INDEPENDENT_CODE ON)

# afl-fuzz loads this into itself, so it is of use only from a build without instrumentation.
add_library(afl_mutator MODULE afl.c)
target_link_libraries(afl_mutator PRIVATE kit_mutator)
set_target_properties(afl_mutator PROPERTIES PREFIX "" OUTPUT_NAME afl-mutator)

# The runner is named as a file, so that its libraries do not come with it. If a part that the kit
# uses comes to need one of them, linking fails.
find_package(ZLIB REQUIRED)
set(suite_file ${PROJECT_BINARY_DIR}/share/xmlassay/suite.cases)
add_library(kit_comparison STATIC comparison.c excuses.c patterns.c spelling.c subject.c
                                  surroundings.c validity.c)
target_link_libraries(kit_comparison PUBLIC kit_mutator $<TARGET_FILE:assay_runner> assay_driver
                                            xmlref_validate ZLIB::ZLIB)
target_link_options(kit_comparison INTERFACE LINKER:--undefined=parser_ask)
add_dependencies(kit_comparison assay_runner suite)
set_source_files_properties(surroundings.c PROPERTIES
  COMPILE_DEFINITIONS KIT_SUITE="${suite_file}" OBJECT_DEPENDS ${suite_file})

include(Library.cmake)
