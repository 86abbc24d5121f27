/* Aseprite's own files, as sheets. */
#include "types/aseprite_files.h"
#include "types/image_files.h"
#include "types/live_store.h"
#include "types/pictures.h"

#include "base/text.h"

static LtSheet load(const char *name, AseFile *file) {
    put(name, ase_finish(file));
    return lt_load_sheet(live.scope, name);
}

static Image pixels_of_frame(LtSheet sheet, int frame) {
    Image image = LoadImageFromTexture(sheet.pages[sheet.frames[frame].page]);
    ImageCrop(&image, sheet.frames[frame].source);
    return image;
}

static Color pixel_of(LtSheet sheet, int frame, int x, int y) {
    const Rectangle source = sheet.frames[frame].source;
    return texture_pixel(sheet.pages[sheet.frames[frame].page], (int)source.x + x, (int)source.y + y);
}

static void add_row(AseFile *file, AseCel cel, const char *text) {
    const Image image = image_of_text(text);
    cel.width = image.width;
    cel.height = image.height;
    ase_cel(file, cel, image.data);
    UnloadImage(image);
}

/* ---- The editor's files ------------------------------------------------------------------------------------------ */

static void clear_invisible(Image image) {
    Color *pixels = image.data;
    for (int i = 0; i < image.width * image.height; i++) {
        if (pixels[i].a == 0) pixels[i] = BLANK;
    }
}

/* "NAME_02.png" is the second frame of "NAME.aseprite". */
static void compare_with_export(const char *path, void *count) {
    const int stem = (int)(strlen(path) - strlen("_01.png"));
    const LtSheet sheet = lt_load_sheet(live.scope, format("%.*s.aseprite", stem, path));
    const Image ours = pixels_of_frame(sheet, path[stem + 2] - '1');
    const Image editors = ImageCopy(lt_load_image(live.scope, path));
    clear_invisible(ours);
    clear_invisible(editors);
    const int difference = image_difference(ours, editors);
    UnloadImage(ours);
    UnloadImage(editors);
    if (difference != 0) fail_msg("%s differs by %d", path, difference);
    ++*(int *)count;
}

static void load_file(const char *path, void *count) {
    lt_load_sheet(live.scope, path);
    ++*(int *)count;
}

TEST(frames_equal_the_editors_own_exports) {
    const char *folder = test_data("aseprite");
    if (!folder) skip();
    open_live(folder, (LtStoreDesc){0});
    int pictures = 0, files = 0;
    lt_store_list(live.store, "*_0?.png", compare_with_export, &pictures);
    lt_store_list(live.store, "**/*.aseprite", load_file, &files);
    assert_true(pictures >= 39 && files > pictures);
    assert_string_equal(live.reports.all, "");
}

TEST(the_editors_tags_and_slices_are_read) {
    const char *folder = test_data("aseprite/editor");
    if (!folder) skip();
    open_live(folder, (LtStoreDesc){0});
    const LtSheet tags = lt_load_sheet(live.scope, "tags3x123reps.aseprite");
    const LtDirection directions[] = {LT_DIRECTION_FORWARD, LT_DIRECTION_REVERSE, LT_DIRECTION_PINGPONG};
    assert_int_equal(tags.clip_count, 3);
    for (int i = 0; i < 3; i++) {
        assert_true(tags.clips[i].repeats == (i < 2 ? 1 : 2) && tags.clips[i].frames[2] == 3 * i + 2 &&
                    tags.clips[i].direction == directions[i]);
    }
    const LtSheet slices = lt_load_sheet(live.scope, "slices-moving.aseprite");
    const LtSlice *square = lt_sheet_find_slice(slices, "square", 2);
    require(square);
    assert_memory_equal(&square->bounds, (&(Rectangle){1, 1, 3, 2}), sizeof(Rectangle));
}

/* ---- Layers ------------------------------------------------------------------------------------------------------ */

TEST(hidden_and_reference_layers_are_left_out) {
    AseFile file = {5, 1, .bits = 32};
    const AseLayer layers[] = {{0},
                               {.flags = ASE_HIDDEN},
                               {.flags = ASE_REFERENCE},
                               {.flags = ASE_HIDDEN, .kind = ASE_GROUP},
                               {.kind = ASE_GROUP, .depth = 1},
                               {.depth = 2},
                               {.kind = ASE_GROUP},
                               {.depth = 1}};
    for (size_t i = 0; i < LT_COUNT(layers); i++) ase_layer(&file, layers[i]);
    const int drawn[] = {0, 1, 2, 5, 7};
    for (int x = 0; x < 5; x++) add_row(&file, (AseCel){.layer = drawn[x], .x = x}, "g");
    assert_string_equal(picture_of_frame(load("a.aseprite", &file), 0), "g...g");
    assert_string_equal(live.reports.all, "");
}

TEST(a_z_index_moves_a_cel_past_that_many_layers) {
    AseFile file = {3, 1, .bits = 32};
    const AseLayer layers[] = {{0}, {0}, {.flags = ASE_HIDDEN}, {0}};
    for (size_t i = 0; i < LT_COUNT(layers); i++) ase_layer(&file, layers[i]);
    const int z_indexes[][2] = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {0, -2}, {0, -3}};
    for (size_t i = 0; i < LT_COUNT(z_indexes); i++) {
        add_row(&file, (AseCel){.layer = 3, .x = 1, .z_index = z_indexes[i][1]}, "bb");
        add_row(&file, (AseCel){.layer = 0, .z_index = z_indexes[i][0]}, "rr");
        add_row(&file, (AseCel){.layer = 1}, "g.g");
        ase_end_frame(&file, 100);
    }
    const LtSheet sheet = load("a.ase", &file);
    const char *const pictures[] = {"gbb", "rbb", "rbb", "rrb", "gbg", "grg"};
    for (int i = 0; i < (int)LT_COUNT(pictures); i++) assert_string_equal(picture_of_frame(sheet, i), pictures[i]);
}

static LtSheet load_faded_group(const char *name, int flags) {
    AseFile file = {2, 1, .flags = flags};
    ase_layer(&file, (AseLayer){.kind = ASE_GROUP, .transparency = 127});
    ase_layer(&file, (AseLayer){.depth = 1});
    ase_layer(&file, (AseLayer){.depth = 1});
    ase_layer(&file, (AseLayer){0});
    add_row(&file, (AseCel){.layer = 1}, "rr");
    add_row(&file, (AseCel){.layer = 2}, "gg");
    add_row(&file, (AseCel){.layer = 3, .x = 1}, "b");
    return load(name, &file);
}

TEST(a_group_has_its_own_opacity_only_if_the_header_says_so) {
    const LtSheet composed = load_faded_group("new.aseprite", ASE_COMPOSED_GROUPS);
    assert_color(pixel_of(composed, 0, 0, 0), ((Color){0, 255, 0, 128}));
    assert_color(pixel_of(composed, 0, 1, 0), PURE_BLUE);
    assert_string_equal(picture_of_frame(load_faded_group("old.aseprite", 0), 0), "gb");
}

TEST(a_link_shows_an_earlier_cel_in_its_own_place) {
    AseFile file = {3, 1, .bits = 32};
    ase_layer(&file, (AseLayer){0});
    add_row(&file, (AseCel){0}, "rg");
    ase_end_frame(&file, 100);
    ase_link(&file, (AseCel){.x = 1}, 0);
    ase_end_frame(&file, 100);
    ase_link(&file, (AseCel){.x = -1}, 1);
    const LtSheet sheet = load("a.aseprite", &file);
    assert_string_equal(picture_of_frame(sheet, 1), ".rg");
    assert_string_equal(picture_of_frame(sheet, 2), "g..");
}

TEST(an_indexed_sprite_follows_its_palette_from_frame_to_frame) {
    AseFile file = {3, 1, .bits = 8, .transparent_index = 1};
    ase_palette(&file, 0, (Color[]){PURE_RED, PURE_GREEN, PURE_BLUE}, 3);
    ase_layer(&file, (AseLayer){.flags = ASE_BACKGROUND});
    ase_layer(&file, (AseLayer){0});
    ase_cel(&file, (AseCel){.layer = 1, .width = 3, .height = 1}, (uint8_t[]){0, 1, 2});
    ase_end_frame(&file, 100);
    ase_palette(&file, 2, (Color[]){WHITE}, 1);
    ase_cel(&file, (AseCel){.width = 3, .height = 1}, (uint8_t[]){1, 1, 1});
    ase_link(&file, (AseCel){.layer = 1, .z_index = -5}, 0);
    const LtSheet sheet = load("a.aseprite", &file);
    assert_string_equal(picture_of_frame(sheet, 0), "r.b");
    assert_string_equal(picture_of_frame(sheet, 1), "rgw");
}

TEST(tiles_are_flipped) {
    AseFile file = {10, 2, .bits = 32};
    const Image tiles = image_of_text(".. .. rg by");
    ase_tileset(&file, 2, 2, tiles.data);
    UnloadImage(tiles);
    ase_layer(&file, (AseLayer){.kind = ASE_TILEMAP});
    ase_tiles(&file, (AseCel){.width = 5, .height = 1}, (uint32_t[]){1, 1U << 31 | 1, 1U << 30 | 1, 1U << 29 | 1, 0});
    assert_string_equal(picture_of_frame(load("a.aseprite", &file), 0), "rggrbyrb.. byybrggy..");
}

/* ---- The sheet --------------------------------------------------------------------------------------------------- */

TEST(tags_become_clips_and_slices_keep_their_pivots) {
    put("hero.aseprite", ase_sample());
    const LtSheet sheet = lt_load_sheet(live.scope, "hero.aseprite");
    assert_string_equal(live.reports.all, "");
    assert_true(sheet.frame_count == 2 && sheet.frames[0].duration == 0.05F && sheet.frames[1].duration == 0.1F);
    const LtClip walk = sheet.clips[lt_sheet_find_clip(sheet, "walk")];
    assert_true(walk.frame_count == 2 && walk.direction == LT_DIRECTION_PINGPONG && walk.repeats == 3);
    const LtSlice *body = lt_sheet_find_slice(sheet, "body", 1);
    require(body);
    assert_true(body->pivot.x == 2 && body->pivot.y == 4 && body->center.width == 2);
    assert_memory_equal(&sheet.frames[1].center, &body->center, sizeof(Rectangle));
    assert_false(sheet.frames[0].has_pivot);
}

TEST(frames_do_not_bleed_under_a_bilinear_filter) {
    AseFile file = {2, 2, .bits = 32};
    ase_layer(&file, (AseLayer){0});
    for (int i = 0; i < 9; i++) {
        ase_filled_cel(&file, (AseCel){.width = 2, .height = 2}, i % 2 ? PURE_RED : PURE_GREEN);
        ase_end_frame(&file, 100);
    }
    put("a.aseprite", ase_finish(&file));
    const LtSheet sheet = lt_load_sheet(live.scope, "a.aseprite?filter=bilinear");
    for (int i = 0; i < 9; i++) {
        begin_picture();
        lt_sheet_draw(sheet, i, (Vector2){0, 0}, &(LtFrameStyle){.scale = 2}, WHITE);
        assert_string_equal(end_picture(4, 4), i % 2 ? "rrrr rrrr rrrr rrrr" : "gggg gggg gggg gggg");
    }
}

TEST(a_long_sprite_spreads_over_pages_that_are_freed_with_it) {
    const int textures = count_gl_textures();
    AseFile file = {4000, 2, .bits = 32};
    ase_layer(&file, (AseLayer){0});
    for (int i = 0; i < 1100; i++) {
        ase_filled_cel(&file, (AseCel){.width = 1, .height = 1}, (Color){(uint8_t)i, 0, 0, 128});
        ase_end_frame(&file, 100);
    }
    put("a.aseprite", ase_finish(&file));
    const LtSheet sheet = lt_load_sheet(live.scope, "a.aseprite?premultiply=1");
    assert_int_equal(sheet.page_count, 2);
    assert_color(pixel_of(sheet, 1099, 0, 0), ((Color){38, 0, 0, 128}));
    open_live(live.folder, (LtStoreDesc){0});
    assert_int_equal(count_gl_textures(), textures);
}

static void put_dot(const char *name, const char *text) {
    AseFile file = {(int)strlen(text), 1, .bits = 32};
    ase_layer(&file, (AseLayer){0});
    add_row(&file, (AseCel){0}, text);
    put(name, ase_finish(&file));
}

TEST(saving_the_file_reloads_it) {
    put_dot("a.aseprite", "r");
    open_live(live.folder, (LtStoreDesc){.hot_reload = true});
    const LtSheet before = lt_load_sheet(live.scope, "a.aseprite");
    put_dot("a.aseprite", "gb");
    update_until(live.store, lt_load_sheet(live.scope, "a.aseprite").frames[0].size.x == 2);
    assert_string_equal(picture_of_frame(lt_load_sheet(live.scope, "a.aseprite"), 0), "gb");
    assert_string_equal(picture_of_frame(before, 0), "r");
}

TEST(as_a_texture_it_is_its_first_frame_also_from_a_pack) {
    put("a.aseprite", ase_sample());
    const char *pack = format("%s/game.pack", scratch_folder());
    must(run("'%s' pack '%s' --out '%s'", TOOL, live.folder, pack));
    assert_contains(must(run("unzip -p '%s' .lantern/manifest.toml", pack)).out, "version = 2");
    open_live(pack, (LtStoreDesc){0});
    const LtSheet sheet = lt_load_sheet(live.scope, "a.aseprite");
    const Image first = pixels_of_frame(sheet, 0);
    assert_int_equal(sheet.frame_count, 2);
    assert_int_equal(texture_difference(lt_load_texture(live.scope, "a.aseprite"), first), 0);
    UnloadImage(first);
    assert_string_equal(live.reports.all, "");
}

TEST(it_gets_a_sheets_id_unless_it_is_the_source_of_an_export) {
    const char *const names[] = {"hero.aseprite", "bat.ASE", "exported.aseprite"}, *out = scratch_folder();
    for (size_t i = 0; i < LT_COUNT(names); i++) put(names[i], ase_sample());
    write_png(live.folder, "exported.png", 4, 4, RED);
    put_text("swatches.ase", "ASEF and some colours");
    must(run("'%s' gen '%s' --out '%s'", TOOL, live.folder, out));
    const char *header = read_text(format("%s/assets.h", out));
    assert_contains(header, "SHEET_HERO");
    assert_contains(header, "SHEET_BAT");
    assert_contains(header, "DATA_SWATCHES");
    assert_lacks(header, "SHEET_EXPORTED");

    const Run shown = must(run("'%s' show '%s' hero.aseprite --out '%s/page.png'", TOOL, live.folder, out));
    assert_contains(on_one_line(shown.out), "\"name\": \"walk\", \"direction\": \"pingpong\", \"repeats\": 3");
    const Image page = LoadImage(format("%s/page.png", out));
    assert_int_equal(texture_difference(lt_load_sheet(live.scope, "hero.aseprite").texture, page), 0);
    UnloadImage(page);
}

/* ---- Faults ------------------------------------------------------------------------------------------------------ */

TEST(what_is_not_supported_is_named_and_the_rest_loads) {
    AseFile file = {3, 1, .bits = 32};
    ase_layer(&file, (AseLayer){.mode = 40});
    ase_layer(&file, (AseLayer){.kind = 7});
    ase_layer(&file, (AseLayer){.kind = ASE_TILEMAP});
    ase_chunk(&file, 0x2077, "4", (int[]){0}, (LtBytes){0});
    ase_tag(&file, "long", 0, 9, 0, 0);
    add_row(&file, (AseCel){0}, "rgb");
    ase_tiles(&file, (AseCel){.layer = 2, .width = 1, .height = 1}, (uint32_t[]){1});
    const LtSheet sheet = load("a.aseprite", &file);
    assert_string_equal(picture_of_frame(sheet, 0), "rgb");
    assert_int_equal(sheet.clips[0].frame_count, 1);
    assert_int_equal(live.reports.of_kind[LT_REPORT_FAILURE], 0);
    const char *const parts[] = {"blend mode", "neither an image", "0x2077", "external tileset", "tag"};
    for (size_t i = 0; i < LT_COUNT(parts); i++) assert_contains(live.reports.all, parts[i]);
}

static void expect_refused(const char *name, AseFile *file, LtStatus status, const char *part) {
    put(name, ase_finish(file));
    expect_refusal(&lt_sheet_type, name, status, part);
    assert_int_equal(lt_load_sheet(live.scope, name).frames[0].size.x, 32);
}

TEST(a_damaged_file_names_its_chunk) {
    expect_accidents_refused(&lt_sheet_type, "aseprite");
    const LtBytes sample = ase_sample();
    expect_cuts_refused(&lt_sheet_type, sample, sample.size - 1);
    put("short.aseprite", (LtBytes){sample.data, 60});
    expect_refusal(&lt_sheet_type, "short.aseprite", LT_BAD_DATA, "no whole header");

    AseFile stray = {1, 1, .bits = 32}, garbled = stray, cut = stray;
    add_row(&stray, (AseCel){0}, "r");
    expect_refused("stray.aseprite", &stray, LT_BAD_DATA, "the cel chunk at byte 144 is for a layer");
    ase_layer(&garbled, (AseLayer){0});
    ase_chunk(&garbled, 0x2005, "222122522", (int[]){0, 0, 0, 255, 2, 0, 0, 1, 1}, bytes_of("no zlib"));
    expect_refused("garbled.aseprite", &garbled, LT_BAD_DATA, "the cel chunk at byte 168 does not decompress");
    ase_chunk(&cut, 0x2018, "2", (int[]){3}, (LtBytes){0});
    expect_refused("cut.aseprite", &cut, LT_BAD_DATA, "the tags chunk at byte 144 is cut short");
}

TEST(a_file_past_a_limit_is_refused) {
    open_live(live.folder, (LtStoreDesc){.limits = {.image_pixels = 10000, .frames = 20}});
    AseFile wide = {101, 100, .bits = 32}, many = {1, 1, .bits = 32}, heavy = {50, 50, .bits = 32}, deep = many,
            linked = many;
    ase_end_frame(&wide, 100);
    expect_refused("wide.aseprite", &wide, LT_TOO_LARGE, "limits.image_pixels");
    for (int i = 0; i < 21; i++) ase_end_frame(&many, 100);
    expect_refused("many.aseprite", &many, LT_TOO_LARGE, "limits.frames");
    for (int i = 0; i < 5; i++) ase_end_frame(&heavy, 100);
    expect_refused("heavy.aseprite", &heavy, LT_TOO_LARGE, "its frames have 12500 pixels");
    for (int i = 0; i < 65; i++) ase_layer(&deep, (AseLayer){.kind = ASE_GROUP, .depth = i});
    expect_refused("deep.aseprite", &deep, LT_TOO_LARGE, "64 deep");

    ase_layer(&linked, (AseLayer){0});
    ase_filled_cel(&linked, (AseCel){.width = 100, .height = 100}, RED);
    for (int i = 0; i < 17; i++) {
        ase_end_frame(&linked, 100);
        ase_link(&linked, (AseCel){0}, 0);
    }
    expect_refused("linked.aseprite", &linked, LT_TOO_LARGE, "its layers have");
}

TEST(each_allocation_may_fail) {
    const int textures = count_gl_textures();
    put("a.aseprite", ase_sample());
    fail_each_allocation(&lt_sheet_type, "a.aseprite");
    fail_each_allocation(&lt_image_type, "a.aseprite");
    assert_int_equal(count_gl_textures(), textures);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_equal_the_editors_own_exports),
        cmocka_unit_test(the_editors_tags_and_slices_are_read),
        cmocka_unit_test(hidden_and_reference_layers_are_left_out),
        cmocka_unit_test(a_z_index_moves_a_cel_past_that_many_layers),
        cmocka_unit_test(a_group_has_its_own_opacity_only_if_the_header_says_so),
        cmocka_unit_test(a_link_shows_an_earlier_cel_in_its_own_place),
        cmocka_unit_test(an_indexed_sprite_follows_its_palette_from_frame_to_frame),
        cmocka_unit_test(tiles_are_flipped),
        cmocka_unit_test(tags_become_clips_and_slices_keep_their_pivots),
        cmocka_unit_test(frames_do_not_bleed_under_a_bilinear_filter),
        cmocka_unit_test(a_long_sprite_spreads_over_pages_that_are_freed_with_it),
        cmocka_unit_test(saving_the_file_reloads_it),
        cmocka_unit_test(as_a_texture_it_is_its_first_frame_also_from_a_pack),
        cmocka_unit_test(it_gets_a_sheets_id_unless_it_is_the_source_of_an_export),
        cmocka_unit_test(what_is_not_supported_is_named_and_the_rest_loads),
        cmocka_unit_test(a_damaged_file_names_its_chunk),
        cmocka_unit_test(a_file_past_a_limit_is_refused),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
