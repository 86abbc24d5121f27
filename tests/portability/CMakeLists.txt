# Lantern, its tool and its examples for macOS. raylib needs Apple's frameworks, so here it is its headers alone.
cmake_minimum_required(VERSION 3.21)
project(macos LANGUAGES C)

include(../../cmake/LanternLibraries.cmake)
lantern_fetch(raylib folder)
add_library(raylib INTERFACE IMPORTED GLOBAL)
target_include_directories(raylib INTERFACE ${folder}/src)

set(BUILD_SHARED_LIBS ON)
set(LANTERN_BUILD_EXAMPLES ON)
add_subdirectory(../.. lantern)

add_executable(bundled MACOSX_BUNDLE ../project/game/main.c ../project/game/scenes/only.c)
target_link_libraries(bundled PRIVATE lantern::lantern)
lantern_add_assets(bundled ../project/game/assets)
lantern_add_release(bundled)
