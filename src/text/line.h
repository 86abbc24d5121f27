/* Shaping one line of a text. */
#ifndef LT_TEXT_LINE_H
#define LT_TEXT_LINE_H

#include "text/characters.h"
#include "text/layout.h"

typedef struct LtSpan {
    size_t start, end;
} LtSpan;

/* Set the first four, and zero the rest. Once memory has run out `failed` stays set. */
typedef struct LtTypesetter {
    const LtLayoutRequest *request;
    const LtAllocator *allocator;
    LtCharacters characters;
    LtTextLayout *layout;

    LT_ARRAY(LtSpan) runs;
    LtShapedGlyphs shaped;
    bool failed;
} LtTypesetter;

/* Appends these characters' glyphs to the layout, as its next line and from x = 0. It sets their advances, and returns
 * the width. */
float lt_line_set(LtTypesetter *typesetter, LtSpan line);

void lt_typesetter_free(LtTypesetter *typesetter);

#endif
