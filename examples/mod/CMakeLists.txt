add_short_example(mod_over_zip lantern::lantern FOLDERS mod)

execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf ${CMAKE_CURRENT_BINARY_DIR}/game.zip --format=zip hero.png star.png
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/assets COMMAND_ERROR_IS_FATAL ANY)
