#include "game/state.h"

#include "game/display.h"
#include "store/client.h"

static bool check_game(const LtGame *game, const char *function) {
    return lt_check_argument(NULL, game, function, "game");
}

void lt_game_quit(LtGame *game) {
    if (check_game(game, __func__)) game->has_ended = true;
}

LtStore *lt_game_store(const LtGame *game) {
    return check_game(game, __func__) ? game->store : NULL;
}

LtScope *lt_game_assets(const LtGame *game) {
    return check_game(game, __func__) ? game->assets : NULL;
}

LtScene *lt_game_scene(const LtGame *game) {
    return check_game(game, __func__) && game->scenes ? lt_scene_stack_at(game->scenes, 0) : NULL;
}

void *lt_game_user(const LtGame *game) {
    return check_game(game, __func__) ? game->desc.user : NULL;
}

Vector2 lt_game_size(const LtGame *game) {
    return lt_viewport_size(check_game(game, __func__) ? &game->viewport : NULL);
}

Rectangle lt_game_viewport(const LtGame *game) {
    return check_game(game, __func__) ? game->viewport.place : (Rectangle){0};
}

void lt_game_set_size(LtGame *game, int width, int height) {
    if (!check_game(game, __func__)) return;
    if (width < 1 || height < 1) {
        lt_report_misuse(game->store, "%s: %d x %d is not a size", __func__, width, height);
        return;
    }
    game->desc.width = width;
    game->desc.height = height;
}

void lt_game_set_scaling(LtGame *game, LtScaling scaling) {
    if (check_game(game, __func__)) game->desc.scaling = scaling;
}

void lt_game_set_fullscreen(LtGame *game, bool fullscreen) {
    if (!check_game(game, __func__)) return;
    game->fullscreen = fullscreen;
    game->wants_other_mode = true;
}

bool lt_game_is_fullscreen(const LtGame *game) {
    return check_game(game, __func__) && (game->wants_other_mode ? game->fullscreen : lt_display_is_fullscreen());
}

void lt_game_show_inspector(LtGame *game, bool shown) {
    if (check_game(game, __func__)) game->shows_inspector = shown;
}
