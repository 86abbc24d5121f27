/* The commands, in a tool that knows a game's own type and in the plain one that does not. */
#include "support/audio_files.h"
#include "support/window/window.h"

#include "base/file.h"

static const char *make_game(void) {
    const char *game = scratch_folder();
    const LtBytes tone = tone_wav(0.1, 22050);
    write_text(game, "assets/lantern.toml",
               "[[asset]]\nmatch = 'maps/*'\ntype = 'map'\n[[asset]]\nmatch = 'raw/**'\nignore = true\n");
    write_text(game, "assets/maps/cave.txt", "map parts/tiles.map\nread raw/heights.bin\neach enemies/*.txt\n");
    write_text(game, "assets/parts/tiles.map", "wide tiles.png\ntexture raw/glow.png?mipmaps=0\nsound drip.wav\n");
    write_png(game, "assets/tiles.png", 100, 100, RED);
    write_png(game, "assets/raw/glow.png", 50, 50, RED);
    write_png(game, "assets/raw/sketch.png", 1, 1, RED);
    write_png(game, "assets/lost.png", 2, 2, RED);
    write_file(game, "assets/drip.wav", tone.data, tone.size);
    write_text(game, "assets/raw/heights.bin", "123");
    write_text(game, "assets/enemies/bat.txt", "flies");
    write_text(game, "game.c",
               "static void draw(LtScene *s) { map(s->assets, MAP_CAVE); }\n"
               "const LtSceneDef level = {.name = \"level\", .draw = draw};\n");
    return game;
}

#define own(game, command) run("cd '%s' && " OWN_TOOL " " command, game)
#define plain(game, command) run("cd '%s' && " TOOL " " command, game)

TEST(check_names_a_garbage_map_and_an_image_that_another_needs) {
    const char *game = make_game();
    assert_contains(must(own(game, "check assets")).out, "Every asset decodes.");
    write_text(game, "assets/maps/hill.txt", "lorem ipsum");
    lt_file_remove(format("%s/assets/tiles.png", game));
    const Run check = own(game, "check assets");
    assert_int_equal(check.status, 1);
    assert_contains(check.err, "assets/maps/hill.txt: 'lorem' is no word of a map");
    assert_contains(check.err, "assets/tiles.png: not found ('parts/tiles.map' uses it)");
    assert_contains(check.err, "assets/maps/cave.txt: needs the map 'parts/tiles.map': needs the texture 'tiles.png'");
    assert_int_equal(own(game, "pack assets --out assets.pack").status, 1);
    assert_false(file_exists(format("%s/assets.pack", game)));
}

TEST(finish_runs_and_sees_true_sizes) {
    const char *game = make_game();
    write_png(game, "assets/tiles.png", 7, 100, RED);
    assert_contains(own(game, "check assets").err, "assets/parts/tiles.map: its texture is too narrow");
}

TEST(a_types_mistake_names_the_asset_and_the_chain) {
    const char *game = make_game();
    write_text(game, "assets/a.map", "map b.map");
    write_text(game, "assets/b.map", "map c.map");
    write_text(game, "assets/c.map", "map a.map");
    write_text(game, "assets/d.map", "map e.map");
    write_text(game, "assets/e.map", "read ../game.c");
    write_text(game, "assets/f.map", "stranger lost.png");
    const char *said = own(game, "check assets").err;
    assert_true(strstr(said, "loop: a.map -> b.map -> c.map -> a.map") ||
                strstr(said, "loop: b.map -> c.map -> a.map -> b.map") ||
                strstr(said, "loop: c.map -> a.map -> b.map -> c.map"));
    assert_contains(said, "assets/d.map: needs the map 'e.map': '../game.c': the path leaves its mount");
    assert_contains(said,
                    "assets/f.map: needs the stranger 'lost.png': this tool cannot run the type 'stranger'; pass it");
}

TEST(check_with_sources_follows_what_the_types_load) {
    const char *game = make_game();
    const char *json = on_one_line(must(own(game, "check assets --sources game.c --json")).out);
    assert_contains(json, "\"unused\": [\"lost.png\"]");
    assert_contains(json, "\"unchecked_types\": []");
    const char *scene = strstr(json, "\"name\": \"level\", \"assets\": 1, \"bytes\": ");
    require(scene);
    /* Both textures, the sound as the device has it and as a file, and the two maps. */
    const long bytes = strtol(strstr(scene, "\"bytes\": ") + strlen("\"bytes\": "), NULL, 10);
    assert_in_range(bytes, 40000 + 10000 + 38400 + 4410, 40000 + 10000 + 38400 + 4410 + 200);
}

TEST(pack_holds_the_ignored_files_that_a_type_reads_or_needs_and_checks_clean) {
    const char *game = make_game();
    assert_string_equal(must(own(game, "pack assets --out assets.pack")).err, "");
    const LtBytes first = read_file(format("%s/assets.pack", game));
    assert_string_equal(must(own(game, "check assets.pack")).err, "");
    must(plain(game, "show assets.pack raw/heights.bin"));
    must(plain(game, "show assets.pack raw/glow.png"));
    assert_int_equal(plain(game, "show assets.pack raw/sketch.png").status, 1);

    must(own(game, "pack assets --out assets.pack"));
    const LtBytes second = read_file(format("%s/assets.pack", game));
    assert_int_equal(second.size, first.size);
    assert_memory_equal(second.data, first.data, first.size);
    lt_file_remove(format("%s/assets/raw/heights.bin", game));
    assert_contains(own(game, "pack assets --out assets.pack").err, "cave.txt: 'raw/heights.bin': not found");
}

TEST(check_of_a_pack_that_was_made_with_an_ignore_rule_is_clean) {
    const char *game = scratch_folder();
    write_text(game, "assets/lantern.toml",
               "[[asset]]\nmatch = 'notes/*'\nignore = true\n[[asset]]\nmatch = 'notes/a'\nlazy = true\n");
    write_text(game, "assets/notes/a", "");
    write_text(game, "assets/b", "");
    must(plain(game, "pack assets --out assets.pack"));
    assert_string_equal(must(plain(game, "check assets.pack")).err, "");
}

TEST(show_why_and_gen_know_the_type) {
    const char *game = make_game();
    assert_contains(
        on_one_line(must(own(game, "show assets maps/cave.txt")).out),
        "\"type\": \"map\", \"name\": \"maps/cave.txt\", \"reads\": [\"maps/cave.txt\", \"raw/heights.bin\", "
        "\"enemies/bat.txt\"], \"lists\": [\"enemies/*.txt\"], \"needs\": [{\"type\": \"map\", \"name\": "
        "\"parts/tiles.map\"}]");
    assert_contains(must(own(game, "why level TEX_TILES assets --sources game.c")).out,
                    "mentions MAP_CAVE (map 'maps/cave.txt')\nmap 'maps/cave.txt' needs map 'parts/tiles.map'\n"
                    "map 'parts/tiles.map' needs texture 'tiles.png'\n");
    assert_contains(must(own(game, "why level enemies/bat.txt assets --sources game.c")).out,
                    "reads 'enemies/bat.txt'");
    assert_int_equal(own(game, "why level TEX_LOST assets --sources game.c").status, 1);
    must(own(game, "gen assets --out ids"));
    assert_contains(read_text(format("%s/ids/assets_parts.h", game)), "MAP_PARTS_TILES");
}

TEST(the_plain_tool_says_what_it_cannot_run_and_claims_nothing_of_it) {
    const char *game = make_game();
    write_text(game, "assets/maps/hill.txt", "lorem ipsum");
    const Run check = must(plain(game, "check assets --sources game.c"));
    assert_contains(check.err, "this tool cannot run the type 'map', so 2 assets are not checked");
    assert_contains(check.out, "2 assets were not checked.");
    assert_contains(check.out, "may be too long");
    assert_lacks(check.out, "Every asset decodes");
    assert_contains(on_one_line(plain(game, "check assets --json").out), "\"unchecked_types\": [\"map\"]");
    assert_contains(must(plain(game, "pack assets --out assets.pack")).err, "cannot run the type 'map'");
    assert_contains(must(plain(game, "show assets maps/cave.txt")).err, "cannot run the type 'map'");
    assert_contains(plain(game, "show assets maps/cave.txt --type map").err, "cannot run the type 'map'");
    assert_contains(plain(game, "why level TEX_TILES assets --sources game.c").err, "cannot run the type 'map'");

    write_text(game, "assets/lantern.toml", "[[asset]]\nmatch = 'maps/*'\ntype = 'maps'\n");
    assert_contains(own(game, "check assets").err, "did you mean 'map'?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_names_a_garbage_map_and_an_image_that_another_needs),
        cmocka_unit_test(finish_runs_and_sees_true_sizes),
        cmocka_unit_test(a_types_mistake_names_the_asset_and_the_chain),
        cmocka_unit_test(check_with_sources_follows_what_the_types_load),
        cmocka_unit_test(pack_holds_the_ignored_files_that_a_type_reads_or_needs_and_checks_clean),
        cmocka_unit_test(check_of_a_pack_that_was_made_with_an_ignore_rule_is_clean),
        cmocka_unit_test(show_why_and_gen_know_the_type),
        cmocka_unit_test(the_plain_tool_says_what_it_cannot_run_and_claims_nothing_of_it),
    };
    SetTraceLogLevel(LOG_NONE);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
