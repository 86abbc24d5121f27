/* A sheet from numbered images, which a [frames] table names. */
#include "base/text.h"
#include "types/list.h"
#include "types/loading.h"
#include "types/sheet/value.h"
#include "types/sheet/work.h"

#include <stdlib.h>
#include <string.h>

/* Each one lists folders. */
enum { MOST_PATTERNS = 256 };

typedef LT_ARRAY(LtNumberedImage) Images;

/* ---- Finding the images ------------------------------------------------------------------------------------------ */

static LtStatus fail_for_frames(LtLoad *load) {
    return lt_load_fail(load, LT_TOO_LARGE, "there are more images than the limit of %zu frames; raise limits.frames",
                        lt_limits_of(load)->frames);
}

/* A pattern that ends in * also matches notes, and perhaps the table itself. */
static LtStatus add_matches(LtLoad *load, const LtListItem *written, Images *images) {
    char pattern[LT_NAME_SIZE], folder[LT_NAME_SIZE], stem[LT_NAME_SIZE];
    LtError error;
    if (lt_path_beside(lt_load_path(load), written->text, pattern, &error) != LT_OK) {
        return lt_load_fail(load, error.status, "%d:%d: %s", written->place.line, written->place.column, error.cause);
    }
    lt_glob_folder(pattern, folder);
    lt_sheet_stem(load, stem);

    LtArena *scratch = &((LtSheetWork *)lt_load_work(load))->scratch;
    const char *const *paths = NULL;
    size_t count = 0;
    const size_t count_before = images->count;
    LT_TRY(lt_load_list(load, pattern, &paths, &count));
    for (size_t i = 0; i < count; i++) {
        if (lt_text_ends_with(pattern, "*") &&
            lt_word_index_caseless(lt_texture_row.extensions, lt_path_extension(paths[i])) < 0) {
            continue;
        }
        if (images->count == lt_limits_of(load)->frames) return fail_for_frames(load);
        LtNumberedImage image;
        if (!lt_numbered_image_read(paths[i], folder, stem, scratch, &image) ||
            !LT_PUSH(scratch->allocator, images, image)) {
            return lt_fail_for_memory(load);
        }
    }
    if (images->count > count_before) return LT_OK;
    return lt_load_fail(load, LT_NOT_FOUND, "%d:%d: no image matches '%s'; a pattern starts from this file's folder",
                        written->place.line, written->place.column, pattern);
}

static LtStatus find_images(LtLoad *load, const LtFrameList *list, size_t *count) {
    if (list->pattern_count > MOST_PATTERNS) {
        return lt_load_fail(load, LT_TOO_LARGE, "'images' has over %d patterns; join some with *", MOST_PATTERNS);
    }
    Images images = {0};
    LtStatus status = LT_OK;
    for (size_t i = 0; i < list->pattern_count && status == LT_OK; i++) {
        status = add_matches(load, &list->patterns[i], &images);
    }
    ((LtSheetWork *)lt_load_work(load))->images = images.items;
    *count = lt_numbered_images_sort(images.items, images.count);
    return status;
}

/* ---- Clips ------------------------------------------------------------------------------------------------------- */

static size_t end_of_clip(const LtNumberedImage *images, size_t count, size_t first) {
    size_t end = first + 1;
    while (end < count && lt_text_equal(images[end].clip, images[first].clip)) end++;
    return end;
}

static LtStatus make_clips(LtLoad *load, const LtNumberedImage *images, size_t count) {
    LtSheetValue *value = lt_load_value(load);
    value->sheet = (LtSheet){.frame_count = (int)count};
    for (size_t first = 0; first < count; first = end_of_clip(images, count, first)) value->sheet.clip_count++;
    if (!lt_sheet_allocate(value)) return lt_fail_for_memory(load);

    LtClip *clip = value->clips;
    for (size_t first = 0; first < count; first += (size_t)clip++->frame_count) {
        const int length = (int)(end_of_clip(images, count, first) - first);
        int *frames = NULL;
        LT_TRY(lt_sheet_start_clip(load, clip, images[first].clip, length, &frames));
        for (int step = 0; step < length; step++) frames[step] = (int)first + step;
    }
    return LT_OK;
}

static int compare_with_clip(const void *name, const void *clip) {
    return strcmp(name, ((const LtClip *)clip)->name);
}

static void set_duration(LtLoad *load, const LtListItem *duration) {
    LtSheetValue *value = lt_load_value(load);
    const LtClip *clip =
        bsearch(duration->text, value->clips, (size_t)value->sheet.clip_count, sizeof *clip, compare_with_clip);
    for (int i = 0; clip && i < clip->frame_count; i++) value->frames[clip->frames[i]].duration = duration->seconds;
    if (clip) return;
    lt_load_warn(load, "%d:%d: no images make a clip '%.60s'; 'lantern show' lists the clips", duration->place.line,
                 duration->place.column, duration->text);
}

/* ---- Pixels ------------------------------------------------------------------------------------------------------ */

static LtStatus read_image(LtLoad *load, size_t number) {
    LtSheetWork *work = lt_load_work(load);
    LT_TRY(lt_pixels_load(load, work->images[number].path, LT_PIXELS_RGBA8, &work->pixels[number]));
    const Image image = work->pixels[number].image;
    ((LtSheetValue *)lt_load_value(load))->frames[number].size = (Vector2){(float)image.width, (float)image.height};
    work->pixel_count += (uint64_t)image.width * (uint64_t)image.height;
    if (work->pixel_count > lt_limits_of(load)->image_pixels) {
        return lt_load_fail(load, LT_TOO_LARGE,
                            "the images up to '%s' have more pixels in all than the limit of %zu; split the sheet, or "
                            "raise limits.image_pixels",
                            work->images[number].path, lt_limits_of(load)->image_pixels);
    }
    return lt_load_set_bytes(load, (size_t)LT_MIN(4 * work->pixel_count, SIZE_MAX));
}

static LtStatus copy_images(LtLoad *load) {
    LtSheetWork *work = lt_load_work(load);
    while (work->frames_done < (size_t)((const LtSheet *)lt_load_value(load))->frame_count) {
        LtPixels *pixels = &work->pixels[work->frames_done];
        lt_own_pages_put(&work->pages, work->frames_done++, pixels->image.data);
        lt_pixels_free(pixels);
        if (lt_load_should_yield(load)) return LT_PENDING;
    }
    return lt_own_pages_refine(load, &work->pages);
}

/* The pages can be laid out only when every image's size is known. */
static LtStatus read_images(LtLoad *load) {
    LtSheetWork *work = lt_load_work(load);
    while (work->frames_done < (size_t)((const LtSheet *)lt_load_value(load))->frame_count) {
        LT_TRY(read_image(load, work->frames_done++));
        if (lt_load_should_yield(load)) return LT_PENDING;
    }
    LT_TRY(lt_own_pages_start(load, &work->pages, &work->scratch));
    work->frames_done = 0;
    work->make_frames = copy_images;
    return copy_images(load);
}

LtStatus lt_sheet_decode_frame_list(LtLoad *load, LtBytes text) {
    LtSheetWork *work = lt_load_work(load);
    LtSheetValue *value = lt_load_value(load);
    LtFrameList list;
    LtError error;
    size_t count = 0;
    LT_TRY(lt_pass_on(load, NULL, lt_frame_list_parse(text, &work->scratch, &list, &error), &error));
    if (list.slip.status != LT_OK) lt_load_warn(load, "%d:%d: %s", list.slip.line, list.slip.column, list.slip.cause);
    LT_TRY(find_images(load, &list, &count));
    LT_TRY(make_clips(load, work->images, count));

    for (size_t i = 0; i < count; i++) {
        const char *name = lt_arena_duplicate_string(&value->arena, lt_path_file_name(work->images[i].path));
        if (!name) return lt_fail_for_memory(load);
        value->frames[i] = (LtFrame){.name = name,
                                     .pivot = {list.pivot.x, list.pivot.y},
                                     .duration = list.duration,
                                     .has_pivot = list.has_pivot};
    }
    for (size_t i = 0; i < list.duration_count; i++) set_duration(load, &list.durations[i]);
    work->pixels = lt_arena_allocate(&work->scratch, count, sizeof *work->pixels);
    work->make_frames = read_images;
    return work->pixels ? LT_OK : lt_fail_for_memory(load);
}
