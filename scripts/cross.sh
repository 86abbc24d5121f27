# shellcheck shell=sh disable=SC2154,SC2034
# Functions for building for the web and for Windows. Set `here` to the scripts folder, and source this file.

. "$here/debian.sh"

jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

has() { command -v "$1" >/dev/null 2>&1; }

# need_sources RELEASE PACKAGE...: has each package's source in $cache/source.
need_sources() {
    release=$1
    shift
    for name in "$@"; do
        [ -d "$cache/source/$name" ] || has_apt || die "unpack the source of $name as $cache/source/$name.
  The build needs raylib (6.0 or later), libdeflate, lz4, cjson and utf8proc there,
  and for Windows also glfw3 (3.4) and cmocka."
        fetch_source "$name" "$release"
    done
}

# build_once PREFIX FILE SOURCE CMAKE_OPTION...: builds a library with $toolchain, unless PREFIX has its FILE already.
build_once() {
    [ ! -f "$1/$2" ] || return 0
    into=$1 from=$3
    shift 3
    build_library "$from" "$into" --toolchain "$toolchain" "-DCMAKE_FIND_ROOT_PATH=$into" "$@"
}

# build_dependencies PREFIX RAYLIB_OPTION...: raylib and the optional libraries.
build_dependencies() {
    destination=$1
    shift
    need_sources forky raylib
    need_sources bookworm libdeflate lz4 cjson utf8proc
    build_once "$destination" include/cjson/cJSON.h "$here/../cmake/libraries" "-DSOURCES=$cache/source"
    build_once "$destination" lib/cmake/raylib/raylib-config.cmake "$cache/source/raylib" -DBUILD_EXAMPLES=OFF \
        "-DCMAKE_C_FLAGS=$raylib_formats" "$@"
}

# install_from_conda FOLDER PROGRAM PACKAGE: makes an environment in $cache/FOLDER, unless it has the program already.
install_from_conda() {
    [ ! -x "$cache/$1/bin/$2" ] || return 0
    has micromamba || die "the web build needs Emscripten 4 or later. Do one of these, then try again:
  - install the Emscripten SDK and activate it, so that emcc is on PATH;
  - install micromamba, with which this script gets Emscripten from conda-forge."
    say "installing $3 into $cache/$1"
    quietly micromamba create --yes --prefix "$cache/$1" --override-channels --channel conda-forge "$3"
}

# Puts Emscripten on PATH: the user's own if it is new enough for raylib 6, and otherwise one in the cache.
use_emscripten() {
    major=$(emcc -dumpversion 2>/dev/null | cut -d . -f 1)
    [ "${major:-0}" -lt 4 ] || return 0
    install_from_conda emscripten emcc emscripten=4.0
    # The binaryen that comes with it is too old for an optimised link. This one works, though emcc expects a later one.
    install_from_conda binaryen wasm-opt 'binaryen>=121'
    export PATH="$cache/emscripten/bin:$PATH" EM_BINARYEN_ROOT="$cache/binaryen" EMCC_CFLAGS=-Wno-version-check
    unset EM_CONFIG EM_CACHE
}

# Sets `toolchain` and `libraries`, and installs what they need.
set_up_web() {
    use_emscripten
    toolchain=$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake
    libraries=$cache/web
    build_dependencies "$libraries" -DPLATFORM=Web
}

set_up_windows() {
    if has_apt; then install_packages gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32; fi
    has x86_64-w64-mingw32-gcc || die "install mingw-w64 (x86_64-w64-mingw32-gcc and -g++), then try again"
    toolchain=$here/../cmake/mingw.cmake
    libraries=$cache/windows
    need_sources trixie glfw3
    # shellcheck disable=SC2086
    build_once "$libraries" lib/libglfw3.a "$cache/source/glfw3" $glfw_options
    build_dependencies "$libraries" -DUSE_EXTERNAL_GLFW=ON
}

# cross_build SOURCE BUILD TARGET CMAKE_OPTION...: configures and builds for the platform that was set up.
cross_build() {
    project=$1 folder=$2 target=$3
    shift 3
    cmake -S "$project" -B "$folder" --log-level=WARNING --no-warn-unused-cli --toolchain "$toolchain" \
        -DCMAKE_BUILD_TYPE=Release "-DCMAKE_PREFIX_PATH=$libraries" "-DCMAKE_FIND_ROOT_PATH=$libraries" "$@"
    cmake --build "$folder" --parallel "$jobs" --target "$target"
}

# Sets `host_tool` to the checkout's own tool, which generates and cooks for the other platform, and builds it.
build_host_tool() {
    make -C "$here/.." all
    host_tool=$(cd "$here/.." && cd "${BUILD:-build}" && pwd)/lantern
}
