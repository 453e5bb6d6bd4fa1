# Gives the libraries xmlref::core, xmlref::output and so on, the commands xmlassay::xmlassay and
# xmlassay::xmlref, and the function xmlassay_add_test.
include(${CMAKE_CURRENT_LIST_DIR}/xmlassay-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/XmlassayTest.cmake)
