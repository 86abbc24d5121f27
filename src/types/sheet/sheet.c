#include "base/text.h"
#include "formats/json_reader.h"
#include "types/built_in.h"
#include "types/loading.h"
#include "types/pixels/pixels.h"
#include "types/sheet/from_json.h"
#include "types/sheet/parse/frame_table.h"
#include "types/sheet/parse/sheet_json.h"
#include "types/sheet/value.h"

#include <lantern/texture.h>

#include <stdio.h>
#include <string.h>

/* A table gives a virtual path. One that leads nowhere is tried beside the table, as in a mod mounted elsewhere. */
static void need_table_texture(LtLoad *load, const char *written) {
    char from_top[LT_NAME_SIZE];
    char beside[LT_NAME_SIZE];
    LtError error;
    const bool is_there = lt_path_normalize(written, from_top, &error) == LT_OK && lt_load_exists(load, from_top);
    const bool is_beside = !is_there && lt_find_side_file(load, lt_load_path(load), written, beside);
    lt_load_need(load, &lt_texture_type, is_beside ? beside : written);
}

static LtStatus decode_table(LtLoad *load, LtBytes text, LtArena *scratch) {
    LtFrameTable table;
    LtError error;
    const LtStatus status = lt_frame_table_parse(text, lt_limits_of(load)->frames, scratch, &table, &error);
    LT_TRY(lt_pass_on(load, NULL, status, &error));
    if (table.slip.status != LT_OK)
        lt_load_warn(load, "%d:%d: %s", table.slip.line, table.slip.column, table.slip.cause);
    LtSheetValue *value = lt_load_value(load);
    value->sheet = (LtSheet){.page_count = table.texture[0] ? 1 : 0, .frame_count = table.count, .clip_count = 1};
    if (!lt_sheet_allocate(value)) return lt_fail_for_memory(load);

    char name[LT_NAME_SIZE];
    const char *file_name = lt_path_file_name(lt_load_path(load));
    const char *dot = strrchr(file_name, '.');
    snprintf(name, sizeof name, "%.*s", dot ? (int)(dot - file_name) : LT_NAME_SIZE - 1, file_name);
    int *run = lt_sheet_start_clip(value, value->clips, name, table.count);
    if (!run) return lt_fail_for_memory(load);

    const LtGrid grid = {table.x, table.y, table.w, table.h, table.columns, table.rows, table.spacing, table.by_column};
    for (int i = 0; i < table.count; i++) {
        run[i] = i;
        value->frames[i] = (LtFrame){.name = "",
                                     .source = lt_grid_cell(grid, table.first + i),
                                     .size = {table.w, table.h},
                                     .duration = table.durations[i]};
    }
    if (table.texture[0]) need_table_texture(load, table.texture);
    return LT_OK;
}

/* The textures are assets of their own, and count their own memory. */
static size_t bytes_of(LtSheet sheet) {
    size_t bytes = (size_t)sheet.page_count * sizeof(Texture2D);
    for (int i = 0; i < sheet.frame_count; i++) {
        const LtFrame *frame = &sheet.frames[i];
        bytes += sizeof *frame + LT_ALIGN(strlen(frame->name)) + (size_t)frame->triangle_count * 3 * sizeof(Vector2);
    }
    for (int i = 0; i < sheet.slice_count; i++) bytes += sizeof(LtSlice) + LT_ALIGN(strlen(sheet.slices[i].name));
    for (int i = 0; i < sheet.clip_count; i++) {
        const LtClip *clip = &sheet.clips[i];
        bytes += sizeof *clip + LT_ALIGN(strlen(clip->name)) + LT_ALIGN((size_t)clip->frame_count * sizeof(int));
    }
    return bytes;
}

/* The name counts only for text that is neither, so that the error comes from the parser that was meant. */
static bool is_json(const LtLoad *load, LtBytes text) {
    if (lt_json_starts_object(text)) return true;
    return lt_text_equal_caseless(lt_path_extension(lt_load_path(load)), "json") &&
           !strstr((const char *)text.data, "FrameTable");
}

static LtStatus decode(LtLoad *load) {
    LtSheetValue *value = lt_load_value(load);
    value->arena.allocator = lt_allocator_of(load);
    LtBytes text;
    LT_TRY(lt_read_source(load, NULL, LT_MEDIUM_SHEET, &text));
    if (lt_sniff_is_blank(text)) return lt_refuse(load, NULL, LT_FORMAT_EMPTY, LT_MEDIUM_SHEET);
    LtArena scratch = {.allocator = lt_allocator_of(load)};
    const LtStatus status =
        is_json(load, text) ? lt_sheet_decode_json(load, text, &scratch) : decode_table(load, text, &scratch);
    lt_arena_free(&scratch);
    if (status == LT_OK) lt_load_set_bytes(load, bytes_of(value->sheet));
    return status;
}

static LtStatus finish(LtLoad *load) {
    LtSheetValue *value = lt_load_value(load);
    if (value->sheet.page_count == 0) return LT_OK;
    for (int i = 0; i < value->sheet.page_count; i++) {
        value->pages[i] = *(const Texture2D *)lt_load_dependency(load, (size_t)i);
    }
    value->sheet.texture = value->pages[0];

    for (int i = 0; i < value->sheet.frame_count; i++) {
        const LtFrame *frame = &value->frames[i];
        const Rectangle at = frame->source;
        const Texture2D page = value->pages[frame->page];
        const float right = at.x + (frame->rotated ? at.height : at.width);
        const float bottom = at.y + (frame->rotated ? at.width : at.height);
        if (at.x >= 0 && at.y >= 0 && right <= (float)page.width && bottom <= (float)page.height) continue;
        return lt_load_fail(load, LT_BAD_DATA,
                            "frame %d, from (%.0f, %.0f) to (%.0f, %.0f), leaves the texture '%s', which is %d x %d; "
                            "correct the sheet, or export both again",
                            i, (double)at.x, (double)at.y, (double)right, (double)bottom,
                            lt_load_dependency_id(load, (size_t)frame->page)->name, page.width, page.height);
    }
    return LT_OK;
}

static void unload(LtLoad *load) {
    LtSheetValue *value = lt_load_value(load);
    if (!lt_load_id(load)) lt_pixels_unload(lt_load_store(load), value->sheet.texture);
    lt_arena_free(&value->arena);
}

static void discard(LtLoad *load) {
    if (lt_load_status(load) != LT_OK) unload(load);
}

enum { PLACEHOLDER_SIDE = 32 };

static const LtFrame placeholder_frame = {.name = "",
                                          .source = {0, 0, PLACEHOLDER_SIDE, PLACEHOLDER_SIDE},
                                          .size = {PLACEHOLDER_SIDE, PLACEHOLDER_SIDE},
                                          .duration = LT_DEFAULT_FRAME_SECONDS};

static void make_placeholder(LtLoad *load) {
    LtSheet *sheet = lt_load_value(load);
    *sheet = (LtSheet){.pages = &sheet->texture, .frames = &placeholder_frame, .page_count = 1, .frame_count = 1};
    sheet->texture = lt_upload_checker(load, false);
}

const LtType lt_sheet_type = {
    .name = "sheet",
    .value_size = sizeof(LtSheetValue),
    .placeholder = make_placeholder,
    .decode = decode,
    .finish = finish,
    .discard = discard,
    .unload = unload,
};

static const Texture *preview(const void *value) {
    return &((const LtSheet *)value)->texture;
}

const LtBuiltIn lt_sheet_built_in = {.type = &lt_sheet_type, .preview = preview};

static LtSheet sheet_of(const LtSheet *value) {
    return value ? *value : (LtSheet){.frames = &placeholder_frame, .frame_count = 1};
}

LtSheetId lt_sheet_id(LtStore *store, const char *name) {
    return (LtSheetId)lt_asset_id(store, lt_sheet_type.name, name);
}

LtSheet(lt_sheet)(LtScope *scope, LtSheetId id) {
    return sheet_of(lt_asset_value(scope, &lt_sheet_type, id));
}

LtSheet lt_load_sheet(LtScope *scope, const char *name) {
    return sheet_of(lt_load_asset(scope, &lt_sheet_type, name));
}
