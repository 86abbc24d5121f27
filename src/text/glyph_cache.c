#include "text/glyph_cache.h"

#include "base/hash.h"

#include <lantern/scope.h>
#include <lantern/texture.h>

#include <math.h>
#include <rlgl.h>
#include <stdio.h>
#include <string.h>

enum {
    SMALLEST_SIDE = 256,
    LARGEST_SIDE = 1024,
    SHELF_STEP = 4,
    BORDER = 1,          /* clear pixels around a glyph, so that filtering takes nothing from its neighbours */
    GLYPHS_PER_ROW = 8,  /* a page holds no more than this for each of its rows, however small they are */
    REUSE_AFTER = 60,    /* idle frames */
    GIVE_UP_AFTER = 300, /* the same */
    PIXEL_SIZE = 2
};

/* With less, there might be no room for a page of the largest side. */
#define LEAST_LIMIT (4 * LT_MIB)

/* A row of glyphs of about one height. */
typedef struct Shelf {
    int top, used_width;
} Shelf;

struct LtGlyphPage {
    LtTextureId id;
    Texture2D texture;
    int number;
    uint64_t used_in_frame;
    Shelf shelves[LARGEST_SIDE / SHELF_STEP + 1]; /* the open one of each height; none has a used width of 0 */
    int used_height;
    LtCachedGlyph *glyphs;
    int glyph_count;
    LtArena arena;
};

static const LtAllocator *allocator_of(const LtGlyphCache *cache) {
    return &lt_store_desc(cache->store)->allocator;
}

/* ---- Looking up ---- */

static uint64_t hash_of_glyph(const LtGlyphKey *key) {
    return lt_hash_mix(key->face, key->index);
}

static uint64_t hash_of_key(const LtGlyphKey *key) {
    uint32_t scale_bits = 0;
    memcpy(&scale_bits, &key->scale, sizeof scale_bits);
    return lt_hash_mix(key->face + (uint64_t)(key->shift * 256), (uint64_t)scale_bits << 32 | key->index);
}

static bool is_same_glyph(const LtGlyphKey *one, const LtGlyphKey *other) {
    return one->face == other->face && one->index == other->index;
}

const LtCachedGlyph *lt_glyph_cache_find(LtGlyphCache *cache, const LtGlyphKey *key) {
    const uint64_t hash = hash_of_key(key);
    for (LtTableEntry *link = NULL; (link = lt_table_find(&cache->by_key, hash, link)) != NULL;) {
        const LtCachedGlyph *glyph = LT_OWNER(link, LtCachedGlyph, link);
        if (!is_same_glyph(&glyph->key, key) || glyph->key.scale != key->scale || glyph->key.shift != key->shift)
            continue;
        glyph->page->used_in_frame = cache->frame;
        return glyph;
    }
    return NULL;
}

static LtCachedGlyph *find_newest(const LtGlyphCache *cache, const LtGlyphKey *key) {
    const uint64_t hash = hash_of_glyph(key);
    for (LtTableEntry *link = NULL; (link = lt_table_find(&cache->newest_by_glyph, hash, link)) != NULL;) {
        LtCachedGlyph *glyph = LT_OWNER(link, LtCachedGlyph, newest_link);
        if (is_same_glyph(&glyph->key, key)) return glyph;
    }
    return NULL;
}

const LtCachedGlyph *lt_glyph_cache_find_any(LtGlyphCache *cache, const LtGlyphKey *key) {
    const LtCachedGlyph *glyph = find_newest(cache, key);
    if (glyph) glyph->page->used_in_frame = cache->frame;
    return glyph;
}

static void unlist_as_newest(LtGlyphCache *cache, LtCachedGlyph *glyph) {
    if (!glyph || !glyph->is_newest) return;
    lt_table_remove(&cache->newest_by_glyph, &glyph->newest_link);
    glyph->is_newest = false;
}

/* ---- Pages ---- */

static size_t bytes_of(int side) {
    return (size_t)side * (size_t)side * PIXEL_SIZE;
}

static void empty_page(LtGlyphCache *cache, LtGlyphPage *page) {
    for (LtCachedGlyph *glyph = page->glyphs; glyph; glyph = glyph->next) {
        lt_table_remove(&cache->by_key, &glyph->link);
        unlist_as_newest(cache, glyph);
    }
    lt_arena_free(&page->arena);
    *page = (LtGlyphPage){page->id, page->texture, page->number, .arena.allocator = allocator_of(cache)};
}

static void free_page(LtGlyphCache *cache, LtGlyphPage *page) {
    cache->bytes -= bytes_of(page->texture.width);
    if (cache->current == page) cache->current = NULL;
    empty_page(cache, page);
    lt_release(cache->scope, page->id);
    lt_free(allocator_of(cache), page);
}

/* The store remembers each name, so the numbers are used again. */
static int free_number(const LtGlyphCache *cache) {
    for (int number = 1;; number++) {
        size_t at = 0;
        while (at < cache->pages.count && cache->pages.items[at]->number != number) at++;
        if (at == cache->pages.count) return number;
    }
}

/* Each glyph is sent with its border, so the pixels need no clearing. */
static LtGlyphPage *add_page(LtGlyphCache *cache, int side) {
    const LtAllocator *allocator = cache->by_key.allocator = cache->newest_by_glyph.allocator = allocator_of(cache);
    if (!cache->scope) cache->scope = lt_scope_create(cache->store, NULL, "glyphs");
    if (!cache->scope || !LT_RESERVE(allocator, &cache->pages, cache->pages.count + 1)) return NULL;
    LtGlyphPage *page = lt_allocate(allocator, sizeof *page);
    if (!page) return NULL;
    const int format = PIXELFORMAT_UNCOMPRESSED_GRAY_ALPHA;
    const Texture2D texture = {rlLoadTexture(NULL, side, side, format, 1), side, side, 1, format};
    SetTextureFilter(texture, TEXTURE_FILTER_BILINEAR);
    SetTextureWrap(texture, TEXTURE_WRAP_CLAMP);
    *page = (LtGlyphPage){.texture = texture, .number = free_number(cache), .arena.allocator = allocator};

    char name[32];
    snprintf(name, sizeof name, "(glyphs %d)", page->number);
    page->id = lt_texture_adopt(cache->scope, name, texture);
    if (!page->id) {
        UnloadTexture(texture);
        lt_free(allocator, page);
        return NULL;
    }
    cache->bytes += bytes_of(side);
    return cache->pages.items[cache->pages.count++] = page;
}

/* A game with little text gets little pages. */
static int next_side(const LtGlyphCache *cache, int least) {
    int side = SMALLEST_SIDE;
    while (side < LARGEST_SIDE && (side < least || bytes_of(side) <= cache->bytes)) side *= 2;
    return side;
}

static LtGlyphPage *take_empty_page(LtGlyphCache *cache, int least_side, LtGlyphFlush flush) {
    LtGlyphPage *oldest = NULL;
    for (size_t i = 0; i < cache->pages.count; i++) {
        LtGlyphPage *page = cache->pages.items[i];
        if (page->texture.width == LARGEST_SIDE && (!oldest || page->used_in_frame < oldest->used_in_frame))
            oldest = page;
    }
    const int side = next_side(cache, least_side);
    const size_t limit = LT_MAX(lt_store_desc(cache->store)->limits.glyph_bytes, LEAST_LIMIT);
    const bool is_full = cache->bytes + bytes_of(side) > limit;
    if (!oldest || (!is_full && cache->frame - oldest->used_in_frame < REUSE_AFTER)) return add_page(cache, side);
    flush.call(flush.context);
    rlDrawRenderBatchActive();
    empty_page(cache, oldest);
    return oldest;
}

/* Finds a place of this size, which may be nothing, on the page. */
static bool take_place(LtGlyphPage *page, int width, int height, Rectangle *place) {
    const int side = page->texture.width, steps = (height + SHELF_STEP - 1) / SHELF_STEP;
    if (page->glyph_count >= side * GLYPHS_PER_ROW || width > side) return false;
    Shelf *shelf = &page->shelves[steps];
    if (shelf->used_width == 0 || shelf->used_width + width > side) {
        if (page->used_height + steps * SHELF_STEP > side) return false;
        *shelf = (Shelf){page->used_height, 0};
        page->used_height += steps * SHELF_STEP;
    }
    *place = (Rectangle){(float)shelf->used_width, (float)shelf->top, (float)width, (float)height};
    shelf->used_width += width;
    return true;
}

/* ---- Making a glyph ---- */

/* The width is even, so that the rows are as aligned as GL expects by default. */
static LtGlyphRaster plan_raster(LtOutlineBox box, const LtGlyphKey *key) {
    enum { MOST = LARGEST_SIDE - 8 * BORDER };
    if (box.right <= box.left || box.top <= box.bottom) return (LtGlyphRaster){.scale = key->scale};
    const float longest = fmaxf((float)box.right - (float)box.left, (float)box.top - (float)box.bottom);
    const float scale = fminf(key->scale, MOST / longest);
    const float left = floorf((float)box.left * scale + key->shift) - BORDER;
    const float bottom = floorf((float)box.bottom * scale) - BORDER;
    const int width = (int)(ceilf((float)box.right * scale + key->shift) + BORDER - left);
    const int height = (int)(ceilf((float)box.top * scale) + BORDER - bottom);
    return (LtGlyphRaster){scale, key->shift - left, -bottom, LT_MIN(width + width % 2, LARGEST_SIDE),
                           LT_MIN(height, LARGEST_SIDE)};
}

/* The coverage is drawn in the second half of the pixels, and then spread over them all, as the alpha of white. */
static bool draw_pixels(unsigned char *pixels, LtTypeface *typeface, LtGlyphRaster raster) {
    const size_t count = (size_t)raster.width * (size_t)raster.height;
    unsigned char *coverage = memset(pixels + count, 0, count);
    const bool is_drawn = lt_typeface_draw_outline(typeface, raster, coverage);
    for (size_t i = 0; i < count; i++) {
        const unsigned char alpha = coverage[i];
        pixels[2 * i] = 0xFF;
        pixels[2 * i + 1] = alpha;
    }
    return is_drawn;
}

static LtCachedGlyph *add_glyph(LtGlyphCache *cache, const LtGlyphKey *key, LtGlyphRaster raster, LtGlyphFlush flush) {
    Rectangle place = {0};
    if (!cache->current || !take_place(cache->current, raster.width, raster.height, &place)) {
        cache->current = take_empty_page(cache, LT_MAX(raster.width, raster.height), flush);
        if (!cache->current || !take_place(cache->current, raster.width, raster.height, &place)) return NULL;
    }
    LtGlyphPage *page = cache->current;
    LtCachedGlyph *glyph = lt_arena_allocate(&page->arena, 1, sizeof *glyph);
    if (!glyph) return NULL;
    *glyph = (LtCachedGlyph){.next = page->glyphs,
                             .page = page,
                             .key = *key,
                             .scale = raster.scale,
                             .texture = page->texture,
                             .source = place,
                             .corner = {key->shift - raster.x, raster.y - (float)raster.height}};
    if (!lt_table_insert(&cache->by_key, &glyph->link, hash_of_key(key))) return NULL;
    page->glyphs = glyph;
    page->glyph_count++;
    page->used_in_frame = cache->frame;
    unlist_as_newest(cache, find_newest(cache, key));
    glyph->is_newest = lt_table_insert(&cache->newest_by_glyph, &glyph->newest_link, hash_of_glyph(key));
    return glyph;
}

const LtCachedGlyph *lt_glyph_cache_make(LtGlyphCache *cache, const LtGlyphKey *key, LtTypeface *typeface,
                                         LtGlyphFlush flush) {
    LtOutlineBox box = {0};
    const bool is_loaded = lt_typeface_load_outline(typeface, key->index, &box);
    const LtGlyphRaster raster = plan_raster(box, key);
    const size_t size = (size_t)raster.width * (size_t)raster.height * PIXEL_SIZE;
    LtCachedGlyph *glyph =
        LT_RESERVE(allocator_of(cache), &cache->pixels, size) ? add_glyph(cache, key, raster, flush) : NULL;
    if (!glyph) return NULL;
    glyph->is_damaged = !is_loaded || (size > 0 && !draw_pixels(cache->pixels.items, typeface, raster));
    if (size > 0) UpdateTextureRec(glyph->texture, glyph->source, cache->pixels.items);
    return glyph;
}

void lt_glyph_cache_update(LtGlyphCache *cache) {
    cache->frame++;
    for (size_t i = cache->pages.count; i-- > 0;) {
        if (cache->frame - cache->pages.items[i]->used_in_frame <= GIVE_UP_AFTER) continue;
        free_page(cache, cache->pages.items[i]);
        cache->pages.items[i] = cache->pages.items[--cache->pages.count];
    }
}

void lt_glyph_cache_free(LtGlyphCache *cache) {
    for (size_t i = 0; i < cache->pages.count; i++) free_page(cache, cache->pages.items[i]);
    lt_scope_destroy(cache->scope);
    lt_free(allocator_of(cache), (const void *)cache->pages.items);
    lt_free(allocator_of(cache), cache->pixels.items);
    lt_table_free(&cache->by_key);
    lt_table_free(&cache->newest_by_glyph);
    *cache = (LtGlyphCache){.store = cache->store};
}
