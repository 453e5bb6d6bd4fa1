# A parser's own project, which gets xmlassay from a git URL if it is given one.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(XMLASSAY_URL)
  include(FetchContent)
  FetchContent_Declare(xmlassay GIT_REPOSITORY ${XMLASSAY_URL} GIT_TAG main)
  FetchContent_MakeAvailable(xmlassay)
else()
  find_package(xmlassay 0.1 REQUIRED)
endif()

add_executable(check check.c)
target_link_libraries(check PRIVATE xmlref::core)

enable_testing()
xmlassay_add_test(NAME command COMMAND check {} OPTIONS --family content)
xmlassay_add_test(NAME adapter ADAPTER ref OPTIONS --tier core)
xmlassay_add_test(NAME lenient COMMAND true BASELINE known.txt OPTIONS --family content)
