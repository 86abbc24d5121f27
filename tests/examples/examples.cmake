# What the programs of this folder need beyond the usual.

if(NOT WIN32)
    set_tests_properties(examples/docs_posix examples/new_game_posix PROPERTIES LABELS builds)
    if(LANTERN_SANITIZE) # such libraries link only with this build's own programs
        set_tests_properties(examples/new_game_posix PROPERTIES DISABLED ON)
    endif()
    target_compile_definitions(test_examples_new_game_posix PRIVATE CMAKE="${CMAKE_COMMAND}")
    target_compile_definitions(test_examples_docs_posix PRIVATE C_COMPILER="${CMAKE_C_COMPILER}"
        RAYLIB_INCLUDES="-isystem '$<JOIN:$<TARGET_PROPERTY:raylib,INTERFACE_INCLUDE_DIRECTORIES>,' -isystem '>'")
endif()

if(NOT TARGET wick)
    set_target_properties(test_examples_wick test_examples_wick_input test_examples_short test_examples_garden
        test_examples_platformer PROPERTIES EXCLUDE_FROM_ALL ON)
    set_tests_properties(examples/wick examples/wick_input examples/short examples/garden examples/platformer
        PROPERTIES DISABLED ON)
    return()
endif()

# The game's own object files, but for its `main` and the sanitizers' set-up, which every program has.
foreach(test test_examples_wick test_examples_wick_input)
    target_sources(${test} PRIVATE examples/wick/playing.c)
    target_link_libraries(${test} PRIVATE "$<FILTER:$<TARGET_OBJECTS:wick>,EXCLUDE,/(main|setup)\\.c\\.o(bj)?$>")
    target_include_directories(${test} PRIVATE $<TARGET_PROPERTY:wick,INCLUDE_DIRECTORIES>)
    add_dependencies(${test} wick)
endforeach()
target_compile_definitions(test_examples_wick PRIVATE WICK="${CMAKE_CROSSCOMPILING_EMULATOR} '$<TARGET_FILE:wick>'")

# Garden is compiled again, so that the test can take the place of lt_run and play it frame by frame.
add_library(watched_garden OBJECT ${PROJECT_SOURCE_DIR}/examples/own_type/main.c)
target_compile_definitions(watched_garden PRIVATE main=garden_main lt_run=take_game)
set_target_properties(watched_garden PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(watched_garden PRIVATE $<TARGET_PROPERTY:garden,INCLUDE_DIRECTORIES>)
target_link_libraries(watched_garden PUBLIC garden_types)
add_dependencies(watched_garden garden)
target_link_libraries(test_examples_garden PRIVATE watched_garden "$<FILTER:$<TARGET_OBJECTS:garden>,INCLUDE,/assets\\.c\\.o(bj)?$>")
target_include_directories(test_examples_garden PRIVATE ${PROJECT_SOURCE_DIR}/examples/own_type)
target_compile_definitions(test_examples_garden PRIVATE
    GARDEN_TOOL="${CMAKE_CROSSCOMPILING_EMULATOR} '$<TARGET_FILE:garden_tool>'")
add_dependencies(test_examples_garden garden garden_tool)

# The platformer's test includes its source, and needs its ids.
target_link_libraries(test_examples_platformer PRIVATE
    "$<FILTER:$<TARGET_OBJECTS:platformer>,INCLUDE,/assets\\.c\\.o(bj)?$>")
target_include_directories(test_examples_platformer PRIVATE $<TARGET_PROPERTY:platformer,INCLUDE_DIRECTORIES>)
add_dependencies(test_examples_platformer platformer)

# Each short example is compiled again, so that the test can call its `main`, see its frames and close its window.
function(watch_example folder)
    add_library(watched_${folder} OBJECT ${PROJECT_SOURCE_DIR}/examples/${folder}/main.c)
    target_compile_definitions(watched_${folder} PRIVATE main=${folder}_main ${ARGN})
    set_target_properties(watched_${folder} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_link_libraries(watched_${folder} PUBLIC lantern::lantern)
    target_link_libraries(test_examples_short PRIVATE watched_${folder})
endfunction()

set(raylib_hooks EndDrawing=watch_frame WindowShouldClose=has_seen_enough)
watch_example(plain_loop ${raylib_hooks})
watch_example(mod ${raylib_hooks})
if(TARGET core_under_sdl)
    find_package(SDL2 CONFIG REQUIRED)
    watch_example(sdl SDL_RenderPresent=watch_sdl_frame)
    target_link_libraries(watched_sdl PUBLIC SDL2::SDL2)
endif()
target_compile_definitions(test_examples_short PRIVATE HAS_SDL=$<TARGET_EXISTS:core_under_sdl>)

# The example of post-processing, with its shader, likewise.
watch_example(post_processing lt_run=run_watched)
target_include_directories(watched_post_processing PRIVATE $<TARGET_PROPERTY:post_processing,INCLUDE_DIRECTORIES>)
add_dependencies(watched_post_processing post_processing)
target_link_libraries(test_examples_short PRIVATE
    "$<FILTER:$<TARGET_OBJECTS:post_processing>,INCLUDE,/assets\\.c\\.o(bj)?$>")
