#!/bin/sh
# call_graph.sh LAYERS BUILD OBJECTS: fails if object files call up the layers, or call one another in a circle.
# OBJECTS is a file that lists them, one to a line. They lie under BUILD, where CMake puts them. A use of another file's
# variable counts as a call. $NM names the program that lists symbols.
set -eu
export LC_ALL=C
layers=$1 build=$2 objects=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Each line is "OBJECT: SYMBOL KIND ...".
grep . "$objects" | tr '\n' '\0' | xargs -0 "${NM:-nm}" -A -P -g >"$work/symbols"

# Prints each fault, and writes a line "CALLER CALLEE" for each pair of files.
BUILD=$build CALLS=$work/calls awk '
function source_of(object) {
    object = substr(object, length(ENVIRON["BUILD"]) + 2)
    sub(/CMakeFiles\/[^\/]*\.dir\//, "", object)
    sub(/\.o(bj)?$/, "", object)
    gsub(/\/\.\//, "/", object)
    sub(/^\.\//, "", object)
    return object
}
function layer_of(file,    name) {
    for (name in layer) if (name == file || (name ~ /\/$/ && index(file, name) == 1)) return layer[name]
    print file " is in no layer"
    return 0
}
NR == FNR { if (!/^#/) for (i = 1; i <= NF; i++) layer[$i] = FNR; next }
match($0, /\.o(bj)?: /) {
    file = source_of(substr($0, 1, RSTART + RLENGTH - 3))
    split(substr($0, RSTART + RLENGTH), field, " ")
    if (!(file in rank)) rank[file] = layer_of(file)
    if (field[2] == "U") uses[file, field[1]] = 1; else home[field[1]] = file
}
END {
    for (use in uses) {
        split(use, field, SUBSEP)
        caller = field[1]; symbol = field[2]
        if (!(symbol in home)) continue
        callee = home[symbol]
        if (rank[caller] && rank[callee] > rank[caller]) print caller " calls up the layers, to " symbol " in " callee
        print caller, callee >ENVIRON["CALLS"]
        found = 1
    }
    if (!found) print "the objects have no calls between them"
}' "$layers" "$work/symbols" | sort >"$work/faults"

# tsort names the files of each circle. Not every tsort also fails.
touch "$work/calls"
if ! sort -u "$work/calls" | tsort 2>"$work/circles" >/dev/null || [ -s "$work/circles" ]; then
    echo "these files call one another in a circle:" | cat - "$work/circles" >>"$work/faults"
fi
cat "$work/faults" >&2
[ ! -s "$work/faults" ]
