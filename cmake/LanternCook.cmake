# The steps that cook a game's folders into packs.

include_guard(GLOBAL)
cmake_policy(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/LanternTool.cmake")

# Gives the command of the game's tool, the steps that build it, and the arguments that name the code which uses `folder`.
function(lantern_tool_of_game target folder tool_out steps_out sources_out)
    set(sources "")
    set(own_tool "")
    lantern_libraries_of(libraries ${target})
    foreach(owner ${target} ${libraries})
        get_target_property(assets ${owner} LANTERN_ASSETS_FOLDER)
        get_target_property(ids ${owner} LANTERN_IDS_FOLDER)
        if(ids AND assets STREQUAL folder)
            set(sources --sources "@${ids}/sources-$<CONFIG>.txt")
        endif()
        if(NOT own_tool)
            get_property(own_tool TARGET ${owner} PROPERTY LANTERN_OWN_TOOL)
        endif()
    endforeach()
    lantern_find_tool(tool steps "${own_tool}")
    set(${tool_out} "${tool}" PARENT_SCOPE)
    set(${steps_out} "${steps}" PARENT_SCOPE)
    set(${sources_out} "${sources}" PARENT_SCOPE)
endfunction()

# Adds a target that cooks a folder, and gives the pack's path and that target's name.
function(lantern_cook target folder pack_out cooking_out)
    string(REGEX REPLACE "/+$" "" folder ${folder})
    get_filename_component(name ${folder} NAME)
    string(MAKE_C_IDENTIFIER "${target}_cook_${name}" cooking)
    if(NOT name MATCHES "^[A-Za-z0-9_]+$")
        # Another name may be spelled the same in a target's.
        string(MD5 key "${name}")
        string(SUBSTRING ${key} 0 8 key)
        string(APPEND cooking _${key})
    endif()
    lantern_work_folder(work)
    set(pack ${work}/${target}_packs/${name}.pack)
    set(fresh ${work}/${target}_packs/fresh/${name}.pack)

    # With the game's sources, the tool can name the data files that nothing mentions.
    lantern_tool_of_game(${target} ${folder} tool tool_steps sources)

    set(platform desktop)
    if(EMSCRIPTEN)
        set(platform web)
    endif()

    # It always runs, since the tool knows best what has changed. The copy is touched only when its bytes differ.
    lantern_add_step(${cooking} BYPRODUCTS ${pack} COMMENT "Cooking ${name}.pack"
        COMMAND ${tool} pack ${folder} --out ${fresh} --release --for ${platform} ${sources}
            $<TARGET_PROPERTY:${target},LANTERN_PACK_OPTIONS>
        COMMAND ${CMAKE_COMMAND} -E copy_if_different ${fresh} ${pack}
        COMMAND_EXPAND_LISTS)
    if(tool_steps)
        add_dependencies(${cooking} ${tool_steps})
    endif()
    set(${pack_out} ${pack} PARENT_SCOPE)
    set(${cooking_out} ${cooking} PARENT_SCOPE)
endfunction()

# Stops with advice if two of the folders would give one pack, or if players would get one of them twice.
function(lantern_check_pack_folders assets)
    string(REGEX REPLACE "/+$" "" assets "${assets}")
    set(config "")
    if(EXISTS "${assets}/lantern.toml")
        file(READ "${assets}/lantern.toml" config)
    endif()
    set(earlier "${assets}")
    foreach(folder IN LISTS ARGN)
        cmake_path(GET folder FILENAME name)
        string(TOLOWER "${name}" lower_name)
        if(NOT IS_DIRECTORY "${folder}")
            message(FATAL_ERROR "lantern_add_release: PACKS names '${folder}', which is not a folder")
        endif()
        foreach(other IN LISTS earlier)
            cmake_path(GET other FILENAME other_name)
            string(TOLOWER "${other_name}" other_name)
            if(other_name STREQUAL lower_name)
                message(FATAL_ERROR "lantern_add_release: '${other}' and '${folder}' would both become ${name}.pack; "
                    "rename one of the folders")
            endif()
        endforeach()
        list(APPEND earlier "${folder}")

        cmake_path(IS_PREFIX assets "${folder}" is_within)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${assets}" OUTPUT_VARIABLE path)
        string(REGEX REPLACE "[][().*+?^$|\\\\]" "\\\\\\0" pattern "${path}")
        if(is_within AND NOT config MATCHES "[\"']${pattern}(/\\*\\*|/)?[\"'][^[]*ignore *= *true")
            message(FATAL_ERROR "lantern_add_release: PACKS names '${folder}', which is within the assets, so players "
                "would get it twice. Move the folder out of '${assets}'. If it is not optional content, take it out of "
                "PACKS: the web release downloads each scene's files by itself.")
        endif()
    endforeach()
endfunction()
