# Finds raylib and the optional libraries. Sets lantern_definitions, lantern_optional_includes,
# lantern_optional_libraries and lantern_system_libraries.

include(${CMAKE_CURRENT_LIST_DIR}/LanternRaylib.cmake)

if(LANTERN_WITH_RAYLIB)
    lantern_find_raylib()
    if(NOT TARGET raylib)
        message(FATAL_ERROR "Lantern needs raylib 6.0 or later. Install it, name its folder in CMAKE_PREFIX_PATH, or "
            "define a `raylib` target before adding Lantern. -DLANTERN_WITH_RAYLIB=OFF builds lantern::core alone.")
    endif()
endif()

set(lantern_definitions LT_HAS_RAYLIB=$<BOOL:${LANTERN_WITH_RAYLIB}>)
set(lantern_optional_includes "")
set(lantern_optional_libraries "")

macro(lantern_find_optional name header without)
    set(lantern_has_${name} 0)
    if(LANTERN_WITH_${name})
        find_path(LANTERN_${name}_INCLUDE_DIR ${header})
        find_library(LANTERN_${name}_LIBRARY NAMES ${ARGN})
        if(LANTERN_${name}_INCLUDE_DIR AND LANTERN_${name}_LIBRARY)
            set(lantern_has_${name} 1)
            list(APPEND lantern_optional_includes ${LANTERN_${name}_INCLUDE_DIR})
            list(APPEND lantern_optional_libraries ${LANTERN_${name}_LIBRARY})
        else()
            message(STATUS "Lantern: ${header} was not found, so ${without}")
        endif()
    endif()
    list(APPEND lantern_definitions LT_HAS_${name}=${lantern_has_${name}})
endmacro()

lantern_find_optional(LIBDEFLATE libdeflate.h "PNG goes through raylib, and zips and M3D must be uncompressed" deflate)
lantern_find_optional(LZ4 lz4hc.h "packs cannot be cooked or read" lz4)
lantern_find_optional(CJSON cjson/cJSON.h "JSON sheets and glTF models cannot be read" cjson)
lantern_find_optional(UTF8PROC utf8proc.h "composed and decomposed accents are different names" utf8proc)

set(lantern_system_libraries "")
if(UNIX AND NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    set(lantern_system_libraries ${CMAKE_THREAD_LIBS_INIT} m)
endif()
