/* How the coordinates that the game is drawing in lie on the pixels of the current target. */
#ifndef LT_TEXT_TARGET_H
#define LT_TEXT_TARGET_H

#include "types/gl/gl.h"

#include <raylib.h>

/* A point p lies at p * scale + offset in the target's pixels, counted along the game's own axes. */
typedef struct LtTarget {
    Vector2 scale; /* zero if it is seen in perspective */
    Vector2 offset;
    /* The axes are the target's, so whole pixels of the one are whole pixels of the other. If not, only the scale
     * means anything. */
    bool is_upright;
    Rectangle visible; /* in those pixels, if it is upright */
} LtTarget;

LtTarget lt_current_target(const LtGl *gl);

#endif
