/* route separate|shared|defaults: plays Wick's tour once, and prints on one line its loads, the bytes that they
 * decoded, and in milliseconds the longest frame, the median frame, and the most loading in a frame. */
#include "flat.h"
#include "tour.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FRAMES = 20000 };

typedef struct Record {
    double frame_ms[MOST_FRAMES];
    size_t frames;
    double most_loading_ms;
    LtStats stats;
} Record;

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* A frame's time is all its work, up to the swap. The wait that holds the loop to 60 Hz is outside it. */
static bool play_frame(LtGame *game, Record *record) {
    const double start = GetTime(), loading_before_ms = record->stats.main_thread_ms;
    flat_update();
    const bool goes_on = lt_game_frame(game);
    const double seconds = GetTime() - start;

    record->stats = lt_store_stats(lt_game_store(game));
    flat_add_stats(&record->stats);
    record->most_loading_ms = fmax(record->most_loading_ms, record->stats.main_thread_ms - loading_before_ms);
    record->frame_ms[record->frames++] = seconds * 1000;
    if (seconds < 1.0 / 60) WaitTime(1.0 / 60 - seconds);
    return goes_on && record->frames < MOST_FRAMES;
}

int main(int argc, char **argv) {
    static Record record;
    const char *way = argc == 2 ? argv[1] : "";
    LtGameDesc desc = wick_game();
    desc.root = ASSETS;
    desc.store.strict = true;
    desc.target_fps = -1;
    if (strcmp(way, "separate") == 0 || strcmp(way, "shared") == 0) {
        flat_take_over(&desc, strcmp(way, "separate") == 0);
    } else if (strcmp(way, "defaults") != 0) {
        fputs("usage: route separate|shared|defaults\n", stderr);
        return 2;
    }

    LtGame *game = lt_game_create(&desc);
    if (!game) return 1;
    Tour tour = {0};
    TourStatus status;
    while ((status = tour_advance(&tour, game)) == TOUR_PLAYING && play_frame(game, &record)) {}
    lt_game_destroy(game);
    if (status != TOUR_DONE) return 1;

    qsort(record.frame_ms, record.frames, sizeof(double), compare);
    printf("%zu %zu %.2f %.2f %.2f\n", record.stats.loads, record.stats.loaded_bytes,
           record.frame_ms[record.frames - 1], record.frame_ms[record.frames / 2], record.most_loading_ms);
    return 0;
}
