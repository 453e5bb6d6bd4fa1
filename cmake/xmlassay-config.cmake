# Gives the libraries xmlref::core, xmlref::output and so on, the commands xmlassay::xmlassay and
# xmlassay::xmlref, and the functions xmlassay_add_test and, on Linux, xmlassay_add_fuzzer.
include(${CMAKE_CURRENT_LIST_DIR}/xmlassay-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/XmlassayTest.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/../../xmlassay-fuzz/XmlassayFuzzer.cmake OPTIONAL)
