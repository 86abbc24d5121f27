/* Draws the list of assets. */
#include "game/inspector/inspector.h"

#include "base/text.h"
#include "types/linked.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { ROW_HEIGHT = 24, PREVIEW_SIDE = 160, NARROWEST_SINGLE_LINE = 560 };

static Texture2D picture_of(LtStore *store, const LtAssetInfo *info) {
    if (!info->value) return (Texture2D){0};
    const LtBuiltIn *built_in = lt_built_in_named(info->id->type);
    if (!built_in) built_in = lt_linked_named(store, info->id->type);
    return built_in && built_in->preview ? *built_in->preview(info->value) : (Texture2D){0};
}

static void draw_picture(Texture2D texture, Rectangle box) {
    const Rectangle whole = {0, 0, (float)texture.width, (float)texture.height};
    const float scale = fminf(box.width / whole.width, box.height / whole.height);
    const Vector2 size = {fmaxf(whole.width * scale, 1), fmaxf(whole.height * scale, 1)};
    DrawRectangleRec(box, (Color){52, 58, 74, 255});
    DrawTexturePro(texture, whole,
                   (Rectangle){box.x + (box.width - size.x) / 2, box.y + (box.height - size.y) / 2, size.x, size.y},
                   (Vector2){0}, 0, WHITE);
}

/* ---- A row ------------------------------------------------------------------------------------------------------- */

typedef struct Columns {
    Rectangle boxes[LT_COLUMN_COUNT];
} Columns;

/* In a narrow row, the name has a line to itself. */
static Columns columns_of(Rectangle row) {
    Columns columns;
    const bool is_narrow = row.width < NARROWEST_SINGLE_LINE;
    lt_cut_left(&row, ROW_HEIGHT + 6);
    columns.boxes[LT_COLUMN_NAME] =
        is_narrow ? lt_cut_top(&row, row.height / 2) : lt_cut_left(&row, roundf((row.width - 230) * 0.6F));
    if (!is_narrow) lt_cut_left(&row, LT_GAP);
    columns.boxes[LT_COLUMN_TYPE] = lt_cut_left(&row, 54);
    columns.boxes[LT_COLUMN_STATE] = lt_cut_left(&row, 50);
    columns.boxes[LT_COLUMN_MEMORY] = lt_cut_left(&row, 54);
    columns.boxes[LT_COLUMN_TIME] = lt_cut_left(&row, 62);
    lt_cut_left(&row, 2 * LT_GAP);
    columns.boxes[LT_COLUMN_HOLDERS] = row;
    return columns;
}

/* Draws the names of the holders that were last found, from `first` on, as far as they fit. Returns where it stopped.
 */
static size_t draw_holders(const LtInspector *inspector, size_t first, size_t count, Rectangle line, Color ink) {
    for (size_t i = first; i < count; i++) {
        const char *name = lt_holder_name(inspector->holders.items[i]);
        const float width = lt_label_width(name) + LT_GAP;
        if (i > first && width > line.width) return i;
        lt_label(lt_cut_left(&line, width), LT_ALIGN_PATH, ink, "%s%s", name, i + 1 < count ? "," : "");
    }
    return count;
}

static void draw_row(LtInspector *inspector, size_t number, Rectangle row) {
    const Color inks[] = {LT_INK_BAD, LT_INK_WARM, LT_INK_BUSY, LT_INK_GOOD, LT_INK_WARM, LT_INK_FAINT};
    const LtAssetInfo info = lt_store_asset_info(inspector->store, number);
    const LtStanding standing = lt_standing_of(&info);
    Columns columns = columns_of(row);
    Rectangle *boxes = columns.boxes;
    const Texture2D picture = picture_of(inspector->store, &info);
    if (picture.id != 0) draw_picture(picture, (Rectangle){row.x + 1, row.y + 1, ROW_HEIGHT - 2, ROW_HEIGHT - 2});

    lt_label(boxes[LT_COLUMN_NAME], LT_ALIGN_PATH, standing == LT_UNLOADED ? LT_INK_FAINT : LT_INK, "%s",
             info.id->name);
    lt_label(boxes[LT_COLUMN_TYPE], LT_ALIGN_LEFT, LT_INK_FAINT, "%s", info.id->type);
    lt_label(boxes[LT_COLUMN_STATE], LT_ALIGN_LEFT, inks[standing], "%s", lt_standing_names[standing]);
    if (info.value) {
        char size[LT_SIZE_TEXT];
        lt_label(boxes[LT_COLUMN_MEMORY], LT_ALIGN_RIGHT, LT_INK, "%s", lt_format_size(size, info.bytes));
        lt_label(boxes[LT_COLUMN_TIME], LT_ALIGN_RIGHT, LT_INK_FAINT, "%.1f ms", info.load_ms);
    }
    const size_t count = lt_inspector_find_holders(inspector, number);
    const Rectangle rest = lt_cut_right(&boxes[LT_COLUMN_HOLDERS], count > 1 ? 26 : 0);
    const size_t shown = draw_holders(inspector, 0, count, boxes[LT_COLUMN_HOLDERS], LT_INK_FAINT);
    if (shown < count) lt_label(rest, LT_ALIGN_RIGHT, LT_INK, "+%zu", count - shown);
}

/* ---- What a row has no room for ---------------------------------------------------------------------------------- */

/* The larger part of the list that is above the row, or below it. */
static Rectangle room_beside(Rectangle row, Rectangle list) {
    const Rectangle above = lt_cut_top(&list, row.y - list.y);
    lt_cut_top(&list, row.height);
    return above.height > list.height ? above : list;
}

static void draw_details(LtInspector *inspector, size_t number, Rectangle row, Rectangle list) {
    const LtAssetInfo info = lt_store_asset_info(inspector->store, number);
    Rectangle box = room_beside(row, list);
    DrawRectangleRec(box, BLACK);
    box = (Rectangle){box.x + 4, box.y + 4, box.width - 8, box.height - 8};
    lt_label(lt_cut_top(&box, LT_LINE_HEIGHT), LT_ALIGN_PATH, LT_INK, "%s", info.id->name);

    const Texture2D picture = picture_of(inspector->store, &info);
    if (picture.id != 0) {
        const float side = fminf(fminf(box.width / 2, box.height - LT_LINE_HEIGHT), PREVIEW_SIDE);
        Rectangle column = lt_cut_left(&box, side);
        lt_cut_left(&box, LT_GAP);
        draw_picture(picture, lt_cut_top(&column, side));
        lt_label(lt_cut_top(&column, LT_LINE_HEIGHT), LT_ALIGN_LEFT, LT_INK, "%d x %d", picture.width, picture.height);
    }
    const size_t count = lt_inspector_find_holders(inspector, number);
    lt_label(lt_cut_top(&box, LT_LINE_HEIGHT), LT_ALIGN_LEFT, LT_INK_FAINT, "held by %zu", count);
    size_t shown = 0;
    while (shown < count && box.height >= 2 * LT_LINE_HEIGHT)
        shown = draw_holders(inspector, shown, count, lt_cut_top(&box, LT_LINE_HEIGHT), LT_INK);
    if (shown < count) lt_label(box, LT_ALIGN_LEFT, LT_INK_FAINT, "and %zu more", count - shown);
}

/* ---- The list ---------------------------------------------------------------------------------------------------- */

static void draw_titles(LtInspector *inspector, Rectangle row) {
    static const char *const titles[LT_COLUMN_COUNT] = {"state", "name", "type", "memory", "load time", "held by"};
    const Columns columns = columns_of(row);
    for (LtColumn column = 0; column < LT_COLUMN_COUNT; column++) {
        if (lt_inspector_is_clicked(inspector, columns.boxes[column])) {
            inspector->is_reversed = column == inspector->sorted_by && !inspector->is_reversed;
            inspector->sorted_by = column;
            lt_inspector_start_over(inspector);
        }
        const LtAlign align = column == LT_COLUMN_MEMORY || column == LT_COLUMN_TIME ? LT_ALIGN_RIGHT : LT_ALIGN_LEFT;
        if (column == inspector->sorted_by) {
            lt_label(columns.boxes[column], align, LT_INK_BUSY, "%s %c", titles[column],
                     inspector->is_reversed ? '^' : 'v');
        } else {
            lt_label(columns.boxes[column], align, LT_INK_FAINT, "%s", titles[column]);
        }
    }
}

static void scroll(LtInspector *inspector, int page, Rectangle track) {
    const int count = (int)inspector->rows.count;
    int first = inspector->first_row - (int)roundf(3 * inspector->input.wheel) + page * inspector->input.pages;
    if (lt_inspector_drag(inspector, track))
        first = (int)((inspector->mouse.y - track.y) / fmaxf(track.height, 1) * (float)count) - page / 2;
    inspector->first_row = LT_MAX(LT_MIN(first, count - page), 0);
    if (count <= page) return;

    const float height = fmaxf(track.height * (float)page / (float)count, 12);
    const float y = (track.height - height) * (float)inspector->first_row / (float)(count - page);
    DrawRectangleRec((Rectangle){track.x + 6, track.y, 4, track.height}, LT_PANEL);
    DrawRectangleRec((Rectangle){track.x + 6, track.y + y, 4, height}, LT_INK_FAINT);
}

void lt_inspector_draw_assets(LtInspector *inspector, Rectangle area) {
    Rectangle track = lt_cut_right(&area, 12);
    draw_titles(inspector, lt_cut_top(&area, ROW_HEIGHT));
    lt_cut_top(&track, ROW_HEIGHT);
    const int page = (int)(area.height / ROW_HEIGHT);
    scroll(inspector, page, track);

    const Rectangle list = area;
    const LtAssetRow *pointed_at = NULL;
    Rectangle pointed_row = {0};
    const size_t end = LT_MIN((size_t)(inspector->first_row + page), inspector->rows.count);
    for (size_t i = (size_t)inspector->first_row; i < end; i++) {
        const Rectangle row = lt_cut_top(&area, ROW_HEIGHT);
        if (i % 2 == 0) DrawRectangleRec(row, LT_PANEL);
        if (CheckCollisionPointRec(inspector->mouse, (Rectangle){row.x, row.y, ROW_HEIGHT + 6, ROW_HEIGHT}) ||
            CheckCollisionPointRec(inspector->mouse, columns_of(row).boxes[LT_COLUMN_HOLDERS])) {
            pointed_at = &inspector->rows.items[i];
            pointed_row = row;
            DrawRectangleRec(row, Fade(LT_INK_BUSY, 0.2F));
        }
        draw_row(inspector, inspector->rows.items[i].number, row);
    }
    if (pointed_at) draw_details(inspector, pointed_at->number, pointed_row, list);
}
