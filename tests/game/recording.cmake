# The recording runs in real time, so it runs alone.
if(NOT WIN32)
    add_executable(test_game_recording game/recording/recording.c)
    lantern_use_internals(test_game_recording)
    target_link_libraries(test_game_recording PRIVATE test_window)
    add_test(NAME game/recording COMMAND ${with_display} $<TARGET_FILE:test_game_recording>)
    set_tests_properties(game/recording PROPERTIES RUN_SERIAL ON TIMEOUT 300 SKIP_RETURN_CODE 77)
endif()
