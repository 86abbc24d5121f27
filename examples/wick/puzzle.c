#include "puzzle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Puzzle unreadable(const char *why) {
    Puzzle puzzle = {.name = "No level", .tiles = {{STONE}}, .columns = 1, .rows = 1, .wick = 1};
    snprintf(puzzle.hint, sizeof puzzle.hint, "%s", why);
    return puzzle;
}

Puzzle puzzle_read(const char *text) {
    static const char symbols[] = ".o*+c";
    Puzzle puzzle = {0};
    int map = 0, starts = 0;
    sscanf(text, " name: %31[^\r\n] hint: %79[^\r\n] wick: %2d %n", puzzle.name, puzzle.hint, &puzzle.wick, &map);
    if (map == 0) return unreadable("A level file starts with the lines name:, hint: and wick:");
    if (puzzle.wick < 1 || puzzle.wick > MOST_WICK) return unreadable("The wick must be from 1 to 40.");

    Cell cell = {0, 0};
    for (const char *c = text + map; *c; c++) {
        if (*c == '\n') cell = (Cell){0, cell.y + 1};
        if (strchr(" \t\r\n", *c)) continue;

        const char *symbol = strchr(symbols, *c == '@' ? 'o' : *c);
        if (!symbol) return unreadable("A pond is drawn with . o * + c and @");
        if (cell.x >= MOST_COLUMNS || cell.y >= MOST_ROWS) return unreadable("A pond is at most 11 by 5.");
        puzzle.tiles[cell.y][cell.x] = (Tile)(symbol - symbols);
        if (*c == 'c') puzzle.candles++;
        if (*c == '@') starts++;
        if (*c == '@') puzzle.flame = cell;
        if (++cell.x > puzzle.columns) puzzle.columns = cell.x;
        puzzle.rows = cell.y + 1;
    }
    return starts == 1 && puzzle.candles > 0 ? puzzle : unreadable("A pond needs one @ and at least one c.");
}

Tile puzzle_tile(const Puzzle *puzzle, Cell cell) {
    const bool inside = cell.x >= 0 && cell.x < puzzle->columns && cell.y >= 0 && cell.y < puzzle->rows;
    return inside ? puzzle->tiles[cell.y][cell.x] : WATER;
}

bool puzzle_can_hop(const Puzzle *puzzle, Cell to) {
    const int distance = abs(to.x - puzzle->flame.x) + abs(to.y - puzzle->flame.y);
    const Tile tile = puzzle_tile(puzzle, to);
    return distance == 1 && tile != WATER && tile != SUNKEN_LILY && puzzle->wick > 0 && !puzzle_is_won(puzzle);
}

void puzzle_hop(Puzzle *puzzle, Cell to) {
    Tile *behind = &puzzle->tiles[puzzle->flame.y][puzzle->flame.x];
    Tile *ahead = &puzzle->tiles[to.y][to.x];
    if (*behind == LILY) *behind = SUNKEN_LILY;
    if (*ahead == OIL) {
        *ahead = STONE;
        puzzle->wick += HOPS_IN_A_FLASK;
    }
    if (*ahead == CANDLE) {
        *ahead = LIT_CANDLE;
        puzzle->candles_lit++;
    }
    puzzle->flame = to;
    puzzle->wick--;
}

bool puzzle_is_won(const Puzzle *puzzle) {
    return puzzle->candles > 0 && puzzle->candles_lit == puzzle->candles;
}

bool puzzle_is_lost(const Puzzle *puzzle) {
    const Cell at = puzzle->flame;
    const Cell neighbours[] = {{at.x - 1, at.y}, {at.x + 1, at.y}, {at.x, at.y - 1}, {at.x, at.y + 1}};
    for (int i = 0; i < 4; i++) {
        if (puzzle_can_hop(puzzle, neighbours[i])) return false;
    }
    return !puzzle_is_won(puzzle);
}
