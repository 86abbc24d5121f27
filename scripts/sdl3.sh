# shellcheck shell=sh
# Gets SDL3, for the test of raylib's SDL back end. Source this file after common.sh.

# Debian 12 has no SDL3, so it comes from conda-forge. Without it, that one test is skipped.
set_up_sdl3() {
    install_from_conda sdl3 lib/libSDL3.so sdl3 || go_on_without SDL3
}
