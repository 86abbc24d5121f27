/* Draws one frame, says what it saw, and ends the game. */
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

const LtSceneDef only_scene = {.name = "only", .draw = draw};
