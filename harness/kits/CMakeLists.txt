# The adapters that `xmlassay init` writes.
set(folder ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${data}/kits)
cmake_path(NORMAL_PATH folder)
set(kits python javascript java go rust c)
list(TRANSFORM kits REPLACE ".+" ${folder}/\\0.kit)
file(GLOB sources CONFIGURE_DEPENDS LIST_DIRECTORIES false * */*
     ../adapters/*.[ch] ../adapters/*/[Pp]rotocol.* ../adapters/*/src/protocol.* ../protocol/*
     ../../ref/include/xmlref/* ../../ref/support/* ../../ref/output/* ../../ref/resolve/*)
add_custom_command(OUTPUT ${kits} DEPENDS ${sources} COMMENT "Packing the adapter kits" VERBATIM
  COMMAND ${XMLASSAY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/pack.py ${folder} ${PROJECT_VERSION})
add_custom_target(assay_kits DEPENDS ${kits})
add_dependencies(xmlassay assay_kits)
target_compile_definitions(xmlassay PRIVATE PYTHON_COMMAND="python$<$<NOT:$<PLATFORM_ID:Windows>>:3>")
if(PROJECT_IS_TOP_LEVEL)
  install(FILES ${kits} DESTINATION ${CMAKE_INSTALL_DATADIR}/xmlassay/kits)
endif()
