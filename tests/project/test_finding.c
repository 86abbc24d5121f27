/* The raylibs and other libraries that people have installed, and how the build finds them. */
#include "outside.h"

#define AS_SUBDIRECTORY "-DWAY=subdirectory '-DLANTERN_FOLDER=" SOURCE_DIR "' -G Ninja"

/* A folder as raylib's release zip unpacks: include/ and lib/, and nothing for CMake or pkg-config. */
static const char *unpack_release_zip(void) {
    const char *folder = format("%s/raylib-6.0_linux_amd64", outside_folder());
    succeed("mkdir -p '%s' && cd '%s' && mkdir include lib && cp '" RAYLIB_FILE "' lib/libraylib.a && "
            "for name in raylib raymath rlgl; do cp '" RAYLIB_SOURCE "'/src/$name.h include; done",
            folder, folder);
    return folder;
}

/* The commands that would build the game. */
static const char *commands_for(const char *options) {
    return succeed("cd '%s' && cmake -B build %s && ninja -C build -t commands game", copy_game("game"), options);
}

TEST(release_zip_is_found_and_runs) {
    const char *zip = unpack_release_zip();
    const char *commands = commands_for(format(AS_SUBDIRECTORY " '-DCMAKE_PREFIX_PATH=%s'", zip));
    assert_contains(commands, format("%s/lib/libraylib.a", zip));
    assert_lacks(commands, "rcore.c");

    /* This build's libraries serve for the run, with the zip's raylib in place of their own. */
    const char *game =
        build_game(copy_game("game"),
                   format(THIS_BUILD " -DCMAKE_DISABLE_FIND_PACKAGE_raylib=ON '-DCMAKE_PREFIX_PATH=%s' -G Ninja", zip));
    assert_contains(read_text(format("%s/build/build.ninja", game)), zip);
    assert_game_runs(game, "build/game");
}

TEST(installed_raylib_that_is_too_old_or_does_not_link_is_left_aside) {
    const char *zip = unpack_release_zip();
    const char *options = format(AS_SUBDIRECTORY " '-DCMAKE_PREFIX_PATH=%s'", zip);
    write_text(zip, "lib/libraylib.a", "!<arch>\n");
    const char *commands = commands_for(options);
    assert_contains(commands, "does not link with this compiler");
    assert_contains(commands, "rcore.c");

    write_text(zip, "include/raylib.h", "#define RAYLIB_VERSION  \"5.5\"\n");
    commands = commands_for(options);
    assert_contains(commands, "leaving raylib 5.5");
    assert_contains(commands, "rcore.c");
}

TEST(games_own_target_is_used) {
    /* This is raylib's own CMake, with the back end that needs no GLFW. It forgets two libraries of that one. */
    const char *game = copy_game("game");
    const char *before = write_text(game, "before.cmake",
                                    "add_subdirectory([[" RAYLIB_SOURCE "]] raylib)\n"
                                    "target_link_libraries(raylib PRIVATE Xrandr m)\n");
    build_game(game, format(THIS_BUILD " '-DBEFORE=%s' -DPLATFORM=RGFW " UNOPTIMISED, before));
    assert_contains(succeed("nm '%s/build/game' | grep -m 1 RGFW_", game), "RGFW_");
    assert_game_runs(game, "build/game");
}

TEST(games_own_target_of_raylib_5_5_gives_one_message) {
    const char *game = copy_game("game");
    write_text(game, "raylib/raylib.h", "#define RAYLIB_VERSION  \"5.5\"\n");
    write_text(game, "before.cmake",
               "add_library(raylib STATIC core.c)\n"
               "target_include_directories(raylib PUBLIC $<BUILD_INTERFACE:${CMAKE_SOURCE_DIR}/raylib>)\n");
    static const char *const ways[] = {AS_SUBDIRECTORY, THIS_BUILD};
    for (size_t i = 0; i < LT_COUNT(ways); i++) {
        assert_contains(only_error(attempt("cd '%s' && cmake -B build%zu -DBEFORE=before.cmake %s", game, i, ways[i])),
                        "needs raylib 6.0 or later, but the target `raylib` is version 5.5");
    }
}

/* A CMake package with one static library, in a release and a debug form, laid out as vcpkg does. */
static void write_package(const char *prefix, const char *package, const char *target, const char *file) {
    write_text(prefix, format("lib/%s", file), "");
    write_text(prefix, format("debug/lib/%s", file), "");
    write_text(prefix, format("share/%s/%s-config-version.cmake", package, package),
               "set(PACKAGE_VERSION 6.0)\nset(PACKAGE_VERSION_COMPATIBLE ON)\n");
    write_text(prefix, format("share/%s/%s-config.cmake", package, package),
               format("add_library(%s STATIC IMPORTED)\n"
                      "set_target_properties(%s PROPERTIES IMPORTED_CONFIGURATIONS \"DEBUG;RELEASE\"\n"
                      "    IMPORTED_LOCATION_DEBUG %s/debug/lib/%s IMPORTED_LOCATION_RELEASE %s/lib/%s)\n",
                      target, target, prefix, file, prefix, file));
}

TEST(each_configuration_links_its_own_libraries_from_vcpkg) {
    const char *prefix = outside_folder();
    write_package(prefix, "libdeflate", "libdeflate::libdeflate_static", "deflatestatic.a");
    write_package(prefix, "utf8proc", "utf8proc::utf8proc", "utf8proc_static.a");
    write_package(prefix, "freetype", "Freetype::Freetype", "libfreetype.a");
    write_package(prefix, "lz4", "lz4::lz4", "liblz4.a");
    write_package(prefix, "yyjson", "yyjson::yyjson", "libyyjson.a");
    write_package(prefix, "expat", "expat::expat", "libexpat.a");
    write_package(prefix, "zstd", "zstd::libzstd", "libzstd.a");
    write_package(prefix, "webp", "WebP::webp", "libwebp.a");
    write_package(prefix, "ogg", "Ogg::ogg", "libogg.a");
    write_package(prefix, "vorbis", "Vorbis::vorbisfile", "libvorbisfile.a");
    write_package(prefix, "sheenbidi", "SheenBidi::SheenBidi", "libSheenBidi.a");
    write_text(prefix, "include/graphemebreak.h", "");
    write_text(prefix, "breaks.c", "void set_graphemebreaks_utf32(void) {}\n");
    succeed("cd '%s' && cc -c breaks.c && ar qc lib/libunibreak.a breaks.o", prefix);
    write_text(prefix, "include/dr_mp3.h", "");
    write_text(prefix, "include/stb_image.h", "");
    write_package(prefix, "raylib", "raylib", "libraylib.a");
    write_package(prefix, "glfw3", "glfw", "libglfw3.a");
    const char *game = copy_game("game");
    succeed("cd '%s' && cmake -B build -DWAY=subdirectory '-DLANTERN_FOLDER=%s' -G 'Ninja Multi-Config' "
            "-DLANTERN_FETCH=NEVER '-DCMAKE_PREFIX_PATH=%s/debug;%s'",
            game, SOURCE_DIR, prefix, prefix);

    static const char *const files[] = {"deflatestatic.a", "utf8proc_static.a", "liblz4.a",     "libyyjson.a",
                                        "libraylib.a",     "libglfw3.a",        "libfreetype.a"};
    const char *release = succeed("ninja -C '%s/build' -f build-Release.ninja -t commands -s Release/game", game);
    const char *debug = succeed("ninja -C '%s/build' -f build-Debug.ninja -t commands -s Debug/game", game);
    for (size_t i = 0; i < LT_COUNT(files); i++) {
        assert_contains(release, format("%s/lib/%s", prefix, files[i]));
        assert_contains(debug, format("%s/debug/lib/%s", prefix, files[i]));
    }
    assert_lacks(release, "/debug/");
}

TEST(static_raylib_on_macos_gets_its_frameworks) {
    const char *prefix = outside_folder();
    write_package(prefix, "raylib", "raylib", "libraylib.a");
    const char *commands =
        commands_for(format(AS_SUBDIRECTORY " -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_C_COMPILER_WORKS=ON "
                                            "'-DLANTERN_TOOL=%s' '-DCMAKE_PREFIX_PATH=%s'",
                            TOOL, prefix));
    assert_contains(commands, "-framework Cocoa");
    assert_contains(commands, "-framework IOKit");
    assert_contains(commands, "-framework CoreFoundation");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(release_zip_is_found_and_runs),
        cmocka_unit_test(installed_raylib_that_is_too_old_or_does_not_link_is_left_aside),
        cmocka_unit_test(games_own_target_is_used),
        cmocka_unit_test(games_own_target_of_raylib_5_5_gives_one_message),
        cmocka_unit_test(each_configuration_links_its_own_libraries_from_vcpkg),
        cmocka_unit_test(static_raylib_on_macos_gets_its_frameworks),
    };
    return cmocka_run_group_tests(tests, NULL, remove_outside_folders);
}
