/* A game whose own tool makes its ids and its release. */
#include "outside.h"

static const char types[] =
    "#include <lantern/type.h>\n"
    "static LtStatus decode(LtLoad *load) {\n"
    "    LtBytes own, named;\n"
    "    const LtStatus status = lt_load_read(load, NULL, &own);\n"
    "    return status == LT_OK ? lt_load_read(load, (const char *)own.data, &named) : status;\n"
    "}\n"
    "const LtType map_type = {.name = \"map\", .value_size = 1, .extensions = \"map\", .decode = decode};\n"
    "void map_free(void) {}\n";

static const char tool[] =
    "#include <lantern/tool.h>\nextern const LtType map_type;\n"
    "int main(int argc, char **argv) { return lt_tool_main(argc, argv, (const LtType *const[]){&map_type}, 1); }\n";

static const char program[] =
    "#include \"assets.h\"\nextern const LtType map_type;\n"
    "int main(void) {\n"
    "    LtStore *store = lt_store_open(\"assets\", &(LtStoreDesc){.headless = true, .strict = true});\n"
    "    lt_store_add_type(store, &map_type);\n"
    "    return lt_asset_wait(lt_scope_create(store, NULL, \"test\"), MAP_CAVE) != LT_OK;\n"
    "}\n";

static const char *make_game(const char *assets_owner) {
    const char *game = format("%s/my game", outside_folder());
    write_text(
        game, "CMakeLists.txt",
        format("cmake_minimum_required(VERSION 3.21)\nproject(game C)\nfind_package(lantern REQUIRED)\n"
               "add_library(types STATIC types.c)\ntarget_link_libraries(types PUBLIC lantern::lantern)\n"
               "add_executable(game main.c)\ntarget_link_libraries(game PRIVATE types)\n"
               "lantern_add_assets(%s assets TOOL game_tool)\nlantern_add_release(game)\n"
               "add_executable(game_tool tool.c)\ntarget_link_libraries(game_tool PRIVATE types lantern::commands)\n",
               assets_owner));
    write_text(game, "types.c", types);
    write_text(game, "tool.c", tool);
    write_text(game, "main.c", program);
    write_text(game, "assets/lantern.toml", "[[asset]]\nmatch = 'raw/*'\nignore = true\n");
    write_text(game, "assets/cave.map", "raw/heights.bin");
    write_text(game, "assets/raw/heights.bin", "123");
    return game;
}

TEST(the_web_target_builds_the_tool_first) {
    const char *game = make_game("game");
    succeed("cd '%s' && cmake -B build -G Ninja " THIS_BUILD, game);
    assert_contains(succeed("cd '%s' && ninja -C build -t commands web", game), " -o game_tool ");
}

TEST(its_release_has_what_the_types_read_also_in_a_cross_build) {
    /* To CMake, a build that names its system is a cross build, whose programs cannot be run. */
    static const char *const ways[] = {"", "-G Ninja -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=$(uname -m)"};
    for (size_t i = 0; i < LT_COUNT(ways); i++) {
        const char *game = build_game(make_game("game"), format(THIS_BUILD " " UNOPTIMISED " %s", ways[i]));
        assert_int_equal(file_exists(format("%s/build/game_tool", game)), i == 0);
        write_text(game, "assets/broken.map", "absent");
        const Run refused = attempt("cd '%s' && cmake --build build --target release", game);
        assert_int_not_equal(refused.status, 0);
        assert_contains(format("%s%s", refused.out, refused.err), "broken.map: 'absent': not found");
        succeed("rm '%s/assets/broken.map'", game);
        send_release(game);
        succeed("cd / && '%s/sent/game'", game);
    }
}

TEST(a_tool_that_would_need_its_own_ids_is_refused) {
    assert_contains(only_error(attempt("cd '%s' && cmake -B build " THIS_BUILD, make_game("types"))),
                    "'game_tool' makes the ids of 'types', so it cannot be built from that");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_web_target_builds_the_tool_first),
        cmocka_unit_test(its_release_has_what_the_types_read_also_in_a_cross_build),
        cmocka_unit_test(a_tool_that_would_need_its_own_ids_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, remove_outside_folders);
}
