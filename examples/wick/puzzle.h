/* The rules. */
#ifndef PUZZLE_H
#define PUZZLE_H

#include <stdbool.h>

enum { MOST_COLUMNS = 11, MOST_ROWS = 5, MOST_WICK = 40, HOPS_IN_A_FLASK = 5 };

/* A level file spells the first five as . o * + c, and the stone where the flame starts as @. */
typedef enum Tile { WATER, STONE, LILY, OIL, CANDLE, SUNKEN_LILY, LIT_CANDLE } Tile;

typedef struct Cell {
    int x, y;
} Cell;

typedef struct Puzzle {
    char name[32], hint[80];
    Tile tiles[MOST_ROWS][MOST_COLUMNS];
    int columns, rows;
    Cell flame;
    int wick; /* hops left */
    int candles, candles_lit;
} Puzzle;

/* Reads a level file. One that makes no sense gives an empty pond, with a hint that says why. */
Puzzle puzzle_read(const char *text);

/* Outside the pond there is only water. */
Tile puzzle_tile(const Puzzle *puzzle, Cell cell);

bool puzzle_can_hop(const Puzzle *puzzle, Cell to);
void puzzle_hop(Puzzle *puzzle, Cell to);

bool puzzle_is_won(const Puzzle *puzzle);

/* It is not won, and no hop is left: the wick has run out, or the lily pads around the flame have sunk. */
bool puzzle_is_lost(const Puzzle *puzzle);

#endif
