/* What a loaded font has beyond raylib's Font, which is all that its value may be. Main thread, unless it is said. */
#ifndef LT_TYPES_FONT_DETAILS_H
#define LT_TYPES_FONT_DETAILS_H

#include "base/arena.h"
#include "base/table.h"
#include "types/font/parse/glyphs.h"

#include <lantern/font.h>

enum { LT_MOST_FALLBACK_FONTS = 15, LT_MOST_FACES = 1 + LT_MOST_FALLBACK_FONTS };

/* Those of a font's options that choose what is read from its file. */
#define LT_FACE_OPTIONS "face style"

typedef struct LtFontDetails {
    LtTableEntry link;
    const Font *font; /* NULL until it is finished */

    /* The names of the assets that lt_text_draw takes its glyphs from: the font's own file, and then its fallbacks.
     * The first is NULL for a bitmap font. */
    const char *face_names[LT_MOST_FACES];
    const LtAsset *face_ids[LT_MOST_FACES]; /* NULL until they are needed */
    size_t face_count;
    bool has_brought_faces; /* as its dependencies */

    int baseline; /* of a BMFont */
    LtKerningPairs kerning;

    /* It was made for another script, and no characters were asked for. That matters only to whoever takes the Font. */
    bool has_unreported_gaps;
    LtArena arena;
} LtFontDetails;

/* For `decode`. The first reads the fallbacks; free its result even if it fails. */
LtStatus lt_font_details_make(LtLoad *load, LtFontDetails **details);
LtStatus lt_font_details_name_own_face(LtLoad *load, LtFontDetails *details);

/* For `finish`. LT_PENDING while the faces load, in a store that draws text. */
LtStatus lt_font_details_finish(LtLoad *load, LtFontDetails *details);

/* NULL is fine. */
void lt_font_details_free(LtStore *store, LtFontDetails *details);

/* NULL for the placeholder, and for a Font that the game made. */
LtFontDetails *lt_font_details_of(LtStore *store, const Font *font);

/* From now on, each font that the store loads brings its faces along, as assets of this type. The fonts do not refer
 * to that type themselves, so that a game which draws no such text does not link it. False if memory ran out. */
bool lt_font_bring_faces(LtStore *store, const LtType *face_type);

#endif
