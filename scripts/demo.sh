#!/bin/sh
# demo.sh BUILD: plays Wick. With no display, the game plays its tour on a virtual one.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "${1:-build}" && pwd)
wick=$build/examples/wick/wick

if [ ! -x "$wick" ]; then
    echo "demo: $wick has not been built; run 'make', and read what it says about Wick" >&2
    exit 1
fi
if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] || [ "$(uname -s)" != Linux ]; then
    exec "$wick"
fi

echo "There is no display, so Wick plays its tour on a virtual one."
"$here/setup.sh" display
if ! command -v Xvfb >/dev/null 2>&1; then
    echo "demo: Xvfb was not found; install it and Mesa's software renderer, or run this on a desktop" >&2
    exit 1
fi
exec "$here/with-display.sh" "$wick" --tour "$build/tour"
