/* `wick --tour`: the game plays itself, by real input events. Nothing else in the game knows about it. */
#ifndef TOUR_H
#define TOUR_H

#include "wick.h"

typedef enum TourStatus { TOUR_PLAYING, TOUR_DONE, TOUR_STUCK } TourStatus;

/* Zero is the start. */
typedef struct Tour {
    int step;
    int keys_pressed;    /* in this step */
    int key_down;        /* or 0 */
    bool button_down;    /* of the mouse */
    float waited;        /* seconds, since the scene was ready or the last input */
    float lost;          /* seconds, waiting for a scene */
    const char *picture; /* the name for a screenshot of the coming frame, or NULL */
} Tour;

/* Makes the input for the coming frame. Call it before each lt_game_frame. */
TourStatus tour_advance(Tour *tour, LtGame *game);

/* Plays the tour in strict mode, saves screenshots, and prints a report. `folder` may be NULL, for "tour" beside the
 * executable. Returns the program's exit status. */
int tour_run(LtGameDesc desc, const char *folder);

#endif
