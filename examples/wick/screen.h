/* The game has two shapes: wide, and upright for a phone. Most things have a place for each. */
#ifndef SCREEN_H
#define SCREEN_H

#include "wick.h"

/* Gives the game the shape of its window. */
void screen_follow_window(LtGame *game);

bool is_upright(void);
Rectangle whole_screen(void);

/* The one that suits the shape. */
float either(float wide, float upright);

/* A point half way across the screen. */
Vector2 centred_at(float wide_y, float upright_y);

#endif
