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

# A page must download all of it, so what does not run in every frame is compiled for size.
file(GLOB units ${PROJECT_SOURCE_DIR}/modules/*/*.cpp)
set(cold_folders "inspect|library|lint|monitor|persist|plist|replay|sandbox|stalls")
set(cold_files "compiler?|definitions?|diagnostics|explain|files|linker|linking|lint|outline|parser|refit|suggestions")
list(FILTER units INCLUDE REGEX "/(${cold_folders})/[^/]+$|/(${cold_files}|commands/search|machine/names)\\.cpp$")
list(FILTER units EXCLUDE REGEX "/(persist/snapshot|sandbox/(map|ways))\\.cpp$")
set_property(SOURCE ${units} TARGET_DIRECTORY mindstack_modules APPEND PROPERTY COMPILE_OPTIONS -Oz)

# The stack lies below all data, so that an overflow would stop the module and not overwrite anything. With at most
# 2 GiB, no address reaches JavaScript as a negative number. The binaryen that ./dev installs is not Emscripten's own.
target_link_options(mindstack_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=@${export_list}
                    -sSTACK_SIZE=2MB LINKER:--stack-first -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
                    -sALLOW_TABLE_GROWTH -Wno-version-check)
