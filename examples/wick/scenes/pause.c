/* An overlay: it is pushed over the level, which is still drawn but no longer updated. */
#include "ui.h"

typedef struct Pause {
    int focus;
} Pause;

enum { RESUME, SETTINGS, LEVELS };

static const Button buttons[] = {
    [RESUME] = {WORDS("Resume"), {370, 222, 220, 48}},
    [SETTINGS] = {WORDS("Settings"), {370, 280, 220, 48}},
    [LEVELS] = {WORDS("Levels"), {370, 338, 220, 48}},
};

static void update(LtScene *scene) {
    Pause *pause = scene->state;
    if (lt_scene_is_changing(scene)) return;
    const int pressed = update_buttons(scene, buttons, COUNT(buttons), &pause->focus);
    if (pressed == RESUME || IsKeyPressed(KEY_ESCAPE)) lt_scene_pop(scene);
    if (pressed == SETTINGS) lt_scene_push(scene, &settings_scene, NULL);
    if (pressed == LEVELS) go_to(scene, &menu_scene);
}

static void draw(LtScene *scene) {
    const Pause *pause = scene->state;
    DrawRectangle(0, 0, WIDTH, HEIGHT, (Color){4, 6, 22, 150});
    draw_panel(scene->assets, (Rectangle){330, 124, 300, 298});
    draw_heading(scene->assets, translate(scene->assets, "Paused"), (Vector2){WIDTH / 2.0f, 174}, 48, CREAM);
    draw_buttons(scene->assets, buttons, COUNT(buttons), pause->focus);
}

const LtSceneDef pause_scene = {.name = "pause", .state_size = sizeof(Pause), .update = update, .draw = draw};
