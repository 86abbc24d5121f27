#!/bin/sh
# Plays Wick's tour with its assets managed in three ways, in Debug and Release. Prints a Markdown table of medians, and
# draws docs/images/route.svg, or the file that is named. ROUTE_RUNS is the number of runs of each (default: 5).
set -eu
here=$(cd "$(dirname "$0")" && pwd)
. "$here/common.sh"
root=$(dirname "$here")
chart=${1:-$root/docs/images/route.svg}
runs=${ROUTE_RUNS:-5}
build=$root/build-route

"$here/setup.sh" build display >&2
for type in Debug Release; do
    cmake -S "$root/bench/route" -B "$build/$type" --log-level=WARNING -DCMAKE_BUILD_TYPE=$type >&2
    cmake --build "$build/$type" --parallel "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" >&2
done

# One run that does not count fills the file cache and the GL driver's shader cache.
"$here/with-display.sh" "$build/Release/route" defaults >/dev/null

: >"$build/figures.txt"
for run in $(seq "$runs"); do
    echo "route: run $run of $runs" >&2
    for type in Debug Release; do
        for way in separate shared defaults; do
            figures=$("$here/with-display.sh" "$build/$type/route" $way)
            echo "$type $way $figures" >>"$build/figures.txt"
        done
    done
done

mkdir -p "$(dirname "$chart")"
LC_ALL=C awk -v chart="$chart" -f "$root/bench/route/report.awk" "$build/figures.txt"
echo "route: drew $chart" >&2
