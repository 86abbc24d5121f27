#include "types/tilemap/tiles.h"

#include <math.h>

const LtTileRange *lt_range_of(const LtMapBody *body, uint32_t cell) {
    size_t low = 0;
    for (size_t high = body->ranges.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (body->ranges.items[middle].first_number <= (cell & LT_TILE_NUMBER)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &body->ranges.items[low - 1] : NULL;
}

static int frame_at(const LtTileDetails *details, int64_t time_ms) {
    const int64_t length_ms = details->frames[details->frame_count - 1].end_ms;
    if (length_ms == 0) return details->frames[0].id;
    time_ms = (time_ms % length_ms + length_ms) % length_ms;
    const LtTileFrame *frame = details->frames;
    while (frame->end_ms <= time_ms) frame++;
    return frame->id;
}

static bool still_look(const LtTilesetBody *tileset, int id, LtTileLook *look) {
    const LtTileDetails *details = lt_tile_details(tileset, id);
    if (!details || !details->image) return tileset->image && lt_cut_tile_look(tileset, id, look);
    const LtTileImage *image = &details->image->loaded;
    const Rectangle whole = {0, 0, (float)image->texture.width, (float)image->texture.height};
    *look = (LtTileLook){details->image, whole, .size = details->declared_size};
    if (image->width == 0) return true;

    Rectangle part = details->part;
    if (part.width == 0) part.width = whole.width - part.x;
    if (part.height == 0) part.height = whole.height - part.y;
    look->source = part;
    look->size = (Vector2){part.width, part.height};
    look->is_part = part.width != whole.width || part.height != whole.height;
    return part.width > 0 && part.height > 0;
}

bool lt_described_tile_look(const LtTilesetBody *tileset, int id, int64_t time_ms, LtTileLook *look) {
    if (!still_look(tileset, id, look)) return false;
    const LtTileDetails *details = tileset->details[id];
    LtTileLook frame;
    if (details->frame_count == 0 || !still_look(tileset, frame_at(details, time_ms), &frame)) return true;
    frame.size = look->size;
    *look = frame;
    return true;
}

void lt_turn_points(Vector2 *points, int count, Vector2 about, float degrees) {
    if (degrees == 0) return;
    /* In doubles, a right angle leaves whole pixels whole. */
    const double radians = degrees * acos(-1) / 180, sine = sin(radians), cosine = cos(radians);
    for (int i = 0; i < count; i++) {
        const double x = (double)points[i].x - about.x, y = (double)points[i].y - about.y;
        points[i] = (Vector2){(float)(about.x + x * cosine - y * sine), (float)(about.y + x * sine + y * cosine)};
    }
}

/* Where the pixels go within the box. */
static Rectangle fitted(const LtTilesetBody *tileset, Vector2 size, Rectangle box) {
    Vector2 scale = {box.width / size.x, box.height / size.y};
    if (tileset->keeps_aspect) {
        scale.x = scale.y = fminf(scale.x, scale.y);
        const Vector2 shown = {size.x * scale.x, size.y * scale.y};
        box = (Rectangle){box.x + (box.width - shown.x) / 2, box.y + (box.height - shown.y) / 2, shown.x, shown.y};
    }
    box.x += tileset->offset.x * scale.x;
    box.y += tileset->offset.y * scale.y;
    return box;
}

void lt_tile_corners(const LtMapBody *body, LtTileRef tile, Vector2 size, Rectangle box, Vector2 corners[4]) {
    const bool is_hexagonal = body->grid.desc.orientation == LT_MAP_HEXAGONAL;
    const bool is_swapped = tile.bits & LT_FLIP_DIAGONAL && !is_hexagonal;
    Rectangle shown = fitted(tile.tileset, size, box);
    const Vector2 centre = lt_centre_of(shown);
    if (is_swapped) {
        /* It still stands on the box's bottom left. */
        const float shift = (box.height - box.width) / 2;
        shown = (Rectangle){centre.x + shift - shown.height / 2, centre.y + shift - shown.width / 2, shown.height,
                            shown.width};
    }
    const float xs[] = {shown.x, shown.x + shown.width}, ys[] = {shown.y, shown.y + shown.height};
    const int across = (tile.bits & LT_FLIP_ACROSS) != 0, down = (tile.bits & LT_FLIP_DOWN) != 0;
    for (int i = 0; i < 4; i++) {
        const int u = i == 1 || i == 2, v = i >= 2;
        corners[i] = (Vector2){xs[(is_swapped ? v : u) ^ across], ys[(is_swapped ? u : v) ^ down]};
    }
    if (!is_hexagonal) return;
    const int degrees = (tile.bits & LT_FLIP_DIAGONAL ? 60 : 0) + (tile.bits & LT_TURN_120 ? 120 : 0);
    lt_turn_points(corners, 4, centre, (float)degrees);
}

void lt_piece_corners(const LtMapBody *body, const LtPiece *piece, Vector2 size, Vector2 corners[4]) {
    const Rectangle box = piece->box;
    lt_tile_corners(body, piece->tile, size, box, corners);
    if (piece->object < 0) return;
    const Vector2 alignment = piece->tile.tileset->alignment;
    lt_turn_points(corners, 4, (Vector2){box.x + alignment.x * box.width, box.y + alignment.y * box.height},
                   body->objects.items[piece->object].rotation);
}

LtTile lt_tile_describe(LtTileRef tile, const LtTileLook *look) {
    static const LtTileDetails no_details = {.class_name = ""};
    const LtTileDetails *details = lt_tile_details(tile.tileset, lt_tile_id(tile));
    if (!details) details = &no_details;
    return (LtTile){
        .exists = true,
        .id = lt_tile_id(tile),
        .tileset = &tile.tileset->tileset,
        .class_name = details->class_name,
        .properties = details->properties,
        .shapes = details->shapes,
        .shape_count = details->shape_count,
        .size = look->size,
        .texture = look->image->loaded.texture,
        .source = look->source,
    };
}

static unsigned char times(unsigned char a, unsigned char b) {
    return (unsigned char)((a * b + UINT8_MAX / 2) / UINT8_MAX);
}

Color lt_color_faded(Color color, float opacity) {
    color.a = (unsigned char)lroundf((float)color.a * opacity);
    return color;
}

Color lt_layer_color(const LtMapLayer *layer, Color tint) {
    const Color own = lt_color_faded(layer->tint, layer->opacity);
    return (Color){times(own.r, tint.r), times(own.g, tint.g), times(own.b, tint.b), times(own.a, tint.a)};
}
