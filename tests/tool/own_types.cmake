# A game's own tool, with a type that does what its file says.
add_executable(own_tool ${CMAKE_CURRENT_LIST_DIR}/own_types/main.c)
target_link_libraries(own_tool PRIVATE lantern_commands)
foreach(test test_tool_own_types test_tool_mods)
    target_compile_definitions(${test} PRIVATE OWN_TOOL="${CMAKE_CROSSCOMPILING_EMULATOR} '$<TARGET_FILE:own_tool>'")
    add_dependencies(${test} own_tool)
endforeach()
