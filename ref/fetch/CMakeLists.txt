# The commands that fetch, and the module that they load when they meet a URL. The module's cache
# and its limits on local files rest on POSIX, so Windows goes without it.
option(XMLASSAY_FETCH "Build the module that fetches URLs, which needs libcurl and Nettle"
       ${PROJECT_IS_TOP_LEVEL})

xmlref_share(fetch HEADERS fetch.h module.h traits.h transfer.h)
target_link_libraries(xmlref PRIVATE xmlref_fetch_headers ${CMAKE_DL_LIBS})
if(NOT XMLASSAY_FETCH OR WIN32)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(CURL IMPORTED_TARGET GLOBAL libcurl>=7.87)
pkg_check_modules(NETTLE IMPORTED_TARGET GLOBAL nettle)
if(NOT CURL_FOUND OR NOT NETTLE_FOUND)
  message(FATAL_ERROR
    "Fetching needs libcurl 7.87 and Nettle; -DXMLASSAY_FETCH=OFF leaves it out")
endif()

# All but what needs libcurl. The fuzz target stands in for transfer.c, which alone uses the network.
add_library(xmlref_fetch OBJECT cache.c compose.c cookies.c expansion.c files.c node.c outcome.c
            parse_body.c perform.c plan.c refresh.c request.c retrieve.c schedule.c url.c)
target_link_libraries(xmlref_fetch
  PUBLIC xmlref_fetch_headers xmlref_catalog xmlref_gzip xmlref_html xmlref_extract PkgConfig::NETTLE
         Threads::Threads
  PRIVATE xmlref_extract_headers)
add_library(xmlref_fetch_address OBJECT address.c)
target_link_libraries(xmlref_fetch_address PUBLIC xmlref_fetch PkgConfig::CURL)
set_target_properties(xmlref_fetch xmlref_fetch_address PROPERTIES POSITION_INDEPENDENT_CODE ON)

# The modules lie in the same place relative to the command when built as when installed.
file(RELATIVE_PATH from_command ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/xmlassay)
add_library(xmlref_fetch_module MODULE module.c on_demand.c)
add_library(xmlref_network_module MODULE network.c transfer.c)
foreach(name fetch network)
  target_link_libraries(xmlref_${name}_module PRIVATE xmlref_fetch)
  set_target_properties(xmlref_${name}_module PROPERTIES PREFIX "" OUTPUT_NAME ${name}
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${from_command})
endforeach()
target_link_libraries(xmlref_network_module PRIVATE xmlref_fetch_address)
target_link_libraries(xmlref_fetch_module PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(xmlref_fetch_module PRIVATE
  NETWORK_MODULE="network${CMAKE_SHARED_MODULE_SUFFIX}")
add_dependencies(xmlref xmlref_fetch_module xmlref_network_module)
target_compile_definitions(xmlref PRIVATE
  FETCH_MODULE="${from_command}/fetch${CMAKE_SHARED_MODULE_SUFFIX}")
if(PROJECT_IS_TOP_LEVEL)
  install(TARGETS xmlref_fetch_module xmlref_network_module
          LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/xmlassay)
endif()

if(XMLASSAY_TESTS)
  xmlassay_add_pytest(fetch LABEL unit FILES tests)
endif()
