/* Wick's level files, which a player may edit while the game runs. */
#include "fuzz.h"

#include "../../examples/wick/puzzle.c" /* NOLINT(bugprone-suspicious-include): the example is no library */
#include "base/memory.h"

void fuzz_one(LtBytes input) {
    char *text = lt_duplicate(NULL, input.data, input.size);
    if (!text) return;
    Puzzle puzzle = puzzle_read(text);
    lt_free(NULL, text);
    if (puzzle.columns > MOST_COLUMNS || puzzle.rows > MOST_ROWS || puzzle.wick < 1 || puzzle_is_won(&puzzle)) abort();

    /* The same bytes are the player's moves. */
    for (size_t i = 0; i < input.size; i++) {
        const Cell to = {puzzle.flame.x + input.data[i] % 3 - 1, puzzle.flame.y + input.data[i] / 3 % 3 - 1};
        if (puzzle_can_hop(&puzzle, to)) puzzle_hop(&puzzle, to);
        if (puzzle_tile(&puzzle, puzzle.flame) == WATER || puzzle.wick < 0) abort();
    }
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    static const unsigned char level[] = "name: Pond\nhint: Hop.\nwick: 12\n\n. c o\n@ * +\no o c\n";
    add((LtBytes){level, sizeof level - 1});
}
