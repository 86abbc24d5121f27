# Each fuzz_NAME.c is the test fuzz/NAME and, with -DLANTERN_SANITIZE=fuzzer-no-link,..., the libFuzzer program
# fuzz_NAME. Both may use any test folder's helpers to make their seeds.

set(libraries test_window test_commands)
foreach(folder formats vfs gen types tool)
    if(TARGET ${folder}_helpers)
        list(APPEND libraries ${folder}_helpers)
    endif()
endforeach()

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS fuzz_*.c)
foreach(source IN LISTS sources)
    string(REGEX REPLACE ".*/fuzz_(.*)\\.c$" "\\1" name ${source})
    add_executable(replay_${name} ${source} replay.c)
    lantern_use_internals(replay_${name})
    target_link_libraries(replay_${name} PRIVATE ${libraries})
    add_test(NAME fuzz/${name} COMMAND replay_${name})

    if(LANTERN_SANITIZE MATCHES fuzzer)
        add_executable(fuzz_${name} ${source} libfuzzer.c)
        lantern_use_internals(fuzz_${name})
        target_link_libraries(fuzz_${name} PRIVATE ${libraries} -fsanitize=fuzzer)
        add_dependencies(fuzzers fuzz_${name} replay_${name})
    endif()
endforeach()
