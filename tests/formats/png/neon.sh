#!/bin/sh
# Usage: neon.sh SOURCE_DIR PROGRAM. Builds the unfilter's test for 64-bit ARM, and runs it under qemu.
set -eu
command -v aarch64-linux-gnu-gcc > /dev/null && command -v qemu-aarch64 > /dev/null || exit 77
aarch64-linux-gnu-gcc -std=c11 -O2 -static -Wall -Wextra -Wconversion -Werror -I"$1/include" -I"$1/src" \
    "$1/tests/formats/png/unfilter.c" "$1/src/types/pixels/parse/png_unfilter.c" -o "$2"
result=$(qemu-aarch64 "$2")
echo "$result"
[ "${result%%:*}" = NEON ]
