# mindstack.wasm has every function of the header. It needs none of Emscripten's JavaScript: src/native loads it.
set(header ${PROJECT_SOURCE_DIR}/capi/include/mindstack.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} text)
string(REGEX MATCHALL "\nMST_API [^(]+\\(" functions "${text}")
list(TRANSFORM functions REPLACE "^.*[ *\n](mst_[a-z0-9_]+)\\($" "_\\1")
list(JOIN functions "\n" exports)
set(export_list ${CMAKE_CURRENT_BINARY_DIR}/exports.txt)
file(CONFIGURE OUTPUT ${export_list} CONTENT "_malloc\n_free\n${exports}\n")

add_executable(mindstack_wasm exact_digits.cpp)
target_link_libraries(mindstack_wasm PRIVATE mindstack_static)
set_target_properties(mindstack_wasm PROPERTIES OUTPUT_NAME mindstack SUFFIX .wasm CXX_SCAN_FOR_MODULES OFF
                      LINK_DEPENDS ${export_list})

# A page must download all of it. So only the vector kernels are compiled purely for speed, and what does not run in
# every frame is compiled purely for size.
function(mindstack_optimise_for_the_web)
  set(cold_folders inspect library lint monitor persist plist replay sandbox src stalls world)
  set(cold_files archive blueprint compile compiler definition definitions diagnostics error explain fields files layout
                 linker linking lint matching names origin outline parser record refit search sight_report suggestions
                 text tracing vocabulary)
  set(warm_files batches columns map rows snapshot ways)
  file(GLOB units ${PROJECT_SOURCE_DIR}/modules/*/*.cpp ${PROJECT_SOURCE_DIR}/capi/src/*.cpp)
  foreach(unit IN LISTS units)
    cmake_path(GET unit STEM name)
    cmake_path(GET unit PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set(level -Os)
    if((folder IN_LIST cold_folders OR name IN_LIST cold_files) AND NOT name IN_LIST warm_files)
      set(level -Oz)
    endif()
    set_property(SOURCE ${unit} TARGET_DIRECTORY mindstack_modules mindstack_wrapper APPEND PROPERTY COMPILE_OPTIONS ${level})
  endforeach()
  if(TARGET mindstack_pugixml)
    target_compile_options(mindstack_pugixml PRIVATE -Oz)
  endif()
endfunction()
mindstack_optimise_for_the_web()
target_compile_options(mindstack_portable PRIVATE "SHELL:-include \"${CMAKE_CURRENT_SOURCE_DIR}/swizzle.hpp\"")

# This is std::__d2fixed_buffered_n, as Emscripten's libc++ names it.
set(exact_digits _ZNSt3__220__d2fixed_buffered_nEPcS0_dj)
target_compile_definitions(mindstack_wasm PRIVATE MINDSTACK_EXACT_DIGITS=__wrap_${exact_digits})
target_link_options(mindstack_wasm PRIVATE -Os LINKER:--wrap=${exact_digits})

# The stack lies below all data, so that an overflow would stop the module and not overwrite anything. With at most
# 2 GiB, no address reaches JavaScript as a negative number. The binaryen that ./dev installs is not Emscripten's own.
target_link_options(mindstack_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=@${export_list}
                    -sSTACK_SIZE=2MB LINKER:--stack-first -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
                    -sALLOW_TABLE_GROWTH -Wno-version-check)
