# The kit as users get it: the library xmlassay::fuzz, its headers, and a folder with the dictionary,
# the seeds, the mutator for AFL++ and the function xmlassay_add_fuzzer.

# All of it is linked into one object, in which the runner's names, such as `keep` and `fail`, are
# made local. Otherwise they could clash with a parser's own.
add_library(kit_entry OBJECT libfuzzer.c target.c)
target_link_libraries(kit_entry PRIVATE kit_mutator)
set(whole $<TARGET_FILE:kit_comparison> $<TARGET_FILE:assay_driver> $<TARGET_FILE:assay_protocol>)
set(as_needed $<TARGET_FILE:kit_mutator> $<TARGET_FILE:assay_runner> $<TARGET_FILE:assay_trace>)
add_custom_command(OUTPUT kit.o COMMAND_EXPAND_LISTS VERBATIM
  COMMAND ${CMAKE_LINKER} -r -o kit.o $<TARGET_OBJECTS:kit_entry>
          --whole-archive ${whole} --no-whole-archive ${as_needed}
  COMMAND ${CMAKE_OBJCOPY} --wildcard -G LLVMFuzzer* -G assay_* -G _* -G *.* kit.o
  DEPENDS kit_entry $<TARGET_OBJECTS:kit_entry> ${whole} ${as_needed})
add_library(xmlassay_fuzz STATIC ${CMAKE_CURRENT_BINARY_DIR}/kit.o)
add_library(xmlassay::fuzz ALIAS xmlassay_fuzz)
set_target_properties(xmlassay_fuzz PROPERTIES LINKER_LANGUAGE C EXPORT_NAME xmlassay::fuzz)
# zlib is named by its file, which is there without its development package.
target_link_libraries(xmlassay_fuzz INTERFACE xmlref_validate xmlref_output -l:libz.so.1)
target_link_options(xmlassay_fuzz INTERFACE LINKER:--undefined=LLVMFuzzerTestOneInput)

# A driver includes "protocol/driver.h", as the one that `xmlassay init c` writes does.
set(harness ${PROJECT_SOURCE_DIR}/harness)
xmlref_forward(../../harness/adapters/driver.h kit/protocol/driver.h)
target_include_directories(xmlassay_fuzz INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/headers/kit;${harness}>"
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/xmlassay>)

# The function finds its files beside itself, in the build tree as in an installed one.
set(files XmlassayFuzzer.cmake ../dictionaries/xml.dict)
set(seeds ${PROJECT_SOURCE_DIR}/corpus/xml)
foreach(file IN LISTS files)
  configure_file(${file} ${CMAKE_CURRENT_BINARY_DIR} COPYONLY)
endforeach()
file(CREATE_LINK ${seeds} ${CMAKE_CURRENT_BINARY_DIR}/seeds SYMBOLIC)
include(${CMAKE_CURRENT_BINARY_DIR}/XmlassayFuzzer.cmake)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(folder ${CMAKE_INSTALL_LIBDIR}/xmlassay-fuzz)
install(TARGETS xmlassay_fuzz EXPORT xmlassay)
install(TARGETS afl_mutator DESTINATION ${folder})
install(FILES ${files} DESTINATION ${folder})
install(DIRECTORY ${seeds}/ DESTINATION ${folder}/seeds)
install(FILES ${harness}/adapters/driver.h ${harness}/protocol/frame.h ${harness}/protocol/request.h
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/xmlassay/protocol)

file(RELATIVE_PATH include_from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(xmlassay-fuzz.pc.in xmlassay-fuzz.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/xmlassay-fuzz.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
