# xmlassay_add_fuzzer(NAME name SOURCES file... [LIBRARIES library...] [PROFILE file] [BASELINE file])
#
# Makes a program that fuzzes the driver `xmlassay_driver` against the reference. It is for
# libFuzzer if the compiler is clang, and for AFL++ if that is afl-clang-fast. Beside the program it
# puts the files that it reads, NAME.profile and NAME.baseline, and those that OSS-Fuzz looks for:
# NAME.dict, NAME.options and NAME_seed_corpus.zip. Files are relative to the current source folder.
#
# OSS-Fuzz names its engine in $LIB_FUZZING_ENGINE, which is in C++, so the project must then enable
# that language. Set CMAKE_RUNTIME_OUTPUT_DIRECTORY to its $OUT.
function(xmlassay_add_fuzzer)
  cmake_parse_arguments(PARSE_ARGV 0 FUZZER "" "NAME;PROFILE;BASELINE" "SOURCES;LIBRARIES")
  if(NOT FUZZER_NAME OR NOT FUZZER_SOURCES OR FUZZER_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "xmlassay_add_fuzzer takes a NAME and SOURCES")
  endif()
  set(name ${FUZZER_NAME})
  add_executable(${name} ${FUZZER_SOURCES})
  target_link_libraries(${name} PRIVATE ${FUZZER_LIBRARIES} xmlassay::fuzz)
  if(DEFINED ENV{LIB_FUZZING_ENGINE})
    target_link_libraries(${name} PRIVATE $ENV{LIB_FUZZING_ENGINE})
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  else()
    target_compile_options(${name} PRIVATE -fsanitize=fuzzer-no-link)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  endif()

  set(kit ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(program $<TARGET_FILE:${name}>)
  set(options ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.options)
  file(CONFIGURE OUTPUT ${options} CONTENT "[libfuzzer]\nmax_len = 4096\n")
  add_custom_command(TARGET ${name} POST_BUILD WORKING_DIRECTORY ${kit}/seeds VERBATIM
    COMMAND ${CMAKE_COMMAND} -E tar cf ${program}_seed_corpus.zip --format=zip .
    COMMAND ${CMAKE_COMMAND} -E copy ${kit}/xml.dict ${program}.dict
    COMMAND ${CMAKE_COMMAND} -E copy ${options} ${program}.options)
  foreach(kind PROFILE BASELINE)
    if(NOT FUZZER_${kind})
      continue()
    endif()
    string(TOLOWER ${kind} extension)
    cmake_path(ABSOLUTE_PATH FUZZER_${kind} OUTPUT_VARIABLE file)
    set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS ${file})
    add_custom_command(TARGET ${name} POST_BUILD VERBATIM
                       COMMAND ${CMAKE_COMMAND} -E copy ${file} ${program}.${extension})
  endforeach()
endfunction()
