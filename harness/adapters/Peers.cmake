# The other parsers' adapters. Each has a target assay_adapter_NAME where its toolchain is found,
# and none is part of the default build. scripts/matrix builds and runs them.
set(adapters ${XMLASSAY_ADAPTERS})
set(sources ${CMAKE_CURRENT_SOURCE_DIR})
set(work ${CMAKE_CURRENT_BINARY_DIR})

pkg_check_modules(XERCES QUIET IMPORTED_TARGET xerces-c)
pkg_check_modules(PUGIXML QUIET IMPORTED_TARGET pugixml)
find_program(XMLASSAY_CXX NAMES c++ clang++)
if(XMLASSAY_CXX AND (XERCES_FOUND OR PUGIXML_FOUND))
  enable_language(CXX)
  set(CMAKE_CXX_STANDARD 17)
  set(CMAKE_CXX_EXTENSIONS OFF)
  foreach(name xerces pugixml)
    string(TOUPPER ${name} package)
    if(${package}_FOUND)
      assay_add_adapter(${name} driver.cpp PkgConfig::${package})
      set_target_properties(assay_driver_${name} assay_adapter_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
  endforeach()
  if(XERCES_FOUND)
    target_sources(assay_driver_xerces PRIVATE xerces/write.cpp)
  endif()
endif()

# assay_add_script(NAME RUN word... [DEPENDS file...]) makes an adapter that runs a command.
function(assay_add_script name)
  cmake_parse_arguments(PARSE_ARGV 1 SCRIPT "" "" "RUN;DEPENDS")
  list(JOIN SCRIPT_RUN "' '" words)
  file(GENERATE OUTPUT ${work}/${name}.sh CONTENT "#!/bin/sh\nexec '${words}'\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  add_custom_target(assay_adapter_${name} DEPENDS ${SCRIPT_DEPENDS}
                    COMMAND ${CMAKE_COMMAND} -E make_directory ${adapters}
                    COMMAND ${CMAKE_COMMAND} -E copy ${work}/${name}.sh ${adapters}/${name})
endfunction()

assay_add_script(minidom RUN ${XMLASSAY_PYTHON} -B ${sources}/minidom/adapter.py)

find_program(XMLASSAY_NPM npm)
if(XMLASSAY_NPM)
  set(package ${sources}/node/package.json ${sources}/node/package-lock.json)
  add_custom_command(OUTPUT ${work}/node/node_modules/.package-lock.json DEPENDS ${package}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${work}/node
    COMMAND ${CMAKE_COMMAND} -E copy ${package} ${work}/node
    COMMAND ${XMLASSAY_NPM} ci --prefix ${work}/node --ignore-scripts --no-audit --no-fund)
  add_custom_target(assay_node_modules DEPENDS ${work}/node/node_modules/.package-lock.json)
  foreach(name saxes xmldom fast-xml-parser)
    assay_add_script(${name} RUN env NODE_PATH=${work}/node/node_modules
                                 node ${sources}/node/${name}/adapter.js)
    add_dependencies(assay_adapter_${name} assay_node_modules)
  endforeach()
endif()

find_program(XMLASSAY_JAVAC javac)
if(XMLASSAY_JAVAC)
  file(GLOB java_sources CONFIGURE_DEPENDS jdk/*.java)
  add_custom_command(OUTPUT ${work}/jdk/Adapter.class DEPENDS ${java_sources}
    COMMAND ${XMLASSAY_JAVAC} -Xlint:all -d ${work}/jdk ${java_sources})
  # A run is over before the optimising compiler pays.
  assay_add_script(jdk DEPENDS ${work}/jdk/Adapter.class
    RUN java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -XX:-StackTraceInThrowable
        -cp ${work}/jdk Adapter)
endif()

find_program(XMLASSAY_GO go)
if(XMLASSAY_GO)
  add_custom_target(assay_adapter_go WORKING_DIRECTORY ${sources}/go
    COMMAND ${CMAKE_COMMAND} -E env GOCACHE=${work}/go-cache GOPROXY=off
            ${XMLASSAY_GO} build -buildvcs=false -o ${adapters}/go)
endif()

# From a copy, because cargo writes its lock file beside the manifest.
find_program(XMLASSAY_CARGO cargo)
set(XMLASSAY_CRATES /usr/share/cargo/registry CACHE PATH "The folder of the distribution's crates")
if(XMLASSAY_CARGO AND EXISTS ${XMLASSAY_CRATES}/roxmltree-0.16.0)
  add_custom_target(assay_adapter_roxmltree VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${sources}/roxmltree ${work}/roxmltree
    COMMAND ${XMLASSAY_CARGO} build --quiet --release --offline
            --manifest-path ${work}/roxmltree/Cargo.toml --target-dir ${work}/roxmltree/target
            --config "source.crates-io.replace-with='system'"
            --config "source.system.directory='${XMLASSAY_CRATES}'"
    COMMAND ${CMAKE_COMMAND} -E copy ${work}/roxmltree/target/release/adapter ${adapters}/roxmltree)
endif()
