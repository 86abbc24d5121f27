# lantern_add_assets(TARGET FOLDER [TOOL TARGET] [CORE] [NAMESPACES])
#
# Gives the target "assets.h", with an id for each file in the folder and the list of what each scene uses, and links
# the folder beside the executable. CORE is for a target without raylib; NAMESPACES adds C++ names.
# The target may be the executable, or a library that it links. Either way, the executable and all of its libraries
# that use Lantern get the header, and are scanned.
# TOOL names an executable that calls lt_tool_main with the game's own types. It then makes the ids and the packs.
# Without it, a cross build sets LANTERN_TOOL to a `lantern` that runs on the host.

include_guard(GLOBAL)
# The functions keep these policies, whatever version the calling project asks for.
cmake_policy(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/LanternPage.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/LanternTool.cmake")

function(lantern_add_assets target folder)
    cmake_parse_arguments(PARSE_ARGV 2 arg "CORE;NAMESPACES" TOOL "")
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    string(REGEX REPLACE "(.)/$" "\\1" folder "${folder}")
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "lantern_add_assets: '${arg_UNPARSED_ARGUMENTS}' is none of TOOL, CORE and NAMESPACES")
    elseif(arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "lantern_add_assets: the name of a target must follow TOOL")
    elseif(NOT TARGET ${target})
        message(FATAL_ERROR "lantern_add_assets: there is no target '${target}'; call add_executable first")
    elseif(NOT IS_DIRECTORY "${folder}")
        message(FATAL_ERROR "lantern_add_assets: there is no folder '${folder}'")
    elseif(TARGET ${target}_ids)
        message(FATAL_ERROR "lantern_add_assets: '${target}' has its assets already; mount other folders at run time")
    endif()

    lantern_find_tool(tool tool_steps "${arg_TOOL}")
    set(ids ${target}_ids)
    lantern_work_folder(out)
    string(APPEND out /${ids})
    set(generated "${out}/assets.h" "${out}/assets.c")
    if(CMAKE_GENERATOR MATCHES "Ninja")
        # Ninja must know a header to notice that it changed during a build. Nothing can have included one before the
        # build that wrote it, and the next build finds it here.
        lantern_escape_glob(pattern "${out}")
        file(GLOB folder_headers CONFIGURE_DEPENDS "${pattern}/assets_*.h")
        list(APPEND generated ${folder_headers})
    endif()

    # This runs in every build, which is the only way to see every new file. It is quick, and touches only what changed.
    lantern_add_step(${ids}
        COMMAND "${tool}" gen "${folder}" --out "${out}" --sources "@${out}/sources-$<CONFIG>.txt"
            $<$<BOOL:${arg_CORE}>:--core> $<$<BOOL:${arg_NAMESPACES}>:--namespaces>
        COMMAND "${CMAKE_COMMAND}" "-DPLAN=${out}/places-$<CONFIG>.txt"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/PlaceAssets.cmake"
        BYPRODUCTS ${generated}
        COMMENT "Checking the asset ids of ${target}"
        COMMAND_EXPAND_LISTS)
    if(tool_steps)
        add_dependencies(${ids} ${tool_steps})
    endif()
    set(language C)
    if(NOT CMAKE_C_COMPILER_LOADED)
        set(language CXX)
    endif()
    add_dependencies(${target} ${ids})
    target_sources(${target} PRIVATE "${out}/assets.c")
    set_source_files_properties("${out}/assets.c" TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON LANGUAGE ${language})
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${out}>")
    set_target_properties(${target} PROPERTIES LANTERN_ASSETS_FOLDER "${folder}" LANTERN_IDS_FOLDER "${out}"
        LANTERN_OWN_TOOL "${arg_TOOL}")

    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE")
        lantern_copy_dlls(${target})
    endif()
    cmake_language(EVAL CODE
        "cmake_language(DEFER DIRECTORY \"\${CMAKE_SOURCE_DIR}\" CALL _lantern_finish_assets ${target} ${language})")
endfunction()

# What the scan needs of a target: its sources, and its include folders within the project.
function(_lantern_scan_lines out target)
    get_target_property(folder ${target} SOURCE_DIR)
    set(all "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},SOURCES>>")
    set(absolute "^(/|[A-Za-z]:)")
    string(REPLACE ">" "$<ANGLE-R>" folder "${folder}")
    string(REPLACE "," "$<COMMA>" folder "${folder}")
    set(relative "$<FILTER:${all},EXCLUDE,${absolute}>")
    string(REGEX REPLACE "[^A-Za-z0-9/_-]" "." project_pattern "${CMAKE_SOURCE_DIR}")
    set(includes "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,INCLUDE,^${project_pattern}(/|$)>")
    set(includes "$<FILTER:${includes},EXCLUDE,/_deps/>")
    set(${out} "$<JOIN:$<FILTER:${all},INCLUDE,${absolute}>,\n>
$<$<BOOL:${relative}>:${folder}/$<JOIN:${relative},\n${folder}/>>
-I$<JOIN:${includes},\n-I>\n" PARENT_SCOPE)
endfunction()

# Runs when all of the project's CMake has, and so every target and link is known.
function(_lantern_finish_assets target language)
    get_target_property(folder ${target} LANTERN_ASSETS_FOLDER)
    get_target_property(out ${target} LANTERN_IDS_FOLDER)
    get_target_property(tool ${target} LANTERN_OWN_TOOL)
    set(in_tool "")
    if(tool)
        lantern_finish_tool(in_tool ${tool} ${target})
    endif()
    lantern_programs_of(programs ${target})

    # Tests and tools may link the game's library too. They are a part of the game only if nothing says which is.
    set(games "")
    foreach(program IN LISTS programs)
        if(TARGET ${program}_release)
            list(APPEND games ${program})
        endif()
    endforeach()
    if(NOT games)
        set(games ${programs})
    endif()
    set(members ${target} ${games})
    foreach(member IN LISTS members)
        lantern_libraries_of(libraries ${member})
        list(APPEND members ${libraries})
    endforeach()
    list(REMOVE_DUPLICATES members)

    set(sources "")
    foreach(member IN LISTS members)
        if(member STREQUAL target OR NOT TARGET ${member}_ids)
            # What the tool is made from is built before there are ids.
            if(NOT member IN_LIST in_tool)
                target_include_directories(${member} PRIVATE "${out}")
                add_dependencies(${member} ${target}_ids)
            endif()
            _lantern_scan_lines(lines ${member})
            string(APPEND sources "${lines}")
        endif()
    endforeach()
    file(GENERATE OUTPUT "${out}/sources-$<CONFIG>.txt" CONTENT "${sources}" CONDITION $<COMPILE_LANGUAGE:${language}>
        TARGET ${target})

    cmake_path(GET folder FILENAME name)
    set(places "${folder}\n")
    foreach(program IN LISTS programs)
        lantern_copy_dlls(${program})
        if(EMSCRIPTEN)
            lantern_make_page(${program} "${folder}")
        else()
            string(APPEND places "$<TARGET_FILE_DIR:${program}>/${name}\n")
        endif()
    endforeach()
    if(NOT programs AND NOT EMSCRIPTEN)
        string(APPEND places "$<TARGET_FILE_DIR:${target}>/${name}\n")
    endif()
    file(GENERATE OUTPUT "${out}/places-$<CONFIG>.txt" CONTENT "${places}")
endfunction()
