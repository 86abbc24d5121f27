/* An overlay: it is pushed over the level, which is still drawn but no longer updated. */
#include "ui.h"

typedef struct Pause {
    int focus;
} Pause;

enum { RESUME, SKINS, SETTINGS, LEVELS };

static const Button buttons[] = {
    [RESUME] = {WORDS("Resume"), {370, 168, 220, 62}, {140, 350, 260, 72}},
    [SKINS] = {WORDS("Flames"), {370, 240, 220, 62}, {140, 436, 260, 72}},
    [SETTINGS] = {WORDS("Settings"), {370, 312, 220, 62}, {140, 522, 260, 72}},
    [LEVELS] = {WORDS("Levels"), {370, 384, 220, 62}, {140, 608, 260, 72}},
};

static void update(LtScene *scene) {
    Pause *pause = scene->state;
    if (lt_scene_is_changing(scene)) return;
    const int pressed = update_buttons(scene, buttons, COUNT(buttons), &pause->focus);
    if (pressed == RESUME || IsKeyPressed(KEY_ESCAPE)) lt_scene_pop(scene);
    if (pressed == SKINS) lt_scene_push(scene, &skins_scene, NULL);
    if (pressed == SETTINGS) lt_scene_push(scene, &settings_scene, NULL);
    if (pressed == LEVELS) go_to(scene, &menu_scene);
}

static void draw(LtScene *scene) {
    const Pause *pause = scene->state;
    DrawRectangleRec(whole_screen(), (Color){4, 6, 22, 150});
    draw_panel(scene->assets, is_upright() ? (Rectangle){100, 246, 340, 474} : (Rectangle){330, 70, 300, 412});
    draw_heading(scene->assets, translate(scene->assets, "Paused"), centred_at(120, 300), 48, CREAM);
    draw_buttons(scene->assets, buttons, COUNT(buttons), pause->focus);
}

const LtSceneDef pause_scene = {.name = "pause", .state_size = sizeof(Pause), .update = update, .draw = draw};
