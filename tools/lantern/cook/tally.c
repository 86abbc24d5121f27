#include "cook/tally.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* The file that an entry is, or that it was cooked from. NULL for an entry that a batch shares. */
static const PlannedFile *origin_of(const Plan *plan, const PlannedFile *file) {
    char room[LT_NAME_SIZE];
    const char *path = lt_file_of_entry(file->path, room);
    return path == file->path ? file : lt_plan_find(plan, path);
}

static TallyRow *row_for(Tally *tally, const char *type) {
    for (size_t i = 0; i < tally->types.count; i++) {
        if (lt_text_equal(tally->types.items[i].name, type)) return &tally->types.items[i];
    }
    return LT_PUSH(NULL, &tally->types, (TallyRow){.name = type}) ? &tally->types.items[tally->types.count - 1] : NULL;
}

static void offer_as_largest(Tally *tally, TallyRow row) {
    for (TallyRow *place = tally->largest; place < tally->largest + LARGEST_FILES; place++) {
        if (place->bytes >= row.bytes) continue;
        const TallyRow smaller = *place;
        *place = row;
        row = smaller;
    }
}

static void count_if_image(Tally *tally, const PlannedFile *file, const LtTypeTool *tool, const Payload *entry) {
    if (file->min_quality_db == 0 || (tool->holds_images && !file->source)) return;
    const bool is_lossy = entry->method == LT_ZIP_STORED && tool->is_lossy(lt_buffer_bytes(&entry->bytes));
    tally->lossy += is_lossy;
    tally->stayed_lossless += !is_lossy;
}

bool lt_tally_add(Tally *tally, const Plan *plan, const PlannedFile *file, const Payload *entry) {
    const PlannedFile *origin = origin_of(plan, file);
    const char *type = origin ? origin->type : file->owner;
    TallyRow *row = row_for(tally, type ? type : "other");
    if (!row) return false;
    row->files += origin == file;
    row->bytes += entry->bytes.size;
    offer_as_largest(tally, (TallyRow){file->path, 1, entry->bytes.size});
    if (type) count_if_image(tally, file, lt_dry_store_tool(type), entry);
    return true;
}

static int by_bytes(const void *left, const void *right) {
    const TallyRow *a = left, *b = right;
    return a->bytes != b->bytes ? (a->bytes < b->bytes) - (a->bytes > b->bytes) : strcmp(a->name, b->name);
}

void lt_tally_print(Tally *tally) {
    if (tally->types.count == 0) return;
    char size[LT_SIZE_TEXT];
    if (tally->lossy + tally->stayed_lossless > 0) {
        printf("%zu %s lossy, and %zu stayed lossless\n", tally->lossy, tally->lossy == 1 ? "image is" : "images are",
               tally->stayed_lossless);
    }
    qsort(tally->types.items, tally->types.count, sizeof(TallyRow), by_bytes);
    puts("By type:");
    for (const TallyRow *row = tally->types.items; row < tally->types.items + tally->types.count; row++) {
        lt_print_safely(stdout, "%11s  %s, %zu %s\n", lt_format_size(size, row->bytes), row->name, row->files,
                        row->files == 1 ? "file" : "files");
    }
    puts("The largest:");
    for (const TallyRow *row = tally->largest; row < tally->largest + LARGEST_FILES && row->name; row++)
        lt_print_safely(stdout, "%11s  %s\n", lt_format_size(size, row->bytes), row->name);
}

void lt_tally_free(Tally *tally) {
    lt_free(NULL, tally->types.items);
}
