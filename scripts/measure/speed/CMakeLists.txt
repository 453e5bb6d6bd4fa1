pkg_check_modules(PEERS REQUIRED expat libxml-2.0)

add_executable(throughput interfaces.c peers.c throughput.c)
target_include_directories(throughput SYSTEM PRIVATE ${PEERS_INCLUDE_DIRS})
target_link_libraries(throughput PRIVATE xmlref_options xmlref_extract xmlref_html xmlref_validate
                                         ${CMAKE_DL_LIBS})
