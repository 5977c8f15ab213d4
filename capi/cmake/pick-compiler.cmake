# Named modules need a recent compiler, and a system's default one is often older than another that it has.

set(MINDSTACK_COMPILER_ADVICE
    "Mindstack needs clang 19 or later with clang-scan-deps, or g++ 16 or later. On Debian 12: apt install clang-19 clang-tools-19")

# The space in front keeps CMake from wrapping the line.
function(mindstack_stop reason)
  message(FATAL_ERROR " ${reason}")
endfunction()

function(mindstack_builds_modules result compiler)
  execute_process(COMMAND "${compiler}" -x c++ -dM -E "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/empty.txt"
                  OUTPUT_VARIABLE macros ERROR_QUIET)
  if(macros MATCHES "__clang_major__ ([0-9]+)")
    set(major ${CMAKE_MATCH_1})
    file(REAL_PATH "${compiler}" real)
    cmake_path(GET real PARENT_PATH folder)
    find_program(scanner NAMES clang-scan-deps-${major} clang-scan-deps HINTS "${folder}" NO_CACHE)
    if(major GREATER_EQUAL 19 AND scanner)
      return()
    endif()
  elseif(macros MATCHES "__GNUC__ ([0-9]+)" AND CMAKE_MATCH_1 GREATER_EQUAL 16)
    return()
  endif()
  set(${result} FALSE PARENT_SCOPE)
endfunction()

function(mindstack_check_compiler)
  if((CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 19)
     OR (CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16))
    mindstack_stop("${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}. ${MINDSTACK_COMPILER_ADVICE}")
  endif()
  if(CMAKE_GENERATOR MATCHES "Makefiles|Xcode")
    mindstack_stop("CMake cannot build C++ modules with ${CMAKE_GENERATOR}. Install Ninja, and run cmake again with --fresh -G Ninja.")
  endif()
  get_directory_property(options COMPILE_OPTIONS)
  if(EMSCRIPTEN AND NOT "${CMAKE_CXX_FLAGS} ${options}" MATCHES "-f(wasm-)?exceptions")
    mindstack_stop("Emscripten turns exceptions off, and Mindstack needs them. Compile and link with -fwasm-exceptions.")
  endif()
endfunction()

set(MINDSTACK_ZIG_TARGET "" CACHE STRING "Compile with the ziglang package of Python_EXECUTABLE, for this target of zig's")
if(NOT CMAKE_CXX_COMPILER AND NOT CMAKE_TOOLCHAIN_FILE AND NOT MINDSTACK_ZIG_TARGET AND "$ENV{CXX}" STREQUAL "")
  find_program(picked NAMES clang++-19 c++ clang++ clang++-22 clang++-21 clang++-20 g++-16
               VALIDATOR mindstack_builds_modules NO_CACHE)
  if(picked)
    set(CMAKE_CXX_COMPILER "${picked}" CACHE FILEPATH "C++ compiler")
  elseif(SKBUILD AND SKBUILD_SOABI MATCHES "(x86_64|aarch64)-linux-gnu$")
    # pyproject.toml has had pip fetch zig.
    set(MINDSTACK_ZIG_TARGET ${CMAKE_MATCH_1}-linux-gnu.2.17 CACHE STRING "" FORCE)
  else()
    mindstack_stop("${MINDSTACK_COMPILER_ADVICE}")
  endif()
endif()
if(MINDSTACK_ZIG_TARGET)
  include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
endif()
