/* Glyphs on demand: their sharpness, their memory, and the files that they come from. */
#include "base/unicode.h"
#include "support/heap.h"
#include "text/ink.h"
#include "types/font_files.h"

#include <lantern/language.h>

static size_t glyph_bytes(void) {
    size_t bytes = 0;
    for (const LtScope *scope = NULL; (scope = lt_store_next_scope(live.store, scope)) != NULL;) {
        if (strcmp(lt_scope_name(scope), "glyphs") == 0) lt_scope_asset_count(scope, &bytes);
    }
    return bytes;
}

static const char *han_characters(uint32_t count, uint32_t in_a_line) {
    LtBuffer text = {0};
    for (uint32_t i = 0; i < count; i++) {
        lt_utf8_append(&text, 0x4E00 + i);
        if (i % in_a_line == in_a_line - 1) lt_buffer_append_string(&text, "\n");
    }
    return (const char *)keep_bytes(&text).data;
}

TEST(under_a_zoom_glyphs_are_made_for_the_targets_pixels) {
    put_font("a.ttf", DEJAVU);
    const LtFontId font = font_named("a.ttf");
    const Ink large = ink_of(font, "Sharp\ntext", (LtTextStyle){.size = 50});
    begin_paper();
    BeginMode2D((Camera2D){.offset = {MARGIN + 0.3F, MARGIN - 0.3F}, .target = {100, 100}, .zoom = 2.5F});
    lt_text_draw(live.scope, font, "Sharp\ntext", (Vector2){100, 100}, &(LtTextStyle){.size = 20}, WHITE);
    EndMode2D();
    const Ink zoomed = end_paper();
    for (int i = 0; i < PAPER_WIDTH * PAPER_HEIGHT; i++) require(abs(large.pixels[i] - zoomed.pixels[i]) <= 1);

    begin_paper();
    BeginMode2D((Camera2D){.offset = {300, 20}, .rotation = 90, .zoom = 2.5F});
    lt_text_draw(live.scope, font, "Sharp\ntext", (Vector2){0}, &(LtTextStyle){.size = 20}, WHITE);
    EndMode2D();
    const Rectangle turned = ink_box(end_paper());
    assert_true(turned.width == ink_box(large).height && turned.height == ink_box(large).width);
}

static void draw_scene(LtScene *scene) {
    lt_text_draw(scene->assets, lt_font_id(lt_scope_store(scene->assets), "a.ttf"), "Hi", (Vector2){8, 8},
                 &(LtTextStyle){.size = 10}, WHITE);
}

static void load_scene(LtScene *scene) {
    lt_acquire(scene->assets, lt_font_id(lt_scope_store(scene->assets), "a.ttf"));
}

static Ink last_frame;

static void keep_frame(LtGame *game) {
    (void)game;
    last_frame = ink_of_image(LoadImageFromScreen());
}

TEST(a_game_that_is_scaled_sharply_has_sharp_text) {
    put_font("a.ttf", DEJAVU);
    const Ink large = ink_of(font_named("a.ttf"), "Hi", (LtTextStyle){.size = 40});
    static const LtSceneDef scene = {.name = "only", .load = load_scene, .draw = draw_scene};
    LtGame *game = lt_game_create(&(LtGameDesc){.root = live.folder,
                                                .width = WINDOW_WIDTH / 4,
                                                .height = WINDOW_HEIGHT / 4,
                                                .scaling = LT_SCALING_SHARP,
                                                .first_scene = &scene,
                                                .end_frame = keep_frame,
                                                .target_fps = -1,
                                                .store.strict = true});
    while (lt_game_frame(game) && (!lt_game_scene(game) || lt_scene_is_changing(lt_game_scene(game)))) continue;
    lt_game_frame(game);
    lt_game_destroy(game);
    for (int y = 0; y < WINDOW_HEIGHT; y++) {
        for (int x = 0; x < WINDOW_WIDTH; x++) require(abs(ink_at(last_frame, x, y) - ink_at(large, x, y)) <= 1);
    }
}

TEST(memory_follows_the_glyphs_in_use_and_has_a_limit) {
    put_font("a.ttf", DEJAVU);
    open_live(live.folder, (LtStoreDesc){.limits.glyph_bytes = 5 * LT_MIB});
    const LtFontId font = font_named("a.ttf");
    const Ink before = ink_of(font, "Score", (LtTextStyle){0});
    assert_int_equal(glyph_bytes(), 128 * LT_KIB);

    size_t most = 0;
    begin_paper();
    for (int frame = 0; frame < 60; frame++) {
        lt_store_update(live.store);
        lt_text_draw(live.scope, font, "Game over", (Vector2){0, -300},
                     &(LtTextStyle){.size = 200 + 3.3F * (float)frame}, BLANK);
        most = LT_MAX(most, glyph_bytes());
    }
    end_paper();
    assert_in_range(most, 4 * LT_MIB, 5 * LT_MIB);
    assert_true(is_same_ink(ink_of(font, "Score", (LtTextStyle){0}), before));
    update_until(live.store, glyph_bytes() == 0);
    assert_true(is_same_ink(ink_of(font, "Score", (LtTextStyle){0}), before));
}

TEST(a_text_that_needs_more_than_the_limit_is_still_drawn_whole) {
    put_font("han.ttf", DROID);
    const LtTextStyle style = {.size = 330, .line_spacing = -329, .letter_spacing = -250};
    const Ink roomy = ink_of(font_named("han.ttf"), han_characters(60, 30), style);
    assert_true(glyph_bytes() > 4 * LT_MIB);
    open_live(live.folder, (LtStoreDesc){.limits.glyph_bytes = 1});
    const Ink tight = ink_of(font_named("han.ttf"), han_characters(60, 30), style);
    assert_true(glyph_bytes() <= 4 * LT_MIB);
    for (int i = 0; i < PAPER_WIDTH * PAPER_HEIGHT; i++) require(abs(roomy.pixels[i] - tight.pixels[i]) <= 4);
}

static long draw_frame(LtFontId font, const char *text) {
    lt_store_update(live.store);
    BeginDrawing();
    ClearBackground(BLACK);
    lt_text_draw(live.scope, font, text, (Vector2){MARGIN, MARGIN}, &(LtTextStyle){.size = 20}, WHITE);
    screen_pixel(0, 0);
    const long total = ink_total(ink_of_image(LoadImageFromScreen()));
    EndDrawing();
    return total;
}

TEST(new_glyphs_are_spread_over_frames_but_not_in_a_render_texture) {
    put_font("han.ttf", DROID);
    open_live(live.folder, (LtStoreDesc){.frame_budget_ms = 1e-6});
    const char *text = han_characters(20, 10);
    const long whole = ink_total(ink_of(font_named("han.ttf"), text, (LtTextStyle){.size = 20}));

    open_live(live.folder, (LtStoreDesc){.frame_budget_ms = 1e-6});
    const LtFontId font = font_named("han.ttf");
    int frames = 1;
    while (draw_frame(font, text) != whole) require(++frames <= 20);
    assert_true(frames > 1);
}

static size_t count_font_files(void) {
    size_t count = 0;
    for (size_t i = 0; i < lt_store_asset_count(live.store); i++) {
        const LtAssetInfo info = lt_store_asset_info(live.store, i);
        count += strcmp(info.id->type, "font file") == 0 && info.state == LT_STATE_HELD;
    }
    return count;
}

TEST(files_load_with_their_font_only_where_text_is_drawn_and_are_shared) {
    put("a.ttf", make_ttf(32, 126));
    put("b.ttf", make_ttf(0x4E00, 0x4E10));
    put_text("lantern.toml", "[[asset]]\nmatch = '*.ttf'\nfallback = 'b.ttf'\n");
    open_live(live.folder, (LtStoreDesc){0});
    font_named("a.ttf?size=10");
    assert_int_equal(count_font_files(), 0);

    lt_text_prepare(live.store);
    const LtFontId fonts[] = {font_named("a.ttf"), font_named("a.ttf?size=20"), font_named("b.ttf")};
    assert_int_equal(count_font_files(), 2);
    const size_t loads = lt_store_stats(live.store).loads;
    for (size_t i = 0; i < LT_COUNT(fonts); i++)
        assert_true(lt_text_measure(live.scope, fonts[i], "\u4E01", NULL).x > 0);
    assert_int_equal(lt_store_stats(live.store).loads, loads);
    assert_string_equal(live.reports.all, "");

    for (size_t i = 0; i < LT_COUNT(fonts); i++) lt_release(live.scope, fonts[i]);
    lt_store_update(live.store);
    assert_int_equal(count_font_files(), 0);
}

TEST(a_font_for_another_script_warns_only_whoever_takes_its_ascii) {
    put("b.ttf", make_ttf(0x4E00, 0x4E10));
    const LtFontId font = font_named("b.ttf");
    assert_int_equal(live.reports.count, 0);
    lt_font(live.scope, font);
    lt_load_font(live.scope, "b.ttf");
    assert_int_equal(live.reports.count, 1);
    assert_contains(live.reports.last, "no Latin letters");
}

TEST(a_fallback_that_is_missing_or_broken_is_named_and_the_rest_is_drawn) {
    put("a.ttf", make_ttf(32, 126));
    put_text("broken.ttf", HTML_PAGE);
    const Ink plain = ink_of(font_named("a.ttf"), "abc", (LtTextStyle){0});
    assert_true(is_same_ink(ink_of(font_named("a.ttf?fallback=none.ttf, broken.ttf"), "abc", (LtTextStyle){0}), plain));
    assert_contains(live.reports.all, "its fallback 'none.ttf' is not found");
    assert_contains(live.reports.all, "font 'broken.ttf'");
}

TEST(text_follows_a_reloaded_font_and_a_languages_own) {
    put_font("a.ttf", DEJAVU);
    put_font("serif.ttf", FONTS "dejavu/DejaVuSerif.ttf");
    put_font("languages/de/a.ttf", FONTS "dejavu/DejaVuSerif.ttf");
    const LtFontId font = font_named("a.ttf");
    const Ink sans = ink_of(font, "Tag", (LtTextStyle){0}),
              serif = ink_of(font_named("serif.ttf"), "Tag", (LtTextStyle){0});
    assert_false(is_same_ink(sans, serif));
    lt_language_set(live.store, "de");
    settle(live.store);
    assert_true(is_same_ink(ink_of(font, "Tag", (LtTextStyle){0}), serif));
    lt_language_set(live.store, "");
    settle(live.store);
    assert_true(is_same_ink(ink_of(font, "Tag", (LtTextStyle){0}), sans));
}

TEST(a_woff_a_collection_and_a_style_are_shaped_as_themselves) {
    put_font("a.ttf", DEJAVU);
    put_font("inter.ttf", FONTS "inter-vf/Inter.var.ttf");
    put("a.woff", make_woff(read_file(DEJAVU)));
    put("a.ttc", make_ttc(make_ttf(32, 126), read_file(DEJAVU)));
    const Ink plain = ink_of(font_named("a.ttf"), "AVA fi", (LtTextStyle){0});
    assert_true(is_same_ink(ink_of(font_named("a.woff"), "AVA fi", (LtTextStyle){0}), plain));
    assert_true(is_same_ink(ink_of(font_named("a.ttc?face=1"), "AVA fi", (LtTextStyle){0}), plain));
    assert_true(lt_text_measure(live.scope, font_named("inter.ttf?style=Black"), "little", NULL).x >
                lt_text_measure(live.scope, font_named("inter.ttf"), "little", NULL).x + 5);
}

TEST(a_font_that_has_failed_draws_with_the_placeholder) {
    const LtFontId font = lt_font_id(live.store, "none.ttf");
    lt_asset_wait(live.scope, font);
    assert_true(ink_total(ink_of(font, "Hi 点", (LtTextStyle){0})) > 0);
    assert_int_equal(live.reports.count, 1);
}

TEST(running_out_of_memory_is_reported_and_leaks_nothing) {
    put("a.ttf", make_ttf(32, 126));
    put("b.ttf", make_ttf(0x4E00, 0x4E10));
    const char *folder = live.folder;
    for (Heap heap = {.fail_at = 1};; heap = (Heap){.fail_at = heap.fail_at + 1}) {
        Reports reports = {0};
        LtStore *store = lt_store_open(folder, &(LtStoreDesc){.workers = LT_NO_WORKERS,
                                                              .allocator = heap_allocator(&heap),
                                                              .report = record_report,
                                                              .report_user = &reports});
        LtScope *scope = store ? lt_scope_create(store, NULL, "frail") : NULL;
        const LtFontId font = scope ? lt_font_id(store, "a.ttf?chars=65&fallback=b.ttf") : NULL;
        if (font) lt_asset_wait(scope, font);
        if (font) lt_text_draw(scope, font, "a \u4E01 \u00E9", (Vector2){0}, &(LtTextStyle){.wrap_width = 30}, WHITE);
        screen_pixel(0, 0);
        lt_scope_destroy(scope);
        lt_store_destroy(store);
        assert_int_equal(heap_now(&heap).living, 0);
        assert_int_equal(reports.of_kind[LT_REPORT_LEAK], 0);
        if (heap_now(&heap).calls < heap.fail_at) break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(under_a_zoom_glyphs_are_made_for_the_targets_pixels),
        cmocka_unit_test(a_game_that_is_scaled_sharply_has_sharp_text),
        cmocka_unit_test(memory_follows_the_glyphs_in_use_and_has_a_limit),
        cmocka_unit_test(a_text_that_needs_more_than_the_limit_is_still_drawn_whole),
        cmocka_unit_test(new_glyphs_are_spread_over_frames_but_not_in_a_render_texture),
        cmocka_unit_test(files_load_with_their_font_only_where_text_is_drawn_and_are_shared),
        cmocka_unit_test(a_font_for_another_script_warns_only_whoever_takes_its_ascii),
        cmocka_unit_test(a_fallback_that_is_missing_or_broken_is_named_and_the_rest_is_drawn),
        cmocka_unit_test(text_follows_a_reloaded_font_and_a_languages_own),
        cmocka_unit_test(a_woff_a_collection_and_a_style_are_shaped_as_themselves),
        cmocka_unit_test(a_font_that_has_failed_draws_with_the_placeholder),
        cmocka_unit_test(running_out_of_memory_is_reported_and_leaks_nothing),
    };
    return run_live_tests(tests, LT_COUNT(tests));
}
