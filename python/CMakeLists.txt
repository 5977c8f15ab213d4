find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  mindstack_stop("The Python package needs Python 3.11 or later, with its headers. On Debian: apt install python3-dev")
endif()
execute_process(COMMAND "${Python_EXECUTABLE}" -m pybind11 --cmakedir
                OUTPUT_VARIABLE pybind11_hint OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
# Otherwise pybind11 links test programs with link-time optimisation, for which zig builds its libc++ once more.
if(NOT DEFINED CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
endif()
find_package(pybind11 3.0 CONFIG REQUIRED HINTS "${pybind11_hint}")

file(GLOB bindings CONFIGURE_DEPENDS bindings/*.cpp)
# All are compiled as one unit, since most of a unit's time goes to pybind11's own code, whatever the unit binds.
# UNITY_BUILD would leave them out, as they import modules. So their private names must differ, and only the headers
# that they share may include the standard library.
list(TRANSFORM bindings REPLACE "(.+)" "#include \"\\1\" // NOLINT(bugprone-suspicious-include)\n")
string(JOIN "" includes ${bindings})
file(CONFIGURE OUTPUT all_bindings.cpp CONTENT "@includes@" @ONLY)
# NO_EXTRAS: link-time optimisation would have the modules compiled a second time, under other flags.
pybind11_add_module(_core NO_EXTRAS ${CMAKE_CURRENT_BINARY_DIR}/all_bindings.cpp)
target_link_libraries(_core PRIVATE mindstack::debugger_modules)
if(WIN32 AND CMAKE_CROSSCOMPILING)
  # pybind11 has asked the Python that runs the build, which is not Windows'.
  set_target_properties(_core PROPERTIES SUFFIX .pyd)
endif()
if(MINDSTACK_ZIG_TARGET MATCHES linux)
  # Debian's Python keeps part of its headers in the system's folder, where zig does not look.
  target_compile_options(_core PRIVATE -idirafter/usr/include)
  # Its libc++ is linked in, and must not be mixed with a C++ library that the process has loaded.
  target_link_options(_core PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/bindings/exports.map)
  add_library(system_unwinder SHARED bindings/system_unwinder.c)
  set_target_properties(system_unwinder PROPERTIES NO_SONAME ON)
  target_link_options(system_unwinder PRIVATE LINKER:-soname,libgcc_s.so.1)
  target_link_libraries(_core PRIVATE $<TARGET_FILE:system_unwinder>)
  add_dependencies(_core system_unwinder)
  set_target_properties(_core PROPERTIES SKIP_BUILD_RPATH ON)
endif()

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION mindstack COMPONENT python)
  # A wheel turns links into copies, so each C library keeps two names of its three: the soname, which a linked program
  # asks for, and the plain one, which C#, Rust and LuaJIT look for.
  get_target_property(abi mindstack_shared SOVERSION)
  set(libraries mindstack_shared mindstack_debugger_shared)
  set_target_properties(${libraries} PROPERTIES VERSION ${abi} BUILD_WITH_INSTALL_RPATH ON)
  if(MINGW)
    set(libraries mindstack_unprefixed mindstack_debugger_unprefixed)
  endif()
  install(TARGETS ${libraries} DESTINATION mindstack/lib COMPONENT python
          FILE_SET HEADERS DESTINATION mindstack/include COMPONENT unused)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/capi/include DESTINATION mindstack COMPONENT python)
else()
  # Beside the sources, so that PYTHONPATH=python is all that a checkout needs.
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/mindstack")
endif()
