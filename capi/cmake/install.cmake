# What `cmake --install` puts in a prefix, which can then be moved. The install component `c` is the libraries, the
# header and the two ways of finding them; `modules` adds the C++ API.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

option(MINDSTACK_INSTALL "Add Mindstack's install rules" ${PROJECT_IS_TOP_LEVEL})
if(NOT MINDSTACK_INSTALL)
  return()
endif()
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mindstack)

if(MINDSTACK_DEBUGGER)
  set(debugger_libraries mindstack_debugger_shared mindstack_debugger_static)
  install(TARGETS mindstack_debugger_modules EXPORT mindstack-modules
          ARCHIVE COMPONENT modules
          FILE_SET CXX_MODULES DESTINATION ${CMAKE_INSTALL_DATADIR}/mindstack/modules/debugger COMPONENT modules)
endif()

# The two export sets are apart so that a C project needs neither a C++ compiler nor a recent CMake.
install(TARGETS mindstack_shared mindstack_static ${debugger_libraries} EXPORT mindstack-c
        RUNTIME COMPONENT c
        LIBRARY COMPONENT c
        ARCHIVE COMPONENT c
        FILE_SET HEADERS COMPONENT c
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
foreach(library mindstack_unprefixed mindstack_debugger_unprefixed)
  if(TARGET ${library})
    install(TARGETS ${library} RUNTIME COMPONENT c ARCHIVE COMPONENT c)
  endif()
endforeach()
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/NOTICES.txt TYPE DOC COMPONENT c)
install(EXPORT mindstack-c NAMESPACE mindstack:: DESTINATION ${package_folder} COMPONENT c)

set_target_properties(mindstack_modules PROPERTIES EXPORT_NAME modules)
install(TARGETS mindstack_modules EXPORT mindstack-modules
        ARCHIVE COMPONENT modules
        FILE_SET CXX_MODULES DESTINATION ${CMAKE_INSTALL_DATADIR}/mindstack/modules COMPONENT modules)
# A user's build compiles the interfaces again, and some of them include these.
file(GLOB kernel_headers RELATIVE ${PROJECT_SOURCE_DIR}/modules ${PROJECT_SOURCE_DIR}/modules/*/kernels/*.hpp)
foreach(header IN LISTS kernel_headers)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${PROJECT_SOURCE_DIR}/modules/${header} DESTINATION ${CMAKE_INSTALL_DATADIR}/mindstack/modules/${folder}
          COMPONENT modules)
endforeach()
install(EXPORT mindstack-modules NAMESPACE mindstack:: DESTINATION ${package_folder} CXX_MODULES_DIRECTORY modules
        COMPONENT modules)

write_basic_package_version_file(mindstack-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/mindstack-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/mindstack-config-version.cmake
        DESTINATION ${package_folder} COMPONENT c)

file(RELATIVE_PATH includedir_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM MINDSTACK_RUNTIME_LIBRARIES PREPEND -l REGEX "^[^/]+$" OUTPUT_VARIABLE private_libraries)
list(JOIN private_libraries " " private_libraries)
configure_file(${CMAKE_CURRENT_LIST_DIR}/mindstack.pc.in mindstack.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mindstack.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT c)

if(MINDSTACK_DEBUGGER)
  set(debugger_private_libraries "")
  if(WIN32)
    set(debugger_private_libraries "-lws2_32 -lmswsock")
  endif()
  configure_file(${CMAKE_CURRENT_LIST_DIR}/mindstack_debugger.pc.in mindstack_debugger.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mindstack_debugger.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT c)
endif()
