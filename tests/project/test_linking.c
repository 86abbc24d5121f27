/* A game links a type of types/linked.h, text and translations only if it names them. */
#include "outside.h"

#define MAP "<map orientation='orthogonal' width='3' height='1' tilewidth='8' tileheight='8'/>"

/* Builds the game again with this in its `main`, and returns what it prints. */
static const char *run_with(const char *game, const char *desc, const char *code) {
    write_text(game, "main.c",
               format("#include \"assets.h\"\n#include <lantern/language.h>\n#include <lantern/text.h>\n"
                      "#include <lantern/tilemap.h>\n#include <stdio.h>\n"
                      "int main(void) {\n"
                      "    LtStore *store = lt_store_open(\"assets\", &(LtStoreDesc){.headless = true, %s});\n"
                      "    LtScope *scope = lt_scope_create(store, NULL, \"all\");\n"
                      "    %s\n    return 0;\n}\n",
                      desc, code));
    build_game(game, THIS_BUILD " " UNOPTIMISED);
    return succeed("cd '%s' && build/game", game);
}

static const char *map_symbols_of(const char *game) {
    return run("nm '%s/build/game' | grep -E 'lt_tilemap_type|XML_Parse|ZSTD_'", game).out;
}

TEST(a_map_is_linked_by_a_typed_call_or_an_id_and_by_nothing_else) {
    const char *game = copy_game("game");
    const char *catalog = ".catalog = &assets_catalog";
    assert_string_equal(run_with(game, catalog, "printf(\"%d\", lt_load_texture(scope, \"amber.png\").width > 0);"),
                        "1");
    assert_string_equal(map_symbols_of(game), "");

    write_text(game, "assets/cave.xml", MAP);
    assert_string_equal(run_with(game, "", "printf(\"%d\", lt_load_tilemap(scope, \"cave.xml\").width_pixels);"), "24");
    assert_contains(map_symbols_of(game), "lt_tilemap_type");

    write_text(game, "assets/cave.tmx", MAP);
    assert_string_equal(run_with(game, "", "puts(lt_status_name(lt_asset_wait(scope, TILEMAP_CAVE)));"), "ok\n");
    const char *by_name = "puts(lt_status_name(lt_asset_wait(scope, lt_asset_id(store, \"tilemap\", \"cave.tmx\"))));";
    assert_string_equal(run_with(game, catalog, by_name), "ok\n");
}

TEST(text_and_translations_are_linked_only_by_their_calls) {
    const char *game = copy_game("game");
    const char *symbols =
        format("nm '%s/build/game' | grep -E ' (hb_|SB[A-Z]|set_linebreaks|lt_po_|lt_text_(draw|measure))'", game);
    write_text(game, "assets/languages/de.po", "msgid \"Hi\"\nmsgstr \"Hallo\"\n");
    run_with(game, ".catalog = &assets_catalog", "lt_load_font(scope, \"none.ttf\");");
    assert_string_equal(run("%s", symbols).out, "");

    const char *code = "lt_language_set(store, \"de\"); puts(lt_translate(store, \"Hi\")); lt_text_measure(scope, "
                       "lt_font_id(store, \"a\"), \"\", NULL);";
    assert_string_equal(run_with(game, ".catalog = &assets_catalog", code), "Hallo\n");
    assert_contains(run("%s", symbols).out, "hb_shape");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_is_linked_by_a_typed_call_or_an_id_and_by_nothing_else),
        cmocka_unit_test(text_and_translations_are_linked_only_by_their_calls),
    };
    return cmocka_run_group_tests(tests, NULL, remove_outside_folders);
}
