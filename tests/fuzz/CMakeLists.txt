file(GLOB calls CONFIGURE_DEPENDS calls/*.cpp)
add_library(fuzz_targets OBJECT ${calls} expressions.cpp readers.cpp requests.cpp worlds.cpp
            ${PROJECT_SOURCE_DIR}/capi/debugger/admission.cpp)
target_include_directories(fuzz_targets SYSTEM PRIVATE ${JSON_INCLUDE})
target_include_directories(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/capi/include ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(fuzz_targets PUBLIC MINDSTACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_targets PUBLIC Boost::unit_test_framework mindstack::modules
                      INTERFACE $<TARGET_OBJECTS:mindstack_wrapper>)
target_link_libraries(test_fuzz PRIVATE fuzz_targets)

if(MINDSTACK_FUZZ)
  add_executable(fuzzer fuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  target_compile_options(fuzz_targets PRIVATE -O0)
endif()
