# The benchmarks. scripts/bench.sh builds and runs them.
enable_language(CXX)
find_package(PkgConfig REQUIRED)
pkg_check_modules(baselines REQUIRED IMPORTED_TARGET physfs libzip)

# Ids depend only on file names, so empty files give the ids of the textures that lookup.c writes.
set(names ${CMAKE_CURRENT_BINARY_DIR}/names)
set(ids ${CMAKE_CURRENT_BINARY_DIR}/ids)
if(NOT EXISTS ${names})
    file(MAKE_DIRECTORY ${names}/images/creatures)
    foreach(number RANGE 1000 1999)
        file(TOUCH ${names}/images/creatures/sprite-${number}.png)
    endforeach()
endif()
add_custom_command(OUTPUT ${ids}/assets.c ${ids}/assets.h
    COMMAND lantern_tool gen ${names} --out ${ids}
    COMMAND ${CMAKE_COMMAND} -E touch ${ids}/assets.c ${ids}/assets.h
    DEPENDS lantern_tool VERBATIM)

lantern_sources(sources .)
add_executable(lantern_bench ${sources} maps.cpp ${ids}/assets.c)
lantern_compile_strictly(lantern_bench)
lantern_use_internals(lantern_bench)
target_compile_features(lantern_bench PRIVATE cxx_std_17)
target_compile_definitions(lantern_bench PRIVATE _XOPEN_SOURCE=700 TOOL="$<TARGET_FILE:lantern_tool>"
    OWN_TOOL="$<TARGET_FILE:bench_tool>")
target_include_directories(lantern_bench PRIVATE ${ids})
target_link_libraries(lantern_bench PRIVATE lantern lantern_commands PkgConfig::baselines)

add_executable(bench_tool ${PROJECT_SOURCE_DIR}/tests/tool/own_types/main.c)
set_target_properties(bench_tool PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(bench_tool PRIVATE lantern::commands)
add_dependencies(lantern_bench bench_tool)
