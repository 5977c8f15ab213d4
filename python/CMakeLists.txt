find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m pybind11 --cmakedir
                OUTPUT_VARIABLE pybind11_hint OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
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

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION mindstack COMPONENT python)
  # A wheel turns links into copies, so the C library is one file, named by its soname.
  get_target_property(abi mindstack_shared SOVERSION)
  set_target_properties(mindstack_shared mindstack_debugger_shared PROPERTIES VERSION ${abi})
  install(TARGETS mindstack_shared mindstack_debugger_shared
          LIBRARY DESTINATION mindstack/lib COMPONENT python NAMELINK_SKIP
          FILE_SET HEADERS DESTINATION mindstack/include COMPONENT python)
else()
  # Beside the sources, so that PYTHONPATH=python is all that a checkout needs.
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/mindstack")
endif()
