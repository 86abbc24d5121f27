/* The game that `lantern new` writes: built as its README says, released, and played with real input. */
#include "support/window/window.h"

/* Clicks until the game has left its title, and takes a screenshot with raylib's F12 once the fade is over. */
static const char *const play_script =
    "LANTERN_STRICT=1 LANTERN_LOG=log.txt \"$1\" & game=$!\n"
    "trap 'kill $game' EXIT\n"
    "repeat_until() {\n"
    "    for try in $(seq 100); do kill -0 $game || exit 1; eval \"$2\" && return; xdotool $1; done\n"
    "    exit 1\n"
    "}\n"
    "repeat_until 'mousemove 800 540 mousedown 1 sleep 0.15 mouseup 1 sleep 0.15' \"grep -qs \\\"to 'play'\\\" "
    "log.txt\"\n"
    "repeat_until 'sleep 0.3 keydown F12 sleep 0.15 keyup F12' 'test -f screenshot002.png'\n";

TEST(it_builds_unchanged_and_its_release_plays_from_anywhere) {
    const char *folder = scratch_folder();
    must(run("cd '%s' && '%s' new 'my moth'", folder, TOOL));
    must(run("cd '%s/my moth' && CFLAGS='-Wall -Wextra -Werror' '%s' -B build && "
             "'%s' --build build && test -x build/my-moth && '%s' --build build --target release",
             folder, CMAKE, CMAKE, CMAKE));
    must(run("cd '%s' && mv 'my moth/build/release/my-moth' release && rm -r 'my moth'", folder));
    assert_string_equal(must(run("LC_ALL=C ls '%s/release' | grep -v '^lib'", folder)).out,
                        "NOTICES.txt\nassets.pack\nmy-moth\n");

    const char *script = write_text(folder, "play.sh", play_script);
    assert_lacks(must(run("cd '%s' && sh '%s' release/my-moth 2>&1", folder, script)).out, "lantern:");

    /* The star is where the play scene puts it. */
    const Image shot = LoadImage(format("%s/screenshot001.png", folder));
    const Image star = LoadImage(SOURCE_DIR "/tools/lantern/template/assets/star.png");
    assert_color_near(GetImageColor(shot, 640, 270), GetImageColor(star, 32, 32), 2);
    UnloadImage(star);
    UnloadImage(shot);
}

int main(void) {
    if (run("command -v xdotool && command -v Xvfb").status != 0) return SKIPPED;
    SetTraceLogLevel(LOG_WARNING);
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_builds_unchanged_and_its_release_plays_from_anywhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
