/* Maps in the tool: their ids, their checks, their packs and their mods. */
#include "support/window/window.h"

#include <lantern/tilemap.h>

#define MAP                                                                                        \
    "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>\n"           \
    "<properties><property name='script' type='file' value='../scripts/cave.lua'/></properties>\n" \
    "<tileset firstgid='1' source='rock.tsx'/><layer name='L'><data encoding='csv'>2</data></layer></map>"
#define LEVEL(name) "{\"identifier\": \"" name "\", \"pxWid\": 8, \"pxHei\": 8, \"layerInstances\": []}"

static const char *work;

#define tool(command) run("cd '%s' && " TOOL " " command, work)

static void make_game(void) {
    work = scratch_folder();
    write_text(work, "game/maps/cave.tmx", MAP);
    write_text(work, "game/maps/rock.tsx",
               "<tileset tilewidth='8' tileheight='8'><image source='rock.png'/></tileset>");
    write_png(work, "game/maps/rock.png", 16, 8, RED);
    write_text(work, "game/scripts/cave.lua", "-- nothing yet");
    write_text(work, "game/world.ldtk",
               "{\"jsonVersion\": \"1.5.3\", \"defs\": {}, \"levels\": [" LEVEL("Cave") "," LEVEL("High_peak") "]}");
    write_text(work, "game/spare.txt", "unused");
    write_text(work, "main.c", "int main(void) { use(TILEMAP_MAPS_CAVE, TILEMAP_WORLD_CAVE); }");
}

TEST(maps_and_levels_get_ids_and_other_files_stay_data) {
    make_game();
    write_text(work, "game/town.json", "{\"layers\": [], \"tilesets\": [], \"orientation\": \"isometric\"}");
    write_text(work, "game/cut.json", "{\"height\": 1, \"layers\": [{\"type\": \"tilelayer\", \"da");
    write_text(work, "game/noted.json", "// mine\n{\"layers\": [{\"type\": \"tilelayer\"}]}");
    write_text(work, "game/empty.json", "");
    write_text(work, "game/settings.json", "{\"layers\": [1], \"orientation\": \"landscape\"}");
    write_text(work, "game/own.tmx", MAP);
    write_text(work, "game/lantern.toml", "[[asset]]\nmatch = 'own.tmx'\ntype = 'data'\n");
    must(tool("gen game --out ids --namespaces"));
    const char *header = read_text(format("%s/ids/assets.h", work));
    static const char *const parts[] = {
        "#include <lantern/tilemap.h>",
        "LtTilemapAsset TILEMAP_TOWN[",
        "TILEMAP_CUT[",
        "TILEMAP_NOTED[",
        "DATA_EMPTY[",
        "TILEMAP_WORLD[",
        "DATA_SETTINGS[",
        "DATA_OWN[",
        "TILEMAP_WORLD_HIGH_PEAK[1]; /* \"world.ldtk?level=High_peak\"",
        "::LtTilemapId WORLD_CAVE = ::TILEMAP_WORLD_CAVE",
    };
    for (size_t i = 0; i < LT_COUNT(parts); i++) assert_contains(header, parts[i]);
    assert_contains(read_text(format("%s/ids/assets_maps.h", work)), "DATA_MAPS_ROCK[");
}

TEST(what_a_map_names_counts_as_used) {
    make_game();
    const Run check = must(tool("check game --sources main.c --json"));
    assert_string_equal(check.err, "");
    assert_contains(on_one_line(check.out), "\"unused\": [\"spare.txt\", \"world.ldtk?level=High_peak\"]");

    remove(format("%s/game/scripts/cave.lua", work));
    assert_contains(must(tool("check game")).err, "cave.tmx: warning: a property names 'scripts/cave.lua'");
    write_text(work, "game/maps/rock.tsx", "<tileset tilewidth='8'>\n<image source='rock.png'/></tileset>");
    const Run broken = tool("check game");
    assert_int_equal(broken.status, 1);
    assert_contains(broken.err, "'maps/rock.tsx': 1:1: 'tileheight' is missing");
}

TEST(a_map_is_the_same_from_its_pack) {
    make_game();
    assert_string_equal(must(tool("pack game --out game.pack")).err, "");
    const char *shown = must(tool("show game maps/cave.tmx")).out;
    assert_contains(on_one_line(shown),
                    "\"images\": [\"maps/rock.png\"], \"layers\": [{\"name\": \"L\", \"kind\": \"tiles\"");
    assert_string_equal(must(tool("show game.pack maps/cave.tmx")).out, shown);
    assert_contains(must(tool("show game.pack 'world.ldtk?level=High_peak'")).out, "\"level\": \"High_peak\"");
}

TEST(a_mod_may_replace_a_maps_image_and_is_told_if_that_breaks_the_map) {
    make_game();
    must(tool("pack game --out game.pack"));
    write_png(work, "mod/maps/rock.png", 32, 8, BLUE);
    assert_string_equal(must(tool("check mod --over game.pack")).err, "");

    LtStore *store = lt_store_open(format("%s/game.pack", work), &(LtStoreDesc){.headless = true, .strict = true});
    LtScope *scope = lt_scope_create(store, NULL, "test");
    assert_int_equal(lt_tilemap_tile(lt_load_tilemap(scope, "maps/cave.tmx"), 0, (LtCell){0}).texture.width, 20);
    lt_mount(store, format("%s/mod", work), NULL);
    const LtTilemapId id = lt_tilemap_id(store, "maps/cave.tmx");
    update_until(store, lt_tilemap_tile(lt_tilemap(scope, id), 0, (LtCell){0}).texture.width == 40);
    lt_scope_destroy(scope);
    lt_store_destroy(store);

    write_png(work, "mod/maps/rock.png", 8, 8, BLUE);
    assert_contains(tool("check mod --over game.pack").err, "the map uses tile 1 of 'maps/rock.png'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_and_levels_get_ids_and_other_files_stay_data),
        cmocka_unit_test(what_a_map_names_counts_as_used),
        cmocka_unit_test(a_map_is_the_same_from_its_pack),
        cmocka_unit_test(a_mod_may_replace_a_maps_image_and_is_told_if_that_breaks_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
