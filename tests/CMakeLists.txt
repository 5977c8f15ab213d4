find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS unit_test_framework)

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC Boost::unit_test_framework mindstack::modules)
target_include_directories(test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_main PUBLIC MINDSTACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising test bodies costs more build time than it saves in running them.
target_compile_options(test_main PUBLIC -O0)

# Boost.Test is parsed once, rather than in every test. A program holds the result, since it has the flags of the others.
file(CONFIGURE OUTPUT headers.cpp CONTENT "")
add_executable(test_headers ${CMAKE_CURRENT_BINARY_DIR}/headers.cpp)
target_link_libraries(test_headers PRIVATE test_main)
target_precompile_headers(test_headers PRIVATE <boost/test/unit_test.hpp>)

# The *_test.cpp files of a folder make one program, test_<folder>; the folder may add build rules of its own.
add_custom_target(tests)
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES ON RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    add_executable(test_${folder} ${sources})
    target_link_libraries(test_${folder} PRIVATE test_main)
    target_precompile_headers(test_${folder} REUSE_FROM test_headers)
    add_test(NAME ${folder} COMMAND test_${folder})
    set_tests_properties(${folder} PROPERTIES LABELS unit)
    add_dependencies(tests test_${folder})
  endif()
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()
# These are by far the longest, so the others run beside them rather than before them.
set_tests_properties(sandbox world PROPERTIES COST 1000)
