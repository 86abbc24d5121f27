/* `lantern check` and `lantern show`, run as a user runs them: with no display. */
#include "support/audio_files.h"
#include "support/window/window.h"

static const char *make_assets(void) {
    const char *folder = scratch_folder();
    LtBytes tone = tone_wav(0.1, 22050);
    SetTraceLogLevel(LOG_NONE);
    write_png(folder, "art/hero.png", 20, 10, RED);
    write_file(folder, "jump.wav", tone.data, tone.size);
    write_text(folder, "notes.txt", "hello");
    write_text(folder, "Thumbs.db", "");
    write_text(folder, "walk.toml",
               "[FrameTable]\ntexture = 'art/hero.png'\nw = 10\nh = 10\ncolumns = 2\nrows = 1\ncount = 2\n");
    return folder;
}

TEST(check_passes_good_assets_and_gives_sizes_by_type) {
    Run check = run(TOOL " check '%s'", make_assets());
    assert_int_equal(check.status, 0);
    assert_string_equal(check.err, "");
    assert_contains(check.out, "texture           1        800 B");
    assert_contains(check.out, "all               4");
}

TEST(check_lists_every_bad_asset_with_its_cause_even_under_strict) {
    const char *folder = make_assets();
    write_text(folder, "empty.png", "");
    write_text(folder, "bad.toml", "[FrameTable]\nw = = 1\n");
    write_text(folder, "art/hero.png", "version https://git-lfs.github.com/spec/v1\noid sha256:1\nsize 1\n");
    Run check = run("LANTERN_STRICT=1 " TOOL " check '%s'", folder);
    assert_int_equal(check.status, 1);
    assert_contains(check.err, "/art/hero.png: this is a Git LFS pointer");
    assert_contains(check.err, "/bad.toml:2:5: ");
    assert_contains(check.err, "/empty.png: ");
    assert_contains(check.err, "/walk.toml: needs the texture 'art/hero.png'");
    assert_contains(check.out, "4 assets have faults");

    check = run(TOOL " check '%s' --json", folder);
    assert_int_equal(check.status, 1);
    assert_contains(on_one_line(check.out), "{\"type\": \"texture\", \"name\": \"empty.png\", \"cause\": ");
}

TEST(check_tells_each_kind_of_text_to_leave_unmarked_utf16) {
    static const char *const names[] = {"a.gltf", "a.obj", "a.fnt", "a.fs", "a.json", "a.toml", "a.txt"};
    const char *folder = scratch_folder();
    static const char wide[] = "{\0\n\0 \0 \0\"\0a\0\"\0:\0 \0001\0}\0"; /* it also starts as a TGA image does */
    for (size_t i = 0; i < LT_COUNT(names); i++) write_file(folder, names[i], wide, sizeof wide - 1);
    write_file(folder, "numbers.bin", wide, sizeof wide - 1);
    const char *said = run(TOOL " check '%s'", folder).err;
    for (size_t i = 0; i < LT_COUNT(names); i++) {
        const char *line = strstr(said, format("/%s: ", names[i]));
        require(line);
        assert_contains(format("%.*s", (int)strcspn(line, "\n"), line), "UTF-16 without a byte order mark");
    }
    assert_lacks(said, "numbers.bin");
}

TEST(check_names_the_asset_that_uses_a_missing_file) {
    const char *folder = scratch_folder();
    write_text(folder, "tri.obj", "mtllib tri.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl skin\nf 1 2 3\n");
    write_text(folder, "tri.mtl", "newmtl skin\nmap_Kd gone.png\n");
    const Run check = run(TOOL " check '%s'", folder);
    assert_int_equal(check.status, 1);
    assert_contains(check.err, "/gone.png: not found ('tri.obj' uses it)");
}

TEST(check_with_sources_counts_what_another_asset_mentions) {
    const char *folder = make_assets();
    const char *source = write_text(scratch_folder(), "game.c",
                                    "static void draw(LtScene *s) { lt_sheet(s->assets, SHEET_WALK); }\n"
                                    "const LtSceneDef level = {.name = \"level\", .draw = draw};\n");
    Run check = run(TOOL " check '%s' --sources '%s'", folder, source);
    assert_int_equal(check.status, 0);
    assert_contains(check.out, "notes.txt");
    assert_lacks(check.out, "hero.png");
    assert_contains(check.out, "level");
}

TEST(check_names_a_missing_root_and_the_place_of_a_fault_in_the_config) {
    const char *folder = make_assets();
    Run check = run(TOOL " check '%s/absent'", folder);
    assert_int_equal(check.status, 1);
    assert_contains(check.err, "/absent: not found");
    write_text(folder, "lantern.toml", "\n[[assets]]\n");
    assert_contains(run(TOOL " check '%s'", folder).err, "/lantern.toml:2:3: ");
}

TEST(check_passes_a_real_game) {
    const char *pingus = package_data("pingus-data", "usr/share/games/pingus/data");
    if (!pingus) skip();
    Run check = run(TOOL " check '%s'", pingus);
    assert_int_equal(check.status, 0);
    assert_contains(check.out, "Every asset decodes.");
}

TEST(show_prints_json_and_writes_the_asset_out) {
    const char *folder = make_assets();
    const char *out = format("%s/out", scratch_folder());
    Run show = run(TOOL " show '%s' ./art/hero.png --out '%s.png'", folder, out);
    assert_int_equal(show.status, 0);
    assert_contains(show.out,
                    "{\n  \"type\": \"texture\",\n  \"name\": \"art/hero.png\",\n  \"width\": 20,\n  \"height\": 10,");
    Image image = LoadImage(format("%s.png", out));
    assert_color(GetImageColor(image, 19, 9), RED);
    UnloadImage(image);

    assert_int_equal(run(TOOL " show '%s' jump.wav --out '%s'", folder, out).status, 0);
    assert_memory_equal(read_text(out), "RIFF", 4);
    assert_int_equal(run(TOOL " show '%s' notes.txt --out='%s'", folder, out).status, 0);
    assert_string_equal(read_text(out), "hello");
    assert_contains(on_one_line(run(TOOL " show '%s' walk.toml", folder).out),
                    "\"x\": 10, \"y\": 0, \"w\": 10, \"h\": 10, \"duration\": 0.1");
    assert_contains(run(TOOL " show '%s' jump.wav --type music", folder).out, "\"type\": \"music\"");
}

TEST(show_refuses_what_the_game_would) {
    const char *folder = make_assets();
    Run show = run(TOOL " show '%s' art/Hero.png", folder);
    assert_int_equal(show.status, 1);
    assert_string_equal(show.out, "");
    assert_contains(show.err, "did you mean 'art/hero.png'?");
    assert_contains(run(TOOL " show '%s' 'art/hero.png?size=3'", folder).err, "unknown option 'size'");
    assert_contains(run(TOOL " show '%s' ../x", folder).err, "leaves its mount");
}

TEST(wrong_usage_exits_with_two_and_says_how) {
    const char *const cases[][2] = {{"", "lantern gen"},
                                    {"chekc", "try 'lantern check'"},
                                    {"check", "missing ROOT"},
                                    {"check a b", "unexpected argument b"},
                                    {"check a --jsno", "unknown option --jsno"},
                                    {"show a b --out", "a value must follow --out"}};
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        Run wrong = run(TOOL " %s", cases[i][0]);
        assert_int_equal(wrong.status, 2);
        assert_contains(wrong.err, cases[i][1]);
    }
    assert_int_equal(run(TOOL " show --help").status, 0);
}

TEST(gen_suggests_music_for_a_long_sound_until_a_rule_gives_its_type) {
    const char *folder = make_assets(), *out = scratch_folder();
    const LtBytes song = tone_wav(131, 8000), effect = tone_wav(5, 44100);
    write_file(folder, "audio/theme.wav", song.data, song.size);
    write_file(folder, "music/theme.wav", song.data, song.size);
    write_file(folder, "audio/thunder.wav", effect.data, effect.size);
    const Run gen = must(run(TOOL " gen '%s' --out '%s'", folder, out));
    assert_contains(gen.err, "audio/theme.wav: warning: this sound is 131 seconds long");
    assert_contains(gen.err, "type = \"music\"");
    assert_ptr_equal(strchr(gen.err, '\n'), strrchr(gen.err, '\n'));

    write_text(folder, "lantern.toml", "[[asset]]\nmatch = 'audio/theme.wav'\ntype = 'sound'\n");
    assert_string_equal(must(run(TOOL " gen '%s' --out '%s'", folder, out)).err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_passes_good_assets_and_gives_sizes_by_type),
        cmocka_unit_test(check_lists_every_bad_asset_with_its_cause_even_under_strict),
        cmocka_unit_test(check_tells_each_kind_of_text_to_leave_unmarked_utf16),
        cmocka_unit_test(check_names_the_asset_that_uses_a_missing_file),
        cmocka_unit_test(check_with_sources_counts_what_another_asset_mentions),
        cmocka_unit_test(check_names_a_missing_root_and_the_place_of_a_fault_in_the_config),
        cmocka_unit_test(check_passes_a_real_game),
        cmocka_unit_test(show_prints_json_and_writes_the_asset_out),
        cmocka_unit_test(show_refuses_what_the_game_would),
        cmocka_unit_test(wrong_usage_exits_with_two_and_says_how),
        cmocka_unit_test(gen_suggests_music_for_a_long_sound_until_a_rule_gives_its_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
