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

    Cell path[8]; /* the hops that the player has asked for. The flame is making the first */
    int path_length;
    float flight;     /* how much of the hop is done, from 0 to 1 */
    float rest;       /* seconds since it landed */
    float wick_shown; /* follows the puzzle's, smoothly */
    LtAnimator animator;
    float change[MOST_ROWS][MOST_COLUMNS]; /* how far a candle has caught, or a lily pad has sunk, from 0 to 1 */
    Sparks sparks;
} World;

void world_start(LtScene *scene, int level);

/* Where the flame is going now, and where its path ends. With no path, both are where it is. */
Cell world_target(const World *world);
Cell world_path_end(const World *world);

/* Adds a hop to the end of the path, if the rules will allow it by then. */
void world_hop(World *world, Cell to);

/* Takes back the hop that is under way, or else the last one. */
void world_undo(World *world);

/* Where things are on the screen, and how they look: board.c. */
Vector2 board_position(const Puzzle *puzzle, Cell cell);
Cell board_step(Cell from, Vector2 direction); /* the next cell in that direction on the screen */
Rectangle board_box(const Puzzle *puzzle, Cell cell);
Vector2 board_flame_position(const World *world);
void board_draw(LtScope *assets, const World *world, const Skin *skin);

#endif
