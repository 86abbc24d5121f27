#include "types/sheet/from_json.h"

#include "base/text.h"
#include "types/loading.h"
#include "types/sheet/parse/sheet_json.h"
#include "types/sheet/value.h"

#include <lantern/texture.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PAGES = 256 };

/* One JSON file. Each of its images is a page of the sheet. */
typedef struct File {
    const char *path;
    int first_page;
    LtJsonSheet json;
} File;

typedef struct NamedFrame {
    const char *name;
    int position;
} NamedFrame;

typedef struct Joiner {
    LtLoad *load;
    LtArena *scratch;
    LtSheetValue *value;
    File *files[MOST_PAGES];
    int file_count;
    NamedFrame *by_name;
} Joiner;

/* Without a usable meta.image, "hero.json" and "hero.aseprite.json" both stand for "hero.png". */
static void need_image(LtLoad *load, const char *path, const char *written) {
    char chosen[LT_NAME_SIZE] = "";
    bool found = written[0] && lt_find_side_file(load, path, written, chosen);
    const char *name = lt_path_file_name(path);
    for (const char *end = name + strlen(name) - 1; !found && end > name; end--) {
        if (*end != '.') continue;
        char guess[LT_NAME_SIZE];
        snprintf(guess, sizeof guess, "%.*s.png", (int)(end - path), path);
        found = lt_load_exists(load, guess);
        if (found || !chosen[0]) memcpy(chosen, guess, sizeof chosen);
    }
    if (!chosen[0]) snprintf(chosen, sizeof chosen, "%s.png", path);
    lt_load_need(load, &lt_texture_type, chosen);
}

static LtStatus fail_for_pages(LtLoad *load) {
    return lt_load_fail(load, LT_TOO_LARGE, "the multipack has over %d pages; split it", MOST_PAGES);
}

static LtStatus add_file(Joiner *joiner, const char *path, LtBytes text) {
    LtLoad *load = joiner->load;
    LtSheet *sheet = &joiner->value->sheet;
    const char *side_file = joiner->file_count > 0 ? path : NULL;
    File *file = joiner->files[joiner->file_count++] = lt_arena_allocate(joiner->scratch, 1, sizeof *file);
    if (!file) return lt_fail_for_memory(load);
    file->path = lt_arena_duplicate_string(joiner->scratch, path);
    if (!file->path) return lt_fail_for_memory(load);

    LtError error;
    LtJsonSheet *json = &file->json;
    const size_t most_frames = lt_limits_of(load)->frames - (size_t)sheet->frame_count;
    LT_TRY(lt_pass_on(load, side_file, lt_sheet_json_parse(text, most_frames, joiner->scratch, json, &error), &error));
    if (json->image_count > (size_t)(MOST_PAGES - sheet->page_count)) return fail_for_pages(load);
    if (json->flaw.status != LT_OK && !side_file) lt_load_warn(load, "%s", json->flaw.cause);
    if (json->flaw.status != LT_OK && side_file) lt_load_warn(load, "'%s': %s", side_file, json->flaw.cause);
    file->first_page = sheet->page_count;
    sheet->page_count += (int)json->image_count;
    sheet->frame_count += (int)json->frame_count;
    sheet->clip_count += (int)json->clip_count;
    sheet->slice_count += (int)json->slice_count;
    for (size_t i = 0; i < json->image_count; i++) need_image(load, path, json->images[i]);
    return LT_OK;
}

static LtStatus add_related_file(Joiner *joiner, const char *written) {
    LtLoad *load = joiner->load;
    char path[LT_NAME_SIZE];
    if (!lt_find_side_file(load, lt_load_path(load), written, path)) {
        lt_load_warn(load,
                     "'%s', another page of the multipack, was not found, so its frames are missing; put it back "
                     "or export the sheet again",
                     path);
        return LT_OK;
    }
    for (int i = 0; i < joiner->file_count; i++) {
        if (lt_text_equal(joiner->files[i]->path, path)) return LT_OK;
    }
    if (joiner->value->sheet.page_count == MOST_PAGES) return fail_for_pages(load);
    LtBytes text;
    LT_TRY(lt_read_source(load, path, LT_MEDIUM_SHEET, &text));
    return add_file(joiner, path, text);
}

static Rectangle rectangle_of(LtBox box) {
    return (Rectangle){box.x, box.y, box.w, box.h};
}

static bool copy_triangles(LtArena *arena, const LtJsonFrame *from, LtFrame *frame) {
    if (from->corner_count == 0) return true;
    Vector2 *corners = lt_arena_allocate(arena, from->corner_count, sizeof *corners);
    if (!corners) return false;
    for (size_t i = 0; i < from->corner_count; i++) corners[i] = (Vector2){from->corners[i].x, from->corners[i].y};
    frame->triangles = corners;
    frame->triangle_count = (int)(from->corner_count / 3);
    return true;
}

static bool copy_frame(LtArena *arena, const LtJsonFrame *from, int first_page, LtFrame *frame) {
    *frame = (LtFrame){
        .name = lt_arena_duplicate_string(arena, from->name),
        .source = rectangle_of(from->source),
        .size = {from->untrimmed.w, from->untrimmed.h},
        .offset = {from->untrimmed.x, from->untrimmed.y},
        .pivot = {from->pivot.x, from->pivot.y},
        .duration = from->duration,
        .page = first_page + from->image,
        .rotated = from->rotated,
        .has_pivot = from->has_pivot,
        .center = rectangle_of(from->center),
    };
    return frame->name != NULL && copy_triangles(arena, from, frame);
}

static bool copy_slice(LtArena *arena, const LtJsonSlice *from, LtSlice *slice) {
    *slice = (LtSlice){lt_arena_duplicate_string(arena, from->name), from->frame, rectangle_of(from->bounds),
                       rectangle_of(from->center), (Vector2){from->pivot.x, from->pivot.y}};
    return slice->name != NULL;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const NamedFrame *)a)->name, ((const NamedFrame *)b)->name);
}

static bool copy_frames_and_slices(Joiner *joiner) {
    LtSheetValue *value = joiner->value;
    const size_t frame_count = (size_t)value->sheet.frame_count;
    joiner->by_name = lt_arena_allocate(joiner->scratch, frame_count, sizeof *joiner->by_name);
    if (!joiner->by_name) return false;
    int position = 0;
    LtSlice *slice = value->slices;
    for (int number = 0; number < joiner->file_count; number++) {
        const File *file = joiner->files[number];
        const LtJsonSheet *json = &file->json;
        for (size_t i = 0; i < json->frame_count; i++, position++) {
            if (!copy_frame(&value->arena, &json->frames[i], file->first_page, &value->frames[position])) return false;
            joiner->by_name[position] = (NamedFrame){json->frames[i].name, position};
        }
        for (size_t i = 0; i < json->slice_count; i++) {
            if (!copy_slice(&value->arena, &json->slices[i], slice++)) return false;
        }
    }
    qsort(joiner->by_name, frame_count, sizeof *joiner->by_name, compare_names);
    return true;
}

static LtStatus copy_clip(Joiner *joiner, const LtJsonClip *from, int first_of_file, LtClip *clip) {
    int *frames = NULL;
    LT_TRY(lt_sheet_start_clip(joiner->load, clip, from->name, from->count, &frames));
    clip->direction = (LtDirection)(LT_DIRECTION_FORWARD + from->direction);
    if (from->repeats > 0) clip->repeats = from->repeats;
    for (int i = 0; i < from->count; i++) {
        frames[i] = first_of_file + from->first + i;
        if (!from->frame_names) continue;
        const NamedFrame wanted = {.name = from->frame_names[i]};
        const NamedFrame *found =
            bsearch(&wanted, joiner->by_name, (size_t)joiner->value->sheet.frame_count, sizeof wanted, compare_names);
        if (!found) {
            return lt_load_fail(joiner->load, LT_BAD_DATA,
                                "animation '%s' uses the frame '%s', which is on no page that was found; export the "
                                "sheet again, and keep its pages together",
                                from->name, wanted.name);
        }
        frames[i] = found->position;
    }
    return LT_OK;
}

LtStatus lt_sheet_decode_json(LtLoad *load, LtBytes text, LtArena *scratch) {
    Joiner joiner = {.load = load, .scratch = scratch, .value = lt_load_value(load)};
    LT_TRY(add_file(&joiner, lt_load_path(load), text));
    const LtJsonSheet *first = &joiner.files[0]->json;
    for (size_t i = 0; i < first->related_count; i++) LT_TRY(add_related_file(&joiner, first->related[i]));

    if (!lt_sheet_allocate(joiner.value) || !copy_frames_and_slices(&joiner)) return lt_fail_for_memory(load);
    LtClip *clip = joiner.value->clips;
    int first_of_file = 0;
    for (int number = 0; number < joiner.file_count; number++) {
        const LtJsonSheet *json = &joiner.files[number]->json;
        for (size_t i = 0; i < json->clip_count; i++)
            LT_TRY(copy_clip(&joiner, &json->clips[i], first_of_file, clip++));
        first_of_file += (int)json->frame_count;
    }
    return LT_OK;
}
