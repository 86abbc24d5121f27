#!/bin/sh
# Installs what is missing for each named purpose: build, display, test, bench or lint. It needs apt and root for that,
# and otherwise goes on with what is there. The libraries are not its business: CMake finds or fetches those.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
. "$here/common.sh"
. "$here/sdl3.sh"

set_up_build() {
    has "${CC:-cc}" || install_packages gcc
    has cmake || install_packages cmake
    install_packages g++ libc6-dev make ca-certificates fonts-dejavu-core fonts-droid-fallback \
        libx11-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev
    has cmake || die "install CMake 3.21 or later, then try again"
    has "${CC:-cc}" || die "install a C11 compiler, or name yours in CC, then try again"
}

set_up_display() {
    install_packages xvfb xauth libgl1 libgl1-mesa-dri libglx-mesa0
}

set_up_test() {
    # shellcheck disable=SC2046
    install_packages $(sed 's/#.*//' "$here/../tests/packages.txt")
    fetch_data pingus-data || go_on_without pingus-data
    set_up_sdl3
    # The tests fetch nothing. They take every source from the cache.
    cmake --log-level=WARNING -P "$here/../cmake/FetchAll.cmake"
}

set_up_bench() {
    install_packages pkg-config libphysfs-dev libzip-dev zip pulseaudio
}

set_up_lint() {
    install_packages clang clang-format clang-tidy libclang-rt-dev mingw-w64-x86-64-dev
}

for purpose in "$@"; do
    case $purpose in
    build | display | test | bench | lint) "set_up_$purpose" ;;
    *) die "usage: setup.sh [build] [display] [test] [bench] [lint]" ;;
    esac
done
