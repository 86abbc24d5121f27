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
    [PLAY] = {WORDS("Play"), {300, 462, 170, 62}, {140, 770, 260, 72}},
    [SETTINGS] = {WORDS("Settings"), {490, 462, 170, 62}, {140, 856, 260, 72}},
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
    draw_glow(assets, centred_at(140, 244), 200, AMBER, 0.3f + 0.03f * wave(2, 0));
    draw_heading(assets, "Wick", centred_at(136, 240), 96, CREAM);
    draw_text(assets, translate(assets, "Light every candle before you burn down"), centred_at(202, 326), AMBER);

    const Vector2 middle = centred_at(406, 690);
    draw_glow(assets, middle, 190, skin->glow, 0.4f);
    for (int side = -1; side <= 1; side += 2) {
        const Vector2 at = {middle.x + 104 * (float)side, middle.y - 10};
        draw_stone(assets, at, 2 + side, 0.85f, (Color){226, 180, 160, 255});
        draw_candle(assets, at, 0.5f, 1, CREAM);
    }
    draw_stone(assets, middle, 2, 1.3f, (Color){214, 164, 132, 255});
    draw_flame(assets, skin, title->flame, (Vector2){middle.x, middle.y + 6}, 1, 3 * wave(1.4f, 0));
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
