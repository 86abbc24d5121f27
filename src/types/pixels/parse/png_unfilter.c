#include "types/pixels/parse/png_unfilter.h"

#include "base/vector.h"

#include <string.h>

/* Paeth picks whichever neighbour is nearest to left + up - corner. That is the larger of left and up if the corner
 * lies in the lowest third of the way between them, the smaller if in the highest third, and otherwise the corner. */
static inline int paeth(int left, int up, int corner) {
    const int low = left < up ? left : up, high = left < up ? up : left;
    const int threshold = 3 * corner - left - up;
    const int unless_high = high <= threshold ? low : corner;
    return threshold <= low ? high : unless_high;
}

static inline void unfilter_bytes(LtPngFilter filter, unsigned char *row, const unsigned char *above, size_t end,
                                  size_t step) {
    size_t i = 0;
    for (; i < step && i < end; i++) {
        if (filter >= LT_PNG_UP) row[i] = (unsigned char)(row[i] + (above[i] >> (filter == LT_PNG_AVERAGE)));
    }
    switch (filter) {
    case LT_PNG_NONE: break;
    case LT_PNG_SUB:
        for (; i < end; i++) row[i] = (unsigned char)(row[i] + row[i - step]);
        break;
    case LT_PNG_UP:
        for (; i < end; i++) row[i] = (unsigned char)(row[i] + above[i]);
        break;
    case LT_PNG_AVERAGE:
        for (; i < end; i++) row[i] = (unsigned char)(row[i] + (row[i - step] + above[i]) / 2);
        break;
    case LT_PNG_PAETH:
        for (; i < end; i++) row[i] = (unsigned char)(row[i] + paeth(row[i - step], above[i], above[i - step]));
        break;
    }
}

void lt_png_unfilter_row(LtPngFilter filter, unsigned char *row, const unsigned char *above, size_t size, size_t step) {
    unfilter_bytes(filter, row, above, size, step);
}

#if LT_HAS_VECTOR

static inline uint32_t word_at(const unsigned char *pixel) {
    uint32_t word;
    memcpy(&word, pixel, sizeof word);
    return word;
}

/* As `paeth`, in a form that never leaves the range of a byte. */
static inline LtVector add_paeth(LtVector sum, LtVector left, LtVector up, LtVector corner) {
    const LtVector to_low = lt_vector_excess(corner, lt_vector_min(left, up));
    const LtVector to_high = lt_vector_excess(lt_vector_max(left, up), corner);
    const LtVector pick_high = lt_vector_is_zero(lt_vector_excess(to_low, lt_vector_excess(to_high, to_low)));
    const LtVector pick_low = lt_vector_is_zero(lt_vector_excess(to_high, lt_vector_excess(to_low, to_high)));
    const LtVector raised = lt_vector_add(lt_vector_add(sum, corner), lt_vector_and(to_high, pick_high));
    return lt_vector_sub(raised, lt_vector_and(to_low, pick_low));
}

/* The pixels from `start` to `end` of a row whose earlier pixels are finished, one at a time. */
static void unfilter_pixels(LtPngFilter filter, unsigned char *row, const unsigned char *above, size_t start,
                            size_t end) {
    if (filter == LT_PNG_NONE) return;
    LtVector left = lt_vector_word(start ? word_at(row + 4 * start - 4) : 0);
    LtVector corner = lt_vector_word(start && filter == LT_PNG_PAETH ? word_at(above + 4 * start - 4) : 0);
    for (size_t x = start; x < end; x++) {
        const LtVector change = lt_vector_word(word_at(row + 4 * x));
        const LtVector up = lt_vector_word(filter == LT_PNG_SUB ? 0 : word_at(above + 4 * x));
        if (filter == LT_PNG_PAETH) {
            left = add_paeth(change, left, up, corner);
        } else if (filter == LT_PNG_AVERAGE) {
            left = lt_vector_add(change, lt_vector_mean(left, up));
        } else {
            left = lt_vector_add(change, filter == LT_PNG_SUB ? left : up);
        }
        corner = up;
        const uint32_t pixel = lt_vector_first_word(left);
        memcpy(row + 4 * x, &pixel, sizeof pixel);
    }
}

static void unfilter_one_row(LtPngFilter filter, unsigned char *row, const unsigned char *above, size_t width) {
    size_t x = 0;
    if (filter == LT_PNG_UP) {
        for (; x + 4 <= width; x += 4) {
            lt_vector_store(row + 4 * x, lt_vector_add(lt_vector_load(row + 4 * x), lt_vector_load(above + 4 * x)));
        }
    } else if (filter == LT_PNG_SUB) {
        LtVector left = lt_vector_zero();
        for (; x + 4 <= width; x += 4) {
            LtVector sums = lt_vector_load(row + 4 * x);
            sums = lt_vector_add(sums, lt_vector_words_up(sums, 1));
            sums = lt_vector_add(sums, lt_vector_words_up(sums, 2));
            lt_vector_store(row + 4 * x, lt_vector_add(sums, left));
            left = lt_vector_add(left, lt_vector_last_word(sums));
        }
    }
    unfilter_pixels(filter, row, above, x, width);
}

/* Average and Paeth need the pixel to the left, so a row by itself leaves three quarters of a vector idle. A band takes
 * four rows at once, each a pixel behind the one above it: a slanted column, with one row in each word. The masks say
 * which neighbours each row's filter looks at, since Paeth with the others at zero is Sub, Up or None. */
typedef struct Wave {
    LtVector left, corner;
    LtVector uses_left, uses_up, uses_corner, uses_mean;
} Wave;

static LtVector rows_with(const LtPngFilter *filters, LtPngFilter one, LtPngFilter other) {
    uint32_t words[LT_PNG_BAND_ROWS];
    for (size_t y = 0; y < LT_PNG_BAND_ROWS; y++) words[y] = filters[y] == one || filters[y] == other ? UINT32_MAX : 0;
    return lt_vector_load(words);
}

static inline LtVector advance(Wave *wave, LtVector changes, const unsigned char *above) {
    const LtVector up = lt_vector_or(lt_vector_words_up(wave->left, 1), lt_vector_word(word_at(above)));
    const LtVector sum = lt_vector_add(changes, lt_vector_and(lt_vector_mean(wave->left, up), wave->uses_mean));
    wave->left = add_paeth(sum, lt_vector_and(wave->left, wave->uses_left), lt_vector_and(up, wave->uses_up),
                           lt_vector_and(wave->corner, wave->uses_corner));
    wave->corner = up;
    return wave->left;
}

typedef struct Square {
    LtVector a, b, c, d;
} Square;

static inline Square transpose(Square s) {
    const LtVector ac_low = lt_vector_zip_low(s.a, s.c), ac_high = lt_vector_zip_high(s.a, s.c);
    const LtVector bd_low = lt_vector_zip_low(s.b, s.d), bd_high = lt_vector_zip_high(s.b, s.d);
    return (Square){lt_vector_zip_low(ac_low, bd_low), lt_vector_zip_high(ac_low, bd_low),
                    lt_vector_zip_low(ac_high, bd_high), lt_vector_zip_high(ac_high, bd_high)};
}

static void unfilter_band(const LtPngFilter *filters, unsigned char *rows, const unsigned char *above, size_t width) {
    const size_t size = 4 * width, slant = size - 4;
    uint32_t lefts[LT_PNG_BAND_ROWS], corners[LT_PNG_BAND_ROWS];
    for (size_t y = 0; y < LT_PNG_BAND_ROWS; y++) {
        unsigned char *row = rows + y * size;
        const unsigned char *before = y ? row - size : above;
        unfilter_pixels(filters[y], row, before, 0, 4 - y);
        lefts[y] = word_at(row + 4 * (3 - y));
        corners[y] = word_at(before + 4 * (3 - y));
    }
    Wave wave = {
        .left = lt_vector_load(lefts),
        .corner = lt_vector_load(corners),
        .uses_left = rows_with(filters, LT_PNG_SUB, LT_PNG_PAETH),
        .uses_up = rows_with(filters, LT_PNG_UP, LT_PNG_PAETH),
        .uses_corner = rows_with(filters, LT_PNG_PAETH, LT_PNG_PAETH),
        .uses_mean = rows_with(filters, LT_PNG_AVERAGE, LT_PNG_AVERAGE),
    };
    size_t x = 4;
    for (; x + 4 <= width; x += 4) {
        unsigned char *top = rows + 4 * x;
        Square s = transpose((Square){lt_vector_load(top), lt_vector_load(top + slant), lt_vector_load(top + 2 * slant),
                                      lt_vector_load(top + 3 * slant)});
        s.a = advance(&wave, s.a, above + 4 * x);
        s.b = advance(&wave, s.b, above + 4 * x + 4);
        s.c = advance(&wave, s.c, above + 4 * x + 8);
        s.d = advance(&wave, s.d, above + 4 * x + 12);
        s = transpose(s);
        lt_vector_store(top, s.a);
        lt_vector_store(top + slant, s.b);
        lt_vector_store(top + 2 * slant, s.c);
        lt_vector_store(top + 3 * slant, s.d);
    }
    for (size_t y = 0; y < LT_PNG_BAND_ROWS; y++) {
        unfilter_pixels(filters[y], rows + y * size, y ? rows + (y - 1) * size : above, x - y, width);
    }
}

/* A band costs about as much as one and a half rows of Paeth. */
static bool band_pays(const LtPngFilter *filters, size_t width) {
    int cost = 0;
    for (size_t y = 0; y < LT_PNG_BAND_ROWS; y++) {
        cost += filters[y] == LT_PNG_PAETH ? 2 : filters[y] == LT_PNG_AVERAGE;
    }
    return width >= 8 && cost >= 3;
}

void lt_png_unfilter_rgba(const LtPngFilter *filters, size_t count, unsigned char *rows, const unsigned char *above,
                          size_t width) {
    for (size_t y = 0; y < count;) {
        unsigned char *row = rows + y * 4 * width;
        const unsigned char *before = y ? row - 4 * width : above;
        if (count - y >= LT_PNG_BAND_ROWS && band_pays(filters + y, width)) {
            unfilter_band(filters + y, row, before, width);
            y += LT_PNG_BAND_ROWS;
        } else {
            unfilter_one_row(filters[y++], row, before, width);
        }
    }
}

#else

void lt_png_unfilter_rgba(const LtPngFilter *filters, size_t count, unsigned char *rows, const unsigned char *above,
                          size_t width) {
    for (size_t y = 0; y < count; y++) {
        unsigned char *row = rows + y * 4 * width;
        unfilter_bytes(filters[y], row, y ? row - 4 * width : above, 4 * width, 4);
    }
}

#endif
