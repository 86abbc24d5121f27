/* From glyphs to raylib's Font and its atlas. */
#include "types/font/work.h"
#include "types/loading.h"

#include <string.h>

enum { MOST_PIXELS_FOR_MARKS = 2048 * 2048 };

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

static bool fits_limits(const LtLoad *load, LtAtlasSize size) {
    const LtLimits *limits = lt_limits_of(load);
    return LT_MAX(size.width, size.height) <= limits->image_side && size.width <= limits->image_pixels / size.height;
}

static LtStatus arrange(LtLoad *load, LtGlyphs *glyphs, int padding, LtAtlasSize *size) {
    LtError error;
    return lt_pass_on(load, NULL, lt_glyphs_arrange(glyphs, padding, lt_allocator_of(load), size, &error), &error);
}

/* Widens each mark to take in the place of the pen, and returns how far from the pen any of them reaches. */
static int widen_marks(LtGlyphs *glyphs) {
    int reach = 0;
    for (LtGlyph *glyph = glyphs->items; glyph < glyphs->items + glyphs->count; glyph++) {
        if (glyph->advance != LT_MARK_ADVANCE) continue;
        const int behind = LT_MAX(-glyph->offset_x, 0);
        const int ahead = LT_MAX(glyph->offset_x + glyph->width, 0);
        glyph->width = behind + ahead;
        reach = LT_MAX(reach, LT_MAX(behind, ahead));
    }
    return reach;
}

/* raylib leaves the pen where it is only for a glyph whose advance and width are both zero. It still draws the padding
 * around such a glyph, so a mark becomes an empty rectangle at the pen, with its pixels in that padding. All glyphs of
 * a font have the same padding. Where that would cost too much memory, a mark moves the pen by one pixel instead. */
LtStatus lt_font_arrange(LtLoad *load, LtGlyphs *glyphs, int padding, LtAtlasSize *size) {
    Font *font = lt_load_value(load);
    const int reach = widen_marks(glyphs);
    LT_TRY(arrange(load, glyphs, LT_MAX(padding, reach), size));
    const LtAtlasSize with_corner = {size->width, size->height + LT_WHITE_CORNER_ROWS};
    const bool is_affordable =
        reach <= padding || (fits_limits(load, with_corner) && size->width * size->height <= MOST_PIXELS_FOR_MARKS);
    if (is_affordable) font->glyphPadding = LT_MAX(font->glyphPadding, reach);

    for (size_t i = 0; i < glyphs->count; i++) {
        LtGlyph *glyph = &glyphs->items[i];
        if (glyph->advance != LT_MARK_ADVANCE) continue;
        glyph->width = font->glyphs[i].image.width;
        font->glyphs[i].advanceX = is_affordable ? 0 : 1;
        if (is_affordable) {
            glyph->x += LT_MAX(glyph->offset_x, 0);
            font->glyphs[i].offsetX = 0;
        } else {
            glyph->advance = 1;
        }
    }
    return is_affordable ? LT_OK : arrange(load, glyphs, padding, size);
}

static Rectangle rectangle_of(const LtGlyph *glyph) {
    if (glyph->advance == LT_MARK_ADVANCE) {
        return (Rectangle){(float)(glyph->x - glyph->offset_x), (float)glyph->y, 0, (float)glyph->height};
    }
    return (Rectangle){(float)glyph->x, (float)glyph->y, (float)glyph->width, (float)glyph->height};
}

/* Clear pixels around white glyphs are white too, or filtering would darken their edges. */
static void clear_row(Image atlas, size_t y) {
    unsigned char *pixels = atlas.data;
    const size_t row_size = (size_t)atlas.width * pixel_size(atlas.format);
    if (y > 0) {
        memcpy(pixels + y * row_size, pixels, row_size);
        return;
    }
    memset(pixels, 0, row_size);
    if (atlas.format == PIXELFORMAT_UNCOMPRESSED_GRAY_ALPHA) {
        for (size_t i = 0; i < row_size; i += 2) pixels[i] = 0xFF;
    }
}

static void paste(Image atlas, Image glyph, size_t x, size_t y) {
    const size_t size = pixel_size(atlas.format);
    const size_t row_size = (size_t)glyph.width * size;
    for (size_t row = 0; row < (size_t)glyph.height && row_size > 0; row++) {
        memcpy((unsigned char *)atlas.data + ((y + row) * (size_t)atlas.width + x) * size,
               (const unsigned char *)glyph.data + row * row_size, row_size);
    }
}

LtStatus lt_font_allocate_atlas(LtLoad *load, const LtGlyphs *glyphs, LtAtlasSize size) {
    if (!fits_limits(load, size)) return fail_too_large(load, glyphs->count);
    const Font *font = lt_load_value(load);
    LtFontWork *work = lt_load_work(load);
    const int format = font->glyphs[0].image.format;
    const size_t bytes = size.width * size.height * pixel_size(format);
    work->atlas = (Image){lt_load_allocate(load, bytes), (int)size.width, (int)size.height, 1, format};
    if (!work->atlas.data) return LT_OUT_OF_MEMORY;
    lt_load_set_bytes(load, work->glyph_bytes + bytes);
    return LT_OK;
}

bool lt_font_fill_atlas(LtLoad *load, const LtGlyphs *glyphs) {
    const Font *font = lt_load_value(load);
    LtFontWork *work = lt_load_work(load);
    const Image atlas = work->atlas;
    size_t pixels = 0;
    const size_t most_pixels = LT_FONT_STEP_BYTES / pixel_size(atlas.format);
    for (; work->cleared_rows < (size_t)atlas.height && pixels < most_pixels; pixels += (size_t)atlas.width) {
        clear_row(atlas, work->cleared_rows++);
    }
    while (work->pasted_glyphs < glyphs->count && pixels < most_pixels) {
        const size_t i = work->pasted_glyphs++;
        const LtGlyph *glyph = &glyphs->items[i];
        font->recs[i] = rectangle_of(glyph);
        paste(atlas, font->glyphs[i].image, (size_t)glyph->x, (size_t)glyph->y);
        pixels += (size_t)glyph->width * (size_t)glyph->height;
        /* ImageDrawText would shrink the mark to its rectangle, and divide by zero. */
        if (glyph->advance == LT_MARK_ADVANCE) font->glyphs[i].image.width = 0;
    }
    return work->pasted_glyphs == glyphs->count;
}
