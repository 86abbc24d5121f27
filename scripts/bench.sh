#!/bin/sh
# Builds and runs the benchmarks that are named, or all of them and then the route. Markdown goes to stdout.
set -eu
cd "$(dirname "$0")/.."
root=$PWD
. scripts/common.sh

has_apt || die "the benchmarks fetch their inputs from Debian, so they need apt"
scripts/setup.sh build display bench
fetch_data supertux-data || die "the benchmarks need supertux-data"

say "building the benchmarks in build-bench"
quietly cmake -S . -B build-bench -DCMAKE_BUILD_TYPE=Release -DLANTERN_BUILD_BENCH=ON
quietly cmake --build build-bench --target lantern_bench --parallel "${JOBS:-$(nproc)}"
mkdir -p build-bench/inputs
ln -sfn "$cache/data/supertux-data/usr/share/games/supertux2" build-bench/inputs/supertux

# A private PulseAudio keeps real time, as a player's sound card does.
pulse=$(mktemp -d)
HOME=$pulse XDG_CONFIG_HOME=$pulse PULSE_RUNTIME_PATH=$pulse pulseaudio -n --daemonize=no --exit-idle-time=-1 \
    --use-pid-file=no --disable-shm=yes -L 'module-null-sink rate=48000' \
    -L "module-native-protocol-unix auth-anonymous=1 socket=$pulse/socket" >/dev/null 2>&1 &
server=$!
trap 'kill "$server" 2>/dev/null; wait "$server" || true; rm -rf "$pulse"' EXIT
trap 'exit 1' HUP INT TERM

printf '%s cores of %s; %s; GL is a software renderer.\n' "$(nproc)" \
    "$(sed -n 's/^model name[^:]*: //p' /proc/cpuinfo | head -n 1)" "$(${CC:-cc} --version | head -n 1)"
(cd build-bench/inputs &&
    "$root/scripts/with-display.sh" env "PULSE_SERVER=unix:$pulse/socket" "$root/build-bench/bench/lantern_bench" "$@")

if [ $# -eq 0 ]; then
    echo
    scripts/route.sh
fi
