/* A page is filled from the top, the tallest image first. A skyline records how far down each part of it is taken. */
#include "types/pixels/parse/layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The borders of two neighbours. The skyline counts them to the right of each image and under it. */
enum { GAP = 2 };

/* From `x` to the next step's, the page is taken down to `y`. */
typedef struct Step {
    size_t x, y;
} Step;

typedef struct Skyline {
    Step *steps; /* one more follows them, at the right edge */
    size_t count;
    size_t bottom;
} Skyline;

static uint64_t area_of(const LtSpot *spot) {
    return (uint64_t)(spot->width + GAP) * (spot->height + GAP);
}

/* Makes the part of this width that starts at step `at` taken down to `y`. */
static void take(Skyline *skyline, size_t at, size_t width, size_t y) {
    Step *steps = skyline->steps;
    const size_t left = steps[at].x, right = left + width;
    size_t next = at; /* the step that goes on from `right` */
    while (next < skyline->count && steps[next + 1].x <= right) next++;
    steps[next].x = right;

    const bool joins_before = at > 0 && steps[at - 1].y == y;
    const size_t kept = joins_before ? at : at + 1;
    if (next < skyline->count && steps[next].y == y) next++;
    memmove(steps + kept, steps + next, (skyline->count + 1 - next) * sizeof *steps);
    skyline->count = kept + skyline->count - next;
    if (!joins_before) steps[at] = (Step){left, y};
}

/* Takes the highest place that fits, and of those the leftmost. */
static bool place(Skyline *skyline, LtSpot *spot) {
    const Step *steps = skyline->steps;
    const size_t width = spot->width + GAP, height = spot->height + GAP;
    size_t best = 0, best_y = skyline->bottom;
    for (size_t at = 0; steps[at].x + width <= steps[skyline->count].x; at++) {
        size_t y = 0;
        for (size_t i = at; y < best_y && steps[i].x < steps[at].x + width; i++) y = LT_MAX(y, steps[i].y);
        if (y >= best_y) continue;
        best = at;
        best_y = y;
    }
    if (best_y + height > skyline->bottom) return false;
    spot->x = steps[best].x;
    spot->y = best_y;
    take(skyline, best, width, best_y + height);
    return true;
}

static int compare_sizes(const void *left, const void *right) {
    const LtSpot *a = *(LtSpot *const *)left, *b = *(LtSpot *const *)right;
    if (a->height != b->height) return a->height > b->height ? -1 : 1;
    if (a->width != b->width) return a->width > b->width ? -1 : 1;
    return (a > b) - (a < b);
}

/* About a square, unless the images need most of a page. */
static size_t choose_width(LtSpot *const *spots, size_t count, size_t side) {
    uint64_t area = 0;
    size_t widest = 0;
    for (size_t i = 0; i < count; i++) {
        area += area_of(spots[i]);
        widest = LT_MAX(widest, spots[i]->width + GAP);
    }
    const size_t square = (size_t)sqrt((double)area) + widest / 2;
    return area > (uint64_t)side * side / 2 ? side + GAP : LT_MIN(LT_MAX(widest, square), side + GAP);
}

/* Adds a page with as many of the spots as fit, which is at least one. Moves those to the front, and counts them. */
static size_t fill_page(LtSpot **spots, size_t count, size_t side, Step *steps, LtLayout *layout) {
    qsort((void *)spots, count, sizeof(LtSpot *), compare_sizes);
    steps[0] = (Step){0, 0};
    steps[1] = (Step){choose_width(spots, count, side), 0};
    Skyline skyline = {steps, 1, side + GAP};
    LtPage *page = &layout->pages[layout->page_count];
    size_t placed = 0;
    for (size_t i = 0; i < count; i++) {
        LtSpot *spot = spots[i];
        if (!place(&skyline, spot)) continue;
        spot->page = layout->page_count;
        page->width = LT_MAX(page->width, spot->x + spot->width);
        page->height = LT_MAX(page->height, spot->y + spot->height);
        spots[i] = spots[placed];
        spots[placed++] = spot;
    }
    layout->page_count++;
    return placed;
}

/* How many of the waiting spots to try on the next page. Trying more than will fit would spread the small images of
 * one character over two pages. */
static size_t count_next(LtSpot *const *waiting, size_t count, size_t side) {
    const uint64_t whole = (uint64_t)(side + GAP) * (side + GAP), usual = whole / 10 * 9;
    uint64_t area = 0;
    size_t likely = 1;
    for (size_t i = 0; i < count; i++) {
        area += area_of(waiting[i]);
        if (area > whole) return likely;
        if (area <= usual) likely = i + 1;
    }
    return count;
}

bool lt_layout_make(LtSpot *spots, size_t count, size_t side, LtArena *arena, LtLayout *layout) {
    *layout = (LtLayout){lt_arena_allocate(arena, count, sizeof(LtPage)), 0};
    LtSpot **waiting = lt_arena_allocate(arena, count, sizeof(LtSpot *));
    Step *steps = lt_arena_allocate(arena, count + 2, sizeof *steps);
    if (!layout->pages || !waiting || !steps) return false;

    size_t left = 0;
    for (LtSpot *spot = spots; spot < spots + count; spot++) {
        if (spot->width <= side && spot->height <= side) waiting[left++] = spot;
    }
    while (left > 0) {
        const size_t placed = fill_page(waiting, count_next(waiting, left, side), side, steps, layout);
        waiting += placed;
        left -= placed;
    }
    for (LtSpot *spot = spots; spot < spots + count; spot++) {
        if (spot->width <= side && spot->height <= side) continue;
        *spot = (LtSpot){spot->width, spot->height, .page = layout->page_count};
        layout->pages[layout->page_count++] = (LtPage){.width = spot->width, .height = spot->height};
    }
    return true;
}

void lt_page_put(const LtPage *page, const LtSpot *spot, const unsigned char *pixels, size_t row_size) {
    const size_t size = 4 * spot->width, top = spot->y > 0 ? spot->y - 1 : 0;
    for (size_t y = top; y <= spot->y + spot->height && y < page->height; y++) {
        const unsigned char *from = pixels + row_size * LT_MIN(y - LT_MIN(y, spot->y), spot->height - 1);
        unsigned char *to = page->pixels + 4 * (y * page->width + spot->x);
        memcpy(to, from, size);
        if (spot->x > 0) memcpy(to - 4, from, 4);
        if (spot->x + spot->width < page->width) memcpy(to + size, from + size - 4, 4);
    }
}
