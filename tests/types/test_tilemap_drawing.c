/* What a map looks like through a camera. */
#include "live_store.h"
#include "map_files.h"

#include <rlgl.h>

static const Camera2D still = {.zoom = 1};

static LtTilemap load(const char *text) {
    static int count;
    const char *name = format("%d.tmx", ++count);
    if (!file_exists(format("%s/tiles.png", live.folder))) put("tiles.png", plain_tileset_png());
    put_text(name, text);
    const LtTilemap map = lt_load_tilemap(live.scope, name);
    assert_string_equal(live.reports.all, "");
    return map;
}

static const char *filled(int count, const char *cell) {
    LtBuffer text = {0};
    for (int i = 0; i < count; i++) lt_buffer_printf(&text, "%s%s", i ? "," : "", cell);
    return (const char *)keep_bytes(&text).data;
}

static Color pixel_of(Image picture, int x, int y) {
    const Color color = GetImageColor(picture, x, y);
    UnloadImage(picture);
    return color;
}

/* The map has one tile everywhere, and its neighbours in the tileset have other colours. */
static void expect_no_lines(LtTilemap map, Color color) {
    static const float zooms[] = {0.13F, 0.5F, 0.77F, 1, 1.01F, 1.5F, 2, 2.37F, 3, 7.3F, 31.7F};
    Image plain = GenImageColor(40, 40, color);
    for (size_t i = 0; i < 3 * LT_COUNT(zooms); i++) {
        const float shift = i % 3 == 0 ? 0.5F : (float)i * 0.137F;
        const Camera2D camera = {{20, 20}, {256 + shift, 256 - shift / 3}, i % 3 == 2 ? 17 : 0, zooms[i / 3]};
        Image picture = map_picture(map, 40, 40, camera, NULL);
        if (count_differences(picture, plain, 0) > 0) fail_msg("lines at a zoom of %g, in round %zu", camera.zoom, i);
        UnloadImage(picture);
    }
    UnloadImage(plain);
}

TEST(there_are_no_lines_between_tiles_at_any_zoom_with_any_filter) {
    put_text("lantern.toml", "[[asset]]\nmatch = 'tiles.png'\nmipmaps = true\n");
    open_live(live.folder, (LtStoreDesc){0});
    LtBuffer tiles = {0};
    for (int i = 0; i < 64 * 64; i++)
        lt_buffer_printf(&tiles, "%s{\"px\":[%d,%d],\"src\":[8,8],\"f\":%d}", i ? "," : "", i % 64 * 8, i / 64 * 8,
                         i % 4);
    const LtTilemap maps[] = {
        load(tmx(64, 64, "", format(TILESET "%s", csv_layer("offsetx='0.3'", filled(64 * 32, "6,2684354566"))))),
        load(ldtk(ldtk_tile_layer("", (const char *)keep_bytes(&tiles).data))),
    };
    for (LtFilter filter = LT_FILTER_POINT; filter <= LT_FILTER_TRILINEAR; filter++) {
        lt_texture_set_filtering(live.store, filter, 1);
        for (size_t i = 0; i < LT_COUNT(maps); i++) expect_no_lines(maps[i], tile_color(5));
    }
}

TEST(nor_between_tiles_that_are_parts_of_an_image) {
    const char *tileset = "<tileset firstgid='1'><tile id='0' x='8' y='8' width='8' height='8'>"
                          "<image source='tiles.png'/></tile></tileset>";
    const LtTilemap map = load(tmx(64, 64, "", format("%s%s", tileset, csv_layer("", filled(64 * 64, "1")))));
    expect_no_lines(map, tile_color(5));
    lt_texture_set_filtering(live.store, LT_FILTER_BILINEAR, 1);
    expect_no_lines(map, tile_color(5));
}

TEST(bilinear_filtering_blurs_nothing_at_whole_pixels) {
    put("tiles.png", tileset_png((TilesetShape){4, 4, 8, 8, .marked = true}));
    const LtTilemap map = load(tmx(2, 1, "", format(TILESET "%s", csv_layer("", "1,7"))));
    Image sharp = whole_picture(map, NULL);
    lt_texture_set_filtering(live.store, LT_FILTER_BILINEAR, 1);
    Image smooth = whole_picture(map, NULL);
    assert_int_equal(count_differences(sharp, smooth, 1), 0);
    UnloadImage(sharp);
    UnloadImage(smooth);
}

/* ---- Culling ---- */

typedef struct Census {
    LtTilemap map;
    int count;
    float lowest_foot;
    bool is_in_order;
} Census;

static void count_tile(const LtTile *tile, void *user) {
    Census *census = user;
    census->is_in_order = census->is_in_order && (census->count == 0 || tile->foot.y >= census->lowest_foot);
    census->lowest_foot = tile->foot.y;
    census->count++;
}

static void take_census(const void *what) {
    Census *census = (Census *)what;
    census->is_in_order = true;
    lt_tilemap_visit(census->map, 0, (Vector2){0}, NULL, count_tile, census);
}

/* As when a game's coordinates are drawn at a window's larger resolution, within a transform of the game's own. */
static void take_scaled_census(const void *what) {
    rlMatrixMode(RL_PROJECTION);
    rlLoadIdentity();
    rlOrtho(0, 16, 8, 0, 0, 1);
    rlMatrixMode(RL_MODELVIEW);
    rlPushMatrix();
    rlScalef(0.5F, 0.5F, 1);
    take_census(what);
    rlPopMatrix();
}

static int count_in_view(LtTilemap map, Camera2D camera, void (*take)(const void *)) {
    Census census = {map};
    UnloadImage(draw_picture(64, 32, BLACK, camera, take, &census));
    assert_true(census.is_in_order);
    return census.count;
}

TEST(only_the_tiles_in_view_are_drawn) {
    const LtTilemap map = load(tmx(200, 200, "", format(TILESET "%s", csv_layer("", filled(200 * 200, "1")))));
    assert_int_equal(count_in_view(map, (Camera2D){.target = {804, 804}, .zoom = 1}, take_census), 9 * 5);
    assert_int_equal(count_in_view(map, (Camera2D){.target = {801, 801}, .zoom = 4}, take_census), 3 * 2);
    assert_int_equal(count_in_view(map, (Camera2D){.target = {-900, 0}, .zoom = 1}, take_census), 0);
    assert_int_equal(count_in_view(map, (Camera2D){.target = {401, 401}, .zoom = 1}, take_scaled_census), 5 * 3);
}

static void expect_crops_match(LtTilemap map) {
    enum { ZOOM = 2, SIDE = 24, BORDER = 40 };
    const int width = (map.width_pixels + 2 * BORDER) * ZOOM, height = (map.height_pixels + 2 * BORDER) * ZOOM;
    Image whole = map_picture(map, width, height, (Camera2D){.target = {-BORDER, -BORDER}, .zoom = ZOOM}, NULL);
    for (int i = 0; i < 60; i++) {
        const int x = i * 37 % ((width - SIDE) / ZOOM), y = i * 23 % ((height - SIDE) / ZOOM);
        const Camera2D camera = {.target = {(float)(x - BORDER), (float)(y - BORDER)}, .zoom = ZOOM};
        Image seen = map_picture(map, SIDE, SIDE, camera, NULL);
        Image crop = ImageFromImage(whole, (Rectangle){(float)x * ZOOM, (float)y * ZOOM, SIDE, SIDE});
        assert_int_equal(count_differences(seen, crop, 0), 0);
        UnloadImage(seen);
        UnloadImage(crop);
    }
    UnloadImage(whole);
}

TEST(tall_and_offset_tiles_at_the_edge_of_the_view_are_drawn) {
    static const char *const grids[] = {
        "renderorder='left-up'",
        "orientation='isometric'",
        "orientation='staggered' staggeraxis='x'",
        "orientation='oblique' skewx='-4' skewy='6'",
    };
    put("tall.png", tileset_png((TilesetShape){4, 1, 14, 40}));
    const char *content = format("<tileset firstgid='1' tilewidth='14' tileheight='40'><tileoffset x='-19' y='23'/>"
                                 "<image source='tall.png'/></tileset>%s<objectgroup><object gid='2' x='9' y='9' "
                                 "rotation='90'/></objectgroup>",
                                 csv_layer("offsety='-5'", filled(9, "1,0,0,536870914,0,0,3,0,0")));
    for (size_t i = 0; i < LT_COUNT(grids); i++) expect_crops_match(load(tmx(9, 9, grids[i], content)));
}

static void draw_in_3d(const void *map) {
    BeginMode3D((Camera3D){{32, 0, -6}, {32, 100, 0}, {0, 0, -1}, 60, CAMERA_PERSPECTIVE});
    lt_tilemap_draw(*(const LtTilemap *)map, (Vector2){0}, NULL, WHITE);
    EndMode3D();
}

TEST(a_camera_that_sees_the_horizon_sees_the_map) {
    const LtTilemap map = load(tmx(8, 8, "", format(TILESET "%s", csv_layer("", filled(64, "3")))));
    assert_color(pixel_of(draw_picture(32, 32, BLACK, still, draw_in_3d, &map), 16, 28), tile_color(2));
}

/* ---- Actors ---- */

typedef struct Actor {
    LtTilemap map;
    Vector2 foot;
    bool is_drawn;
} Actor;

static void draw_with_actor(const LtTile *tile, void *user) {
    Actor *actor = user;
    if (!actor->is_drawn && tile->foot.y > actor->foot.y) {
        DrawRectangle((int)actor->foot.x - 2, (int)actor->foot.y - 20, 4, 20, PURE_RED);
        actor->is_drawn = true;
    }
    lt_tile_draw(*tile, WHITE);
}

static void draw_scene(const void *what) {
    Actor actor = *(const Actor *)what;
    lt_tilemap_visit(actor.map, 0, (Vector2){0, 16}, NULL, draw_with_actor, &actor);
}

TEST(an_actor_stands_between_the_tiles_of_an_isometric_map) {
    put("tall.png", tileset_png((TilesetShape){4, 1, 16, 16}));
    const LtTilemap map =
        load(tmx(3, 3, "orientation='isometric' tilewidth='16' tileheight='8'",
                 format("<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tall.png'/></tileset>%s",
                        csv_layer("", "1,0,2,0,0,0,2,0,3"))));
    const Actor actor = {map, {24, 16 + 12}};
    assert_color(pixel_of(draw_picture(48, 48, BLACK, still, draw_scene, &actor), 24, 12), PURE_RED);
    assert_color(pixel_of(draw_picture(48, 48, BLACK, still, draw_scene, &actor), 24, 26), tile_color(2));
    assert_int_equal(count_in_view(map, still, take_census), 4);
}

/* ---- Layers ---- */

TEST(a_layer_moves_by_its_parallax_from_the_centre_of_the_view) {
    const LtTilemap map =
        load(tmx(1, 1, "parallaxoriginx='10'",
                 format(TILESET "<group parallaxx='0.5'>%s</group>", csv_layer("parallaxx='0.5'", "2"))));
    /* The centre is 40 past the origin, so the tile has come 30 along. */
    const Camera2D camera = {{32, 0}, {50, 0}, .zoom = 1};
    assert_color(pixel_of(map_picture(map, 64, 8, camera, NULL), 11, 4), MAP_BACKGROUND);
    assert_color(pixel_of(map_picture(map, 64, 8, camera, NULL), 12, 4), tile_color(1));
    assert_color(pixel_of(map_picture(map, 64, 8, camera, &(LtTilemapView){.no_parallax = true}), 12, 4),
                 MAP_BACKGROUND);
}

TEST(an_image_layer_repeats_whatever_its_texture_does) {
    put("clamped.png", plain_tileset_png());
    put_text("lantern.toml", "[[asset]]\nmatch = 'clamped.png'\nwrap = 'clamp'\n");
    open_live(live.folder, (LtStoreDesc){0});
    static const char *const images[] = {"tiles.png", "clamped.png"};
    for (size_t i = 0; i < LT_COUNT(images); i++) {
        const LtTilemap map =
            load(tmx(1, 1, "", format("<imagelayer repeatx='1'><image source='%s'/></imagelayer>", images[i])));
        Image picture = map_picture(map, 100, 40, (Camera2D){.target = {-3205, 0}, .zoom = 1}, NULL);
        for (int x = 0; x < 100; x++) assert_color(GetImageColor(picture, x, 9), tile_color(4 + (x + 27) % 32 / 8));
        assert_color(pixel_of(picture, 50, 32), MAP_BACKGROUND);
    }
}

TEST(an_animated_tile_follows_the_views_clock) {
    const LtTilemap map = load(rich_tmx);
    static const double times[] = {0, 0.099, 0.1, 0.349, 0.35, -0.01, 35e6 + 0.2};
    static const int ids[] = {2, 2, 5, 5, 2, 5, 5};
    for (size_t i = 0; i < LT_COUNT(times); i++)
        assert_color(pixel_of(whole_picture(map, &(LtTilemapView){times[i]}), 4, 12), tile_color(ids[i]));
}

static void draw_second_layer(const void *map) {
    lt_tilemap_draw_layer(*(const LtTilemap *)map, 1, (Vector2){8, 0}, &(LtTilemapView){.show_hidden = true},
                          (Color){255, 128, 255, 255});
}

TEST(a_hidden_layer_can_be_drawn_by_itself_with_all_its_tints) {
    write_png(live.folder, "tiles.png", 8, 8, WHITE);
    const char *hidden = csv_layer("visible='0' opacity='0.5' tintcolor='#80ffff00'", "1");
    const LtTilemap map = load(tmx(1, 1, "", format(TILESET "%s%s", csv_layer("", "1"), hidden)));
    assert_color(pixel_of(whole_picture(map, NULL), 4, 4), WHITE);
    assert_color(pixel_of(draw_picture(16, 8, BLACK, still, draw_second_layer, &map), 4, 4), BLACK);
    assert_color_near(pixel_of(draw_picture(16, 8, BLACK, still, draw_second_layer, &map), 12, 4),
                      ((Color){64, 32, 0, 255}), 1);
}

TEST(a_tile_may_be_fitted_to_its_cell) {
    const char *text =
        tmx(1, 1, "tilewidth='32' tileheight='16'",
            format("<tileset firstgid='1' tilerendersize='grid' " TILESET_BODY "</tileset>%s", csv_layer("", "1")));
    assert_color(pixel_of(whole_picture(load(text), NULL), 31, 0), tile_color(0));
    const LtTilemap kept = load(replaced(text, "tilerendersize", "fillmode='preserve-aspect-fit' tilerendersize"));
    assert_point(lt_tilemap_tile(kept, 0, (LtCell){0}).corners[2], 24, 16);
    assert_color(pixel_of(whole_picture(kept, NULL), 7, 8), MAP_BACKGROUND);
    assert_color(pixel_of(whole_picture(kept, NULL), 8, 0), tile_color(0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(there_are_no_lines_between_tiles_at_any_zoom_with_any_filter),
        cmocka_unit_test(nor_between_tiles_that_are_parts_of_an_image),
        cmocka_unit_test(bilinear_filtering_blurs_nothing_at_whole_pixels),
        cmocka_unit_test(only_the_tiles_in_view_are_drawn),
        cmocka_unit_test(tall_and_offset_tiles_at_the_edge_of_the_view_are_drawn),
        cmocka_unit_test(a_camera_that_sees_the_horizon_sees_the_map),
        cmocka_unit_test(an_actor_stands_between_the_tiles_of_an_isometric_map),
        cmocka_unit_test(a_layer_moves_by_its_parallax_from_the_centre_of_the_view),
        cmocka_unit_test(an_image_layer_repeats_whatever_its_texture_does),
        cmocka_unit_test(an_animated_tile_follows_the_views_clock),
        cmocka_unit_test(a_hidden_layer_can_be_drawn_by_itself_with_all_its_tints),
        cmocka_unit_test(a_tile_may_be_fitted_to_its_cell),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
