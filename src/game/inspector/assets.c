/* The list of assets: which are in it, and its rows. */
#include "game/inspector/inspector.h"

#include "base/text.h"
#include "types/linked.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROW_HEIGHT = 24, MOST_HOLDERS = 8, HOLDERS_TEXT_SIZE = 256, PREVIEW_SIDE = 192 };

typedef enum Standing { FAILED, MISSED, LOADING, HELD, WARM, UNLOADED } Standing;

static const char *const standing_names[] = {"failed", "missed", "loading", "held", "warm", "unloaded"};

static Standing standing_of(const LtAssetInfo *info) {
    if (*info->error) return FAILED;
    if (info->missed) return MISSED;
    if (info->state == LT_STATE_LOADING) return LOADING;
    if (info->state == LT_STATE_HELD) return HELD;
    return info->state == LT_STATE_WARM ? WARM : UNLOADED;
}

static const char *describe_holders(const LtStore *store, size_t number, char text[HOLDERS_TEXT_SIZE]) {
    LtHolder holders[MOST_HOLDERS];
    const size_t count = lt_store_asset_holders(store, number, holders, MOST_HOLDERS);
    text[0] = '\0';
    for (size_t i = 0, used = 0; i < count && used < HOLDERS_TEXT_SIZE; i++) {
        const char *name = holders[i].scope ? lt_scope_name(holders[i].scope) : holders[i].asset->name;
        used += (size_t)snprintf(text + used, HOLDERS_TEXT_SIZE - used, "%s%s", i > 0 ? ", " : "", name);
    }
    return text;
}

static bool contains(const char *text, const char *word, size_t length) {
    for (; *text; text++) {
        size_t same = 0;
        while (same < length && lt_ascii_lower(text[same]) == lt_ascii_lower(word[same])) same++;
        if (same == length) return true;
    }
    return length == 0;
}

static bool passes_filter(const LtInspector *inspector, size_t number, const LtAssetInfo *info) {
    char holders[HOLDERS_TEXT_SIZE];
    for (const char *word = inspector->filter; *word; word += strspn(word, " ")) {
        const size_t length = strcspn(word, " ");
        if (!contains(info->id->name, word, length) && !contains(info->id->type, word, length) &&
            !contains(standing_names[standing_of(info)], word, length) &&
            !contains(describe_holders(inspector->store, number, holders), word, length)) {
            return false;
        }
        word += length;
    }
    return true;
}

static int compare_rows(const void *left, const void *right) {
    const LtAssetRow *a = left;
    const LtAssetRow *b = right;
    if (a->rank != b->rank) return a->rank - b->rank;
    if (a->bytes != b->bytes) return a->bytes > b->bytes ? -1 : 1;
    return a->number < b->number ? -1 : 1;
}

static void sort(LtAssetRows *rows) {
    if (rows->count > 0) qsort(rows->items, rows->count, sizeof *rows->items, compare_rows);
}

void lt_inspector_gather(LtInspector *inspector) {
    const LtAllocator *allocator = &lt_store_desc(inspector->store)->allocator;
    const size_t count = lt_store_asset_count(inspector->store);
    inspector->rows.count = inspector->troubles.count = 0;
    if (!LT_RESERVE(allocator, &inspector->rows, count) || !LT_RESERVE(allocator, &inspector->troubles, count)) return;

    for (size_t number = 0; number < count; number++) {
        const LtAssetInfo info = lt_store_asset_info(inspector->store, number);
        const LtAssetRow row = {number, info.bytes, (int)standing_of(&info)};
        if (row.rank <= MISSED) inspector->troubles.items[inspector->troubles.count++] = row;
        if (passes_filter(inspector, number, &info)) inspector->rows.items[inspector->rows.count++] = row;
    }
    sort(&inspector->rows);
    sort(&inspector->troubles);
}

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

typedef struct Columns {
    Rectangle picture, name, type, state, memory, time, holders;
} Columns;

static Columns columns_of(Rectangle row) {
    Columns columns;
    columns.picture = lt_cut_left(&row, ROW_HEIGHT + 6);
    columns.holders = lt_cut_right(&row, roundf(row.width * 0.22F));
    lt_cut_right(&row, 2 * LT_GAP);
    columns.time = lt_cut_right(&row, 54);
    columns.memory = lt_cut_right(&row, 54);
    columns.state = lt_cut_right(&row, 50);
    columns.type = lt_cut_right(&row, 54);
    lt_cut_right(&row, LT_GAP);
    columns.name = row;
    return columns;
}

static void draw_row(const LtInspector *inspector, size_t number, Rectangle row) {
    const Color inks[] = {LT_INK_BAD, LT_INK_WARM, LT_INK_BUSY, LT_INK_GOOD, LT_INK_WARM, LT_INK_FAINT};
    const LtAssetInfo info = lt_store_asset_info(inspector->store, number);
    const Standing standing = standing_of(&info);
    const Columns columns = columns_of(row);
    const Texture2D picture = picture_of(inspector->store, &info);
    if (picture.id != 0) draw_picture(picture, (Rectangle){row.x + 1, row.y + 1, ROW_HEIGHT - 2, ROW_HEIGHT - 2});

    char text[HOLDERS_TEXT_SIZE];
    lt_label(columns.name, LT_ALIGN_PATH, standing == UNLOADED ? LT_INK_FAINT : LT_INK, "%s", info.id->name);
    lt_label(columns.type, LT_ALIGN_LEFT, LT_INK_FAINT, "%s", info.id->type);
    lt_label(columns.state, LT_ALIGN_LEFT, inks[standing], "%s", standing_names[standing]);
    if (info.value) {
        lt_label(columns.memory, LT_ALIGN_RIGHT, LT_INK, "%s", lt_format_size(text, info.bytes));
        lt_label(columns.time, LT_ALIGN_RIGHT, LT_INK_FAINT, "%.1f ms", info.load_ms);
    }
    lt_label(columns.holders, LT_ALIGN_LEFT, LT_INK_FAINT, "%s", describe_holders(inspector->store, number, text));
}

static void draw_titles(Rectangle row) {
    const Columns columns = columns_of(row);
    lt_label(columns.name, LT_ALIGN_LEFT, LT_INK_FAINT, "name");
    lt_label(columns.type, LT_ALIGN_LEFT, LT_INK_FAINT, "type");
    lt_label(columns.state, LT_ALIGN_LEFT, LT_INK_FAINT, "state");
    lt_label(columns.memory, LT_ALIGN_RIGHT, LT_INK_FAINT, "memory");
    lt_label(columns.time, LT_ALIGN_RIGHT, LT_INK_FAINT, "load time");
    lt_label(columns.holders, LT_ALIGN_LEFT, LT_INK_FAINT, "held by");
}

static void scroll(LtInspector *inspector, int page, Rectangle track) {
    const int count = (int)inspector->rows.count;
    int first = inspector->first_row - (int)roundf(3 * GetMouseWheelMove());
    if (IsKeyPressed(KEY_PAGE_DOWN) || IsKeyPressedRepeat(KEY_PAGE_DOWN)) first += page;
    if (IsKeyPressed(KEY_PAGE_UP) || IsKeyPressedRepeat(KEY_PAGE_UP)) first -= page;
    if (IsMouseButtonDown(MOUSE_BUTTON_LEFT) && CheckCollisionPointRec(inspector->mouse, track)) {
        first = (int)((inspector->mouse.y - track.y) / track.height * (float)count) - page / 2;
    }
    inspector->first_row = LT_MAX(LT_MIN(first, count - page), 0);
    if (count <= page) return;

    const float height = fmaxf(track.height * (float)page / (float)count, 12);
    const float y = (track.height - height) * (float)inspector->first_row / (float)(count - page);
    DrawRectangleRec((Rectangle){track.x + 6, track.y, 4, track.height}, LT_PANEL);
    DrawRectangleRec((Rectangle){track.x + 6, track.y + y, 4, height}, LT_INK_FAINT);
}

static void draw_preview(const LtInspector *inspector, size_t number, Rectangle list) {
    const LtAssetInfo info = lt_store_asset_info(inspector->store, number);
    const Texture2D picture = picture_of(inspector->store, &info);
    if (picture.id == 0) return;
    const float y = fminf(inspector->mouse.y, list.y + list.height - PREVIEW_SIDE - LT_LINE_HEIGHT);
    Rectangle box = {list.x + ROW_HEIGHT + 4, y, PREVIEW_SIDE, PREVIEW_SIDE + LT_LINE_HEIGHT};
    DrawRectangleRec(box, BLACK);
    lt_label(lt_cut_bottom(&box, LT_LINE_HEIGHT), LT_ALIGN_LEFT, LT_INK, " %d x %d", picture.width, picture.height);
    draw_picture(picture, box);
}

void lt_inspector_draw_assets(LtInspector *inspector, Rectangle area) {
    Rectangle track = lt_cut_right(&area, 12);
    draw_titles(lt_cut_top(&area, LT_LINE_HEIGHT + 4));
    lt_cut_top(&track, LT_LINE_HEIGHT + 4);
    const int page = (int)(area.height / ROW_HEIGHT);
    scroll(inspector, page, track);

    const Rectangle list = area;
    const LtAssetRow *pointed_at = NULL;
    const size_t end = LT_MIN((size_t)(inspector->first_row + page), inspector->rows.count);
    for (size_t i = (size_t)inspector->first_row; i < end; i++) {
        const Rectangle row = lt_cut_top(&area, ROW_HEIGHT);
        if (i % 2 == 0) DrawRectangleRec(row, LT_PANEL);
        draw_row(inspector, inspector->rows.items[i].number, row);
        if (CheckCollisionPointRec(inspector->mouse, columns_of(row).picture)) pointed_at = &inspector->rows.items[i];
    }
    if (pointed_at) draw_preview(inspector, pointed_at->number, list);
}
