# `make soak` runs the whole of it. It reads the process's figures from /proc.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_executable(soak game/soak/soak.c game/soak/census.c)
    lantern_use_internals(soak)
    target_link_libraries(soak PRIVATE types_helpers)
    add_test(NAME game/soak COMMAND ${with_display} $<TARGET_FILE:soak> --short)
endif()
