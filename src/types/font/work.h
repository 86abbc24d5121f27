/* A font between `decode` and `finish`. */
#ifndef LT_TYPES_FONT_WORK_H
#define LT_TYPES_FONT_WORK_H

#include "formats/sniff.h"
#include "types/font/cook.h"
#include "types/font/details.h"
#include "types/font/parse/baked_font.h"
#include "types/font/parse/charset.h"
#include "types/font/typeface.h"
#include "types/gl/upload.h"
#include "types/pixels/pixels.h"

#include <lantern/font.h>

/* The rows that an outline font adds below its glyphs, for a white corner. */
enum { LT_WHITE_CORNER_ROWS = 4 };

/* A large font takes longer than a frame, and may be made on the main thread. So it is made in steps, each of which
 * handles about this many bytes. */
#define LT_FONT_STEP_BYTES (256 * LT_KIB)

/* A step runs again until it names another as the work's `step`. */
typedef LtStatus LtFontStep(LtLoad *load);

typedef struct LtFontWork {
    LtFontStep *step; /* NULL at the start and at the end */
    size_t progress;  /* of that step, from 0 */

    int size, face;
    const char *style; /* NULL for the default */
    LtFilter filter;
    LtCharset charset;
    bool has_own_charset; /* from its options */
    LtFontDetails *details;
    const char *format; /* "TTF", "BMFont", "baked"; NULL until the file has been looked at */

    /* Outline fonts only. */
    LtSfnt sfnt;
    LtBuffer repaired;
    LtTypeface *typeface;
    size_t damaged_count; /* of the charset's code points, those whose outlines cannot be read */
    int first_damaged;
    LtLoadFile *baked_file;
    unsigned char *baked_bytes;
    LtBakedFont baked;

    LtBuffer flaws; /* all that is wrong with a font that loads, for its one warning */
    Image atlas;
    size_t cleared_rows, pasted_glyphs; /* of the atlas */
    LtUpload upload;
    size_t glyph_bytes; /* what the value takes beside its texture */
} LtFontWork;

static inline LtStatus lt_font_go_on_with(LtFontWork *work, LtFontStep *step) {
    work->step = step;
    work->progress = 0;
    return LT_OK;
}

/* An outline font's `baked` comes from a pack, under the key, or else from its file. Opening either sets the steps
 * going. They end with those of assembling, which make the load's Font and the work's atlas from `baked`. */
void lt_font_write_key(const LtFontWork *work, char key[LT_FONT_KEY_SIZE]);
LtStatus lt_font_open_baked(LtLoad *load, LtLoadFile *file);
LtStatus lt_font_open_outlines(LtLoad *load, LtBytes file);
LtStatus lt_font_assemble(LtLoad *load);

static inline bool lt_is_outline_format(LtFormat format) {
    return format == LT_FORMAT_TTF || format == LT_FORMAT_OTF || format == LT_FORMAT_TTC || format == LT_FORMAT_WOFF;
}

/* Opens the face and the style that the load's options name. The typeface points into the file or into `repaired`. */
LtStatus lt_font_open_typeface(LtLoad *load, LtBytes file, LtBuffer *repaired, LtSfnt *sfnt, LtTypeface **typeface);

/* What a pack has in place of a font file that is wholly baked. */
#define LT_LEFT_OUT_FONT "Lantern left this font file out, because the game uses only its baked glyphs.\n"

/* Reads the load's own file, and fails if a pack has left it out. */
LtStatus lt_font_read_file(LtLoad *load, LtBytes *file);

/* A bitmap font's Font and atlas are made in one step. */
LtStatus lt_font_decode_bmfont(LtLoad *load, LtBytes text);
LtStatus lt_font_decode_image(LtLoad *load, LtBytes file);

/* Gives the load's Font these glyphs, each with an image of its own for the caller to fill: ImageDrawText reads them.
 * `format` is grey with alpha, or RGBA8. */
LtStatus lt_font_make_glyphs(LtLoad *load, const LtGlyphs *glyphs, PixelFormat format);

/* Gives the glyphs new places, `padding` pixels apart, or further if the font has combining marks. */
LtStatus lt_font_arrange(LtLoad *load, LtGlyphs *glyphs, int padding, LtAtlasSize *size);

LtStatus lt_font_allocate_atlas(LtLoad *load, const LtGlyphs *glyphs, LtAtlasSize size);

/* One step of copying the glyphs' images into the atlas, at the places that `glyphs` has for them. True once all are
 * there. */
bool lt_font_fill_atlas(LtLoad *load, const LtGlyphs *glyphs);

/* The text of the font's warning, ready for one more sentence. */
static inline LtBuffer *lt_font_next_flaw(LtFontWork *work) {
    if (work->flaws.size > 0) lt_buffer_append_string(&work->flaws, ". Also, ");
    return &work->flaws;
}

#endif
