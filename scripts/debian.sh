# shellcheck shell=sh
# Functions that the other scripts share for getting things from Debian. Source this file.

cache=${LANTERN_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/lantern}

say() { printf 'lantern: %s\n' "$*" >&2; }
die() { say "$@"; exit 1; }
has_apt() { command -v apt-get >/dev/null 2>&1 && command -v dpkg-query >/dev/null 2>&1; }

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null 2>&1; then
        sudo "$@"
    else
        die "run this as root, then try again: $*"
    fi
}

# quietly COMMAND...: shows what the command printed only if it fails. It is a subshell, so that the caller's
# variables are left alone.
quietly() (
    output=$("$@" 2>&1) && exit
    printf '%s\n' "$output" | tail -n 40 >&2
    die "failed: $*"
)

# install_packages NAME...: installs those that are missing.
install_packages() {
    missing=
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    say "installing$missing"
    # One unreachable third-party source must not stop the install.
    as_root apt-get -qq update >/dev/null 2>&1 || true
    # shellcheck disable=SC2086
    quietly as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -y -o DPkg::Lock::Timeout=600 install --no-install-recommends $missing
}

debian_mirror() {
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -n 1
}

find_mirror() {
    mirror=${LANTERN_DEBIAN_MIRROR:-$(debian_mirror)}
    if [ -z "$mirror" ]; then
        as_root apt-get -qq update >/dev/null 2>&1 || true
        mirror=$(debian_mirror)
    fi
    [ -n "$mirror" ] || die "apt knows no Debian mirror; name one in LANTERN_DEBIAN_MIRROR, or install raylib 6.0"
}

# private_apt RELEASE ARGUMENT...: apt-get over one release's source packages, apart from the system's own lists.
private_apt() {
    state=$cache/apt/$1
    shift
    apt-get -o "Dir::Etc::sourcelist=$state/sources.list" -o "Dir::Etc::sourceparts=$state/parts" \
        -o "Dir::State::lists=$state/lists" -o "Dir::Cache=$state/cache" "$@"
}

# fetch_source PACKAGE RELEASE: unpacks that release's source package in $cache/source/PACKAGE.
fetch_source() {
    [ ! -d "$cache/source/$1" ] || return 0
    say "fetching the source of $1 from Debian $2"
    install_packages dpkg-dev debian-archive-keyring
    find_mirror
    state=$cache/apt/$2
    mkdir -p "$state/lists/partial" "$state/cache/archives/partial" "$state/parts" "$cache/source"
    printf 'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s %s main\n' "$mirror" "$2" \
        >"$state/sources.list"
    quietly private_apt "$2" update
    download=$(mktemp -d "$cache/source/download.XXXXXX")
    (cd "$download" && quietly private_apt "$2" source "$1")
    mv "$download"/*/ "$cache/source/$1"
    rm -rf "$download"
}

# fetch_data PACKAGE: unpacks a package's files in $cache/data/PACKAGE, without installing it.
fetch_data() {
    [ ! -d "$cache/data/$1" ] || return 0
    say "fetching $1"
    find_mirror
    mkdir -p "$cache/data"
    download=$(mktemp -d "$cache/data/download.XXXXXX")
    (cd "$download" && quietly apt-get download "$1" && dpkg-deb -x ./*.deb files)
    mv "$download/files" "$cache/data/$1"
    rm -rf "$download"
}

# build_library SOURCE PREFIX CMAKE_OPTION...: builds a static library with CMake and installs it.
build_library() {
    source=$1 prefix=$2
    shift 2
    say "building $(basename "$source") into $prefix"
    objects=$(mktemp -d)
    quietly cmake -S "$source" -B "$objects" -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
        -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_INSTALL_LIBDIR=lib \
        "-DCMAKE_INSTALL_PREFIX=$prefix" "-DCMAKE_PREFIX_PATH=$prefix" "$@"
    quietly cmake --build "$objects" --parallel "$(getconf _NPROCESSORS_ONLN)"
    quietly cmake --install "$objects"
    rm -rf "$objects"
}

# raylib leaves these formats out by default. CUSTOMIZE_BUILD would also turn on custom frame control, after which
# EndDrawing neither swaps nor polls, so they go in as plain C flags.
# shellcheck disable=SC2034
raylib_formats='-DSUPPORT_FILEFORMAT_JPG=1 -DSUPPORT_FILEFORMAT_TGA=1'
# shellcheck disable=SC2034
glfw_options='-DGLFW_BUILD_WAYLAND=OFF -DGLFW_BUILD_EXAMPLES=OFF -DGLFW_BUILD_TESTS=OFF -DGLFW_BUILD_DOCS=OFF'
