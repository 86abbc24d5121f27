#!/bin/sh
# What a game's `web` and `serve` targets run.
#   web-game.sh build SOURCE BUILD [CMAKE_OPTION...]   installs what is missing, and builds the project's releases
#   web-game.sh serve FOLDER                           serves a release to this machine, on $LANTERN_PORT or 8080
set -eu
here=$(cd "$(dirname "$0")" && pwd)
. "$here/common.sh"
. "$here/emscripten.sh"

# The make that runs this has no say in the builds that it starts.
unset MAKEFLAGS MAKELEVEL

build() {
    game=$1 output=$2
    shift 2
    use_emscripten
    # PLATFORM is for a project that builds raylib itself.
    cross_build "$web_toolchain" "$game" "$output" release -DPLATFORM=Web "$@"
    for zip in "$output"/release/*.zip; do say "wrote ${zip%.zip}/ and, for itch.io, $zip"; done
}

serve() {
    has python3 || use_emscripten # which brings it
    port=${LANTERN_PORT:-8080}
    try_port='import socket, sys; socket.create_server(("127.0.0.1", int(sys.argv[1])))'
    python3 -c "$try_port" "$port" 2>/dev/null ||
        die "port $port is busy, or cannot be used; stop the server that has it, or set LANTERN_PORT to another"
    say "open http://localhost:$port in a browser; Ctrl+C stops the server"
    exec python3 -m http.server --bind 127.0.0.1 --directory "$1" "$port"
}

case ${1:-} in
build | serve) "$@" ;;
*) die "usage: web-game.sh build SOURCE BUILD [CMAKE_OPTION...] | serve FOLDER" ;;
esac
