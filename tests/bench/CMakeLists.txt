# Every source in this folder joins the one program; see harness.hpp for how it adds a benchmark.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bench ${sources})
target_link_libraries(bench PRIVATE mindstack::modules mindstack::debugger_shared)
target_include_directories(bench PRIVATE ..)

find_path(NANOFLANN_INCLUDE nanoflann.hpp)
if(NOT NANOFLANN_INCLUDE)
  mindstack_stop("The benchmarks need nanoflann.hpp. On Debian: apt install libnanoflann-dev")
endif()
target_include_directories(bench SYSTEM PRIVATE ${NANOFLANN_INCLUDE})
target_compile_definitions(bench PRIVATE MINDSTACK_BENCH_DIR="${CMAKE_CURRENT_SOURCE_DIR}")

# The library picks the widest kernels that this processor has, so the peers of those get all of its instructions too.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT CMAKE_CROSSCOMPILING)
  set_source_files_properties(kd_tree.cpp textbook_scorer.cpp PROPERTIES COMPILE_OPTIONS -march=native)
endif()
