/* The table directory of TrueType and OpenType files, and the header of WOFF. FreeType reads the rest. It passes over a
 * table that is cut short without a word, so this finds out what a file has lost. */
#ifndef LT_TYPES_FONT_PARSE_SFNT_H
#define LT_TYPES_FONT_PARSE_SFNT_H

#include "base/buffer.h"
#include "base/error.h"

enum { LT_SFNT_FLAW_SIZE = 96 };

typedef struct LtSfnt {
    LtBytes bytes;                /* what to give to FreeType: the file, or the repaired copy */
    size_t expanded_size;         /* of the tables, once a WOFF is inflated */
    char flaw[LT_SFNT_FLAW_SIZE]; /* such as "the file is cut short in its 'name' table"; or empty */
    bool lacks_outlines;          /* some glyphs may be lost, and FreeType would give them as blank */
    bool lacks_variations;
} LtSfnt;

/* Looks at font number `face`. Where FreeType would refuse what raylib reads, the file is copied to `repaired`. */
LtStatus lt_sfnt_open(LtBytes file, uint32_t face, size_t most_bytes, LtBuffer *repaired, LtSfnt *font, LtError *error);

#endif
