#!/bin/sh
# Runs clang-format and clang-tidy on the named files, or on all C and C++ in the repository.
# clang-tidy takes its flags from $BUILD/compile_commands.json (default: build).
set -eu
cd "$(dirname "$0")/.."
build=${BUILD:-build}

# shellcheck disable=SC2046
[ $# -gt 0 ] || set -- $(git ls-files '*.c' '*.h' '*.cpp' '*.hpp')

clang-format --dry-run --Werror "$@"

# A file that this build does not compile, such as another platform's, has no flags to be read with.
for file in "$@"; do
    if grep -qF "\"file\": \"$PWD/$file\"" "$build/compile_commands.json"; then echo "$file"; fi
done | xargs -r -n 4 -P "$(nproc)" sh -c 'output=$(clang-tidy --quiet -p "$0" "$@" 2>&1) ||
    { printf "%s\n" "$output" | grep -v "warnings\{0,1\} generated"; exit 1; }' "$build"
echo "lint: $# files are clean"
