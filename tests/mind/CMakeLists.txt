foreach(context StateContext TaskContext CommandContext)
  add_library(calls_of_${context} OBJECT forbidden_calls.cpp)
  target_link_libraries(calls_of_${context} PRIVATE mindstack::modules)
  target_compile_definitions(calls_of_${context} PRIVATE CONTEXT=${context})
  if(NOT context STREQUAL StateContext)
    set_target_properties(calls_of_${context} PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
    add_test(NAME ${context}_does_not_compile
             COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target calls_of_${context})
    set_tests_properties(${context}_does_not_compile PROPERTIES RESOURCE_LOCK build_tree PASS_REGULAR_EXPRESSION
      "error[^\n]*push_state.*error[^\n]*switch_state.*error[^\n]*end_state.*error[^\n]*push_task.*error[^\n]*queue_task.*error[^\n]*switch_task.*error[^\n]*clear_tasks")
  endif()
endforeach()
