add_library(forgotten_field OBJECT EXCLUDE_FROM_ALL forgotten_field.cpp)
target_link_libraries(forgotten_field PRIVATE mindstack::modules)
set_target_properties(forgotten_field PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_test(NAME forgotten_field_does_not_compile COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target forgotten_field)
set_tests_properties(forgotten_field_does_not_compile PROPERTIES RESOURCE_LOCK build_tree
  PASS_REGULAR_EXPRESSION "error[^\n]*must name each of its fields")
