#!/bin/sh
# Builds Lantern and the examples for Windows with mingw-w64, in build-windows, and runs the tests under wine.
# Arguments go to ctest.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
. "$here/cross.sh"
cd "$here/.."
unset MAKEFLAGS MAKELEVEL

"$here/setup.sh" display
if has_apt; then install_packages wine wine64; fi
has wine || die "install wine, then try again"
build_host_tool
set_up_windows
need_sources bookworm cmocka
build_once "$libraries" bin/cmocka.dll "$cache/source/cmocka" -DWITH_EXAMPLES=OFF

cross_build . build-windows all "-DLANTERN_TOOL=$host_tool" -DLANTERN_BUILD_TESTS=ON -DLANTERN_WERROR=ON

export WINEPREFIX="$cache/wine" WINEPATH="$libraries/bin" WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=d'
# One display serves all tests, since wine's own processes stay on the one where they started.
# shellcheck disable=SC2016
"$here/with-display.sh" sh -c '
    wine wineboot >/dev/null 2>&1
    ctest --test-dir build-windows --output-on-failure "$@" && status=0 || status=$?
    wineserver --wait
    exit $status' sh "$@"
