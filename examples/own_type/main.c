/* Garden: a game whose content is all in its data. Cross each level from left to right. README.md has the tour. */
#include "assets.h"
#include "types/types.h"

#include <math.h>

enum { WATER = 2, TOP = 46 };

typedef struct Play {
    int number; /* of the level, in the campaign */
    const LtAsset *level;
    int x, y;
    float seconds;
} Play;

extern const LtSceneDef play_scene;

static const LtAsset *level_id(LtScene *scene, int number) {
    const Campaign *campaign = lt_asset_value(scene->assets, &campaign_type, CAMPAIGN_MAIN);
    const int count = campaign->level_count > 0 ? campaign->level_count : 1;
    return lt_asset_id(lt_game_store(scene->game), level_type.name, campaign->levels[number % count]);
}

static void load(LtScene *scene) {
    Play *play = scene->state;
    *play = (Play){.number = scene->args ? *(const int *)scene->args : 0, .y = ROWS / 2};
    lt_asset_wait(scene->assets, CAMPAIGN_MAIN);
    play->level = level_id(scene, play->number);
    lt_acquire(scene->assets, play->level);
}

static void enter(LtScene *scene) {
    const Play *play = scene->state;
    lt_prefetch(lt_game_store(scene->game), level_id(scene, play->number + 1));
}

/* Each enemy goes up and down its column. */
static float row_of(Placed placed, float seconds) {
    return fabsf(fmodf(seconds * placed.enemy->speed + (float)placed.column, 2 * (ROWS - 1)) - (ROWS - 1));
}

static void walk(Play *play, const Level *level) {
    const int x = play->x + IsKeyPressed(KEY_RIGHT) - IsKeyPressed(KEY_LEFT);
    const int y = play->y + IsKeyPressed(KEY_DOWN) - IsKeyPressed(KEY_UP);
    if (x >= 0 && x < COLUMNS && y >= 0 && y < ROWS && level->cells[y][x] != WATER) {
        play->x = x;
        play->y = y;
    }
    for (int i = 0; i < level->enemy_count; i++) {
        const Placed placed = level->enemies[i];
        if (placed.column != play->x || fabsf(row_of(placed, play->seconds) - (float)play->y) > 0.7F) continue;
        play->x = 0;
        play->y = ROWS / 2;
    }
}

static void update(LtScene *scene) {
    Play *play = scene->state;
    LtStore *store = lt_game_store(scene->game);
    const Level *level = lt_asset_value(scene->assets, &level_type, play->level);
    /* The scene holds the level, so it may use the music that the level needs. */
    if (level->music) lt_music_play(scene->assets, level->music, &(LtPlayOptions){.fade = 1});
    if (IsKeyPressed(KEY_SPACE) && lt_unmount(store, "wasps") == LT_NOT_FOUND) lt_mount(store, "wasps", NULL);

    play->seconds += GetFrameTime();
    if (lt_scene_is_changing(scene)) return;
    walk(play, level);
    if (play->x < COLUMNS - 1) return;
    const int next = play->number + 1;
    lt_scene_switch(scene, &play_scene, &(LtSwitch){.fade = 0.4F, .args = &next, .args_size = sizeof next});
}

static Vector2 place_of(float x, float y) {
    return (Vector2){x * TILE, TOP + y * TILE};
}

static void draw(LtScene *scene) {
    const Play *play = scene->state;
    const Level *level = lt_asset_value(scene->assets, &level_type, play->level);
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            const Rectangle tile = {(float)(level->cells[y][x] * TILE), 0, TILE, TILE};
            DrawTextureRec(level->tiles, tile, place_of((float)x, (float)y), WHITE);
        }
    }
    DrawTextureV(lt_texture(scene->assets, TEX_HERO), place_of((float)play->x, (float)play->y), WHITE);
    for (int i = 0; i < level->enemy_count; i++) {
        const Placed placed = level->enemies[i];
        DrawTextureV(placed.enemy->picture, place_of((float)placed.column, row_of(placed, play->seconds)), WHITE);
    }
    DrawText(level->title, 8, 6, 20, RAYWHITE);
    DrawText("Arrows: reach the right side.   Space: the mod on or off.", 8, 30, 10, LIGHTGRAY);
}

const LtSceneDef play_scene = {
    .name = "play", .state_size = sizeof(Play), .load = load, .enter = enter, .update = update, .draw = draw};

static void start(LtGame *game) {
    lt_store_add_type(lt_game_store(game), &campaign_type);
    lt_store_add_type(lt_game_store(game), &level_type);
    lt_store_add_type(lt_game_store(game), &enemy_type);
}

int main(void) {
    return lt_run(&(LtGameDesc){.title = "Garden",
                                .width = COLUMNS * TILE,
                                .height = TOP + ROWS * TILE,
                                .window_width = 960,
                                .window_height = 540,
                                .catalog = &assets_catalog,
                                .store.hot_reload = !lt_is_release(NULL),
                                .start = start,
                                .first_scene = &play_scene});
}
