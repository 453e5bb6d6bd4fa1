# The toolchain file of scripts/cross, which names the tools and the target's libraries.
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_FIND_ROOT_PATH}/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_FIND_ROOT_PATH CMAKE_AR CMAKE_RANLIB CMAKE_RC_COMPILER)

set(CMAKE_C_FLAGS_INIT "-g0 -ffunction-sections -fdata-sections")
set(CMAKE_INSTALL_NAME_TOOL true) # Nothing is loaded from the install tree.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(XMLREF_LIBRARY_SOURCES ${CMAKE_CURRENT_LIST_DIR}/cpu_model.c)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Darwin)
  # zlib before 1.3.1 takes TARGET_OS_MAC for the classic Mac OS.
  string(APPEND CMAKE_C_FLAGS_INIT " -fno-define-target-os-macros")
endif()
