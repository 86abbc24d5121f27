#include "types/pixels/tool/picture.h"

#include <math.h>

bool lt_picture_is_opaque(LtPicture picture) {
    for (size_t i = 0; i < picture.width * picture.height; i++) {
        if (picture.pixels[4 * i + 3] != UINT8_MAX) return false;
    }
    return true;
}

/* In units of 1 / 255 of a step, squared. */
static uint64_t squared_error(const unsigned char *a, const unsigned char *b) {
    const int64_t alpha_error = (int64_t)UINT8_MAX * (a[3] - b[3]);
    int64_t sum = alpha_error * alpha_error;
    for (size_t c = 0; c < 3; c++) {
        const int64_t error = a[c] * a[3] - b[c] * b[3];
        sum += error * error;
    }
    return (uint64_t)sum;
}

double lt_picture_quality_db(LtPicture picture, const unsigned char *copy, LtRegion part) {
    uint64_t sum = 0, visible = 0;
    for (size_t y = part.y; y < part.y + part.height; y++) {
        for (size_t at = 4 * (y * picture.width + part.x), end = at + 4 * part.width; at < end; at += 4) {
            if (picture.pixels[at + 3] == 0 && copy[at + 3] == 0) continue;
            sum += squared_error(picture.pixels + at, copy + at);
            visible++;
        }
    }
    const double peak = UINT8_MAX * UINT8_MAX;
    return sum == 0 ? (double)INFINITY : 10 * log10(peak * peak * 4 * (double)visible / (double)sum);
}
