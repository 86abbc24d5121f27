#include "support/heap.h"
#include "types/image_files.h"

#include "types/gl/upload.h"
#include "types/pixels/pixels.h"

#include <rlgl.h>

static const char *folder;
static Reports reports;
static LtStore *store;
static LtScope *scope;

static void open_store(const char *root, LtStoreDesc desc) {
    reports = (Reports){0};
    desc.report = record_report;
    desc.report_user = &reports;
    store = lt_store_open(root, &desc);
    scope = lt_scope_create(store, NULL, "test");
}

static int close_store(void **state) {
    (void)state;
    lt_scope_destroy(scope);
    lt_store_destroy(store);
    scope = NULL;
    store = NULL;
    return 0;
}

static int open_empty_store(void **state) {
    (void)state;
    folder = scratch_folder();
    open_store(folder, (LtStoreDesc){.warm_bytes = LT_NO_WARM_CACHE});
    return 0;
}

static void reopen_store(const char *root, LtStoreDesc desc) {
    close_store(NULL);
    open_store(root, desc);
}

static void write_bytes(const char *path, LtBytes file) {
    write_file(folder, path, file.data, file.size);
}

/* ---- Asking GL --------------------------------------------------------------------------------------------------- */

static unsigned bind_for_asking(Texture texture) {
    const unsigned target = lt_gl_textures_sampling(store, texture.id).cubemap ? LT_GL_CUBE_MAP : LT_GL_TEXTURE_2D;
    lt_gl(store)->bind_texture(target, texture.id);
    return target;
}

static int parameter_of(Texture texture, unsigned name) {
    int value = 0;
    GL("glGetTexParameteriv", void, (unsigned, unsigned, int *))(bind_for_asking(texture), name, &value);
    return value;
}

/* RGBA8; unload it. */
static Image level_of(Texture texture, int face, int level) {
    const bool cubemap = bind_for_asking(texture) == LT_GL_CUBE_MAP;
    return read_level(cubemap ? LT_GL_FIRST_CUBE_FACE + face : LT_GL_TEXTURE_2D, texture, level);
}

static Color corner_of(Texture texture, int face, int level) {
    const Image image = level_of(texture, face, level);
    const Color color = GetImageColor(image, 0, 0);
    UnloadImage(image);
    return color;
}

static bool is_alive(Texture texture) {
    return GL("glIsTexture", unsigned char, (unsigned))(texture.id);
}

static Color drawn_color(Texture2D texture, float scale) {
    BeginDrawing();
    ClearBackground(BLACK);
    DrawTextureEx(texture, (Vector2){0, 0}, 0, scale, WHITE);
    const Color color = screen_pixel(1, 1);
    EndDrawing();
    return color;
}

static void expect_filters(Texture texture, int magnifying, int minifying) {
    assert_int_equal(parameter_of(texture, RL_TEXTURE_MAG_FILTER), magnifying);
    assert_int_equal(parameter_of(texture, RL_TEXTURE_MIN_FILTER), minifying);
}

/* ---- Loading ----------------------------------------------------------------------------------------------------- */

TEST(a_texture_has_the_files_pixels_whatever_its_extension_with_and_without_workers) {
    const Image image = busy_image(701, 403, true); /* enough to go up in strips */
    write_image(folder, "hero.Jpg", image, LT_FORMAT_PNG);
    for (int workers = LT_NO_WORKERS; workers <= 2; workers += 3) {
        reopen_store(folder, (LtStoreDesc){.workers = workers, .frame_budget_ms = 1e-6});
        const LtTextureId id = lt_texture_id(store, "hero.Jpg");
        lt_acquire(scope, id);
        settle(store);
        assert_int_equal(texture_difference(lt_texture(scope, id), image), 0);
        assert_int_equal(lt_store_stats(store).resident_bytes, 4 * 701 * 403);
        assert_int_equal(image_difference(lt_load_image(scope, "hero.Jpg"), image), 0);
        assert_int_equal(reports.count, 0);
    }
    UnloadImage(image);
}

TEST(a_missing_or_broken_file_gives_the_checker_and_one_report) {
    write_text(folder, "broken.png", "version https://git-lfs.github.com/spec/v1\n");
    Texture2D texture = {0};
    for (int i = 0; i < 100; i++) texture = lt_load_texture(scope, "broken.png");
    assert_int_equal(reports.count, 1);
    assert_contains(reports.last, "git lfs pull");
    assert_color(drawn_color(texture, 1), MAGENTA);
    assert_color(texture_pixel(texture, 8, 0), BLACK);
    assert_color(GetImageColor(lt_load_image(scope, "gone.png"), 0, 0), MAGENTA);
    assert_color(corner_of(lt_load_cubemap(scope, "gone.png"), 5, 0), MAGENTA);
    assert_int_equal(reports.count, 3);
}

static void expect_raylibs_pixels(const char *path, void *compared) {
    const LtBytes file = read_file(format("%s/%s", folder, path));
    Image expected = LoadImageFromMemory(strrchr(path, '.'), file.data, (int)file.size);
    if (!expected.data) return;
    Color *colors = LoadImageColors(expected);
    const Image rgba = {colors, expected.width, expected.height, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
    if (texture_difference(lt_texture(scope, lt_texture_id(store, path)), rgba) != 0) fail_msg("%s differs", path);
    UnloadImageColors(colors);
    UnloadImage(expected);
    ++*(int *)compared;
}

TEST(all_of_pingus_images_reach_gl_with_raylibs_pixels) {
    folder = package_data("pingus-data", "usr/share/games/pingus/data");
    if (!folder) skip();
    reopen_store(folder, (LtStoreDesc){0});
    lt_acquire_glob(scope, "**/*.png");
    lt_acquire_glob(scope, "**/*.jpg");
    lt_scope_wait(scope);
    int pngs = 0, jpegs = 0;
    lt_store_list(store, "**/*.png", expect_raylibs_pixels, &pngs);
    lt_store_list(store, "**/*.jpg", expect_raylibs_pixels, &jpegs);
    assert_int_equal(pngs, 953);
    assert_int_equal(lt_store_stats(store).loads, pngs + jpegs);
    if (jpegs > 0) assert_int_equal(reports.count, 0);
}

TEST(an_image_larger_than_the_gpu_allows_is_refused) {
    const int largest = lt_gl(store)->largest_texture;
    reopen_store(folder, (LtStoreDesc){.limits.image_side = 2 * (size_t)largest});
    write_png(folder, "fits.png", largest, 1, RED);
    write_png(folder, "wide.png", largest + 1, 1, RED);
    assert_int_equal(lt_load_texture(scope, "fits.png").width, largest);
    assert_color(drawn_color(lt_load_texture(scope, "wide.png"), 1), MAGENTA);
    assert_int_equal(reports.count, 1);
    assert_int_equal(reports.last_status, LT_TOO_LARGE);
    assert_contains(reports.last, format("this GPU allows %d", largest));
}

TEST(a_texture_drawn_and_released_in_one_frame_shows) {
    write_png(folder, "red.png", 4, 4, RED);
    const Texture2D texture = lt_load_texture(scope, "red.png");
    BeginDrawing();
    DrawTexture(texture, 0, 0, WHITE);
    lt_release(scope, lt_texture_id(store, "red.png"));
    assert_color(screen_pixel(1, 1), RED);
    EndDrawing();
    lt_store_update(store);
    assert_false(is_alive(texture));
}

TEST(a_cancelled_load_leaves_no_texture_behind) {
    write_png(folder, "large.png", 1024, 700, RED);
    reopen_store(folder,
                 (LtStoreDesc){.workers = LT_NO_WORKERS, .frame_budget_ms = 1e-6, .warm_bytes = LT_NO_WARM_CACHE});
    const LtTextureId id = lt_texture_id(store, "large.png?mipmaps=1");
    Texture half_made = {0};
    lt_gl(store)->gen_textures(1, &half_made.id);
    rlUnloadTexture(half_made.id);
    lt_acquire(scope, id);
    /* GL hands out either the id that was just freed, or the next. */
    update_until(store, lt_texture_name(store, half_made.id) || lt_texture_name(store, half_made.id + 1));
    if (!lt_texture_name(store, half_made.id)) half_made.id++;
    assert_int_equal(lt_asset_status(scope, id), LT_PENDING);
    lt_release(scope, id);
    lt_store_update(store);
    settle(store);
    assert_false(is_alive(half_made));
}

TEST(each_allocation_may_fail) {
    const Image image = busy_image(48, 8, true);
    write_image(folder, "a.png", image, LT_FORMAT_PNG);
    write_image(folder, "b.png", image, LT_FORMAT_COOKED_PIXELS);
    write_image(folder, "c.bmp", image, LT_FORMAT_BMP);
    write_bytes("d.dds", dds_of_blocks("DXT1", 8, 8, 1));
    bool was_reached = true;
    for (int failing = 1; was_reached; failing++) {
        Heap heap = {0};
        reopen_store(folder, (LtStoreDesc){.workers = LT_NO_WORKERS, .allocator = heap_allocator(&heap)});
        heap.fail_at = heap.calls + failing;
        const bool whole = lt_load_texture(scope, "a.png?mipmaps=1").width == 48 &&
                           lt_load_cubemap(scope, "b.png?mipmaps=1").width == 8 &&
                           lt_load_image(scope, "c.bmp").width == 48 &&
                           lt_load_texture(scope, "d.dds?mipmaps=1").mipmaps == 4;
        assert_true(whole || reports.count > 0);
        was_reached = heap.calls >= heap.fail_at;
        close_store(NULL);
        assert_int_equal(heap.living, 0);
    }
    UnloadImage(image);
}

/* ---- Options ----------------------------------------------------------------------------------------------------- */

TEST(textures_of_one_file_with_other_options_do_not_affect_each_other) {
    write_png(folder, "a.png", 4, 4, RED);
    const Texture2D plain = lt_load_texture(scope, "a.png"), clamped = lt_load_texture(scope, "a.png?wrap=clamp");
    const Texture2D mirrored = lt_load_texture(scope, "a.png?wrap=mirror");
    assert_int_equal(parameter_of(plain, RL_TEXTURE_WRAP_S), RL_TEXTURE_WRAP_REPEAT);
    assert_int_equal(parameter_of(clamped, RL_TEXTURE_WRAP_S), RL_TEXTURE_WRAP_CLAMP);
    assert_int_equal(parameter_of(mirrored, RL_TEXTURE_WRAP_T), RL_TEXTURE_WRAP_MIRROR_REPEAT);
    lt_load_texture(scope, "a.png?wrap=around");
    assert_int_equal(reports.count, 1);
    assert_int_equal(reports.last_status, LT_BAD_NAME);
}

TEST(mipmaps_are_whole_and_counted) {
    const Image stripes = GenImageChecked(100, 60, 1, 1, WHITE, BLACK);
    write_image(folder, "fine.png", stripes, LT_FORMAT_PNG);
    const Texture2D texture = lt_load_texture(scope, "fine.png?mipmaps=1");
    assert_int_equal(texture.mipmaps, 7);
    assert_int_equal(lt_store_stats(store).resident_bytes, 4 * (6000 + 1500 + 375 + 84 + 18 + 3 + 1));
    for (int level = 1; level < 7; level++) assert_color(corner_of(texture, 0, level), ((Color){128, 128, 128, 255}));
    assert_color_near(drawn_color(texture, 0.1F), ((Color){128, 128, 128, 255}), 1);
    UnloadImage(stripes);
}

TEST(srgb_is_decoded_by_the_gpu_and_premultiplying_scales_the_colour) {
    write_png(folder, "grey.png", 4, 4, (Color){128, 128, 128, 255});
    write_png(folder, "glass.png", 4, 4, (Color){200, 100, 50, 128});
    assert_color(drawn_color(lt_load_texture(scope, "grey.png"), 1), ((Color){128, 128, 128, 255}));
    assert_color_near(drawn_color(lt_load_texture(scope, "grey.png?srgb=1"), 1), ((Color){55, 55, 55, 255}), 1);
    const Texture2D glass = lt_load_texture(scope, "glass.png?premultiply=1&mipmaps=1");
    assert_color(corner_of(glass, 0, 0), ((Color){100, 50, 25, 128}));
    assert_color(corner_of(glass, 0, 2), ((Color){100, 50, 25, 128}));
}

TEST(under_the_limits_of_webgl_1_an_odd_size_degrades_with_one_report) {
    LtGl *gl = (LtGl *)lt_gl(store);
    gl->any_size = gl->level_range = gl->srgb = false;
    write_png(folder, "odd.png", 100, 60, RED);
    write_png(folder, "even.png", 64, 32, RED);
    assert_int_equal(parameter_of(lt_load_texture(scope, "odd.png"), RL_TEXTURE_WRAP_S), RL_TEXTURE_WRAP_CLAMP);
    assert_int_equal(lt_load_texture(scope, "even.png?mipmaps=1&wrap=repeat").mipmaps, 7);
    assert_int_equal(reports.count, 0);

    const Texture2D odd = lt_load_texture(scope, "odd.png?mipmaps=1&wrap=repeat");
    lt_texture_set_filtering(store, LT_FILTER_TRILINEAR, 1);
    assert_int_equal(odd.mipmaps, 1);
    expect_filters(odd, RL_TEXTURE_FILTER_LINEAR, RL_TEXTURE_FILTER_LINEAR);
    assert_int_equal(parameter_of(odd, RL_TEXTURE_WRAP_T), RL_TEXTURE_WRAP_CLAMP);
    assert_color(drawn_color(odd, 0.5F), RED);
    assert_int_equal(reports.count, 1);
    assert_int_equal(reports.of_kind[LT_REPORT_WARNING], 1);
    assert_contains(reports.last, "100 x 60 is not a power of two");
    assert_color(drawn_color(lt_load_texture(scope, "even.png?srgb=1"), 1), RED);
    assert_contains(reports.last, "no sRGB");
}

TEST(without_gl_calls_textures_go_through_rlgl) {
    LtGl *gl = (LtGl *)lt_gl(store);
    const LtGl real = *gl;
    *gl = (LtGl){.ready = true, .largest_texture = 4096, .most_anisotropy = 1, .any_size = true};
    write_png(folder, "a.png", 5, 3, RED);
    const Texture2D texture = lt_load_texture(scope, "a.png?wrap=clamp&filter=bilinear");
    *gl = real;
    assert_color(drawn_color(texture, 1), RED);
    expect_filters(texture, RL_TEXTURE_FILTER_LINEAR, RL_TEXTURE_FILTER_LINEAR);
    assert_int_equal(parameter_of(texture, RL_TEXTURE_WRAP_S), RL_TEXTURE_WRAP_CLAMP);
}

TEST(dxt_stays_compressed_and_expands_as_the_gpu_would) {
    static const char *const codes[] = {"DXT1", "DXT3", "DXT5"};
    for (size_t i = 0; i < LT_COUNT(codes); i++) {
        write_bytes(codes[i], dds_of_blocks(codes[i], 32, 16, 6));
        const Texture2D texture = lt_load_texture(scope, codes[i]);
        assert_string_equal(lt_blocks_name(lt_blocks_of(texture.format)), codes[i]);
        assert_int_equal(texture.mipmaps, 6);
        const Image from_gpu = level_of(texture, 0, 0);
        assert_in_range(image_difference(lt_load_image(scope, codes[i]), from_gpu), 0, 2);
        UnloadImage(from_gpu);
    }
    assert_int_equal(lt_load_texture(scope, "DXT5?mipmaps=0").mipmaps, 1);
    const Texture2D changed = lt_load_texture(scope, "DXT5?premultiply=1");
    assert_int_equal(changed.format, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8);
    assert_int_equal(changed.mipmaps, 6);
    assert_int_equal(reports.count, 0);

    write_bytes("etc.pkm", pkm_of_blocks(8, 8));
    lt_load_texture(scope, "etc.pkm?mipmaps=1");
    assert_int_equal(reports.count, 1);
    assert_contains(reports.last, "ETC2");
}

TEST(a_cubemap_has_the_faces_that_raylib_finds_in_each_layout) {
    static const int grids[][2] = {{1, 6}, {6, 1}, {4, 3}, {3, 4}};
    for (size_t i = 0; i < LT_COUNT(grids); i++) {
        const Image image = busy_image(8 * grids[i][0], 8 * grids[i][1], false);
        write_image(folder, format("%d.png", (int)i), image, LT_FORMAT_PNG);
        const size_t before = lt_store_stats(store).resident_bytes;
        const TextureCubemap ours = lt_load_cubemap(scope, format("%d.png?mipmaps=1", (int)i));
        assert_int_equal(lt_store_stats(store).resident_bytes - before, 6 * 4 * (64 + 16 + 4 + 1));
        const TextureCubemap raylibs = LoadTextureCubemap(image, CUBEMAP_LAYOUT_AUTO_DETECT);
        lt_gl_textures_add(store, NULL, raylibs.id, (LtSampling){.cubemap = true, .left_alone = true});
        for (int face = 0; face < LT_CUBE_FACES; face++) {
            const Image a = level_of(ours, face, 0), b = level_of(raylibs, face, 0);
            assert_int_equal(image_difference(a, b), 0);
            assert_color_near(corner_of(ours, face, 3), GetImageColor(b, 4, 4), 20);
            UnloadImage(a);
            UnloadImage(b);
        }
        lt_gl_textures_remove(store, raylibs.id);
        UnloadImage(image);
    }
    write_png(folder, "square.png", 8, 8, RED);
    lt_load_cubemap(scope, "square.png");
    assert_int_equal(reports.count, 1);
    assert_contains(reports.last, "8 x 8 is not six square faces");
}

/* ---- While the game runs ----------------------------------------------------------------------------------------- */

TEST(one_call_changes_the_filtering_of_loaded_and_future_textures) {
    enum { POINT = RL_TEXTURE_FILTER_NEAREST, LINEAR = RL_TEXTURE_FILTER_LINEAR };
    write_png(folder, "a.png", 24, 4, RED);
    const Texture2D flat = lt_load_texture(scope, "a.png"), deep = lt_load_texture(scope, "a.png?mipmaps=1");
    const Texture2D own = lt_load_texture(scope, "a.png?filter=point");
    const TextureCubemap cube = lt_load_cubemap(scope, "a.png?mipmaps=1");
    expect_filters(flat, POINT, POINT);
    expect_filters(deep, LINEAR, RL_TEXTURE_FILTER_MIP_LINEAR);

    const int most = lt_gl(store)->most_anisotropy;
    assert_int_equal(lt_texture_set_filtering(store, LT_FILTER_TRILINEAR, 1000).anisotropy, most);
    expect_filters(flat, LINEAR, LINEAR);
    expect_filters(own, POINT, POINT);
    assert_color(drawn_color(flat, 1), RED);
    const Texture2D later = lt_load_texture(scope, "a.png?wrap=clamp");
    expect_filters(later, LINEAR, LINEAR);
    if (most > 1) assert_int_equal(parameter_of(later, LT_GL_ANISOTROPY), most);
    if (most > 1) assert_int_equal(parameter_of(own, LT_GL_ANISOTROPY), 1);

    lt_texture_set_filtering(store, LT_FILTER_BILINEAR, 0);
    expect_filters(cube, LINEAR, RL_TEXTURE_FILTER_LINEAR_MIP_NEAREST);
    lt_texture_set_filtering(store, LT_FILTER_POINT, 4);
    expect_filters(deep, POINT, RL_TEXTURE_FILTER_MIP_NEAREST);
    if (most > 1) assert_int_equal(parameter_of(deep, LT_GL_ANISOTROPY), 1);
    assert_int_equal(lt_texture_set_filtering(store, (LtFilter)9, 1).filter, LT_FILTER_POINT);
    assert_int_equal(reports.of_kind[LT_REPORT_MISUSE], 1);
    assert_int_equal(lt_gl(store)->get_error(), 0);
}

TEST(a_gl_texture_bears_its_assets_name) {
    write_png(folder, "ui/a.png", 4, 4, RED);
    const Texture2D texture = lt_load_texture(scope, "ui/a.png?wrap=clamp");
    assert_string_equal(lt_texture_name(store, texture.id), "ui/a.png?wrap=clamp");
    assert_null(lt_texture_name(store, rlGetTextureIdDefault()));
    if (lt_gl(store)->object_label) {
        char label[64] = "";
        GL("glGetObjectLabel", void, (unsigned, unsigned, int, int *, char *))
        (LT_GL_TEXTURE, texture.id, 64, NULL, label);
        assert_string_equal(label, "ui/a.png?wrap=clamp");
    }
    lt_release(scope, lt_texture_id(store, "ui/a.png?wrap=clamp"));
    lt_store_update(store);
    assert_null(lt_texture_name(store, texture.id));
}

TEST(binding_skips_what_is_bound_and_sees_what_raylib_binds) {
    write_png(folder, "a.png", 24, 4, RED);
    const Texture2D texture = lt_load_texture(scope, "a.png");
    const TextureCubemap cube = lt_load_cubemap(scope, "a.png");
    for (int i = 0; i < 2; i++) {
        lt_bind_texture(store, 0, texture);
        lt_bind_texture(store, 3, texture);
        lt_bind_texture(store, 3, cube);
    }
    lt_bind_cubemap(store, 3, cube);
    assert_int_equal(lt_bind_stats(store).binds, 3);
    assert_int_equal(lt_bind_stats(store).skipped, 4);
    assert_int_equal(lt_texture_unit(store, 3).texture, texture.id);
    assert_int_equal(lt_texture_unit(store, 3).cubemap, cube.id);
    assert_int_equal(lt_gl_integer(lt_gl(store), LT_GL_ACTIVE_TEXTURE), LT_GL_FIRST_UNIT);

    const Texture2D other = lt_load_texture(scope, "a.png?wrap=clamp");
    assert_int_equal(lt_texture_unit(store, 0).texture, texture.id);
    drawn_color(other, 1);
    assert_int_not_equal(lt_texture_unit(store, 0).texture, texture.id);
    lt_bind_texture(store, 0, texture);
    assert_int_equal(lt_gl_bound(lt_gl(store), LT_GL_TEXTURE_2D), texture.id);
    lt_bind_texture(store, -1, texture);
    lt_bind_texture(store, 100000, texture);
    assert_int_equal(reports.of_kind[LT_REPORT_MISUSE], 2);
    assert_int_equal(lt_bind_stats(store).binds, 4);
}

TEST(an_adopted_texture_is_freed_with_its_scope) {
    const Image image = GenImageColor(8, 4, GREEN);
    const Texture2D made = LoadTextureFromImage(image);
    UnloadImage(image);
    LtScope *level = lt_scope_create(store, scope, "level");
    const LtTextureId id = lt_texture_adopt(level, "minimap", made);
    assert_int_equal(lt_texture(level, id).id, made.id);
    assert_string_equal(lt_texture_name(store, made.id), "minimap");
    assert_int_equal(lt_store_stats(store).resident_bytes, 4 * 8 * 4);
    lt_texture_set_filtering(store, LT_FILTER_BILINEAR, 1);
    expect_filters(made, RL_TEXTURE_FILTER_NEAREST, RL_TEXTURE_FILTER_NEAREST);
    assert_null(lt_texture_adopt(level, "minimap", made));
    lt_scope_destroy(level);
    lt_store_update(store);
    assert_false(is_alive(made));
}

TEST(a_reload_of_the_same_size_keeps_the_gl_id) {
    write_png(folder, "a.png", 8, 8, RED);
    const LtTextureId id = lt_texture_id(store, "a.png?mipmaps=1");
    const Texture2D copy = lt_load_texture(scope, "a.png?mipmaps=1");
    SetTextureWrap(copy, TEXTURE_WRAP_CLAMP);
    write_png(folder, "a.png", 8, 8, BLUE);
    lt_asset_reload(scope, id);
    settle(store);
    assert_int_equal(lt_texture(scope, id).id, copy.id);
    assert_color(drawn_color(copy, 1), BLUE);
    assert_color(corner_of(copy, 0, 3), BLUE);
    assert_int_equal(parameter_of(copy, RL_TEXTURE_WRAP_S), RL_TEXTURE_WRAP_CLAMP);

    write_png(folder, "a.png", 16, 8, GREEN);
    lt_asset_reload(scope, id);
    settle(store);
    const Texture2D wider = lt_texture(scope, id);
    assert_color(drawn_color(wider, 1), GREEN);
    assert_color(drawn_color(copy, 1), BLUE);
    lt_release(scope, id);
    lt_store_update(store);
    assert_false(is_alive(copy));
    assert_false(is_alive(wider));
}

TEST(a_copy_is_private_and_goes_with_its_scope) {
    write_png(folder, "a.png", 8, 8, RED);
    const Texture2D shared = lt_load_texture(scope, "a.png?wrap=clamp&mipmaps=1");
    LtScope *own = lt_scope_create(store, NULL, "own");
    const Texture2D copy = lt_texture_copy(own, shared);
    assert_color(corner_of(copy, 0, 3), RED);
    assert_int_equal(parameter_of(copy, RL_TEXTURE_WRAP_S), RL_TEXTURE_WRAP_CLAMP);
    UpdateTextureRec(copy, (Rectangle){0, 0, 1, 1}, &BLUE);
    assert_color(corner_of(copy, 0, 0), BLUE);
    assert_color(corner_of(shared, 0, 0), RED);
    lt_scope_destroy(own);
    update_until(store, !is_alive(copy));
    assert_int_equal(reports.count, 0);
    assert_int_equal(lt_texture_copy(scope, (Texture2D){0}).id, 0);
    assert_int_equal(reports.of_kind[LT_REPORT_MISUSE], 1);
}

static LtGl true_gl;
static int questions;

static void LT_GL_CALL count_integers(unsigned name, int *values) {
    questions++;
    true_gl.get_integers(name, values);
}

static unsigned LT_GL_CALL count_error(void) {
    questions++;
    return true_gl.get_error();
}

TEST(an_upload_asks_gl_one_question_and_leaves_its_binding_and_survives_an_old_error) {
    enum { COUNT = 20, NO_SUCH_TARGET = 1 };
    LtGl *gl = (LtGl *)lt_gl(store);
    true_gl = *gl;
    write_png(folder, "bound.png", 2, 2, RED);
    const Texture2D bound = lt_load_texture(scope, "bound.png");
    lt_bind_texture(store, 0, bound);
    gl->bind_texture(NO_SUCH_TARGET, 0);
    gl->get_integers = count_integers;
    gl->get_error = count_error;
    questions = 0;
    for (int i = 0; i < COUNT; i++) {
        write_png(folder, format("%d.png", i), 2, 2, BLUE);
        lt_acquire(scope, lt_texture_id(store, format("%d.png", i)));
    }
    assert_int_equal(lt_scope_wait(scope), LT_OK);
    assert_in_range(questions, COUNT, COUNT + 3);
    assert_int_equal(lt_texture_unit(store, 0).texture, bound.id);
}

#define WITH_STORE(test) cmocka_unit_test_setup_teardown(test, open_empty_store, close_store)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_STORE(a_texture_has_the_files_pixels_whatever_its_extension_with_and_without_workers),
        WITH_STORE(a_missing_or_broken_file_gives_the_checker_and_one_report),
        WITH_STORE(all_of_pingus_images_reach_gl_with_raylibs_pixels),
        WITH_STORE(an_image_larger_than_the_gpu_allows_is_refused),
        WITH_STORE(a_texture_drawn_and_released_in_one_frame_shows),
        WITH_STORE(a_cancelled_load_leaves_no_texture_behind),
        WITH_STORE(each_allocation_may_fail),
        WITH_STORE(textures_of_one_file_with_other_options_do_not_affect_each_other),
        WITH_STORE(mipmaps_are_whole_and_counted),
        WITH_STORE(srgb_is_decoded_by_the_gpu_and_premultiplying_scales_the_colour),
        WITH_STORE(under_the_limits_of_webgl_1_an_odd_size_degrades_with_one_report),
        WITH_STORE(without_gl_calls_textures_go_through_rlgl),
        WITH_STORE(dxt_stays_compressed_and_expands_as_the_gpu_would),
        WITH_STORE(a_cubemap_has_the_faces_that_raylib_finds_in_each_layout),
        WITH_STORE(one_call_changes_the_filtering_of_loaded_and_future_textures),
        WITH_STORE(a_gl_texture_bears_its_assets_name),
        WITH_STORE(binding_skips_what_is_bound_and_sees_what_raylib_binds),
        WITH_STORE(an_adopted_texture_is_freed_with_its_scope),
        WITH_STORE(a_reload_of_the_same_size_keeps_the_gl_id),
        WITH_STORE(a_copy_is_private_and_goes_with_its_scope),
        WITH_STORE(an_upload_asks_gl_one_question_and_leaves_its_binding_and_survives_an_old_error),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
