/* Drawing, through rlgl's batch. So the game's shader, blend mode and scissor all apply. */
#include "types/tilemap/walk.h"

#include <math.h>
#include <rlgl.h>

/* Keeps one run of quads open for as long as the texture stays the same. */
typedef struct Pen {
    Color color;
    unsigned texture; /* 0 if no run is open */
    Vector2 per_texel;
    unsigned char alpha; /* that rlgl has */
} Pen;

static void lift(Pen *pen) {
    if (pen->texture == 0) return;
    rlEnd();
    rlSetTexture(0);
    pen->texture = 0;
}

static void dip(Pen *pen, const Texture2D *texture, unsigned char alpha) {
    if (texture->id == pen->texture && alpha == pen->alpha) return;
    if (texture->id != pen->texture) {
        lift(pen);
        rlSetTexture(texture->id);
        rlBegin(RL_QUADS);
        rlNormal3f(0, 0, 1);
        pen->texture = texture->id;
        pen->per_texel = (Vector2){1 / (float)texture->width, 1 / (float)texture->height};
    }
    rlColor4ub(pen->color.r, pen->color.g, pen->color.b, alpha);
    pen->alpha = alpha;
}

static void add_vertex(Vector2 corner, float u, float v) {
    rlTexCoord2f(u, v);
    rlVertex2f(corner.x, corner.y);
}

static void add_quad(Pen *pen, const Texture2D *texture, Rectangle source, const Vector2 corners[4],
                     unsigned char alpha) {
    if (texture->id == 0) return;
    dip(pen, texture, alpha);
    const float left = source.x * pen->per_texel.x, right = (source.x + source.width) * pen->per_texel.x;
    const float top = source.y * pen->per_texel.y, bottom = (source.y + source.height) * pen->per_texel.y;
    /* raylib hides what faces away, as a mirrored tile would if its corners came in the usual order. */
    const bool is_mirrored = (corners[1].x - corners[0].x) * (corners[3].y - corners[0].y) <
                             (corners[1].y - corners[0].y) * (corners[3].x - corners[0].x);
    add_vertex(corners[0], left, top);
    if (is_mirrored) {
        add_vertex(corners[1], right, top);
        add_vertex(corners[2], right, bottom);
        add_vertex(corners[3], left, bottom);
    } else {
        add_vertex(corners[3], left, bottom);
        add_vertex(corners[2], right, bottom);
        add_vertex(corners[1], right, top);
    }
}

static Color color_of(Color layers, const LtSighting *sighting) {
    return sighting->piece && sighting->piece->opacity < 1 ? lt_color_faded(layers, sighting->piece->opacity) : layers;
}

static void draw_sighting(const LtWalk *walk, const LtSighting *sighting) {
    Pen *pen = walk->context;
    add_quad(pen, &sighting->look.image->loaded.texture, sighting->look.source, sighting->corners,
             color_of(pen->color, sighting).a);
}

/* ---- Image layers ---- */

/* One side of an image layer: where a copy of the image starts, how long it is, and the stretch that copies fill. */
typedef struct Stripe {
    double start, length;
    double from, to;
} Stripe;

static Stripe stripe_of(double start, double length, bool repeats, double from, double to) {
    if (repeats) return (Stripe){start + floor((from - start) / length) * length, length, from, to};
    /* One copy is not cut to the view, since that would round its texture coordinates anew as the camera moves. */
    const bool is_seen = start < to && from < start + length;
    return (Stripe){start, length, start, is_seen ? start + length : start};
}

/* Draws the stripes' stretches from the one copy that they start at. Past that copy the texture must repeat. */
static void draw_copy(const LtWalk *walk, Rectangle part, Stripe x, Stripe y) {
    Pen *pen = walk->context;
    const double across = part.width / x.length, down = part.height / y.length;
    const Rectangle source = {(float)(part.x + (x.from - x.start) * across),
                              (float)(part.y + (y.from - y.start) * down), (float)((x.to - x.from) * across),
                              (float)((y.to - y.from) * down)};
    const Vector2 first = lt_walk_place(walk, (Vector2){(float)x.from, (float)y.from});
    const Vector2 last = lt_walk_place(walk, (Vector2){(float)x.to, (float)y.to});
    const Vector2 corners[] = {first, {last.x, first.y}, last, {first.x, last.y}};
    add_quad(pen, &walk->body->backdrop.image->loaded.texture, source, corners, pen->color.a);
}

static Stripe nth_copy(Stripe stripe, int number) {
    const double start = stripe.start + number * stripe.length;
    return (Stripe){start, stripe.length, fmax(stripe.from, start), fmin(stripe.to, start + stripe.length)};
}

static int count_copies(Stripe stripe) {
    enum { MOST_COPIES = 512 };
    return (int)fmin(ceil((stripe.to - stripe.start) / stripe.length), MOST_COPIES);
}

static LtArea area_to_fill(const LtWalk *walk) {
    const LtArea seen = {floor(walk->seen.left), floor(walk->seen.top), ceil(walk->seen.right),
                         ceil(walk->seen.bottom)};
    if (!walk->body->backdrop.stays_in_picture && !walk->has_horizon) return seen;
    const Vector2 offset = walk->layer->offset;
    return (LtArea){fmax(seen.left, -offset.x), fmax(seen.top, -offset.y),
                    fmin(seen.right, (double)walk->map->map.width_pixels - offset.x),
                    fmin(seen.bottom, (double)walk->map->map.height_pixels - offset.y)};
}

static void draw_backdrop(const LtWalk *walk) {
    const LtBackdrop *backdrop = &walk->body->backdrop;
    const Texture2D texture = backdrop->image->loaded.texture;
    const Rectangle whole = {0, 0, (float)texture.width, (float)texture.height};
    const Rectangle part = backdrop->part.width > 0 ? backdrop->part : whole;
    const LtPair size = {(double)part.width * backdrop->scale.x, (double)part.height * backdrop->scale.y};
    if (!(size.x > 0 && size.y > 0)) return;
    const LtArea area = area_to_fill(walk);
    const Stripe x = stripe_of(backdrop->position.x - backdrop->pivot.x * size.x, size.x, backdrop->repeats_across,
                               area.left, area.right);
    const Stripe y = stripe_of(backdrop->position.y - backdrop->pivot.y * size.y, size.y, backdrop->repeats_down,
                               area.top, area.bottom);
    if (!(x.from < x.to && y.from < y.to)) return;
    if (backdrop->image->repeats) {
        draw_copy(walk, part, x, y);
        return;
    }
    for (int row = 0; row < count_copies(y); row++) {
        for (int column = 0; column < count_copies(x); column++)
            draw_copy(walk, part, nth_copy(x, column), nth_copy(y, row));
    }
}

/* ---- The public calls ---- */

static void draw_layers(const LtTilemap *map, LtSpan layers, Vector2 position, const LtTilemapView *view, Color tint) {
    const LtSight sight = lt_current_sight();
    for (int layer = layers.first; layer <= layers.last; layer++) {
        LtWalk walk;
        if (!lt_walk_begin(&walk, map, layer, position, view, &sight)) continue;
        Pen pen = {.color = lt_layer_color(walk.layer, tint)};
        walk.meet = draw_sighting;
        walk.context = &pen;
        if (walk.body->backdrop.image) draw_backdrop(&walk);
        lt_walk_tiles(&walk);
        lift(&pen);
    }
}

void lt_tilemap_draw(LtTilemap map, Vector2 position, const LtTilemapView *view, Color tint) {
    if (map.body) DrawTextureV(map.body->checker, position, tint);
    if (map.layer_count > 0) draw_layers(&map, (LtSpan){0, map.layer_count - 1}, position, view, tint);
}

void lt_tilemap_draw_layer(LtTilemap map, int layer, Vector2 position, const LtTilemapView *view, Color tint) {
    if (lt_layer_body(&map, layer)) draw_layers(&map, (LtSpan){layer, layer}, position, view, tint);
}

void lt_tile_draw(LtTile tile, Color tint) {
    Pen pen = {.color = lt_layer_color(&(LtMapLayer){.opacity = 1, .tint = tile.color}, tint)};
    add_quad(&pen, &tile.texture, tile.source, tile.corners, pen.color.a);
    lift(&pen);
}

typedef struct Visitor {
    void (*visit)(const LtTile *tile, void *user);
    void *user;
} Visitor;

static void hand_over(const LtWalk *walk, const LtSighting *sighting) {
    const LtCellGrid *grid = &walk->body->grid;
    const LtPiece *piece = sighting->piece;
    LtTile tile = lt_tile_describe(sighting->tile, &sighting->look);
    for (int i = 0; i < 4; i++) tile.corners[i] = sighting->corners[i];
    tile.color = color_of(lt_layer_color(walk->layer, WHITE), sighting);
    if (piece && piece->object >= 0) {
        tile.object = &walk->map->objects.items[piece->object];
        tile.foot =
            (Vector2){tile.object->position.x - walk->layer->offset.x, tile.object->position.y - walk->layer->offset.y};
        tile.cell = lt_grid_cell_at(grid, tile.foot);
    } else {
        tile.cell = piece ? lt_grid_cell_at(grid, lt_centre_of(piece->box)) : lt_grid_cell_of(grid, sighting->place);
        tile.foot = lt_centre_of(lt_grid_cell_bounds(grid, tile.cell));
    }
    tile.foot = lt_walk_place(walk, tile.foot);
    const Visitor *visitor = walk->context;
    visitor->visit(&tile, visitor->user);
}

void lt_tilemap_visit(LtTilemap map, int layer, Vector2 position, const LtTilemapView *view,
                      void (*visit)(const LtTile *tile, void *user), void *user) {
    if (!visit || !lt_layer_body(&map, layer)) return;
    const LtSight sight = lt_current_sight();
    Visitor visitor = {visit, user};
    LtWalk walk;
    if (!lt_walk_begin(&walk, &map, layer, position, view, &sight)) return;
    walk.meet = hand_over;
    walk.context = &visitor;
    lt_walk_tiles(&walk);
}
