/* The state of the world scene, which its children reach as `scene->parent->state`. */
#ifndef WORLD_H
#define WORLD_H

#include "puzzle.h"
#include "sparks.h"

typedef struct World {
    int level;
    uint32_t revision; /* of the level's file, when it was read */
    Puzzle puzzle;
    Puzzle history[100]; /* before each hop */
    int hops;

    Cell target;      /* where the flame is going, or else where it is */
    float flight;     /* how much of the hop is done, from 0 to 1 */
    float rest;       /* seconds since it landed */
    float wick_shown; /* follows the puzzle's, smoothly */
    LtAnimator animator;
    float change[MOST_ROWS][MOST_COLUMNS]; /* how far a candle has caught, or a lily pad has sunk, from 0 to 1 */
    Sparks sparks;
} World;

void world_start(LtScene *scene, int level);
void world_hop(World *world, Cell to);
void world_undo(World *world);
bool world_is_hopping(const World *world);

/* Where things are on the screen, and how they look: board.c. */
Vector2 board_position(const Puzzle *puzzle, Cell cell);
Rectangle board_box(const Puzzle *puzzle, Cell cell);
Vector2 board_flame_position(const World *world);
void board_draw(LtScope *assets, const World *world, const Skin *skin);

#endif
