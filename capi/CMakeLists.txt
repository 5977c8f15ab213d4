file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(mindstack_wrapper OBJECT ${sources})
target_include_directories(mindstack_wrapper PRIVATE include)
target_link_libraries(mindstack_wrapper PRIVATE mindstack_modules)

# WebAssembly has no shared libraries, so there the target only stands in for one.
set(shared SHARED)
if(EMSCRIPTEN)
  set(shared STATIC)
endif()
add_library(mindstack_shared ${shared} $<TARGET_OBJECTS:mindstack_wrapper>)
target_link_libraries(mindstack_shared PRIVATE $<BUILD_LOCAL_INTERFACE:mindstack_modules>)
# The soname changes only if the ABI breaks, whatever the release's number.
set_target_properties(mindstack_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

function(mindstack_export_only_the_api library)
  set(capi ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # Hidden visibility alone would still export the standard library's template instances.
    target_link_options(${library} PRIVATE "LINKER:--version-script=${capi}/abi/exports.map")
    set_property(TARGET ${library} APPEND PROPERTY LINK_DEPENDS ${capi}/abi/exports.map)
  endif()
endfunction()

# A host may unload a library with Worlds still alive, as LuaJIT does when it ends. Their threads need the code to stay.
function(mindstack_keep_loaded library)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_link_options(${library} PRIVATE "LINKER:-z,nodelete")
  elseif(WIN32)
    target_sources(${library} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/src/stay_loaded.c)
  endif()
endfunction()
mindstack_export_only_the_api(mindstack_shared)
mindstack_keep_loaded(mindstack_shared)

# One archive with everything in it, which a C compiler can link given the C++ runtime.
add_library(mindstack_static STATIC $<TARGET_OBJECTS:mindstack_wrapper> $<TARGET_OBJECTS:mindstack_modules>
            $<TARGET_GENEX_EVAL:mindstack_modules,$<TARGET_PROPERTY:mindstack_modules,MINDSTACK_OTHER_OBJECTS>>)
set(MINDSTACK_RUNTIME_LIBRARIES ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER MINDSTACK_RUNTIME_LIBRARIES INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(APPEND MINDSTACK_RUNTIME_LIBRARIES pthread ${MINDSTACK_SHARED_DEPENDENCIES})
list(REMOVE_DUPLICATES MINDSTACK_RUNTIME_LIBRARIES)
target_link_libraries(mindstack_static INTERFACE ${MINDSTACK_RUNTIME_LIBRARIES})

foreach(kind shared static)
  add_library(mindstack::${kind} ALIAS mindstack_${kind})
  set_target_properties(mindstack_${kind} PROPERTIES OUTPUT_NAME mindstack EXPORT_NAME ${kind} LINKER_LANGUAGE CXX)
  target_sources(mindstack_${kind} PUBLIC FILE_SET HEADERS BASE_DIRS include FILES include/mindstack.h)
endforeach()

# MinGW names a DLL libNAME.dll, and programs that were linked with it ask for that. C#, LuaJIT and Microsoft's linker
# look for NAME.dll and NAME.lib. So the same objects are linked once more, as NAME_unprefixed.
function(mindstack_add_unprefixed name)
  add_library(${name}_unprefixed SHARED ${ARGN})
  set_target_properties(${name}_unprefixed PROPERTIES OUTPUT_NAME ${name} PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib
                        LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/capi
                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/capi)
  mindstack_keep_loaded(${name}_unprefixed)
  add_dependencies(${name}_shared ${name}_unprefixed)
endfunction()
if(MINGW)
  mindstack_add_unprefixed(mindstack $<TARGET_OBJECTS:mindstack_wrapper>)
  target_link_libraries(mindstack_unprefixed PRIVATE mindstack_modules)
endif()

if(EMSCRIPTEN)
  set_target_properties(mindstack_shared PROPERTIES OUTPUT_NAME mindstack_unused)
  if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(bindings/js)
  endif()
endif()
if(MINDSTACK_DEBUGGER)
  add_subdirectory(debugger)
endif()
if(MINDSTACK_GODOT_INCLUDE)
  add_subdirectory(bindings/godot)
endif()
include(cmake/install.cmake)
