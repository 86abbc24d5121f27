/* `check`, `pack` and `gen` for a game with languages and fonts. */
#include "support/window/window.h"

#include <lantern/language.h>
#include <lantern/sprite.h>
#include <lantern/text.h>

#define DEJAVU "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define ENTRY(source, translation) "msgid \"" source "\"\nmsgstr \"" translation "\"\n\n"

static const char *work;
static LtStore *store;
static LtScope *scope;
static Reports reports;

#define tool(command) run("cd '%s' && " TOOL " " command, work)

static void make_game(const char *config) {
    if (!file_exists(DEJAVU)) skip();
    work = scratch_folder();
    const LtBytes font = read_file(DEJAVU);
    write_file(work, "game/a.ttf", font.data, font.size);
    write_text(work, "game/lantern.toml", config);
}

static int close_pack(void **state) {
    (void)state;
    lt_scope_destroy(scope);
    lt_store_destroy(store);
    scope = NULL;
    store = NULL;
    return 0;
}

static void open_pack(void) {
    close_pack(NULL);
    reports = (Reports){0};
    store = lt_store_open(format("%s/game.pack", work),
                          &(LtStoreDesc){.headless = true, .report = record_report, .report_user = &reports});
    scope = lt_scope_create(store, NULL, "test");
}

TEST(check_tells_what_each_language_lacks) {
    make_game("");
    write_text(work, "game/languages/game.pot",
               ENTRY("Play", "") ENTRY("Quit", "") ENTRY("Back", "") ENTRY("%d left", ""));
    write_text(work, "game/languages/de.po",
               ENTRY("Play", "Spielen") "#, fuzzy\n" ENTRY("Quit", "Ende") ENTRY("%d left", "%s übrig"));
    write_text(work, "game/languages/de_CH.po", ENTRY("Back", "Retour"));
    write_text(work, "game/languages/zh.po",
               ENTRY("Play", "玩") ENTRY("Quit", "Q") ENTRY("Back", "B") ENTRY("%d left", "%d"));
    write_text(work, "game/languages/German.po", "");
    const Run result = tool("check game");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "game/languages/de.po:8: the translation \"%s übrig\" has other printf conversions");
    assert_contains(result.err, "German.po: warning: no language reads this file");
    assert_contains(result.out, "Language de: 1 of 4 texts are translated.");
    assert_contains(result.out, "not translated: \"Quit\" (languages/de.po:5: fuzzy)");
    assert_contains(result.out, "not translated: \"Back\"");
    assert_contains(result.out, "Language de_CH: 2 of 4");
    assert_contains(result.out, "no font has 1 of its characters: 玩 (U+73A9)");
    assert_contains(on_one_line(tool("check game --json").out),
                    "\"untranslated\": [], \"characters_without_font\": [\"玩\"]");
    assert_contains(must(tool("pack game --out game.pack")).err, "de.po: warning: 8: the translation");
}

TEST(a_mod_answers_only_for_its_own_language) {
    make_game("");
    write_text(work, "game/languages/de.po", ENTRY("Play", "%s") ENTRY("Quit", "Ende"));
    write_text(work, "mod/languages/eo.po", ENTRY("Play", "Ludi ĉi"));
    const char *said = must(tool("check mod --over game")).out;
    assert_contains(said, "Language eo: 1 of 2");
    assert_lacks(said, "Language de");
    assert_lacks(said, "no font");
}

TEST(a_languages_files_are_checked_and_cooked_as_those_that_they_stand_for) {
    make_game("[[asset]]\nmatch = 'ui/*'\ntype = 'sprite'\n");
    write_png(work, "game/ui/logo.png", 8, 8, RED);
    write_png(work, "game/languages/de/ui/logo.png", 12, 8, BLUE);
    write_png(work, "game/hero.png", 20, 10, RED);
    write_text(work, "game/walk.toml",
               "[FrameTable]\ntexture = 'hero.png'\nw = 10\nh = 10\ncolumns = 2\nrows = 1\ncount = 2\n");
    write_text(work, "game/languages/de/walk.toml",
               "[FrameTable]\ntexture = 'hero.png'\nw = 5\nh = 10\ncolumns = 4\nrows = 1\ncount = 4\n");
    assert_string_equal(must(tool("pack game --out game.pack")).err, "");
    assert_string_equal(must(tool("check game.pack")).err, "");
    open_pack();
    assert_true(lt_load_sprite(scope, "ui/logo.png").frame.source.width == 8);
    lt_language_set(store, "de");
    settle(store);
    assert_true(lt_load_sprite(scope, "ui/logo.png").frame.source.width == 12);
    assert_int_equal(lt_load_sheet(scope, "walk.toml").frame_count, 4);
    assert_string_equal(reports.all, "");
}

static bool pack_has_character(const char *character) {
    open_pack();
    const LtFontId font = lt_font_id(store, "a.ttf");
    lt_asset_wait(scope, font);
    lt_text_measure(scope, font, character, NULL);
    return reports.count == 0;
}

TEST(a_subset_follows_the_translations_from_one_pack_to_the_next) {
    make_game("[[asset]]\nmatch = 'a.ttf'\nsubset = true\nchars_from = 'story.txt'\n");
    write_text(work, "game/story.txt", "é");
    write_text(work, "game/languages/pl/story.txt", "ż");
    write_text(work, "game/languages/ru.po", ENTRY("Play…", "Да"));
    must(tool("pack game --out game.pack"));
    assert_true(pack_has_character("z é ż … Да"));
    assert_false(pack_has_character("Ω"));
    assert_true(lt_load_data(scope, "a.ttf").size < 60000);
    const LtBytes first = read_file(format("%s/game.pack", work));
    close_pack(NULL);
    must(tool("pack game --out game.pack"));
    assert_memory_equal(read_file(format("%s/game.pack", work)).data, first.data, first.size);

    write_text(work, "game/languages/el.po", ENTRY("Play", "Ω"));
    must(tool("pack game --out game.pack"));
    assert_true(pack_has_character("Ω"));
}

static size_t packed_size_with(const char *code) {
    close_pack(NULL);
    write_text(work, "main.c", format("int main(void) { lt_font(scope, FONT_A_20); %s }", code));
    must(tool("pack game --out game.pack --sources main.c"));
    open_pack();
    assert_int_equal(lt_load_font(scope, "a.ttf?size=20").glyphCount, 95);
    assert_string_equal(reports.all, "");
    return lt_load_data(scope, "a.ttf").size;
}

TEST(a_font_file_is_left_out_only_if_the_game_uses_nothing_but_its_baked_glyphs) {
    make_game("[[asset]]\nmatch = 'a.ttf'\nsizes = [20]\n");
    const size_t whole = read_file(DEJAVU).size;
    assert_int_equal(packed_size_with("lt_load_font(scope, name);"), whole);
    assert_true(packed_size_with("") < 100);
    lt_load_font(scope, "a.ttf?size=21");
    assert_contains(reports.last, "give it `subset = false`");
    must(tool("check game.pack"));
    assert_int_equal(packed_size_with("lt_text_draw(scope, FONT_A_20, text, at, NULL, RED);"), whole);
    write_text(work, "game/lantern.toml", "[[asset]]\nmatch = 'a.ttf'\nsizes = [20]\nsubset = false\n");
    assert_int_equal(packed_size_with(""), whole);
}

static const char *generated_with(const char *code) {
    write_text(work, "main.c", format("int main(void) { %s }", code));
    must(tool("gen game --out ids --sources main.c"));
    return read_text(format("%s/ids/assets.c", work));
}

TEST(ids_prepare_for_text_only_in_a_game_that_draws_it) {
    make_game("");
    assert_contains(generated_with("lt_text_draw(scope, FONT_A, text, at, NULL, RED);"), "lt_text_prepare");
    assert_lacks(generated_with(""), "lt_text_");
}

TEST(translations_are_not_taken_for_files_that_nothing_mentions) {
    make_game("");
    write_text(work, "game/languages/de.po", ENTRY("Play", "Spielen"));
    write_text(work, "game/notes.xyz", "");
    write_text(work, "main.c", "int main(void) { return 0; }");
    const char *said = must(tool("pack game --out game.pack --sources main.c")).err;
    assert_contains(said, "notes.xyz");
    assert_lacks(said, "de.po");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_tells_what_each_language_lacks),
        cmocka_unit_test(a_mod_answers_only_for_its_own_language),
        cmocka_unit_test(a_languages_files_are_checked_and_cooked_as_those_that_they_stand_for),
        cmocka_unit_test(a_subset_follows_the_translations_from_one_pack_to_the_next),
        cmocka_unit_test(a_font_file_is_left_out_only_if_the_game_uses_nothing_but_its_baked_glyphs),
        cmocka_unit_test(ids_prepare_for_text_only_in_a_game_that_draws_it),
        cmocka_unit_test(translations_are_not_taken_for_files_that_nothing_mentions),
    };
    return cmocka_run_group_tests(tests, NULL, close_pack);
}
