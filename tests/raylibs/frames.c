/* Time, and what is said once instead of in each frame. A busy machine only makes frames longer, so no check here can
 * fail for that. */
#include "raylibs/variant.h"

#include <rlgl.h>

static Reports reports;
static double played_seconds;
static int framebuffer_warnings;

static void count_framebuffer_warnings(int level, const char *text, va_list arguments) {
    (void)arguments;
    framebuffer_warnings += level == LOG_WARNING && strstr(text, "FBO:");
}

static void update(LtScene *scene) {
    (void)scene;
    played_seconds += GetFrameTime();
}

static LtGame *start_game(LtGameDesc desc) {
    static const LtSceneDef scene = {.name = "clock", .update = update};
    reports = (Reports){0};
    desc.width = desc.height = 64;
    desc.root = scratch_folder();
    desc.first_scene = &scene;
    desc.store = (LtStoreDesc){.report = record_report, .report_user = &reports};
    LtGame *game = lt_game_create(&desc);
    require(game);
    while (!lt_game_scene(game)) assert_true(lt_game_frame(game));
    assert_true(lt_game_frame(game));
    return game;
}

/* `update` sees the time of the frame before, so the clock starts one frame early. */
static void expect_rate(LtGame *game, int fps, int frames) {
    assert_true(lt_game_frame(game));
    const double start = GetTime();
    for (int i = 0; i < 2; i++) assert_true(lt_game_frame(game));
    played_seconds = 0;
    for (int i = 0; i < frames; i++) {
        assert_true(lt_game_frame(game));
        GetFPS();
    }
    assert_true(played_seconds > 0.99 * frames / fps);
    assert_true(played_seconds < GetTime() - start);
}

TEST(time_passes_and_frames_keep_to_the_target_rate) {
    LtGame *game = start_game((LtGameDesc){.target_fps = 40, .scaling = LT_SCALING_NONE});
    expect_rate(game, 40, 45);
    assert_in_range(GetFPS(), 1, 40);
    SetTargetFPS(15);
    expect_rate(game, 15, 3);
    lt_game_destroy(game);
    assert_int_equal(reports.count, variant.has_custom_frame_control);
    if (variant.has_custom_frame_control) assert_contains(reports.last, "does not include <lantern/lantern.h>");
}

static void draw_fps(LtGame *game) {
    (void)game;
    Image shots[2];
    for (int i = 0; i < 2; i++) {
        ClearBackground(BLACK);
        if (i == 0) DrawFPS(0, 0);
        if (i == 1) DrawText(TextFormat("%2i FPS", GetFPS()), 0, 0, 20, RED);
        rlDrawRenderBatchActive();
        shots[i] = LoadImageFromScreen();
    }
    assert_memory_equal(shots[0].data, shots[1].data,
                        (size_t)GetPixelDataSize(shots[0].width, shots[0].height, shots[0].format));
    for (int i = 0; i < 2; i++) UnloadImage(shots[i]);
}

TEST(the_rate_that_is_drawn_is_the_one_that_lantern_keeps) {
    if (!variant.has_custom_frame_control) skip();
    LtGame *game = start_game((LtGameDesc){.target_fps = 10, .end_frame = draw_fps});
    while (GetFPS() == 0) assert_true(lt_game_frame(game));
    assert_true(lt_game_frame(game));
    lt_game_destroy(game);
}

static void run_own_loop(void (*frame)(void)) {
    reports = (Reports){0};
    assert_int_equal(open_window(NULL), 0);
    LtStore *store = lt_store_open(NULL, &(LtStoreDesc){.report = record_report, .report_user = &reports});
    for (int i = 0; i < 40; i++) lt_store_update(store);
    assert_int_equal(reports.count, 0);
    for (int i = 0; i < 40; i++) {
        lt_store_update(store);
        frame();
    }
    lt_store_destroy(store);
    close_window(NULL);
}

static void draw_a_frame(void) {
    BeginDrawing();
    EndDrawing();
}

TEST(a_game_with_its_own_loop_is_told_once_why_time_stands_still) {
    run_own_loop(draw_a_frame);
    assert_int_equal(reports.count, variant.has_custom_frame_control);
    if (variant.has_custom_frame_control) assert_contains(reports.last, "call SwapScreenBuffer and PollInputEvents");
}

static void draw_to_no_window(void) {
    BeginMode2D((Camera2D){.zoom = 1});
    EndMode2D();
}

TEST(a_loop_that_ends_no_frame_is_not_taken_for_custom_frame_control) {
    if (variant.has_custom_frame_control) skip();
    run_own_loop(draw_to_no_window);
    assert_int_equal(reports.count, 0);
}

TEST(without_render_textures_one_is_tried_once_and_the_game_is_told) {
    if (rlGetVersion() != RL_OPENGL_11) skip();
    SetTraceLogCallback(count_framebuffer_warnings);
    LtGame *game = start_game((LtGameDesc){0});
    for (int i = 0; i < 5; i++) assert_true(lt_game_frame(game));
    lt_game_destroy(game);
    SetTraceLogCallback(NULL);
    assert_int_equal(framebuffer_warnings, 1);
    assert_int_equal(reports.count, 1);
    assert_contains(reports.last, "drawn as with LT_SCALING_NONE");
}

int run_frame_tests(void) {
    const struct CMUnitTest tests[] = {
        /* First, since raylib keeps its frame time from one window to the next. */
        cmocka_unit_test(a_loop_that_ends_no_frame_is_not_taken_for_custom_frame_control),
        cmocka_unit_test(a_game_with_its_own_loop_is_told_once_why_time_stands_still),
        cmocka_unit_test(time_passes_and_frames_keep_to_the_target_rate),
        cmocka_unit_test(the_rate_that_is_drawn_is_the_one_that_lantern_keeps),
        cmocka_unit_test(without_render_textures_one_is_tried_once_and_the_game_is_told),
    };
    return cmocka_run_group_tests_name("frames", tests, NULL, NULL);
}
