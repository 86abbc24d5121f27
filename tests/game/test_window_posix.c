/* The virtual resolution in a window that a real window manager resizes, under a real pointer. */
#include "support/window/window.h"

#include <math.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static LtGame *game;
static Color corner, middle;

static void look(LtGame *drawn) {
    Rectangle place = lt_game_viewport(drawn);
    Image shot = LoadImageFromScreen();
    corner = GetImageColor(shot, 0, 0);
    middle = GetImageColor(shot, (int)(place.x + place.width) - 2, (int)(place.y + place.height) - 2);
    UnloadImage(shot);
}

static void draw(LtScene *scene) {
    (void)scene;
    ClearBackground(RED);
}

static void start_game(void) {
    static const LtSceneDef scene = {.name = "red", .draw = draw};
    game = lt_game_create(&(LtGameDesc){.title = "resizing",
                                        .width = 320,
                                        .height = 180,
                                        .root = scratch_folder(),
                                        .first_scene = &scene,
                                        .letterbox = BLUE,
                                        .end_frame = look});
    require(game);
}

#define play_until(condition)                                                 \
    for (double end = GetTime() + 20; lt_game_frame(game) && !(condition);) { \
        if (GetTime() > end) fail_msg("never came true: %s", #condition);     \
    }

static void xdotool(const char *words) {
    assert_int_equal(run("xdotool search --sync --onlyvisible --name '^resizing$' %s", words).status, 0);
}

static bool mouse_is_at(float x, float y) {
    return fabsf(GetMousePosition().x - x) < 0.6F && fabsf(GetMousePosition().y - y) < 0.6F;
}

static void resize(int width, int height) {
    xdotool(format("windowsize %%1 %d %d windowmove %%1 50 50", width, height));
    play_until(GetRenderWidth() == width && GetRenderHeight() == height);
    for (int i = 0; i < 3; i++) lt_game_frame(game);
}

static void check_a_window_of_1000_by_700(void) {
    resize(1000, 700);
    assert_color(corner, BLUE);
    assert_color(middle, RED);
    xdotool("mousemove --window %1 500 350");
    play_until(mouse_is_at(160, 90));
    xdotool("mousemove --window %1 999 10");
    play_until(GetMousePosition().y < 0 && GetMouseX() == 319);
}

static void check_fullscreen_and_back(void) {
    lt_game_set_fullscreen(game, true);
    play_until(GetRenderWidth() == 1920 && GetRenderHeight() == 1080 && ColorIsEqual(corner, RED));
    assert_true(lt_game_is_fullscreen(game));
    assert_int_equal(run("xdotool mousemove 1440 270").status, 0);
    play_until(mouse_is_at(240, 45));
    lt_game_set_fullscreen(game, false);
    play_until(GetRenderWidth() == 1000 && GetRenderHeight() == 700);
    assert_false(lt_game_is_fullscreen(game));
}

TEST(picture_and_mouse_follow_resizing_and_fullscreen) {
    start_game();
    resize(900, 300);
    xdotool("mousemove --window %1 183 150");
    play_until(mouse_is_at(0, 90));
    check_a_window_of_1000_by_700();
    check_fullscreen_and_back();
    lt_game_destroy(game);
}

TEST(the_same_holds_on_a_high_dpi_screen) {
    assert_int_equal(run("echo 'Xft.dpi: 192' | xrdb -nocpp -merge").status, 0);
    start_game();
    play_until(GetRenderWidth() == 640 && lt_game_viewport(game).width == 640);
    assert_true(GetWindowScaleDPI().x == 2);
    check_a_window_of_1000_by_700();
    check_fullscreen_and_back();
    lt_game_destroy(game);
}

int main(void) {
    /* It moves the pointer and changes the display's settings, so it needs one of its own. */
    if (run("command -v Xvfb && command -v openbox && command -v xdotool && command -v xrdb").status != 0)
        return SKIPPED;
    const char *ready = format("%s/ready", scratch_folder());
    const char *announce = format("touch '%s'", ready);
    pid_t manager = fork();
    if (manager == 0) {
        execlp("openbox", "openbox", "--sm-disable", "--startup", announce, (char *)NULL);
        _exit(1);
    }
    for (int i = 0; i < 2000 && !file_exists(ready); i++) pause_ms(10);

    const struct CMUnitTest tests[] = {
        cmocka_unit_test(picture_and_mouse_follow_resizing_and_fullscreen),
        cmocka_unit_test(the_same_holds_on_a_high_dpi_screen),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    kill(manager, SIGTERM);
    waitpid(manager, NULL, 0);
    return failed;
}
