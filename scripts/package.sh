#!/bin/sh
# package.sh BUILD [FOLDER]: writes an archive of what `make install` installs, into FOLDER or else BUILD.
set -eu
build=$(cd "$1" && pwd)
folder=$(cd "${2:-$1}" && pwd)
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
name=lantern-$version-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)

staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
cmake --install "$build" --prefix "$staging/$name" >/dev/null
cmake -E chdir "$staging" cmake -E tar czf "$folder/$name.tar.gz" "$name"
echo "$folder/$name.tar.gz"
