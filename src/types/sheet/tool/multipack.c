#include "types/sheet/tool/multipack.h"

#include "base/text.h"
#include "types/loading.h"
#include "types/sheet/parse/sheet_json.h"

#include <stdlib.h>
#include <string.h>

/* A file's own name and those of its "related_multi_packs", sorted, each once. */
typedef struct Names {
    const char **items;
    size_t count;
} Names;

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* None if the file is no part of a multipack, or is faulty. */
static Names read_names(LtLoad *load, const char *path, LtArena *arena) {
    LtBytes text;
    LtJsonSheet sheet;
    LtError error;
    if (lt_load_read_text(load, path, &text) != LT_OK) return (Names){0};
    const bool has_list = strstr((const char *)text.data, "related_multi_packs") &&
                          lt_sheet_json_parse(text, lt_limits_of(load)->frames, arena, &sheet, &error) == LT_OK;
    lt_load_drop(load, text);
    Names names = {has_list ? lt_arena_allocate(arena, sheet.related_count + 1, sizeof *names.items) : NULL, 0};
    if (!names.items) return names;

    memcpy(names.items, sheet.related, sheet.related_count * sizeof *names.items);
    names.items[sheet.related_count] = lt_path_file_name(path);
    qsort(names.items, sheet.related_count + 1, sizeof *names.items, compare_names);
    for (size_t i = 0; i <= sheet.related_count; i++) {
        if (i == 0 || !lt_text_equal(names.items[i], names.items[i - 1])) names.items[names.count++] = names.items[i];
    }
    return names;
}

static bool are_same(Names a, Names b) {
    for (size_t i = 0; a.count == b.count && i < a.count; i++) {
        if (!lt_text_equal(a.items[i], b.items[i])) return false;
    }
    return a.count == b.count;
}

bool lt_multipack_find_first(LtLoad *load, char first[LT_NAME_SIZE]) {
    const char *own = lt_load_path(load);
    LtArena arena = {.allocator = lt_allocator_of(load)};
    const Names names = read_names(load, own, &arena);
    size_t at = 0;
    while (at < names.count && !lt_find_side_file(load, own, names.items[at], first)) at++;
    const bool is_other =
        at < names.count && !lt_text_equal(first, own) && are_same(names, read_names(load, first, &arena));
    lt_arena_free(&arena);
    return is_other;
}
