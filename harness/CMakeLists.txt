# The build tree has the layout of an installed one, so the runner finds its data and adapters by
# the same relative paths in both.
file(RELATIVE_PATH data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/xmlassay)
file(RELATIVE_PATH adapters ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/xmlassay)
cmake_path(SET XMLASSAY_ADAPTERS NORMALIZE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${adapters})

# Fuzzers and benchmarks use these two, with the drivers in adapters/.
add_library(assay_protocol STATIC protocol/frame.c protocol/request.c)
add_library(assay_trace STATIC trace/line.c trace/trace.c)
foreach(library assay_protocol assay_trace)
  target_link_libraries(${library} PUBLIC xmlref_output)
  target_include_directories(${library} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()

pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
add_library(assay_runner STATIC
  compare/panel.c compare/shrink.c
  export/export.c
  parser/adapter.c parser/command.c parser/parser.c parser/process.c
  report/ci.c report/describe.c report/html.c report/json.c report/text.c
  run/baseline.c run/groups.c run/judge.c run/plan.c run/probe.c run/profile.c run/run.c
  run/summary.c
  suite/catalog.c suite/entities.c suite/filter.c suite/suite.c
  support/display.c support/files.c support/lines.c support/memory.c)
target_link_libraries(assay_runner PUBLIC assay_protocol assay_trace xmlref_options
                                   PRIVATE PkgConfig::JANSSON)
target_compile_definitions(assay_runner PRIVATE XMLASSAY_DATA_FROM_BIN="${data}"
                                                XMLASSAY_ADAPTERS_FROM_BIN="${adapters}")

add_executable(xmlassay cli/compare.c cli/export.c cli/list.c cli/main.c cli/parser_options.c
                        cli/probe.c cli/report.c cli/run.c cli/show.c)
target_link_libraries(xmlassay PRIVATE assay_runner)
add_dependencies(xmlassay suite)

foreach(file page.html page.css page.js)
  configure_file(report/page/${file} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${data}/report/${file} COPYONLY)
endforeach()
if(PROJECT_IS_TOP_LEVEL)
  install(DIRECTORY report/page/ DESTINATION ${CMAKE_INSTALL_DATADIR}/xmlassay/report)
  install(FILES xmlassay.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

add_subdirectory(adapters)
if(XMLASSAY_TESTS)
  add_subdirectory(tests)
endif()
