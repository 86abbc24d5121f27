#include "types/sheet/tool/multipack.h"

#include "base/text.h"
#include "base/unicode.h"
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

/* False if the file is no part of a multipack, or is faulty. */
static bool read_sheet(LtVfs *vfs, const char *path, LtArena *arena, LtJsonSheet *sheet) {
    LtBuffer file = {.allocator = vfs->allocator}, converted = {.allocator = vfs->allocator};
    LtBytes text;
    LtError error;
    const bool has_list = lt_vfs_read_whole(vfs, path, &file, &error) == LT_OK && file.size > 0 &&
                          lt_utf8_from_file(lt_buffer_bytes(&file), &converted, &text, &error) == LT_OK &&
                          strstr((const char *)text.data, "related_multi_packs") &&
                          lt_sheet_json_parse(text, vfs->limits.frames, arena, sheet, &error) == LT_OK;
    lt_buffer_free(&converted);
    lt_buffer_free(&file);
    return has_list;
}

static Names read_names(LtVfs *vfs, const char *path, LtArena *arena) {
    LtJsonSheet sheet;
    const bool has_list = read_sheet(vfs, path, arena, &sheet);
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

static bool is_beside(LtVfs *vfs, const char *path, const char *name, char found[LT_NAME_SIZE]) {
    LtError error;
    return lt_path_beside(path, name, found, &error) == LT_OK && lt_vfs_stamp(vfs, found) != 0;
}

bool lt_multipack_find_first(LtVfs *vfs, const char *path, char first[LT_NAME_SIZE]) {
    LtArena arena = {.allocator = vfs->allocator};
    const Names names = read_names(vfs, path, &arena);
    size_t at = 0;
    while (at < names.count && !is_beside(vfs, path, names.items[at], first)) at++;
    const bool is_other =
        at < names.count && !lt_text_equal(first, path) && are_same(names, read_names(vfs, first, &arena));
    lt_arena_free(&arena);
    return is_other;
}
