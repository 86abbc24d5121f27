#include "types/sprite/parse/trim.h"

LtRegion lt_trim(const unsigned char *pixels, size_t width, size_t height) {
    size_t left = width, right = 0, top = height, bottom = 0;
    for (size_t y = 0; y < height; y++) {
        const unsigned char *alpha = pixels + 4 * y * width + 3;
        size_t start = 0, end = width;
        while (start < width && alpha[4 * start] == 0) start++;
        if (start == width) continue;
        while (end > right && alpha[4 * (end - 1)] == 0) end--;
        left = LT_MIN(left, start);
        right = end;
        top = LT_MIN(top, y);
        bottom = y + 1;
    }
    if (bottom == 0) return (LtRegion){0, 0, 1, 1};
    left -= left > 0;
    top -= top > 0;
    return (LtRegion){left, top, LT_MIN(right + 1, width) - left, LT_MIN(bottom + 1, height) - top};
}
