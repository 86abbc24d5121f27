# The custom targets that Lantern adds to a game's build.
#
# CMake refuses any custom target in a build folder that has a `#` in its path, such as C#/game/build. For such a
# project, the steps and the files that they write live in the user's cache.

include_guard(GLOBAL)
cmake_policy(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/LanternFetch.cmake")

# Where the steps of the current folder may write.
function(lantern_work_folder out)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}")
    if(folder MATCHES "#")
        lantern_cache_folder(cache)
        string(MD5 key "${folder}")
        set(folder "${cache}/work/${key}")
    endif()
    set(${out} "${folder}" PARENT_SCOPE)
endfunction()

# Takes the arguments of add_custom_target.
function(lantern_add_step name)
    lantern_work_folder(folder)
    set(lantern_step ${name} ${ARGN} VERBATIM)
    if(folder STREQUAL CMAKE_CURRENT_BINARY_DIR)
        add_custom_target(${lantern_step})
    else()
        add_subdirectory("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/step" "${folder}/steps/${name}")
    endif()
endfunction()
