# For the command and the module that fetches. It is no layer, so that libxmlref needs no zlib.
find_package(ZLIB REQUIRED)
xmlref_share(gzip HEADERS unpack.h)
add_library(xmlref_gzip STATIC unpack.c)
target_link_libraries(xmlref_gzip PUBLIC xmlref_gzip_headers xmlref_core ZLIB::ZLIB)
target_compile_options(xmlref_gzip PRIVATE -fPIC)

if(XMLASSAY_TESTS)
  xmlassay_add_pytest(gzip LABEL unit FILES tests)
endif()
