# Which program makes a game's ids and packs: Lantern's own tool, or one of the game's that knows its types.
# Either must run on the machine that builds, also when the game is for another.

include_guard(GLOBAL)
cmake_policy(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/LanternPrograms.cmake")

# Builds the project again, for this machine, as far as the tool. It takes Lantern and the libraries from where this
# build does, but none of its flags.
function(_lantern_add_host_tool out tool)
    lantern_work_folder(work)
    set(folder "${work}/${tool}_for_host")
    set(program "${folder}/bin/${tool}")
    if(CMAKE_HOST_WIN32)
        string(APPEND program .exe)
    endif()
    set(${out} "${program}" PARENT_SCOPE)

    set(options "")
    get_cmake_property(names CACHE_VARIABLES)
    list(FILTER names INCLUDE REGEX "^(lantern_DIR|LANTERN_(FETCH|MIRROR)|FETCHCONTENT_SOURCE_DIR_.*)$")
    foreach(name IN LISTS names)
        if(${name})
            list(APPEND options "-D${name}=${${name}}")
        endif()
    endforeach()
    set(unset "")
    foreach(name CC CXX CFLAGS CXXFLAGS LDFLAGS CMAKE_TOOLCHAIN_FILE PKG_CONFIG_LIBDIR PKG_CONFIG_PATH MAKEFLAGS MAKELEVEL)
        list(APPEND unset --unset=${name})
    endforeach()
    cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
    set(cmake "${CMAKE_COMMAND}" -E env ${unset} "${CMAKE_COMMAND}")
    lantern_add_step(${tool}_for_host COMMENT "Building ${tool} for this machine"
        COMMAND ${cmake} -S "${CMAKE_SOURCE_DIR}" -B "${folder}" --log-level=WARNING -DCMAKE_BUILD_TYPE=Release
            "-DLANTERN_HOST_TOOL_FOLDER=${folder}/bin" ${options} ${LANTERN_HOST_OPTIONS}
        COMMAND ${cmake} --build "${folder}" --config Release --target ${tool} --parallel ${cores})
endfunction()

# Gives what a step puts after COMMAND to run the tool, and any target that the step must then depend on.
# `tool` is a target of the game's, or empty for Lantern's own.
function(lantern_find_tool command_out needs_out tool)
    set(needs "")
    if(NOT tool AND LANTERN_TOOL)
        set(command "${LANTERN_TOOL}")
    elseif(NOT tool AND CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
        message(FATAL_ERROR "lantern_add_assets: in a cross build, set LANTERN_TOOL to a `lantern` built for this machine")
    elseif(NOT tool)
        set(command lantern::tool)
    elseif(LANTERN_TOOL_${tool})
        set(command "${LANTERN_TOOL_${tool}}")
    elseif(NOT CMAKE_CROSSCOMPILING)
        set(command ${tool})
    else()
        set(needs ${tool}_for_host)
        if(NOT TARGET ${needs})
            _lantern_add_host_tool(command ${tool})
            set_target_properties(${needs} PROPERTIES LANTERN_PROGRAM "${command}")
        endif()
        get_target_property(command ${needs} LANTERN_PROGRAM)
    endif()
    set(${command_out} "${command}" PARENT_SCOPE)
    set(${needs_out} ${needs} PARENT_SCOPE)
endfunction()

# Runs when every target is known. Gives the project's libraries that the tool is made from.
function(lantern_finish_tool libraries_out tool game)
    if(NOT TARGET ${tool})
        message(FATAL_ERROR "lantern_add_assets: TOOL names '${tool}', and there is no such target")
    endif()
    lantern_libraries_of(libraries ${tool})
    if(game IN_LIST libraries OR game STREQUAL tool)
        message(FATAL_ERROR "lantern_add_assets: '${tool}' makes the ids of '${game}', so it cannot be built from that; "
            "put the types in a library of their own, which does not include assets.h, and link it to both")
    endif()
    if(CMAKE_CROSSCOMPILING)
        set_target_properties(${tool} PROPERTIES EXCLUDE_FROM_ALL ON)
    elseif(LANTERN_HOST_TOOL_FOLDER)
        set_target_properties(${tool} PROPERTIES OUTPUT_NAME ${tool} RUNTIME_OUTPUT_DIRECTORY "$<1:${LANTERN_HOST_TOOL_FOLDER}>")
    endif()
    lantern_copy_dlls(${tool})
    # The web build is spared building the tool again.
    if(TARGET web)
        set_property(TARGET web APPEND PROPERTY LANTERN_TOOLS "-DLANTERN_TOOL_${tool}=$<TARGET_FILE:${tool}>")
        add_dependencies(web ${tool})
    endif()
    set(${libraries_out} ${libraries} PARENT_SCOPE)
endfunction()
