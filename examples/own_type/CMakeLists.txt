if(EMSCRIPTEN)
    return() # it mounts its mod from a folder
endif()

# The types are in both the game and its tool. The tool makes assets.h, so they do not include that.
add_library(garden_types STATIC types/campaign.c types/enemy.c types/json.c types/level.c)
target_link_libraries(garden_types PUBLIC lantern::lantern PRIVATE lantern::yyjson)

add_executable(garden_tool tool.c)
target_link_libraries(garden_tool PRIVATE garden_types lantern::commands)

add_executable(garden main.c)
target_link_libraries(garden PRIVATE garden_types)
lantern_add_assets(garden assets TOOL garden_tool)
lantern_add_release(garden)

foreach(target garden_types garden_tool garden)
    lantern_compile_strictly(${target})
endforeach()
add_custom_command(TARGET garden POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/wasps $<TARGET_FILE_DIR:garden>/wasps)
