#include "types/font/parse/keyed_font.h"

#include <string.h>

typedef struct Picture {
    const unsigned char *rgba;
    int width, height;
} Picture;

static bool is_magenta(const unsigned char *pixel) {
    return memcmp(pixel, "\xFF\x00\xFF\xFF", 4) == 0;
}

static bool is_glyph(Picture picture, int x, int y) {
    return x < picture.width && y < picture.height &&
           !is_magenta(picture.rgba + ((size_t)y * (size_t)picture.width + (size_t)x) * 4);
}

/* The first glyph's distance from the corner is also the gap between glyphs and between rows. */
static LtGlyph find_first(Picture picture) {
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            if (!is_glyph(picture, x, y)) continue;
            LtGlyph first = {.x = x, .y = y};
            while (is_glyph(picture, x, y + first.height)) first.height++;
            return first;
        }
    }
    return (LtGlyph){0};
}

LtStatus lt_keyed_font_parse(unsigned char *rgba, int width, int height, size_t most_glyphs,
                             const LtAllocator *allocator, LtGlyphs *glyphs, LtError *error) {
    const Picture picture = {rgba, width, height};
    const LtGlyph first = find_first(picture);
    if (first.x == 0 || first.y == 0) {
        return lt_fail(error, LT_BAD_DATA,
                       "this is an image, not a font: an image font has a magenta (255, 0, 255) border around each "
                       "glyph; load it as a texture, or use a TTF");
    }
    for (int y = first.y; y + first.height <= height; y += first.height + first.y) {
        for (int x = first.x; is_glyph(picture, x, y);) {
            LtGlyph glyph = {.codepoint = ' ' + (int)glyphs->count, .x = x, .y = y, .height = first.height};
            while (is_glyph(picture, x + glyph.width, y)) glyph.width++;
            if (glyphs->count == most_glyphs) {
                return lt_fail(error, LT_TOO_LARGE, "the image has over %zu glyphs; raise limits.glyphs", most_glyphs);
            }
            if (!LT_PUSH(allocator, glyphs, glyph)) return lt_fail_memory(error);
            x += glyph.width + first.x;
        }
    }
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) {
        if (is_magenta(rgba + i * 4)) memset(rgba + i * 4, 0, 4);
    }
    return LT_OK;
}
