#include "types/pixels/parse/aseprite_draw.h"

#include "base/cursor.h"
#include "formats/deflate.h"

#include <limits.h>
#include <stdlib.h>

/* A layer's turn to be drawn. */
typedef struct Turn {
    size_t layer;
    const LtAseCel *cel; /* NULL for a group */
    int64_t order;
    int z_index;
} Turn;

typedef struct Painter {
    const LtAseprite *sprite;
    const LtAsePalette *palette;
    const LtAseCel **cel_of_layer;
    Turn *turns; /* room for every layer */
    LtBuffer inflated;
    LtError *error;
} Painter;

/* ---- One cel ----------------------------------------------------------------------------------------------------- */

static LtRgba color_of(const Painter *painter, const LtAseLayer *layer, const unsigned char *pixels, size_t index) {
    const unsigned char *pixel = pixels + index * painter->sprite->color_mode;
    switch (painter->sprite->color_mode) {
    case LT_ASE_RGBA: return (LtRgba){{pixel[0], pixel[1], pixel[2], pixel[3]}};
    case LT_ASE_GRAYSCALE: return (LtRgba){{pixel[0], pixel[0], pixel[0], pixel[1]}};
    default:
        if (*pixel == painter->sprite->transparent_index && !layer->is_background) return (LtRgba){{0}};
        return painter->palette->colors[*pixel];
    }
}

/* The pixel of a tilemap at this distance from its top left. */
static LtRgba color_in_tiles(const Painter *painter, const LtAseCel *cel, LtBytes tiles, size_t x, size_t y) {
    const LtAseLayer *layer = &painter->sprite->layers.items[cel->layer];
    const LtAseTileset *tileset = layer->tileset;
    const size_t width = tileset->tile_width, height = tileset->tile_height;
    const unsigned char *bytes = tiles.data + (y / height * cel->width + x / width) * cel->item_size;
    uint32_t tile = 0;
    for (size_t i = 0; i < cel->item_size; i++) tile |= (uint32_t)bytes[i] << 8 * i;

    const size_t number = tile & cel->tile_bits.number;
    const size_t across = tile & cel->tile_bits.flip_x ? width - 1 - x % width : x % width;
    const size_t down = tile & cel->tile_bits.flip_y ? height - 1 - y % height : y % height;
    const bool is_swapped = tile & cel->tile_bits.flip_diagonal;
    const size_t column = is_swapped ? down : across, row = is_swapped ? across : down;
    const bool is_empty = number >= tileset->tile_count || (number == 0 && tileset->zero_is_empty);
    if (is_empty || column >= width || row >= height) return (LtRgba){{0}};
    return color_of(painter, layer, tileset->pixels, (number * height + row) * width + column);
}

static LtStatus unpack(Painter *painter, const LtAseCel *cel, LtBytes *items) {
    *items = cel->data;
    if (!cel->is_deflated) return LT_OK;
    const size_t size = cel->width * cel->height * cel->item_size;
    lt_buffer_truncate(&painter->inflated, 0);
    unsigned char *room = lt_buffer_extend(&painter->inflated, size);
    if (!room) return lt_fail_memory(painter->error);
    *items = (LtBytes){room, size};
    const LtStatus status = lt_inflate(cel->data, LT_DEFLATE_ZLIB, room, size, painter->error);
    if (status != LT_BAD_DATA) return status;
    return lt_aseprite_fail_chunk("cel", cel->offset, "does not decompress", painter->error);
}

static LtStatus draw_cel(Painter *painter, const LtAseCel *cel, LtRgba *canvas) {
    const LtAseprite *sprite = painter->sprite;
    const LtAseLayer *layer = &sprite->layers.items[cel->layer];
    const LtAseTileset *tileset = layer->tileset;
    LtBytes items;
    LT_TRY(unpack(painter, cel, &items));

    const int opacity = lt_blend_scale(cel->opacity, layer->opacity);
    const int64_t right = cel->x + (int64_t)cel->width * (int64_t)(tileset ? tileset->tile_width : 1);
    const int64_t bottom = cel->y + (int64_t)cel->height * (int64_t)(tileset ? tileset->tile_height : 1);
    for (int y = LT_MAX(cel->y, 0); y < LT_MIN(bottom, (int64_t)sprite->height); y++) {
        LtRgba *row = canvas + (size_t)y * sprite->width;
        for (int x = LT_MAX(cel->x, 0); x < LT_MIN(right, (int64_t)sprite->width); x++) {
            const size_t across = (size_t)(x - cel->x), down = (size_t)(y - cel->y);
            const LtRgba color = tileset ? color_in_tiles(painter, cel, items, across, down)
                                         : color_of(painter, layer, items.data, down * cel->width + across);
            if (color.of[LT_ALPHA] != 0) row[x] = lt_blend(row[x], color, layer->mode, opacity);
        }
    }
    return LT_OK;
}

/* ---- Layers ------------------------------------------------------------------------------------------------------ */

static int compare_turns(const void *left, const void *right) {
    const Turn *a = left, *b = right;
    return a->order != b->order ? (a->order > b->order) - (a->order < b->order) : a->z_index - b->z_index;
}

/* A cel's z-index moves it past that many layers, hidden ones too, but never under the background. In a group that is
 * composed by itself, it stays within the group. */
static size_t list_turns(const Painter *painter, size_t first, size_t end, Turn *turns) {
    const LtAseprite *sprite = painter->sprite;
    size_t count = 0;
    for (int64_t position = 0; first < end; position++) {
        const LtAseLayer *layer = &sprite->layers.items[first];
        const LtAseCel *cel = painter->cel_of_layer[first];
        const bool is_composed = layer->kind == LT_ASE_GROUP && sprite->composes_groups;
        const int z_index = cel ? cel->z_index : 0;
        if (layer->is_shown && (cel || is_composed)) {
            turns[count++] =
                (Turn){first, cel, layer->is_background ? INT_MIN + position : position + z_index, z_index};
        }
        first = is_composed ? layer->end : first + 1;
    }
    qsort(turns, count, sizeof *turns, compare_turns);
    return count;
}

static LtStatus draw_layers(Painter *painter, size_t first, size_t end, Turn *turns, LtRgba *canvas);

static LtStatus draw_group(Painter *painter, size_t number, Turn *turns, LtRgba *canvas) {
    const LtAseprite *sprite = painter->sprite;
    const LtAseLayer *group = &sprite->layers.items[number];
    const size_t count = sprite->width * sprite->height;
    LtRgba *own = lt_allocate_zeroed(sprite->arena.allocator, count, sizeof *own);
    if (!own) return lt_fail_memory(painter->error);
    const LtStatus status = draw_layers(painter, number + 1, group->end, turns, own);
    for (size_t i = 0; i < count; i++) canvas[i] = lt_blend(canvas[i], own[i], group->mode, group->opacity);
    lt_free(sprite->arena.allocator, own);
    return status;
}

static LtStatus draw_layers(Painter *painter, size_t first, size_t end, Turn *turns, LtRgba *canvas) {
    const size_t count = list_turns(painter, first, end, turns);
    for (const Turn *turn = turns; turn < turns + count; turn++) {
        if (turn->cel) LT_TRY(draw_cel(painter, turn->cel, canvas));
        if (!turn->cel) LT_TRY(draw_group(painter, turn->layer, turns + count, canvas));
    }
    return LT_OK;
}

static LtStatus draw_frame(Painter *painter, const LtAseFrame *frame, LtRgba *canvas) {
    const LtAseprite *sprite = painter->sprite;
    if (!painter->cel_of_layer || !painter->turns) return lt_fail_memory(painter->error);
    for (size_t i = 0; i < frame->cel_count; i++) {
        const LtAseCel *cel = &sprite->cels.items[frame->first_cel + i];
        painter->cel_of_layer[cel->layer] = cel;
    }
    return draw_layers(painter, 0, sprite->layers.count, painter->turns, canvas);
}

LtStatus lt_aseprite_draw(const LtAseprite *sprite, size_t frame, unsigned char *pixels, LtError *error) {
    const LtAllocator *allocator = sprite->arena.allocator;
    Painter painter = {.sprite = sprite,
                       .palette = sprite->frames.items[frame].palette,
                       .inflated.allocator = allocator,
                       .error = error};
    painter.cel_of_layer = lt_allocate_zeroed(allocator, sprite->layers.count, sizeof(const LtAseCel *));
    painter.turns = lt_allocate_zeroed(allocator, sprite->layers.count, sizeof(Turn));
    memset(pixels, 0, sprite->width * sprite->height * sizeof(LtRgba));
    const LtStatus status = draw_frame(&painter, &sprite->frames.items[frame], (LtRgba *)pixels);
    lt_free(allocator, (const void *)painter.cel_of_layer);
    lt_free(allocator, painter.turns);
    lt_buffer_free(&painter.inflated);
    return status;
}

LtStatus lt_aseprite_decode(LtBytes file, LtRaster *raster, LtError *error) {
    LtAseprite sprite;
    LtStatus status = lt_aseprite_parse(file, raster->allocator, raster->limits, &sprite, error);
    if (status == LT_OK) status = lt_raster_start(raster, sprite.width, sprite.height, error);
    if (status == LT_OK) status = lt_aseprite_draw(&sprite, 0, raster->pixels, error);
    if (sprite.unknown_chunk_offset != 0) raster->flaw = "some chunks are newer than this Lantern, and are left out";
    if (sprite.flaws.count > 0) raster->flaw = sprite.flaws.items[0];
    lt_aseprite_free(&sprite);
    return status;
}
