/* Filters rows as the PNG specification words it, and expects them back. It needs no cmocka, so that it can be built
 * for another processor. */
#include "base/hash.h"
#include "base/vector.h"
#include "types/pixels/parse/png_unfilter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if !LT_HAS_VECTOR
#define LT_VECTOR_NAME "scalar"
#endif

enum { ROWS = 6, WIDEST = 256, FILTERS = 5 };

static int predict(LtPngFilter filter, int a, int b, int c) {
    const int p = a + b - c, pa = abs(p - a), pb = abs(p - b), pc = abs(p - c);
    const int predictions[FILTERS] = {0, a, b, (a + b) / 2, pa <= pb && pa <= pc ? a : pb <= pc ? b : c};
    return predictions[filter];
}

/* The first row of `plain` is the one above the rest. */
static bool round_trips(const unsigned char *plain, size_t width, const LtPngFilter *filters, size_t count) {
    const size_t size = 4 * width;
    unsigned char *rows = malloc(count * size);
    if (!rows) return false;
    for (size_t i = 0; i < count * size; i++) {
        const bool first = i % size < 4;
        const int a = first ? 0 : plain[size + i - 4], c = first ? 0 : plain[i - 4];
        rows[i] = (unsigned char)(plain[size + i] - predict(filters[i / size], a, plain[i], c));
    }
    lt_png_unfilter_rgba(filters, count, rows, plain, width);
    const bool same = memcmp(rows, plain + size, count * size) == 0;
    free(rows);
    return same;
}

static bool every_mix_of_filters_round_trips_at_every_width(void) {
    static unsigned char plain[(ROWS + 1) * 4 * WIDEST];
    uint64_t random = 1;
    for (size_t width = 1; width <= 21; width++) {
        for (unsigned mix = 0; mix < FILTERS * FILTERS * FILTERS * FILTERS; mix++) {
            /* Few values make for ties, and extreme ones for overflow. */
            const unsigned mask = (const unsigned[]){0xFF, 0x03, 0xC1}[mix % 3];
            for (size_t i = 0; i < (ROWS + 1) * 4 * width; i++) {
                random = lt_hash_mix(random, i);
                plain[i] = (unsigned char)(random & mask);
            }
            LtPngFilter filters[ROWS];
            for (unsigned y = 0, rest = mix; y < ROWS; y++, rest /= FILTERS) {
                filters[y] = (LtPngFilter)((y < LT_PNG_BAND_ROWS ? rest : random >> 8 * y) % FILTERS);
            }
            if (round_trips(plain, width, filters, ROWS)) continue;
            printf("wrong for filter mix %u at width %d\n", mix, (int)width);
            return false;
        }
    }
    return true;
}

/* Each channel of a row of pixel pairs has one left, up and corner value before its second pixel. */
static bool paeth_is_right_for_every_left_and_up(void) {
    enum { SIZE = 4 * 2 * 64 };
    const LtPngFilter filter = LT_PNG_PAETH;
    for (int corner = 0; corner < 256; corner += corner < 4 || corner > 250 ? 1 : 19) {
        for (int left = 0; left < 256; left++) {
            unsigned char plain[2 * SIZE] = {0};
            for (int up = 0; up < 256; up++) {
                const int i = up / 4 * 8 + up % 4;
                plain[i] = (unsigned char)corner;
                plain[i + 4] = (unsigned char)up;
                plain[SIZE + i] = (unsigned char)left;
            }
            if (round_trips(plain, SIZE / 4, &filter, 1)) continue;
            printf("Paeth is wrong for left %d and corner %d\n", left, corner);
            return false;
        }
    }
    return true;
}

int main(void) {
    if (!every_mix_of_filters_round_trips_at_every_width() || !paeth_is_right_for_every_left_and_up()) return 1;
    printf("%s: all rows came back\n", LT_VECTOR_NAME);
    return 0;
}
