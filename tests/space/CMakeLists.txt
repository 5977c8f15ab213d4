# The linker keeps one copy of a function that several objects define, and a wide one would crash an older processor.
if(TARGET mindstack_avx512 AND CMAKE_BUILD_TYPE STREQUAL Release)
  add_test(NAME wide_kernels_share_no_function
           COMMAND ${CMAKE_NM} --defined-only --extern-only --demangle $<TARGET_OBJECTS:mindstack_sse4>
                   $<TARGET_OBJECTS:mindstack_avx2> $<TARGET_OBJECTS:mindstack_avx512>
           COMMAND_EXPAND_LISTS)
  set_tests_properties(wide_kernels_share_no_function PROPERTIES FAIL_REGULAR_EXPRESSION "[0-9a-f] [TW] ")
endif()
