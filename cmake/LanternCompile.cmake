# How Lantern's own code is compiled.

# Gives each program in the folder, and beneath it, the sanitizers' options.
function(_lantern_add_sanitizer_setup folder)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        if(type STREQUAL "EXECUTABLE")
            target_sources(${target} PRIVATE "${PROJECT_SOURCE_DIR}/tests/support/sanitizers/setup.c")
        endif()
    endforeach()
    get_directory_property(folders DIRECTORY "${folder}" SUBDIRECTORIES)
    foreach(inner IN LISTS folders)
        _lantern_add_sanitizer_setup("${inner}")
    endforeach()
endfunction()

if(LANTERN_SANITIZE)
    add_compile_options(-fsanitize=${LANTERN_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
    add_link_options(-fsanitize=${LANTERN_SANITIZE})
    cmake_language(DEFER CALL _lantern_add_sanitizer_setup "${PROJECT_SOURCE_DIR}")
endif()

# A new source file is noticed only by those who work on Lantern. A game's build is spared the look.
set(lantern_watch "")
if(PROJECT_IS_TOP_LEVEL)
    set(lantern_watch CONFIGURE_DEPENDS)
endif()

# lantern_sources(OUT FOLDER...): the C files in those folders, less those for another platform.
function(lantern_sources out)
    # A glob does not follow "." or ".." once it has met a bracket, so the patterns start at Lantern's top folder.
    cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH top)
    cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY "${top}" OUTPUT_VARIABLE here)
    lantern_escape_glob(top "${top}")
    set(patterns "")
    foreach(folder IN LISTS ARGN)
        cmake_path(SET pattern NORMALIZE "${here}/${folder}/*.c")
        list(APPEND patterns "${top}/${pattern}")
    endforeach()
    file(GLOB sources ${lantern_watch} ${patterns})
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "_posix\\.c$")
    else()
        list(FILTER sources EXCLUDE REGEX "_windows\\.c$")
    endif()
    if(EMSCRIPTEN)
        list(FILTER sources EXCLUDE REGEX "(_desktop|/utf16_posix)\\.c$")
    else()
        list(FILTER sources EXCLUDE REGEX "_web\\.c$")
    endif()
    set(${out} ${sources} PARENT_SCOPE)
endfunction()

# Plain C11 under strict warnings: for the library, the tool, the examples and the benchmarks.
function(lantern_compile_strictly target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /utf-8 $<$<BOOL:${LANTERN_WERROR}>:/WX>)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wpedantic -Wvla
            $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes> $<$<BOOL:${LANTERN_WERROR}>:-Werror>)
    endif()
    if(CMAKE_C_COMPILER_ID MATCHES "Clang")
        # In C an enumerator is a plain int, and this code names its integer constants so.
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:C>:-Wno-enum-float-conversion>)
    endif()
    if(MINGW)
        # Its own isfinite and isnan macros trip this on every double.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
endfunction()

# Lets a target include Lantern's private headers, as "base/memory.h", and test LT_HAS_RAYLIB.
function(lantern_use_internals target)
    target_include_directories(${target} PRIVATE ${lantern_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE LT_HAS_RAYLIB=$<BOOL:${LANTERN_WITH_RAYLIB}>)
endfunction()

function(lantern_compile_source target)
    lantern_compile_strictly(${target})
    lantern_use_internals(${target})
    target_compile_features(${target} PUBLIC c_std_11)
    lantern_shorten_file_macros(${target} "${lantern_SOURCE_DIR}")
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    if(EMSCRIPTEN)
        # Each player waits for these bytes.
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
        target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Os> -ffunction-sections -fdata-sections)
    endif()
endfunction()

# Links scripts from cmake/web into each program that links the target. `place` is pre or post, as for Emscripten.
function(lantern_link_scripts target place)
    foreach(name IN LISTS ARGN)
        set(built "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/web/${name}.js")
        set(script "$<BUILD_INTERFACE:${built}>$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/share/lantern/cmake/web/${name}.js>")
        target_link_options(${target} INTERFACE "--${place}-js=${script}")
        set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_DEPENDS "$<BUILD_INTERFACE:${built}>")
    endforeach()
endfunction()
