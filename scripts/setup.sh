#!/bin/sh
# Installs what is missing for each named purpose: build, display, test, bench or lint.
# raylib and GLFW are built into a per-user cache unless the machine already has raylib 6.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
. "$here/debian.sh"

has_raylib() {
    probe=$(mktemp -d)
    cmake -S "$here/../cmake/probe" -B "$probe" >/dev/null 2>&1 && found=0 || found=1
    rm -rf "$probe"
    return $found
}

build_raylib() {
    install_packages libgl-dev libx11-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev
    fetch_source glfw3 trixie
    fetch_source raylib forky
    # shellcheck disable=SC2086
    build_library "$cache/source/glfw3" "$cache/native" $glfw_options
    build_library "$cache/source/raylib" "$cache/native" -DBUILD_EXAMPLES=OFF -DUSE_EXTERNAL_GLFW=ON \
        "-DCMAKE_C_FLAGS=$raylib_formats"
}

check_without_apt() {
    command -v cmake >/dev/null 2>&1 || die "install CMake 3.21 or later, then try again"
    command -v "${CC:-cc}" >/dev/null 2>&1 || die "install a C11 compiler, or name yours in CC, then try again"
    has_raylib || die "raylib 6.0 or later was not found. Install it (brew install raylib, pacman -S raylib,
  dnf install raylib-devel, vcpkg install raylib), or name the folder that it is installed in: CMAKE_PREFIX_PATH=DIR.
  Optional: libdeflate (fast PNG, zip), lz4 (packs), cjson (sheets), utf8proc (accents); cmocka for the tests."
}

set_up_build() {
    install_packages gcc g++ libc6-dev make cmake pkg-config fonts-dejavu-core \
        libdeflate-dev liblz4-dev libcjson-dev libutf8proc-dev
    if [ -f "$cache/native/lib/libraylib.a" ]; then
        install_packages libgl-dev libx11-dev
    elif ! has_raylib; then
        build_raylib
    fi
}

set_up_display() {
    install_packages xvfb xauth libgl1-mesa-dri libglx-mesa0
}

set_up_test() {
    # shellcheck disable=SC2046
    install_packages $(sed 's/#.*//' "$here/../tests/packages.txt")
    fetch_data pingus-data
}

set_up_bench() {
    install_packages libphysfs-dev libzip-dev zip pulseaudio fonts-droid-fallback
}

set_up_lint() {
    install_packages clang clang-format clang-tidy libclang-rt-dev mingw-w64-x86-64-dev
}

if ! has_apt; then
    check_without_apt
    exit
fi
for purpose in "$@"; do
    case $purpose in
    build | display | test | bench | lint) "set_up_$purpose" ;;
    *) die "usage: setup.sh [build] [display] [test] [bench] [lint]" ;;
    esac
done
