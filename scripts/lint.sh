#!/bin/sh
# Runs clang-format and clang-tidy on the named files, or on all C and C++ in the repository.
# It takes its flags, the generated ids and the tool from a finished build in $BUILD (default: build).
# $LINT_STEPS is how far the analyser follows the paths through one function (default: its own, 225000).
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh
build=${BUILD:-build}

# ids_of ASSETS: a flag that finds the folder's generated ids.
ids_of() {
    quietly "$build/lantern" gen "$1" --out "$scratch/ids"
    echo "-I$scratch/ids"
}

# The flags of a file that belongs to another platform's build, or to a project of its own.
flags_for() {
    echo "-std=c11 -Iinclude -Isrc -Itests"
    grep -o -- '-isystem [^ ]*' "$build/compile_commands.json" | grep -v ' /usr/include$' | sort -u
    case $1 in
    *_windows.c) echo "--target=x86_64-w64-mingw32 -isystem /usr/x86_64-w64-mingw32/include" ;;
    bench/route/*) echo "-Iexamples/wick -DASSETS=\"assets\" $(ids_of examples/wick/assets)" ;;
    tests/web/*) mkdir "$scratch/assets" && (cd "$scratch/assets" && touch hall.png cave.png tower.png font.ttf motto.txt) &&
        ids_of "$scratch/assets" ;;
    tests/project/game/*) ids_of tests/project/game/assets ;;
    tools/lantern/template/*) quietly "$build/lantern" new "$scratch/game" && ids_of "$scratch/game/assets" ;;
    esac
}

# Prints only the findings. The steps that lead to one can fill a screen, so run clang-tidy by hand to see those.
run_tidy() {
    clang-tidy --quiet --extra-arg=-Xclang --extra-arg=-analyzer-config --extra-arg=-Xclang \
        "--extra-arg=max-nodes=${LINT_STEPS:-225000}" "$@" >"$scratch/said" 2>&1 && return
    grep -A 2 'error:' "$scratch/said" >&2 || cat "$scratch/said" >&2
    die "failed: clang-tidy $*"
}

tidy() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    if grep -qF "\"file\": \"$PWD/$1\"" "$build/compile_commands.json"; then
        run_tidy -p "$build" "$1"
    elif grep -q '<emscripten.h>' "$1"; then
        say "$1 needs Emscripten's headers, so only its format is checked"
    elif grep -q '^#include ".*\.cc"' "$1"; then
        say "$1 only lists another project's sources, so only its format is checked"
    else
        # shellcheck disable=SC2046
        run_tidy "$1" -- $(flags_for "$1")
    fi
}

if [ "${1:-}" = --tidy-one ]; then
    tidy "$2"
    exit
fi

# shellcheck disable=SC2046
[ $# -gt 0 ] || set -- $(git ls-files '*.c' '*.h' '*.cpp' '*.hpp')
clang-format --dry-run --Werror "$@"
printf '%s\n' "$@" | grep -E '\.(c|cpp)$' | xargs -r -n 1 -P "$(nproc)" scripts/lint.sh --tidy-one
echo "lint: $# files are clean"
