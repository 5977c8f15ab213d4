cmake_minimum_required(VERSION 3.28)
include(capi/cmake/pick-compiler.cmake)
project(mindstack VERSION 0.1.0 LANGUAGES C CXX)
mindstack_check_compiler()

option(MINDSTACK_TESTS "Build the tests and benchmarks" OFF)
option(MINDSTACK_PYTHON "Build the Python extension" OFF)

# Set once for all targets: a module can only be imported under the flags it was built with.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# Fused multiply-add rounds differently on each processor, which would change results.
set(MINDSTACK_MATHS_OPTIONS -ffp-contract=off -fno-math-errno)
add_compile_options(${MINDSTACK_MATHS_OPTIONS} -Wall -Wextra -Wno-missing-field-initializers)

add_subdirectory(modules)
add_subdirectory(capi)
if(MINDSTACK_PYTHON)
  add_subdirectory(python)
endif()
if(MINDSTACK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
