/* Reading Tiled's files, and asking what is in them. */
#include "live_store.h"
#include "map_files.h"

#include "types/linked.h"

static LtTilemap load(const char *name, const char *text) {
    put("tiles.png", plain_tileset_png());
    put_text(name, text);
    return lt_load_tilemap(live.scope, name);
}

static LtTilemap load_cleanly(const char *name, const char *text) {
    const LtTilemap map = load(name, text);
    assert_string_equal(live.reports.all, "");
    return map;
}

static void check_properties(LtProperties properties) {
    assert_string_equal(lt_property_text(properties, "title", ""), "Caf\xC3\xA9 & bar");
    assert_string_equal(lt_property_text(properties, "poem", ""), "two\nlines");
    assert_string_equal(lt_property_text(properties, "lives", "no text"), "no text");
    assert_true(lt_property_number(properties, "lives", 0) == -3 &&
                lt_property_number(properties, "gravity", 0) == 9.5);
    assert_true(lt_property_number(properties, "dark", 0) == 1 && lt_property_number(properties, "boss", 0) == 4);
    assert_true(lt_property_number(properties, "title", 8) == 8 && lt_property_number(properties, "none", 9) == 9);
    assert_color(lt_property(properties, "fog").color, ((Color){255, 0, 16, 128}));
    assert_int_equal(lt_property(properties, "sky").kind, LT_PROPERTY_FILE);
    assert_string_equal(lt_property(properties, "sky").text, "tiles.png");
    const LtProperty loot = lt_property(properties, "loot"), waves = lt_property(properties, "waves");
    assert_string_equal(loot.type_name, "Loot");
    assert_int_equal(lt_property(loot.members, "gold").kind, LT_PROPERTY_INT);
    assert_true(lt_property_number(loot.members, "gold", 0) == 7);
    assert_int_equal(waves.members.count, 2);
    assert_string_equal(waves.members.items[1].text, "bat");
}

static void check_objects(LtTilemap map) {
    const LtMapObject door = lt_tilemap_object(map, "door"), sign = lt_tilemap_object(map, "sign");
    assert_string_equal(door.class_name, "exit");
    assert_box(door.bounds, -1, 2, 2, 4);
    assert_int_equal(door.layer, lt_tilemap_layer(map, "things"));
    assert_int_equal(lt_tilemap_object(map, "pond").shape, LT_SHAPE_ELLIPSE);
    assert_int_equal(lt_tilemap_object(map, "path").shape, LT_SHAPE_POLYLINE);
    assert_true(lt_tilemap_object(map, "pill").shape == LT_SHAPE_CAPSULE &&
                lt_tilemap_object(map, "pill").opacity == 0.25);
    assert_string_equal(lt_tilemap_object(map, "spawn").class_name, "start");
    assert_box(lt_tilemap_object(map, "spawn").bounds, 5.5, 6, 0, 0);
    assert_int_equal(lt_tilemap_object_with_id(map, 4).point_count, 3);
    assert_point(lt_tilemap_object_with_id(map, 4).points[2], 10, 8.5);
    assert_string_equal(sign.text->text, "Hi");
    assert_true(sign.text->bold && sign.text->alignment.x == 1 && sign.text->size_pixels == 16);
    assert_int_equal(lt_tilemap_object(map, "nobody").shape, LT_SHAPE_NONE);

    const LtMapObject crate = lt_tilemap_object(map, "crate");
    assert_box(crate.bounds, 8, 8, 16, 8);
    assert_string_equal(crate.class_name, "wall");
    assert_true(lt_property_number(crate.properties, "hard", 0) == 1);
    assert_box(lt_tile_shape_bounds(lt_tilemap_object_tile(map, crate), 0), 10, 10, 6, 4);
    assert_false(lt_tilemap_object_tile(map, door).exists);
}

static void check_rich_map(LtTilemap map) {
    assert_true(map.width_pixels == 16 && map.height_pixels == 16 && map.layer_count == 4);
    assert_string_equal(map.class_name, "cave");
    assert_color(map.background, ((Color){16, 32, 48, 255}));
    assert_true(map.layers[1].kind == LT_LAYER_GROUP && map.layers[1].end == 4 && map.layers[3].parent == 1);
    assert_true(map.layers[3].opacity == 0.5 && map.layers[3].object_count == 8 && !map.layers[2].visible);
    check_properties(map.properties);
    check_objects(map);

    const int ground = lt_tilemap_layer(map, "ground");
    const LtTile wall = lt_tilemap_tile_at(map, ground, (Vector2){15.9F, 0});
    assert_true(wall.exists && wall.id == 1 && wall.cell.column == 1 && wall.shape_count == 1);
    assert_string_equal(wall.class_name, "wall");
    assert_string_equal(wall.tileset->name, "t");
    assert_box(lt_tile_shape_bounds(wall, 0), 9, 2, 3, 4);
    assert_box(lt_tile_shape_bounds(lt_tilemap_tile(map, ground, (LtCell){1, 1}), 0), 12, 10, 3, 4); /* flipped */
    assert_false(lt_tilemap_tile_at(map, ground, (Vector2){-0.1F, 0}).exists);
    assert_false(lt_tilemap_tile(map, ground, (LtCell){INT32_MIN, INT32_MAX}).exists);
    assert_false(lt_tilemap_tile(map, lt_tilemap_layer(map, "sky"), (LtCell){0}).exists);
}

TEST(tmx_and_json_give_the_same_layers_objects_and_properties) {
    check_rich_map(load_cleanly("rich.tmx", rich_tmx));
    check_rich_map(load_cleanly("rich.tmj", rich_tiled_json));
}

TEST(a_map_reads_the_same_however_a_text_editor_saved_it) {
    check_rich_map(load_cleanly("mark.tmx", format("\xEF\xBB\xBF\r\n%s\n\n", rich_tmx)));
    check_rich_map(load_cleanly("latin.tmx", replaced(replaced(rich_tmx, "UTF-8", "ISO-8859-1"), "\xC3\xA9", "\xE9")));
    check_rich_map(load_cleanly("old.tmx", replaced(rich_tmx, "<map ", "<!DOCTYPE map SYSTEM 'map.dtd'><map ")));
    put_utf16("wide.tmx", replaced(replaced(rich_tmx, "UTF-8", "UTF-16"), "\xC3\xA9", "&#233;"));
    check_rich_map(lt_load_tilemap(live.scope, "wide.tmx"));
}

static const char *base64_data(const char *compression, const char *text) {
    return format("<data encoding='base64' compression='%s'>\n  %s\n</data>", compression, text);
}

static const char *map_with_data(const char *data) {
    return tmx(2, 2, "", format(TILESET "\n<layer name='L' width='2' height='2'>\n%s</layer>", data));
}

TEST(every_encoding_and_compression_gives_the_same_cells) {
    const char *const forms[] = {
        "<data encoding='csv'>\r\n1,0,\r\n16,2147483650\r\n</data>",
        "<data><tile gid='1'/>\n<tile/><tile gid='16'></tile><tile gid='2147483650'/></data>",
        base64_data("", "AQAAAAAAAAAQAAAAAgAAgA=="),
        base64_data("zlib", ZLIB_CELLS),
        base64_data("gzip", GZIP_CELLS),
        base64_data("zstd", ZSTD_CELLS),
    };
    for (size_t i = 0; i < LT_COUNT(forms); i++) {
        const LtTilemap map = load_cleanly(format("%zu.tmx", i), map_with_data(forms[i]));
        assert_int_equal(lt_tilemap_tile(map, 0, (LtCell){0, 0}).id, 0);
        assert_false(lt_tilemap_tile(map, 0, (LtCell){1, 0}).exists);
        assert_int_equal(lt_tilemap_tile(map, 0, (LtCell){0, 1}).id, 15);
        assert_point(lt_tilemap_tile(map, 0, (LtCell){1, 1}).corners[0], 16, 8);
    }
}

TEST(old_json_has_its_properties_and_tiles_in_objects) {
    const LtTilemap map = load_cleanly(
        "old.json",
        "{\"width\":1,\"height\":1,\"tilewidth\":8,\"tileheight\":8,\"orientation\":\"orthogonal\","
        "\"properties\":{\"fog\":\"#ff0000\"},\"propertytypes\":{\"fog\":\"color\"},\"tilesets\":[{\"firstgid\":1,"
        "\"tilewidth\":8,\"tileheight\":8,\"image\":\"tiles.png\",\"tiles\":{\"1\":{\"type\":\"wall\"}},"
        "\"tileproperties\":{\"1\":{\"cost\":2}},\"tilepropertytypes\":{\"1\":{\"cost\":\"float\"}}}],"
        "\"layers\":[{\"type\":\"tilelayer\",\"encoding\":\"base64\",\"data\":\"AgAAAA==\"}]}");
    assert_color(lt_property(map.properties, "fog").color, PURE_RED);
    const LtTile tile = lt_tilemap_tile(map, 0, (LtCell){0});
    assert_string_equal(tile.class_name, "wall");
    assert_int_equal(lt_property(tile.properties, "cost").kind, LT_PROPERTY_FLOAT);
}

static void put_template_files(void) {
    put("art/tiles.png", plain_tileset_png());
    put_text("art/set.tsx", "<tileset " TILESET_BODY "<tile id='2' class='plant'><properties>"
                            "<property name='a' value='tile'/><property name='b' value='tile'/>"
                            "<property name='c' value='tile'/></properties></tile></tileset>");
    put_text("things/bush.tx", "<template><tileset firstgid='1' source='../art/set.tsx'/>"
                               "<object name='bush' gid='3' width='8' height='16'><properties>"
                               "<property name='a' value='template'/><property name='b' value='template'/>"
                               "<property name='seed' type='file' value='slope.tj'/></properties></object></template>");
    put_text("things/slope.tj", "{\"type\":\"template\",\"object\":{\"name\":\"slope\",\"polygon\":"
                                "[{\"x\":0,\"y\":0},{\"x\":4,\"y\":2}]}}");
    put_text("maps/garden.tmx",
             tmx(4, 4, "",
                 "<tileset firstgid='50' source='..\\art\\set.tsx'/><objectgroup>"
                 "<object id='1' template='../things/bush.tx' x='8' y='16'><properties>"
                 "<property name='a' value='own'/></properties></object>"
                 "<object id='2' template='../things/bush.tx' name='tree' gid='55' width='4' x='0' y='16'/>"
                 "<object id='3' template='../things/slope.tj' x='1' y='1'/></objectgroup>"));
}

TEST(an_object_takes_what_it_lacks_from_its_template_and_then_its_tile) {
    put_template_files();
    const LtTilemap map = lt_load_tilemap(live.scope, "maps/garden.tmx");
    assert_string_equal(live.reports.all, "");
    const LtMapObject bush = lt_tilemap_object(map, "bush"), tree = lt_tilemap_object(map, "tree");
    assert_string_equal(lt_property(bush.properties, "a").text, "own");
    assert_string_equal(lt_property(bush.properties, "b").text, "template");
    assert_string_equal(lt_property(bush.properties, "c").text, "tile");
    assert_string_equal(lt_property(bush.properties, "seed").text, "things/slope.tj");
    assert_string_equal(bush.class_name, "plant");
    assert_box(bush.bounds, 8, 0, 8, 16);
    assert_int_equal(lt_tilemap_object_tile(map, tree).id, 5);
    assert_box(tree.bounds, 0, 0, 4, 16);
    assert_int_equal(lt_property(tree.properties, "c").kind, LT_PROPERTY_NONE);
    assert_box(lt_tilemap_object(map, "slope").bounds, 1, 1, 4, 2);
}

static void check_cells_and_pixels(LtTilemap map) {
    for (int i = 0; i < 81; i++) {
        const LtCell cell = {i % 9 - 4, i / 9 - 4};
        const Rectangle box = lt_tilemap_cell_bounds(map, 0, cell);
        /* The centre, and nearly to each side. */
        static const Vector2 points[] = {{0.5F, 0.5F}, {0.1F, 0.5F}, {0.9F, 0.5F}, {0.5F, 0.1F}, {0.5F, 0.9F}};
        for (size_t p = 0; p < LT_COUNT(points); p++) {
            const Vector2 point = {box.x + box.width * points[p].x, box.y + box.height * points[p].y};
            const LtCell found = lt_tilemap_cell_at(map, 0, point);
            assert_memory_equal(&found, &cell, sizeof cell);
        }
        const bool is_inside = cell.column >= 0 && cell.column < 3 && cell.row >= 0 && cell.row < 2;
        assert_int_equal(lt_tilemap_tile(map, 0, cell).id, is_inside ? cell.row * 3 + cell.column : -1);
    }
}

TEST(cells_and_pixels_convert_both_ways_on_every_grid) {
    static const struct {
        const char *attributes;
        Vector2 second_cell; /* the top left of the box around cell (1, 1) */
        LtCell at_corner;    /* the cell just inside that corner */
    } grids[] = {
        {"renderorder='left-up'", {19, 8}, {1, 1}},
        {"orientation='isometric'", {11, 8}, {0, 1}},
        {"orientation='staggered' staggeraxis='y' staggerindex='odd'", {27, 4}, {1, 0}},
        {"orientation='staggered' staggeraxis='x' staggerindex='even'", {11, 8}, {0, 0}},
        {"orientation='hexagonal' hexsidelength='4' staggeraxis='y' staggerindex='even'", {19, 6}, {0, 0}},
        {"orientation='hexagonal' hexsidelength='8' staggeraxis='x' staggerindex='odd'", {15, 12}, {0, 1}},
        {"orientation='oblique' skewx='2'", {21, 8}, {1, 1}},
    };
    for (size_t i = 0; i < LT_COUNT(grids); i++) {
        const char *text = tmx(3, 2, format("tilewidth='16' tileheight='8' %s", grids[i].attributes),
                               format(TILESET "%s", csv_layer("offsetx='3'", "1,2,3,4,5,6")));
        const LtTilemap map = load_cleanly(format("%zu.tmx", i), text);
        check_cells_and_pixels(map);
        const Rectangle box = lt_tilemap_cell_bounds(map, 0, (LtCell){1, 1});
        assert_point(box, grids[i].second_cell.x, grids[i].second_cell.y);
        const LtCell found = lt_tilemap_cell_at(map, 0, (Vector2){box.x + 0.5F, box.y + 0.5F});
        assert_memory_equal(&found, &grids[i].at_corner, sizeof found);
    }
}

TEST(an_isometric_rectangle_is_a_diamond) {
    const LtTilemap map =
        load_cleanly("a.tmx", tmx(4, 4, "orientation='isometric' tilewidth='16' tileheight='8'",
                                  "<objectgroup><object x='8' y='0' width='8' height='8'/></objectgroup>"));
    const Rectangle cell = lt_tilemap_cell_bounds(map, -1, (LtCell){1, 0});
    assert_box(cell, 32, 4, 16, 8);
    assert_box(map.objects[0].bounds, 32, 4, 16, 8);
    assert_point(map.objects[0].points[1], 48, 8);
}

TEST(an_infinite_map_takes_memory_only_for_its_chunks) {
    const LtTilemap map = load_cleanly(
        "far.tmx",
        tmx(4, 4, "infinite='1'",
            TILESET "<layer><data encoding='csv'><chunk x='500000' y='500000' width='2' height='1'>3,4</chunk>"
                    "<chunk x='-16' y='-32' width='2' height='1'>1,2</chunk></data></layer>"
                    "<layer><data encoding='csv'/></layer>"));
    assert_true(map.layers[0].first_cell.column == -16 && map.layers[0].rows == 500048);
    assert_int_equal(lt_tilemap_tile_at(map, 0, (Vector2){8, 0}).id, 1);
    assert_int_equal(lt_tilemap_tile(map, 0, (LtCell){500000, 500000}).id, 2);
    assert_in_range(lt_store_stats(live.store).resident_bytes, 1, 20000);
    UnloadImage(map_picture(map, 8, 8, (Camera2D){.zoom = 1e-6F}, NULL)); /* all of it, without visiting each cell */
}

/* ---- Faults ---- */

static void refused(const char *text, LtStatus status, const char *part) {
    static int count;
    const char *name = format("bad%d.tmx", ++count);
    assert_int_equal(load(name, text).layer_count, 0);
    assert_contains(lt_asset_error(live.scope, lt_tilemap_id(live.store, name)), part);
    assert_int_equal(lt_asset_status(live.scope, lt_tilemap_id(live.store, name)), status);
    assert_contains(live.reports.last, name);
}

TEST(a_fault_is_reported_with_its_file_its_line_and_its_cause) {
    refused(map_with_data("<data encoding='csv'>1,2,3</data>"), LT_BAD_DATA, "5:1: the layer 'L': it has 3 cells, but");
    refused(map_with_data("<data encoding='csv'>1,2,x,4</data>"), LT_BAD_DATA, "cell 3 is not a whole number");
    refused(map_with_data("<data encoding='csv'>1,2,4294967296,4</data>"), LT_BAD_DATA, "cell 3 is not");
    refused(map_with_data(base64_data("", "AQ*A")), LT_BAD_DATA, "not base64");
    refused(map_with_data(base64_data("zstd", ZLIB_CELLS)), LT_BAD_DATA, "its zstd data is damaged");
    refused(map_with_data(base64_data("lzma", ZLIB_CELLS)), LT_UNSUPPORTED, "the compression 'lzma'");
    refused(replaced(map_with_data(base64_data("zstd", ZSTD_CELLS)), "L' width='2'", "L' width='1'"), LT_BAD_DATA,
            "more cells than the 2");
    refused(replaced(rich_tmx, "9.5", "9,5"), LT_BAD_DATA, "4:2: 'value' must be a number, not '9,5'");
    refused(replaced(rich_tmx, "tilewidth='8' ", ""), LT_BAD_DATA, "2:1: 'tilewidth' is missing");
    refused(replaced(rich_tmx, "4,-3", "4;-3"), LT_BAD_DATA, "point 2 must be two numbers");
    refused(replaced(rich_tmx, "</group>", "</layer>"), LT_BAD_DATA, "27:17: this is not valid XML: mismatched tag");
    refused(replaced(rich_tiled_json, "[1,2,3,", "[1,2.5,3,"), LT_BAD_DATA, "13:68: the layer 'ground': cell 2");
    refused(replaced(rich_tiled_json, "\"x\":5.5", "\"x\":[]"), LT_BAD_DATA, "19:2: 'x' must be a number");
    refused(format("// mine\n%s", rich_tiled_json), LT_BAD_DATA, "1:1: this is not valid JSON");
    refused("<tileset " TILESET_BODY "</tileset>", LT_BAD_DATA, "this is a Tiled tileset, not a map");
    refused("{\"frames\": []}", LT_BAD_DATA, "not a map from Tiled or a project from LDtk");
    refused(tmx(1, 1, "", "<tileset firstgid='1' source='gone.tsx'/>"), LT_NOT_FOUND, "3:1: the tileset 'gone.tsx'");
    put_text("bad.tsx", "<tileset\ntilewidth='8' tileheight='8'>\n<tile id='-1'/></tileset>");
    refused(tmx(1, 1, "", "<tileset firstgid='1' source='bad.tsx'/>"), LT_BAD_DATA, "'bad.tsx': 3:1: 'id' must be");

    put_text("loop.tsx",
             "<tileset><tile id='0'><objectgroup><object template='loop.tx'/></objectgroup></tile></tileset>");
    put_text("loop.tx", "<template><tileset firstgid='1' source='loop.tsx'/><object gid='1'/></template>");
    refused(tmx(1, 1, "", "<tileset firstgid='1' source='loop.tsx'/>"), LT_BAD_DATA,
            "collision shape cannot be a tile");

    expect_accidents_refused(&lt_tilemap_type, "tmx");
    expect_cuts_refused(&lt_tilemap_type, bytes_of(rich_tmx), strlen(rich_tmx) - 3);
    expect_cuts_refused(&lt_tilemap_type, bytes_of(rich_tiled_json), strlen(rich_tiled_json) - 3);
}

TEST(xml_never_reads_an_outside_entity) {
    const char *secret = write_text(live.folder, "secret.dtd", "<!ENTITY word 'hidden'>");
    const char *text = replaced(rich_tmx, "two\nlines", "&word;");
    refused(replaced(text, "<map ", format("<!DOCTYPE map [<!ENTITY word SYSTEM '%s'>]><map ", secret)), LT_BAD_DATA,
            "may not declare entities");
    refused(replaced(text, "<map ", format("<!DOCTYPE map SYSTEM '%s'><map ", secret)), LT_BAD_DATA,
            "the entity '&word;' is not known");
}

TEST(input_past_a_limit_is_refused) {
    refused(tmx(100000, 100000, "", csv_layer("", "1")), LT_TOO_LARGE, "raise limits.map_cells");
    refused(tmx(1, 1, "", "<tileset firstgid='1'><tile id='200000000'/></tileset>"), LT_TOO_LARGE, "limits.map_cells");
    refused(tmx(16000000, 1, "tilewidth='999' tileheight='1'", ""), LT_TOO_LARGE, "pixels across");
    const char *groups = "";
    for (int i = 0; i < 64; i++) groups = format("<group>%s</group>", groups);
    refused(tmx(1, 1, "", groups), LT_TOO_LARGE, "nests deeper than 64");

    open_live(live.folder, (LtStoreDesc){.limits.map_cells = 1024});
    const char *zeros = "0";
    for (int i = 0; i < 10; i++) zeros = format("%s,%s", zeros, zeros);
    assert_int_equal(load_cleanly("most.tmx", tmx(32, 32, "", csv_layer("", zeros))).layer_count, 1);
    refused(tmx(32, 32, "", format("%s%s", csv_layer("", zeros), csv_layer("", zeros))), LT_TOO_LARGE,
            "over 1024 cells");
}

TEST(what_is_not_supported_is_named_and_the_rest_loads) {
    static const char *const cases[][3] = {
        {"<layer name='ground'", "<layer mode='overlay' name='ground'",
         "15:1: the blend mode 'overlay' is not supported"},
        {"orthogonal", "spherical", "the orientation 'spherical' is not supported"},
        {"<layer ", "<meshlayer/><layer ", "a layer of the kind 'meshlayer'"},
        {"<layer ", "<tileset firstgid='900' source=':/automap-tiles.tsx'/><layer ", "is built into Tiled"},
        {"type='color'", "type='curve'", "the type 'curve' is not supported"},
        {"0'><image source='tiles.png'/>", "0'><image format='png'><data>AA</data></image>", "an embedded image"},
        {"1,2,\n", "17,2,\n", "tile 16 of 'tiles.png', which has only 16 tiles"},
    };
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        const LtTilemap map = load(format("%zu.tmx", i), replaced(rich_tmx, cases[i][0], cases[i][1]));
        assert_contains(live.reports.last, cases[i][2]);
        assert_int_equal(live.reports.of_kind[LT_REPORT_WARNING], i + 1);
        assert_int_equal(lt_tilemap_tile(map, 0, (LtCell){1, 0}).id, 1);
    }
    assert_int_equal(live.reports.of_kind[LT_REPORT_FAILURE], 0);
}

TEST(a_map_whose_image_is_missing_still_has_its_collisions) {
    put_text("a.tmx", replaced(rich_tmx, "><image source='tiles.png'/>\n", "><image source='gone.png'/>"));
    put("tiles.png", plain_tileset_png());
    const LtTilemap map = lt_load_tilemap(live.scope, "a.tmx");
    assert_contains(live.reports.all, "gone.png");
    assert_box(lt_tile_shape_bounds(lt_tilemap_tile(map, 0, (LtCell){1, 0}), 0), 9, 2, 3, 4);
}

TEST(the_placeholder_and_a_zeroed_map_answer_every_question) {
    const LtTilemap maps[] = {lt_load_tilemap(live.scope, "gone.tmx"), {0}};
    for (size_t i = 0; i < LT_COUNT(maps); i++) {
        assert_int_equal(lt_tilemap_layer(maps[i], "ground"), -1);
        assert_string_equal(lt_tilemap_object(maps[i], "spawn").name, "");
        assert_string_equal(lt_tilemap_tile_at(maps[i], 0, (Vector2){1, 1}).tileset->name, "");
        assert_int_equal(lt_tilemap_value_at(maps[i], 0, (Vector2){1, 1}), 0);
        assert_false(lt_tilemap_object_tile(maps[i], (LtMapObject){0}).exists);
        Image picture = map_picture(maps[i], 32, 32, (Camera2D){.zoom = 1}, NULL);
        Image empty = GenImageColor(32, 32, MAP_BACKGROUND);
        assert_int_equal(count_differences(picture, empty, 0) > 0, i == 0);
        UnloadImage(picture);
        UnloadImage(empty);
    }
}

TEST(each_allocation_may_fail) {
    put_template_files();
    load("rich.tmx",
         replaced(rich_tmx, "<data encoding='csv'>1,2,\n3,2147483650</data>", base64_data("zstd", ZSTD_CELLS)));
    put_text("rich.tmj", rich_tiled_json);
    put_text("rich.ldtk", rich_ldtk);
    static const char *const names[] = {"rich.tmx", "rich.tmj", "rich.ldtk", "maps/garden.tmx"};
    for (size_t i = 0; i < LT_COUNT(names); i++) fail_each_allocation(&lt_tilemap_type, names[i]);
}

/* ---- In the store ---- */

static Color first_pixel(LtTilemapId id) {
    Image picture = whole_picture(lt_tilemap(live.scope, id), NULL);
    const Color color = GetImageColor(picture, 3, 3);
    UnloadImage(picture);
    return color;
}

#define after_reload(id, ...)                                                    \
    do {                                                                         \
        const uint32_t revision = lt_asset_revision(live.scope, id);             \
        __VA_ARGS__;                                                             \
        update_until(live.store, lt_asset_revision(live.scope, id) != revision); \
    } while (0)

TEST(saving_the_map_its_tileset_or_its_image_reloads_it) {
    open_live(live.folder, (LtStoreDesc){.hot_reload = true});
    const char *text = tmx(1, 1, "", format("<tileset firstgid='1' source='set.tsx'/>%s", csv_layer("", "1")));
    put_text("set.tsx", "<tileset " TILESET_BODY "</tileset>");
    const LtTilemap kept = load_cleanly("a.tmx", text);
    const LtTilemapId id = lt_tilemap_id(live.store, "a.tmx");
    assert_color(first_pixel(id), tile_color(0));

    after_reload(id, put_text("a.tmx", replaced(text, ">1<", "> 2 <")));
    assert_color(first_pixel(id), tile_color(1));
    after_reload(id, put_text("set.tsx", "<tileset margin='8' " TILESET_BODY "</tileset>"));
    assert_color(first_pixel(id), tile_color(6));
    after_reload(id, write_png(live.folder, "tiles.png", 40, 40, PURE_BLUE));
    assert_color(first_pixel(id), PURE_BLUE);
    assert_int_equal(lt_tilemap_tile(kept, 0, (LtCell){0}).id, 0);

    put_text("a.tmx", "<map");
    update_until(live.store, live.reports.count > 0);
    assert_color(first_pixel(id), PURE_BLUE);
}

TEST(maps_share_an_image_which_goes_with_the_last) {
    const int before = count_gl_textures();
    load_cleanly("a.tmx", tmx(1, 1, "", TILESET));
    load_cleanly("b.ldtk", ldtk(ldtk_tile_layer("", "{\"px\":[0,0],\"src\":[0,0]}")));
    assert_int_equal(count_gl_textures(), before + 1);

    const LtBuiltIn *built_in = lt_linked_named(live.store, "tilemap");
    require(built_in);
    assert_int_equal(built_in->preview(lt_load_asset(live.scope, &lt_tilemap_type, "a.tmx"))->width, 40);

    lt_release(live.scope, lt_tilemap_id(live.store, "a.tmx"));
    lt_release(live.scope, lt_tilemap_id(live.store, "b.ldtk"));
    update_until(live.store, lt_store_stats(live.store).resident_assets == 0);
    update_until(live.store, count_gl_textures() == before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tmx_and_json_give_the_same_layers_objects_and_properties),
        cmocka_unit_test(a_map_reads_the_same_however_a_text_editor_saved_it),
        cmocka_unit_test(every_encoding_and_compression_gives_the_same_cells),
        cmocka_unit_test(old_json_has_its_properties_and_tiles_in_objects),
        cmocka_unit_test(an_object_takes_what_it_lacks_from_its_template_and_then_its_tile),
        cmocka_unit_test(cells_and_pixels_convert_both_ways_on_every_grid),
        cmocka_unit_test(an_isometric_rectangle_is_a_diamond),
        cmocka_unit_test(an_infinite_map_takes_memory_only_for_its_chunks),
        cmocka_unit_test(a_fault_is_reported_with_its_file_its_line_and_its_cause),
        cmocka_unit_test(xml_never_reads_an_outside_entity),
        cmocka_unit_test(input_past_a_limit_is_refused),
        cmocka_unit_test(what_is_not_supported_is_named_and_the_rest_loads),
        cmocka_unit_test(a_map_whose_image_is_missing_still_has_its_collisions),
        cmocka_unit_test(the_placeholder_and_a_zeroed_map_answer_every_question),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(saving_the_map_its_tileset_or_its_image_reloads_it),
        cmocka_unit_test(maps_share_an_image_which_goes_with_the_last),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
