# The libraries that are compiled into Mindstack. Each is the system's, or else a pinned release that is downloaded.
# NOTICES.txt has their licences.

set(MINDSTACK_FETCH missing CACHE STRING "Which libraries to download: missing, all or none")
set_property(CACHE MINDSTACK_FETCH PROPERTY STRINGS missing all none)
set(MINDSTACK_MIRROR "" CACHE STRING "A folder or URL with the libraries' archives, in place of their makers' sites")
if(NOT MINDSTACK_MIRROR)
  set(MINDSTACK_MIRROR "$ENV{MINDSTACK_MIRROR}")
endif()
if(MINDSTACK_MIRROR AND NOT MINDSTACK_MIRROR MATCHES "^[a-z]+://")
  get_filename_component(MINDSTACK_MIRROR ${MINDSTACK_MIRROR} ABSOLUTE BASE_DIR ${CMAKE_SOURCE_DIR})
endif()
if(NOT MINDSTACK_FETCH MATCHES "^(missing|all|none)$")
  mindstack_stop("MINDSTACK_FETCH is '${MINDSTACK_FETCH}', but must be missing, all or none.")
endif()

# Unpacks the folder `part` of an archive into the build tree, and sets `result` to where it is. FetchContent would
# unpack all of Boost, and bury the cause of a failure in a page of output.
function(mindstack_fetch result archive url sha256 part advice)
  string(REGEX REPLACE "\\.tar\\.[a-z0-9]+$" "" top ${archive})
  set(folder ${PROJECT_BINARY_DIR}/libraries)
  set(${result} ${folder}/${top}/${part} PARENT_SCOPE)
  if(EXISTS ${folder}/${top}.unpacked)
    return()
  endif()
  if(MINDSTACK_MIRROR)
    set(url ${MINDSTACK_MIRROR}/${archive})
  endif()
  message(STATUS "Fetching ${url}")
  file(MAKE_DIRECTORY ${folder})
  if(IS_ABSOLUTE ${url})
    file(COPY_FILE ${url} ${folder}/${archive} RESULT failure)
  else()
    file(DOWNLOAD ${url} ${folder}/${archive} INACTIVITY_TIMEOUT 60 STATUS status)
    list(GET status 0 failure)
    if(failure)
      list(GET status 1 failure)
    endif()
  endif()
  if(failure)
    mindstack_stop("Mindstack needs ${archive}, but cannot fetch ${url}: ${failure}. ${advice}")
  endif()
  file(SHA256 ${folder}/${archive} found)
  if(NOT found STREQUAL sha256)
    mindstack_stop("${url} is not the pinned release: its SHA-256 is ${found}, not ${sha256}. ${advice}")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${folder}/${archive} DESTINATION ${folder} PATTERNS ${top}/${part} TOUCH)
  file(REMOVE ${folder}/${archive})
  file(TOUCH ${folder}/${top}.unpacked)
endfunction()

# Sets `variable` to the folder from which HEADER is included, unless the user has set it.
# ARCHIVE is named after the folder at its top, and has the header at SUBFOLDER/HEADER. Only PART of it is unpacked.
function(mindstack_find_library variable)
  cmake_parse_arguments(PARSE_ARGV 1 the "" "HEADER;DEBIAN;ARCHIVE;URL;SHA256;SUBFOLDER;PART" "")
  # Nothing is cached, so that a changed pin or setting takes effect in an old build tree.
  if(NOT MINDSTACK_FETCH STREQUAL "all")
    find_path(${variable} ${the_HEADER} NO_CACHE)
  endif()
  if(${variable})
    return(PROPAGATE ${variable})
  endif()
  set(advice "Set ${variable} to the folder that has ${the_HEADER}")
  if(the_DEBIAN AND NOT MINDSTACK_FETCH STREQUAL "all")
    set(advice "Install it (on Debian: apt install ${the_DEBIAN})")
  endif()
  if(MINDSTACK_FETCH STREQUAL "none")
    mindstack_stop("Mindstack needs ${the_HEADER}. ${advice}, or leave MINDSTACK_FETCH unset to download it.")
  endif()
  mindstack_fetch(folder ${the_ARCHIVE} ${the_URL} ${the_SHA256} "${the_SUBFOLDER}${the_PART}"
                  "${advice}, or put the archive in a folder that MINDSTACK_MIRROR names.")
  if(the_PART)
    cmake_path(GET folder PARENT_PATH folder)
  endif()
  set(${variable} ${folder} PARENT_SCOPE)
endfunction()

macro(mindstack_find_core_libraries)
  mindstack_find_library(RANGE_V3_INCLUDE HEADER range/v3/version.hpp DEBIAN librange-v3-dev
    ARCHIVE range-v3-0.12.0.tar.gz SUBFOLDER include
    URL https://github.com/ericniebler/range-v3/archive/refs/tags/0.12.0.tar.gz
    SHA256 015adb2300a98edfceaf0725beec3337f542af4915cec4d0b89fa0886f4ba9cb)
  mindstack_find_library(JSON_INCLUDE HEADER nlohmann/json.hpp DEBIAN nlohmann-json3-dev
    ARCHIVE json-3.11.2.tar.gz SUBFOLDER include
    URL https://github.com/nlohmann/json/archive/v3.11.2.tar.gz
    SHA256 d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)
  mindstack_find_library(HIGHWAY_INCLUDE HEADER hwy/highway.h DEBIAN libhwy-dev
    ARCHIVE highway-1.0.3.tar.gz PART hwy
    URL https://github.com/google/highway/archive/refs/tags/1.0.3.tar.gz
    SHA256 566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e)
  mindstack_find_library(XXHASH_INCLUDE HEADER xxhash.h DEBIAN libxxhash-dev
    ARCHIVE xxHash-0.8.1.tar.gz PART xxhash.h
    URL https://github.com/Cyan4973/xxHash/archive/v0.8.1.tar.gz
    SHA256 3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c)
  mindstack_find_library(PUGIXML_INCLUDE HEADER pugixml.hpp DEBIAN libpugixml-dev
    ARCHIVE pugixml-1.13.tar.gz SUBFOLDER src
    URL https://github.com/zeux/pugixml/archive/v1.13.tar.gz
    SHA256 5c5ad5d7caeb791420408042a7d88c2c6180781bf218feca259fd9d840a888e1)
endmacro()

# Only for a standard library that cannot read a double. Debian 12's release is too old: it does not report underflow.
macro(mindstack_find_fast_float)
  mindstack_find_library(FAST_FLOAT_INCLUDE HEADER fast_float/constexpr_feature_detect.h
    ARCHIVE fast_float-8.0.2.tar.gz SUBFOLDER include
    URL https://github.com/fastfloat/fast_float/archive/v8.0.2.tar.gz
    SHA256 e14a33089712b681d74d94e2a11362643bd7d769ae8f7e7caefe955f57f7eacd)
endmacro()

macro(mindstack_find_beast)
  mindstack_find_library(BEAST_INCLUDE HEADER boost/beast/http/parser.hpp DEBIAN libboost-dev
    ARCHIVE boost_1_89_0.tar.bz2 PART boost
    URL https://archives.boost.io/release/1.89.0/source/boost_1_89_0.tar.bz2
    SHA256 85a33fa22621b4f314f8e85e1a5e2a9363d22e4f4992925d4bb3bc631b5a0c7a)
endmacro()
