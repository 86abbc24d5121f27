/* DrawTexturePro cannot turn a region back apart from the sprite's own rotation, so this makes the quads itself. A
 * triangle is a quad with one corner twice, so that all frames of a texture stay in one batch. */
#include "types/gl/frame_draw.h"

#include "base/memory.h"

#include <math.h>
#include <rlgl.h>

/* Of a frame, in one direction: the border, the centre and the other border. A plain frame is all centre. */
enum { PARTS = 3, CENTER = 1 };

/* How a frame is laid along one axis. */
typedef struct Axis {
    float cuts[PARTS + 1];  /* between the parts, from the start of `source` */
    float lands[PARTS + 1]; /* where each of those is drawn, from the position, before scaling and turning */
    float extent;           /* of `source` */
} Axis;

/* A frame's and its style's values for one axis. */
typedef struct Measures {
    float size, offset, extent, center_start, center_size, pivot, wanted_size, origin;
    bool flip;
} Measures;

/* Where and how one frame is drawn. */
typedef struct Placing {
    const LtFrame *frame;
    Vector2 texture_size, position;
    Axis across, down;
    float cosine, sine; /* times the scale */
    bool is_mirrored;
} Placing;

/* A point of `source`, and where it is drawn. */
typedef struct Corner {
    Vector2 point, lands;
} Corner;

static float clamp(float value, float lowest, float highest) {
    return LT_MAX(lowest, LT_MIN(value, highest));
}

static Axis lay_out(Measures of, bool is_nine_patch, bool has_pivot) {
    if (of.size <= 0) of.size = of.offset + of.extent; /* in a frame that a game has made */
    const float length = of.wanted_size != 0 ? of.wanted_size : of.size;
    const float before = is_nine_patch ? clamp(of.center_start, 0, of.size) : 0;
    const float after = is_nine_patch ? clamp(of.size - of.center_start - of.center_size, 0, of.size - before) : 0;
    /* Borders that have no room shrink, and meet in the middle. */
    const float squeeze = before + after > length ? length / (before + after) : 1;
    const float mirror = has_pivot ? 0 : length;
    Axis axis = {
        {0, before, of.size - after, of.size}, {0, before * squeeze, length - after * squeeze, length}, of.extent};
    for (size_t i = 0; i <= PARTS; i++) {
        const float from_pivot = axis.lands[i] - of.pivot * length;
        axis.cuts[i] -= of.offset;
        axis.lands[i] = (of.flip ? mirror - from_pivot : from_pivot) - of.origin;
    }
    return axis;
}

static float land(const Axis *axis, size_t part, float at) {
    const float drawn = axis->lands[part + 1] - axis->lands[part], stored = axis->cuts[part + 1] - axis->cuts[part];
    return axis->lands[part] + (at - axis->cuts[part]) * (drawn / stored);
}

static void put_corner(const Placing *placing, Corner corner) {
    const Vector2 texel = lt_frame_texel(placing->frame, corner.point), at = corner.lands;
    rlTexCoord2f(texel.x / placing->texture_size.x, texel.y / placing->texture_size.y);
    rlVertex2f(placing->position.x + at.x * placing->cosine - at.y * placing->sine,
               placing->position.y + at.x * placing->sine + at.y * placing->cosine);
}

/* raylib draws only what goes anticlockwise on the screen, and a flip reverses that. */
static void put_quad(const Placing *placing, const Corner corners[4], bool is_clockwise) {
    for (int i = 0; i < 4; i++) put_corner(placing, corners[is_clockwise != placing->is_mirrored ? 3 - i : i]);
}

/* As much of a part as trimming has left. A plain frame's pixels may reach past its `size`. */
static void put_part(const Placing *placing, size_t column, size_t row, bool is_whole) {
    const Axis *across = &placing->across, *down = &placing->down;
    Vector2 from = {0, 0}, to = {across->extent, down->extent};
    if (!is_whole) {
        from = (Vector2){LT_MAX(across->cuts[column], from.x), LT_MAX(down->cuts[row], from.y)};
        to = (Vector2){LT_MIN(across->cuts[column + 1], to.x), LT_MIN(down->cuts[row + 1], to.y)};
    }
    if (from.x >= to.x || from.y >= to.y) return;
    const float left = land(across, column, from.x), right = land(across, column, to.x);
    const float top = land(down, row, from.y), bottom = land(down, row, to.y);
    const Corner corners[] = {
        {from, {left, top}}, {{from.x, to.y}, {left, bottom}}, {to, {right, bottom}}, {{to.x, from.y}, {right, top}}};
    put_quad(placing, corners, false);
}

static void put_triangle(const Placing *placing, const Vector2 points[3]) {
    Corner corners[4];
    for (size_t i = 0; i < 4; i++) {
        const Vector2 at = points[LT_MIN(i, 2)];
        corners[i] = (Corner){at, {land(&placing->across, CENTER, at.x), land(&placing->down, CENTER, at.y)}};
    }
    const Vector2 first_side = {points[1].x - points[0].x, points[1].y - points[0].y};
    const Vector2 last_side = {points[2].x - points[0].x, points[2].y - points[0].y};
    put_quad(placing, corners, first_side.x * last_side.y > first_side.y * last_side.x);
}

static Placing place(const LtFrame *frame, const LtFrameStyle *style, bool is_nine_patch) {
    const float scale = style->scale != 0 ? style->scale : 1;
    const Measures across = {frame->size.x,  frame->offset.x, frame->source.width, frame->center.x, frame->center.width,
                             frame->pivot.x, style->size.x,   style->origin.x,     style->flip_x};
    const Measures down = {frame->size.y,  frame->offset.y, frame->source.height, frame->center.y, frame->center.height,
                           frame->pivot.y, style->size.y,   style->origin.y,      style->flip_y};
    return (Placing){
        .frame = frame,
        .across = lay_out(across, is_nine_patch, frame->has_pivot),
        .down = lay_out(down, is_nine_patch, frame->has_pivot),
        .cosine = style->rotation != 0 ? cosf(style->rotation * DEG2RAD) * scale : scale,
        .sine = style->rotation != 0 ? sinf(style->rotation * DEG2RAD) * scale : 0,
        .is_mirrored = style->flip_x != style->flip_y,
    };
}

void lt_frame_draw(Texture2D texture, const LtFrame *frame, Vector2 position, const LtFrameStyle *style, Color tint) {
    static const LtFrameStyle plain = {0};
    if (!style) style = &plain;
    if (texture.id == 0 || style->size.x < 0 || style->size.y < 0) return;
    const bool is_nine_patch = (style->size.x > 0 || style->size.y > 0) && frame->center.width > 0 &&
                               frame->center.height > 0 && frame->triangle_count == 0;
    Placing placing = place(frame, style, is_nine_patch);
    placing.texture_size = (Vector2){(float)texture.width, (float)texture.height};
    placing.position = position;

    rlSetTexture(texture.id);
    rlBegin(RL_QUADS);
    rlColor4ub(tint.r, tint.g, tint.b, tint.a);
    rlNormal3f(0, 0, 1);
    if (is_nine_patch) {
        for (size_t row = 0; row < PARTS; row++) {
            for (size_t column = 0; column < PARTS; column++) put_part(&placing, column, row, false);
        }
    } else if (frame->triangle_count == 0) {
        put_part(&placing, CENTER, CENTER, true);
    }
    for (size_t i = 0; i < (size_t)frame->triangle_count; i++) put_triangle(&placing, &frame->triangles[3 * i]);
    rlEnd();
    rlSetTexture(0);
}
