#include "fuzz/fuzz.h"
#include "support/testing.h"
#include "types/sheet_files.h"

#include "types/sheet/parse/frame_list.h"
#include "types/sheet/parse/frame_table.h"
#include "types/sheet/parse/sheet_json.h"

enum { MOST_FRAMES = 1000 };

static void check_json(const LtJsonSheet *sheet) {
    if (sheet->frame_count == 0) abort();
    for (size_t i = 0; i < sheet->frame_count; i++) {
        if (!(sheet->frames[i].duration > 0 && sheet->frames[i].source.w >= 0)) abort();
        if ((size_t)sheet->frames[i].image >= sheet->image_count || sheet->frames[i].corner_count % 3 != 0) abort();
    }
    for (size_t i = 0; i < sheet->clip_count; i++) {
        const LtJsonClip *clip = &sheet->clips[i];
        const size_t available = clip->frame_names ? (size_t)clip->count : sheet->frame_count;
        if (clip->first < 0 || clip->count < 1 || (size_t)clip->first + (size_t)clip->count > available) abort();
        if (clip->frame_names && !clip->frame_names[clip->count - 1]) abort();
    }
}

/* The patterns stand in for the paths that they would match. */
static void check_list(const LtFrameList *list, LtArena *arena) {
    LtNumberedImage *images = lt_arena_allocate(arena, list->pattern_count, sizeof *images);
    if (!images || list->pattern_count == 0 || !(list->duration > 0)) abort();
    for (size_t i = 0; i < list->pattern_count; i++) {
        if (!lt_numbered_image_read(list->patterns[i].text, "a", "b", arena, &images[i]) || !*images[i].clip) abort();
    }
    if (lt_numbered_images_sort(images, list->pattern_count) == 0) abort();
}

void fuzz_one(LtBytes input) {
    LtArena arena = {0};
    LtError error;
    LtJsonSheet sheet;
    LtFrameTable table;
    LtFrameList list;
    if (lt_sheet_json_parse(input, MOST_FRAMES, &arena, &sheet, &error) == LT_OK) check_json(&sheet);
    lt_sheet_json_is_other(input, NULL);
    if (lt_frame_table_parse(input, MOST_FRAMES, &arena, &table, &error) == LT_OK) {
        if (table.count < 1 || (table.by_column ? table.rows : table.columns) < 1) abort();
        if (!(table.durations[table.count - 1] > 0)) abort();
    }
    if (lt_frame_list_parse(input, &arena, &list, &error) == LT_OK) check_list(&list, &arena);
    lt_arena_free(&arena);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    add(bytes_of(frame_table));
    add(bytes_of(
        "[frames]\nimages = ['a/b (02).png', 'a/b-1.png', '3']\nduration = 1\ndurations.b = 2\npivot = [0, 1]"));
    add(bytes_of(aseprite_json));
    add(bytes_of(packer_json));
    add(bytes_of(polygon_json));
    add(bytes_of(make_aseprite_json("a 0.ase,a 2.ase,b (x) 0.ase,b (x) 1.ase,c.ase", "t 0 2,u 0 1,v 1 1")));
    add(bytes_of(make_aseprite_json("a #t 0.ase,a #t 1.ase,a #u 0.ase", "t 1 2,u 2 2")));
    add(bytes_of(make_aseprite_json("a 1.ase,a 2.ase", "t 0 1")));
    add(bytes_of(packer_page_json));
}
