/* Volumes, filtering, fullscreen and language. Each takes effect at once, and Lantern keeps it for the next run. */
#include "art.h"
#include "assets.h"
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
    {"", {440, 104, 380, 52}, {30, 350, 480, 72}},
    {"", {440, 162, 380, 52}, {30, 432, 480, 72}},
    {"", {440, 220, 380, 52}, {30, 514, 480, 72}},
    {"", {440, 278, 380, 52}, {30, 596, 480, 72}},
    {"", {440, 336, 380, 52}, {30, 678, 480, 72}},
    {"", {440, 394, 380, 52}, {30, 760, 480, 72}},
    {WORDS("Back"), {440, 452, 380, 52}, {154, 860, 232, 72}},
};

/* The right part of a row, for its slider or its value. */
static Rectangle track_of(int row) {
    const Rectangle box = box_of(buttons[row]);
    return (Rectangle){box.x + 0.45f * box.width, box.y, 0.47f * box.width, box.height};
}

static bool is_smooth(LtStore *store) {
    return lt_texture_filtering(store).filter != LT_FILTER_POINT;
}

static void update_slider(LtScene *scene, LtVolume which) {
    LtStore *store = lt_scope_store(scene->assets);
    const float before = lt_audio_volume(store, which);
    float volume = before + 0.1f * repeated_direction().x;
    const Rectangle track = track_of((int)which), grip = {track.x - 16, track.y, track.width + 40, track.height};
    if (is_dragged(grip)) volume = (GetMousePosition().x - track.x) / track.width;
    if (volume != before) volume = roundf(20 * Clamp(volume, 0, 1)) / 20;
    if (volume == before) return;

    lt_audio_set_volume(store, which, volume);
    /* The music is playing anyway. */
    if (which == LT_VOLUME_SOUND) lt_sound_play(scene->assets, SND_HOP, NULL);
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

static void draw_slider(Rectangle track, float value) {
    const float y = centre_of(track).y;
    DrawRectangleRounded((Rectangle){track.x, y - 3, track.width, 6}, 1, 4, Fade(MIST, 0.3f));
    DrawRectangleRounded((Rectangle){track.x, y - 3, track.width * value, 6}, 1, 4, AMBER);
    DrawCircleV((Vector2){track.x + track.width * value, y}, either(9, 13), CREAM);
}

static const char *value_of(const LtScene *scene, int row) {
    LtStore *store = lt_scope_store(scene->assets);
    if (row == FILTERING) return translate(scene->assets, is_smooth(store) ? WORDS("Smooth") : WORDS("Sharp"));
    if (row == FULLSCREEN)
        return translate(scene->assets, lt_game_is_fullscreen(scene->game) ? WORDS("On") : WORDS("Off"));
    return lt_translate_in(store, "the name of this language", "English");
}

static void draw(LtScene *scene) {
    const Settings *settings = scene->state;
    LtScope *assets = scene->assets;
    draw_night(assets);
    draw_heading(assets, translate(assets, "Settings"), centred_at(62, 54), 48, CREAM);

    /* The flame is enlarged, so that the filter is plain to see. */
    const Rectangle panel = is_upright() ? (Rectangle){150, 96, 240, 240} : (Rectangle){140, 104, 284, 400};
    const Vector2 foot = {centre_of(panel).x, panel.y + 0.86f * panel.height};
    draw_panel(assets, panel);
    draw_flame(assets, player_of(scene)->skin, settings->flame, foot, 0.007f * panel.height, 0);

    draw_buttons(assets, buttons, COUNT(buttons), settings->focus);
    for (int i = 0; i < COUNT(labels); i++) {
        const Rectangle box = box_of(buttons[i]);
        const Vector2 label = {box.x + 0.21f * box.width, centre_of(box).y};
        draw_text(assets, translate(assets, labels[i]), label, i == settings->focus ? CREAM : MIST);
        if (i < SLIDER_COUNT) {
            draw_slider(track_of(i), lt_audio_volume(lt_scope_store(assets), (LtVolume)i));
        } else {
            draw_text(assets, value_of(scene, i), centre_of(track_of(i)), AMBER);
        }
    }
}

const LtSceneDef settings_scene = {
    .name = "settings",
    .state_size = sizeof(Settings),
    .load = load_skin,
    .update = update,
    .draw = draw,
};
