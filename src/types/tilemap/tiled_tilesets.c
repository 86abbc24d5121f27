#include "base/text.h"
#include "types/tilemap/tiled.h"
#include "types/tilemap/tiles.h"

#include <limits.h>

static int read_length(LtMapReader *reader, const LtElement *element, const char *key) {
    return lt_read_int(reader, lt_attribute(element, key), 0, LT_LARGEST_TILE, 0);
}

static int read_id(LtMapReader *reader, const LtElement *element, const char *key) {
    return lt_require_int(reader, lt_attribute(element, key), 0, LT_TILE_NUMBER - 1);
}

static const LtMapImage *read_image(LtMapReader *reader, const LtElement *image, LtTileCut cut) {
    const char *source = lt_tiled_image_source(reader, image);
    if (!source) return NULL;
    return lt_reader_image(reader, reader->file, source, cut,
                           lt_read_color(reader, lt_attribute(image, "trans"), BLANK));
}

static void read_animation(LtMapReader *reader, const LtElement *animation, LtTileDetails *details) {
    LtTileFrame *frames = lt_reader_allocate(reader, lt_element_count(animation, "frame"), sizeof *frames);
    int64_t end_ms = 0;
    details->frames = frames;
    details->frame_count = 0;
    for (const LtElement *each = lt_element_child(animation, "frame"); frames && each; each = lt_element_next(each)) {
        end_ms += lt_read_int(reader, lt_attribute(each, "duration"), 0, INT_MAX, 0);
        frames[details->frame_count++] = (LtTileFrame){read_id(reader, each, "tileid"), end_ms};
    }
}

/* The first that is not 0, and at least 1. */
static float first_length(float part, int image, int tileset) {
    return part > 0 ? part : (float)(image > 0 ? image : LT_MAX(tileset, 1));
}

static void read_own_image(LtMapReader *reader, const LtElement *tile, LtTileCut cut, LtTileDetails *details) {
    const LtElement *image = lt_element_child(tile, "image");
    const Rectangle part = {(float)read_length(reader, tile, "x"), (float)read_length(reader, tile, "y"),
                            (float)read_length(reader, tile, "width"), (float)read_length(reader, tile, "height")};
    details->image = read_image(reader, image, (LtTileCut){0});
    details->part = part;
    details->declared_size = (Vector2){first_length(part.width, read_length(reader, image, "width"), cut.width),
                                       first_length(part.height, read_length(reader, image, "height"), cut.height)};
    if (part.x > 0 || part.y > 0 || part.width > 0 || part.height > 0) reader->body->has_parts = true;
}

/* Old JSON describes a tile in two places, so each adds only what it has. */
static void read_tile(LtMapReader *reader, const LtElement *tile, LtTilesetBody *tileset) {
    LtTileDetails *details = lt_details_for(reader, tileset, read_id(reader, tile, "id"));
    if (!details) return;
    details->class_name = lt_tiled_class(reader, tile, details->class_name);
    if (lt_element_child(tile, "properties")) details->properties = lt_tiled_properties(reader, tile);
    if (lt_element_child(tile, "image") && !tileset->image) read_own_image(reader, tile, tileset->cut, details);
    if (lt_element_child(tile, "animation")) read_animation(reader, lt_element_child(tile, "animation"), details);
    if (lt_element_child(tile, "objectgroup")) lt_tiled_shapes(reader, lt_element_child(tile, "objectgroup"), details);
}

static void read_tiles(LtMapReader *reader, const LtElement *element, LtTilesetBody *tileset) {
    const LtElement *first = lt_element_child(element, "tile");
    int highest = -1;
    for (const LtElement *tile = first; tile; tile = lt_element_next(tile)) {
        const int id = read_id(reader, tile, "id");
        highest = LT_MAX(highest, id);
    }
    if (!lt_reserve_details(reader, element->place, tileset, highest + 1)) return;
    for (const LtElement *tile = first; tile && lt_reader_is_fine(reader); tile = lt_element_next(tile))
        read_tile(reader, tile, tileset);
}

static Vector2 read_alignment(LtMapReader *reader, const LtElement *element) {
    const int choice =
        lt_read_choice(reader, lt_attribute(element, "objectalignment"),
                       "unspecified topleft top topright left center right bottomleft bottom bottomright");
    if (choice == 0) return (Vector2){reader->body->grid.desc.orientation == LT_MAP_ISOMETRIC ? 0.5F : 0, 1};
    const int column = (choice - 1) % 3, row = (choice - 1) / 3;
    return (Vector2){(float)column / 2, (float)row / 2};
}

static LtTilesetBody *read_tileset(LtMapReader *reader, const LtElement *element) {
    LtTilesetBody *tileset = element ? lt_add_tileset(reader) : NULL;
    if (!tileset) return NULL;
    const LtElement *image = lt_element_child(element, "image"), *offset = lt_element_child(element, "tileoffset");
    tileset->tileset =
        (LtTileset){lt_read_text(reader, lt_attribute(element, "name"), ""),
                    lt_read_text(reader, lt_attribute(element, "class"), ""), lt_tiled_properties(reader, element)};
    tileset->cut = (LtTileCut){read_length(reader, element, "tilewidth"), read_length(reader, element, "tileheight"),
                               read_length(reader, element, "margin"), read_length(reader, element, "spacing")};
    if (image) {
        tileset->cut.width = lt_require_int(reader, lt_attribute(element, "tilewidth"), 1, LT_LARGEST_TILE);
        tileset->cut.height = lt_require_int(reader, lt_attribute(element, "tileheight"), 1, LT_LARGEST_TILE);
        tileset->image = read_image(reader, image, tileset->cut);
    }
    tileset->offset = (Vector2){lt_read_float(reader, lt_attribute(offset, "x"), 0),
                                lt_read_float(reader, lt_attribute(offset, "y"), 0)};
    tileset->alignment = read_alignment(reader, element);
    tileset->fills_cell = lt_read_choice(reader, lt_attribute(element, "tilerendersize"), "tile grid");
    tileset->keeps_aspect = lt_read_choice(reader, lt_attribute(element, "fillmode"), "stretch preserve-aspect-fit");
    read_tiles(reader, element, tileset);
    return lt_reader_is_fine(reader) ? tileset : NULL;
}

LtTilesetBody *lt_tiled_tileset(LtMapReader *reader, const LtElement *element) {
    const char *source = lt_attribute(element, "source").value.text;
    if (!*source) return read_tileset(reader, element);
    if (lt_text_starts_with(source, ":/")) { /* as in a map of automapping rules */
        lt_reader_warn(reader, element->place, "the tileset '%.60s' is built into Tiled, so it is not drawn", source);
        return lt_add_tileset(reader);
    }

    char path[LT_NAME_SIZE];
    if (!lt_reader_find(reader, element->place, source, "tileset", path)) return NULL;
    void **known = lt_reader_recall(reader, 's', path);
    if (!known) return NULL;
    if (*known) return *known;
    LtMapFile file;
    *known = read_tileset(reader, lt_tiled_open(reader, path, "tileset", &file));
    lt_reader_close(reader, &file);
    return *known;
}
