# cmake -DSTAGE=FOLDER -DFOLDER=FOLDER -DWORK=FOLDER -DTARGET=NAME -DCONFIG=NAME [-DZIP=ON] -P PublishRelease.cmake
# Puts a release that has been assembled in STAGE into FOLDER. The user may keep other files there, so only what the
# last run wrote is removed.
#
# With -DSOURCE=FOLDER -DOPTIMISED_BUILD=FOLDER -DSETTINGS=FILE and the generator's -DGENERATOR, -DPLATFORM and
# -DTOOLSET, and unless CONFIG is fit for players, the project is first built again for Release. That build's
# release is then taken instead.

cmake_policy(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/LanternRelease.cmake")

function(run)
    execute_process(COMMAND "${CMAKE_COMMAND}" ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

lantern_is_fit_for_players(is_fit "${CONFIG}")
if(OPTIMISED_BUILD AND NOT is_fit)
    message(STATUS "Lantern: this build is not optimised, so the release is built in ${OPTIMISED_BUILD}")
    unset(ENV{MAKEFLAGS})
    cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
    set(ENV{CMAKE_GENERATOR} "${GENERATOR}")
    set(ENV{CMAKE_GENERATOR_PLATFORM} "${PLATFORM}")
    set(ENV{CMAKE_GENERATOR_TOOLSET} "${TOOLSET}")
    run(-S "${SOURCE}" -B "${OPTIMISED_BUILD}" -C "${SETTINGS}" --log-level=WARNING --no-warn-unused-cli)
    run(--build "${OPTIMISED_BUILD}" --config Release --parallel ${cores} --target ${TARGET}_release)
    set(STAGE "${OPTIMISED_BUILD}/release/${TARGET}")
endif()

set(record "${WORK}/written.cmake")
set(written "")
include("${record}" OPTIONAL)
foreach(file IN LISTS written)
    file(REMOVE "${FOLDER}/${file}")
endforeach()

lantern_escape_glob(pattern "${STAGE}")
file(GLOB_RECURSE written RELATIVE "${STAGE}" "${pattern}/*")
file(WRITE "${record}" "set(written [==[${written}]==])\n")
foreach(file IN LISTS written)
    cmake_path(GET file PARENT_PATH inner)
    file(MAKE_DIRECTORY "${FOLDER}/${inner}")
    file(COPY_FILE "${STAGE}/${file}" "${FOLDER}/${file}")
endforeach()
if(ZIP)
    file(REMOVE "${FOLDER}.zip")
    run(-E chdir "${STAGE}" "${CMAKE_COMMAND}" -E tar cf "${FOLDER}.zip" --format=zip .)
endif()
