# shellcheck shell=sh
# Functions that the other scripts share for getting what they need. Source this file.

cache=${LANTERN_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/lantern}
# shellcheck disable=SC2034
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

say() { printf 'lantern: %s\n' "$*" >&2; }
die() { say "$@"; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }
has_apt() { has apt-get && has dpkg-query; }

# A person can make do with less, but in CI a missing part would only hide the tests that need it.
go_on_without() {
    [ "${CI:-}" != true ] || die "could not get $*"
    say "going on without $*"
}

# quietly COMMAND...: shows what the command printed only if it fails. It is a subshell, so that the caller's
# variables are left alone.
quietly() (
    output=$("$@" 2>&1) && exit
    printf '%s\n' "$output" | tail -n 40 >&2
    die "failed: $*"
)

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else has sudo && sudo "$@"; fi
}

# install_packages NAME...: where there is apt, installs those that are missing.
install_packages() {
    has_apt || return 0
    missing=
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    if ! as_root true; then
        go_on_without "these packages, which only root can install:$missing"
        return
    fi
    say "installing$missing"
    # One unreachable third-party source must not stop the install.
    as_root apt-get -qq update >/dev/null 2>&1 || true
    # shellcheck disable=SC2086
    quietly as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -y -o DPkg::Lock::Timeout=600 install --no-install-recommends $missing || go_on_without "these packages:$missing"
}

# fetch_data PACKAGE: unpacks a package's files in $cache/data/PACKAGE, without installing it.
fetch_data() {
    [ ! -d "$cache/data/$1" ] || return 0
    has_apt || return 1
    say "fetching $1"
    apt-cache show "$1" >/dev/null 2>&1 || as_root apt-get -qq update >/dev/null 2>&1 || true
    mkdir -p "$cache/data"
    download=$(mktemp -d "$cache/data/download.XXXXXX")
    (cd "$download" && quietly apt-get download "$1" && dpkg-deb -x ./*.deb files && mv files "../$1") || true
    rm -rf "$download"
    [ -d "$cache/data/$1" ]
}

# install_from_conda FOLDER FILE PACKAGE: makes an environment in $cache/FOLDER, unless it has that file already.
install_from_conda() {
    [ ! -e "$cache/$1/$2" ] || return 0
    has micromamba || return 1
    say "installing $3 into $cache/$1"
    quietly micromamba create --yes --prefix "$cache/$1" --override-channels --channel conda-forge "$3"
}

# cross_build TOOLCHAIN SOURCE BUILD TARGET CMAKE_OPTION...: configures and builds for another platform.
cross_build() {
    toolchain_file=$1 project=$2 folder=$3 target=$4
    shift 4
    cmake -S "$project" -B "$folder" --log-level=WARNING --no-warn-unused-cli --toolchain "$toolchain_file" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_TARGET_MESSAGES=OFF "$@"
    cmake --build "$folder" --parallel "$jobs" --target "$target"
}

# In the checkout: builds the tool, which generates and cooks for another platform, and sets `host_tool` to it.
build_host_tool() {
    make all
    # shellcheck disable=SC2034
    host_tool=$(cd "${BUILD:-build}" && pwd)/lantern
}
