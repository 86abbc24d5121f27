/* All the font parsers get each input, since each has to cope with the files of the others. */
#include "fuzz/fuzz.h"
#include "types/font_files.h"

#include "base/defaults.h"
#include "formats/sniff.h"
#include "types/font/parse/baked_font.h"
#include "types/font/parse/bmfont.h"
#include "types/font/parse/charset.h"
#include "types/font/parse/keyed_font.h"
#include "types/font/typeface.h"

enum { MOST_GLYPHS = 1000, IMAGE_WIDTH = 8, LONGEST_SIDE = 256 };

static void check_arranged(LtGlyphs *glyphs) {
    LtAtlasSize size;
    LtError error;
    if (lt_glyphs_arrange(glyphs, 1, NULL, &size, &error) != LT_OK) abort();
    for (size_t i = 0; i < glyphs->count; i++) {
        const LtGlyph *glyph = &glyphs->items[i];
        if ((size_t)glyph->x + (size_t)glyph->width >= size.width) abort();
        if ((size_t)glyph->y + (size_t)glyph->height >= size.height) abort();
    }
}

/* False if the typeface must be closed. */
static bool try_glyph(LtTypeface *typeface, int codepoint) {
    LtGlyph glyph;
    LtError error;
    const LtStatus status = lt_typeface_load_glyph(typeface, codepoint, 12, &glyph, &error);
    if (status != LT_OK) return status == LT_NOT_FOUND || status == LT_BAD_DATA;
    if (glyph.width < 0 || glyph.height < 0) abort();
    if (glyph.width == 0 || glyph.width > LONGEST_SIDE || glyph.height > LONGEST_SIDE) return true;
    unsigned char *coverage = lt_allocate_zeroed(NULL, (size_t)glyph.width, (size_t)glyph.height);
    lt_typeface_draw_glyph(typeface, &glyph, coverage);
    lt_free(NULL, coverage);
    return true;
}

static void try_outlines(LtBytes input) {
    static const int codepoints[] = {' ', '!', 'A', 'B', 0xE9};
    LtBuffer repaired = {0};
    LtSfnt font;
    LtTypeface *typeface = NULL;
    LtError error;
    /* The loader gives FreeType only these formats, and an installed one reads many more. */
    const LtFormat format = lt_sniff(input);
    if (format != LT_FORMAT_TTF && format != LT_FORMAT_OTF && format != LT_FORMAT_TTC && format != LT_FORMAT_WOFF)
        return;
    if (lt_sfnt_open(input, 0, LT_MIB, &repaired, &font, &error) == LT_OK &&
        lt_typeface_open(&font, 0, NULL, NULL, &typeface, &error) == LT_OK) {
        for (size_t i = 0; i < LT_COUNT(codepoints) && try_glyph(typeface, codepoints[i]); i++) {}
    }
    lt_typeface_close(typeface);
    lt_buffer_free(&repaired);
}

static void try_image(LtBytes input) {
    unsigned char *pixels = (unsigned char *)lt_duplicate(NULL, input.data, input.size);
    const int height = (int)(input.size / 4 / IMAGE_WIDTH);
    LtGlyphs glyphs = {0};
    LtError error;
    if (lt_keyed_font_parse(pixels, IMAGE_WIDTH, height, MOST_GLYPHS, NULL, &glyphs, &error) == LT_OK && !glyphs.count)
        abort();
    for (size_t i = 0; i < glyphs.count; i++) {
        const LtGlyph *glyph = &glyphs.items[i];
        if (glyph->x + glyph->width > IMAGE_WIDTH || glyph->y + glyph->height > height) abort();
    }
    lt_free(NULL, glyphs.items);
    lt_free(NULL, pixels);
}

static void try_charset(LtBytes input) {
    char *ranges = lt_duplicate(NULL, input.data, LT_MIN(input.size, 40));
    LtCharset charset;
    LtError error;
    lt_charset_make(ranges, input, MOST_GLYPHS, NULL, &charset, &error);
    for (size_t i = 1; i < charset.count; i++) {
        if (charset.codepoints[i] <= charset.codepoints[i - 1]) abort();
    }
    lt_free(NULL, charset.codepoints);
    lt_free(NULL, ranges);
}

void fuzz_one(LtBytes input) {
    const LtLimits limits = lt_limits_or_defaults(&(LtLimits){.glyphs = MOST_GLYPHS});
    LtError error;
    LtBmfont bmfont;
    lt_bmfont_is(input);
    if (lt_bmfont_parse(input, MOST_GLYPHS, NULL, &bmfont, &error) == LT_OK) check_arranged(&bmfont.glyphs);
    lt_bmfont_free(&bmfont);

    LtBakedFont baked = {0};
    LtStatus status = lt_baked_font_open(input, &limits, &baked, &error) == LT_OK ? LT_PENDING : LT_BAD_DATA;
    while (status == LT_PENDING) status = lt_baked_font_unpack(&baked, 64, &error);
    if (status == LT_OK) {
        if (baked.coverage.size != lt_glyphs_area(&baked.glyphs)) abort();
        check_arranged(&baked.glyphs);
    }
    lt_baked_font_free(&baked);
    try_outlines(input);
    try_image(input);
    try_charset(input);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    add(make_ttf(32, 34));
    add(make_ttc(make_ttf(65, 66), make_ttf(32, 32)));
    add(make_accented_otf());
    add(make_woff(make_ttf(32, 34)));
    add(bytes_of(bmfont_text));
    add(bytes_of(bmfont_xml));
    add(bytes_of("32-126,0x400-U+4FF, 8364"));

    Color image[IMAGE_WIDTH * 5];
    for (int i = 0; i < IMAGE_WIDTH * 5; i++) image[i] = i / IMAGE_WIDTH % 2 && i % 2 ? WHITE : MAGENTA;
    add((LtBytes){(const unsigned char *)image, sizeof image});

    LtGlyph glyph = {'A', .width = 4, .height = 5};
    const LtBakedFont font = {16, {&glyph, 1, 1}, {.data = (unsigned char *)image, .size = 20}};
    LtBuffer baked = {0};
    LtError error;
    lt_baked_font_write(&font, &baked, &error);
    add(keep_bytes(&baked));
}
