find_package(Threads REQUIRED)

# Every dependency is header-only or static, so that the shipped libraries need only the C and C++ runtimes.
function(mindstack_find_headers variable header package)
  find_path(${variable} ${header})
  if(NOT ${variable})
    message(FATAL_ERROR "Mindstack needs ${header}. On Debian 12: apt install ${package}")
  endif()
endfunction()
mindstack_find_headers(RANGE_V3_INCLUDE range/v3/version.hpp librange-v3-dev)
mindstack_find_headers(JSON_INCLUDE nlohmann/json.hpp nlohmann-json3-dev)
mindstack_find_headers(HIGHWAY_INCLUDE hwy/highway.h libhwy-dev)
mindstack_find_headers(XXHASH_INCLUDE xxhash.h libxxhash-dev)
mindstack_find_headers(PUGIXML_INCLUDE pugixml.hpp libpugixml-dev)
find_library(PUGIXML_LIBRARY NAMES libpugixml.a pugixml REQUIRED)

file(GLOB interfaces CONFIGURE_DEPENDS */*.cppm)
file(GLOB units CONFIGURE_DEPENDS */*.cpp)
add_library(mindstack_modules STATIC ${units})
add_library(mindstack::modules ALIAS mindstack_modules)
target_sources(mindstack_modules PUBLIC FILE_SET CXX_MODULES FILES ${interfaces})
target_compile_features(mindstack_modules PUBLIC cxx_std_20)
target_include_directories(mindstack_modules SYSTEM PRIVATE
  ${RANGE_V3_INCLUDE} ${JSON_INCLUDE} ${XXHASH_INCLUDE} ${PUGIXML_INCLUDE})
target_link_libraries(mindstack_modules PRIVATE Threads::Threads)
set_source_files_properties(mindstack/mindstack.cpp PROPERTIES COMPILE_DEFINITIONS MINDSTACK_VERSION="${PROJECT_VERSION}")

# Objects that join the archive without being compiled as part of it. The C API's static library takes them too.
function(mindstack_add_objects)
  target_sources(mindstack_modules PRIVATE ${ARGN})
  set_property(TARGET mindstack_modules APPEND PROPERTY MINDSTACK_OTHER_OBJECTS ${ARGN})
endfunction()

# A static pugixml is unpacked into our archives, so that their users need not have it.
if(PUGIXML_LIBRARY MATCHES "\\.a$")
  set(unpacked ${CMAKE_CURRENT_BINARY_DIR}/pugixml)
  file(MAKE_DIRECTORY ${unpacked})
  execute_process(COMMAND ${CMAKE_AR} xo ${PUGIXML_LIBRARY} WORKING_DIRECTORY ${unpacked} COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB pugixml_objects ${unpacked}/*)
  mindstack_add_objects(${pugixml_objects})
else()
  target_link_libraries(mindstack_modules PRIVATE ${PUGIXML_LIBRARY})
  set(MINDSTACK_SHARED_DEPENDENCIES ${PUGIXML_LIBRARY} PARENT_SCOPE)
endif()

# A folder's kernels/ holds plain C++ that is compiled once for each vector target, into the namespace that
# MINDSTACK_KERNELS names. Choosing at run time ourselves spares the shipped libraries a need for libhwy.
file(GLOB kernels CONFIGURE_DEPENDS */kernels/*.cpp)
function(mindstack_add_kernels target)
  add_library(mindstack_${target} OBJECT ${kernels})
  set_target_properties(mindstack_${target} PROPERTIES CXX_SCAN_FOR_MODULES OFF)
  target_include_directories(mindstack_${target} SYSTEM PRIVATE ${HIGHWAY_INCLUDE})
  target_compile_definitions(mindstack_${target} PRIVATE MINDSTACK_KERNELS=${target})
  # Always optimised: an out-of-line copy of a shared inline function could carry AVX2 code into the portable path.
  target_compile_options(mindstack_${target} PRIVATE -O2 ${ARGN})
  mindstack_add_objects($<TARGET_OBJECTS:mindstack_${target}>)
endfunction()
if(kernels)
  mindstack_add_kernels(portable)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    mindstack_add_kernels(avx2 -march=haswell -maes)
    target_compile_definitions(mindstack_modules PRIVATE MINDSTACK_HAS_AVX2)
  endif()
endif()
