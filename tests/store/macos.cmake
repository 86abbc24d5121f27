# macOS, simulated on Linux. macos/system.c is compiled in place of the library's own file layer.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_executable(test_store_macos store/macos/test.c store/macos/system.c)
    lantern_use_internals(test_store_macos)
    target_include_directories(test_store_macos PRIVATE store/macos)
    target_link_libraries(test_store_macos PRIVATE test_support)
    add_test(NAME store/macos COMMAND test_store_macos)
endif()
