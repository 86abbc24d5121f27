/* From glyphs to raylib's Font and its atlas. */
#include "types/font/work.h"
#include "types/loading.h"

#include <string.h>

static size_t pixel_size(int format) {
    return format == PIXELFORMAT_UNCOMPRESSED_GRAY_ALPHA ? 2 : 4;
}

static LtStatus fail_too_large(LtLoad *load, size_t glyph_count) {
    const LtLimits *limits = lt_limits_of(load);
    return lt_load_fail(load, LT_TOO_LARGE,
                        "%zu glyphs need an atlas past the limit of %zu pixels, or %zu on a side; use a smaller size "
                        "or fewer characters, or raise limits.image_pixels and limits.image_side",
                        glyph_count, limits->image_pixels, limits->image_side);
}

/* One block holds the glyphs, their rectangles and their pixels, so a font of 3,000 glyphs is one allocation. */
LtStatus lt_font_make_glyphs(LtLoad *load, const LtGlyphs *glyphs, PixelFormat format) {
    const uint64_t area = lt_glyphs_area(glyphs);
    if (area > lt_limits_of(load)->image_pixels || area > SIZE_MAX / 8) return fail_too_large(load, glyphs->count);
    const size_t bytes =
        glyphs->count * (sizeof(GlyphInfo) + sizeof(Rectangle)) + (size_t)area * pixel_size((int)format);

    Font *font = lt_load_value(load);
    font->glyphs = lt_load_allocate(load, bytes);
    if (!font->glyphs) return LT_OUT_OF_MEMORY;
    font->glyphCount = (int)glyphs->count;
    font->recs = (Rectangle *)(font->glyphs + glyphs->count);
    unsigned char *pixels = (unsigned char *)(font->recs + glyphs->count);
    for (size_t i = 0; i < glyphs->count; i++) {
        const LtGlyph *glyph = &glyphs->items[i];
        font->glyphs[i] = (GlyphInfo){
            .value = glyph->codepoint,
            .offsetX = glyph->offset_x,
            .offsetY = glyph->offset_y,
            .advanceX = glyph->advance,
            .image = {pixels, glyph->width, glyph->height, 1, (int)format},
        };
        pixels += (size_t)glyph->width * (size_t)glyph->height * pixel_size((int)format);
    }
    ((LtFontWork *)lt_load_work(load))->glyph_bytes = bytes;
    return LT_OK;
}

/* Clear pixels around white glyphs are white too, or filtering would darken their edges. */
static void clear(Image atlas) {
    unsigned char *pixels = atlas.data;
    const size_t row_size = (size_t)atlas.width * pixel_size(atlas.format);
    memset(pixels, 0, row_size);
    if (atlas.format == PIXELFORMAT_UNCOMPRESSED_GRAY_ALPHA) {
        for (size_t i = 0; i < row_size; i += 2) pixels[i] = 0xFF;
    }
    for (size_t y = 1; y < (size_t)atlas.height; y++) memcpy(pixels + y * row_size, pixels, row_size);
}

static void paste(Image atlas, Image glyph, size_t x, size_t y) {
    const size_t size = pixel_size(atlas.format);
    const size_t row_size = (size_t)glyph.width * size;
    for (size_t row = 0; row < (size_t)glyph.height && row_size > 0; row++) {
        memcpy((unsigned char *)atlas.data + ((y + row) * (size_t)atlas.width + x) * size,
               (const unsigned char *)glyph.data + row * row_size, row_size);
    }
}

LtStatus lt_font_make_atlas(LtLoad *load, const LtGlyphs *glyphs, LtAtlasSize size) {
    const LtLimits *limits = lt_limits_of(load);
    if (LT_MAX(size.width, size.height) > limits->image_side || size.width > limits->image_pixels / size.height) {
        return fail_too_large(load, glyphs->count);
    }
    const Font *font = lt_load_value(load);
    LtFontWork *work = lt_load_work(load);
    const int format = font->glyphs[0].image.format;
    const size_t bytes = size.width * size.height * pixel_size(format);
    work->atlas = (Image){lt_load_allocate(load, bytes), (int)size.width, (int)size.height, 1, format};
    if (!work->atlas.data) return LT_OUT_OF_MEMORY;

    clear(work->atlas);
    for (size_t i = 0; i < glyphs->count; i++) {
        const LtGlyph *glyph = &glyphs->items[i];
        font->recs[i] = (Rectangle){(float)glyph->x, (float)glyph->y, (float)glyph->width, (float)glyph->height};
        paste(work->atlas, font->glyphs[i].image, (size_t)glyph->x, (size_t)glyph->y);
    }
    lt_load_set_bytes(load, work->glyph_bytes + bytes);
    return LT_OK;
}
