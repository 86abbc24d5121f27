# The games that the tests play, beside the example. scripts/web.sh builds them, and runs the tests.

find_program(LANTERN_NODE node REQUIRED NO_CMAKE_FIND_ROOT_PATH)
set(inputs ${CMAKE_CURRENT_BINARY_DIR}/inputs)
execute_process(COMMAND ${LANTERN_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/make-inputs.js ${inputs} COMMAND_ERROR_IS_FATAL ANY)

foreach(game chapter_callback chapter_asyncify)
    add_executable(${game} chapter.c)
    target_link_libraries(${game} PRIVATE lantern::lantern)
endforeach()
target_compile_definitions(chapter_asyncify PRIVATE OWN_LOOP)

lantern_add_release(chapter_callback ASSETS ${inputs}/assets PACKS ${inputs}/chapter ${inputs}/第一章 ${inputs}/第二章)
lantern_add_release(chapter_asyncify ASSETS ${inputs}/assets PACKS ${inputs}/chapter ASYNCIFY SHELL own_page.html)

add_executable(gallery gallery.c)
target_link_libraries(gallery PRIVATE lantern::lantern)
lantern_add_assets(gallery ${inputs}/gallery/assets)
lantern_add_release(gallery ASYNCIFY)

add_executable(loop loop.c)
target_link_libraries(loop PRIVATE lantern::lantern)
lantern_add_release(loop ASSETS ${inputs}/loop/assets)

add_executable(saves saves.c)
target_link_libraries(saves PRIVATE lantern::core)
target_link_options(saves PRIVATE -sEXPORTED_RUNTIME_METHODS=ccall)
lantern_add_release(saves ASSETS ${inputs}/assets)

# The second is a later release of the first, with one picture changed.
foreach(game journey journey_repainted words)
    string(REPLACE _repainted "" program ${game})
    add_executable(${game} ${program}.c)
    target_link_libraries(${game} PRIVATE lantern::lantern)
    lantern_add_assets(${game} ${inputs}/${game}/assets)
    lantern_add_release(${game})
endforeach()

add_executable(echo echo.c)
target_link_libraries(echo PRIVATE lantern::lantern)
lantern_add_release(echo ASSETS ${inputs}/assets)
