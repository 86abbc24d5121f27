#include "types/tool.h"

#include "base/unicode.h"
#include "types/gl/tool/frame_tool.h"
#include "types/loading.h"
#include "types/pixels/parse/png.h"
#include "types/sheet/tool/multipack.h"
#include "types/sheet/value.h"
#include "types/sheet/work.h"
#include "vfs/vfs.h"

static void write_frame(LtJson *json, const LtFrame *frame) {
    lt_json_begin_object(json, NULL);
    lt_frame_describe(json, frame);
    lt_json_end(json);
}

static void write_clip(LtJson *json, const LtClip *clip) {
    static const char *const directions[] = {"", "forward", "reverse", "pingpong", "pingpong_reverse"};
    lt_json_begin_object(json, NULL);
    lt_json_string(json, "name", clip->name);
    lt_json_string(json, "direction", directions[clip->direction]);
    if (clip->repeats != LT_REPEAT_FOREVER) lt_json_integer(json, "repeats", clip->repeats);
    lt_json_begin_array(json, "frames");
    for (int i = 0; i < clip->frame_count; i++) lt_json_integer(json, NULL, clip->frames[i]);
    lt_json_end(json);
    lt_json_end(json);
}

static void write_slice(LtJson *json, const LtSlice *slice) {
    lt_json_begin_object(json, NULL);
    lt_json_string(json, "name", slice->name);
    lt_json_integer(json, "frame", slice->frame);
    lt_rectangle_describe(json, slice->bounds);
    lt_center_describe(json, slice->center);
    if (slice->pivot.x != 0 || slice->pivot.y != 0) lt_pair_describe(json, "pivot", slice->pivot);
    lt_json_end(json);
}

static LtStatus describe(LtLoad *load, LtJson *json) {
    const LtSheetValue *value = lt_load_value(load);
    const LtSheet *sheet = &value->sheet;
    lt_json_begin_array(json, "textures");
    for (int i = 0; i < sheet->page_count; i++) {
        lt_json_string(json, NULL,
                       (value->owns_pages ? lt_load_id(load) : lt_load_dependency_id(load, (size_t)i))->name);
    }
    lt_json_end(json);
    lt_json_begin_array(json, "frames");
    for (int i = 0; i < sheet->frame_count; i++) write_frame(json, &sheet->frames[i]);
    lt_json_end(json);
    lt_json_begin_array(json, "clips");
    for (int i = 0; i < sheet->clip_count; i++) write_clip(json, &sheet->clips[i]);
    lt_json_end(json);
    lt_json_begin_array(json, "slices");
    for (int i = 0; i < sheet->slice_count; i++) write_slice(json, &sheet->slices[i]);
    lt_json_end(json);
    return LT_OK;
}

static LtStatus write_first_page(LtLoad *load, LtBuffer *file) {
    const LtPage *page = ((const LtSheetWork *)lt_load_work(load))->pages.layout.pages;
    if (!page) {
        return lt_load_fail(load, LT_UNSUPPORTED,
                            "this sheet has no pixels of its own; give --out one of its textures");
    }
    LtError error;
    return lt_pass_on(load, NULL, lt_png_write(page->pixels, page->width, page->height, true, file, &error), &error);
}

static int pack_version(LtVfs *vfs, const char *path) {
    LtBuffer file = {.allocator = vfs->allocator}, converted = {.allocator = vfs->allocator};
    LtBytes text;
    LtError error;
    const bool is_new = lt_vfs_read_whole(vfs, path, &file, &error) == LT_OK && file.size > 0 &&
                        (lt_sniff(lt_buffer_bytes(&file)) == LT_FORMAT_ASEPRITE ||
                         (lt_utf8_from_file(lt_buffer_bytes(&file), &converted, &text, &error) == LT_OK &&
                          lt_frame_list_is_in(text, vfs->allocator)));
    lt_buffer_free(&converted);
    lt_buffer_free(&file);
    return is_new ? 2 : 1;
}

const LtTypeTool lt_sheet_tool = {.type = &lt_sheet_type,
                                  .describe = describe,
                                  .write = write_first_page,
                                  .find_twin = lt_multipack_find_first,
                                  .uses_other_files = true,
                                  .pack_version = pack_version};
