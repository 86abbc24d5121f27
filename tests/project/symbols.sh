#!/bin/sh
# symbols.sh BUILD [--write]: checks that each global symbol of the libraries starts with lt_, and that the public ones
# are those in symbols.txt. --write rewrites that list.
set -eu
export LC_ALL=C
list=$(dirname "$0")/symbols.txt

table=$(readelf --syms --wide "$1/liblantern_core.a" "$1/liblantern.a" "$1/tools/lantern/liblantern_commands.a")
# Each line is a visibility and a name. Names with a dot, and ASan's markers, are the compiler's own.
globals=$(echo "$table" |
    awk '($5 == "GLOBAL" || $5 == "WEAK") && $(NF - 1) != "UND" && $NF !~ /\.|^__odr_asan/ { print $6, $NF }')

if echo "$globals" | grep -v ' lt_'; then
    echo "these global symbols need the prefix lt_, or to be static" >&2
    exit 1
fi

public=$(echo "$globals" | sed -n 's/^DEFAULT //p' | sort -u)
if [ "${2:-}" = --write ]; then
    echo "$public" >"$list"
elif ! echo "$public" | diff -u "$list" -; then
    echo "the public symbols have changed. A public name is kept for good; to add one, build the target api" >&2
    exit 1
fi
