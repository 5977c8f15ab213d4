# The C++ example of the manual is built from the page itself, and run.
set(page "${PROJECT_SOURCE_DIR}/docs/states.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")
file(READ "${page}" text)
string(REGEX MATCH "```cpp\n([^`]*)```" block "${text}")
file(CONFIGURE OUTPUT states_example.cpp CONTENT "@CMAKE_MATCH_1@" @ONLY)
add_executable(states_example "${CMAKE_CURRENT_BINARY_DIR}/states_example.cpp")
target_link_libraries(states_example PRIVATE mindstack::modules)
add_test(NAME states_example COMMAND states_example)
