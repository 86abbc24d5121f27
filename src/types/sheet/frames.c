/* Finding, measuring and drawing a sheet's frames. */
#include <lantern/sheet.h>

#include "base/text.h"
#include "types/gl/frame_draw.h"

#include <limits.h>
#include <math.h>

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

static int wrap_around(LtSheet sheet, int frame) {
    const int remainder = frame % sheet.frame_count;
    return remainder < 0 ? remainder + sheet.frame_count : remainder;
}

static Texture2D texture_of(LtSheet sheet, const LtFrame *frame) {
    return frame->page == 0 ? sheet.texture : sheet.pages[frame->page];
}

void lt_sheet_draw(LtSheet sheet, int frame, Vector2 position, const LtFrameStyle *style, Color tint) {
    if (sheet.frame_count <= 0) return;
    const LtFrame *drawn = &sheet.frames[wrap_around(sheet, frame)];
    lt_frame_draw(texture_of(sheet, drawn), drawn, position, style, tint);
}

/* The slice as a frame of its own, trimmed to the pixels that the whole frame has. */
static LtFrame cut_out(const LtFrame *whole, const LtSlice *slice) {
    const Rectangle bounds = slice->bounds, source = whole->source;
    const float left = fmaxf(bounds.x - whole->offset.x, 0), top = fmaxf(bounds.y - whole->offset.y, 0);
    const float right = fminf(bounds.x + bounds.width - whole->offset.x, source.width);
    const float bottom = fminf(bounds.y + bounds.height - whole->offset.y, source.height);
    const Vector2 corner = lt_frame_texel(whole, (Vector2){left, whole->rotated ? bottom : top});
    return (LtFrame){
        .source = {corner.x, corner.y, right - left, bottom - top},
        .size = {bounds.width, bounds.height},
        .offset = {whole->offset.x + left - bounds.x, whole->offset.y + top - bounds.y},
        .pivot = {slice->pivot.x / bounds.width, slice->pivot.y / bounds.height},
        .rotated = whole->rotated,
        .has_pivot = slice->pivot.x != 0 || slice->pivot.y != 0,
        .center = slice->center,
    };
}

void lt_sheet_draw_slice(LtSheet sheet, const char *slice, int frame, Vector2 position, const LtFrameStyle *style,
                         Color tint) {
    if (sheet.frame_count <= 0) return;
    const LtFrame *whole = &sheet.frames[wrap_around(sheet, frame)];
    const LtSlice *key = lt_sheet_find_slice(sheet, slice, wrap_around(sheet, frame));
    if (!key || key->bounds.width <= 0 || key->bounds.height <= 0) return;
    const LtFrame part = cut_out(whole, key);
    lt_frame_draw(texture_of(sheet, whole), &part, position, style, tint);
}
