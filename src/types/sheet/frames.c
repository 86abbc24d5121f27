/* Finding, measuring and drawing a sheet's frames. */
#include <lantern/sheet.h>

#include "base/text.h"

#include <limits.h>
#include <math.h>
#include <rlgl.h>

Rectangle lt_grid_cell(LtGrid grid, int cell) {
    const int wrap = grid.by_column ? grid.rows : grid.columns;
    const int run = wrap > 0 ? wrap : INT_MAX;
    const int runs = grid.by_column ? grid.columns : grid.rows;
    if (cell < 0 || (runs > 0 && cell / run >= runs)) return (Rectangle){0};
    const int column = grid.by_column ? cell / run : cell % run;
    const int row = grid.by_column ? cell % run : cell / run;
    return (Rectangle){grid.x + (float)column * (grid.width + grid.spacing),
                       grid.y + (float)row * (grid.height + grid.spacing), grid.width, grid.height};
}

int lt_sheet_find_frame(LtSheet sheet, const char *name) {
    for (int i = 0; name && i < sheet.frame_count; i++) {
        if (lt_text_equal(sheet.frames[i].name, name)) return i;
    }
    return -1;
}

int lt_sheet_find_clip(LtSheet sheet, const char *name) {
    for (int i = 0; name && i < sheet.clip_count; i++) {
        if (lt_text_equal(sheet.clips[i].name, name)) return i;
    }
    return -1;
}

const LtSlice *lt_sheet_find_slice(LtSheet sheet, const char *name, int frame) {
    const LtSlice *latest = NULL;
    for (int i = 0; name && i < sheet.slice_count; i++) {
        const LtSlice *key = &sheet.slices[i];
        if (key->frame <= frame && (!latest || key->frame > latest->frame) && lt_text_equal(key->name, name)) {
            latest = key;
        }
    }
    return latest;
}

/* Where the trimmed pixels start on one axis, measured from the pivot. */
static float start_of(float offset, float length, float size, float pivot, bool has_pivot, bool flip) {
    const float start = offset - pivot * size;
    if (!flip) return start;
    return (has_pivot ? 0 : size) - start - length;
}

/* Where and how one frame is drawn. */
typedef struct Placing {
    const LtFrame *frame;
    Texture2D texture;
    LtFrameStyle style;
    Vector2 position, start;
    float cosine, sine; /* times the scale */
} Placing;

/* The texel of a point of the upright frame. */
static Vector2 texel_of(const LtFrame *frame, Vector2 point) {
    const Rectangle at = frame->source;
    if (frame->rotated) return (Vector2){at.x + at.height - point.y, at.y + point.x};
    return (Vector2){at.x + point.x, at.y + point.y};
}

static void put_vertex(const Placing *placing, Vector2 point) {
    const LtFrameStyle *style = &placing->style;
    const Rectangle source = placing->frame->source;
    const Vector2 texel = texel_of(placing->frame, point);
    const float x = placing->start.x + (style->flip_x ? source.width - point.x : point.x) - style->origin.x;
    const float y = placing->start.y + (style->flip_y ? source.height - point.y : point.y) - style->origin.y;
    rlTexCoord2f(texel.x / (float)placing->texture.width, texel.y / (float)placing->texture.height);
    rlVertex2f(placing->position.x + x * placing->cosine - y * placing->sine,
               placing->position.y + x * placing->sine + y * placing->cosine);
}

/* raylib draws only what goes anticlockwise on the screen, and a flip reverses that. */
static void put_quad(const Placing *placing, const Vector2 corners[4]) {
    const Vector2 first_side = {corners[1].x - corners[0].x, corners[1].y - corners[0].y};
    const Vector2 diagonal = {corners[2].x - corners[0].x, corners[2].y - corners[0].y};
    const bool is_clockwise = first_side.x * diagonal.y > first_side.y * diagonal.x;
    const bool is_mirrored = placing->style.flip_x != placing->style.flip_y;
    for (int i = 0; i < 4; i++) put_vertex(placing, corners[is_clockwise != is_mirrored ? 3 - i : i]);
}

/* DrawTexturePro cannot turn a region back apart from the sprite's own rotation, so this makes the quads itself. A
 * triangle is a quad with one corner twice, so that all frames of a texture stay in one batch. */
void lt_sheet_draw(LtSheet sheet, int frame, Vector2 position, const LtFrameStyle *style, Color tint) {
    if (sheet.frame_count <= 0) return;
    const int remainder = frame % sheet.frame_count;
    const LtFrame *drawn = &sheet.frames[remainder < 0 ? remainder + sheet.frame_count : remainder];
    const Texture2D texture = drawn->page == 0 ? sheet.texture : sheet.pages[drawn->page];
    if (texture.id == 0) return;

    const LtFrameStyle how = style ? *style : (LtFrameStyle){0};
    const float scale = how.scale != 0 ? how.scale : 1;
    const Vector2 extent = {drawn->source.width, drawn->source.height};
    const Placing placing = {
        .frame = drawn,
        .texture = texture,
        .style = how,
        .position = position,
        .start = {start_of(drawn->offset.x, extent.x, drawn->size.x, drawn->pivot.x, drawn->has_pivot, how.flip_x),
                  start_of(drawn->offset.y, extent.y, drawn->size.y, drawn->pivot.y, drawn->has_pivot, how.flip_y)},
        .cosine = cosf(how.rotation * DEG2RAD) * scale,
        .sine = sinf(how.rotation * DEG2RAD) * scale,
    };

    rlSetTexture(texture.id);
    rlBegin(RL_QUADS);
    rlColor4ub(tint.r, tint.g, tint.b, tint.a);
    rlNormal3f(0, 0, 1);
    if (drawn->triangle_count == 0) put_quad(&placing, (Vector2[]){{0, 0}, {0, extent.y}, extent, {extent.x, 0}});
    for (size_t i = 0; i < (size_t)drawn->triangle_count; i++) {
        const Vector2 *corners = &drawn->triangles[3 * i];
        put_quad(&placing, (Vector2[]){corners[0], corners[1], corners[2], corners[2]});
    }
    rlEnd();
    rlSetTexture(0);
}
