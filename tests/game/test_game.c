#include "game/playing.h"

#include "base/file.h"

#include <rlgl.h>

static void load_red(LtScene *scene) {
    lt_acquire_glob(scene->assets, "red.png");
}

static void draw_red(LtScene *scene) {
    Texture2D red = lt_texture(scene->assets, lt_texture_id(lt_game_store(scene->game), "red.png"));
    DrawTexturePro(red, (Rectangle){0, 0, 4, 4}, (Rectangle){0, 0, WIDTH, HEIGHT}, (Vector2){0}, 0, WHITE);
    DrawRectangle(0, 0, 1, 1, GREEN);
}

static void draw_blue(LtScene *scene) {
    (void)scene;
    ClearBackground(BLUE);
}

static const LtSceneDef red_scene = {.name = "red", .load = load_red, .draw = draw_red};
static const LtSceneDef blue_scene = {.name = "blue", .draw = draw_blue};

TEST(fade_passes_through_black_from_one_scene_to_the_next) {
    start_game((LtGameDesc){.first_scene = &red_scene});
    look();
    assert_color(pixel(100, 100), RED);
    lt_scene_switch(lt_game_scene(game), &blue_scene, &(LtSwitch){.fade = 0.3F});
    for (int red = RED.r; lt_game_scene(game)->def == &red_scene; red = pixel(100, 100).r) {
        look();
        assert_in_range(pixel(100, 100).r, 0, red);
    }
    assert_color(pixel(100, 100), BLACK);
    while (lt_scene_is_changing(lt_game_scene(game))) look();
    assert_color(pixel(100, 100), BLUE);
    end_game();
    assert_int_equal(reports.count, 0);
}

TEST(a_new_size_changes_the_picture_and_the_mouse_but_not_the_window) {
    start_game((LtGameDesc){.first_scene = &blue_scene, .window_width = 400, .window_height = 400});
    lt_game_set_size(game, 100, 200);
    assert_true(lt_game_size(game).x == WIDTH);
    look();
    look();
    assert_true(lt_game_size(game).x == 100 && lt_game_size(game).y == 200 && GetScreenWidth() == 400);
    assert_color(pixel(99, 0), BLACK);
    assert_color(pixel(100, 0), BLUE);
    point_at(200, 300);
    assert_true(GetMouseX() == 50 && GetMouseY() == 150);
    lt_game_set_size(game, 0, 200);
    assert_contains(reports.all, "lt_game_set_size: 0 x 200 is not a size");
    end_game();
}

TEST(game_is_letterboxed_and_the_mouse_is_in_its_coordinates) {
    start_game(
        (LtGameDesc){.first_scene = &red_scene, .window_width = 1000, .window_height = 700, .letterbox = PURPLE});
    look();
    assert_color(pixel(500, 10), PURPLE);
    assert_color(pixel(0, 100), RED);
    assert_color(pixel(999, 625), RED);
    assert_color(pixel(500, 635), PURPLE);
    point_at(500, 350);
    assert_int_equal(GetMouseX(), 160);
    assert_int_equal(GetMouseY(), 90);
    point_at(500, 10);
    assert_true(GetMouseY() < 0);

    lt_game_set_scaling(game, LT_SCALING_INTEGER);
    look();
    look();
    Rectangle place = lt_game_viewport(game);
    assert_true(place.x == 20 && place.y == 80 && place.width == 960 && place.height == 540);
    assert_color(pixel(19, 80), PURPLE);
    assert_color(pixel(22, 82), GREEN);
    assert_color(pixel(23, 82), RED);
    point_at(20 + 3 * 7, 80 + 3 * 9);
    assert_true(GetMouseX() == 7 && GetMouseY() == 9);

    lt_game_set_scaling(game, LT_SCALING_NONE);
    look();
    look();
    assert_color(pixel(0, 0), GREEN);
    assert_true(lt_game_size(game).x == 1000);
    point_at(500, 10);
    assert_true(GetMouseX() == 500 && GetMouseY() == 10);
    end_game();
}

static void draw_with_cameras(LtScene *scene) {
    RenderTexture2D own = LoadRenderTexture(16, 16);
    BeginTextureMode(own);
    ClearBackground(GREEN);
    lt_end_texture_mode(scene);
    DrawTexture(own.texture, 300, 160, WHITE);

    BeginMode2D((Camera2D){.offset = {40, 40}, .zoom = 2});
    DrawRectangle(0, 0, 5, 5, RED);
    EndMode2D();
    BeginMode3D((Camera3D){.position = {0, 0, 10}, .up = {0, 1, 0}, .fovy = 45});
    DrawCube((Vector3){0}, 1, 1, 1, BLUE);
    EndMode3D();
    DrawRectangle(0, 160, 20, 20, (Color){255, 255, 255, 128});
    rlDrawRenderBatchActive();
    UnloadRenderTexture(own);
    lt_end_texture_mode(scene);
}

TEST(cameras_render_textures_and_translucency_work_inside_the_virtual_screen) {
    static const LtSceneDef scene = {.name = "cameras", .draw = draw_with_cameras};
    start_game((LtGameDesc){.first_scene = &scene,
                            .window_width = 640,
                            .window_height = 560,
                            .scaling = LT_SCALING_INTEGER,
                            .letterbox = PURPLE});
    look();
    assert_color(pixel(2 * 308, 100 + 2 * 168), GREEN);
    assert_color(pixel(2 * 49, 100 + 2 * 49), RED);
    assert_color(pixel(2 * 51, 100 + 2 * 49), BLACK);
    assert_color(pixel(320, 280), BLUE);
    assert_color_near(pixel(20, 100 + 2 * 170), ((Color){128, 128, 128, 255}), 1);
    end_game();
}

static void load_slow_and_quick(LtScene *scene) {
    lt_acquire(scene->assets, node_id(lt_game_store(scene->game), "slow"));
    load_red(scene);
}

TEST(built_in_loading_scene_draws_a_bar_over_the_old_scene) {
    static const LtSceneDef slow_scene = {.name = "slow", .load = load_slow_and_quick, .draw = draw_red};
    start_game((LtGameDesc){.first_scene = &blue_scene, .loading_delay_seconds = 0.05F});
    lt_scene_switch(lt_game_scene(game), &slow_scene, NULL);
    double give_up_at = GetTime() + 20;
    do look();
    while (pixel(110, 145).r != RAYWHITE.r && GetTime() < give_up_at);
    assert_color(pixel(110, 145), RAYWHITE);
    assert_true(pixel(210, 145).r < 128);
    assert_in_range(pixel(10, 10).b, 80, 140); /* the old scene, dimmed */
    open_gate();
    while (lt_game_scene(game)->def != &slow_scene) look();
    assert_color(pixel(110, 145), RED);
    end_game();
}

static bool unloaded_in_good_order;

static void unload_with_everything_alive(LtScene *scene) {
    Texture2D red = lt_texture(scene->assets, lt_texture_id(lt_game_store(scene->game), "red.png"));
    unloaded_in_good_order = IsWindowReady() && IsAudioDeviceReady() && texture_pixel(red, 0, 0).r == RED.r;
}

TEST(scenes_are_torn_down_first_and_the_window_last) {
    static const LtSceneDef scene = {
        .name = "last", .load = load_red, .update = lt_scene_quit, .unload = unload_with_everything_alive};
    reset_nodes();
    write_png(root, "red.png", 4, 4, RED);
    assert_int_equal(lt_run(&(LtGameDesc){.root = root,
                                          .first_scene = &scene,
                                          .store = {.report = record_report, .report_user = &reports}}),
                     0);
    assert_true(unloaded_in_good_order);
    assert_false(IsWindowReady() || IsAudioDeviceReady());
    assert_int_equal(reports.count, 0);
}

static int play_a_little(void) {
    static const LtSceneDef scene = {.name = "only", .update = lt_scene_quit};
    return lt_run(&(LtGameDesc){.root = ".", .first_scene = &scene});
}

TEST(with_no_display_the_game_says_so_and_with_no_audio_device_it_plays_on) {
    skip_on_windows();
    char program[LT_SYSTEM_PATH_SIZE];
    assert_true(lt_executable_path(program));
    Run blind = run("env -u DISPLAY '%s' play", program);
    assert_int_equal(blind.status, 1);
    assert_contains(blind.err, "lantern: cannot open a window: there is no display");

    const char *log = format("%s/log", scratch_folder());
    Run deaf = run("ALSA_CONFIG_PATH=/dev/null LANTERN_STRICT=1 LANTERN_LOG='%s' '%s' play", log, program);
    assert_int_equal(deaf.status, 0);
    assert_contains(read_text(log), "no audio device");
    assert_contains(read_text(log), "raylib " RAYLIB_VERSION);
}

static void note_root(LtScene *scene) {
    const char **found = lt_game_user(scene->game);
    *found = format("%s", lt_load_data(scene->assets, "root.txt").text);
    lt_scene_quit(scene);
}

static const char *root_used_by(LtGameDesc desc) {
    static const LtSceneDef scene = {.name = "only", .update = note_root};
    const char *found = "none";
    desc.first_scene = &scene;
    desc.user = &found;
    assert_int_equal(lt_run(&desc), 0);
    return found;
}

TEST(the_root_is_the_catalogs_folder_unless_the_game_names_one) {
    const char *folder = scratch_folder();
    write_text(folder, "resources/root.txt", "the catalog's");
    write_text(folder, "mine/root.txt", "the game's");
    write_text(folder, "assets/root.txt", "the usual");
    const char *before = format("%s", GetWorkingDirectory());
    assert_true(ChangeDirectory(folder));
    const LtCatalog named = {.root = "resources"}, nameless = {0};
    assert_string_equal(root_used_by((LtGameDesc){.catalog = &named}), "the catalog's");
    assert_string_equal(root_used_by((LtGameDesc){.store.catalog = &named}), "the catalog's");
    assert_string_equal(root_used_by((LtGameDesc){.catalog = &named, .root = "mine"}), "the game's");
    assert_string_equal(root_used_by((LtGameDesc){.catalog = &nameless}), "the usual");
    assert_true(ChangeDirectory(before));
}

static void destroy_own_game(LtScene *scene) {
    lt_game_destroy(scene->game);
    lt_game_frame(scene->game);
}

TEST(callback_that_runs_or_destroys_the_game_gets_a_message) {
    static const LtSceneDef meddler = {.name = "meddler", .update = destroy_own_game, .unload = destroy_own_game};
    start_game((LtGameDesc){.first_scene = &meddler});
    assert_true(lt_game_frame(game));
    end_game();
    assert_int_equal(reports.of_kind[LT_REPORT_MISUSE], 2);
    assert_contains(reports.all, "lt_game_destroy: called from a callback; to end the game, call lt_game_quit");
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "play") == 0) return play_a_little();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fade_passes_through_black_from_one_scene_to_the_next),
        cmocka_unit_test(a_new_size_changes_the_picture_and_the_mouse_but_not_the_window),
        cmocka_unit_test(game_is_letterboxed_and_the_mouse_is_in_its_coordinates),
        cmocka_unit_test(cameras_render_textures_and_translucency_work_inside_the_virtual_screen),
        cmocka_unit_test(built_in_loading_scene_draws_a_bar_over_the_old_scene),
        cmocka_unit_test(scenes_are_torn_down_first_and_the_window_last),
        cmocka_unit_test(with_no_display_the_game_says_so_and_with_no_audio_device_it_plays_on),
        cmocka_unit_test(the_root_is_the_catalogs_folder_unless_the_game_names_one),
        cmocka_unit_test(callback_that_runs_or_destroys_the_game_gets_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
