/* Wick: a little flame must light every candle on the pond before its wick burns down. */
#include "tour.h"
#include "wick.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    const LtGameDesc game = wick_game();
    if (argc <= 1) return lt_run(&game);
    if (argc <= 3 && strcmp(argv[1], "--tour") == 0) return tour_run(game, argc == 3 ? argv[2] : NULL);

    fputs("usage: wick [--tour [FOLDER FOR SCREENSHOTS]]\n", stderr);
    return 2;
}
