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

/* The texel of a point of the upright frame, whose coordinates run from 0 to 1. */
static Vector2 texel_of(const LtFrame *frame, float across, float down) {
    const Rectangle at = frame->source;
    if (frame->rotated) return (Vector2){at.x + (1 - down) * at.height, at.y + across * at.width};
    return (Vector2){at.x + across * at.width, at.y + down * at.height};
}

/* DrawTexturePro cannot turn a region back apart from the sprite's own rotation, so this makes the quad itself. */
void lt_sheet_draw(LtSheet sheet, int frame, Vector2 position, const LtFrameStyle *style, Color tint) {
    static const Vector2 corners[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    if (sheet.frame_count <= 0) return;
    const int remainder = frame % sheet.frame_count;
    const LtFrame *drawn = &sheet.frames[remainder < 0 ? remainder + sheet.frame_count : remainder];
    const Texture2D texture = drawn->page == 0 ? sheet.texture : sheet.pages[drawn->page];
    if (texture.id == 0) return;

    const LtFrameStyle how = style ? *style : (LtFrameStyle){0};
    const float scale = how.scale != 0 ? how.scale : 1;
    const float cosine = cosf(how.rotation * DEG2RAD) * scale;
    const float sine = sinf(how.rotation * DEG2RAD) * scale;
    const Vector2 extent = {drawn->source.width, drawn->source.height};
    const Vector2 start = {
        start_of(drawn->offset.x, extent.x, drawn->size.x, drawn->pivot.x, drawn->has_pivot, how.flip_x),
        start_of(drawn->offset.y, extent.y, drawn->size.y, drawn->pivot.y, drawn->has_pivot, how.flip_y)};

    rlSetTexture(texture.id);
    rlBegin(RL_QUADS);
    rlColor4ub(tint.r, tint.g, tint.b, tint.a);
    rlNormal3f(0, 0, 1);
    for (int i = 0; i < 4; i++) {
        const Vector2 corner = corners[i];
        const Vector2 texel =
            texel_of(drawn, how.flip_x ? 1 - corner.x : corner.x, how.flip_y ? 1 - corner.y : corner.y);
        const float x = start.x + corner.x * extent.x - how.origin.x;
        const float y = start.y + corner.y * extent.y - how.origin.y;
        rlTexCoord2f(texel.x / (float)texture.width, texel.y / (float)texture.height);
        rlVertex2f(position.x + x * cosine - y * sine, position.y + x * sine + y * cosine);
    }
    rlEnd();
    rlSetTexture(0);
}
