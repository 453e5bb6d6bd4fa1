# The libraries that a cross build links, built from the sources in SOURCES for scripts/cross.
cmake_minimum_required(VERSION 3.21)
project(libraries C)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Installs a static library, its headers, its notice and a file for pkg-config.
function(provide name target source)
  cmake_parse_arguments(PARSE_ARGV 3 WITH "" VERSION "HEADERS;FLAGS")
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL OFF)
  install(TARGETS ${target})
  install(FILES ${WITH_HEADERS} TYPE INCLUDE)
  install(FILES ${SOURCES}/${source}/debian/copyright DESTINATION licenses RENAME ${name}.txt)
  list(JOIN WITH_FLAGS " " flags)
  file(STRINGS ${SOURCES}/${source}/debian/changelog version LIMIT_COUNT 1)
  string(REGEX MATCH "[0-9]+[.][0-9.]*[0-9]" version "${version}")
  file(GENERATE OUTPUT ${name}.pc CONTENT "Name: ${name}\nDescription: ${name}\nVersion: ${version}
Cflags: -I${CMAKE_INSTALL_PREFIX}/include
Libs: -L${CMAKE_INSTALL_PREFIX}/lib -l$<TARGET_FILE_BASE_NAME:${target}> ${flags}\n")
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

add_subdirectory(${SOURCES}/libuv1 libuv EXCLUDE_FROM_ALL)
get_target_property(flags uv_a LINK_LIBRARIES)
list(TRANSFORM flags PREPEND -l)
provide(libuv uv_a libuv1 HEADERS ${SOURCES}/libuv1/include/uv.h FLAGS ${flags})
install(DIRECTORY ${SOURCES}/libuv1/include/uv TYPE INCLUDE)

# Its configuration for Android suits any compiler of C11, and spares fifty trial compilations.
file(GLOB sources ${SOURCES}/jansson/src/*.c)
add_library(jansson STATIC ${sources})
file(CONFIGURE OUTPUT jansson/jansson_private_config.h CONTENT "#include <stdint.h>\n")
target_include_directories(jansson PRIVATE ${SOURCES}/jansson/android ${SOURCES}/jansson/src
                                           ${PROJECT_BINARY_DIR}/jansson)
target_compile_definitions(jansson PRIVATE USE_URANDOM USE_WINDOWS_CRYPTOAPI HAVE_STDINT_H
                           HAVE_FCNTL_H HAVE_UNISTD_H HAVE_OPEN HAVE_CLOSE HAVE_READ)
provide(jansson jansson jansson HEADERS ${SOURCES}/jansson/src/jansson.h
                                        ${SOURCES}/jansson/android/jansson_config.h)

# Its own build would rename a header among its sources, which all targets share.
file(GLOB sources ${SOURCES}/zlib/*.c)
add_library(z STATIC ${sources})
target_compile_definitions(z PRIVATE HAVE_UNISTD_H)
provide(zlib z zlib HEADERS ${SOURCES}/zlib/zlib.h ${SOURCES}/zlib/zconf.h)

# POSIX's regular expressions, for `xmlref check --match`.
if(WIN32)
  file(GLOB sources ${SOURCES}/tre/lib/reg*.c ${SOURCES}/tre/lib/tre-*.c)
  file(STRINGS ${SOURCES}/tre/win32/tre-config.h settings REGEX "^#define TRE_")
  list(JOIN settings "\n" settings)
  file(CONFIGURE OUTPUT tre-config.h CONTENT "${settings}\n#define HAVE_WCHAR_H 1\n")
  add_library(tre STATIC ${sources})
  target_compile_definitions(tre PRIVATE HAVE_CONFIG_H)
  target_include_directories(tre PRIVATE ${PROJECT_BINARY_DIR} ${SOURCES}/tre/win32)
  provide(tre tre tre HEADERS ${SOURCES}/tre/lib/regex.h ${SOURCES}/tre/lib/tre.h
                              ${PROJECT_BINARY_DIR}/tre-config.h)
endif()
