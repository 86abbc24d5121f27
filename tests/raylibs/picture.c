/* The picture and the input, as a player has them: pixels on the X server, a real pointer and real keys. */
#include "raylibs/screen.h"
#include "raylibs/variant.h"

#include <math.h>
#include <rlgl.h>

enum { WIDTH = 320, HEIGHT = 180, SIDE = 40, PATIENCE_SECONDS = 15 };

/* The backdrop, and a square for each way to draw. */
typedef enum Part { BACKDROP, IN_CAMERA, AFTER_CAMERA, AFTER_3D, FROM_TEXTURE, PART_COUNT } Part;
static const uint32_t colors[PART_COUNT] = {0xC81020, 0x10C820, 0x1020C8, 0xC8C810, 0xC810C8};

static int scale;
static bool has_scissor;
static LtGame *game;
static RenderTexture2D texture;
static Area seen[PART_COUNT];
static Vector2 clicked_at;
static int clicks, key_presses;

static Color color_of(Part part) {
    return GetColor(colors[part] << 8 | 0xFF);
}

static Rectangle place_of(Part part) {
    const Vector2 size = lt_game_size(game);
    switch (part) {
    case IN_CAMERA: return (Rectangle){(size.x - SIDE) / 2, (size.y - SIDE) / 2, SIDE, SIDE};
    case AFTER_CAMERA: return (Rectangle){size.x - SIDE, size.y - SIDE, SIDE, SIDE};
    case AFTER_3D: return (Rectangle){0, size.y - SIDE, SIDE, SIDE};
    case FROM_TEXTURE: return (Rectangle){size.x - 2 * SIDE, SIDE, SIDE, SIDE};
    default: return (Rectangle){0, 0, size.x, size.y};
    }
}

static void update(LtScene *scene) {
    (void)scene;
    key_presses += IsKeyPressed(KEY_SPACE);
    if (!IsMouseButtonPressed(MOUSE_BUTTON_LEFT)) return;
    clicks++;
    clicked_at = GetMousePosition();
}

/* The square fills the bottom left quarter of the texture, half through a camera and half after it. */
static void draw_through_texture(LtScene *scene) {
    BeginTextureMode(texture);
    ClearBackground(BLANK);
    BeginMode2D((Camera2D){.offset = {0, SIDE}, .zoom = 2});
    DrawRectangle(0, 0, SIDE / 4, SIDE / 2, color_of(FROM_TEXTURE));
    EndMode2D();
    DrawRectangle(SIDE / 2, SIDE, SIDE / 2, SIDE, color_of(FROM_TEXTURE));
    lt_end_texture_mode(scene);
    DrawTexture(texture.texture, (int)place_of(FROM_TEXTURE).x, (int)place_of(FROM_TEXTURE).y, WHITE);
}

static void draw(LtScene *scene) {
    const Vector2 size = lt_game_size(scene->game);
    DrawRectangleRec(place_of(BACKDROP), color_of(BACKDROP));
    if (texture.id != 0) {
        draw_through_texture(scene);
    } else {
        DrawRectangleRec(place_of(FROM_TEXTURE), color_of(FROM_TEXTURE));
    }
    BeginMode2D((Camera2D){.offset = {size.x / 2, size.y / 2}, .target = {100, 100}, .zoom = 2});
    DrawRectangle(100 - SIDE / 4, 100 - SIDE / 4, SIDE / 2, SIDE / 2, color_of(IN_CAMERA));
    EndMode2D();
    DrawRectangleRec(place_of(AFTER_CAMERA), color_of(AFTER_CAMERA));
    BeginMode3D((Camera3D){.position = {0, 0, 10}, .up = {0, 1, 0}, .fovy = 45});
    EndMode3D();
    const Rectangle cut = place_of(AFTER_3D);
    if (has_scissor) BeginScissorMode((int)cut.x, (int)cut.y, (int)cut.width, (int)cut.height);
    DrawRectangleRec(has_scissor ? place_of(BACKDROP) : cut, color_of(AFTER_3D));
    EndScissorMode();
}

static void present(LtGame *drawn, const LtPresentation *frame) {
    (void)drawn;
    DrawTexturePro(frame->texture, frame->source, frame->destination, (Vector2){0}, 0, WHITE);
}

static void start_game(LtScaling scaling) {
    static const LtSceneDef scene = {.name = "squares", .update = update, .draw = draw};
    game = lt_game_create(&(LtGameDesc){.title = "squares",
                                        .width = WIDTH,
                                        .height = HEIGHT,
                                        .root = scratch_folder(),
                                        .first_scene = &scene,
                                        .scaling = scaling,
                                        .present = scaling == LT_SCALING_SHARP ? present : NULL,
                                        .target_fps = 30,
                                        .raylib_log_level = LOG_ERROR});
    require(game);
    texture = LoadRenderTexture(2 * SIDE, 2 * SIDE);
    has_scissor = scaling == LT_SCALING_SHARP;
}

static int end_game(void **state) {
    (void)state;
    UnloadRenderTexture(texture);
    lt_game_destroy(game);
    return 0;
}

static void play(int frames) {
    for (int i = 0; i < frames; i++) assert_true(lt_game_frame(game));
}

/* Smooth scaling blurs an edge by up to half a point, and so spoils a whole pixel or more. */
static bool is_in_place(Part part, float zoom) {
    const Rectangle place = place_of(part);
    const Area area = seen[part], picture = seen[BACKDROP];
    const float blur = zoom + 1;
    return fabsf((float)(area.x - picture.x) - place.x * zoom) < blur &&
           fabsf((float)(area.y - picture.y) - place.y * zoom) < blur &&
           fabsf((float)area.width - place.width * zoom) < blur &&
           fabsf((float)area.height - place.height * zoom) < blur;
}

/* Plays until the screen shows a picture of this many pixels, with each square in its place. */
static void expect_picture(int width, int height) {
    for (const double end = GetTime() + PATIENCE_SECONDS; GetTime() < end;) {
        play(3);
        const Area before = seen[BACKDROP];
        find_on_screen(colors, seen, PART_COUNT);
        const Area picture = seen[BACKDROP];
        bool is_right =
            picture.width == width && picture.height == height && picture.x == before.x && picture.y == before.y;
        for (Part part = 0; part < PART_COUNT; part++)
            is_right &= is_in_place(part, (float)width / lt_game_size(game).x);
        if (is_right) return;
    }
    for (Part part = 0; part < PART_COUNT; part++) {
        print_error("part %d: %d x %d at %d, %d\n", part, seen[part].width, seen[part].height, seen[part].x,
                    seen[part].y);
    }
    fail_msg("no picture of %d x %d for a game of %g x %g", width, height, lt_game_size(game).x, lt_game_size(game).y);
}

/* Holds a key or a button until the game has counted it, which it must do once. */
static void press(const char *down, const char *up, const int *count) {
    const int before = *count;
    must(run("xdotool %s", down));
    for (const double end = GetTime() + PATIENCE_SECONDS; *count == before && GetTime() < end;) play(1);
    play(2);
    must(run("xdotool %s", up));
    play(2);
    assert_int_equal(*count, before + 1);
}

static void expect_click_to_land(void) {
    const Area square = seen[FROM_TEXTURE];
    const Rectangle place = place_of(FROM_TEXTURE);
    /* Weston follows the X pointer by differences, and may start out of step. A sweep into a corner lines them up. */
    must(run("xdotool mousemove 1919 1079 mousemove 0 0"));
    for (const double end = GetTime() + PATIENCE_SECONDS; GetTime() < end;) {
        must(run("xdotool mousemove %d %d", square.x + square.width / 2 + 1, square.y + square.height / 2));
        must(run("xdotool mousemove %d %d", square.x + square.width / 2, square.y + square.height / 2));
        play(2);
        if (CheckCollisionPointRec(GetMousePosition(), place)) break;
    }
    press("mousedown 1", "mouseup 1", &clicks);
    assert_float_equal(clicked_at.x, place.x + SIDE / 2.0F, 1);
    assert_float_equal(clicked_at.y, place.y + SIDE / 2.0F, 1);
    must(run("xdotool mousemove 0 1079"));
}

static void resize(int width_points, int height_points) {
    if (variant.is_on_wayland) {
        SetWindowSize(width_points, height_points);
    } else {
        must(run("xdotool search --onlyvisible --name '^squares$' windowsize %%1 %d %d windowmove %%1 50 50",
                 width_points * scale, height_points * scale));
    }
}

static void check_window(LtScaling scaling) {
    start_game(scaling);
    expect_picture(WIDTH * scale, HEIGHT * scale);
    assert_true(lt_game_size(game).x == WIDTH && lt_game_size(game).y == HEIGHT);
    expect_click_to_land();
    press("keydown space", "keyup space", &key_presses);

    lt_game_set_fullscreen(game, true);
    expect_picture(1920, 1080);
    expect_click_to_land();
    lt_game_set_fullscreen(game, false);
    expect_picture(WIDTH * scale, HEIGHT * scale);

    /* A compositor puts a window where it likes, and only a smaller one is sure to stay on the screen. */
    const bool has_bars = scaling != LT_SCALING_NONE && texture.id != 0;
    resize(240, 170);
    expect_picture(240 * scale, (has_bars ? 135 : 170) * scale);
    assert_true(lt_game_size(game).x == (has_bars ? WIDTH : 240));
    expect_click_to_land();
}

TEST(a_fitted_game_fills_the_window_and_takes_input_through_resizing_and_fullscreen) {
    check_window(LT_SCALING_FIT);
}

TEST(the_same_holds_for_a_game_that_draws_straight_to_the_window) {
    check_window(LT_SCALING_NONE);
}

TEST(the_same_holds_for_a_sharp_game_with_a_scissor_that_presents_its_own_frames) {
    check_window(LT_SCALING_SHARP);
}

int run_picture_tests(int screen_scale) {
    scale = screen_scale;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_fitted_game_fills_the_window_and_takes_input_through_resizing_and_fullscreen,
                                  end_game),
        cmocka_unit_test_teardown(the_same_holds_for_a_game_that_draws_straight_to_the_window, end_game),
        cmocka_unit_test_teardown(the_same_holds_for_a_sharp_game_with_a_scissor_that_presents_its_own_frames,
                                  end_game),
    };
    return cmocka_run_group_tests_name(format("at a scale of %d", scale), tests, NULL, NULL);
}
