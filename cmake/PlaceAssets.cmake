# cmake -DPLAN=FILE -P PlaceAssets.cmake
# Makes an assets folder appear beside each program: as a link, so that the game sees edits, or else as a copy.
# The plan's first line is the folder, and each further line is a place for it.

cmake_policy(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/LanternFetch.cmake")

# Runs one line of cmd.exe, in which %FROM% and %TO% are the paths. As variables, they are never read as commands.
function(run_cmd line from to failure)
    cmake_path(NATIVE_PATH from from)
    cmake_path(NATIVE_PATH to to)
    set(ENV{FROM} "${from}")
    set(ENV{TO} "${to}")
    cmake_path(GET PLAN PARENT_PATH folder)
    file(WRITE "${folder}/place.bat" "@${line}\n")
    execute_process(COMMAND cmd /d /v:off /c .\\place.bat WORKING_DIRECTORY "${folder}" RESULT_VARIABLE result
        OUTPUT_QUIET ERROR_QUIET)
    set(${failure} "${result}" PARENT_SCOPE)
endfunction()

# Windows allows symbolic links only in Developer Mode, but anyone may make a junction to a local folder.
function(make_link from to failure)
    set(result 1)
    if(CMAKE_HOST_WIN32)
        run_cmd([[mklink /J "%TO%" "%FROM%"]] "${from}" "${to}" result)
    endif()
    if(NOT result STREQUAL "0")
        file(CREATE_LINK "${from}" "${to}" RESULT result SYMBOLIC)
    endif()
    set(${failure} "${result}" PARENT_SCOPE)
endfunction()

function(remove_link to)
    if(CMAKE_HOST_WIN32)
        run_cmd([[rmdir "%TO%"]] "" "${to}" ignored) # without /S, it never touches what the link leads to
    else()
        file(REMOVE "${to}")
    endif()
endfunction()

# A copy skips the files that have not changed.
function(update_copy from to)
    file(WRITE "${to}/.lantern-copy" "The build copies this folder from ${from}. Edits here will be lost.\n")
    lantern_escape_glob(pattern "${to}")
    file(GLOB_RECURSE copies LIST_DIRECTORIES true RELATIVE "${to}" "${pattern}/*")
    foreach(copy IN LISTS copies)
        if(NOT EXISTS "${from}/${copy}" AND NOT copy STREQUAL ".lantern-copy")
            file(REMOVE_RECURSE "${to}/${copy}")
        endif()
    endforeach()
    file(COPY "${from}/" DESTINATION "${to}")
endfunction()

function(place from to)
    file(REAL_PATH "${from}" real_from)
    file(REAL_PATH "${to}" real_to)
    # On Windows, CMake cannot tell where a junction leads, so that is noted when it is made.
    string(MD5 key "${from}>${to}")
    cmake_path(REPLACE_FILENAME PLAN "linked-${key}" OUTPUT_VARIABLE note)
    if(real_from STREQUAL real_to OR (CMAKE_HOST_WIN32 AND IS_SYMLINK "${to}" AND EXISTS "${note}"))
        return()
    elseif(IS_SYMLINK "${to}")
        remove_link("${to}")
    elseif(EXISTS "${to}/.lantern-copy")
        update_copy("${from}" "${to}")
        return()
    elseif(EXISTS "${to}")
        message(WARNING "${to} is in the way of a link to ${from}, so the game will not see edits; remove it")
        return()
    endif()

    cmake_path(GET to PARENT_PATH beside)
    file(MAKE_DIRECTORY "${beside}")
    make_link("${from}" "${to}" failure)
    # Two targets in one folder may be doing this at once.
    if(failure STREQUAL "0" OR IS_SYMLINK "${to}")
        file(TOUCH "${note}")
    else()
        update_copy("${from}" "${to}")
    endif()
endfunction()

file(READ "${PLAN}" plan)
string(REGEX MATCHALL "[^\r\n]+" places "${plan}")
list(POP_FRONT places folder)
foreach(to IN LISTS places)
    place("${folder}" "${to}")
endforeach()
