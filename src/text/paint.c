/* From a layout to raylib's batch. */
#include "base/thread.h"
#include "store/client.h"
#include "text/state.h"
#include "text/target.h"

#include <math.h>
#include <rlgl.h>

/* New glyphs may take this many frame budgets in one frame, which leaves time to draw them within four. */
#define BUDGETS_FOR_GLYPHS 2.5
/* What a glyph takes on an ordinary machine. */
#define USUAL_GLYPH_MS 0.015
#define USUAL_PIXEL_MS 0.000004
/* A game that does not call lt_store_update gets new time after such a pause. */
#define PAUSE_MS 100.0

enum {
    PLACES_IN_A_PIXEL = 4, /* for the origin of a small glyph, which kerning would otherwise not move */
    LARGEST_SMALL_SIZE = 64,
    WIDEST_GLYPH = 12, /* in sizes */
    TALLEST_GLYPH = 3
};

typedef struct Painter {
    LtTextState *state;
    const LtPainting *painting;
    LtTarget target;
    Vector2 origin;  /* the text's top left, in the target's pixels */
    Vector2 extent;  /* of one size, in those */
    float made_size; /* in pixels, of the glyphs */
    float stretch;   /* from those to the target's */
    enum { NOT_ASKED, MAY_PUT_OFF, MUST_FINISH } urgency;
    const LtAsset *damaged; /* a face with a glyph that cannot be read, or NULL */
    bool failed;
} Painter;

/* ---- Quads ---- */

static void draw_corner(const LtQuad *quad, float right, float down) {
    rlTexCoord2f((quad->source.x + right * quad->source.width) / (float)quad->texture.width,
                 (quad->source.y + down * quad->source.height) / (float)quad->texture.height);
    rlVertex2f(quad->place.x + right * quad->place.width, quad->place.y + down * quad->place.height);
}

/* Texture by texture, since each change of texture is a draw call. */
static void draw_quads(void *context) {
    const Painter *painter = context;
    LtQuad *quads = painter->state->quads.items;
    const Color color = painter->painting->color;
    for (size_t *count = &painter->state->quads.count; *count > 0;) {
        const unsigned texture = quads[0].texture.id;
        size_t left = 0;
        rlSetTexture(texture);
        rlBegin(RL_QUADS);
        rlColor4ub(color.r, color.g, color.b, color.a);
        rlNormal3f(0, 0, 1);
        for (const LtQuad *quad = quads; quad < quads + *count; quad++) {
            if (quad->texture.id != texture) {
                quads[left++] = *quad;
                continue;
            }
            draw_corner(quad, 0, 0);
            draw_corner(quad, 0, 1);
            draw_corner(quad, 1, 1);
            draw_corner(quad, 1, 0);
        }
        rlEnd();
        rlSetTexture(0);
        *count = left;
    }
}

static void add_quad(Painter *painter, LtQuad quad) {
    LtTextState *state = painter->state;
    if (!LT_PUSH(state->layouts.table.allocator, &state->quads, quad)) painter->failed = true;
}

/* ---- Glyphs ---- */

/* As DrawTextCodepoint does it. */
static void paint_bitmap(Painter *painter, const LtChainFace *face, const LtPlacedGlyph *glyph) {
    const LtPainting *painting = painter->painting;
    const Font *font = face->bitmap;
    const GlyphInfo *info = &font->glyphs[glyph->index - 1];
    if (info->value == ' ') return;
    const Rectangle cell = font->recs[glyph->index - 1];
    const float padding = (float)font->glyphPadding, scale = face->scale * painting->size;
    const Rectangle source = {cell.x - padding, cell.y - padding, cell.width + 2 * padding, cell.height + 2 * padding};
    const float top = (float)glyph->line * painting->line_height +
                      (painting->chain->baseline - face->ascent * face->scale) * painting->size;
    const Rectangle place = {painting->position.x + glyph->x * painting->size +
                                 ((float)info->offsetX - padding) * scale,
                             painting->position.y + top + ((float)info->offsetY - padding) * scale,
                             source.width * scale, source.height * scale};
    add_quad(painter, (LtQuad){font->texture, source, place});
}

/* The clock alone would hold back the few glyphs of a menu, whenever the driver or the system has made one of them
 * wait. And only the screen is drawn again in the next frame. A render texture may never be. */
static bool has_time(Painter *painter, double now_ms) {
    LtTextState *state = painter->state;
    const double budget_ms = lt_store_desc(state->store)->frame_budget_ms;
    if (now_ms - state->last_work_ms > PAUSE_MS) state->spent_ms = state->expected_ms = 0;
    if (state->expected_ms < budget_ms || state->spent_ms < BUDGETS_FOR_GLYPHS * budget_ms) return true;
    if (painter->urgency == NOT_ASKED)
        painter->urgency = lt_gl_draws_to_screen(state->store) ? MAY_PUT_OFF : MUST_FINISH;
    return painter->urgency == MUST_FINISH;
}

/* Until there is time to make a glyph, one of another size will do. */
static const LtCachedGlyph *get_glyph(Painter *painter, const LtChainFace *face, const LtGlyphKey *key) {
    LtTextState *state = painter->state;
    const LtCachedGlyph *glyph = lt_glyph_cache_find(&state->glyphs, key);
    if (glyph) return glyph;
    const double start_ms = painter->urgency == MAY_PUT_OFF ? 0 : lt_clock_ms();
    if (painter->urgency == MAY_PUT_OFF || !has_time(painter, start_ms))
        return lt_glyph_cache_find_any(&state->glyphs, key);

    glyph = lt_glyph_cache_make(&state->glyphs, key, face->outlines->typeface, (LtGlyphFlush){draw_quads, painter});
    state->last_work_ms = lt_clock_ms();
    state->spent_ms += state->last_work_ms - start_ms;
    if (!glyph) {
        painter->failed = true;
        return NULL;
    }
    state->expected_ms += USUAL_GLYPH_MS + USUAL_PIXEL_MS * (double)(glyph->source.width * glyph->source.height);
    if (glyph->is_damaged) painter->damaged = face->id;
    return glyph;
}

static bool is_out_of_sight(const Painter *painter, Vector2 pen) {
    const Rectangle visible = painter->target.visible;
    const Vector2 margin = {WIDEST_GLYPH * painter->extent.x, TALLEST_GLYPH * painter->extent.y};
    return painter->target.is_upright && (pen.x < -margin.x || pen.x > visible.width + margin.x || pen.y < -margin.y ||
                                          pen.y > visible.height + margin.y);
}

/* Its pixels are the target's own, so it is as sharp as it was made. */
static void paint_outline(Painter *painter, const LtChainFace *face, const LtPlacedGlyph *placed) {
    const LtPainting *painting = painter->painting;
    const LtTarget *target = &painter->target;
    const float baseline =
        (float)placed->line * painting->line_height * target->scale.y + painting->chain->baseline * painter->extent.y;
    const float places = painter->made_size <= LARGEST_SMALL_SIZE ? PLACES_IN_A_PIXEL : 1;
    const Vector2 pen = {painter->origin.x + floorf(placed->x * painter->extent.x * places + 0.5F) / places,
                         painter->origin.y + floorf(baseline + 0.5F) - floorf(placed->rise * painter->extent.y + 0.5F)};
    if (is_out_of_sight(painter, pen)) return;

    const LtGlyphKey key = {face->identity, placed->index, face->scale * painter->made_size, pen.x - floorf(pen.x)};
    const LtCachedGlyph *glyph = get_glyph(painter, face, &key);
    if (!glyph || glyph->source.width == 0) return;
    const float stretch = painter->stretch * key.scale / glyph->scale;
    const Vector2 corner = {pen.x + (glyph->corner.x - glyph->key.shift) * stretch, pen.y + glyph->corner.y * stretch};
    const Rectangle place = {
        (corner.x - target->offset.x) / target->scale.x, (corner.y - target->offset.y) / target->scale.y,
        glyph->source.width * stretch / target->scale.x, glyph->source.height * stretch / target->scale.y};
    add_quad(painter, (LtQuad){glyph->texture, glyph->source, place});
}

/* Sizes that no eye can tell apart share their glyphs. Whole numbers up to 256 stay as they are. */
static float round_size(float pixels) {
    int exponent = 0;
    const float fraction = frexpf(pixels, &exponent);
    return ldexpf(roundf(fraction * 256) / 256, exponent);
}

static void find_pixels(Painter *painter) {
    const LtPainting *painting = painter->painting;
    LtTarget *target = &painter->target;
    *target = lt_current_target(lt_gl(painter->state->store));
    if (!(target->scale.y > 0)) target->scale.x = target->scale.y = fmaxf(painting->chain->size / painting->size, 1);
    const Vector2 corner = {painting->position.x * target->scale.x, painting->position.y * target->scale.y};
    if (target->is_upright) {
        painter->origin =
            (Vector2){floorf(corner.x + target->offset.x + 0.5F), floorf(corner.y + target->offset.y + 0.5F)};
    } else {
        target->offset = (Vector2){-corner.x, -corner.y};
    }
    painter->extent = (Vector2){painting->size * target->scale.x, painting->size * target->scale.y};
    painter->made_size = round_size(fminf(painter->extent.y, LT_LARGEST_GLYPH_SIZE));
    painter->stretch = fmaxf(painter->extent.y / LT_LARGEST_GLYPH_SIZE, 1);
}

bool lt_text_paint(LtTextState *state, const LtPainting *painting) {
    Painter painter = {.state = state, .painting = painting};
    find_pixels(&painter);
    if (!isfinite(painter.origin.x + painter.origin.y + painter.extent.x + painting->line_height)) return true;
    const LtTextLayout *layout = painting->layout;
    for (size_t i = 0; i < layout->glyphs.count && !painter.failed; i++) {
        const LtPlacedGlyph *glyph = &layout->glyphs.items[i];
        const LtChainFace *face = &painting->chain->faces[glyph->face];
        if (glyph->byte_count > painting->byte_count) continue;
        if (face->bitmap) {
            paint_bitmap(&painter, face, glyph);
        } else {
            paint_outline(&painter, face, glyph);
        }
    }
    draw_quads(&painter);
    if (painter.damaged) {
        lt_report_warning_once(
            state->store, "the font '%s' has a glyph that cannot be read, and is left out; copy or download it again",
            painter.damaged->name);
    }
    return !painter.failed;
}
