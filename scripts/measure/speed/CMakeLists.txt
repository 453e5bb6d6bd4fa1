enable_language(CXX)
pkg_check_modules(PUGIXML REQUIRED IMPORTED_TARGET pugixml)
pkg_check_modules(PEERS REQUIRED expat libxml-2.0)

add_executable(throughput marks.cc peers.c reference.c throughput.c)
target_include_directories(throughput SYSTEM PRIVATE ${PEERS_INCLUDE_DIRS})
target_link_libraries(throughput PRIVATE xmlref_options PkgConfig::PUGIXML ${CMAKE_DL_LIBS})
