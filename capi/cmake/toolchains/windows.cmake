# 64-bit Windows, by clang 19 with the libraries of Debian's g++-mingw-w64-x86-64-posix.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_COMPILER_CLANG_SCAN_DEPS clang-scan-deps-19)
set(CMAKE_CXX_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# Windows does not have MinGW's C++ and thread libraries, so the DLL takes them in.
# GNU ld would warn of each type that both clang and g++ have described.
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-static -pthread -fuse-ld=lld-19")
set(CMAKE_MODULE_LINKER_FLAGS_INIT ${CMAKE_SHARED_LINKER_FLAGS_INIT})
set(CMAKE_STRIP x86_64-w64-mingw32-strip CACHE FILEPATH "")
