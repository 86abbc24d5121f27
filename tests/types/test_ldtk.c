/* LDtk's projects: made ones, and the editor's own samples. */
#include "live_store.h"
#include "map_files.h"

#include "formats/json_reader.h"

static LtTilemap load(const char *name, const char *text) {
    if (!file_exists(format("%s/tiles.png", live.folder))) put("tiles.png", plain_tileset_png());
    put_text(format("%.*s", (int)strcspn(name, "?"), name), text);
    return lt_load_tilemap(live.scope, name);
}

static Color pixel_at(LtTilemap map, int x, int y) {
    Image picture = whole_picture(map, NULL);
    const Color color = GetImageColor(picture, x, y);
    UnloadImage(picture);
    return color;
}

TEST(a_level_has_its_layers_from_the_bottom_up_each_on_its_own_grid) {
    const LtTilemap map = load("world.ldtk", rich_ldtk);
    assert_string_equal(live.reports.all, "");
    assert_true(map.width_pixels == 16 && map.layer_count == 2);
    assert_color(map.background, ((Color){16, 32, 48, 255}));
    const int walls = lt_tilemap_layer(map, "Walls"), things = lt_tilemap_layer(map, "Things");
    assert_true(walls == 0 && map.layers[walls].kind == LT_LAYER_INT_GRID && map.layers[things].tile_width == 4);
    assert_box(lt_tilemap_cell_bounds(map, things, (LtCell){1, 1}), 5, 4, 4, 4);

    assert_int_equal(lt_tilemap_value_at(map, walls, (Vector2){8, 7.9F}), 1);
    assert_int_equal(lt_tilemap_value(map, walls, (LtCell){0, 1}), 2);
    assert_int_equal(lt_tilemap_value(map, walls, (LtCell){2, 0}), 0);
    assert_int_equal(lt_tilemap_value(map, things, (LtCell){1, 0}), 0);
    assert_true(lt_property_number(map.layers[walls].properties, "wall", 0) == 1);

    const LtTile tile = lt_tilemap_tile(map, walls, (LtCell){1, 0});
    assert_int_equal(tile.id, 5);
    assert_point(tile.corners[0], 16, 0);
    assert_string_equal(lt_property_text(tile.properties, "data", ""), "slippery");
    assert_true(lt_property_number(tile.properties, "Ice", 0) == 1);
}

TEST(an_entity_has_its_fields_as_properties) {
    const LtTilemap map = load("world.ldtk", rich_ldtk);
    const LtMapObject hero = lt_tilemap_object(map, "Hero");
    assert_point(hero.position, 9, 16);
    assert_box(hero.bounds, 6, 6, 6, 10);
    assert_true(lt_property_number(hero.properties, "life", 0) == 3 && lt_property_number(hero.properties, "actor", 0));
    assert_string_equal(lt_property_text(hero.properties, "nick", "none"), "none");
    assert_color(lt_property(hero.properties, "hue").color, ((Color){255, 128, 0, 255}));
    assert_box(lt_property(hero.properties, "goal").area, 9, 4, 4, 4);
    assert_box(lt_property(hero.properties, "__tile").area, 8, 0, 8, 16);
    assert_string_equal(lt_property(hero.properties, "__tile").text, "tiles.png");
    const LtProperty bag = lt_property(hero.properties, "bag"), pal = lt_property(hero.properties, "pal");
    assert_string_equal(bag.type_name, "Item");
    assert_string_equal(bag.members.items[1].text, "Gem");
    assert_string_equal(lt_tilemap_object(map, pal.text).name, "Hero");
    assert_string_equal(lt_property_text(pal.members, "level", ""), "c");
    assert_string_equal(lt_property_text(map.properties, "song", ""), "tiles.png");
}

TEST(a_level_leads_to_the_others) {
    const LtTilemap cave = load("world.ldtk", rich_ldtk);
    assert_true(cave.level == 0 && cave.level_count == 2);
    assert_string_equal(cave.levels[1].direction, "e");
    assert_box(cave.levels[1].bounds, 16, 0, 24, 8);
    assert_string_equal(cave.levels[1].asset_name, "world.ldtk?level=Peak");
    const LtTilemap peak = lt_load_tilemap(live.scope, cave.levels[1].asset_name);
    assert_true(peak.level == 1 && peak.width_pixels == 24);
    assert_color(pixel_at(peak, 3, 4), MAP_BACKGROUND);
    assert_color(pixel_at(peak, 19, 4), tile_color(5));
    assert_int_equal(lt_load_tilemap(live.scope, "world.ldtk?level=p").level, 1);

    expect_refusal(&lt_tilemap_type, "world.ldtk?level=Peek", LT_BAD_NAME, "did you mean 'Peak'?");
    expect_refusal(&lt_tilemap_type, "world.ldtk?world=Moon", LT_BAD_NAME, "a world 'Moon'");
    put_text("a.tmx", rich_tmx);
    expect_refusal(&lt_tilemap_type, "a.tmx?level=Cave", LT_BAD_NAME, "only an LDtk project");
}

TEST(levels_may_lie_in_several_worlds_and_in_files_of_their_own) {
    put_text("maps/far/Cave.ldtkl", format("{\"pxWid\": 8, \"pxHei\": 8,\n\"layerInstances\": [%s]}",
                                           ldtk_tile_layer("", "{\"px\":[0,0],\"src\":[24,0]}")));
    put("maps/tiles.png", plain_tileset_png());
    const char *text =
        replaced(ldtk(""), "\"levels\": [",
                 "\"levels\": [], \"worlds\": [{\"identifier\": \"Moon\", \"levels\": [{\"identifier\": \"Cave\", "
                 "\"pxWid\": 8, \"pxHei\": 8, \"layerInstances\": null, \"externalRelPath\": \"far/Cave.ldtkl\"}]}, "
                 "{\"identifier\": \"Earth\", \"levels\": [");
    const LtTilemap moon = load("maps/all.ldtk", replaced(text, "]}]}\n", "]}]}]}"));
    assert_color(pixel_at(moon, 4, 4), tile_color(3));
    assert_string_equal(moon.levels[1].asset_name, "maps/all.ldtk?level=Cave&world=Earth");
    assert_int_equal(lt_load_tilemap(live.scope, moon.levels[1].asset_name).width_pixels, 32);
    assert_string_equal(live.reports.all, "");

    put_text("maps/far/Cave.ldtkl", "{\"pxWid\": 8,\n\"pxHei\": -1, \"layerInstances\": []}");
    expect_refusal(&lt_tilemap_type, "maps/all.ldtk?world=Moon", LT_BAD_DATA,
                   "'maps/far/Cave.ldtkl': 2:1: 'pxHei' must");
}

TEST(stacked_and_half_placed_tiles_lie_by_their_pixels_in_order) {
    const char *tiles = "{\"px\":[8,0],\"src\":[0,0]}, {\"px\":[4,0],\"src\":[8,0]}, {\"px\":[0,0],\"src\":[16,0]},"
                        "{\"px\":[0,8],\"src\":[0,8]}, {\"px\":[0,8],\"src\":[24,24],\"a\":0.5}";
    const LtTilemap map =
        load("a.ldtk", ldtk(ldtk_tile_layer("\"__pxTotalOffsetX\": 3, \"__pxTotalOffsetY\": 2,", tiles)));
    static const int ids[] = {2, 2, 1, 0};
    for (int i = 0; i < 4; i++) assert_color(pixel_at(map, 3 + 4 * i, 2), tile_color(ids[i]));
    assert_color(pixel_at(map, 2, 2), MAP_BACKGROUND);
    assert_color_near(pixel_at(map, 3, 10), ColorLerp(tile_color(4), tile_color(15), 0.5F), 2);
    assert_int_equal(lt_tilemap_tile(map, 0, (LtCell){0, 1}).id, 15);
}

TEST(spacing_and_padding_hold_when_the_image_is_not_a_whole_number_of_tiles) {
    put("tiles.png", tileset_png((TilesetShape){4, 4, 8, 8, .margin = 3, .spacing = 2, .extra = -5}));
    const char *text = ldtk(ldtk_tile_layer("", "{\"px\":[0,0],\"src\":[13,23]}, {\"px\":[8,0],\"src\":[33,3]}"));
    const LtTilemap map =
        load("a.ldtk", replaced(text, "\"padding\": 0, \"spacing\": 0", "\"padding\": 3, \"spacing\": 2"));
    assert_string_equal(live.reports.all, "");
    assert_color(pixel_at(map, 0, 0), tile_color(9));
    assert_color(pixel_at(map, 7, 7), tile_color(9));
    assert_color(pixel_at(map, 10, 7), tile_color(3));
    assert_color(pixel_at(map, 11, 7), MAP_BACKGROUND);
}

TEST(a_layer_with_parallax_is_scaled_and_moved_as_in_the_editor) {
    const char *text = replaced(ldtk(ldtk_tile_layer("", "{\"px\":[8,0],\"src\":[8,0]}")), "{\"uid\": 2}",
                                "{\"uid\": 2, \"parallaxFactorX\": 0.5, \"parallaxScaling\": true}");
    const LtTilemap scaled = load("a.ldtk", text), plain = load("b.ldtk", replaced(text, "true", "false"));
    assert_color(pixel_at(scaled, 12, 3), tile_color(1));
    assert_color(pixel_at(scaled, 12, 4), MAP_BACKGROUND);
    assert_color(pixel_at(scaled, 11, 3), MAP_BACKGROUND);
    assert_color(pixel_at(plain, 8, 7), tile_color(1));
}

TEST(what_cannot_be_drawn_is_named_and_the_rest_loads) {
    const char *tile = "{\"px\":[0,0],\"src\":[0,0]}";
    const LtTilemap map =
        load("a.ldtk", ldtk(format("%s,%s,%s", ldtk_tile_layer("\"__tilesetDefUid\": 9,", tile),
                                   ldtk_tile_layer("\"__type\": \"Voxels\",", tile), ldtk_tile_layer("", tile))));
    assert_contains(live.reports.all, "its tileset has no file");
    assert_contains(live.reports.all, "a layer of the type 'Voxels'");
    assert_color(pixel_at(map, 0, 0), tile_color(0));

    put_text("short.ldtk", replaced(rich_ldtk, "[0,1,2,0]", "[0,1,2]"));
    expect_refusal(&lt_tilemap_type, "short.ldtk", LT_BAD_DATA, "17:21: the layer 'Walls': it has 3 cells");
    expect_cuts_refused(&lt_tilemap_type, bytes_of(rich_ldtk), strlen(rich_ldtk) - 3);
}

/* ---- The editor's samples ---- */

static float number_at(LtNode owner, const char *key, size_t position) {
    LtMembers each = lt_members(lt_node_get(owner, key));
    while (lt_members_next(&each) && each.position < position) continue;
    return (float)each.node.number;
}

/* The plainest reading of LDtk's manual: each tile from its own pixels, with raylib's call. */
static void draw_layer_plainly(LtNode layer, const char *tiles) {
    const char *path = lt_node_get(layer, "__tilesetRelPath").text;
    if (!*path || !lt_node_get(layer, "visible").number) return;
    const Texture2D texture = lt_load_texture(live.scope, path);
    const float side = (float)lt_node_get(layer, "__gridSize").number;
    for (LtMembers each = lt_members(lt_node_get(layer, tiles)); lt_members_next(&each);) {
        const int flips = (int)lt_node_get(each.node, "f").number;
        const double opacity = lt_node_get(layer, "__opacity").number * lt_node_get(each.node, "a").number;
        const Rectangle source = {number_at(each.node, "src", 0), number_at(each.node, "src", 1),
                                  flips & 1 ? -side : side, flips & 2 ? -side : side};
        const Vector2 at = {number_at(each.node, "px", 0) + (float)lt_node_get(layer, "__pxTotalOffsetX").number,
                            number_at(each.node, "px", 1) + (float)lt_node_get(layer, "__pxTotalOffsetY").number};
        DrawTextureRec(texture, source, at, Fade(WHITE, (float)opacity));
    }
}

static void draw_level_plainly(const void *what) {
    const LtNode level = *(const LtNode *)what, background = lt_node_get(level, "__bgPos");
    if (background.kind == LT_NODE_OBJECT) {
        const Rectangle crop = {number_at(background, "cropRect", 0), number_at(background, "cropRect", 1),
                                number_at(background, "cropRect", 2), number_at(background, "cropRect", 3)};
        const Rectangle to = {number_at(background, "topLeftPx", 0), number_at(background, "topLeftPx", 1),
                              crop.width * number_at(background, "scale", 0),
                              crop.height * number_at(background, "scale", 1)};
        DrawTexturePro(lt_load_texture(live.scope, lt_node_get(level, "bgRelPath").text), crop, to, (Vector2){0}, 0,
                       WHITE);
    }
    LtArena arena = {0};
    LtNodeIndex layers;
    require(lt_node_index(lt_node_get(level, "layerInstances"), &arena, &layers));
    for (size_t i = layers.count; i-- > 0;) {
        draw_layer_plainly(lt_node_at(layers, i), "autoLayerTiles");
        draw_layer_plainly(lt_node_at(layers, i), "gridTiles");
    }
    lt_arena_free(&arena);
}

static void compare_sample(const char *path, void *count) {
    LtArena arena = {0};
    LtJsonDocument project;
    LtError error;
    assert_int_equal(lt_json_read(read_file(format("%s/%s", live.folder, path)), SIZE_MAX, &arena, &project, &error),
                     LT_OK);
    for (LtMembers each = lt_members(lt_node_get(project.root, "levels")); lt_members_next(&each); ++*(int *)count) {
        const char *name = format("%s?level=%s", path, lt_node_get(each.node, "identifier").text);
        const LtTilemap map = lt_load_tilemap(live.scope, name);
        assert_string_equal(live.reports.all, "");
        Image ours = whole_picture(map, &(LtTilemapView){.no_parallax = true});
        Image plain = draw_picture(map.width_pixels, map.height_pixels, MAP_BACKGROUND, (Camera2D){.zoom = 1},
                                   draw_level_plainly, &each.node);
        const int different = count_differences(ours, plain, 2);
        if (different > 0) fail_msg("%s: %d pixels differ", name, different);
        UnloadImage(ours);
        UnloadImage(plain);
    }
    lt_json_document_free(&project);
    lt_arena_free(&arena);
}

/* One of the samples has an .aseprite file as a tileset. */
TEST(each_level_of_the_editors_samples_is_drawn_as_its_file_says) {
    if (!test_data("ldtk")) skip();
    open_live(test_data("ldtk"), (LtStoreDesc){0});
    int count = 0;
    lt_store_list(live.store, "*.ldtk", compare_sample, &count);
    assert_true(count >= 30);
    const LtTilemap apart = lt_load_tilemap(live.scope, "SeparateLevelFiles.ldtk");
    assert_int_equal(lt_tilemap_value(apart, 0, (LtCell){6, 4}), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_has_its_layers_from_the_bottom_up_each_on_its_own_grid),
        cmocka_unit_test(an_entity_has_its_fields_as_properties),
        cmocka_unit_test(a_level_leads_to_the_others),
        cmocka_unit_test(levels_may_lie_in_several_worlds_and_in_files_of_their_own),
        cmocka_unit_test(stacked_and_half_placed_tiles_lie_by_their_pixels_in_order),
        cmocka_unit_test(spacing_and_padding_hold_when_the_image_is_not_a_whole_number_of_tiles),
        cmocka_unit_test(a_layer_with_parallax_is_scaled_and_moved_as_in_the_editor),
        cmocka_unit_test(what_cannot_be_drawn_is_named_and_the_rest_loads),
        cmocka_unit_test(each_level_of_the_editors_samples_is_drawn_as_its_file_says),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
