/* Glyphs as pixels, on pages in video memory. The pages are textures that a scope of the cache's own has adopted, so
 * the inspector shows them. A page is given up as a whole: when it has been idle, or to stay within the limit. */
#ifndef LT_TEXT_GLYPH_CACHE_H
#define LT_TEXT_GLYPH_CACHE_H

#include "text/chain.h"

/* A larger glyph is made at this size, and stretched. */
enum { LT_LARGEST_GLYPH_SIZE = 768 };

typedef struct LtGlyphKey {
    uint64_t face; /* its identity */
    uint32_t index;
    float scale; /* pixels for each of the face's units */
    float shift; /* of its origin to the right, as a part of a pixel */
} LtGlyphKey;

typedef struct LtGlyphPage LtGlyphPage;

typedef struct LtCachedGlyph {
    LtTableEntry link, newest_link;
    struct LtCachedGlyph *next; /* on its page */
    LtGlyphPage *page;
    LtGlyphKey key;
    bool is_newest, is_damaged;
    float scale;       /* that it was made at: less than the key's if it would not fit on a page */
    Texture2D texture; /* the page's */
    Rectangle source;  /* empty for a blank glyph */
    Vector2 corner;    /* the top left, in pixels from its origin */
} LtCachedGlyph;

/* Set the store, and zero the rest. */
typedef struct LtGlyphCache {
    LtStore *store;
    LtScope *scope;
    LT_ARRAY(LtGlyphPage *) pages;
    LtGlyphPage *current; /* takes the new glyphs */
    size_t bytes;
    LtTable by_key, newest_by_glyph;
    uint64_t frame;
    LT_ARRAY(unsigned char) pixels; /* of the glyph that is being made */
} LtGlyphCache;

/* NULL if there is none. The second gives the glyph at any size. Both count as a use. */
const LtCachedGlyph *lt_glyph_cache_find(LtGlyphCache *cache, const LtGlyphKey *key);
const LtCachedGlyph *lt_glyph_cache_find_any(LtGlyphCache *cache, const LtGlyphKey *key);

/* Making a glyph may empty a page, and so spoil the glyphs that were given before. This is called first, to draw them.
 */
typedef struct LtGlyphFlush {
    void (*call)(void *context);
    void *context;
} LtGlyphFlush;

/* NULL if memory ran out. */
const LtCachedGlyph *lt_glyph_cache_make(LtGlyphCache *cache, const LtGlyphKey *key, LtTypeface *typeface,
                                         LtGlyphFlush flush);

/* Starts a frame, and gives up the pages that have been idle. */
void lt_glyph_cache_update(LtGlyphCache *cache);
void lt_glyph_cache_free(LtGlyphCache *cache);

#endif
