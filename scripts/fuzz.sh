#!/bin/sh
# Runs each libFuzzer target, or those named, for FUZZ_SECONDS (default 180), one to a core. The corpus starts from
# generated seeds and is kept in build-fuzz/corpus; an input that breaks a target lands in build-fuzz/findings.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh
scripts/setup.sh build test lint

build='build-fuzz'
quietly cmake -S . -B $build -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=RelWithDebInfo \
    -DLANTERN_BUILD_TESTS=ON -DLANTERN_SANITIZE=fuzzer-no-link,address,undefined
say "building the fuzzers"
quietly cmake --build $build --target fuzzers --parallel "$(nproc)"
mkdir -p $build/findings

# shellcheck disable=SC2046
[ $# -gt 0 ] || set -- $(cd tests/fuzz && printf '%s\n' fuzz_*.c | sed 's/^fuzz_//; s/\.c$//')
cd $build
# shellcheck disable=SC2016
printf '%s\n' "$@" | xargs -n 1 -P "$(nproc)" sh -c '
    "tests/fuzz/replay_$1" "corpus/$1" >"$1.log" 2>&1 &&
        "tests/fuzz/fuzz_$1" "corpus/$1" -max_total_time="$0" -timeout=20 -malloc_limit_mb=512 \
            -artifact_prefix="findings/$1-" >>"$1.log" 2>&1 || { echo "$1: FAILED; see $PWD/$1.log"; exit 1; }
    echo "$1: $(grep "^Done" "$1.log")"' "${FUZZ_SECONDS:-180}"
