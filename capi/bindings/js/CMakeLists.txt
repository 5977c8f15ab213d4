# mindstack.wasm has every function of the header. It needs none of Emscripten's JavaScript: src/native loads it.
set(header ${PROJECT_SOURCE_DIR}/capi/include/mindstack.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} text)
string(REGEX MATCHALL "\nMST_API [^(]+\\(" functions "${text}")
list(TRANSFORM functions REPLACE "^.*[ *\n](mst_[a-z0-9_]+)\\($" "_\\1")
list(JOIN functions "\n" exports)
set(export_list ${CMAKE_CURRENT_BINARY_DIR}/exports.txt)
file(CONFIGURE OUTPUT ${export_list} CONTENT "_malloc\n_free\n${exports}\n")

file(CONFIGURE OUTPUT nothing.c CONTENT "#include <mindstack.h>\n")
add_executable(mindstack_wasm ${CMAKE_CURRENT_BINARY_DIR}/nothing.c)
target_link_libraries(mindstack_wasm PRIVATE mindstack_static)
set_target_properties(mindstack_wasm PROPERTIES OUTPUT_NAME mindstack SUFFIX .wasm LINKER_LANGUAGE CXX
                      LINK_DEPENDS ${export_list})

# The stack lies below all data, so that an overflow would stop the module and not overwrite anything.
set(stack_bytes 2097152)
# With at most 2 GiB, no address reaches JavaScript as a negative number.
target_link_options(mindstack_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=@${export_list}
                    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sALLOW_TABLE_GROWTH
                    -sSTACK_SIZE=${stack_bytes} -sGLOBAL_BASE=${stack_bytes} LINKER:--stack-first)
