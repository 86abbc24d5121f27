#!/bin/sh
# Builds the example for the web, as a folder and a zip in build-web/release, and plays it and the games of tests/web in
# Chromium and in Firefox, or in those that LANTERN_BROWSERS names.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
. "$here/common.sh"
. "$here/emscripten.sh"
cd "$here/.."
unset MAKEFLAGS MAKELEVEL

set_up_browsers() {
    if [ -z "${LANTERN_CHROMIUM:-}" ] && ! has chromium-browser && ! has google-chrome; then
        install_packages chromium
    fi
    [ -n "${LANTERN_FIREFOX:-}" ] || has firefox || install_packages firefox-esr
    "$here/setup.sh" display
    has npm || die "install Node.js 20 or later, with npm, then try again"
    export NODE_PATH="$cache/browser/node_modules"
    if [ -d "$NODE_PATH/puppeteer-core" ] && cmp -s tests/web/package.json "$cache/browser/package.json"; then
        return
    fi
    say "installing puppeteer-core into $cache/browser"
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

install_packages vorbis-tools libjpeg-turbo-progs openbox pulseaudio
build_host_tool
(build_new_game)
use_emscripten
cross_build "$web_toolchain" . build-web release "-DLANTERN_TOOL=$host_tool" -DLANTERN_BUILD_TESTS=ON -DLANTERN_WERROR=ON
set_up_browsers
for browser in ${LANTERN_BROWSERS:-chromium firefox}; do
    say "playing in $browser"
    LANTERN_BROWSER=$browser "$here/with-display.sh" node tests/web/run.js
done
say "wrote build-web/release/wick/ and, for itch.io, build-web/release/wick.zip"
say "screenshots are in build-web/screenshots"
say "to play it: scripts/web-game.sh serve build-web/release/wick"
