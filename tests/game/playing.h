/* A game in a real window, played frame by frame. Its root has "red.png", and the node "slow". */
#ifndef TESTING_PLAYING_H
#define TESTING_PLAYING_H

#include "support/node.h"
#include "support/window/window.h"

enum { WIDTH = 320, HEIGHT = 180 };

extern LtGame *game;

/* The second also plays until the first scene has entered. */
void create_game(LtGameDesc desc);
void start_game(LtGameDesc desc);
void end_game(void);

/* Plays a frame, and keeps the window's picture for `pixel`. */
void look(void);
Color pixel(int x, int y);

/* In the window's coordinates. */
void point_at(int x, int y);

#endif
