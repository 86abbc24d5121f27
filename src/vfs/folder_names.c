#include "vfs/folder_names.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_IN_SMALL_FOLDER = 256, NEIGHBOURS = 16 };

typedef int Order(const void *left, const void *right);

typedef struct Names {
    LtTableEntry entry; /* by the hash of the folder's path */
    LtLink link;
    uint64_t stamp; /* the folder's, or 0 if the names are not all here */
    LT_ARRAY(const char *) by_start;
    const char **by_end;
    LtArena arena;
} Names;

static int by_start(const void *left, const void *right) {
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    size_t i = 0;
    while (a[i] && lt_ascii_lower(a[i]) == lt_ascii_lower(b[i])) i++;
    const int difference = lt_ascii_lower(a[i]) - lt_ascii_lower(b[i]);
    return difference != 0 ? difference : strcmp(a, b);
}

static int by_end(const void *left, const void *right) {
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    size_t i = strlen(a), j = strlen(b);
    while (i > 0 && j > 0 && lt_ascii_lower(a[i - 1]) == lt_ascii_lower(b[j - 1])) i--, j--;
    if (i > 0 && j > 0) return lt_ascii_lower(a[i - 1]) - lt_ascii_lower(b[j - 1]);
    return i != j ? (i > j) - (i < j) : strcmp(a, b);
}

static void clear(Names *names) {
    lt_free(names->arena.allocator, names->by_start.items);
    lt_arena_free(&names->arena);
    *names = (Names){.entry = names->entry, .link = names->link, .arena.allocator = names->arena.allocator};
}

void lt_folder_names_free(LtMount *mount) {
    while (mount->hints.first) {
        Names *names = LT_OWNER(lt_list_take(&mount->hints), Names, link);
        clear(names);
        lt_free(mount->source->allocator, names);
    }
    lt_table_free(&mount->hints_by_folder);
}

static Names *add_names(LtMount *mount, uint64_t hash) {
    const LtAllocator *allocator = mount->source->allocator;
    Names *names = lt_allocate_zeroed(allocator, 1, sizeof *names);
    if (!names || !lt_table_insert(&mount->hints_by_folder, &names->entry, hash)) {
        lt_free(allocator, names);
        return NULL;
    }
    names->arena.allocator = allocator;
    lt_list_append(&mount->hints, &names->link);
    return names;
}

/* An archive lists a folder's name once for each file in it. */
static LtStatus add_name(const LtEntry *entry, void *context) {
    Names *names = context;
    const char *name = lt_path_file_name(entry->path);
    const size_t count = names->by_start.count;
    if (count > 0 && lt_text_equal(name, names->by_start.items[count - 1])) return LT_OK;
    const char *copy = lt_arena_duplicate_string(&names->arena, name);
    return copy && LT_PUSH(names->arena.allocator, &names->by_start, copy) ? LT_OK : LT_OUT_OF_MEMORY;
}

static bool fill(Names *names, const LtSource *source, const char *folder) {
    LtError error;
    clear(names);
    if (source->kind->list(source, folder, LT_LIST_CHILDREN, add_name, names, &error) != LT_OK) return false;
    const size_t count = names->by_start.count;
    if (count <= MOST_IN_SMALL_FOLDER) return true;
    names->by_end = lt_arena_allocate(&names->arena, count, sizeof *names->by_end);
    if (!names->by_end) return false;
    memcpy((void *)names->by_end, (const void *)names->by_start.items, count * sizeof *names->by_end);
    qsort((void *)names->by_start.items, count, sizeof *names->by_end, by_start);
    qsort((void *)names->by_end, count, sizeof *names->by_end, by_end);
    return true;
}

typedef struct Search {
    const char *wanted;
    LtNameVisitor *visit;
    void *context;
    size_t visited;
} Search;

static void visit_neighbours(const Search *search, const char *const *names, size_t count, Order *order) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (order((const void *)&names[middle], (const void *)&search->wanted) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const size_t end = LT_MIN(low + NEIGHBOURS, count);
    for (size_t i = low - LT_MIN(low, (size_t)NEIGHBOURS); i < end; i++) search->visit(names[i], search->context);
}

static LtStatus visit_while_small(const LtEntry *entry, void *context) {
    Search *search = context;
    search->visit(lt_path_file_name(entry->path), search->context);
    return ++search->visited <= MOST_IN_SMALL_FOLDER ? LT_OK : LT_CANCELLED;
}

void lt_folder_names_near(LtMount *mount, const char *folder, const char *wanted, LtNameVisitor *visit, void *context) {
    const LtSource *source = mount->source;
    const uint64_t stamp = mount->is_folder ? source->kind->folder_stamp(source, folder) : 1;
    if (stamp == 0) return;
    Search search = {wanted, visit, context, 0};
    const uint64_t hash = lt_hash_string(0, folder);
    Names *names = LT_OWNER(lt_table_find(&mount->hints_by_folder, hash, NULL), Names, entry);

    /* A small folder on disk is listed each time, since its stamp can miss a change. An archive is slow to list. */
    LtError error;
    if (!names && mount->is_folder &&
        source->kind->list(source, folder, LT_LIST_CHILDREN, visit_while_small, &search, &error) != LT_CANCELLED) {
        return;
    }
    if (!names) names = add_names(mount, hash);
    if (!names || (names->stamp != stamp && !fill(names, source, folder))) return;
    names->stamp = stamp;
    const size_t count = names->by_start.count;
    for (size_t i = 0; !names->by_end && i < count; i++) visit(names->by_start.items[i], context);
    if (!names->by_end) return;
    visit_neighbours(&search, names->by_start.items, count, by_start);
    visit_neighbours(&search, names->by_end, count, by_end);
}
