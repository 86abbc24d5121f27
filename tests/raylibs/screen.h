/* What the player sees: the X server's own pixels. Xlib's names clash with raylib's, so this knows nothing of raylib.
 */
#ifndef TESTING_SCREEN_H
#define TESTING_SCREEN_H

#include <stddef.h>
#include <stdint.h>

typedef struct Area {
    int x, y, width, height;
} Area;

/* For each colour, given as 0xRRGGBB, the smallest area that holds all its pixels. Zero if there are none. */
void find_on_screen(const uint32_t *colors, Area *areas, size_t count);

#endif
