#include "game.h"
#include "gen/audit.h"
#include "support/scarce_memory.h"

/* Audits the game, in which asset number i takes 2^i bytes and the first depends on "page.png". NULL if it fails. */
static const char *audit_game(const char *game, const LtAllocator *allocator) {
    enum { MOST_ASSETS = 12, PAGE = 8 };
    GraphAsset assets[MOST_ASSETS] = {{.use_count = 1}};
    size_t numbers[MOST_ASSETS];
    for (size_t i = 0; i < MOST_ASSETS; i++) {
        assets[i].bytes = (size_t)1 << i;
        numbers[i] = i;
    }
    Graph graph = {{assets, MOST_ASSETS}, {&(Use){LT_INPUT_ASSET, "page.png", PAGE}, 1}, lt_map_make(NULL), numbers};
    require(lt_map_add(&graph.used_paths, "page.png", 0));
    const char *root = format("%s/assets", game);
    Project project;
    require(lt_project_open(&project, root, NULL, (Words){0}, NULL) == EXIT_FINE);
    require(project.inventory.list.count <= MOST_ASSETS);

    char *const sources[] = {(char *)game};
    const AuditInput input = {root, &project.vfs, &project.inventory, &graph, {sources, 1}};
    LtBuffer text = {0};
    LtJson json = {0};
    project.vfs.allocator = allocator;
    lt_json_begin_object(&json, NULL);
    const bool is_done = lt_audit(&input, &json) == EXIT_FINE;
    lt_json_end(&json);
    lt_json_finish(&json, LT_JSON_INDENTED, &text);
    project.vfs.allocator = NULL;
    lt_project_close(&project);
    lt_map_free(&graph.used_paths);

    char *kept = (char *)on_one_line(lt_buffer_string(&text)), *end = kept;
    for (const char *c = kept; *c; c++) {
        if (*c != '"') *end++ = *c;
    }
    *end = '\0';
    lt_buffer_free(&text);
    return is_done ? kept : NULL;
}

static const char *make_used_game(void) {
    const char *game = make_game("a.fnt b.png c.png globbed/1.png grouped.png lost.png n/7.txt named.ttf page.png");
    write_text(game, "assets/lantern.toml", "groups.g = 'grouped.png'");
    write_text(game, "assets/b.png", "same");
    write_text(game, "assets/c.png", "sane");
    write_text(game, "assets/lost.png", "same");
    write_text(game, "a.c",
               "const LtSceneDef w = {.name = \"world\", .draw = TEX_B};\n"
               "const LtSceneDef l = {.name = \"level\", .parent = &w, .draw = f(FONT_A, TEX_B)};\n"
               "int main(void) { f(TEX_C, \"./named\" \".ttf?size=9\", \"globbed/*\", \"n/%02d.txt\", \"%s\", \"*\");\n"
               "  f(\"%s.%s\"); /* TEX_LOST \"lost.png\" */ }");
    return game;
}

TEST(unused_and_identical_files_and_each_scenes_memory_are_found) {
    const char *found = audit_game(make_used_game(), NULL);
    assert_contains(found, "unused: [lost.png]");
    assert_contains(found, "identical: [[b.png, lost.png]]");
    assert_contains(found, "game: {assets: 1, bytes: 4}");
    assert_contains(found, "{name: world, assets: 1, bytes: 2, bytes_with_parents: 6}");
    assert_contains(found, "{name: level, assets: 2, bytes: 259, bytes_with_parents: 263}");
}

TEST(names_that_break_on_other_systems_are_found) {
    skip_on_windows();
    const char *found = audit_game(
        make_game("Hero.png hero.png UI/a.png ui/b.png Aux.png con/x a:b.png why?.txt dot. console.png"), NULL);
    assert_contains(found, "case_clashes: [[Hero.png, hero.png], [UI/, ui/]]");
    static const char *const forbidden[] = {"Aux.png", "con/", "a:b.png", "why%3F.txt", "dot."};
    for (size_t i = 0; i < LT_COUNT(forbidden); i++)
        assert_contains(found, format("{path: %s, cause: it ", forbidden[i]));
    assert_lacks(found, "path: console");
}

TEST(each_failed_allocation_is_reported) {
    const char *game = make_used_game();
    for (ScarceMemory memory = {0}; next_shortage(&memory);) {
        const char *found = audit_game(game, &memory.allocator);
        assert_true(!found == has_run_short(&memory));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unused_and_identical_files_and_each_scenes_memory_are_found),
        cmocka_unit_test(names_that_break_on_other_systems_are_found),
        cmocka_unit_test(each_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
