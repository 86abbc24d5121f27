# A toolchain file over the programs that scripts/portability.sh writes into the folder $ZIG_TOOLS.

if("$ENV{ZIG_TOOLS}" MATCHES "macos")
    set(CMAKE_SYSTEM_NAME Darwin)
    # zig has Apple's C library, but none of the others. What raylib and iconv would give stays unresolved.
    set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-undefined,dynamic_lookup \"-L$ENV{ZIG_TOOLS}\"")
    set(CMAKE_SHARED_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})
else()
    set(CMAKE_SYSTEM_NAME Linux)
    set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64)
endif()
set(CMAKE_SYSTEM_PROCESSOR aarch64)

set(CMAKE_C_COMPILER "$ENV{ZIG_TOOLS}/cc")
set(CMAKE_AR "$ENV{ZIG_TOOLS}/ar" CACHE FILEPATH "")
set(CMAKE_RANLIB "$ENV{ZIG_TOOLS}/ranlib" CACHE FILEPATH "")

set(CMAKE_FIND_ROOT_PATH "$ENV{ZIG_TOOLS}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
