cmake_minimum_required(VERSION 3.20)
project(game LANGUAGES C)

if(MINDSTACK_SOURCE)
  add_subdirectory(${MINDSTACK_SOURCE} mindstack EXCLUDE_FROM_ALL)
else()
  find_package(mindstack 0.1 REQUIRED)
endif()

foreach(kind shared static)
  add_executable(convoy_${kind} ${EXAMPLES}/c/convoy.c)
  target_link_libraries(convoy_${kind} PRIVATE mindstack::${kind})
  # A project that builds Mindstack as a part of itself may have turned the debugger off.
  if(NOT MINDSTACK_SOURCE OR MINDSTACK_DEBUGGER)
    add_executable(watched_${kind} watched.c)
    target_link_libraries(watched_${kind} PRIVATE mindstack::debugger_${kind})
  endif()
endforeach()
