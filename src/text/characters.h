/* A text taken apart into characters, with the places where it may be broken and the face of each. */
#ifndef LT_TEXT_CHARACTERS_H
#define LT_TEXT_CHARACTERS_H

#include "text/chain.h"

enum { LT_SOFT_HYPHEN = 0xAD };

/* The two arrays run side by side. Controls have been replaced by characters that any font passes over. */
typedef struct LtCharacters {
    uint32_t *codepoints;
    LtCharacter *items;
    size_t count;
} LtCharacters;

/* `language` is a tag, or "". False if memory ran out. Free the result even then. */
bool lt_characters_read(LtBytes text, const LtChain *chain, const char *language, const LtAllocator *allocator,
                        LtCharacters *characters);
void lt_characters_free(LtCharacters *characters, const LtAllocator *allocator);

#endif
