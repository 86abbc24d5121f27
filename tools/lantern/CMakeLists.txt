# The commands are a library, so that a game can have a tool that runs its own types. Those that load assets need raylib.
lantern_sources(sources . scan gen)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
set(library lantern_core)
if(LANTERN_WITH_RAYLIB)
    set(library lantern)
    lantern_sources(loading_sources cook web ../../src/types/*/tool)
    list(APPEND sources ${loading_sources})
else()
    list(FILTER sources EXCLUDE REGEX "/(check|show|pack|split|page|dry_|why_needs)[a-z_]*\\.c$")
endif()

add_library(lantern_commands STATIC ${sources})
lantern_compile_source(lantern_commands)
target_include_directories(lantern_commands PRIVATE .)
target_link_libraries(lantern_commands PUBLIC ${library})
if(LANTERN_WITH_RAYLIB)
    target_link_libraries(lantern_commands PRIVATE $<BUILD_INTERFACE:lantern::harfbuzz>
        $<BUILD_INTERFACE:lantern::libwebp>)
endif()

# A game's types and the commands must share one copy of Lantern, so a shared library holds them too.
if(lantern_is_shared)
    target_compile_definitions(lantern_commands PRIVATE LT_BUILDING_SHARED)
    target_sources(lantern_shared PRIVATE $<TARGET_OBJECTS:lantern_commands>)
    add_library(lantern::commands ALIAS lantern_shared)
else()
    add_library(lantern::commands ALIAS lantern_commands)
endif()

include(new_template.cmake)

add_executable(lantern_tool main.c)
add_executable(lantern::tool ALIAS lantern_tool)
lantern_compile_source(lantern_tool)
target_link_libraries(lantern_tool PRIVATE lantern_commands)
# On Windows its by-products must not take the names of the shared library's.
set_target_properties(lantern_tool PROPERTIES OUTPUT_NAME lantern RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
    ARCHIVE_OUTPUT_NAME lantern_tool PDB_NAME lantern_tool)
target_link_options(lantern_tool PRIVATE $<$<BOOL:${MSVC}>:/INCREMENTAL:NO>)
lantern_copy_dlls(lantern_tool)
if(EMSCRIPTEN)
    set_target_properties(lantern_tool lantern_commands PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
