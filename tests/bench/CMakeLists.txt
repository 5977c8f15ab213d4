# Every source in this folder joins the one program; see harness.hpp for how it adds a benchmark.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bench ${sources})
target_link_libraries(bench PRIVATE mindstack::modules mindstack::shared)

mindstack_find_headers(NANOFLANN_INCLUDE nanoflann.hpp libnanoflann-dev)
target_include_directories(bench SYSTEM PRIVATE ${NANOFLANN_INCLUDE})
target_compile_definitions(bench PRIVATE MINDSTACK_BENCH_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
