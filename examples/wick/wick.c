#include "wick.h"

#include "assets.h"
#include "input.h"
#include "screen.h"

static const float fade_seconds = 0.4f;

const LtDataId level_files[LEVEL_COUNT] = {
    DATA_LEVELS_1, DATA_LEVELS_2, DATA_LEVELS_3, DATA_LEVELS_4, DATA_LEVELS_5, DATA_LEVELS_6,
};

/* lantern.toml makes these lazy, so a scene loads only those that it asks for. */
const Skin skins[SKIN_COUNT] = {
    {WORDS("Ember"), SHEET_SKINS_EMBER, {255, 150, 56, 255}},
    {WORDS("Wisp"), SHEET_SKINS_WISP, {72, 196, 255, 255}},
    {WORDS("Bloom"), SHEET_SKINS_BLOOM, {255, 110, 190, 255}},
};

static void start(LtGame *game) {
    screen_follow_window(game);
    player_load(game);
    /* These are the defaults. What the player has chosen comes after them. */
    lt_language_set(lt_game_store(game), NULL);
    lt_texture_set_filtering(lt_game_store(game), LT_FILTER_BILINEAR, 0);
    lt_audio_set_volume(lt_game_store(game), LT_VOLUME_MUSIC, 0.7f);
}

static void end_frame(LtGame *game) {
    pointer_follow(game);
    screen_follow_window(game);
}

LtGameDesc wick_game(void) {
    static Player player;
    player = (Player){0};
    return (LtGameDesc){
        .title = "Wick",
        .width = LONG_SIDE,
        .height = SHORT_SIDE,
        .scaling = LT_SCALING_SHARP,
        .catalog = &assets_catalog,
        .first_scene = &title_scene,
        .first_switch = {.fade = fade_seconds},
        .store = {.hot_reload = !lt_is_release(assets_catalog.root), .save_folder = "Lantern/Wick"},
        .user = &player,
        .start = start,
        .end_frame = end_frame,
        .remember_settings = true,
    };
}

/* The build cannot know which skin the player will choose, so the game asks for that one itself. */
void load_skin(LtScene *scene) {
    lt_acquire(scene->assets, player_of(scene)->skin->sheet);
}

void go_to(LtScene *scene, const LtSceneDef *next) {
    lt_scene_switch(scene, next, &(LtSwitch){.fade = fade_seconds});
}

void go_to_level(LtScene *scene, int level) {
    lt_scene_switch(scene, &level_scene, &(LtSwitch){.fade = fade_seconds, .args = &level, .args_size = sizeof level});
}
