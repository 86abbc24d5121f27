#!/bin/sh
# Checks Lantern for systems that are not at hand. Name the checks, or none for all:
#   macos   builds for macOS on ARM64 with zig, and checks what a release would load; nothing is run
#   msvc    compiles the source in MSVC's dialect with clang, against wine's headers; nothing is linked
#   arm64   runs the tests of lantern::core on 64-bit ARM Linux, under qemu
set -eu
cd "$(dirname "$0")/.."
. scripts/common.sh
unset MAKEFLAGS MAKELEVEL
out=$PWD/build-portability

# use_zig TARGET: writes the programs that tests/portability/zig.cmake names.
use_zig() {
    zig=$(command -v zig) || zig=$cache/zig/bin/zig
    [ -x "$zig" ] || install_from_conda zig bin/zig zig || die "install zig or micromamba, then try again"
    export ZIG="$zig" ZIG_TOOLS="$out/tools-$1" ZIG_GLOBAL_CACHE_DIR="$cache/zig-cache" ZIG_LOCAL_CACHE_DIR="$cache/zig-cache"
    mkdir -p "$ZIG_TOOLS"
    for tool in "cc -target $1 -fno-sanitize=undefined" ar ranlib; do
        # shellcheck disable=SC2016
        printf '#!/bin/sh\nexec "$ZIG" %s "$@"\n' "$tool" >"$ZIG_TOOLS/${tool%% *}"
        chmod +x "$ZIG_TOOLS/${tool%% *}"
    done
    # Unlike other C compilers, `zig cc` does not find the C++ headers when it is told that a file is C++.
    # shellcheck disable=SC2016
    sed -i 's/^exec "$ZIG" cc/case " $* " in *" -xc++ "*) driver=c++ ;; *) driver=cc ;; esac\nexec "$ZIG" $driver/' \
        "$ZIG_TOOLS/cc"
}

check_macos() {
    install_packages llvm
    PATH=$PATH:$(llvm-config --bindir) # for otool and install_name_tool
    use_zig aarch64-macos.11.0
    "$ZIG_TOOLS/ar" qc "$ZIG_TOOLS/libiconv.a"
    toolchain=$PWD/tests/portability/zig.cmake
    for target in all bundled_release; do
        quietly cross_build "$toolchain" tests/portability "$out/macos" $target "-DLANTERN_TOOL=$host_tool" \
            "-DLANTERN_TOOL_garden_tool=${host_tool%/*}/examples/own_type/garden_tool" -DLANTERN_WERROR=ON \
            -DCMAKE_BUILD_TYPE=None
    done

    contents=$out/macos/release/bundled/bundled.app/Contents
    [ -f "$contents/Resources/assets.pack" ] || die "the release has no Contents/Resources/assets.pack"
    libraries=$(llvm-otool -L "$contents/MacOS/bundled" | sed -n 's/^\t\(.*\) (compatibility.*/\1/p' | grep -v '^/usr/lib/')
    [ -f "$contents/MacOS/${libraries#@loader_path/}" ] || die "the release loads $libraries, which it does not hold"
}

check_msvc() {
    install_packages clang libwine-dev
    # A build for this machine says where the libraries' headers are, and writes the generated ones.
    quietly cmake -S . -B "$out/msvc" -DLANTERN_FETCH=ALWAYS
    quietly "$host_tool" gen examples/wick/assets --out "$out/msvc/examples/wick/wick_ids"
    includes=$(grep -oE -- '-isystem [^ ]*|-I[^ ]*(embedded|wick_ids)' "$out/msvc/compile_commands.json" |
        sed -E 's/^-(isystem |I)/-imsvc/' | grep -v '^-imsvc/usr/' | sort -u)
    wine=/usr/include/wine/wine
    # shellcheck disable=SC2086
    git ls-files 'src/*.c' 'tools/lantern/*.c' 'examples/wick/*.c' | grep -v -e '_posix\.c$' -e '_web\.c$' -e /template/ |
        xargs -n 16 -P "$jobs" clang --driver-mode=cl --target=x86_64-pc-windows-msvc /Zs /std:c11 /W4 /WX \
            -Wno-enum-float-conversion -Wno-missing-field-initializers -DLT_HAS_RAYLIB=1 -DLT_BUILDING_SHARED \
            -D_CRT_SECURE_NO_WARNINGS -Iinclude -Isrc -Itools/lantern -Iexamples/wick $includes \
            -imsvc$wine/msvcrt -imsvc$wine/windows --
}

check_arm64() {
    install_packages qemu-user
    use_zig aarch64-linux-musl
    quietly cross_build "$PWD/tests/portability/zig.cmake" . "$out/arm64" all -DLANTERN_WITH_RAYLIB=OFF \
        -DLANTERN_BUILD_TESTS=ON -DLANTERN_WERROR=ON
    ctest --test-dir "$out/arm64" --parallel "$jobs" --label-exclude builds --output-on-failure
}

[ $# -gt 0 ] || set -- macos msvc arm64
quietly build_host_tool
host_tool=$(cd "${BUILD:-build}" && pwd)/lantern
cmake --log-level=WARNING -P cmake/FetchAll.cmake
for check in "$@"; do
    case $check in
    macos | msvc | arm64) "check_$check" ;;
    *) die "usage: portability.sh [macos] [msvc] [arm64]" ;;
    esac
    say "$check: passed"
done
