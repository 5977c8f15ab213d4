add_library(c_stories OBJECT batches.c host.c hosting.c minds.c places.c routes.c rows.c senses.c ties.c trees.c)
set_target_properties(c_stories PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
# A hook has the parameters of its type, whether it needs them or not.
target_compile_options(c_stories PRIVATE -pedantic -Wno-unused-parameter)
target_link_libraries(c_stories PUBLIC mindstack::shared)
target_link_libraries(test_capi PRIVATE c_stories)

# Declarations in other languages rely on every byte of a struct being a field.
add_test(NAME capi_header_has_no_hidden_padding
         COMMAND ${CMAKE_C_COMPILER} -std=c99 -pedantic -Wpadded -Wstrict-prototypes -Werror -fsyntax-only
                 -x c ${PROJECT_SOURCE_DIR}/capi/include/mindstack.h)

string(COMPARE EQUAL "${CMAKE_BUILD_TYPE}" Release is_release)
option(MINDSTACK_INSTALL_TEST "Install into a scratch prefix, and build users' projects against it" ${is_release})
if(MINDSTACK_INSTALL_TEST)
  add_test(NAME install
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/downstream/check.sh ${CMAKE_COMMAND} ${CMAKE_MAKE_PROGRAM}
                   ${CMAKE_CXX_COMPILER} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
endif()
