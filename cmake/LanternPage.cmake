# A program for the web as a page with its files, in the folder TARGET_page beside the program.

include_guard(GLOBAL)
cmake_policy(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/LanternCook.cmake")

# A target's properties LANTERN_SHELL, LANTERN_PACKS and LANTERN_SPLIT_OPTIONS may be set before or after this.
function(lantern_make_page target assets)
    get_target_property(is_page ${target} LANTERN_IS_PAGE)
    if(is_page)
        return()
    endif()
    set_target_properties(${target} PROPERTIES LANTERN_IS_PAGE ON SUFFIX .js)
    get_target_property(own_shell ${target} LANTERN_SHELL)
    if(NOT own_shell)
        set_property(TARGET ${target} PROPERTY LANTERN_SHELL "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/templates/shell.html")
    endif()

    string(REGEX REPLACE "/+$" "" assets "${assets}")
    lantern_cook(${target} "${assets}" pack cooking)
    lantern_tool_of_game(${target} "${assets}" tool tool_steps sources)
    lantern_work_folder(split)
    string(APPEND split /${target}_split)
    lantern_add_step(${target}_split BYPRODUCTS "${split}/link.rsp" COMMENT "Splitting the downloads of ${target}"
        COMMAND "${CMAKE_COMMAND}" -E rm -rf "${split}/parts"
        COMMAND "${tool}" split "${pack}" --out "${split}" ${sources} $<TARGET_PROPERTY:${target},LANTERN_SPLIT_OPTIONS>
        COMMAND_EXPAND_LISTS)
    add_dependencies(${target}_split ${cooking})
    add_dependencies(${target} ${target}_split)

    # The default stack of 64 KiB is less than raylib's decoders use.
    set(scripts "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/web")
    target_link_options(${target} PRIVATE -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sINITIAL_MEMORY=64MB -sENVIRONMENT=web
        "--post-js=${scripts}/runtime.js" "-Wl,@${split}/link.rsp" $<$<CONFIG:Release>:-Os>)
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${scripts}/runtime.js" "${split}/link.rsp")

    set(loader download notice parts start)
    list(TRANSFORM loader REPLACE ".+" "${scripts}/\\0.js")
    set(packs $<TARGET_PROPERTY:${target},LANTERN_PACKS>)
    set(folder $<TARGET_FILE_DIR:${target}>/${target}_page)
    get_target_property(is_excluded ${target} EXCLUDE_FROM_ALL)
    set(all ALL)
    if(is_excluded)
        set(all "")
    endif()
    lantern_add_step(${target}_page ${all} COMMENT "Writing the page of ${target}"
        COMMAND "${CMAKE_COMMAND}" -E rm -rf "${folder}"
        COMMAND "${tool}" page $<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}> --split "${split}"
            --shell $<TARGET_PROPERTY:${target},LANTERN_SHELL> --out "${folder}" --loader ${loader}
            $<$<BOOL:${packs}>:--packs> ${packs}
        COMMAND_EXPAND_LISTS)
    add_dependencies(${target}_page ${target})
endfunction()
