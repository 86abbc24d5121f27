#!/bin/sh
# Tries the tool on the data of the Debian games that are named, or of those in corpus.py. Markdown goes to stdout.
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh

has_apt || die "the corpus comes from Debian, so it needs apt"
install_packages python3 imagemagick ffmpeg sox
build_host_tool >&2
for package in ${*:-$(python3 scripts/corpus.py --list)}; do
    fetch_data "$package" || die "could not fetch $package"
done
python3 scripts/corpus.py "$host_tool" "$cache/data" "$@"
