#include "types/sheet/value.h"

bool lt_sheet_allocate(LtSheetValue *value) {
    LtSheet *sheet = &value->sheet;
    sheet->pages = value->pages = lt_arena_allocate(&value->arena, (size_t)sheet->page_count, sizeof(Texture2D));
    sheet->frames = value->frames = lt_arena_allocate(&value->arena, (size_t)sheet->frame_count, sizeof(LtFrame));
    sheet->clips = value->clips = lt_arena_allocate(&value->arena, (size_t)sheet->clip_count, sizeof(LtClip));
    sheet->slices = value->slices = lt_arena_allocate(&value->arena, (size_t)sheet->slice_count, sizeof(LtSlice));
    return value->pages && value->frames && value->clips && value->slices;
}

int *lt_sheet_start_clip(LtSheetValue *value, LtClip *clip, const char *name, int frame_count) {
    int *frames = lt_arena_allocate(&value->arena, (size_t)frame_count, sizeof *frames);
    *clip = (LtClip){lt_arena_duplicate_string(&value->arena, name), frames, frame_count, LT_DIRECTION_FORWARD,
                     LT_REPEAT_FOREVER};
    return clip->name ? frames : NULL;
}
