/* DrawTexturePro cannot turn a region back apart from the sprite's own rotation, so this makes the quads itself. A
 * triangle is a quad with one corner twice, so that all frames of a texture stay in one batch. */
#include "types/gl/frame_draw.h"

#include "base/memory.h"

#include <math.h>
#include <rlgl.h>

/* At half size, or half a pixel along, each sample falls exactly between two texels. Rounding would then choose, and
 * differently for each place in a texture. This part of a texel is more than that error, and less than a bilinear
 * filter notices. */
#define TIE_BREAK 0.0015f

/* A frame and its style, along one axis. */
typedef struct Axis {
    float size, offset, extent; /* the frame's, and where its trimmed pixels lie in that */
    float length;               /* that it is stretched to */
    float start, direction;     /* of the stretched frame, from the position, before scaling and turning */
} Axis;

/* A run of the trimmed pixels, and where it is drawn. */
typedef struct Span {
    float from, to;
    float lands_from, lands_to;
} Span;

/* Where and how one frame is drawn. */
typedef struct Placing {
    const LtFrame *frame;
    Vector2 texture_size, position;
    float cosine, sine; /* times the scale */
    bool is_mirrored;
} Placing;

/* A point of `source`, and where it is drawn. */
typedef struct Corner {
    Vector2 point, lands;
} Corner;

/* ---- Along one axis ---------------------------------------------------------------------------------------------- */

static Axis make_axis(float size, float offset, float extent, float length) {
    if (size <= 0) size = offset + extent; /* in a frame that a game has made */
    return (Axis){size, offset, extent, length != 0 ? length : size, .direction = 1};
}

/* A frame without a pivot is mirrored where it stands. */
static void anchor(Axis *axis, float pivot, bool has_pivot, float origin, bool flip) {
    axis->start = -pivot * axis->length;
    if (flip) axis->start = (has_pivot ? 0 : axis->length) - axis->start;
    if (flip) axis->direction = -1;
    axis->start -= origin;
}

static Span whole_span(const Axis *axis) {
    const float step = axis->direction * axis->length / axis->size;
    return (Span){0, axis->extent, axis->start + axis->offset * step,
                  axis->start + (axis->offset + axis->extent) * step};
}

static float land(Span span, float at) {
    const float share = (at - span.from) / (span.to - span.from);
    return share == 1 ? span.lands_to : span.lands_from + share * (span.lands_to - span.lands_from);
}

static float clamp(float value, float lowest, float highest) {
    return LT_MAX(lowest, LT_MIN(value, highest));
}

/* A nine-patch's border, centre and other border, as far as trimming has left them. Returns how many there are. */
static size_t cut_in_three(const Axis *axis, float center_start, float center_size, Span spans[3]) {
    const float before = clamp(center_start, 0, axis->size);
    const float after = clamp(axis->size - center_start - center_size, 0, axis->size - before);
    /* Borders that have no room shrink, and meet in the middle. */
    const float squeeze = before + after > axis->length ? axis->length / (before + after) : 1;
    const float cuts[] = {0, before, axis->size - after, axis->size};
    const float lands[] = {0, before * squeeze, axis->length - after * squeeze, axis->length};
    size_t count = 0;
    for (size_t i = 0; i < 3; i++) {
        const Span part = {cuts[i] - axis->offset, cuts[i + 1] - axis->offset, axis->start + axis->direction * lands[i],
                           axis->start + axis->direction * lands[i + 1]};
        const float from = LT_MAX(part.from, 0), to = LT_MIN(part.to, axis->extent);
        if (from < to) spans[count++] = (Span){from, to, land(part, from), land(part, to)};
    }
    return count;
}

/* ---- Vertices ---------------------------------------------------------------------------------------------------- */

/* raylib draws only what goes anticlockwise on the screen, and a flip reverses that. */
static void put_quad(const Placing *placing, const Corner corners[4], bool is_clockwise) {
    for (int i = 0; i < 4; i++) {
        const Corner *corner = &corners[is_clockwise != placing->is_mirrored ? 3 - i : i];
        const Vector2 texel = lt_frame_texel(placing->frame, corner->point), at = corner->lands;
        rlTexCoord2f((texel.x + TIE_BREAK) / placing->texture_size.x, (texel.y + TIE_BREAK) / placing->texture_size.y);
        rlVertex2f(placing->position.x + at.x * placing->cosine - at.y * placing->sine,
                   placing->position.y + at.x * placing->sine + at.y * placing->cosine);
    }
}

static void put_rectangle(const Placing *placing, Span across, Span down) {
    const Corner corners[] = {{{across.from, down.from}, {across.lands_from, down.lands_from}},
                              {{across.from, down.to}, {across.lands_from, down.lands_to}},
                              {{across.to, down.to}, {across.lands_to, down.lands_to}},
                              {{across.to, down.from}, {across.lands_to, down.lands_from}}};
    put_quad(placing, corners, false);
}

static void put_triangle(const Placing *placing, Span across, Span down, const Vector2 points[3]) {
    Corner corners[4];
    for (size_t i = 0; i < 4; i++) {
        const Vector2 at = points[LT_MIN(i, 2)];
        corners[i] = (Corner){at, {land(across, at.x), land(down, at.y)}};
    }
    const Vector2 first_side = {points[1].x - points[0].x, points[1].y - points[0].y};
    const Vector2 last_side = {points[2].x - points[0].x, points[2].y - points[0].y};
    put_quad(placing, corners, first_side.x * last_side.y > first_side.y * last_side.x);
}

static void put_nine_patch(const Placing *placing, const Axis *across, const Axis *down) {
    const Rectangle center = placing->frame->center;
    Span columns[3], rows[3];
    const size_t column_count = cut_in_three(across, center.x, center.width, columns);
    const size_t row_count = cut_in_three(down, center.y, center.height, rows);
    for (size_t row = 0; row < row_count; row++) {
        for (size_t column = 0; column < column_count; column++) put_rectangle(placing, columns[column], rows[row]);
    }
}

static void put_frame(const Placing *placing, const LtFrameStyle *style) {
    const LtFrame *frame = placing->frame;
    Axis across = make_axis(frame->size.x, frame->offset.x, frame->source.width, style->size.x);
    Axis down = make_axis(frame->size.y, frame->offset.y, frame->source.height, style->size.y);
    anchor(&across, frame->pivot.x, frame->has_pivot, style->origin.x, style->flip_x);
    anchor(&down, frame->pivot.y, frame->has_pivot, style->origin.y, style->flip_y);
    if (frame->triangle_count > 0) {
        for (size_t i = 0; i < (size_t)frame->triangle_count; i++) {
            put_triangle(placing, whole_span(&across), whole_span(&down), &frame->triangles[3 * i]);
        }
    } else if ((style->size.x > 0 || style->size.y > 0) && frame->center.width > 0 && frame->center.height > 0) {
        put_nine_patch(placing, &across, &down);
    } else {
        put_rectangle(placing, whole_span(&across), whole_span(&down));
    }
}

void lt_frame_draw(Texture2D texture, const LtFrame *frame, Vector2 position, const LtFrameStyle *style, Color tint) {
    static const LtFrameStyle plain = {0};
    if (!style) style = &plain;
    if (texture.id == 0 || frame->source.width <= 0 || frame->source.height <= 0) return;
    if (style->size.x < 0 || style->size.y < 0) return;
    const float scale = style->scale != 0 ? style->scale : 1;
    const Placing placing = {
        .frame = frame,
        .texture_size = {(float)texture.width, (float)texture.height},
        .position = position,
        .cosine = style->rotation != 0 ? cosf(style->rotation * DEG2RAD) * scale : scale,
        .sine = style->rotation != 0 ? sinf(style->rotation * DEG2RAD) * scale : 0,
        .is_mirrored = style->flip_x != style->flip_y,
    };
    rlSetTexture(texture.id);
    rlBegin(RL_QUADS);
    rlColor4ub(tint.r, tint.g, tint.b, tint.a);
    rlNormal3f(0, 0, 1);
    put_frame(&placing, style);
    rlEnd();
    rlSetTexture(0);
}
