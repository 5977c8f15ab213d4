# find_package(mindstack) gives the C API as mindstack::shared and mindstack::static.
# COMPONENTS modules adds mindstack::modules, for `import mindstack;`.
# If the live debugger was built, each has a twin that adds it: mindstack::debugger_shared, and so on.
include("${CMAKE_CURRENT_LIST_DIR}/mindstack-c.cmake")

foreach(mindstack_component IN LISTS mindstack_FIND_COMPONENTS)
  set(mindstack_obstacle "")
  if(NOT mindstack_component STREQUAL "modules")
    set(mindstack_obstacle "there is no component '${mindstack_component}'; the only one is 'modules'")
  elseif(NOT EXISTS "${CMAKE_CURRENT_LIST_DIR}/mindstack-modules.cmake")
    set(mindstack_obstacle "this installation has the C API only")
  elseif(CMAKE_VERSION VERSION_LESS 3.28)
    set(mindstack_obstacle "the C++ modules need CMake 3.28 or later")
  else()
    find_package(Threads REQUIRED)
    include("${CMAKE_CURRENT_LIST_DIR}/mindstack-modules.cmake")
    set(mindstack_modules_FOUND TRUE)
  endif()
  if(mindstack_obstacle AND mindstack_FIND_REQUIRED_${mindstack_component})
    set(mindstack_FOUND FALSE)
    set(mindstack_NOT_FOUND_MESSAGE "${mindstack_obstacle}")
  endif()
endforeach()
