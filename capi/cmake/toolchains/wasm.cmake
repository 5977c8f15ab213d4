# WebAssembly, by the Emscripten whose em-config is on the PATH. It has no shared libraries: build mindstack_static.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT emscripten)
  message(FATAL_ERROR " A WebAssembly build needs Emscripten, but there is no em-config on the PATH.")
endif()
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)
set(CMAKE_CXX_FLAGS_INIT "-fwasm-exceptions -msimd128")
set(CMAKE_EXE_LINKER_FLAGS_INIT -fwasm-exceptions)
# Linking a test program would build more variants of Emscripten's own libraries, which takes minutes.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
