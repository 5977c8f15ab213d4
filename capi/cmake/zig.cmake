# Makes zig the compiler, for MINDSTACK_ZIG_TARGET: x86_64-linux-gnu.2.17 or aarch64-macos.13.0, for example.
# It must come before project().

if(NOT Python_EXECUTABLE)
  mindstack_stop("MINDSTACK_ZIG_TARGET needs Python_EXECUTABLE to name a Python that has the ziglang package.")
endif()
set(zig_folder ${CMAKE_BINARY_DIR}/zig)
execute_process(COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_LIST_DIR}/zig.py ${MINDSTACK_ZIG_TARGET} ${zig_folder}
                RESULT_VARIABLE zig_failed ERROR_VARIABLE zig_complaint ERROR_STRIP_TRAILING_WHITESPACE)
if(zig_failed)
  mindstack_stop("${zig_complaint}. Either pip install ziglang==0.17.0, or do without: ${MINDSTACK_COMPILER_ADVICE}")
endif()

set(CMAKE_C_COMPILER ${zig_folder}/cc CACHE FILEPATH "" FORCE)
set(CMAKE_CXX_COMPILER ${zig_folder}/c++ CACHE FILEPATH "" FORCE)
set(CMAKE_CXX_COMPILER_CLANG_SCAN_DEPS ${zig_folder}/scan CACHE FILEPATH "" FORCE)
set(CMAKE_AR ${zig_folder}/ar CACHE FILEPATH "" FORCE)
set(CMAKE_RANLIB ${zig_folder}/ranlib CACHE FILEPATH "" FORCE)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
# Zig brings its own C library, so it must not be shown the system's headers.
set(MINDSTACK_FETCH all CACHE STRING "")

if(MINDSTACK_ZIG_TARGET MATCHES "^([a-z0-9_]+)-macos")
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_SYSTEM_PROCESSOR ${CMAKE_MATCH_1})
  # CMake insists on this tool, but needs it only to change a library's name when that is installed.
  set(CMAKE_INSTALL_NAME_TOOL unused CACHE FILEPATH "")
  set(CMAKE_INSTALL_NAME_DIR @rpath)
  set(CMAKE_BUILD_WITH_INSTALL_NAME_DIR ON)
  set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
endif()
