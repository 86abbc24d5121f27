/* Choosing a flame. This scene holds all three; the others hold only the chosen one, through load_skin. */
#include "art.h"
#include "ui.h"

#include <math.h>

enum { BACK = SKIN_COUNT };

static const Button buttons[] = {
    {"", {170, 160, 196, 250}, {140, 120, 260, 228}},
    {"", {382, 160, 196, 250}, {140, 362, 260, 228}},
    {"", {594, 160, 196, 250}, {140, 604, 260, 228}},
    [BACK] = {WORDS("Back"), {382, 462, 196, 62}, {154, 860, 232, 72}},
};

typedef struct Skins {
    int focus;
    LtAnimator flames[SKIN_COUNT];
} Skins;

static void load(LtScene *scene) {
    for (int i = 0; i < SKIN_COUNT; i++) lt_acquire(scene->assets, skins[i].sheet);
}

static void enter(LtScene *scene) {
    Skins *state = scene->state;
    for (int i = 0; i < SKIN_COUNT; i++) {
        if (&skins[i] == player_of(scene)->skin) state->focus = i;
    }
}

/* The scenes below have loaded the old flame, so the game holds the new one for them. */
static void choose(LtScene *scene, const Skin *skin) {
    LtScope *game_assets = lt_game_assets(scene->game);
    lt_release(game_assets, player_of(scene)->skin->sheet);
    lt_acquire(game_assets, skin->sheet);
    player_of(scene)->skin = skin;
    player_save(scene->game);
}

static void update(LtScene *scene) {
    Skins *state = scene->state;
    const int pressed = update_buttons(scene, buttons, COUNT(buttons), &state->focus);
    if (pressed != NO_BUTTON && pressed != BACK) choose(scene, &skins[pressed]);
    if (pressed != NO_BUTTON || IsKeyPressed(KEY_ESCAPE)) lt_scene_pop(scene);

    for (int i = 0; i < SKIN_COUNT; i++) {
        animate_flame(scene->assets, &skins[i], &state->flames[i], i == state->focus ? "cheer" : "idle");
    }
}

static void draw(LtScene *scene) {
    const Skins *state = scene->state;
    draw_night(scene->assets);
    draw_heading(scene->assets, translate(scene->assets, "Choose a flame"), centred_at(62, 62), 48, CREAM);
    draw_buttons(scene->assets, buttons, COUNT(buttons), state->focus);

    for (int i = 0; i < SKIN_COUNT; i++) {
        const Vector2 centre = centre_of(box_of(buttons[i]));
        const float jump = i == state->focus ? 14 * fabsf(wave(5, 0)) : 0;
        draw_flame(scene->assets, &skins[i], state->flames[i], (Vector2){centre.x, centre.y + 40 - jump}, 1, 0);
        draw_text(scene->assets, translate(scene->assets, skins[i].name), (Vector2){centre.x, centre.y + 86},
                  i == state->focus ? CREAM : MIST);
    }
}

const LtSceneDef skins_scene = {
    .name = "skins",
    .state_size = sizeof(Skins),
    .load = load,
    .enter = enter,
    .update = update,
    .draw = draw,
};
