/* Choosing a level. Each has a candle, which burns once it is solved. */
#include "art.h"
#include "assets.h"
#include "puzzle.h"
#include "ui.h"

typedef struct Menu {
    int focus;
} Menu;

enum { BACK = LEVEL_COUNT, SKINS, SETTINGS };

static const Button buttons[] = {
    {"", {170, 116, 196, 156}, {30, 130, 232, 180}},
    {"", {382, 116, 196, 156}, {278, 130, 232, 180}},
    {"", {594, 116, 196, 156}, {30, 326, 232, 180}},
    {"", {170, 286, 196, 156}, {278, 326, 232, 180}},
    {"", {382, 286, 196, 156}, {30, 522, 232, 180}},
    {"", {594, 286, 196, 156}, {278, 522, 232, 180}},
    [BACK] = {WORDS("Back"), {170, 462, 196, 62}, {154, 850, 232, 72}},
    [SKINS] = {WORDS("Flames"), {382, 462, 196, 62}, {30, 750, 232, 72}},
    [SETTINGS] = {WORDS("Settings"), {594, 462, 196, 62}, {278, 750, 232, 72}},
};

static void enter(LtScene *scene) {
    Menu *menu = scene->state;
    while (menu->focus < LEVEL_COUNT - 1 && player_of(scene)->solved[menu->focus]) menu->focus++;

    /* After the title this track is playing already, and carries on. After a level it cross-fades. */
    lt_music_play(scene->assets, MUS_LULLABY, &(LtPlayOptions){.fade = 2});
}

static void update(LtScene *scene) {
    Menu *menu = scene->state;
    if (lt_scene_is_changing(scene)) return;
    const int pressed = update_buttons(scene, buttons, COUNT(buttons), &menu->focus);
    if (pressed >= 0 && pressed < LEVEL_COUNT) go_to_level(scene, pressed);
    if (pressed == BACK || IsKeyPressed(KEY_ESCAPE)) go_to(scene, &title_scene);
    if (pressed == SKINS) lt_scene_push(scene, &skins_scene, NULL);
    if (pressed == SETTINGS) lt_scene_push(scene, &settings_scene, NULL);
}

static void draw(LtScene *scene) {
    const Menu *menu = scene->state;
    draw_night(scene->assets);
    draw_heading(scene->assets, translate(scene->assets, "Choose a pond"), centred_at(62, 70), 48, CREAM);
    draw_buttons(scene->assets, buttons, COUNT(buttons), menu->focus);

    for (int i = 0; i < LEVEL_COUNT; i++) {
        const Puzzle puzzle = puzzle_read(lt_data(scene->assets, level_files[i]).text);
        const Vector2 centre = centre_of(box_of(buttons[i]));
        const bool solved = player_of(scene)->solved[i];
        const Color tint = solved || i == menu->focus ? CREAM : MIST;
        draw_candle(scene->assets, (Vector2){centre.x, centre.y + 14}, 0.68f, solved ? 1 : 0, tint);
        draw_text(scene->assets, translate(scene->assets, puzzle.name), (Vector2){centre.x, centre.y + 50}, tint);
    }
}

const LtSceneDef menu_scene = {
    .name = "menu", .state_size = sizeof(Menu), .enter = enter, .update = update, .draw = draw};
