cmake_minimum_required(VERSION 3.21)
file(STRINGS ref/include/xmlref/version.h version REGEX "^#define XMLREF_VERSION_")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
project(xmlassay VERSION ${version} LANGUAGES C
        DESCRIPTION "An XML conformance suite and its reference parser")

option(XMLASSAY_SUITE "Build the suite and its runner, and not only the parser" ON)
option(XMLASSAY_TESTS "Build the project's own tests" ${PROJECT_IS_TOP_LEVEL})
option(XMLASSAY_PEERS "Build adapters for other parsers, which needs expat and libxml2"
       ${PROJECT_IS_TOP_LEVEL})
option(XMLASSAY_BENCH "Build the benchmark" OFF)
option(XMLASSAY_WERROR "Treat compiler warnings as errors" OFF)
set(XMLASSAY_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(XMLASSAY_SUITE_FILE "" CACHE FILEPATH "A suite.cases made from these sources, to use as it is")
set(XMLASSAY_XMLCONF "" CACHE PATH "The W3C XML Conformance Test Suite, for the tests that use it")
set(XMLASSAY_SPECS "" CACHE PATH "The folder of xml-1.0-5e.xml, for the tests that use it")
set(XMLASSAY_SOURCES "" CACHE PATH "The articles whose examples some tests repeat")
set(XMLASSAY_FEED_ENCODINGS "" CACHE PATH "feedparser's encoding tests, for the tests that use them")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include(GNUInstallDirs)

add_compile_definitions(XMLASSAY_VERSION="${PROJECT_VERSION}")
add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wformat=2;-Wvla>"
                    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>
                    $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>
                    $<$<BOOL:${XMLASSAY_WERROR}>:-Werror>)
include(cmake/Platform.cmake)
include(cmake/Iconv.cmake)
if(XMLASSAY_SANITIZE)
  add_compile_options(-fsanitize=${XMLASSAY_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${XMLASSAY_SANITIZE})
endif()

if(XMLASSAY_SUITE OR XMLASSAY_TESTS)
  # The one place that chooses the interpreter. The system's comes first, because that is the one
  # for which a distribution installs pytest and Hypothesis.
  find_program(XMLASSAY_PYTHON NAMES python3 python HINTS /usr/bin REQUIRED)
  find_package(PkgConfig REQUIRED)
endif()
if(XMLASSAY_TESTS)
  enable_testing()
  include(cmake/Testing.cmake)
endif()

add_subdirectory(ref)
if(XMLASSAY_SUITE)
  add_subdirectory(conformance)
  add_subdirectory(harness)
  # The fuzz targets replace functions of the C library, through options of GNU's linker.
  if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(fuzz/kit)
    if(XMLASSAY_TESTS)
      add_subdirectory(fuzz)
    endif()
  endif()
endif()
if(XMLASSAY_BENCH)
  add_subdirectory(scripts/measure/speed)
endif()
# Mutants run under a cap on address space, of which a sanitizer reserves terabytes.
if(XMLASSAY_SUITE AND XMLASSAY_TESTS AND NOT XMLASSAY_SANITIZE)
  xmlassay_add_pytest(measure_mutation LABEL unit FILES scripts/measure/mutation/tests)
  xmlassay_add_pytest(measure_history LABEL unit FILES scripts/measure/history/tests)
  xmlassay_add_pytest(setup LABEL unit FILES scripts/tests)
endif()
include(cmake/Install.cmake)
