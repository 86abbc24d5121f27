/* Turning characters into glyphs. A web build may lack the shaper, which is large. */
#ifndef LT_TEXT_SHAPER_H
#define LT_TEXT_SHAPER_H

#include "types/font/typeface.h"

/* What is known about one character of a text. */
typedef struct LtCharacter {
    uint32_t end;        /* the number of the text's bytes up to its end */
    uint32_t script;     /* as an ISO 15924 tag; 0 if that is not known */
    float advance;       /* for choosing line breaks; that of a whole cluster is at its first character */
    unsigned char level; /* of embedding: an odd one reads from right to left */
    unsigned char face;  /* its place in the chain */
    bool is_tab, is_invalid;
    bool starts_cluster, may_break_after, ends_paragraph;
} LtCharacter;

/* Characters of one face, script and direction. */
typedef struct LtRun {
    const uint32_t *line; /* letters join with their neighbours in it */
    size_t line_length, start, count;
    bool is_right_to_left;
    uint32_t script;
    const char *language; /* a tag, or "" */
} LtRun;

/* In its face's units, with y upwards. */
typedef struct LtShapedGlyph {
    uint32_t index;
    uint32_t character; /* the place in the line of its cluster's first */
    float advance, x, y;
} LtShapedGlyph;

typedef LT_ARRAY(LtShapedGlyph) LtShapedGlyphs;

typedef struct LtShapingFont LtShapingFont;

/* Each call that can fail does so only if memory ran out. */
typedef struct LtShaper {
    /* Sets the levels and scripts of one paragraph, and gives its own direction. */
    bool (*analyse)(const uint32_t *codepoints, size_t count, LtCharacter *characters, bool *is_right_to_left);
    /* Any thread. The typeface must outlive the result. */
    LtShapingFont *(*open)(LtTypeface *typeface, int face, const LtAllocator *allocator);
    void (*close)(LtShapingFont *font);
    /* Appends the run's glyphs, from left to right. */
    bool (*shape)(LtShapingFont *font, const LtRun *run, LtShapedGlyphs *glyphs);
} LtShaper;

/* NULL in a web release that leaves it out. */
const LtShaper *lt_linked_shaper(void);

/* The shaper's `analyse`. */
bool lt_bidi_analyse(const uint32_t *codepoints, size_t count, LtCharacter *characters, bool *is_right_to_left);

#endif
