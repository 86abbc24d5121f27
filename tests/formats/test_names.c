#include "support/testing.h"

#include "base/hash.h"
#include "formats/name.h"

static const char *normal(const char *name) {
    char out[LT_NAME_SIZE];
    LtError error;
    return lt_name_normalize(name, out, &error) == LT_OK ? format("%s", out) : format("! %s", error.cause);
}

TEST(name_has_one_spelling) {
    assert_string_equal(normal("./a//b/../c\\d.png"), "a/c/d.png");
    assert_string_equal(normal("/a/"), "a");
    assert_string_equal(normal("..a/b.."), "..a/b..");
    assert_string_equal(normal("f.ttf?size=9&chars=1-2,5&"), "f.ttf?chars=1-2,5&size=9");
    assert_string_equal(normal("f.ttf?"), "f.ttf");
    assert_string_equal(normal("s.fs?vertex=a?b=c"), "s.fs?vertex=a?b=c");
}

TEST(decomposed_accents_are_composed) {
    assert_string_equal(normal("cafe\xCC\x81.png"), "caf\xC3\xA9.png");
}

TEST(name_cannot_leave_its_mount_or_outgrow_its_buffer) {
    assert_contains(normal("a/../../b"), "! the path leaves its mount");
    assert_contains(normal("..\\b"), "! the path leaves its mount");
    assert_contains(normal(format("%03000d", 1)), "! the name is longer");
    assert_contains(normal(format("%01500d?a=%01500d", 1, 1)), "! the name is longer");
}

TEST(path_beside_a_file_starts_at_its_folder) {
    char out[LT_NAME_SIZE];
    LtError error;
    assert_int_equal(lt_path_beside("a/b/c.json", "..\\d.png", out, &error), LT_OK);
    assert_string_equal(out, "a/d.png");
    assert_int_equal(lt_path_beside("c.json", "../d.png", out, &error), LT_BAD_NAME);
}

TEST(globs_match_as_documented) {
    static const struct {
        const char *pattern, *path;
        bool matches;
    } cases[] = {
        {"*.png", "a.png", true},
        {"*.png", "d/a.png", false},
        {"*.png", "a.PNG", false},
        {"**", "d/e/a.png", true},
        {"**.png", "d/a.png", true},
        {"**/*.png", "a.png", true},
        {"d/**/a", "d/a", true},
        {"d/**/a", "d/e/f/a", true},
        {"d/**/a", "d/ea", false},
        {"d/**", "de/a", false},
        {"?.png", "\xC3\xA9.png", true},
        {"??.png", "\xC3\xA9.png", false},
        {"a?b", "a/b", false},
        {"a*", "a", true},
        {"a", "ab", false},
        {"[a].png", "[a].png", true},
    };
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        if (lt_glob_match(cases[i].pattern, cases[i].path) != cases[i].matches)
            fail_msg("%s on %s", cases[i].pattern, cases[i].path);
    }
    assert_false(lt_glob_match("*0*0*0*0*0*0*0*0*0*0*0*0*0*0*0*0*0*0*0*0*x", format("%02000d", 0)));
}

TEST(junk_is_told_from_assets) {
    const char *const junk[] = {".DS_Store", "a/Thumbs.db", "Desktop.ini",    "a.png~",   "#a.txt#",     "a.png.bak",
                                ".git/HEAD", "a/._b.png",   "__MACOSX/a.png", "a.blend1", "~$notes.docx"};
    const char *const assets[] = {"a.png", "old/a.png", "bak.png", "sparks.part", "#1.png", "my-great-thumbs.db"};
    for (size_t i = 0; i < LT_COUNT(junk); i++) assert_true(lt_path_is_junk(junk[i]));
    for (size_t i = 0; i < LT_COUNT(assets); i++) assert_false(lt_path_is_junk(assets[i]));
}

/* Generated code holds these, so they are the same on every system and in every version. */
TEST(hash_of_an_asset_never_changes) {
    assert_string_equal(format("%016llx", (unsigned long long)lt_hash_asset("texture", "ui/red-button.png")),
                        "32aa6fd1458883f0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(name_has_one_spelling),
        cmocka_unit_test(decomposed_accents_are_composed),
        cmocka_unit_test(name_cannot_leave_its_mount_or_outgrow_its_buffer),
        cmocka_unit_test(path_beside_a_file_starts_at_its_folder),
        cmocka_unit_test(globs_match_as_documented),
        cmocka_unit_test(junk_is_told_from_assets),
        cmocka_unit_test(hash_of_an_asset_never_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
