# Plays Wick's tour with its assets managed in three ways. scripts/route.sh builds and runs it.
cmake_minimum_required(VERSION 3.21)
project(route LANGUAGES C)

set(LANTERN_BUILD_EXAMPLES ON)
add_subdirectory(../.. lantern EXCLUDE_FROM_ALL)

add_executable(route main.c flat.c)
lantern_compile_strictly(route)

# The game's own object files, unchanged but for `main`. The linker sends their scene changes through flat.c.
add_dependencies(route wick)
target_include_directories(route PRIVATE $<TARGET_PROPERTY:wick,INCLUDE_DIRECTORIES>)
target_link_libraries(route PRIVATE "$<FILTER:$<TARGET_OBJECTS:wick>,EXCLUDE,/main\\.c\\.o$>" lantern::lantern)
target_link_options(route PRIVATE
    LINKER:--wrap=lt_scene_switch,--wrap=lt_scene_push,--wrap=lt_scene_pop,--wrap=lt_scene_is_changing
    LINKER:--wrap=lt_scene_seconds_since_change)
target_compile_definitions(route PRIVATE ASSETS="$<TARGET_PROPERTY:wick,LANTERN_ASSETS_FOLDER>")
