# The linker sends the library's calls on files through steps/steps.c.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    add_executable(test_save_steps save/steps/steps.c)
    lantern_use_internals(test_save_steps)
    target_link_libraries(test_save_steps PRIVATE save_helpers)
    target_link_options(test_save_steps PRIVATE LINKER:--wrap=fwrite,--wrap=fsync,--wrap=fclose,--wrap=rename)
    add_test(NAME save/steps COMMAND test_save_steps)
endif()
