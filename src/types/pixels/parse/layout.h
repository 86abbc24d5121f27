/* Lays images out on pages, so that a bilinear filter never mixes two of them.
 *
 * Each image gets a border of one pixel that repeats its edge. At the edge of a page it has none, so a page must be
 * sampled with clamping. */
#ifndef LT_TYPES_PIXELS_PARSE_LAYOUT_H
#define LT_TYPES_PIXELS_PARSE_LAYOUT_H

#include "base/arena.h"

/* Nearly every GPU, also in a phone or a browser, takes a texture of this size. */
enum { LT_USUAL_PAGE_SIDE = 4096 };

/* Where one image goes. */
typedef struct LtSpot {
    size_t width, height; /* at least 1; the caller sets these two */
    size_t page, x, y;
} LtSpot;

typedef struct LtPage {
    size_t width, height;
    unsigned char *pixels; /* RGBA8, which the caller allocates */
} LtPage;

typedef struct LtLayout {
    LtPage *pages;
    size_t page_count;
} LtLayout;

/* Pages are no larger than their images need, and at most `side` pixels each way, except that a larger image gets a
 * page of its own. They are filled in the order of the spots, so neighbours mostly share one. The result depends only
 * on the sizes and their order. It lives in the arena. False if memory ran out. */
bool lt_layout_make(LtSpot *spots, size_t count, size_t side, LtArena *arena, LtLayout *layout);

/* Copies an image of the spot's size, in RGBA8 rows that start `row_size` bytes apart, and gives it its border. */
void lt_page_put(const LtPage *page, const LtSpot *spot, const unsigned char *pixels, size_t row_size);

#endif
