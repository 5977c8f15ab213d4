find_package(Threads REQUIRED)

file(GLOB interfaces CONFIGURE_DEPENDS */*.cppm)
file(GLOB units CONFIGURE_DEPENDS */*.cpp)
add_library(mindstack_modules STATIC ${units})
add_library(mindstack::modules ALIAS mindstack_modules)
target_sources(mindstack_modules PUBLIC FILE_SET CXX_MODULES FILES ${interfaces})
target_compile_features(mindstack_modules PUBLIC cxx_std_20)
target_compile_options(mindstack_modules INTERFACE ${MINDSTACK_MATHS_OPTIONS})
target_include_directories(mindstack_modules SYSTEM PRIVATE
  ${RANGE_V3_INCLUDE} ${JSON_INCLUDE} ${XXHASH_INCLUDE} ${PUGIXML_INCLUDE})
target_link_libraries(mindstack_modules PRIVATE Threads::Threads)
# The stock States note where they are registered, and a shipped library should not tell where it was built.
set_source_files_properties(stock/definitions.cpp PROPERTIES COMPILE_OPTIONS -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
set_source_files_properties(mindstack/mindstack.cpp PROPERTIES COMPILE_DEFINITIONS MINDSTACK_VERSION="${PROJECT_VERSION}")

# libc++ has had from_chars for a double only since version 20, and Apple's since macOS 26.
block()
  include(CheckCXXSourceCompiles)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
  check_cxx_source_compiles("#include <charconv>\nvoid read(char* text, double& number) { std::from_chars(text, text, number); }"
                            MINDSTACK_HAS_FROM_CHARS)
endblock()
if(NOT MINDSTACK_HAS_FROM_CHARS)
  mindstack_find_fast_float()
  set_source_files_properties(core/text.cpp PROPERTIES COMPILE_DEFINITIONS MINDSTACK_USES_FAST_FLOAT
                              INCLUDE_DIRECTORIES ${FAST_FLOAT_INCLUDE})
endif()

include(embed-kits.cmake)
mindstack_embed_kits(${CMAKE_CURRENT_BINARY_DIR}/kits/embedded_kits.inc)
set_source_files_properties(library/kits.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/kits)

# Objects that join the archive without being compiled as part of it. The C API's static library takes them too.
function(mindstack_add_objects)
  target_sources(mindstack_modules PRIVATE ${ARGN})
  set_property(TARGET mindstack_modules APPEND PROPERTY MINDSTACK_OTHER_OBJECTS ${ARGN})
endfunction()

# pugixml's source or static library goes into our archives, so that their users need not have it.
if(NOT EXISTS ${PUGIXML_INCLUDE}/pugixml.cpp)
  find_library(PUGIXML_LIBRARY NAMES libpugixml.a pugixml REQUIRED)
endif()
if(EXISTS ${PUGIXML_INCLUDE}/pugixml.cpp)
  add_library(mindstack_pugixml OBJECT ${PUGIXML_INCLUDE}/pugixml.cpp)
  set_target_properties(mindstack_pugixml PROPERTIES CXX_SCAN_FOR_MODULES OFF)
  target_compile_definitions(mindstack_pugixml PRIVATE PUGIXML_NO_XPATH)
  target_compile_options(mindstack_pugixml PRIVATE -w)
  mindstack_add_objects($<TARGET_OBJECTS:mindstack_pugixml>)
elseif(PUGIXML_LIBRARY MATCHES "\\.a$")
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
function(mindstack_add_kernels target folders)
  file(GLOB kernels CONFIGURE_DEPENDS ${folders}/kernels/*.cpp)
  add_library(mindstack_${target} OBJECT ${kernels})
  set_target_properties(mindstack_${target} PROPERTIES CXX_SCAN_FOR_MODULES OFF)
  target_include_directories(mindstack_${target} SYSTEM PRIVATE ${HIGHWAY_INCLUDE})
  target_compile_definitions(mindstack_${target} PRIVATE MINDSTACK_KERNELS=${target})
  # Always optimised: an out-of-line copy of a shared inline function could carry wide code into the portable path.
  target_compile_options(mindstack_${target} PRIVATE -O2 ${ARGN})
  mindstack_add_objects($<TARGET_OBJECTS:mindstack_${target}>)
endfunction()
mindstack_add_kernels(portable *)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # core/simd.cpp asks the processor for these instructions.
  mindstack_add_kernels(sse4 * -march=x86-64-v2 -DHWY_DISABLE_PCLMUL_AES)
  mindstack_add_kernels(avx2 * -march=haswell -maes)
  mindstack_add_kernels(avx512 space -march=haswell -maes -mavx512f -mavx512vl -mavx512dq -mavx512bw)
  target_compile_definitions(mindstack_modules PRIVATE MINDSTACK_HAS_X86_KERNELS)
endif()
