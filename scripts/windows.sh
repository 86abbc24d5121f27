#!/bin/sh
# Builds Lantern and the examples for Windows with mingw-w64, in build-windows, and runs the tests under wine.
# Arguments go to ctest.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
. "$here/common.sh"
cd "$here/.."
unset MAKEFLAGS MAKELEVEL

"$here/setup.sh" display
install_packages gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32 wine wine64
has x86_64-w64-mingw32-gcc || die "install mingw-w64 (x86_64-w64-mingw32-gcc and -g++), then try again"
has wine || die "install wine, then try again"
build_host_tool
cross_build "$PWD/cmake/mingw.cmake" . build-windows all "-DLANTERN_TOOL=$host_tool" -DLANTERN_BUILD_TESTS=ON \
    -DLANTERN_WERROR=ON

export WINEPREFIX="$cache/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=d'
# One display serves all tests, since wine's own processes stay on the one where they started.
# shellcheck disable=SC2016
"$here/with-display.sh" sh -c '
    wine wineboot >/dev/null 2>&1
    ctest --test-dir build-windows --output-on-failure --timeout 300 "$@" && status=0 || status=$?
    wineserver --wait
    exit $status' sh "$@"
