/* `split` and `page`, the tool's steps in a web build. tests/web plays what they write. */
#include "support/window/window.h"

#include "support/random.h"

static const char *work;

#define tool(command) run("cd '%s' && " TOOL " " command, work)

static const char *const scenes =
    "static const LtSceneDef far, near;\n"
    "static void first_draw(LtScene *s) { lt_data(s->assets, DATA_FIRST); lt_scene_switch(s, &near, 0); }\n"
    "static void far_draw(LtScene *s) { lt_data(s->assets, DATA_FAR); lt_data(s->assets, DATA_NEAR); }\n"
    "static void near_draw(LtScene *s) { lt_data(s->assets, DATA_NEAR); lt_scene_switch(s, &far, 0); }\n"
    "static const LtSceneDef far = {.name = \"far\", .draw = far_draw};\n"
    "static const LtSceneDef near = {.name = \"near\", .draw = near_draw};\n"
    "static const LtSceneDef first = {.name = \"first\", .draw = first_draw};\n"
    "int main(void) { lt_run(&(LtGameDesc){.title = \"<b> & </script>\", .first_scene = &first}); }\n";

/* It does not compress, so its size tells which part has it. */
static void write_noise(const char *name, size_t size, uint64_t seed) {
    static unsigned char bytes[90000];
    for (size_t i = 0; i < size; i++) bytes[i] = (unsigned char)(128 + random_below(&seed, 128) * 2);
    write_file(work, name, bytes, size);
}

static void make_game(void) {
    work = scratch_folder();
    write_noise("game/first.bin", 50000, 1);
    write_noise("game/near.bin", 60000, 2);
    write_noise("game/far.bin", 70000, 3);
    write_noise("game/unnamed.bin", 80000, 4);
    write_text(work, "main.c", scenes);
}

static const char *split(const char *options) {
    must(tool("pack game --out game.pack"));
    must(run("cd '%s' && " TOOL " split game.pack --out split %s", work, options));
    return read_text(format("%s/split/parts.json", work));
}

static const char *left_out(const char *options) {
    split(options);
    return read_text(format("%s/split/link.rsp", work));
}

/* The text of a member of a part's description, with its quotes. */
static const char *member_of(const char *description, int part, const char *key) {
    const char *at = strstr(description, "\"parts\"");
    for (int i = 0; i <= part; i++) {
        require(at);
        at = strstr(at + 1, format("\"%s\":", key));
    }
    require(at);
    at += strlen(key) + 3;
    return format("%.*s", (int)strcspn(at, ",}"), at);
}

TEST(parts_follow_the_scenes_nearest_first_and_only_a_changed_one_gets_a_new_name) {
    make_game();
    const char *before = split("--sources main.c");
    const char *const whens[] = {"start", "start", "ahead", "ahead", "ahead"};
    long last_size = 0;
    for (int part = 0; part < 5; part++) {
        assert_contains(member_of(before, part, "when"), whens[part]);
        const long size = strtol(member_of(before, part, "size"), NULL, 10);
        assert_true(size > last_size + (part > 0 ? 5000 : 0));
        last_size = size;
    }
    assert_contains(before, "\"near\":[2]");
    assert_contains(before, "\"far\":[2,3]");

    write_noise("game/near.bin", 61000, 5);
    const char *after = split("--sources main.c");
    for (int part = 0; part < 5; part++) {
        const bool is_same = strcmp(member_of(before, part, "url"), member_of(after, part, "url")) == 0;
        assert_int_equal(is_same, part != 0 && part != 2);
    }
}

TEST(without_scenes_everything_comes_at_the_start) {
    make_game();
    assert_lacks(split(""), "ahead");
}

TEST(the_linker_leaves_out_only_what_the_game_cannot_need) {
    make_game();
    assert_contains(left_out("--sources main.c"), "lt_model_if_linked");
    assert_contains(left_out("--sources main.c"), "lt_bmp_decode");
    assert_lacks(left_out("--sources main.c --all-formats"), "lt_bmp_decode");
    assert_lacks(left_out(""), "lt_bmp_decode");

    write_text(work, "more.c", "void f(LtScope *s, const char *name) { lt_load_model(s, name); }");
    assert_lacks(left_out("--sources main.c more.c"), "lt_model_if_linked");
    write_text(work, "more.c", "void f(LtStore *s) { lt_mount(s, \"mod.zip\", NULL); }");
    assert_lacks(left_out("--sources main.c more.c"), "lt_bmp_decode");
}

TEST(shaping_is_linked_for_a_translation_that_needs_it_or_when_asked) {
    make_game();
    write_text(work, "game/languages/ja.po", "msgid \"Play\"\nmsgstr \"あそぶ\"\n");
    assert_contains(left_out(""), "shaper");
    assert_lacks(left_out("--shaping"), "shaper");
    write_text(work, "game/languages/ar.po", "msgid \"Play\"\nmsgstr \"العب\"\n");
    assert_lacks(left_out(""), "shaper");
}

TEST(the_page_keeps_the_title_as_text_and_needs_a_place_for_its_script) {
    make_game();
    split("--sources main.c");
    write_text(work, "game.js", "");
    write_noise("game.wasm", 80000, 6);
    write_text(work, "shell.html", "<title>{{{ TITLE }}}</title>{{{ SCRIPT }}}");
    assert_contains(must(tool("page game --split split --shell shell.html --out site")).out, "KB of that is wasm");
    const char *page = read_text(format("%s/site/index.html", work));
    assert_contains(page, "<title>&#60;b&#62; &#38; &#60;/script&#62;</title>");
    assert_lacks(page, "<b>");

    write_text(work, "shell.html", "<title></title>");
    const Run refused = tool("page game --split split --shell shell.html --out site");
    assert_int_equal(refused.status, 1);
    assert_contains(refused.err, "shell.html: the page has no {{{ SCRIPT }}}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_follow_the_scenes_nearest_first_and_only_a_changed_one_gets_a_new_name),
        cmocka_unit_test(without_scenes_everything_comes_at_the_start),
        cmocka_unit_test(the_linker_leaves_out_only_what_the_game_cannot_need),
        cmocka_unit_test(shaping_is_linked_for_a_translation_that_needs_it_or_when_asked),
        cmocka_unit_test(the_page_keeps_the_title_as_text_and_needs_a_place_for_its_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
