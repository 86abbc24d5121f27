# RAYLIB_PREFIX is where this build's raylib is. OWN_RAYLIB_PREFIX is the same, or empty if the archive carries it.
set(raylib_prefix "${lantern_raylib_PREFIX}")
if(raylib_DIR)
    get_filename_component(raylib_prefix ${raylib_DIR}/../../.. ABSOLUTE)
endif()
target_compile_definitions(project_helpers PUBLIC RAYLIB_PREFIX="${raylib_prefix}"
    OWN_RAYLIB_PREFIX="$<$<NOT:$<BOOL:${LANTERN_BUNDLED_PREFIX}>>:${raylib_prefix}>")

add_dependencies(test_project_packages lantern)
set_tests_properties(project/packages project/bare PROPERTIES LABELS builds PROCESSORS 2 TIMEOUT 900)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    add_test(NAME project/symbols COMMAND ${CMAKE_CURRENT_LIST_DIR}/symbols.sh ${PROJECT_BINARY_DIR})
endif()
