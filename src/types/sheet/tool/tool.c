#include "types/tool.h"

#include "types/sheet/tool/multipack.h"

#include <lantern/sheet.h>

static void write_rectangle(LtJson *json, Rectangle rectangle) {
    lt_json_number(json, "x", rectangle.x);
    lt_json_number(json, "y", rectangle.y);
    lt_json_number(json, "w", rectangle.width);
    lt_json_number(json, "h", rectangle.height);
}

static void write_pair(LtJson *json, const char *key, Vector2 pair) {
    lt_json_begin_array(json, key);
    lt_json_number(json, NULL, pair.x);
    lt_json_number(json, NULL, pair.y);
    lt_json_end(json);
}

static void write_frame(LtJson *json, const LtFrame *frame) {
    lt_json_begin_object(json, NULL);
    write_rectangle(json, frame->source);
    lt_json_number(json, "duration", frame->duration);
    if (frame->name[0]) lt_json_string(json, "name", frame->name);
    if (frame->page != 0) lt_json_integer(json, "page", frame->page);
    if (frame->rotated) lt_json_bool(json, "rotated", true);
    if (frame->size.x != frame->source.width || frame->size.y != frame->source.height) {
        write_pair(json, "offset", frame->offset);
        write_pair(json, "size", frame->size);
    }
    if (frame->triangle_count > 0) lt_json_integer(json, "triangles", frame->triangle_count);
    if (frame->has_pivot) write_pair(json, "pivot", frame->pivot);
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
    write_rectangle(json, slice->bounds);
    if (slice->center.width > 0 || slice->center.height > 0) {
        lt_json_begin_object(json, "center");
        write_rectangle(json, slice->center);
        lt_json_end(json);
    }
    if (slice->pivot.x != 0 || slice->pivot.y != 0) write_pair(json, "pivot", slice->pivot);
    lt_json_end(json);
}

static LtStatus describe(LtLoad *load, LtJson *json) {
    const LtSheet *sheet = lt_load_value(load);
    lt_json_begin_array(json, "textures");
    for (int i = 0; i < sheet->page_count; i++)
        lt_json_string(json, NULL, lt_load_dependency_id(load, (size_t)i)->name);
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

const LtTypeTool lt_sheet_tool = {
    .type = &lt_sheet_type, .describe = describe, .find_twin = lt_multipack_find_first, .uses_other_files = true};
