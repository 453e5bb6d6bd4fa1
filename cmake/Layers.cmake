# The layers of ref/, which the build enforces. No source folder is on an include path. A layer names
# the private headers that it shares, and only the layers that use it can include them.

# Makes a header in the build tree that includes one of the current source folder.
function(xmlref_forward source name)
  set(forward ${PROJECT_BINARY_DIR}/headers/${name})
  cmake_path(GET forward PARENT_PATH folder)
  file(RELATIVE_PATH source ${folder} ${CMAKE_CURRENT_SOURCE_DIR}/${source})
  file(CONFIGURE OUTPUT ${forward} CONTENT "#include \"${source}\"\n")
endfunction()

# xmlref_share(NAME [FOLDER folder] HEADERS file... USES layer...) makes the target
# xmlref_NAME_headers. It gives each file as "NAME/file", and what the layers in USES share.
function(xmlref_share name)
  cmake_parse_arguments(PARSE_ARGV 1 SHARE "" FOLDER "HEADERS;USES")
  foreach(header IN LISTS SHARE_HEADERS)
    xmlref_forward(./${SHARE_FOLDER}/${header} ${name}/${name}/${header})
  endforeach()
  list(FILTER SHARE_USES INCLUDE REGEX "^xmlref_")
  list(TRANSFORM SHARE_USES APPEND _headers)
  add_library(xmlref_${name}_headers INTERFACE)
  target_link_libraries(xmlref_${name}_headers INTERFACE ${SHARE_USES})
  target_include_directories(xmlref_${name}_headers INTERFACE ${PROJECT_BINARY_DIR}/headers/${name})
endfunction()

# Its objects go into the shared library too, which exports only what XMLREF_BEGIN_API encloses.
function(xmlref_compile_as_library target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_compile_options(${target} PRIVATE ${XMLREF_LIBRARY_OPTIONS})
  set_property(GLOBAL APPEND PROPERTY XMLREF_OBJECTS $<TARGET_OBJECTS:${target}>)
endfunction()

# xmlref_add_layer(NAME SOURCES file... USES layer... [SHARES header...] [FOLDER folder]) makes the
# library xmlref_NAME.
function(xmlref_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 LAYER "" FOLDER "SOURCES;USES;SHARES")
  xmlref_share(${name} FOLDER ./${LAYER_FOLDER} HEADERS ${LAYER_SHARES} USES ${LAYER_USES})
  add_library(xmlref_${name} STATIC ${LAYER_SOURCES})
  target_link_libraries(xmlref_${name} PUBLIC ${LAYER_USES}
                                       PRIVATE $<BUILD_INTERFACE:xmlref_${name}_headers>)
  xmlref_compile_as_library(xmlref_${name})
  set_property(GLOBAL APPEND PROPERTY XMLREF_LAYERS xmlref_${name})
endfunction()
