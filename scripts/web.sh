#!/bin/sh
# Builds the example for the web, as a folder and a zip in build-web/release, and plays it and the games of tests/web in
# headless Chromium.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
. "$here/common.sh"
. "$here/emscripten.sh"
cd "$here/.."
unset MAKEFLAGS MAKELEVEL

set_up_browser() {
    if [ -z "${LANTERN_CHROMIUM:-}" ] && ! has chromium-browser && ! has google-chrome; then
        install_packages chromium
    fi
    has npm || die "install Node.js 20 or later, with npm, then try again"
    export NODE_PATH="$cache/browser/node_modules"
    if [ -d "$NODE_PATH/playwright-core" ] && cmp -s tests/web/package.json "$cache/browser/package.json"; then
        return
    fi
    say "installing playwright-core into $cache/browser"
    mkdir -p "$cache/browser"
    cp tests/web/package.json "$cache/browser"
    quietly npm install --prefix "$cache/browser" --include=dev --no-audit --no-fund
}

# Does what a newcomer does: installs Lantern, makes a game, and builds its `web` target.
build_new_game() {
    trial=$PWD/build-web/newcomer
    quietly cmake --install "$(dirname "$host_tool")" --prefix "$trial/prefix"
    rm -rf "$trial/game"
    quietly "$trial/prefix/bin/lantern" new "$trial/game"
    quietly cmake -S "$trial/game" -B "$trial/build" "-DCMAKE_PREFIX_PATH=$trial/prefix"
    say "building a new game's web target"
    quietly cmake --build "$trial/build" --target web
}

install_packages vorbis-tools
build_host_tool
(build_new_game)
use_emscripten
cross_build "$web_toolchain" . build-web release "-DLANTERN_TOOL=$host_tool" -DLANTERN_BUILD_TESTS=ON -DLANTERN_WERROR=ON
set_up_browser
for tests in tests/web/*.test.js; do node --test-reporter=spec "$tests"; done
say "wrote build-web/release/wick/ and, for itch.io, build-web/release/wick.zip"
say "screenshots are in build-web/screenshots"
say "to play it: scripts/web-game.sh serve build-web/release/wick"
