# Configures only if this machine has a raylib that Lantern can use. scripts/setup.sh asks it.
cmake_minimum_required(VERSION 3.21)
project(probe LANGUAGES C)

include(../LanternRaylib.cmake)
lantern_find_raylib()
if(NOT TARGET raylib)
    message(FATAL_ERROR "no raylib")
endif()
