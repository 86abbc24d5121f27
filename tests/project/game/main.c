/* The game that each way of getting Lantern must build. It draws one frame, says what it saw, and ends. */
#include "assets.h"

#include <lantern/lantern.h>
#include <rlgl.h>
#include <stdio.h>

static void draw(LtScene *scene) {
    DrawTexture(lt_texture(scene->assets, TEX_AMBER), 0, 0, WHITE);
    rlDrawRenderBatchActive();
    const Image screen = LoadImageFromScreen();
    const Color pixel = GetImageColor(screen, 4, 4);
    UnloadImage(screen);
    printf("%s %d %d %d\n", lt_data(scene->assets, DATA_GREETING).text, pixel.r, pixel.g, pixel.b);
    lt_game_quit(scene->game);
}

static const LtSceneDef only_scene = {.name = "only", .draw = draw};

int main(void) {
    return lt_run(&(LtGameDesc){.width = 64,
                                .height = 64,
                                .scaling = LT_SCALING_NONE,
                                .catalog = &assets_catalog,
                                .first_scene = &only_scene,
                                .store.strict = true});
}
