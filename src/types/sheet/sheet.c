#include "base/text.h"
#include "formats/json_reader.h"
#include "types/built_in.h"
#include "types/loading.h"
#include "types/sheet/from_json.h"
#include "types/sheet/parse/frame_table.h"
#include "types/sheet/parse/sheet_json.h"
#include "types/sheet/parse/toml_values.h"
#include "types/sheet/value.h"
#include "types/sheet/work.h"

#include <lantern/texture.h>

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
    lt_sheet_stem(load, name);
    int *run = NULL;
    LT_TRY(lt_sheet_start_clip(load, value->clips, name, table.count, &run));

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

/* Without its textures. */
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

/* A file that is cut too short to be told by its content is known by its name. */
static bool is_aseprite(const LtLoad *load, LtBytes file) {
    const LtFormat format = lt_sniff(file);
    const bool has_name = lt_word_index_caseless(LT_ASEPRITE_EXTENSIONS, lt_path_extension(lt_load_path(load))) >= 0;
    return format == LT_FORMAT_ASEPRITE || (format == LT_FORMAT_UNKNOWN && has_name);
}

static bool is_frame_list(LtBytes text) {
    const char *words = (const char *)text.data;
    return lt_toml_opens_table(words, "frames") && !lt_toml_opens_table(words, "FrameTable");
}

static LtStatus decode_file(LtLoad *load, LtArena *scratch) {
    LtBytes file;
    LT_TRY(lt_load_read(load, NULL, &file));
    if (is_aseprite(load, file)) return lt_sheet_decode_aseprite(load, file);
    LT_TRY(lt_as_source(load, LT_MEDIUM_SHEET, &file));
    if (lt_sniff_is_blank(file)) return lt_refuse(load, NULL, LT_FORMAT_EMPTY, LT_MEDIUM_SHEET);
    if (!is_json(load, file) && is_frame_list(file)) return lt_sheet_decode_frame_list(load, file);
    if (strchr(lt_load_id(load)->name, '?')) {
        return lt_load_fail(load, LT_BAD_NAME,
                            "this sheet has no options, since its textures are assets of their own; give those the "
                            "options in lantern.toml");
    }
    return is_json(load, file) ? lt_sheet_decode_json(load, file, scratch) : decode_table(load, file, scratch);
}

static LtStatus decode(LtLoad *load) {
    LtSheetValue *value = lt_load_value(load);
    LtSheetWork *work = lt_load_work(load);
    if (!work->make_frames) {
        value->arena.allocator = work->scratch.allocator = lt_allocator_of(load);
        LT_TRY(decode_file(load, &work->scratch));
        lt_sheet_share_nine_patch(value);
    }
    if (work->make_frames) {
        LT_TRY(work->make_frames(load));
    } else {
        lt_arena_free(&work->scratch);
    }
    return lt_load_set_bytes(load, bytes_of(value->sheet) + lt_own_pages_bytes(&work->pages));
}

static LtStatus finish(LtLoad *load) {
    LtSheetValue *value = lt_load_value(load);
    if (value->owns_pages) return lt_own_pages_upload(load, &((LtSheetWork *)lt_load_work(load))->pages);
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
    for (int i = 0; value->owns_pages && i < value->sheet.page_count; i++) {
        lt_pixels_unload(lt_load_store(load), value->pages[i]);
    }
    lt_arena_free(&value->arena);
}

static void discard(LtLoad *load) {
    LtSheetWork *work = lt_load_work(load);
    const LtSheet *sheet = lt_load_value(load);
    for (int i = 0; work->pixels && i < sheet->frame_count; i++) lt_pixels_free(&work->pixels[i]);
    lt_load_free(load, work->images);
    lt_aseprite_free(&work->aseprite);
    lt_own_pages_free(load, &work->pages);
    lt_arena_free(&work->scratch);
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
    .work_size = sizeof(LtSheetWork),
    .options = LT_SHEET_OPTIONS,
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
