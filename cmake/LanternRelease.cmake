# What makes a release fit for players, whatever the build folder is set up for.

include_guard(GLOBAL)
cmake_policy(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/LanternSteps.cmake")

# None is what packagers choose when they give their own flags.
function(lantern_is_fit_for_players out config)
    string(TOLOWER "${config}" config)
    if(config MATCHES "^(release|minsizerel|none)$")
        set(${out} ON PARENT_SCOPE)
    else()
        set(${out} OFF PARENT_SCOPE)
    endif()
endfunction()

# Writes this build's settings as the first cache of another, which differs only in being optimised. That build uses
# the sources that FetchContent has brought here.
function(_lantern_write_settings file)
    set(lines "")
    get_cmake_property(names CACHE_VARIABLES)
    foreach(name IN LISTS names)
        get_property(type CACHE "${name}" PROPERTY TYPE)
        set(value "$CACHE{${name}}")
        if(name MATCHES "^FETCHCONTENT_SOURCE_DIR_(.+)$" AND NOT value)
            string(TOLOWER "${CMAKE_MATCH_1}" project)
            if(IS_DIRECTORY "${FETCHCONTENT_BASE_DIR}/${project}-src")
                set(value "${FETCHCONTENT_BASE_DIR}/${project}-src")
            endif()
        endif()
        if(NOT type MATCHES "^(STATIC|INTERNAL)$" AND NOT name MATCHES "^FETCHCONTENT_BASE_DIR$|_OUTPUT_DIRECTORY$")
            string(REPLACE UNINITIALIZED STRING type ${type})
            string(APPEND lines "set([==[${name}]==] [==[${value}]==] CACHE ${type} \"\" FORCE)\n")
        endif()
    endforeach()
    file(WRITE "${file}" "${lines}" [[
set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
set(LANTERN_IS_OPTIMISED_BUILD ON CACHE BOOL "" FORCE)
]])
endfunction()

# Where a game's release is assembled. The folder is Lantern's alone.
function(lantern_release_stage out target)
    lantern_work_folder(work)
    set(${out} "${work}/${target}_release_work/stage" PARENT_SCOPE)
endfunction()

# lantern_add_release_step(TARGET [ZIP] NEEDS TARGET... ASSEMBLE COMMAND ...)
# Adds TARGET_release, which runs the commands to fill the stage, and publishes that as release/TARGET.
function(lantern_add_release_step target)
    cmake_parse_arguments(PARSE_ARGV 1 arg ZIP "" "NEEDS;ASSEMBLE")
    lantern_release_stage(stage ${target})
    cmake_path(GET stage PARENT_PATH work)
    set(assemble COMMAND "${CMAKE_COMMAND}" -E rm -rf "${stage}" ${arg_ASSEMBLE})

    set(rebuild "")
    get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    lantern_is_fit_for_players(is_fit "${CMAKE_BUILD_TYPE}")
    if(NOT LANTERN_IS_OPTIMISED_BUILD AND (is_multi_config OR NOT is_fit))
        set(settings "${work}/settings.cmake")
        cmake_language(EVAL CODE
            "cmake_language(DEFER DIRECTORY \"\${CMAKE_SOURCE_DIR}\" CALL _lantern_write_settings [==[${settings}]==])")
        set(rebuild "-DSOURCE=${CMAKE_SOURCE_DIR}" "-DOPTIMISED_BUILD=${CMAKE_BINARY_DIR}/release-build"
            "-DSETTINGS=${settings}" "-DGENERATOR=${CMAKE_GENERATOR}" "-DPLATFORM=${CMAKE_GENERATOR_PLATFORM}"
            "-DTOOLSET=${CMAKE_GENERATOR_TOOLSET}")
        if(NOT is_multi_config)
            set(assemble "")
            set(arg_NEEDS "")
        endif()
    endif()
    lantern_add_step(${target}_release COMMENT "Writing release/${target}" ${assemble}
        COMMAND "${CMAKE_COMMAND}" "-DSTAGE=${stage}" "-DFOLDER=${CMAKE_BINARY_DIR}/release/${target}" "-DWORK=${work}"
            -DTARGET=${target} -DCONFIG=$<CONFIG> -DZIP=${arg_ZIP} ${rebuild}
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/PublishRelease.cmake")
    if(arg_NEEDS)
        add_dependencies(${target}_release ${arg_NEEDS})
    endif()
endfunction()
