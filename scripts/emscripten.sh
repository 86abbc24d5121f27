# shellcheck shell=sh disable=SC2154,SC2034
# Source this file after common.sh.

# Puts Emscripten on PATH, and sets `web_toolchain`. It is the user's own if that is new enough for raylib 6, and
# otherwise one in the cache.
use_emscripten() {
    major=$(emcc -dumpversion 2>/dev/null | cut -d . -f 1)
    if [ "${major:-0}" -lt 4 ]; then
        # The binaryen that comes with it is too old for an optimised link. This one works, though emcc expects a later one.
        { install_from_conda emscripten bin/emcc emscripten=4.0 && install_from_conda binaryen bin/wasm-opt 'binaryen>=121'; } ||
            die "the web build needs Emscripten 4 or later. Do one of these, then try again:
  - install the Emscripten SDK and activate it, so that emcc is on PATH;
  - install micromamba, with which this script gets Emscripten from conda-forge."
        export PATH="$cache/emscripten/bin:$PATH" EM_BINARYEN_ROOT="$cache/binaryen" EMCC_CFLAGS=-Wno-version-check
        unset EM_CONFIG EM_CACHE
    fi
    web_toolchain=$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake
}
