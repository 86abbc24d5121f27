#include "types/sheet/value.h"

#include "base/text.h"
#include "types/loading.h"

#include <stdio.h>
#include <string.h>

enum { MOST_CLIP_FRAMES_PER_FRAME = 64 };

bool lt_sheet_allocate(LtSheetValue *value) {
    LtSheet *sheet = &value->sheet;
    sheet->pages = value->pages = lt_arena_allocate(&value->arena, (size_t)sheet->page_count, sizeof(Texture2D));
    sheet->frames = value->frames = lt_arena_allocate(&value->arena, (size_t)sheet->frame_count, sizeof(LtFrame));
    sheet->clips = value->clips = lt_arena_allocate(&value->arena, (size_t)sheet->clip_count, sizeof(LtClip));
    sheet->slices = value->slices = lt_arena_allocate(&value->arena, (size_t)sheet->slice_count, sizeof(LtSlice));
    return value->pages && value->frames && value->clips && value->slices;
}

LtStatus lt_sheet_start_clip(LtLoad *load, LtClip *clip, const char *name, int frame_count, int **frames) {
    LtSheetValue *value = lt_load_value(load);
    value->clip_frames += (size_t)frame_count;
    if (value->clip_frames / MOST_CLIP_FRAMES_PER_FRAME > lt_limits_of(load)->frames) {
        lt_load_fail(load, LT_TOO_LARGE, "the clips have too many frames in all; raise limits.frames");
        return LT_TOO_LARGE;
    }
    *frames = lt_arena_allocate(&value->arena, (size_t)frame_count, sizeof **frames);
    *clip = (LtClip){lt_arena_duplicate_string(&value->arena, name), *frames, frame_count, LT_DIRECTION_FORWARD,
                     LT_REPEAT_FOREVER};
    return *frames && clip->name ? LT_OK : lt_fail_for_memory(load);
}

static bool is_nine_patch(Rectangle center) {
    return center.width > 0 && center.height > 0;
}

/* NULL if there is none, or more than one. */
static const char *only_nine_patch(LtSheet sheet) {
    const char *name = NULL;
    for (const LtSlice *key = sheet.slices; key < sheet.slices + sheet.slice_count; key++) {
        if (!is_nine_patch(key->center)) continue;
        if (name && !lt_text_equal(name, key->name)) return NULL;
        name = key->name;
    }
    return name;
}

void lt_sheet_share_nine_patch(LtSheetValue *value) {
    const LtSheet sheet = value->sheet;
    const char *name = only_nine_patch(sheet);
    /* A slice's keys are in the order of their frames, and each holds until the next. */
    int end = sheet.frame_count;
    for (int i = sheet.slice_count - 1; name && i >= 0; i--) {
        const LtSlice *key = &sheet.slices[i];
        if (!lt_text_equal(key->name, name)) continue;
        const Rectangle center = {key->bounds.x + key->center.x, key->bounds.y + key->center.y, key->center.width,
                                  key->center.height};
        for (; end > LT_MAX(key->frame, 0); end--) {
            if (is_nine_patch(center)) value->frames[end - 1].center = center;
        }
    }
}

void lt_sheet_stem(const LtLoad *load, char stem[LT_NAME_SIZE]) {
    const char *file_name = lt_path_file_name(lt_load_path(load));
    const char *dot = strrchr(file_name, '.');
    snprintf(stem, LT_NAME_SIZE, "%.*s", dot ? (int)(dot - file_name) : LT_NAME_SIZE - 1, file_name);
}
