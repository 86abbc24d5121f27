/* Says on the console what input it sees, and when its window changes. It draws a line on every second pixel.
 * F asks Lantern for fullscreen, and G asks raylib. Q quits, X crashes, and S plays a tone. */
#include <lantern/lantern.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void echo_input(void) {
    for (int key = KEY_SPACE; key <= KEY_KB_MENU; key++) {
        if (IsKeyPressed(key)) printf("key %d\n", key);
    }
    for (int character = GetCharPressed(); character; character = GetCharPressed()) printf("char %d\n", character);
    const Vector2 mouse = GetMousePosition();
    if (IsMouseButtonPressed(MOUSE_BUTTON_LEFT)) printf("press %.0f %.0f\n", mouse.x, mouse.y);
    if (IsMouseButtonReleased(MOUSE_BUTTON_LEFT)) printf("release %.0f %.0f\n", mouse.x, mouse.y);
    static int touches;
    if (GetTouchPointCount() != touches) printf("touches %d\n", touches = GetTouchPointCount());
}

static void echo_window(const LtGame *game) {
    static char last[128];
    const char *now =
        TextFormat("window %d x %d, %s, raylib %s", GetRenderWidth(), GetRenderHeight(),
                   lt_game_is_fullscreen(game) ? "full" : "small", IsWindowFullscreen() ? "full" : "small");
    if (strcmp(last, now) != 0) puts(now);
    snprintf(last, sizeof last, "%s", now);
    static double time;
    if (GetTime() - time > 1 && time > 0) printf("jump %.1f\n", GetTime() - time);
    time = GetTime();
}

static void play_tone(void) {
    enum { RATE = 8000, FRAMES = 60 * RATE };
    static float samples[FRAMES];
    for (int i = 0; i < FRAMES; i++) samples[i] = sinf((float)i / 3) / 2;
    PlaySound(LoadSoundFromWave((Wave){FRAMES, RATE, 32, 1, samples}));
}

static void update(LtScene *scene) {
    echo_input();
    echo_window(scene->game);
    if (IsKeyPressed(KEY_F)) lt_game_set_fullscreen(scene->game, !lt_game_is_fullscreen(scene->game));
    if (IsKeyPressed(KEY_G)) ToggleFullscreen();
    if (IsKeyPressed(KEY_Q)) lt_scene_quit(scene);
    if (IsKeyPressed(KEY_X)) __builtin_trap();
    if (IsKeyPressed(KEY_S)) play_tone();
}

static void draw(LtScene *scene) {
    ClearBackground(ORANGE);
    const float pixel = 400 / lt_game_viewport(scene->game).width;
    for (int i = 0; i < 8; i++) DrawRectangleRec((Rectangle){(float)i * pixel, 0, pixel, 50}, i % 2 ? WHITE : BLACK);
}

int main(void) {
    static const LtSceneDef echo = {.name = "echo", .update = update, .draw = draw};
    return lt_run(&(LtGameDesc){.width = 400, .height = 300, .scaling = LT_SCALING_SHARP, .first_scene = &echo});
}
