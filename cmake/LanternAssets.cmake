# lantern_add_assets(TARGET FOLDER [CORE] [NAMESPACES])
#
# Gives the target "assets.h", with an id for each file in the folder and the list of what each scene uses, and links
# the folder beside the executable. CORE is for a target without raylib; NAMESPACES adds C++ names.
# A cross build sets LANTERN_TOOL to a `lantern` that runs on the host.

# Run as a script, this file puts the folder FROM at the path that is written in the file PLACE.
if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
    cmake_policy(VERSION 3.21)
    file(READ "${PLACE}" TO)
    set(copy_mark "${TO}/.lantern-copy")
    file(REAL_PATH "${FROM}" real_from)
    file(REAL_PATH "${TO}" real_to)
    if(real_from STREQUAL real_to)
        return()
    elseif(IS_SYMLINK "${TO}")
        file(REMOVE "${TO}")
    elseif(EXISTS "${TO}" AND NOT EXISTS "${copy_mark}")
        message(WARNING "${TO} is in the way of a link to ${FROM}, so the game will not see edits; remove it")
        return()
    endif()

    if(NOT EXISTS "${TO}")
        cmake_path(GET TO PARENT_PATH beside)
        file(MAKE_DIRECTORY "${beside}")
        file(CREATE_LINK "${FROM}" "${TO}" RESULT failure SYMBOLIC)
        # Two targets in one folder may be doing this at once.
        if(NOT failure OR IS_SYMLINK "${TO}")
            return()
        endif()
    endif()

    # Windows allows links only in developer mode. A copy skips the files that have not changed.
    file(WRITE "${copy_mark}" "The build copies this folder from ${FROM}. Edits here will be lost.\n")
    file(GLOB_RECURSE copies LIST_DIRECTORIES true RELATIVE "${TO}" "${TO}/*")
    foreach(copy IN LISTS copies)
        if(NOT EXISTS "${FROM}/${copy}" AND NOT copy STREQUAL ".lantern-copy")
            file(REMOVE_RECURSE "${TO}/${copy}")
        endif()
    endforeach()
    file(COPY "${FROM}/" DESTINATION "${TO}")
    return()
endif()

# The functions keep these policies, whatever version the calling project asks for.
cmake_policy(VERSION 3.21)

# The headers that `gen` writes for the top folders. Ninja must know them to notice that one changed during a build.
function(_lantern_folder_headers out folder)
    file(GLOB children CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
    set(headers "")
    foreach(child IN LISTS children)
        string(TOLOWER "assets_${child}" stem)
        string(REGEX REPLACE "[^a-z0-9]+" "_" stem "${stem}")
        string(REGEX REPLACE "_$" "" stem "${stem}")
        if(IS_DIRECTORY "${folder}/${child}" AND NOT stem STREQUAL "assets")
            list(APPEND headers "${stem}.h")
        endif()
    endforeach()
    list(REMOVE_DUPLICATES headers)
    set(${out} ${headers} PARENT_SCOPE)
endfunction()

# Lists the target's sources, and its include folders within the project, as they are once all of CMake has run.
function(_lantern_list_sources target language file)
    string(REGEX REPLACE "[^A-Za-z0-9/_-]" "." project_pattern "${CMAKE_SOURCE_DIR}")
    set(sources "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},SOURCES>>")
    set(folders "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,INCLUDE,^${project_pattern}(/|$)>")
    set(folders "$<FILTER:${folders},EXCLUDE,/_deps/>")
    file(GENERATE OUTPUT "${file}" CONTENT "$<JOIN:${sources},\n>\n-I$<JOIN:${folders},\n-I>\n"
        CONDITION $<COMPILE_LANGUAGE:${language}> TARGET ${target})
endfunction()

function(lantern_add_assets target folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "CORE;NAMESPACES" "" "")
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    string(REGEX REPLACE "(.)/$" "\\1" folder "${folder}")
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "lantern_add_assets: '${arg_UNPARSED_ARGUMENTS}' is neither CORE nor NAMESPACES")
    elseif(NOT TARGET ${target})
        message(FATAL_ERROR "lantern_add_assets: there is no target '${target}'; call add_executable first")
    elseif(NOT IS_DIRECTORY "${folder}")
        message(FATAL_ERROR "lantern_add_assets: there is no folder '${folder}'")
    elseif(TARGET ${target}_ids)
        message(FATAL_ERROR "lantern_add_assets: '${target}' has its assets already; mount other folders at run time")
    endif()

    if(LANTERN_TOOL)
        set(tool "${LANTERN_TOOL}")
    elseif(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
        message(FATAL_ERROR "lantern_add_assets: in a cross build, set LANTERN_TOOL to a `lantern` built for this machine")
    else()
        set(tool lantern::tool)
    endif()

    get_target_property(source_dir ${target} SOURCE_DIR)
    set(out "${CMAKE_CURRENT_BINARY_DIR}/${target}_ids")
    set(source_list "${out}/sources-$<CONFIG>.txt")
    set(language C)
    if(NOT CMAKE_C_COMPILER_LOADED)
        set(language CXX)
    endif()
    _lantern_list_sources(${target} ${language} "${source_list}")
    set(generated assets.h assets.c)
    if(CMAKE_GENERATOR MATCHES "Ninja")
        _lantern_folder_headers(headers "${folder}")
        list(APPEND generated ${headers})
    endif()
    list(TRANSFORM generated PREPEND "${out}/")

    # This runs in every build, which is the only way to see every new file. It is quick, and touches only what changed.
    add_custom_target(${target}_ids
        COMMAND "${tool}" gen "${folder}" --out "${out}" --sources "@${source_list}"
            $<$<BOOL:${arg_CORE}>:--core> $<$<BOOL:${arg_NAMESPACES}>:--namespaces>
        BYPRODUCTS ${generated}
        WORKING_DIRECTORY "${source_dir}"
        COMMENT "Checking the asset ids of ${target}"
        COMMAND_EXPAND_LISTS VERBATIM)
    add_dependencies(${target} ${target}_ids)
    target_sources(${target} PRIVATE "${out}/assets.c")
    set_source_files_properties("${out}/assets.c" TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON LANGUAGE ${language})
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${out}>")
    set_target_properties(${target} PROPERTIES LANTERN_ASSETS_FOLDER "${folder}")

    if(NOT EMSCRIPTEN)
        cmake_path(GET folder FILENAME name)
        # Naming the target in the command itself would make a circle, under the policies of CMake 3.18 and before.
        set(place "${out}/place-$<CONFIG>.txt")
        file(GENERATE OUTPUT "${place}" CONTENT "$<TARGET_FILE_DIR:${target}>/${name}")
        add_custom_command(TARGET ${target}_ids POST_BUILD
            COMMAND "${CMAKE_COMMAND}" "-DFROM=${folder}" "-DPLACE=${place}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            VERBATIM)
    endif()
    if(COMMAND lantern_platform_assets)
        lantern_platform_assets(${target})
    endif()
endfunction()
