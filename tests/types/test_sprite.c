/* Sprites, from a folder and from the atlases of a pack. */
#include "support/random.h"
#include "types/image_files.h"
#include "types/live_store.h"
#include "types/pictures.h"

#include "types/pixels/parse/layout.h"

#include <lantern/sprite.h>

#define RULE(pattern, more) "[[asset]]\nmatch = '" pattern "'\ntype = 'sprite'\n" more "\n"

static const char *assets, *work;

static void start_game(const char *config) {
    assets = live.folder;
    work = scratch_folder();
    put_text("lantern.toml", config);
}

/* Noise with soft edges in a transparent frame, which is left out on the left if `seed` is odd. */
static void put_blob(const char *path, int width, int height, int seed) {
    const Image image = busy_image(width, height, true);
    for (int i = 0; i < width * height; i++) {
        Color *pixel = (Color *)image.data + i;
        const int x = i % width, y = i / width;
        pixel->g = (uint8_t)(pixel->g + seed * 37);
        if ((x < 3 && seed % 2 == 0) || x >= width - 2 || y < 4) pixel->a = 0;
    }
    write_image(assets, path, image, LT_FORMAT_PNG);
    UnloadImage(image);
}

static const char *at(const char *name) {
    return format("%s/%s", work, name);
}

static Run pack(const char *name, const char *flags) {
    const Run result = must(run("'%s' pack '%s' --out '%s' %s", TOOL, assets, at(name), flags));
    assert_string_equal(result.err, "");
    return result;
}

static void pack_and_open(void) {
    pack("game.pack", "");
    open_live(at("game.pack"), (LtStoreDesc){0});
}

static const char *pages_in(const char *name) {
    return run("unzip -Z1 '%s' | grep '^.lantern/.shared'", at(name)).out;
}

static size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text; text++) count += *text == '\n';
    return count;
}

static LtSprite sprite(const char *name) {
    return lt_load_sprite(live.scope, name);
}

static const char *picture_of(const char *name) {
    const LtSprite drawn = sprite(name);
    begin_picture();
    lt_sprite_draw(drawn, (Vector2){0, 0}, NULL, WHITE);
    return end_picture((int)drawn.frame.size.x, (int)drawn.frame.size.y);
}

/* ---- Loose ------------------------------------------------------------------------------------------------------- */

TEST(a_loose_sprite_is_trimmed_and_drawn_as_its_image) {
    start_game(RULE("*.png", ""));
    write_picture(assets, "a.png", "...... ...... ...... ...rg. ....b.");
    const LtSprite loose = sprite("a.png");
    assert_memory_equal(&loose.frame.source, (&(Rectangle){2, 2, 4, 3}), sizeof(Rectangle));
    assert_true(loose.frame.offset.x == 2 && loose.frame.size.x == 6 && loose.frame.size.y == 5);
    assert_string_equal(loose.frame.name, "a.png");
    assert_string_equal(picture_of("a.png"), "...... ...... ...... ...rg. ....b.");
    assert_int_equal(lt_sprite(live.scope, lt_sprite_id(live.store, "a.png")).texture.id, loose.texture.id);
    assert_string_equal(live.reports.all, "");
}

TEST(a_rule_gives_a_pivot_and_a_nine_patch) {
    start_game(RULE("*.png", "nine_patch = 1\npivot = '0.5, 1'"));
    write_picture(assets, "a.png", "rgb ywy bgr");
    const char *const roots[] = {assets, at("game.pack")};
    pack("game.pack", "");
    for (size_t i = 0; i < LT_COUNT(roots); i++) {
        open_live(roots[i], (LtStoreDesc){0});
        const LtSprite panel = sprite("a.png");
        begin_picture();
        lt_sprite_draw(panel, (Vector2){3, 4}, &(LtFrameStyle){.size = {6, 4}}, WHITE);
        assert_string_equal(end_picture(6, 4), "rggggb ywwwwy ywwwwy bggggr");
    }
    assert_true(sprite("a.png?nine_patch=1,0,0,0").frame.center.width == 2);
    assert_true(sprite("a.png?nine_patch=2").frame.center.width == 0);
    assert_contains(live.reports.all, "leave no centre");
    expect_refusal(&lt_sprite_type, "a.png?pivot=middle", LT_BAD_NAME, "two numbers");
}

TEST(saving_the_image_reloads_the_sprite) {
    write_picture(live.folder, "a.png", "r....");
    open_live(live.folder, (LtStoreDesc){.hot_reload = true});
    sprite("a.png");
    write_picture(live.folder, "a.png", "....g");
    update_until(live.store, sprite("a.png").frame.offset.x == 3);
    assert_string_equal(picture_of("a.png"), "....g");
}

TEST(a_bad_file_gives_the_placeholder) {
    const LtSprite missing = sprite("missing.png");
    assert_contains(live.reports.all, "sprite 'missing.png'");
    assert_true(IsTextureValid(missing.texture) && missing.frame.size.x == 32);
    assert_color(texture_pixel(missing.texture, 0, 0), MAGENTA);
    expect_accidents_refused(&lt_sprite_type, "png");
    write_png(live.folder, "large.png", 20, 20, RED);
    open_live(live.folder, (LtStoreDesc){.limits.image_side = 10});
    sprite("large.png");
    assert_contains(live.reports.all, "limits.image_side");
}

/* ---- Atlases ----------------------------------------------------------------------------------------------------- */

enum { BLOBS = 12 };

/* Each blob, at a size, place and angle of its own. */
static Image draw_blobs(bool as_textures) {
    LtSprite sprites[BLOBS];
    for (int i = 0; i < BLOBS; i++) {
        const char *name = format("blobs/%d.png", i);
        sprites[i] = sprite(name);
        if (as_textures) sprites[i].texture = lt_load_texture(live.scope, format("%s?wrap=clamp", name));
    }
    begin_picture();
    for (int i = 0; i < BLOBS; i++) {
        const int column = i % 4, row = i / 4;
        const Vector2 position = {20.3F + 75 * (float)column, 5.6F + 75 * (float)row};
        const LtFrameStyle style = {.scale = 0.6F + 0.27F * (float)i, .rotation = (float)(i % 3 * 7)};
        if (as_textures) DrawTextureEx(sprites[i].texture, position, style.rotation, style.scale, WHITE);
        if (!as_textures) lt_sprite_draw(sprites[i], position, &style, WHITE);
    }
    return end_image(WINDOW_WIDTH, WINDOW_HEIGHT);
}

TEST(the_picture_is_the_same_from_the_folder_and_the_pack) {
    start_game(RULE("blobs/*", "filter = 'bilinear'"));
    for (int i = 0; i < BLOBS; i++) put_blob(format("blobs/%d.png", i), 9 + i, 20 - i, i);
    open_live(assets, (LtStoreDesc){0});
    const Image by_raylib = draw_blobs(true), loose = draw_blobs(false);
    pack_and_open();
    const Image packed = draw_blobs(false);
    assert_int_equal(sprite("blobs/0.png").texture.id, sprite("blobs/11.png").texture.id);
    /* A GPU has 8 bits for a sample's place between two texels. */
    assert_in_range(image_difference(packed, loose), 0, 2);
    assert_in_range(image_difference(packed, by_raylib), 0, 2);
    UnloadImage(by_raylib);
    UnloadImage(loose);
    UnloadImage(packed);
    assert_string_equal(live.reports.all, "");
}

static Image draw_between_texels(void) {
    for (int i = 0; i < BLOBS; i++) sprite(format("%d.png", i));
    begin_picture();
    for (int i = 0; i < BLOBS; i++) {
        const LtSprite blob = sprite(format("%d.png", i));
        const float x = 25 * (float)i;
        lt_sprite_draw(blob, (Vector2){x + 0.5F, 0.5F}, &(LtFrameStyle){.flip_x = i % 2}, WHITE);
        lt_sprite_draw(blob, (Vector2){x, 30}, &(LtFrameStyle){.scale = 0.5F}, WHITE);
    }
    return end_image(WINDOW_WIDTH, 50);
}

TEST(a_point_filter_picks_the_same_texels_from_the_folder_and_the_pack) {
    start_game(RULE("*.png", ""));
    for (int i = 0; i < BLOBS; i++) put_blob(format("%d.png", i), 9 + i, 20 - i, i);
    const Image loose = draw_between_texels();
    pack_and_open();
    const Image packed = draw_between_texels();
    assert_int_equal(image_difference(packed, loose), 0);
    UnloadImage(loose);
    UnloadImage(packed);
}

TEST(images_that_are_equal_once_trimmed_share_their_pixels) {
    start_game(RULE("*.png", ""));
    write_picture(assets, "a.png", "..... .rg.. ..... .....");
    write_picture(assets, "b.png", "..... ..... ..rg. .....");
    write_picture(assets, "empty.png", "... ...");
    pack_and_open();
    const LtSprite a = sprite("a.png"), b = sprite("b.png");
    assert_memory_equal(&a.frame.source, &b.frame.source, sizeof(Rectangle));
    assert_true(a.texture.width * a.texture.height <= 7 * 3 + 4);
    assert_string_equal(picture_of("a.png"), "..... .rg.. ..... .....");
    assert_string_equal(picture_of("b.png"), "..... ..... ..rg. .....");
    assert_string_equal(picture_of("empty.png"), "... ...");
}

TEST(there_is_an_atlas_for_each_rule_name_and_filter) {
    start_game(RULE("a/*", "") RULE("b/*", "") RULE("c/*", "atlas = 'ui'")
                   RULE("d/*", "atlas = 'ui'") "[[asset]]\nmatch = 'a/smooth.png'\nfilter = 'bilinear'\n");
    const char *const paths[] = {"a/1.png", "a/2.png", "b/1.png", "c/1.png", "d/1.png", "a/smooth.png"};
    for (size_t i = 0; i < LT_COUNT(paths); i++) put_blob(paths[i], 8, 8, (int)i);
    pack_and_open();
    assert_int_equal(count_lines(pages_in("game.pack")), 4);
    assert_int_equal(sprite("a/1.png").texture.id, sprite("a/2.png").texture.id);
    assert_int_equal(sprite("c/1.png").texture.id, sprite("d/1.png").texture.id);
    assert_contains(must(run("unzip -p '%s' .lantern/manifest.toml", at("game.pack"))).out, "version = 2");
}

TEST(what_cannot_share_a_page_keeps_a_texture_of_its_own) {
    start_game(RULE("*.*g*", "page_size = 64") "[[asset]]\nmatch = 'far.png'\nmipmaps = true\n"
                                               "[[asset]]\nmatch = 'wall.png'\nwrap = 'repeat'\n");
    const char *const paths[] = {"small.png", "far.png", "wall.png"};
    for (size_t i = 0; i < LT_COUNT(paths); i++) put_blob(paths[i], 16, 16, 0);
    put_blob("large.png", 100, 8, 0);
    const Image grey = GenImageColor(3, 3, GRAY);
    write_image(assets, "film.gif", grey, LT_FORMAT_GIF);
    UnloadImage(grey);
    pack_and_open();
    assert_int_equal(sprite("far.png").texture.mipmaps, 5);
    assert_true(sprite("wall.png").frame.source.height == 16 && sprite("small.png").texture.height == 13);
    assert_int_equal(sprite("large.png").texture.width, 100);
    assert_int_equal(sprite("film.gif").texture.width, 3);
    assert_memory_equal(lt_load_data(live.scope, "film.gif").bytes, "GIF", 3);
    assert_int_equal(count_lines(pages_in("game.pack")), 1);
    assert_string_equal(live.reports.all, "");
}

TEST(a_scope_loads_only_the_pages_of_its_sprites) {
    start_game(RULE("**/*.png", "page_size = 64"));
    for (int i = 0; i < 12; i++) put_blob(format("%c/%d.png", 'a' + i / 3, i), 31, 33, 2 * i + 1);
    pack_and_open();
    assert_int_equal(count_lines(pages_in("game.pack")), 4);
    const int textures = count_gl_textures();
    LtScope *scene = lt_scope_create(live.store, NULL, "scene");
    lt_store_add_type(live.store, &lt_sprite_type);
    lt_acquire_glob(scene, "b/*");
    assert_int_equal(lt_scope_wait(scene), LT_OK);
    assert_int_equal(count_gl_textures(), textures + 1);
    lt_scope_destroy(scene);
    update_until(live.store, count_gl_textures() == textures);
}

TEST(a_page_of_several_bands_has_every_row) {
    start_game(RULE("*.png", ""));
    const Image large = busy_image(1500, 1100, false);
    write_image(assets, "large.png", large, LT_FORMAT_PNG);
    pack_and_open();
    const LtSprite loaded = sprite("large.png");
    Image page = LoadImageFromTexture(loaded.texture);
    ImageCrop(&page, loaded.frame.source);
    require(page.width == large.width && page.height == large.height);
    assert_memory_equal(page.data, large.data, (size_t)4 * 1500 * 1100);
    assert_in_range(lt_store_stats(live.store).resident_bytes, 4 * 1500 * 1100, 4 * 1520 * 1120);
    UnloadImage(page);
    UnloadImage(large);
}

TEST(a_packed_sprite_is_still_an_image_to_other_types) {
    start_game(RULE("hero/*.png", ""));
    write_picture(assets, "hero/walk-1.png", "..... ..... ...rg");
    const Image tall = busy_image(300, 700, false);
    write_image(assets, "hero/tall.png", tall, LT_FORMAT_PNG);
    put_blob("hero/wide.png", 620, 300, 1);
    write_text(assets, "hero.toml", "[frames]\nimages = 'hero/walk*.png'\n");
    pack_and_open();
    assert_int_equal(texture_difference(lt_load_texture(live.scope, "hero/tall.png"), tall), 0);
    assert_int_equal(texture_difference(sprite("hero/tall.png?mipmaps=1").texture, tall), 0);
    UnloadImage(tall);
    assert_string_equal(picture_of_frame(lt_load_sheet(live.scope, "hero.toml"), 0), "..... ..... ...rg");
    assert_memory_equal(lt_load_data(live.scope, "hero/wide.png").bytes, "\x89PNG", 4);
    assert_string_equal(live.reports.all, "");
}

/* ---- Mods, patches and packing again ----------------------------------------------------------------------------- */

static void put_two_atlases(void) {
    start_game(RULE("a/*", "") RULE("b/*", ""));
    write_picture(assets, "a/1.png", "rr");
    write_picture(assets, "a/2.png", "gg");
    write_picture(assets, "b/1.png", "bb");
}

static void mount_and_settle(const char *path, const char *place) {
    assert_int_equal(lt_mount(live.store, path, place), LT_OK);
    settle(live.store);
}

TEST(a_mod_replaces_one_sprite) {
    put_two_atlases();
    pack_and_open();
    const char *mod = scratch_folder();
    write_picture(mod, "a/1.png", "ywy");
    must(run("'%s' pack '%s' --over '%s' --out '%s'", TOOL, mod, at("game.pack"), at("over.pack")));
    must(run("'%s' pack '%s' --out '%s'", TOOL, mod, at("alone.pack")));
    must(run("'%s' check '%s' --over '%s'", TOOL, at("over.pack"), at("game.pack")));
    assert_int_equal(count_lines(pages_in("over.pack")), 1);
    const char *const mods[] = {mod, at("over.pack"), at("alone.pack")};
    for (size_t i = 0; i < LT_COUNT(mods); i++) {
        assert_string_equal(picture_of("a/1.png"), "rr");
        mount_and_settle(mods[i], NULL);
        assert_string_equal(picture_of("a/1.png"), "ywy");
        assert_string_equal(picture_of("a/2.png"), "gg");
        lt_unmount(live.store, mods[i]);
        settle(live.store);
    }
    mount_and_settle(at("over.pack"), "mods/one");
    assert_string_equal(picture_of("mods/one/a/1.png"), "ywy");
    assert_string_equal(live.reports.all, "");
}

TEST(a_patch_holds_only_the_atlas_that_changed) {
    put_two_atlases();
    pack_and_open();
    assert_string_equal(picture_of("a/1.png"), "rr");
    assert_string_equal(picture_of("b/1.png"), "bb");
    write_picture(assets, "a/2.png", "yyy");
    pack("1.patch", format("--since '%s'", at("game.pack")));
    assert_int_equal(count_lines(pages_in("1.patch")), 1);
    mount_and_settle(at("1.patch"), NULL);
    assert_string_equal(picture_of("a/1.png"), "rr");
    assert_string_equal(picture_of("a/2.png"), "yyy");

    pack("second.pack", "");
    write_picture(assets, "b/1.png", "w");
    pack("2.patch", format("--since '%s'", at("second.pack")));
    mount_and_settle(at("2.patch"), NULL);
    assert_string_equal(picture_of("b/1.png"), "w");
    assert_string_equal(live.reports.all, "");
}

static void expect_repacked(const char *summary) {
    assert_contains(pack("game.pack", "").out, summary);
    must(run("rm -f '%s'", at("fresh.pack")));
    pack("fresh.pack", "");
    must(run("cmp '%s' '%s'", at("game.pack"), at("fresh.pack")));
}

TEST(packing_again_redoes_only_the_atlases_that_changed) {
    put_two_atlases();
    expect_repacked("; 0 unchanged");
    expect_repacked("; 3 unchanged");
    write_picture(assets, "b/1.png", "w");
    expect_repacked("; 2 unchanged");
    write_picture(assets, "a/3.png", "y");
    expect_repacked("; 1 unchanged");
    must(run("rm '%s/a/1.png'", assets));
    expect_repacked("; 1 unchanged");
    must(run("zip -qd '%s' '.lantern/.shared/*'", at("game.pack")));
    expect_repacked("; 0 unchanged");
}

TEST(a_pack_of_originals_or_of_a_pack_has_the_same_sprites) {
    put_two_atlases();
    pack("originals.pack", "--originals");
    pack("game.pack", "");
    assert_string_equal(pages_in("originals.pack"), "");
    assets = at("game.pack");
    pack("again.pack", "");
    const char *const packs[] = {"originals.pack", "again.pack"};
    for (size_t i = 0; i < LT_COUNT(packs); i++) {
        open_live(at(packs[i]), (LtStoreDesc){0});
        assert_string_equal(picture_of("a/2.png"), "gg");
    }
}

TEST(a_lost_page_fails_only_its_own_sprites) {
    put_two_atlases();
    pack("game.pack", "");
    const char *page = strstr(must(run("'%s' show '%s' a/1.png", TOOL, at("game.pack"))).out, ".lantern/");
    require(page);
    must(run("zip -qd '%s' '%.*s'", at("game.pack"), (int)strcspn(page, "?"), page));
    open_live(at("game.pack"), (LtStoreDesc){0});
    assert_string_equal(picture_of("b/1.png"), "bb");
    expect_refusal(&lt_sprite_type, "a/1.png", LT_NOT_FOUND, "needs the atlas_page '.lantern/");
    expect_refusal(&lt_image_type, "a/1.png", LT_NOT_FOUND, "its atlas '.lantern/");
    assert_int_equal(run("'%s' check '%s'", TOOL, at("game.pack")).status, 1);
}

TEST(the_tool_names_shows_and_checks_sprites) {
    put_two_atlases();
    must(run("'%s' gen '%s' --out '%s'", TOOL, assets, work));
    assert_contains(read_text(at("assets_a.h")), "SPRITE_A_1");
    assert_contains(read_text(at("assets_a.h")), "<lantern/sprite.h>");
    pack("game.pack", "");
    const Run shown = must(run("'%s' show '%s' b/1.png --out '%s'", TOOL, at("game.pack"), at("b.png")));
    assert_contains(on_one_line(shown.out), "\"type\": \"sprite\", \"name\": \"b/1.png\", \"width\": 2");
    const Image written = LoadImage(at("b.png"));
    assert_color(GetImageColor(written, 1, 0), PURE_BLUE);
    UnloadImage(written);

    write_text(assets, "a/3.png", "no picture");
    const Run broken = run("'%s' pack '%s' --out '%s'", TOOL, assets, at("game.pack"));
    assert_int_equal(broken.status, 1);
    assert_contains(broken.err, "a/3.png");
}

TEST(each_allocation_may_fail) {
    const int textures = count_gl_textures();
    put_two_atlases();
    fail_each_allocation(&lt_sprite_type, "a/1.png");
    pack_and_open();
    fail_each_allocation(&lt_sprite_type, "a/1.png");
    fail_each_allocation(&lt_image_type, "a/1.png");
    assert_int_equal(count_gl_textures(), textures);
}

/* ---- The layout -------------------------------------------------------------------------------------------------- */

static bool are_too_near(const LtSpot *a, const LtSpot *b) {
    return a->page == b->page && a->x < b->x + b->width + 2 && b->x < a->x + a->width + 2 &&
           a->y < b->y + b->height + 2 && b->y < a->y + a->height + 2;
}

TEST(images_of_any_sizes_keep_their_distance_and_fill_their_pages) {
    enum { COUNT = 600, SIDE = 256 };
    static LtSpot spots[COUNT];
    uint64_t seed = 1;
    for (int largest = 1; largest <= 300; largest = 2 * largest + 5) {
        size_t used = 0, room = 0;
        for (size_t i = 0; i < COUNT; i++) {
            spots[i] = (LtSpot){.width = 1 + (size_t)random_below(&seed, largest)};
            spots[i].height = 1 + (size_t)random_below(&seed, largest);
        }
        LtArena arena = {0};
        LtLayout layout;
        require(lt_layout_make(spots, COUNT, SIDE, &arena, &layout));
        for (const LtSpot *spot = spots; spot < spots + COUNT; spot++) {
            const LtPage page = layout.pages[spot->page];
            assert_true(spot->x + spot->width <= page.width && spot->y + spot->height <= page.height);
            assert_true(page.width <= LT_MAX(spot->width, SIDE) && page.height <= LT_MAX(spot->height, SIDE));
            for (const LtSpot *other = spots; other < spot; other++) require(!are_too_near(spot, other));
            used += (spot->width + 2) * (spot->height + 2);
        }
        for (size_t i = 0; i < layout.page_count; i++) room += layout.pages[i].width * layout.pages[i].height;
        assert_true(used > room * 7 / 10);
        lt_arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loose_sprite_is_trimmed_and_drawn_as_its_image),
        cmocka_unit_test(a_rule_gives_a_pivot_and_a_nine_patch),
        cmocka_unit_test(saving_the_image_reloads_the_sprite),
        cmocka_unit_test(a_bad_file_gives_the_placeholder),
        cmocka_unit_test(the_picture_is_the_same_from_the_folder_and_the_pack),
        cmocka_unit_test(a_point_filter_picks_the_same_texels_from_the_folder_and_the_pack),
        cmocka_unit_test(images_that_are_equal_once_trimmed_share_their_pixels),
        cmocka_unit_test(there_is_an_atlas_for_each_rule_name_and_filter),
        cmocka_unit_test(what_cannot_share_a_page_keeps_a_texture_of_its_own),
        cmocka_unit_test(a_scope_loads_only_the_pages_of_its_sprites),
        cmocka_unit_test(a_page_of_several_bands_has_every_row),
        cmocka_unit_test(a_packed_sprite_is_still_an_image_to_other_types),
        cmocka_unit_test(a_mod_replaces_one_sprite),
        cmocka_unit_test(a_patch_holds_only_the_atlas_that_changed),
        cmocka_unit_test(packing_again_redoes_only_the_atlases_that_changed),
        cmocka_unit_test(a_pack_of_originals_or_of_a_pack_has_the_same_sprites),
        cmocka_unit_test(a_lost_page_fails_only_its_own_sprites),
        cmocka_unit_test(the_tool_names_shows_and_checks_sprites),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(images_of_any_sizes_keep_their_distance_and_fill_their_pages),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
