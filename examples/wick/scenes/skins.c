/* Choosing a flame. This scene holds all three; the others hold only the chosen one, through load_skin. */
#include "art.h"
#include "assets.h"
#include "ui.h"

#include <math.h>

const Skin ember_skin = {"Ember", SHEET_SKINS_EMBER, {255, 150, 56, 255}};
static const Skin wisp_skin = {"Wisp", SHEET_SKINS_WISP, {72, 196, 255, 255}};
static const Skin bloom_skin = {"Bloom", SHEET_SKINS_BLOOM, {255, 110, 190, 255}};

static const Skin *const skins[] = {&ember_skin, &wisp_skin, &bloom_skin};
static const Button buttons[] = {{"", {170, 160, 196, 250}}, {"", {382, 160, 196, 250}}, {"", {594, 160, 196, 250}}};

typedef struct Skins {
    int focus;
    LtAnimator flames[COUNT(skins)];
} Skins;

static void enter(LtScene *scene) {
    Skins *state = scene->state;
    for (int i = 0; i < COUNT(skins); i++) {
        if (skins[i] == player_of(scene)->skin) state->focus = i;
    }
}

static void update(LtScene *scene) {
    Skins *state = scene->state;
    const int pressed = update_buttons(scene, buttons, COUNT(buttons), &state->focus);
    if (pressed != NO_BUTTON) player_of(scene)->skin = skins[pressed];
    if (pressed != NO_BUTTON || IsKeyPressed(KEY_ESCAPE)) lt_scene_pop(scene);

    for (int i = 0; i < COUNT(skins); i++) {
        animate_flame(scene->assets, skins[i], &state->flames[i], i == state->focus ? "cheer" : "idle");
    }
}

static void draw(LtScene *scene) {
    const Skins *state = scene->state;
    draw_night(scene->assets);
    draw_heading(scene->assets, "Choose a flame", (Vector2){WIDTH / 2.0f, 62}, 48, CREAM);
    draw_buttons(scene->assets, buttons, COUNT(buttons), state->focus);

    for (int i = 0; i < COUNT(skins); i++) {
        const Vector2 centre = centre_of(buttons[i].box);
        const float jump = i == state->focus ? 14 * fabsf(wave(5, 0)) : 0;
        draw_flame(scene->assets, skins[i], state->flames[i], (Vector2){centre.x, centre.y + 40 - jump}, 1, 0);
        draw_text(scene->assets, skins[i]->name, (Vector2){centre.x, centre.y + 86}, i == state->focus ? CREAM : MIST);
    }
}

const LtSceneDef skins_scene = {
    .name = "skins",
    .state_size = sizeof(Skins),
    .enter = enter,
    .update = update,
    .draw = draw,
};
