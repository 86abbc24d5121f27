cmake_minimum_required(VERSION 3.21)
project(@NAME@ LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
endif()

# The hint is the Lantern that wrote this project. To use another, pass -DCMAKE_PREFIX_PATH=DIR.
find_package(lantern REQUIRED HINTS "@LANTERN@")

# Every source file in src/. A build notices when one is added or removed.
aux_source_directory(src sources)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src)

add_executable(@NAME@ ${sources})
target_link_libraries(@NAME@ PRIVATE lantern::lantern)

# Writes assets.h, with an id for each file, and finds what each scene uses.
lantern_add_assets(@NAME@ assets)

# Adds the targets `release`, `web` and `serve`.
lantern_add_release(@NAME@)
