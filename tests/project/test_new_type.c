/* Adding a built-in type as CONTRIBUTING.md says: a folder, a public header, and one line. */
#include "outside.h"

static void add_poem_type(const char *lantern) {
    write_text(lantern, "include/lantern/poem.h",
               "#ifndef LANTERN_POEM_H\n#define LANTERN_POEM_H\n#include \"type.h\"\n"
               "LT_DECLARE_ID(Poem);\nLT_API const LtType lt_poem_type;\n#endif\n");
    write_text(lantern, "src/types/poem/row.c",
               "#include \"types/list.h\"\n"
               "static const LtOptionRow options[] = {{.key = \"loud\", .kind = LT_OPTION_FLAG}, {0}};\n"
               "const LtTypeRow lt_poem_row = {\"poem\", \"a poem\", \"VERSE\", \"poems\", \"poem.h\", options,\n"
               "                               .extensions = \"poem\"};\n");
    write_text(lantern, "src/types/poem/poem.c",
               "#include \"types/built_in.h\"\n#include <lantern/poem.h>\n"
               "static LtStatus decode(LtLoad *load) {\n"
               "    LtLoadFile *cooked;\n"
               "    *(int *)lt_load_value(load) = lt_load_open_cooked(load, \"rhymes\", &cooked) ? 2 : 1;\n"
               "    return LT_OK;\n}\n"
               "const LtType lt_poem_type = {\"poem\", sizeof(int), .options = \"loud\", .decode = decode};\n"
               "const LtBuiltIn lt_poem_built_in = {&lt_poem_type};\n");
    write_text(lantern, "src/types/poem/tool/tool.c",
               "#include \"types/tool.h\"\n#include <lantern/poem.h>\n"
               "static LtStatus describe(LtLoad *load, LtJson *json) {\n"
               "    lt_json_bool(json, \"cooked\", *(int *)lt_load_value(load) == 2);\n"
               "    return LT_OK;\n}\n"
               "static LtStatus cook(LtLoad *load, const LtCooking *cooking, LtCookedList *outputs) {\n"
               "    LtCooked rhymes = {\"rhymes\"};\n"
               "    lt_buffer_append_string(&rhymes.bytes, lt_load_path(load));\n"
               "    return LT_PUSH(NULL, outputs, rhymes) ? LT_OK : LT_OUT_OF_MEMORY;\n}\n"
               "const LtTypeTool lt_poem_tool = {&lt_poem_type, describe, .cook = cook};\n");
    succeed("cd '%s/src/types' && sed 's/X(data)/& X(poem)/' list.h > new && mv new list.h", lantern);
}

TEST(new_type_reaches_the_ids_the_rules_the_tool_and_the_game) {
    const char *lantern = outside_folder();
    succeed("cd '%s' && cp -R CMakeLists.txt LICENSE cmake include src tools '%s'", SOURCE_DIR, lantern);
    add_poem_type(lantern);

    const char *game = copy_game("game");
    write_text(game, "assets/poems/ode.poem", "O lantern");
    write_text(game, "assets/lantern.toml", "[[asset]]\nmatch = 'poems/*'\nloud = true\n");
    write_text(game, "main.c",
               "#include \"assets.h\"\n#include <stdio.h>\n"
               "int main(void) {\n"
               "    LtScope *scope = lt_scope_create(lt_store_open(\"assets\", NULL), NULL, \"all\");\n"
               "    const LtPoemId ode = VERSE_ODE;\n"
               "    lt_asset_wait(scope, ode);\n"
               "    printf(\"value %d\\n\", *(const int *)lt_asset_value(scope, &lt_poem_type, ode));\n"
               "    return 0;\n}\n");
    build_game(game, format("-DWAY=subdirectory '-DLANTERN_FOLDER=%s' '-Draylib_DIR=%s/raylib' " UNOPTIMISED, lantern,
                            BUILD_DIR));
    assert_contains(succeed("'%s/build/game'", game), "value 1");

    succeed("cmake --build '%s/build' --target release", game);
    assert_contains(succeed("'%s/build/release/game/game'", game), "value 2");
    assert_contains(succeed("cd '%s/build' && lantern/lantern show release/game/assets.pack poems/ode.poem", game),
                    "\"cooked\": true");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(new_type_reaches_the_ids_the_rules_the_tool_and_the_game)};
    return cmocka_run_group_tests(tests, NULL, remove_outside_folders);
}
