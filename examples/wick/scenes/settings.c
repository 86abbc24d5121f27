/* Volumes, filtering, fullscreen and language. Each takes effect at once, and Lantern keeps it for the next run. */
#include "art.h"
#include "ui.h"

#include <raymath.h>
#include <stdio.h>
#include <string.h>

typedef struct Settings {
    int focus;
    LtAnimator flame;
} Settings;

/* The first three rows are sliders, in the order of LtVolume. */
enum { SLIDER_COUNT = 3, FILTERING = SLIDER_COUNT, FULLSCREEN, LANGUAGE, BACK };

static const char *const labels[] = {WORDS("Volume"),    WORDS("Music"),      WORDS("Sounds"),
                                     WORDS("Filtering"), WORDS("Fullscreen"), WORDS("Language")};
static const Button buttons[] = {
    {"", {440, 104, 380, 52}},
    {"", {440, 162, 380, 52}},
    {"", {440, 220, 380, 52}},
    {"", {440, 278, 380, 52}},
    {"", {440, 336, 380, 52}},
    {"", {440, 394, 380, 52}},
    {WORDS("Back"), {440, 452, 380, 52}},
};
static const float slider_x = 610, slider_width = 180;

static bool is_smooth(LtStore *store) {
    return lt_texture_filtering(store).filter != LT_FILTER_POINT;
}

static void update_slider(LtScene *scene, LtVolume which) {
    LtStore *store = lt_scope_store(scene->assets);
    float volume = lt_audio_volume(store, which) + 0.1f * pressed_direction().x;
    const Rectangle grip = {slider_x - 16, buttons[which].box.y, slider_width + 32, buttons[which].box.height};
    if (takes_clicks(scene) && IsMouseButtonDown(MOUSE_BUTTON_LEFT) && is_pointed_at(grip)) {
        volume = (GetMousePosition().x - slider_x) / slider_width;
    }
    lt_audio_set_volume(store, which, Clamp(volume, 0, 1));
}

/* English, and then those that the assets or a mod have files for. */
typedef struct Languages {
    char tags[64][32];
    int count;
} Languages;

static void add_language(const char *tag, void *user) {
    Languages *all = user;
    if (all->count < COUNT(all->tags)) snprintf(all->tags[all->count++], sizeof all->tags[0], "%s", tag);
}

static void change_language(LtStore *store, int step) {
    Languages all = {{"en"}, 1};
    lt_language_list(store, add_language, &all);
    /* The player's own may be "de_AT", where the game has "de". */
    int current = 0;
    for (int i = 0; i < all.count; i++) {
        if (strncmp(lt_language(store), all.tags[i], strlen(all.tags[i])) == 0) current = i;
    }
    lt_language_set(store, all.tags[(current + step + all.count) % all.count]);
}

static void update(LtScene *scene) {
    Settings *settings = scene->state;
    LtStore *store = lt_scope_store(scene->assets);
    animate_flame(scene->assets, player_of(scene)->skin, &settings->flame, "idle");

    const int pressed = update_buttons(scene, buttons, COUNT(buttons), &settings->focus);
    const int changed = pressed_direction().x != 0 ? settings->focus : pressed;
    if (settings->focus < SLIDER_COUNT) update_slider(scene, (LtVolume)settings->focus);
    if (changed == FILTERING)
        lt_texture_set_filtering(store, is_smooth(store) ? LT_FILTER_POINT : LT_FILTER_BILINEAR, 0);
    if (changed == FULLSCREEN) lt_game_set_fullscreen(scene->game, !lt_game_is_fullscreen(scene->game));
    if (changed == LANGUAGE) change_language(store, pressed_direction().x < 0 ? -1 : 1);
    if (pressed == BACK || IsKeyPressed(KEY_ESCAPE)) lt_scene_pop(scene);
}

static void draw_slider(float y, float value) {
    DrawRectangleRounded((Rectangle){slider_x, y - 3, slider_width, 6}, 1, 4, Fade(MIST, 0.3f));
    DrawRectangleRounded((Rectangle){slider_x, y - 3, slider_width * value, 6}, 1, 4, AMBER);
    DrawCircleV((Vector2){slider_x + slider_width * value, y}, 9, CREAM);
}

static void draw(LtScene *scene) {
    const Settings *settings = scene->state;
    LtScope *assets = scene->assets;
    LtStore *store = lt_scope_store(assets);
    draw_night(assets);
    draw_heading(assets, translate(assets, "Settings"), (Vector2){WIDTH / 2.0f, 62}, 48, CREAM);

    /* The flame is enlarged, so that the filter is plain to see. */
    draw_panel(assets, (Rectangle){140, 104, 284, 400});
    draw_flame(assets, player_of(scene)->skin, settings->flame, (Vector2){282, 448}, 2.8f, 0);

    draw_buttons(assets, buttons, COUNT(buttons), settings->focus);
    for (int i = 0; i < COUNT(labels); i++) {
        const float y = centre_of(buttons[i].box).y;
        const Vector2 value = {slider_x + slider_width / 2, y};
        draw_text(assets, translate(assets, labels[i]), (Vector2){520, y}, i == settings->focus ? CREAM : MIST);
        if (i < SLIDER_COUNT) draw_slider(y, lt_audio_volume(store, (LtVolume)i));
        if (i == FILTERING)
            draw_text(assets, translate(assets, is_smooth(store) ? WORDS("Smooth") : WORDS("Sharp")), value, AMBER);
        if (i == FULLSCREEN)
            draw_text(assets, translate(assets, lt_game_is_fullscreen(scene->game) ? WORDS("On") : WORDS("Off")), value,
                      AMBER);
        if (i == LANGUAGE)
            draw_text(assets, lt_translate_in(store, "the name of this language", "English"), value, AMBER);
    }
}

const LtSceneDef settings_scene = {
    .name = "settings",
    .state_size = sizeof(Settings),
    .load = load_skin,
    .update = update,
    .draw = draw,
};
