# The tests that build projects of their own, and the checks of the public API.

set(builds bare dll fetch finding from_git layouts linking new_type own_tool packages release shared)
list(TRANSFORM builds PREPEND project/)
set_tests_properties(${builds} PROPERTIES LABELS builds TIMEOUT 900)

# They stand this build's raylib in for the ones that people have, which takes a static one from the pinned source.
get_target_property(is_fetched raylib LANTERN_FETCHED)
set(raylib_source "")
if(is_fetched AND NOT lantern_is_shared)
    lantern_fetch(raylib raylib_source)
else()
    set_tests_properties(project/dll project/finding project/linking project/packages project/shared
        PROPERTIES DISABLED ON)
endif()
target_compile_definitions(project_helpers PUBLIC RAYLIB_SOURCE="${raylib_source}"
    RAYLIB_FILE="$<$<BOOL:${raylib_source}>:${PROJECT_BINARY_DIR}/libraylib.a>")
add_dependencies(project_helpers lantern)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND NOT lantern_is_shared)
    add_test(NAME project/symbols COMMAND ${CMAKE_CURRENT_LIST_DIR}/symbols.sh ${PROJECT_BINARY_DIR})
endif()

# After a change to the public headers, the target `api` rewrites the list of symbols and the JSON.
set(describe ${PROJECT_SOURCE_DIR}/scripts/api.py "$<JOIN:$<TARGET_PROPERTY:raylib,INTERFACE_INCLUDE_DIRECTORIES>,:>")
add_test(NAME project/api COMMAND ${describe} --check)
add_custom_target(api COMMAND ${describe} COMMAND ${CMAKE_CURRENT_LIST_DIR}/symbols.sh ${PROJECT_BINARY_DIR} --write
    DEPENDS lantern_commands VERBATIM)
