add_library(xmlref_core core/buffer.c core/rules.c core/table.c)
target_include_directories(xmlref_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

add_library(xmlref_output INTERFACE)
target_link_libraries(xmlref_output INTERFACE xmlref_core)
