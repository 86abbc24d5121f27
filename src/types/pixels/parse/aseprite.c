#include "types/pixels/parse/aseprite.h"

#include "base/cursor.h"
#include "base/defaults.h"
#include "formats/deflate.h"
#include "types/pixels/parse/image_faults.h"

#include <stdlib.h>

enum { HEADER_SIZE = 128, FRAME_HEADER_SIZE = 16, CHUNK_HEADER_SIZE = 6, FILE_MAGIC = 0xA5E0, FRAME_MAGIC = 0xF1FA };
enum { DEFAULT_DURATION_MS = 100, MOST_GROUP_DEPTH = 64, LONGEST_SLICE_NAME = 255 };

/* All the layers of all the frames may have this many times limits.image_pixels. A link costs the file a few bytes and
 * the loader a whole cel, so the file's size is no measure of that. */
enum { MOST_OVERDRAW = 16 };

typedef struct Parser {
    LtAseprite *sprite;
    LtLimits limits;
    LtError *error;
    bool has_layer_opacity, has_new_palette;
    int usual_duration_ms;
    size_t groups[MOST_GROUP_DEPTH]; /* those that the next layer may be a member of, the outermost first */
    size_t open_groups, deepest_group;
    LtAsePalette palette;
    bool palette_has_changed;
    uint64_t tileset_pixels;

    LtCursor chunk; /* the one that is being read */
    const char *chunk_name;
    size_t chunk_offset;
} Parser;

/* ---- Faults ------------------------------------------------------------------------------------------------------ */

LtStatus lt_aseprite_fail_chunk(const char *chunk, size_t offset, const char *how, LtError *error) {
    return lt_fail(error, LT_BAD_DATA,
                   "the Aseprite file is damaged: the %s chunk at byte %zu %s; copy or save it again", chunk, offset,
                   how);
}

static LtStatus fail_chunk(const Parser *parser, const char *how) {
    return lt_aseprite_fail_chunk(parser->chunk_name, parser->chunk_offset, how, parser->error);
}

static LtStatus check_overrun(const Parser *parser) {
    return parser->chunk.overrun ? fail_chunk(parser, "is cut short") : LT_OK;
}

static LtStatus check_pixels(const Parser *parser, const char *what, uint64_t pixels, uint64_t times_the_limit) {
    if (pixels / times_the_limit <= parser->limits.image_pixels) return LT_OK;
    return lt_fail(parser->error, LT_TOO_LARGE,
                   "the sprite is too large: its %s have %.0f pixels in all, past the limit of %.0f; split it, or "
                   "raise limits.image_pixels",
                   what, (double)pixels, (double)parser->limits.image_pixels * (double)times_the_limit);
}

static LtStatus note_flaw(const Parser *parser, const char *flaw) {
    LtAseprite *sprite = parser->sprite;
    for (size_t i = 0; i < sprite->flaws.count; i++) {
        if (sprite->flaws.items[i] == flaw) return LT_OK;
    }
    return LT_PUSH(sprite->arena.allocator, &sprite->flaws, flaw) ? LT_OK : lt_fail_memory(parser->error);
}

/* ---- Chunks ------------------------------------------------------------------------------------------------------ */

static LtBytes take_string(LtCursor *chunk) {
    return lt_cursor_take(chunk, lt_cursor_le16(chunk));
}

/* NULL if memory ran out. */
static const char *take_name(Parser *parser) {
    const LtBytes name = take_string(&parser->chunk);
    return lt_arena_duplicate(&parser->sprite->arena, name.data, name.size);
}

static LtStatus read_old_palette(Parser *parser, bool has_six_bits) {
    LtCursor *chunk = &parser->chunk;
    size_t index = 0;
    for (size_t packets = lt_cursor_le16(chunk); packets > 0 && !parser->has_new_palette; packets--) {
        index += lt_cursor_u8(chunk);
        const size_t count = lt_cursor_u8(chunk);
        for (const size_t end = index + (count ? count : 256); index < end; index++) {
            LtRgba color = {{0, 0, 0, UINT8_MAX}};
            for (size_t i = 0; i < 3; i++) {
                const uint8_t value = lt_cursor_u8(chunk);
                color.of[i] = has_six_bits ? (uint8_t)(value << 2 | value >> 4) : value;
            }
            if (index < LT_COUNT(parser->palette.colors)) parser->palette.colors[index] = color;
        }
        LT_TRY(check_overrun(parser));
        parser->palette_has_changed = true;
    }
    return LT_OK;
}

static LtStatus read_8_bit_palette(Parser *parser) {
    return read_old_palette(parser, false);
}

static LtStatus read_6_bit_palette(Parser *parser) {
    return read_old_palette(parser, true);
}

static LtStatus read_palette(Parser *parser) {
    enum { HAS_NAME = 1 };
    LtCursor *chunk = &parser->chunk;
    lt_cursor_skip(chunk, 4);
    const size_t first = lt_cursor_le32(chunk), last = lt_cursor_le32(chunk);
    lt_cursor_skip(chunk, 8);
    for (size_t index = first; index <= last && index < LT_COUNT(parser->palette.colors); index++) {
        const unsigned flags = lt_cursor_le16(chunk);
        for (size_t i = 0; i < 4; i++) parser->palette.colors[index].of[i] = lt_cursor_u8(chunk);
        if (flags & HAS_NAME) take_string(chunk);
    }
    parser->has_new_palette = parser->palette_has_changed = true;
    return check_overrun(parser);
}

/* Makes a new layer a member of the groups that are open at its depth. */
static LtStatus add_layer(Parser *parser, LtAseLayer layer, size_t depth) {
    LtAseprite *sprite = parser->sprite;
    depth = LT_MIN(depth, parser->open_groups);
    layer.end = sprite->layers.count + 1;
    for (size_t i = 0; i < depth; i++) {
        LtAseLayer *group = &sprite->layers.items[parser->groups[i]];
        group->end = layer.end;
        layer.is_shown = layer.is_shown && group->is_shown;
    }
    parser->open_groups = depth;
    if (layer.kind == LT_ASE_GROUP) {
        if (depth == MOST_GROUP_DEPTH) {
            return lt_fail(parser->error, LT_TOO_LARGE, "the sprite's groups go more than %d deep; flatten some",
                           MOST_GROUP_DEPTH);
        }
        parser->groups[parser->open_groups++] = sprite->layers.count;
        if (layer.is_shown) parser->deepest_group = LT_MAX(parser->deepest_group, parser->open_groups);
    }
    return LT_PUSH(sprite->arena.allocator, &sprite->layers, layer) ? LT_OK : lt_fail_memory(parser->error);
}

static LtStatus read_layer(Parser *parser) {
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
    LtCursor *chunk = &parser->chunk;
    const unsigned flags = lt_cursor_le16(chunk), kind = lt_cursor_le16(chunk), depth = lt_cursor_le16(chunk);
    lt_cursor_skip(chunk, 4);
    const unsigned mode = lt_cursor_le16(chunk), opacity = lt_cursor_u8(chunk);
    lt_cursor_skip(chunk, 3);
    take_string(chunk);
    LtAseLayer layer = {.is_shown = flags & VISIBLE && !(flags & REFERENCE), .is_background = flags & BACKGROUND};
    if (kind == LT_ASE_TILEMAP_LAYER) layer.tileset_id = lt_cursor_le32(chunk);
    LT_TRY(check_overrun(parser));

    layer.opacity = parser->has_layer_opacity && !layer.is_background ? (int)opacity : UINT8_MAX;
    if (kind <= LT_ASE_TILEMAP_LAYER) {
        layer.kind = (LtAseLayerKind)kind;
    } else if (layer.is_shown) {
        layer.is_shown = false;
        LT_TRY(note_flaw(parser, "a layer is neither an image, a group nor a tilemap, so it is left out"));
    }
    const bool needs_color = mode >= LT_BLEND_HUE && mode <= LT_BLEND_LUMINOSITY;
    if (mode >= LT_BLEND_MODE_COUNT) {
        LT_TRY(note_flaw(parser, "a layer's blend mode is newer than this Lantern, so it is drawn as Normal"));
    } else if (!layer.is_background && !(needs_color && parser->sprite->color_mode == LT_ASE_GRAYSCALE)) {
        layer.mode = (LtBlendMode)mode;
    }
    return add_layer(parser, layer, depth);
}

static int compare_layers(const void *left, const void *right) {
    const LtAseCel *a = left, *b = right;
    return (a->layer > b->layer) - (a->layer < b->layer);
}

/* A link has its own place and opacity, and the pixels of the layer's cel in an earlier frame. */
static LtStatus follow_link(Parser *parser, LtAseCel *cel) {
    const LtAseprite *sprite = parser->sprite;
    const size_t number = lt_cursor_le16(&parser->chunk);
    LT_TRY(check_overrun(parser));
    const LtAseFrame frame = number < sprite->frames.count ? sprite->frames.items[number] : (LtAseFrame){0};
    const LtAseCel *linked = NULL;
    if (frame.cel_count > 0) {
        linked = bsearch(cel, sprite->cels.items + frame.first_cel, frame.cel_count, sizeof *cel, compare_layers);
    }
    if (!linked) return LT_OK; /* the editor shows nothing there either */
    const LtAseCel own = *cel;
    *cel = *linked;
    cel->x = own.x;
    cel->y = own.y;
    cel->z_index = own.z_index;
    cel->opacity = own.opacity;
    return LT_OK;
}

static LtStatus read_cel_data(Parser *parser, LtAseCel *cel, bool has_tiles) {
    LtCursor *chunk = &parser->chunk;
    cel->width = lt_cursor_le16(chunk);
    cel->height = lt_cursor_le16(chunk);
    const size_t bits = has_tiles ? lt_cursor_le16(chunk) : 8 * (size_t)parser->sprite->color_mode;
    if (has_tiles) {
        cel->tile_bits.number = lt_cursor_le32(chunk);
        cel->tile_bits.flip_x = lt_cursor_le32(chunk);
        cel->tile_bits.flip_y = lt_cursor_le32(chunk);
        cel->tile_bits.flip_diagonal = lt_cursor_le32(chunk);
        lt_cursor_skip(chunk, 10);
    }
    LT_TRY(check_overrun(parser));
    if (bits != 8 && bits != 16 && bits != 32) return fail_chunk(parser, "has tiles that are not 8, 16 or 32 bits");
    if (has_tiles != (parser->sprite->layers.items[cel->layer].kind == LT_ASE_TILEMAP_LAYER)) {
        return fail_chunk(parser, "is not of its layer's kind");
    }
    cel->item_size = bits / 8;
    cel->data = lt_cursor_take(chunk, lt_cursor_left(chunk));
    const uint64_t count = (uint64_t)cel->width * cel->height;
    const uint64_t most_size = (uint64_t)cel->data.size * (cel->is_deflated ? LT_DEFLATE_BEST_RATIO : 1);
    if (count * cel->item_size > most_size) return fail_chunk(parser, "is too short for its pixels");
    return lt_image_check_size(LT_MAX(cel->width, 1), LT_MAX(cel->height, 1), &parser->limits, parser->error);
}

static LtStatus read_cel(Parser *parser) {
    enum { RAW, LINKED, DEFLATED, TILEMAP };
    LtAseprite *sprite = parser->sprite;
    LtCursor *chunk = &parser->chunk;
    LtAseCel cel = {.layer = lt_cursor_le16(chunk), .offset = parser->chunk_offset};
    cel.x = (int16_t)lt_cursor_le16(chunk);
    cel.y = (int16_t)lt_cursor_le16(chunk);
    cel.opacity = lt_cursor_u8(chunk);
    const unsigned kind = lt_cursor_le16(chunk);
    cel.z_index = (int16_t)lt_cursor_le16(chunk);
    cel.is_deflated = kind != RAW;
    lt_cursor_skip(chunk, 5);
    LT_TRY(check_overrun(parser));
    if (cel.layer >= sprite->layers.count) return fail_chunk(parser, "is for a layer that the file does not have");
    const LtAseLayer *layer = &sprite->layers.items[cel.layer];
    if (!layer->is_shown || layer->kind == LT_ASE_GROUP) return LT_OK;
    if (kind > TILEMAP) return note_flaw(parser, "a cel is neither an image, a link nor a tilemap, so it is left out");

    LT_TRY(kind == LINKED ? follow_link(parser, &cel) : read_cel_data(parser, &cel, kind == TILEMAP));
    if (cel.width == 0 || cel.height == 0) return LT_OK;
    return LT_PUSH(sprite->arena.allocator, &sprite->cels, cel) ? LT_OK : lt_fail_memory(parser->error);
}

static LtStatus read_tags(Parser *parser) {
    enum { DIRECTION_COUNT = 4 };
    LtAseprite *sprite = parser->sprite;
    LtCursor *chunk = &parser->chunk;
    size_t count = lt_cursor_le16(chunk);
    lt_cursor_skip(chunk, 8);
    for (; count > 0 && !chunk->overrun; count--) {
        LtAseTag tag = {.first = lt_cursor_le16(chunk)};
        tag.count = lt_cursor_le16(chunk) - tag.first + 1;
        tag.direction = lt_cursor_u8(chunk);
        tag.repeats = lt_cursor_le16(chunk);
        lt_cursor_skip(chunk, 10);
        tag.name = take_name(parser);
        if (tag.direction >= DIRECTION_COUNT) {
            tag.direction = 0;
            LT_TRY(note_flaw(parser, "a tag's direction is newer than this Lantern, so it plays forward"));
        }
        if (!tag.name || !LT_PUSH(sprite->arena.allocator, &sprite->tags, tag)) return lt_fail_memory(parser->error);
    }
    return check_overrun(parser);
}

static LtAseBox take_box(LtCursor *chunk) {
    LtAseBox box = {.x = (int32_t)lt_cursor_le32(chunk)};
    box.y = (int32_t)lt_cursor_le32(chunk);
    box.width = (int32_t)lt_cursor_le32(chunk);
    box.height = (int32_t)lt_cursor_le32(chunk);
    return box;
}

static LtStatus read_slice(Parser *parser) {
    enum { HAS_CENTER = 1, HAS_PIVOT = 2 };
    LtAseprite *sprite = parser->sprite;
    LtCursor *chunk = &parser->chunk;
    size_t count = lt_cursor_le32(chunk);
    const unsigned flags = lt_cursor_le32(chunk);
    lt_cursor_skip(chunk, 4);
    const char *name = take_name(parser);
    if (!name) return lt_fail_memory(parser->error);
    if (strlen(name) > LONGEST_SLICE_NAME) {
        return lt_fail(parser->error, LT_TOO_LARGE, "the slice at byte %zu has a name of over %d bytes; shorten it",
                       parser->chunk_offset, LONGEST_SLICE_NAME);
    }
    for (; count > 0 && !chunk->overrun; count--) {
        const uint32_t frame = lt_cursor_le32(chunk);
        LtAseSliceKey key = {.name = name, .frame = (int)LT_MIN(frame, UINT16_MAX), .bounds = take_box(chunk)};
        if (flags & HAS_CENTER) key.center = take_box(chunk);
        if (flags & HAS_PIVOT) key.pivot_x = (int32_t)lt_cursor_le32(chunk);
        if (flags & HAS_PIVOT) key.pivot_y = (int32_t)lt_cursor_le32(chunk);
        if (!LT_PUSH(sprite->arena.allocator, &sprite->slice_keys, key)) return lt_fail_memory(parser->error);
    }
    return check_overrun(parser);
}

static LtStatus read_tileset(Parser *parser) {
    enum { HAS_LINK = 1, HAS_PIXELS = 2, ZERO_IS_EMPTY = 4 };
    LtAseprite *sprite = parser->sprite;
    LtCursor *chunk = &parser->chunk;
    LtAseTileset tileset = {.id = lt_cursor_le32(chunk)};
    const unsigned flags = lt_cursor_le32(chunk);
    tileset.zero_is_empty = flags & ZERO_IS_EMPTY;
    tileset.tile_count = lt_cursor_le32(chunk);
    tileset.tile_width = lt_cursor_le16(chunk);
    tileset.tile_height = lt_cursor_le16(chunk);
    lt_cursor_skip(chunk, 16);
    take_string(chunk);
    if (flags & HAS_LINK) lt_cursor_skip(chunk, 8);
    const LtBytes deflated = flags & HAS_PIXELS ? lt_cursor_take(chunk, lt_cursor_le32(chunk)) : (LtBytes){0};
    LT_TRY(check_overrun(parser));
    const uint64_t count = (uint64_t)tileset.tile_count * tileset.tile_width * tileset.tile_height;
    if (!(flags & HAS_PIXELS) || count == 0) return LT_OK;
    if (count > (uint64_t)deflated.size * LT_DEFLATE_BEST_RATIO)
        return fail_chunk(parser, "is too short for its tiles");
    LT_TRY(check_pixels(parser, "tilesets", parser->tileset_pixels += count, 1));

    unsigned char *pixels = lt_arena_allocate(&sprite->arena, (size_t)count, sprite->color_mode);
    tileset.pixels = pixels;
    if (!pixels || !LT_PUSH(sprite->arena.allocator, &sprite->tilesets, tileset)) return lt_fail_memory(parser->error);
    const LtStatus status =
        lt_inflate(deflated, LT_DEFLATE_ZLIB, pixels, (size_t)count * sprite->color_mode, parser->error);
    return status == LT_BAD_DATA ? fail_chunk(parser, "does not decompress") : status;
}

/* Those without a reader change nothing that an export would show. */
static const struct {
    unsigned type;
    const char *name;
    LtStatus (*read)(Parser *parser);
} chunk_kinds[] = {
    {0x0004, "old palette", read_8_bit_palette},
    {0x0011, "old palette", read_6_bit_palette},
    {0x2004, "layer", read_layer},
    {0x2005, "cel", read_cel},
    {0x2006, "cel extra", NULL},
    {0x2007, "color profile", NULL},
    {0x2008, "external files", NULL},
    {0x2016, "mask", NULL},
    {0x2017, "path", NULL},
    {0x2018, "tags", read_tags},
    {0x2019, "palette", read_palette},
    {0x2020, "user data", NULL},
    {0x2022, "slice", read_slice},
    {0x2023, "tileset", read_tileset},
};

static LtStatus read_chunk(Parser *parser, LtCursor *frame, size_t frame_offset) {
    parser->chunk_offset = frame_offset + frame->position;
    const size_t size = lt_cursor_le32(frame);
    const unsigned type = lt_cursor_le16(frame);
    size_t kind = 0;
    while (kind < LT_COUNT(chunk_kinds) && chunk_kinds[kind].type != type) kind++;
    parser->chunk_name = kind < LT_COUNT(chunk_kinds) ? chunk_kinds[kind].name : "unknown";
    parser->chunk = lt_cursor(lt_cursor_take(frame, (uint64_t)size - CHUNK_HEADER_SIZE));
    if (frame->overrun) return fail_chunk(parser, "does not fit in its frame");
    if (kind == LT_COUNT(chunk_kinds)) {
        if (parser->sprite->unknown_chunk_offset != 0) return LT_OK;
        parser->sprite->unknown_chunk_type = type;
        parser->sprite->unknown_chunk_offset = parser->chunk_offset;
        return LT_OK;
    }
    return chunk_kinds[kind].read ? chunk_kinds[kind].read(parser) : LT_OK;
}

/* ---- Frames ------------------------------------------------------------------------------------------------------ */

static LtStatus add_frame(Parser *parser, LtAseFrame frame) {
    LtAseprite *sprite = parser->sprite;
    frame.cel_count = sprite->cels.count - frame.first_cel;
    if (frame.cel_count > 1) {
        LtAseCel *cels = sprite->cels.items + frame.first_cel;
        qsort(cels, frame.cel_count, sizeof *cels, compare_layers);
        for (size_t i = 1; i < frame.cel_count; i++) {
            if (cels[i].layer != cels[i - 1].layer) continue;
            return lt_aseprite_fail_chunk("cel", cels[i].offset, "is one of two for a layer and frame", parser->error);
        }
    }
    if (sprite->frames.count > 0 && !parser->palette_has_changed) {
        frame.palette = sprite->frames.items[sprite->frames.count - 1].palette;
    } else {
        LtAsePalette *palette = lt_arena_allocate(&sprite->arena, 1, sizeof *palette);
        if (!palette) return lt_fail_memory(parser->error);
        *palette = parser->palette;
        frame.palette = palette;
    }
    parser->palette_has_changed = parser->has_new_palette = false;
    return LT_PUSH(sprite->arena.allocator, &sprite->frames, frame) ? LT_OK : lt_fail_memory(parser->error);
}

static LtStatus read_frame(Parser *parser, LtCursor *file) {
    const size_t offset = file->position, number = parser->sprite->frames.count;
    const size_t size = lt_cursor_le32(file);
    const unsigned magic = lt_cursor_le16(file), old_count = lt_cursor_le16(file);
    const int duration_ms = lt_cursor_le16(file);
    lt_cursor_skip(file, 2);
    const uint32_t new_count = lt_cursor_le32(file);
    if (!file->overrun && (magic != FRAME_MAGIC || size < FRAME_HEADER_SIZE)) {
        return lt_fail(parser->error, LT_BAD_DATA,
                       "the Aseprite file is damaged: frame %zu, at byte %zu, has no header; copy or save it again",
                       number, offset);
    }
    LtCursor chunks = lt_cursor(lt_cursor_take(file, (uint64_t)size - FRAME_HEADER_SIZE));
    if (file->overrun) {
        return lt_fail(parser->error, LT_BAD_DATA,
                       "the Aseprite file is cut short in frame %zu, which starts at byte %zu; copy or save it again",
                       number, offset);
    }
    const LtAseFrame frame = {.duration_ms = duration_ms ? duration_ms : parser->usual_duration_ms,
                              .first_cel = parser->sprite->cels.count};
    for (uint32_t left = new_count ? new_count : old_count; left > 0 && lt_cursor_left(&chunks) > 0; left--) {
        LT_TRY(read_chunk(parser, &chunks, offset + FRAME_HEADER_SIZE));
    }
    return add_frame(parser, frame);
}

static LtStatus read_header(Parser *parser, LtCursor *file, size_t *frame_count) {
    enum { HAS_LAYER_OPACITY = 1, COMPOSES_GROUPS = 2 };
    LtAseprite *sprite = parser->sprite;
    LtCursor header = lt_cursor(lt_cursor_take(file, HEADER_SIZE));
    lt_cursor_skip(&header, 4);
    if (file->overrun || lt_cursor_le16(&header) != FILE_MAGIC) {
        return lt_fail(parser->error, LT_BAD_DATA, "the Aseprite file has no whole header; copy or save it again");
    }
    *frame_count = lt_cursor_le16(&header);
    sprite->width = lt_cursor_le16(&header);
    sprite->height = lt_cursor_le16(&header);
    const unsigned bits = lt_cursor_le16(&header), flags = lt_cursor_le32(&header), speed = lt_cursor_le16(&header);
    lt_cursor_skip(&header, 8);
    sprite->transparent_index = lt_cursor_u8(&header);
    lt_cursor_skip(&header, 5);
    const unsigned pixel_width = lt_cursor_u8(&header), pixel_height = lt_cursor_u8(&header);
    if (*frame_count == 0 || (bits != 8 && bits != 16 && bits != 32)) {
        return lt_fail(parser->error, LT_BAD_DATA,
                       "the Aseprite file is damaged: its header gives %zu frames of %u bits to a pixel; copy or save "
                       "it again",
                       *frame_count, bits);
    }
    sprite->color_mode = (LtAseColorMode)(bits / 8);
    sprite->composes_groups = flags & COMPOSES_GROUPS;
    parser->has_layer_opacity = flags & HAS_LAYER_OPACITY;
    parser->usual_duration_ms = speed ? (int)speed : DEFAULT_DURATION_MS;

    if (*frame_count > parser->limits.frames) {
        return lt_fail(parser->error, LT_TOO_LARGE,
                       "the sprite has %zu frames, and the limit is %zu; raise limits.frames", *frame_count,
                       parser->limits.frames);
    }
    LT_TRY(lt_image_check_size(sprite->width, sprite->height, &parser->limits, parser->error));
    LT_TRY(check_pixels(parser, "frames", (uint64_t)sprite->width * sprite->height * *frame_count, 1));
    if (pixel_width == pixel_height || pixel_width == 0 || pixel_height == 0) return LT_OK;
    return note_flaw(parser, "the sprite's pixel aspect ratio is not applied; stretch it when you draw it");
}

/* ---- What can be settled only at the end ------------------------------------------------------------------------- */

static int compare_ids(const void *left, const void *right) {
    const LtAseTileset *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static LtStatus find_tilesets(const Parser *parser) {
    LtAseprite *sprite = parser->sprite;
    LtAseTileset *tilesets = sprite->tilesets.items;
    if (tilesets) qsort(tilesets, sprite->tilesets.count, sizeof *tilesets, compare_ids);
    for (size_t i = 0; i < sprite->layers.count; i++) {
        LtAseLayer *layer = &sprite->layers.items[i];
        if (layer->kind != LT_ASE_TILEMAP_LAYER || !layer->is_shown) continue;
        const LtAseTileset wanted = {.id = layer->tileset_id};
        if (tilesets) layer->tileset = bsearch(&wanted, tilesets, sprite->tilesets.count, sizeof wanted, compare_ids);
        if (layer->tileset) continue;
        layer->is_shown = false;
        LT_TRY(note_flaw(parser, "a tilemap layer has an external tileset, so it is left out; embed the tileset"));
    }
    return LT_OK;
}

/* The editor can leave a tag behind when its frames are removed. */
static LtStatus fit_tags(const Parser *parser) {
    LtAseprite *sprite = parser->sprite;
    size_t kept = 0;
    for (size_t i = 0; i < sprite->tags.count; i++) {
        LtAseTag tag = sprite->tags.items[i];
        const int room = (int)sprite->frames.count - tag.first;
        if (tag.count < 1 || tag.count > room) {
            LT_TRY(note_flaw(parser, "a tag has frames that the sprite lacks, which are left out; correct the tag"));
        }
        tag.count = LT_MIN(tag.count, room);
        if (tag.count > 0) sprite->tags.items[kept++] = tag;
    }
    sprite->tags.count = kept;
    return LT_OK;
}

static LtStatus check_drawing(const Parser *parser) {
    const LtAseprite *sprite = parser->sprite;
    const uint64_t canvas = (uint64_t)sprite->width * sprite->height;
    uint64_t pixels = 0;
    for (size_t i = 0; i < sprite->layers.count; i++) {
        const LtAseLayer *layer = &sprite->layers.items[i];
        const bool has_canvas = sprite->composes_groups && layer->kind == LT_ASE_GROUP && layer->is_shown;
        pixels += sprite->frames.count * (has_canvas ? canvas : 1);
    }
    for (size_t i = 0; i < sprite->cels.count; i++) {
        const LtAseCel *cel = &sprite->cels.items[i];
        pixels += (uint64_t)cel->width * cel->height + (sprite->layers.items[cel->layer].tileset ? canvas : 0);
    }
    if (sprite->composes_groups) LT_TRY(check_pixels(parser, "nested groups", canvas * parser->deepest_group, 1));
    return check_pixels(parser, "layers", pixels, MOST_OVERDRAW);
}

LtStatus lt_aseprite_parse(LtBytes file, const LtAllocator *allocator, const LtLimits *limits, LtAseprite *sprite,
                           LtError *error) {
    *sprite = (LtAseprite){.arena.allocator = allocator};
    Parser parser = {.sprite = sprite, .limits = lt_limits_or_defaults(limits), .error = error};
    LtCursor cursor = lt_cursor(file);
    size_t frame_count = 0;
    LT_TRY(read_header(&parser, &cursor, &frame_count));
    while (sprite->frames.count < frame_count) LT_TRY(read_frame(&parser, &cursor));
    LT_TRY(find_tilesets(&parser));
    LT_TRY(fit_tags(&parser));
    return check_drawing(&parser);
}

void lt_aseprite_free(LtAseprite *sprite) {
    const LtAllocator *allocator = sprite->arena.allocator;
    lt_free(allocator, sprite->layers.items);
    lt_free(allocator, sprite->frames.items);
    lt_free(allocator, sprite->cels.items);
    lt_free(allocator, sprite->tags.items);
    lt_free(allocator, sprite->slice_keys.items);
    lt_free(allocator, sprite->tilesets.items);
    lt_free(allocator, (const void *)sprite->flaws.items);
    lt_arena_free(&sprite->arena);
    *sprite = (LtAseprite){0};
}
