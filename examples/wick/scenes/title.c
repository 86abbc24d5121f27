/* The first screen. */
#include "art.h"
#include "assets.h"
#include "ui.h"

typedef struct Title {
    int focus;
    LtAnimator flame;
} Title;

enum { PLAY, SETTINGS };

static const Button buttons[] = {
    [PLAY] = {WORDS("Play"), {300, 470, 170, 48}},
    [SETTINGS] = {WORDS("Settings"), {490, 470, 170, 48}},
};

static void enter(LtScene *scene) {
    lt_music_play(scene->assets, MUS_LULLABY, &(LtPlayOptions){.fade = 1});
}

static void update(LtScene *scene) {
    Title *title = scene->state;
    animate_flame(scene->assets, player_of(scene)->skin, &title->flame, "idle");

    const int pressed = update_buttons(scene, buttons, COUNT(buttons), &title->focus);
    if (pressed == PLAY) go_to(scene, &menu_scene);
    if (pressed == SETTINGS) lt_scene_push(scene, &settings_scene, NULL);
}

static void draw(LtScene *scene) {
    const Title *title = scene->state;
    const Skin *skin = player_of(scene)->skin;
    LtScope *assets = scene->assets;

    draw_night(assets);
    draw_glow(assets, (Vector2){480, 140}, 200, AMBER, 0.3f + 0.03f * wave(2, 0));
    draw_heading(assets, "Wick", (Vector2){480, 136}, 96, CREAM);
    draw_text(assets, translate(assets, "Light every candle before you burn down"), (Vector2){480, 202}, AMBER);

    draw_glow(assets, (Vector2){480, 410}, 190, skin->glow, 0.4f);
    for (int side = -1; side <= 1; side += 2) {
        const Vector2 at = {480 + 104 * (float)side, 396};
        draw_stone(assets, at, 2 + side, 0.85f, (Color){226, 180, 160, 255});
        draw_candle(assets, at, 0.5f, 1, CREAM);
    }
    draw_stone(assets, (Vector2){480, 406}, 2, 1.3f, (Color){214, 164, 132, 255});
    draw_flame(assets, skin, title->flame, (Vector2){480, 412}, 1, 3 * wave(1.4f, 0));
    draw_buttons(assets, buttons, COUNT(buttons), title->focus);
}

const LtSceneDef title_scene = {
    .name = "title",
    .state_size = sizeof(Title),
    .load = load_skin,
    .enter = enter,
    .update = update,
    .draw = draw,
};
