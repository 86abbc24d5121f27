/* Sources that the scan cannot read, and ids that clash with what the sources include. */
#include "game.h"

#include "gen/spelling.h"

TEST(code_in_another_language_is_refused_by_name) {
    static const char *const cases[][2] = {{"main.zig", "Zig"},   {"main.odin", "Odin"}, {"Game.cs", "C#"},
                                           {"game.py", "Python"}, {"main.rs", "Rust"},   {"main.d", "neither"}};
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        const char *game = make_game("a.txt"), *name = cases[i][0];
        write_text(game, name, "pub fn main() void { use(DATA_A); }");
        const Run results[] = {
            generate(game, format("--sources %s", name)),
            run("cd '%s' && " TOOL " why main DATA_A assets --sources %s", game, name),
#if LT_HAS_RAYLIB
            run("cd '%s' && " TOOL " check assets --sources %s", game, name),
#endif
        };
        for (size_t k = 0; k < LT_COUNT(results); k++) {
            assert_int_equal(results[k].status, 1);
            assert_contains(results[k].err,
                            format("%s: the scan reads only C and C++, and this is %s;", name, cases[i][1]));
            assert_lacks(results[k].out, "a.txt");
        }
        assert_false(file_exists(format("%s/out/assets.h", game)));
    }
}

TEST(a_folder_or_a_list_with_no_c_in_it_is_refused) {
    const char *game = make_game("a.txt");
    must(generate(game, ""));
    write_text(game, "src/game.py", "");
    write_text(game, "list", "src/game.py\n");
    assert_contains(generate(game, "--sources .").err, "src/game.py: the scan reads only C and C++");
    assert_int_equal(generate(game, "--sources @list").status, 1);
}

TEST(other_files_beside_c_are_harmless_but_compiled_code_gets_a_warning) {
    static const char *const others[] = {"icon.rc", "game.natvis", "notes.txt", "blob.o", "bake.py", "build.zig"};
    const char *game = make_game("a.txt glow.fs"), *list = "main.c\n";
    write_text(game, "main.c", "int main(void) { use(DATA_A); }");
    for (size_t i = 0; i < LT_COUNT(others); i++) {
        write_text(game, others[i], "");
        list = format("%s%s\n", list, others[i]);
    }
    write_text(game, "list", list);
    assert_string_equal(must(generate(game, "--sources @list")).err, "");
    assert_string_equal(must(generate(game, "--sources .")).err, "");
    assert_string_equal(must(generate(game, "--sources main.c icon.rc notes.txt")).err, "");

    write_text(game, "hud.zig", "");
    assert_contains(must(generate(game, "--sources .")).err, "hud.zig: warning: the scan reads only C and C++");
    assert_int_equal(generate(game, "--sources main.c hud.zig").status, 1);
}

TEST(a_source_in_utf16_without_a_mark_is_refused) {
    const char *game = make_game("a.txt");
    write_file(game, "main.c", "i\0n\0t\0 \0x\0;\0", 12);
    const Run result = generate(game, "--sources main.c");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "main.c: this text is UTF-16 without a byte order mark");
}

static const char *warnings_for(const char *game, const char *code) {
    write_text(game, "main.c", code);
    return must(generate(game, "--core --sources main.c platform.c")).err;
}

TEST(an_id_that_windows_has_is_named_where_one_file_gets_both) {
    const char *game = make_game("sounds/loop.wav ui/a.png");
    write_text(game, "platform.c", "#include <windows.h>\n");
    write_text(game, "os.h", "#ifdef _WIN32\n#include <Windows.h>\n#endif\n");
    assert_contains(warnings_for(game, "#include \"os.h\"\n#include \"assets.h\"\n"),
                    "os.h:2:10: warning: the id SND_LOOP of 'sounds/loop.wav' is also a name in Windows's headers, so "
                    "main.c will not compile there");
    assert_contains(read_text(format("%s/out/assets_sounds.h", game)), " SND_LOOP[1];");
    assert_contains(warnings_for(game, "#include \"assets_sounds.h\"\n#include <windows.h>\n"), "SND_LOOP");

    assert_string_equal(warnings_for(game, "#include \"assets.h\"\n"), "");
    assert_string_equal(warnings_for(game, "#include <windows.h>\n#include \"assets_ui.h\"\n"), "");
    const char *lean = "#define WIN32_LEAN_AND_MEAN\n#include <windows.h>\n#include \"assets.h\"\n";
    assert_string_equal(warnings_for(game, lean), "");
    assert_contains(warnings_for(game, format("%s#include <mmsystem.h>\n", lean)), "SND_LOOP");
}

static void expect_names_known(const char *flags, WindowsName least) {
    const char *words =
        must(run("echo '#include <windows.h>' | x86_64-w64-mingw32-gcc %s -E -dD -P -x c - | grep -owE "
                 "'(TEX|IMG|CUBE|FONT|SND|WAVE|MUS|SHADER|MODEL|SHEET|TILEMAP|DATA|GROUP)_[A-Z0-9_]+' | sort -u",
                 flags))
            .out;
    assert_contains(words, "GROUP_AFFINITY");
    for (size_t length; *words; words += length + 1) {
        length = strcspn(words, "\n");
        const char *word = format("%.*s", (int)length, words);
        if (lt_windows_name(word) < least) fail_msg("%s is missing (%s)", word, flags);
    }
}

TEST(every_name_of_windows_h_with_a_built_in_prefix_is_known) {
    if (run("command -v x86_64-w64-mingw32-gcc").status != 0) skip();
    expect_names_known("", WINDOWS_UNLESS_LEAN);
    expect_names_known("-DWIN32_LEAN_AND_MEAN", WINDOWS_ALWAYS);
}

TEST(the_header_explains_a_clash_with_any_macro) {
    if (run("command -v c++").status != 0) skip();
    const char *game = make_game("colors/window.col ui/icon-small.png");
    write_text(game, "assets/lantern.toml", "asset = [{match = 'colors/*', type = 'color'}]");
    must(generate(game, "--core --namespaces"));
    write_text(game, "a.cpp", "#include \"out/assets.h\"\n");
    const char *compile = format("cd '%s' && c++ -std=c++17 -fsyntax-only -I'" SOURCE_DIR "/include' a.cpp", game);
    assert_string_equal(must(run("%s", compile)).err, "");
    assert_contains(run("%s -DCOLOR_WINDOW=5", compile).err, "lantern: an id in this file is also a macro");
    assert_contains(run("%s -DICON_SMALL=0", compile).err, "lantern: an id in this file is also a macro");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(code_in_another_language_is_refused_by_name),
        cmocka_unit_test(a_folder_or_a_list_with_no_c_in_it_is_refused),
        cmocka_unit_test(other_files_beside_c_are_harmless_but_compiled_code_gets_a_warning),
        cmocka_unit_test(a_source_in_utf16_without_a_mark_is_refused),
        cmocka_unit_test(an_id_that_windows_has_is_named_where_one_file_gets_both),
        cmocka_unit_test(every_name_of_windows_h_with_a_built_in_prefix_is_known),
        cmocka_unit_test(the_header_explains_a_clash_with_any_macro),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
