# Releases: a folder with a game and its pack, for the desktop and for the web. docs/shipping.md is the manual.

include_guard(GLOBAL)
cmake_policy(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/LanternAssets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/LanternCook.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/LanternRelease.cmake")

# lantern_add_release(TARGET [ASSETS FOLDER] [TOOL TARGET] [PACKS FOLDER...] [ORIGINALS] [ASYNCIFY] [SHAPING]
#                     [ALL_FORMATS] [SHELL FILE])
#
# Adds these targets, which every game in the project shares:
#   release   writes release/TARGET/ in the build folder; on the web also release/TARGET.zip
#   web       in a desktop build: makes the release for the web, under web/ in the build folder
#   serve     the same, and then serves the project's first game to a browser
#
#   ASSETS           the assets folder of a game that does not call lantern_add_assets
#   TOOL             the tool of such a game, if it has types of its own
#   PACKS            more folders, each cooked into FOLDER.pack beside the game, for lt_fetch_start
#   ORIGINALS        packs the files as they are: the smallest download, but a slower load
#   ASYNCIFY         for a game that has its own `while` loop on the web
#   SHAPING          links the shaping of text on the web, even if no translation needs it
#   ALL_FORMATS      links every type and decoder on the web, even if no file of the game needs it
#   SHELL            the game's own page, in place of Lantern's
function(lantern_add_release target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "ORIGINALS;ASYNCIFY;SHAPING;ALL_FORMATS" "ASSETS;SHELL;TOOL" PACKS)
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "lantern_add_release: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
    endif()
    if(arg_ORIGINALS)
        set_property(TARGET ${target} PROPERTY LANTERN_PACK_OPTIONS --originals)
    endif()
    if(arg_SHAPING)
        set_property(TARGET ${target} APPEND PROPERTY LANTERN_SPLIT_OPTIONS --shaping)
    endif()
    if(arg_ALL_FORMATS)
        set_property(TARGET ${target} APPEND PROPERTY LANTERN_SPLIT_OPTIONS --all-formats)
    endif()
    if(arg_SHELL)
        cmake_path(ABSOLUTE_PATH arg_SHELL)
        set_property(TARGET ${target} PROPERTY LANTERN_SHELL ${arg_SHELL})
    endif()
    if(arg_TOOL)
        set_property(TARGET ${target} PROPERTY LANTERN_OWN_TOOL ${arg_TOOL})
        cmake_language(EVAL CODE
            "cmake_language(DEFER DIRECTORY \"\${CMAKE_SOURCE_DIR}\" CALL lantern_finish_tool unused ${arg_TOOL} ${target})")
    endif()
    if(arg_ASSETS)
        cmake_path(ABSOLUTE_PATH arg_ASSETS NORMALIZE)
        set_property(TARGET ${target} PROPERTY LANTERN_ASSETS_FOLDER ${arg_ASSETS})
    endif()
    lantern_libraries_of(libraries ${target})
    foreach(owner ${target} ${libraries})
        get_target_property(assets ${owner} LANTERN_ASSETS_FOLDER)
        if(assets)
            break()
        endif()
    endforeach()
    if(NOT assets)
        message(FATAL_ERROR "lantern_add_release: first call lantern_add_assets, for '${target}' or a library that it "
            "links already, or pass ASSETS FOLDER")
    endif()
    lantern_copy_dlls(${target})
    foreach(owner ${target} ${libraries})
        lantern_shorten_file_macros(${owner} "${CMAKE_SOURCE_DIR}")
    endforeach()

    set(folders "")
    foreach(folder IN LISTS arg_PACKS)
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        string(REGEX REPLACE "/+$" "" folder "${folder}")
        list(APPEND folders "${folder}")
    endforeach()
    lantern_check_pack_folders("${assets}" ${folders})
    set(packs "")
    foreach(folder IN LISTS folders)
        lantern_cook(${target} ${folder} pack cooking)
        add_dependencies(${target} ${cooking})
        list(APPEND packs ${pack})
    endforeach()

    if(EMSCRIPTEN)
        _lantern_web_release(${target} ${assets} "${packs}" ${arg_ASYNCIFY})
    else()
        _lantern_desktop_release(${target} ${assets} "${packs}")
        _lantern_web_targets(${target})
    endif()
    if(NOT TARGET release)
        lantern_add_step(release)
    endif()
    add_dependencies(release ${target}_release)
endfunction()

# The command that writes the licences of Lantern and its libraries into a release.
function(_lantern_notices_command out folder)
    get_property(names GLOBAL PROPERTY lantern_libraries)
    if(TARGET raylib)
        list(PREPEND names raylib $<$<NOT:$<PLATFORM_ID:Emscripten>>:glfw>)
    endif()
    set(homes "")
    foreach(name IN LISTS names)
        get_property(home GLOBAL PROPERTY lantern_home_${name})
        if(home)
            list(APPEND homes "-DHOME_${name}=${home}")
        endif()
    endforeach()
    list(JOIN names "," names)
    set(${out} "${CMAKE_COMMAND}" "-DOUT=${folder}/NOTICES.txt" -DNAMES=${names} ${homes}
        -DLANTERN_FETCH=${LANTERN_FETCH} "-DLANTERN_MIRROR=${LANTERN_MIRROR}"
        -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/LanternNotices.cmake" PARENT_SCOPE)
endfunction()

function(_lantern_desktop_release target assets packs)
    if(packs)
        add_custom_command(TARGET ${target} POST_BUILD VERBATIM
            COMMAND ${CMAKE_COMMAND} -E copy_if_different ${packs} $<TARGET_FILE_DIR:${target}>)
        set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${packs})
    endif()
    lantern_cook(${target} ${assets} pack cooking)
    if(UNIX AND NOT APPLE)
        # The older kind of search path serves the libraries' own libraries too.
        set_property(TARGET ${target} APPEND PROPERTY BUILD_RPATH $ORIGIN)
        target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
    endif()
    lantern_release_stage(folder ${target})
    set(program_folder ${folder})
    set(pack_folder ${folder})
    set(copy_bundle "")
    get_target_property(is_bundle ${target} MACOSX_BUNDLE)
    if(APPLE AND is_bundle)
        set(contents ${folder}/$<TARGET_FILE_BASE_NAME:${target}>.app/Contents)
        set(program_folder ${contents}/MacOS)
        set(pack_folder ${contents}/Resources)
        set(built $<TARGET_BUNDLE_CONTENT_DIR:${target}>)
        set(copy_bundle COMMAND ${CMAKE_COMMAND} -E make_directory ${built}/Resources
            COMMAND ${CMAKE_COMMAND} -E copy_directory ${built}/Resources ${pack_folder}
            COMMAND ${CMAKE_COMMAND} -E copy ${built}/Info.plist ${contents})
    endif()
    get_property(names GLOBAL PROPERTY lantern_libraries)
    list(JOIN names "," names)
    _lantern_notices_command(write_notices ${folder})
    lantern_add_release_step(${target} NEEDS ${target} ${cooking} ASSEMBLE
        COMMAND ${CMAKE_COMMAND} -E make_directory ${program_folder} ${pack_folder}
        ${copy_bundle}
        COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:${target}> ${program_folder}
        COMMAND ${CMAKE_COMMAND} -E copy ${pack} ${packs} ${pack_folder}
        COMMAND ${CMAKE_COMMAND} -DGAME=$<TARGET_FILE:${target}> -DFOLDER=${program_folder} -DNAMES=${names}
            -DSYSTEM=${CMAKE_SYSTEM_NAME} "-DSTRIP=${CMAKE_STRIP}" -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CopyLibraries.cmake
        COMMAND ${write_notices})
endfunction()

function(_lantern_web_release target assets packs asyncify)
    set_property(TARGET ${target} PROPERTY LANTERN_PACKS ${packs})
    lantern_make_page(${target} "${assets}")
    if(asyncify)
        target_link_options(${target} PRIVATE -sASYNCIFY -sASYNCIFY_STACK_SIZE=65536)
    endif()
    lantern_release_stage(folder ${target})
    _lantern_notices_command(write_notices ${folder})
    lantern_add_release_step(${target} ZIP NEEDS ${target}_page ASSEMBLE
        COMMAND ${CMAKE_COMMAND} -E copy_directory $<TARGET_FILE_DIR:${target}>/${target}_page ${folder}
        COMMAND ${write_notices})
endfunction()

# `web` builds the whole project again with Emscripten, so it is added once.
function(_lantern_web_targets target)
    if(TARGET web OR TARGET serve OR CMAKE_CROSSCOMPILING OR CMAKE_HOST_WIN32)
        return()
    endif()
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../scripts/web-game.sh)
    set(build ${CMAKE_BINARY_DIR}/web)
    lantern_add_step(web USES_TERMINAL
        COMMAND sh ${script} build ${CMAKE_SOURCE_DIR} ${build} -DLANTERN_TOOL=$<TARGET_FILE:lantern::tool>
            -Dlantern_DIR=${lantern_DIR} -DLANTERN_MIRROR=${LANTERN_MIRROR}
            $<TARGET_GENEX_EVAL:web,$<TARGET_PROPERTY:web,LANTERN_TOOLS>> COMMAND_EXPAND_LISTS)
    lantern_add_step(serve USES_TERMINAL COMMAND sh ${script} serve ${build}/release/${target})
    add_dependencies(serve web)
endfunction()
