/* One frame's picture: the scenes, the fade and the game's hooks, and its way to the window. */
#ifndef LT_GAME_PICTURE_H
#define LT_GAME_PICTURE_H

#include <lantern/game.h>

/* Call it after BeginDrawing. */
void lt_game_draw_picture(LtGame *game);

#endif
