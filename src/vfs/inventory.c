#include "vfs/inventory.h"

#include "base/text.h"
#include "vfs/shipping.h"

#include <stdlib.h>
#include <string.h>

/* Only formats whose signature is too long to turn up by chance in a game's own data. */
static const char *extension_by_content(LtVfs *vfs, const char *path) {
    unsigned char start[LT_SNIFF_BYTES];
    LtVfsFile file = {0};
    LtError error;
    if (lt_vfs_open(vfs, path, &file, &error) != LT_OK) return "";
    const LtBytes bytes = {start, LT_MIN(file.size, sizeof start)};
    const LtStatus status = lt_vfs_read(&file, 0, start, bytes.size, &error);
    lt_vfs_close(&file);
    switch (status == LT_OK ? lt_sniff(bytes) : LT_FORMAT_UNKNOWN) {
    case LT_FORMAT_PNG:
    case LT_FORMAT_JPEG:
    case LT_FORMAT_COOKED_PIXELS: return "png";
    case LT_FORMAT_WAV:
    case LT_FORMAT_VORBIS: return "wav";
    case LT_FORMAT_OTF: return "ttf";
    case LT_FORMAT_GLB: return "glb";
    default: return "";
    }
}

static const LtTypeRow *guess(LtVfs *vfs, const char *path) {
    const char *extension = lt_path_extension(path);
    if (!*extension) extension = extension_by_content(vfs, path);
    const LtTypeRow *unprobed = NULL;
    for (size_t i = 0; i < vfs->types->count; i++) {
        const LtTypeRow *row = vfs->types->rows[i];
        if (lt_word_index_caseless(row->extensions, extension) < 0) continue;
        if (!row->probe) unprobed = row;
        if (row->probe && row->probe(vfs, path, extension)) return row;
    }
    return unprobed;
}

static bool has_type(const LtStoreTypes *types, const char *name) {
    for (size_t i = 0; i < types->count; i++) {
        if (lt_text_equal(types->items[i]->name, name)) return true;
    }
    return false;
}

/* NULL if no type is known. */
static const char *find_type(LtVfs *vfs, const LtStoreTypes *types, bool has_all_rows, const char *path,
                             const LtSettings *settings) {
    if (settings->type) return settings->type;
    for (size_t i = 0; types && i < types->count; i++) {
        if (lt_word_index_caseless(types->items[i]->extensions, lt_path_extension(path)) >= 0)
            return types->items[i]->name;
    }
    const LtTypeRow *row = guess(vfs, path);
    return row && (has_all_rows || has_type(types, row->name)) ? row->name : NULL;
}

const char *lt_inventory_type(LtVfs *vfs, const LtStoreTypes *own_types, const char *path) {
    const LtSettings settings = lt_vfs_settings(vfs, path);
    const char *type = find_type(vfs, own_types, true, path, &settings);
    return type ? type : lt_type_row_of_fallback(vfs->types)->name;
}

static bool add_item(LtInventory *inventory, LtInventoryItem item) {
    LtArena *arena = &inventory->files.arena;
    if (item.size > 0) {
        char name[LT_NAME_SIZE + 32];
        snprintf(name, sizeof name, "%s?size=%d", item.path, item.size);
        item.name = lt_arena_duplicate_string(arena, name);
    } else {
        item.name = item.path;
    }
    return item.name && LT_PUSH(arena->allocator, &inventory->list, item);
}

typedef struct Whole {
    LtInventory *inventory;
    LtInventoryItem item;
} Whole;

static bool add_part(const char *options, const char *label, void *context) {
    const Whole *whole = context;
    LtArena *arena = &whole->inventory->files.arena;
    char name[2 * LT_NAME_SIZE];
    snprintf(name, sizeof name, "%s?%s", whole->item.path, options);
    LtInventoryItem item = whole->item;
    item.name = lt_arena_duplicate_string(arena, name);
    item.part = lt_arena_duplicate_string(arena, label);
    return item.name && item.part && LT_PUSH(arena->allocator, &whole->inventory->list, item);
}

static bool add_file(LtVfs *vfs, const LtStoreTypes *types, LtInventory *inventory, const char *file) {
    LtSettings settings = lt_vfs_settings(vfs, file);
    if (settings.ignore == LT_ON) return true;
    const char *type = find_type(vfs, types, inventory->is_for_tool, file, &settings);
    if (settings.type && (type = lt_arena_duplicate_string(&inventory->files.arena, type)) == NULL) return false;
    LtInventoryItem item = {.type = type, .path = file, .file = file, .has_fallback_type = !type};
    if (!type) item.type = lt_type_row_of_fallback(vfs->types)->name;
    item.is_private = lt_private_by_name(vfs, file, &settings) != NULL;

    const LtTypeRow *row = lt_type_row_named(vfs->types, item.type);
    if (item.is_private && !inventory->is_for_tool && row) return true;
    if (row && row->find_asset) {
        char *path = lt_arena_duplicate_string(&inventory->files.arena, file);
        if (!path) return false;
        if (!row->find_asset(vfs, path)) return true;
        item.path = path;
        settings = lt_vfs_settings(vfs, path);
    }
    item.id = settings.id;
    item.lazy = settings.lazy == LT_ON;

    if (row && row->list_parts && !row->list_parts(vfs, file, add_part, &(Whole){inventory, item})) return false;
    if (settings.size_count == 0 || !row || !row->has_sizes) return add_item(inventory, item);
    for (size_t i = 0; i < settings.size_count; i++) {
        item.size = settings.sizes[i];
        if (!add_item(inventory, item)) return false;
    }
    return true;
}

static int compare_items(const void *left, const void *right) {
    const LtInventoryItem *a = left;
    const LtInventoryItem *b = right;
    const int by_path = strcmp(a->path, b->path);
    if (by_path != 0) return by_path;
    if (a->size != b->size) return a->size - b->size;
    const int by_name = strcmp(a->name, b->name);
    return by_name != 0 ? by_name : strcmp(a->file, b->file);
}

static void sort_and_merge(LtInventory *inventory) {
    if (inventory->list.count == 0) return;
    LtInventoryItem *items = inventory->list.items;
    qsort(items, inventory->list.count, sizeof *items, compare_items);
    size_t kept = 1;
    for (size_t i = 1; i < inventory->list.count; i++) {
        const LtInventoryItem *last = &items[kept - 1];
        const bool is_variant = lt_text_equal(items[i].name, last->name) && lt_text_equal(items[i].type, last->type);
        if (!is_variant) items[kept++] = items[i];
    }
    inventory->list.count = kept;
}

LtStatus lt_inventory_start(LtVfs *vfs, const char *pattern, LtInventory *inventory, LtError *error) {
    *inventory = (LtInventory){0};
    LT_TRY(lt_vfs_glob(vfs, pattern, &inventory->files, error));
    return LT_PENDING;
}

LtStatus lt_inventory_step(LtVfs *vfs, const LtStoreTypes *types, LtInventory *inventory, LtError *error) {
    if (inventory->files_done < inventory->files.list.count) {
        const char *file = inventory->files.list.items[inventory->files_done++];
        return add_file(vfs, types, inventory, file) ? LT_PENDING : lt_fail_memory(error);
    }
    sort_and_merge(inventory);
    return LT_OK;
}

LtStatus lt_inventory_take(LtVfs *vfs, const LtStoreTypes *own_types, const char *pattern, LtInventory *inventory,
                           LtError *error) {
    LtStatus status = lt_inventory_start(vfs, pattern, inventory, error);
    inventory->is_for_tool = true;
    while (status == LT_PENDING) status = lt_inventory_step(vfs, own_types, inventory, error);
    return status;
}

typedef struct Estimate {
    const LtTypeTable *rows;
    uint64_t bytes; /* that could be read in the same time */
} Estimate;

static bool may_be_probed(const LtTypeTable *rows, const char *extension) {
    for (size_t i = 0; i < rows->count; i++) {
        if (rows->rows[i]->probe && lt_word_index_caseless(rows->rows[i]->extensions, extension) >= 0) return true;
    }
    return !*extension;
}

static LtStatus add_to_estimate(const LtEntry *entry, void *context) {
    enum { BYTES_FOR_AN_ENTRY = 1024, MOST_BYTES = 256 * 1024 };
    Estimate *estimate = context;
    estimate->bytes += BYTES_FOR_AN_ENTRY;
    if (may_be_probed(estimate->rows, lt_path_extension(entry->path))) estimate->bytes += entry->size;
    return estimate->bytes <= MOST_BYTES ? LT_OK : LT_CANCELLED;
}

bool lt_inventory_is_quick(LtVfs *vfs, const char *pattern) {
    LtError error;
    return lt_vfs_walk(vfs, pattern, add_to_estimate, &(Estimate){vfs->types, 0}, &error) != LT_CANCELLED;
}

void lt_inventory_free(LtInventory *inventory) {
    lt_free(inventory->files.arena.allocator, inventory->list.items);
    lt_paths_free(&inventory->files);
    *inventory = (LtInventory){0};
}
