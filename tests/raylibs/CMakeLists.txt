# One program, linked against each of the raylibs that people have. A variant compiles only those of raylib's files that
# differ. They come first on the link line, so the `raylib` target gives just the rest.

if(LANTERN_SANITIZE OR CMAKE_CROSSCOMPILING OR BUILD_SHARED_LIBS OR LANTERN_FETCH STREQUAL "NEVER"
        OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

lantern_cache_folder(cache)
find_package(X11 REQUIRED)
find_package(OpenGL REQUIRED)
find_library(LANTERN_TEST_GLES GLESv2)
find_program(LANTERN_TEST_WAYLAND_SCANNER wayland-scanner)
find_library(LANTERN_TEST_SDL3 SDL3 HINTS ${cache}/sdl3/lib)
find_path(LANTERN_TEST_SDL3_INCLUDE_DIR SDL3/SDL.h HINTS ${cache}/sdl3/include)
lantern_fetch(raylib raylib_folder)
lantern_fetch(glfw glfw_folder)

# A GLFW for both X11 and Wayland, as Linux distributions have it.
include(ExternalProject)
set(glfw_library ${CMAKE_CURRENT_BINARY_DIR}/glfw/src/libglfw3.a)
ExternalProject_Add(raylibs_glfw SOURCE_DIR ${glfw_folder} BINARY_DIR glfw INSTALL_COMMAND "" LOG_CONFIGURE ON LOG_BUILD ON
    LOG_OUTPUT_ON_FAILURE ON BUILD_BYPRODUCTS ${glfw_library}
    CMAKE_ARGS -DGLFW_BUILD_WAYLAND=$<BOOL:${LANTERN_TEST_WAYLAND_SCANNER}> -DGLFW_BUILD_EXAMPLES=OFF -DGLFW_BUILD_TESTS=OFF
        -DGLFW_BUILD_DOCS=OFF -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER})

lantern_sources(sources .)
add_library(raylibs_tests OBJECT ${sources})
lantern_use_internals(raylibs_tests)
target_link_libraries(raylibs_tests PUBLIC types_helpers X11::X11)

# add_raylib_files(NAME FILES FILE... DEFINE DEFINITION...)
function(add_raylib_files name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FILES;DEFINE")
    list(TRANSFORM arg_FILES PREPEND ${raylib_folder}/src/)
    add_library(raylibs_${name} OBJECT EXCLUDE_FROM_ALL ${arg_FILES})
    target_compile_definitions(raylibs_${name} PRIVATE ${arg_DEFINE})
    target_compile_options(raylibs_${name} PRIVATE -O0 -g0 -w)
    set_target_properties(raylibs_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_include_directories(raylibs_${name} PRIVATE ${raylib_folder}/src ${glfw_folder}/include)
endfunction()

# add_variant(NAME [ONLY_IF FOUND] [LINK LIBRARY...]). The table in main.c says what to expect of each.
function(add_variant name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" ONLY_IF LINK)
    if(DEFINED arg_ONLY_IF AND NOT arg_ONLY_IF)
        add_test(NAME raylibs/${name} COMMAND ${LANTERN_TEST_SHELL} -c "echo ${arg_ONLY_IF}; exit 77")
    else()
        add_executable(test_raylibs_${name})
        target_link_libraries(test_raylibs_${name} PRIVATE ${arg_LINK} raylibs_tests)
        add_dependencies(test_raylibs_${name} raylibs_glfw)
        add_test(NAME raylibs/${name}
            COMMAND ${with_display} ${CMAKE_CURRENT_SOURCE_DIR}/with-desktop.sh $<TARGET_FILE:test_raylibs_${name}> ${name})
    endif()
    set_tests_properties(raylibs/${name} PROPERTIES LABELS builds SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

set(on_glfw PLATFORM_DESKTOP _GLFW_X11)

add_variant(default)

# CUSTOMIZE_BUILD=ON, as in vcpkg's port, turns on each switch that config.h names, whatever its value there.
file(STRINGS ${raylib_folder}/src/config.h switches REGEX "#define SUPPORT_")
list(TRANSFORM switches REPLACE ".*#define (SUPPORT_[A-Z0-9_]+).*" "\\1")
add_raylib_files(vcpkg FILES rcore.c rtextures.c rmodels.c raudio.c
    DEFINE ${on_glfw} GRAPHICS_API_OPENGL_33 EXTERNAL_CONFIG_FLAGS ${switches})
add_variant(vcpkg LINK raylibs_vcpkg ${glfw_library})

# raylib's own choice of image formats, and the same with the flags that Lantern's report advises.
add_raylib_files(few_formats FILES rtextures.c DEFINE ${on_glfw} GRAPHICS_API_OPENGL_11)
add_raylib_files(more_formats FILES rtextures.c
    DEFINE ${on_glfw} GRAPHICS_API_OPENGL_ES2 SUPPORT_FILEFORMAT_JPG=1 SUPPORT_FILEFORMAT_HDR=1)

add_raylib_files(gl11 FILES rcore.c DEFINE ${on_glfw} GRAPHICS_API_OPENGL_11)
add_variant(gl11 LINK raylibs_gl11 raylibs_few_formats ${glfw_library} OpenGL::GL)

foreach(version 2 3)
    add_raylib_files(gles${version} FILES rcore.c DEFINE ${on_glfw} GRAPHICS_API_OPENGL_ES${version})
    add_variant(gles${version} ONLY_IF ${LANTERN_TEST_GLES}
        LINK raylibs_gles${version} raylibs_more_formats ${glfw_library} ${LANTERN_TEST_GLES})
endforeach()

add_raylib_files(wayland FILES rcore.c DEFINE ${on_glfw} GRAPHICS_API_OPENGL_33)
add_variant(wayland ONLY_IF ${LANTERN_TEST_WAYLAND_SCANNER} LINK raylibs_wayland ${glfw_library})

if(LANTERN_TEST_SDL3)
    add_raylib_files(sdl3 FILES rcore.c DEFINE PLATFORM_DESKTOP_SDL USING_SDL3_PROJECT GRAPHICS_API_OPENGL_33)
    target_include_directories(raylibs_sdl3 SYSTEM PRIVATE ${LANTERN_TEST_SDL3_INCLUDE_DIR})
endif()
# As flags, or CMake would warn that conda-forge's folder holds an Xlib too.
cmake_path(GET LANTERN_TEST_SDL3 PARENT_PATH sdl3_folder)
add_variant(sdl3 ONLY_IF ${LANTERN_TEST_SDL3} LINK raylibs_sdl3 -L${sdl3_folder} -Wl,-rpath,${sdl3_folder} -lSDL3)
