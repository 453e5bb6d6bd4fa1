add_library(assay_driver STATIC driver.c events.c)
target_link_libraries(assay_driver PUBLIC assay_protocol assay_trace)

# Makes the library assay_driver_NAME from NAME/SOURCE, and from that the adapter NAME.
function(assay_add_adapter name source)
  add_library(assay_driver_${name} STATIC ${name}/${source})
  target_link_libraries(assay_driver_${name} PUBLIC assay_driver ${ARGN})
  add_executable(assay_adapter_${name} main.c)
  target_compile_definitions(assay_adapter_${name} PRIVATE ASSAY_DRIVER=assay_${name})
  target_link_libraries(assay_adapter_${name} PRIVATE assay_driver_${name})
  set_target_properties(assay_adapter_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${XMLASSAY_ADAPTERS})
endfunction()

assay_add_adapter(ref driver.c xmlref_validate xmlref_html)
target_sources(assay_driver_ref PRIVATE ref/html.c)
add_dependencies(xmlassay assay_adapter_ref)
if(XMLREF_REFUSED_ENCODINGS)
  list(JOIN XMLASSAY_ENCODINGS " " names)
  target_compile_definitions(assay_driver_ref PRIVATE "ICONV_ENCODINGS=\"${names}\"")
endif()

if(PROJECT_IS_TOP_LEVEL)
  install(TARGETS assay_adapter_ref DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/xmlassay)
endif()
if(NOT XMLASSAY_PEERS OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# To build against other copies of the libraries, name their prefix in CMAKE_PREFIX_PATH.
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET GLOBAL expat)
pkg_check_modules(LIBXML2 REQUIRED IMPORTED_TARGET GLOBAL libxml-2.0)
assay_add_adapter(expat driver.c PkgConfig::EXPAT)
assay_add_adapter(libxml2 driver.c PkgConfig::LIBXML2)
target_sources(assay_driver_libxml2 PRIVATE libxml2/write.c)
add_dependencies(xmlassay assay_adapter_expat assay_adapter_libxml2)

install(TARGETS assay_adapter_expat assay_adapter_libxml2
        DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/xmlassay)
foreach(name expat libxml2)
  install(FILES ${name}/baseline DESTINATION ${CMAKE_INSTALL_DATADIR}/xmlassay/baselines RENAME ${name})
endforeach()

include(Peers.cmake)
