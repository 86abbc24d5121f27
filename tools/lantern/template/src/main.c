#include "assets.h"
#include "scenes.h"

static void start(LtGame *game) {
    lt_texture_set_filtering(lt_game_store(game), LT_FILTER_BILINEAR, 0);
}

int main(void) {
    return lt_run(&(LtGameDesc){
        .title = "@NAME@",
        .width = WIDTH,
        .height = HEIGHT,
        .scaling = LT_SCALING_SHARP,
        .background = {18, 24, 68, 255},
        .catalog = &assets_catalog,
        .first_scene = &title_scene,
        .store = {.hot_reload = !lt_is_release(assets_catalog.root)},
        .start = start,
    });
}
