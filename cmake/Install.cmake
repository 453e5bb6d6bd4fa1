# Installation and packages. Nothing installed holds an absolute path, so the tree can be moved.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/xmlassay)

# Each layer comes after those that it uses.
get_property(layers GLOBAL PROPERTY XMLREF_LAYERS)
set(layers xmlref_core ${layers})

# A project gets the same target names from FetchContent as from find_package.
set(link_flags)
foreach(layer IN LISTS layers)
  string(PREPEND link_flags " -l${layer}")
endforeach()
foreach(library IN LISTS layers ITEMS xmlref_shared)
  string(REPLACE "xmlref_" "xmlref::" name ${library})
  add_library(${name} ALIAS ${library})
  set_target_properties(${library} PROPERTIES EXPORT_NAME ${name})
endforeach()
set(commands xmlref)
if(XMLASSAY_SUITE)
  list(APPEND commands xmlassay)
endif()
foreach(command IN LISTS commands)
  add_executable(xmlassay::${command} ALIAS ${command})
  set_target_properties(${command} PROPERTIES EXPORT_NAME xmlassay::${command})
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/XmlassayTest.cmake)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

install(TARGETS ${layers} xmlref_shared ${commands} EXPORT xmlassay)
install(DIRECTORY ref/include/xmlref TYPE INCLUDE)
install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC)
install(FILES README.md TYPE DOC OPTIONAL)
install(FILES ref/cli/xmlref.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 OPTIONAL)

install(EXPORT xmlassay FILE xmlassay-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(xmlassay-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/xmlassay-config.cmake cmake/XmlassayTest.cmake
              ${PROJECT_BINARY_DIR}/xmlassay-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH include_from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/xmlref.pc.in xmlref.pc @ONLY)
set(link_flags " -lxmlref")
configure_file(cmake/xmlref.pc.in xmlref-shared.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/xmlref.pc ${PROJECT_BINARY_DIR}/xmlref-shared.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The xmlassay project")
set(CPACK_PACKAGE_DESCRIPTION
    "xmlassay shows where an XML parser departs from the specifications, with the smallest\ndocument that shows it and the clause that it breaks. xmlref is its reference parser.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
