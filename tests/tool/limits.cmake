if(TARGET test_tool_limits_posix)
    target_link_libraries(test_tool_limits_posix PRIVATE types_helpers)
    target_compile_definitions(test_tool_limits_posix PRIVATE IS_SANITIZED=$<BOOL:$<1:${LANTERN_SANITIZE}>>)
    # One asset at a time has no races to find, and takes a minute there.
    if(LANTERN_SANITIZE MATCHES "thread")
        set_tests_properties(tool/limits_posix PROPERTIES DISABLED ON)
    endif()
endif()
