/* The way from a scene's drawing to the window: LT_SCALING_SHARP, `draw_over` and `present`. */
#define LT_SCREEN_IS_GAME
#include "game/playing.h"

#include <raymath.h>
#include <rlgl.h>

/* The game is three times as large in this window, with bars above and below. */
enum { ZOOM = 3, BAR = 30, WINDOW_X = ZOOM * WIDTH, WINDOW_Y = ZOOM * HEIGHT + 2 * BAR };

static const Camera3D camera = {.position = {3, 4, 10}, .up = {0, 1, 0}, .fovy = 45};
static RenderTexture2D own;
static Font font;

static void start_large(const LtSceneDef *scene, LtGameDesc desc) {
    desc.first_scene = scene;
    desc.window_width = WINDOW_X;
    desc.window_height = WINDOW_Y;
    desc.letterbox = PURPLE;
    start_game(desc);
}

/* It is drawn `zoom` times as large, by hand. */
static void draw_everything(int zoom) {
    const float z = (float)zoom;
    DrawCircleV((Vector2){40 * z, 40 * z}, 25.3F * z, GOLD);
    DrawTextEx(font, "Sharp text", (Vector2){10 * z, 140 * z}, 20 * z, 0, WHITE);
    BeginMode3D(camera);
    DrawCube((Vector3){0}, 2, 2, 2, BLUE);
    EndMode3D();
    BeginScissorMode(230 * zoom, 20 * zoom, 50 * zoom, 41 * zoom);
    BeginMode2D((Camera2D){.offset = {250 * z, 40 * z}, .rotation = 30, .zoom = 2 * z});
    DrawRectangle(-20, -5, 40, 10, GREEN);
    EndMode2D();
    EndScissorMode();
    DrawTriangle((Vector2){250 * z, 170 * z}, (Vector2){310 * z, 160 * z}, (Vector2){280 * z, 100 * z}, RED);
}

static void draw_small(LtScene *scene) {
    (void)scene;
    draw_everything(1);
}

static int count_differences(Image expected) {
    int count = 0;
    for (int y = 0; y < expected.height; y++) {
        for (int x = 0; x < expected.width; x++) {
            const Color wanted = GetImageColor(expected, x, expected.height - 1 - y), seen = pixel(x, BAR + y);
            count += abs(wanted.r - seen.r) + abs(wanted.g - seen.g) + abs(wanted.b - seen.b) > 12;
        }
    }
    return count;
}

TEST(sharp_picture_is_the_one_that_a_game_of_the_windows_size_draws) {
    static const LtSceneDef scene = {.name = "everything", .draw = draw_small};
    start_large(&scene, (LtGameDesc){.scaling = LT_SCALING_SHARP});
    font = LoadFontEx(SOURCE_DIR "/examples/wick/assets/fonts/text.ttf", 20 * ZOOM, NULL, 0);
    own = LoadRenderTexture(ZOOM * WIDTH, ZOOM * HEIGHT);
    BeginTextureMode(own);
    ClearBackground(BLACK);
    draw_everything(ZOOM);
    EndTextureMode();
    const Image expected = LoadImageFromTexture(own.texture);

    look();
    assert_in_range(count_differences(expected), 0, 20); /* ties on the edges of triangles */
    assert_color(pixel(0, BAR - 1), PURPLE);
    point_at(ZOOM * 70, BAR + ZOOM * 50);
    assert_true(Vector2Distance(GetMousePosition(), (Vector2){70, 50}) < 0.01F);

    lt_game_set_scaling(game, LT_SCALING_FIT);
    look();
    look();
    assert_true(count_differences(expected) > 3000);
    UnloadImage(expected);
    UnloadRenderTexture(own);
    UnloadFont(font);
    font = (Font){0};
    end_game();
    assert_int_equal(reports.count, 0);
}

static void draw_scissors(LtScene *scene) {
    if (own.id == 0) return;
    BeginTextureMode(own);
    ClearBackground(BLUE);
    BeginScissorMode(0, 0, 8, 16);
    ClearBackground(GREEN);
    EndScissorMode();
    lt_end_texture_mode(scene);
    DrawTexture(own.texture, 0, 0, WHITE);

    DrawRectangle(101, 51, 33, 27, RED);
    BeginScissorMode(101, 51, 33, 27);
    DrawRectangle(0, 0, WIDTH, HEIGHT, GOLD);
    EndScissorMode();
    BeginScissorMode(300, 170, INT32_MAX, INT32_MAX);
    ClearBackground(WHITE);
    EndScissorMode();
}

TEST(sharp_screen_follows_the_window_and_a_scissor_cuts_where_a_rectangle_ends) {
    static const LtSceneDef scene = {.name = "scissors", .draw = draw_scissors};
    own = (RenderTexture2D){0};
    start_large(&scene, (LtGameDesc){.scaling = LT_SCALING_SHARP});
    own = LoadRenderTexture(16, 16);
    const int widths[] = {WINDOW_X, 777, 213};
    for (size_t i = 0; i < LT_COUNT(widths); i++) {
        SetWindowSize(widths[i], WINDOW_Y);
        while (lt_game_viewport(game).width != (float)widths[i]) look();
        look();
        const Rectangle place = lt_game_viewport(game);
        const float zoom = place.width / WIDTH, tall = place.height / HEIGHT;
        int gold = 0;
        for (int y = 0; y < WINDOW_Y; y++) {
            for (int x = 0; x < widths[i]; x++) {
                assert_false(ColorIsEqual(pixel(x, y), RED));
                gold += ColorIsEqual(pixel(x, y), GOLD);
            }
        }
        assert_int_equal(gold, (lroundf(134 * zoom) - lroundf(101 * zoom)) * (lroundf(78 * tall) - lroundf(51 * tall)));
        assert_color(pixel((int)(6 * zoom), (int)place.y + 2), GREEN);
        assert_color(pixel((int)(10 * zoom), (int)place.y + 2), BLUE);
        assert_color(pixel(widths[i] - 1, (int)(place.y + place.height) - 1), WHITE);
    }
    UnloadRenderTexture(own);
    end_game();
    assert_int_equal(reports.count, 0);
}

TEST(with_one_macro_raylibs_calls_count_in_the_games_coordinates) {
    static const LtSceneDef scene = {.name = "empty"};
    start_large(&scene, (LtGameDesc){0});
    assert_true(GetScreenWidth() == WIDTH && GetScreenHeight() == HEIGHT && (GetScreenWidth)() == WINDOW_X);
    const Vector2 centre = {WIDTH / 2.0F, HEIGHT / 2.0F};
    assert_true(Vector2Distance(GetWorldToScreen((Vector3){0, 0, 0}, camera), centre) < 0.01F);
    assert_true(GetRayCollisionSphere(GetScreenToWorldRay(centre, camera), (Vector3){0}, 0.05F).hit);
    SetMousePosition(70, 50);
    assert_true(GetMouseX() == 70 && GetMouseY() == 50);
    look();
    assert_true(GetTouchX() == 70 && GetTouchY() == 50);

    lt_game_set_scaling(game, LT_SCALING_NONE);
    look();
    assert_int_equal(GetScreenWidth(), WINDOW_X);
    end_game();
}

static void draw_half_white(LtScene *scene) {
    const Vector2 size = lt_game_size(scene->game);
    DrawRectangleV((Vector2){0}, (Vector2){size.x, size.y / 2}, (Color){255, 255, 255, 128});
}

static void draw_mark(LtGame *drawn) {
    (void)drawn;
    DrawRectangle(10, 10, 10, 10, YELLOW);
}

/* Keeps only red, by way of a render texture of its own. */
static void present_in_red(LtGame *drawn, const LtPresentation *frame) {
    (void)drawn;
    const RenderTexture2D pass = LoadRenderTexture(frame->texture.width, frame->texture.height);
    BeginTextureMode(pass);
    ClearBackground(GREEN);
    DrawTextureRec(frame->texture, frame->source, (Vector2){0}, (Color){255, 0, 0, 255});
    lt_end_texture_mode(NULL);
    DrawTexturePro(pass.texture, frame->source, frame->destination, (Vector2){0}, 0, WHITE);
    rlDrawRenderBatchActive();
    UnloadRenderTexture(pass);
}

TEST(present_gets_the_whole_opaque_frame_under_each_scaling) {
    static const LtSceneDef scene = {.name = "half", .draw = draw_half_white};
    start_large(&scene, (LtGameDesc){.draw_over = draw_mark, .present = present_in_red});
    for (LtScaling scaling = LT_SCALING_FIT; scaling <= LT_SCALING_SHARP; scaling++) {
        lt_game_set_scaling(game, scaling);
        look();
        look();
        const int zoom = scaling == LT_SCALING_NONE ? 1 : ZOOM, bar = scaling == LT_SCALING_NONE ? 0 : BAR;
        assert_color(pixel(15 * zoom, bar + 15 * zoom), ((Color){YELLOW.r, 0, 0, 255}));
        assert_color_near(pixel(WINDOW_X - 1, bar), ((Color){128, 0, 0, 255}), 1);
        assert_color(pixel(0, WINDOW_Y - bar - 1), BLACK);
        if (bar > 0) assert_color(pixel(0, bar - 1), PURPLE);
    }
    end_game();
    assert_int_equal(reports.count, 0);
}

TEST(fade_has_the_games_colour_and_lies_beneath_draw_over) {
    static const LtSceneDef scene = {.name = "half", .draw = draw_half_white};
    create_game(
        (LtGameDesc){.first_scene = &scene, .first_switch.fade = 100, .fade_color = SKYBLUE, .draw_over = draw_mark});
    look();
    assert_color(pixel(15, 15), YELLOW);
    assert_color(pixel(50, 15), SKYBLUE);
    end_game();
}

static void draw_as_before_the_port(LtScene *scene) {
    (void)scene;
    EndTextureMode();
    ClearBackground(RED);
}

TEST(leftover_end_texture_mode_is_reported_once_and_later_drawing_is_kept) {
    static const LtSceneDef scene = {.name = "ported", .draw = draw_as_before_the_port};
    start_game((LtGameDesc){.first_scene = &scene, .draw_over = draw_mark});
    look();
    look();
    assert_color(pixel(15, 15), YELLOW);
    end_game();
    assert_int_equal(reports.count, 1);
    assert_contains(reports.last, "the draw of the scene 'ported'");
    assert_contains(reports.last, "call lt_end_texture_mode");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sharp_picture_is_the_one_that_a_game_of_the_windows_size_draws),
        cmocka_unit_test(sharp_screen_follows_the_window_and_a_scissor_cuts_where_a_rectangle_ends),
        cmocka_unit_test(with_one_macro_raylibs_calls_count_in_the_games_coordinates),
        cmocka_unit_test(present_gets_the_whole_opaque_frame_under_each_scaling),
        cmocka_unit_test(fade_has_the_games_colour_and_lies_beneath_draw_over),
        cmocka_unit_test(leftover_end_texture_mode_is_reported_once_and_later_drawing_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
