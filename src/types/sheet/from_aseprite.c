/* A sheet from an Aseprite file: each frame whole, as the editor would export it. */
#include "types/loading.h"
#include "types/pixels/parse/aseprite_draw.h"
#include "types/sheet/value.h"
#include "types/sheet/work.h"

static Rectangle rectangle_of(LtAseBox box) {
    return (Rectangle){(float)box.x, (float)box.y, (float)box.width, (float)box.height};
}

static bool copy_slices(LtSheetValue *value, const LtAseprite *sprite) {
    for (size_t i = 0; i < sprite->slice_keys.count; i++) {
        const LtAseSliceKey *key = &sprite->slice_keys.items[i];
        value->slices[i] =
            (LtSlice){lt_arena_duplicate_string(&value->arena, key->name), key->frame, rectangle_of(key->bounds),
                      rectangle_of(key->center), (Vector2){(float)key->pivot_x, (float)key->pivot_y}};
        if (!value->slices[i].name) return false;
    }
    return true;
}

static LtStatus copy_tags(LtLoad *load, const LtAseprite *sprite) {
    LtSheetValue *value = lt_load_value(load);
    for (size_t i = 0; i < sprite->tags.count; i++) {
        const LtAseTag *tag = &sprite->tags.items[i];
        LtClip *clip = &value->clips[i];
        int *frames = NULL;
        LT_TRY(lt_sheet_start_clip(load, clip, tag->name, tag->count, &frames));
        for (int step = 0; step < tag->count; step++) frames[step] = tag->first + step;
        clip->direction = (LtDirection)(LT_DIRECTION_FORWARD + tag->direction);
        if (tag->repeats > 0) clip->repeats = tag->repeats;
    }
    return LT_OK;
}

static LtStatus draw_frames(LtLoad *load) {
    LtSheetWork *work = lt_load_work(load);
    while (work->frames_done < work->aseprite.frames.count) {
        LtError error;
        LT_TRY(
            lt_pass_on(load, NULL, lt_aseprite_draw(&work->aseprite, work->frames_done, work->canvas, &error), &error));
        lt_own_pages_put(&work->pages, work->frames_done++, work->canvas);
        if (lt_load_should_yield(load)) return LT_PENDING;
    }
    return lt_own_pages_refine(load, &work->pages);
}

LtStatus lt_sheet_decode_aseprite(LtLoad *load, LtBytes file) {
    LtSheetWork *work = lt_load_work(load);
    LtSheetValue *value = lt_load_value(load);
    LtAseprite *sprite = &work->aseprite;
    LtError error;
    const LtStatus status = lt_aseprite_parse(file, lt_allocator_of(load), lt_limits_of(load), sprite, &error);
    LT_TRY(lt_pass_on(load, NULL, status, &error));
    for (size_t i = 0; i < sprite->flaws.count; i++) lt_load_warn(load, "%s", sprite->flaws.items[i]);
    if (sprite->unknown_chunk_offset != 0) {
        lt_load_warn(load, "chunks of the type 0x%04X, as at byte %zu, are newer than this Lantern and are left out",
                     sprite->unknown_chunk_type, sprite->unknown_chunk_offset);
    }

    value->sheet = (LtSheet){.frame_count = (int)sprite->frames.count,
                             .clip_count = (int)sprite->tags.count,
                             .slice_count = (int)sprite->slice_keys.count};
    if (!lt_sheet_allocate(value) || !copy_slices(value, sprite)) return lt_fail_for_memory(load);
    LT_TRY(copy_tags(load, sprite));
    for (size_t i = 0; i < sprite->frames.count; i++) {
        value->frames[i] = (LtFrame){.name = "",
                                     .size = {(float)sprite->width, (float)sprite->height},
                                     .duration = (float)sprite->frames.items[i].duration_ms / 1000};
    }
    LT_TRY(lt_own_pages_start(load, &work->pages, &work->scratch));
    work->canvas = lt_arena_allocate(&work->scratch, sprite->width * sprite->height, 4);
    work->make_frames = draw_frames;
    return work->canvas ? LT_OK : lt_fail_for_memory(load);
}
