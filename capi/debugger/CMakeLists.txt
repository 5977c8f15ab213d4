# The live debugger. Nothing in libmindstack knows of it, so a shipped game that leaves it out has no sockets.
mindstack_find_beast()
find_package(Threads REQUIRED)

set(viewer ${PROJECT_SOURCE_DIR}/python/mindstack/viewer)
file(GLOB_RECURSE page_parts CONFIGURE_DEPENDS ${viewer}/*.js ${viewer}/*.css ${viewer}/*.html ${viewer}/*.txt)
add_custom_command(OUTPUT page.cpp DEPENDS ${page_parts} embed-page.cmake VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DVIEWER=${viewer} -DOUTPUT=page.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed-page.cmake)

add_library(mindstack_server OBJECT admission.cpp server.cpp ${CMAKE_CURRENT_BINARY_DIR}/page.cpp)
target_include_directories(mindstack_server PRIVATE .)
target_include_directories(mindstack_server SYSTEM PRIVATE ${BEAST_INCLUDE})
target_compile_definitions(mindstack_server PRIVATE BOOST_ASIO_DISABLE_VISIBILITY)
add_library(mindstack_debugger_wrapper OBJECT c_api.cpp)
target_include_directories(mindstack_debugger_wrapper PRIVATE ../include)
set_target_properties(mindstack_server mindstack_debugger_wrapper PROPERTIES CXX_SCAN_FOR_MODULES OFF)
set(system_libraries "")
if(WIN32)
  set(system_libraries ws2_32 mswsock)
endif()

foreach(kind shared static)
  string(TOUPPER ${kind} type)
  add_library(mindstack_debugger_${kind} ${type} $<TARGET_OBJECTS:mindstack_server> $<TARGET_OBJECTS:mindstack_debugger_wrapper>)
  add_library(mindstack::debugger_${kind} ALIAS mindstack_debugger_${kind})
  target_link_libraries(mindstack_debugger_${kind} PUBLIC mindstack_${kind} PRIVATE ${system_libraries})
  target_sources(mindstack_debugger_${kind} PUBLIC FILE_SET HEADERS BASE_DIRS ../include FILES ../include/mindstack_debugger.h)
  # It lies beside libmindstack, in the build as in a prefix.
  set_target_properties(mindstack_debugger_${kind} PROPERTIES OUTPUT_NAME mindstack_debugger EXPORT_NAME debugger_${kind}
                        LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY .. ARCHIVE_OUTPUT_DIRECTORY .. RUNTIME_OUTPUT_DIRECTORY ..)
endforeach()
target_link_libraries(mindstack_debugger_shared PRIVATE Threads::Threads)
set_target_properties(mindstack_debugger_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
mindstack_export_only_the_api(mindstack_debugger_shared)
mindstack_keep_loaded(mindstack_debugger_shared)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  set_target_properties(mindstack_debugger_shared PROPERTIES INSTALL_RPATH "$ORIGIN")
endif()

add_library(mindstack_debugger_modules STATIC debugger.cpp $<TARGET_OBJECTS:mindstack_server>)
add_library(mindstack::debugger_modules ALIAS mindstack_debugger_modules)
target_sources(mindstack_debugger_modules PUBLIC FILE_SET CXX_MODULES FILES debugger.cppm)
target_link_libraries(mindstack_debugger_modules PUBLIC mindstack_modules PRIVATE ${system_libraries})
set_target_properties(mindstack_debugger_modules PROPERTIES EXPORT_NAME debugger_modules)
