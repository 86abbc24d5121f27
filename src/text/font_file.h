/* A font's file, kept open so that any of its glyphs can be made. It is an asset that a font depends on. */
#ifndef LT_TEXT_FONT_FILE_H
#define LT_TEXT_FONT_FILE_H

#include "text/shaper.h"

#include <lantern/font.h>

/* The placeholder has neither a typeface nor a bitmap font. */
typedef struct LtFontFile {
    LtTypeface *typeface;
    LtTypefaceInfo info;
    LtShapingFont *shaping; /* NULL without the shaper */
    bool shows_missing;     /* its glyph for a missing character is not blank */
    LtBuffer repaired;
    const Font *bitmap; /* if the file is a bitmap font */
} LtFontFile;

extern const LtType lt_font_file_type;

#endif
