# The build tree has the layout of an installed one, so the runner finds its data and adapters by
# the same relative paths in both.
file(RELATIVE_PATH data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/xmlassay)
file(RELATIVE_PATH adapters ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/xmlassay)
cmake_path(SET XMLASSAY_ADAPTERS NORMALIZE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${adapters})

# Fuzzers and benchmarks use these two, with the drivers in adapters/.
foreach(folder protocol trace)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_library(assay_${folder} STATIC ${sources})
  target_link_libraries(assay_${folder} PUBLIC xmlref_output)
  target_include_directories(assay_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()

find_package(ZLIB REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET libuv>=1.41)
file(GLOB sources CONFIGURE_DEPENDS */*.c)
list(FILTER sources EXCLUDE REGEX "/(adapters|cli|platform|protocol|tests|trace)/[^/]*$")
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
add_library(assay_runner STATIC ${sources} platform/$<IF:$<BOOL:${WIN32}>,windows,posix>.c
                                platform/usage_${system}.c)
target_link_libraries(assay_runner PUBLIC assay_protocol assay_trace xmlref_program
                                          PkgConfig::JANSSON PkgConfig::LIBUV ZLIB::ZLIB m)
target_compile_definitions(assay_runner PRIVATE XMLASSAY_DATA_FROM_BIN="${data}"
                                                XMLASSAY_ADAPTERS_FROM_BIN="${adapters}")

file(GLOB sources CONFIGURE_DEPENDS cli/*.c)
add_executable(xmlassay ${sources} ${XMLREF_PROGRAM_RESOURCES})
target_link_libraries(xmlassay PRIVATE assay_runner xmlref_options)
add_dependencies(xmlassay suite)

configure_file(../LICENSE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${data}/LICENSE COPYONLY)
file(GLOB page_files CONFIGURE_DEPENDS report/page/* growth/*.js)
foreach(file IN LISTS page_files)
  cmake_path(GET file FILENAME name)
  configure_file(${file} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${data}/report/${name} COPYONLY)
endforeach()
if(PROJECT_IS_TOP_LEVEL)
  install(FILES ${page_files} DESTINATION ${CMAKE_INSTALL_DATADIR}/xmlassay/report)
  install(FILES ../LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/xmlassay)
  install(FILES xmlassay.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

add_subdirectory(adapters)
add_subdirectory(kits)
if(XMLASSAY_TESTS)
  add_subdirectory(tests)
endif()
