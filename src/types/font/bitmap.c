/* BMFonts and raylib's image fonts, whose glyphs are cut from pictures. */
#include "types/font/parse/bmfont.h"
#include "types/font/parse/keyed_font.h"
#include "types/font/work.h"
#include "types/loading.h"

#include <string.h>

/* A page without an alpha channel holds coverage as shades of grey. */
static bool is_mask(Image page) {
    const Color *pixels = page.data;
    for (size_t i = 0; i < (size_t)page.width * (size_t)page.height; i++) {
        if (pixels[i].a != 255 || pixels[i].r != pixels[i].g || pixels[i].r != pixels[i].b) return false;
    }
    return true;
}

/* With a channel, from 1 to 4, the glyph is white and that is its coverage. */
static void cut(Image page, const LtGlyph *glyph, int channel, unsigned char *out) {
    const size_t row_size = (size_t)glyph->width * 4;
    for (size_t y = 0; y < (size_t)glyph->height && row_size > 0; y++, out += row_size) {
        const size_t start = ((size_t)glyph->y + y) * (size_t)page.width + (size_t)glyph->x;
        memcpy(out, (const unsigned char *)page.data + start * 4, row_size);
        for (size_t i = 0; channel != 0 && i < row_size; i += 4) {
            out[i + 3] = out[i + (size_t)channel - 1];
            memset(out + i, 0xFF, 3);
        }
    }
}

/* Cuts away the part of a glyph that lies outside its page. False if there was such a part. */
static bool clip_to_page(LtGlyph *glyph, Image page) {
    const int left = LT_MIN(LT_MAX(glyph->x, 0), page.width);
    const int top = LT_MIN(LT_MAX(glyph->y, 0), page.height);
    const int width = LT_MAX(LT_MIN(glyph->x + glyph->width, page.width) - left, 0);
    const int height = LT_MAX(LT_MIN(glyph->y + glyph->height, page.height) - top, 0);
    const bool is_whole = width * height == glyph->width * glyph->height;
    if (width > 0 && height > 0) {
        glyph->offset_x += left - glyph->x;
        glyph->offset_y += top - glyph->y;
    }
    glyph->x = left;
    glyph->y = top;
    glyph->width = width;
    glyph->height = height;
    return is_whole;
}

static void cut_page(LtLoad *load, LtGlyphs *glyphs, int number, const char *path, Image page) {
    const Font *font = lt_load_value(load);
    const int usual_channel = is_mask(page) ? 1 : 0;
    size_t clipped_count = 0;
    int first_clipped = 0;
    for (size_t i = 0; i < glyphs->count; i++) {
        LtGlyph *glyph = &glyphs->items[i];
        if (glyph->page != number) continue;
        if (!clip_to_page(glyph, page) && clipped_count++ == 0) first_clipped = glyph->codepoint;
        GlyphInfo *info = &font->glyphs[i];
        info->offsetX = glyph->offset_x;
        info->offsetY = glyph->offset_y;
        info->image.width = glyph->width;
        info->image.height = glyph->height;
        cut(page, glyph, glyph->channel ? glyph->channel : usual_channel, info->image.data);
    }
    if (clipped_count == 0) return;
    lt_buffer_printf(lt_font_next_flaw(lt_load_work(load)),
                     "character %d lies outside '%s', which is %d x %d, and is clipped (%zu in all); export the font "
                     "and its pages again",
                     first_clipped, path, page.width, page.height, clipped_count);
}

static void note_flaw(LtLoad *load, const LtError *flaw) {
    LtBuffer *warning = lt_font_next_flaw(lt_load_work(load));
    if (flaw->line > 0) lt_buffer_printf(warning, "%d:%d: ", flaw->line, flaw->column);
    lt_buffer_append_string(warning, flaw->cause);
}

static LtStatus make_atlas(LtLoad *load, const LtGlyphs *glyphs, LtAtlasSize size) {
    LT_TRY(lt_font_allocate_atlas(load, glyphs, size));
    while (!lt_font_fill_atlas(load, glyphs)) continue;
    return LT_OK;
}

static LtStatus assemble_bmfont(LtLoad *load, LtBmfont *bmfont) {
    if (bmfont->flaw.status != LT_OK) note_flaw(load, &bmfont->flaw);
    LT_TRY(lt_font_make_glyphs(load, &bmfont->glyphs, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8));
    ((Font *)lt_load_value(load))->baseSize = bmfont->line_height;
    LtFontDetails *details = ((LtFontWork *)lt_load_work(load))->details;
    details->baseline = bmfont->baseline;
    details->kerning = bmfont->kerning;
    bmfont->kerning = (LtKerningPairs){0};

    LtAtlasSize size = {0};
    size_t page_count = 0;
    for (int number = 0; number < LT_BMFONT_MOST_PAGES; number++) {
        if (!bmfont->pages[number]) continue;
        char path[LT_NAME_SIZE];
        lt_find_side_file(load, lt_load_path(load), bmfont->pages[number], path);
        LtPixels page;
        LT_TRY(lt_pixels_load(load, path, LT_PIXELS_RGBA8, &page));
        cut_page(load, &bmfont->glyphs, number, path, page.image);
        size = (LtAtlasSize){(size_t)page.image.width, (size_t)page.image.height};
        page_count++;
        lt_pixels_free(&page);
    }

    /* A Font has one texture, so glyphs from several pages or channels get new places. Marks need room around them. */
    if (page_count > 1 || bmfont->is_packed || bmfont->has_marks)
        LT_TRY(lt_font_arrange(load, &bmfont->glyphs, 1, &size));
    return make_atlas(load, &bmfont->glyphs, size);
}

LtStatus lt_font_decode_bmfont(LtLoad *load, LtBytes text) {
    LtBmfont bmfont;
    LtError error;
    LtStatus status = lt_bmfont_parse(text, lt_limits_of(load)->glyphs, lt_allocator_of(load), &bmfont, &error);
    status = status == LT_OK ? assemble_bmfont(load, &bmfont) : lt_pass_on(load, NULL, status, &error);
    lt_bmfont_free(&bmfont);
    return status;
}

static LtStatus assemble_image(LtLoad *load, Image image, LtGlyphs *glyphs) {
    LtError error;
    const LtStatus status = lt_keyed_font_parse(image.data, image.width, image.height, lt_limits_of(load)->glyphs,
                                                lt_allocator_of(load), glyphs, &error);
    if (status != LT_OK) return lt_pass_on(load, NULL, status, &error);
    LT_TRY(lt_font_make_glyphs(load, glyphs, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8));
    Font *font = lt_load_value(load);
    font->baseSize = font->glyphs[0].image.height;
    for (size_t i = 0; i < glyphs->count; i++) cut(image, &glyphs->items[i], 0, font->glyphs[i].image.data);
    return make_atlas(load, glyphs, (LtAtlasSize){(size_t)image.width, (size_t)image.height});
}

LtStatus lt_font_decode_image(LtLoad *load, LtBytes file) {
    LtPixels pixels;
    LtError error;
    LtStatus status =
        lt_pixels_decode(file, LT_PIXELS_RGBA8, lt_allocator_of(load), lt_limits_of(load), &pixels, &error);
    LT_TRY(lt_pass_on(load, NULL, status, &error));
    LtGlyphs glyphs = {0};
    status = assemble_image(load, pixels.image, &glyphs);
    lt_free(lt_allocator_of(load), glyphs.items);
    lt_pixels_free(&pixels);
    return status;
}
