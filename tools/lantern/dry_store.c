#include "dry_store.h"

#include "base/text.h"
#include "dry_findings.h"
#include "gen/faults.h"
#include "language/available.h"
#include "types/linked.h"
#include "vfs/patches.h"
#include "vfs/shipping.h"

#include <lantern/lantern.h>

#include <string.h>

LT_EACH_LINKED_TYPE(LT_DECLARE_TOOL)

#define TYPE_TOOL(name) &lt_##name##_tool,
static const LtTypeTool *const tools[] = {LT_EACH_BUILT_IN_TYPE(TYPE_TOOL) LT_EACH_LINKED_TYPE(TYPE_TOOL)};

const LtTypeTool *lt_dry_store_tool(const char *type) {
    for (size_t i = 0; i < LT_COUNT(tools); i++) {
        if (lt_text_equal(tools[i]->type->name, type)) return tools[i];
    }
    return NULL;
}

bool lt_dry_store_can_run(const DryStore *dry, const char *type) {
    for (size_t i = 0; i < dry->own_types->count; i++) {
        if (lt_text_equal(dry->own_types->items[i]->name, type)) return true;
    }
    return lt_dry_store_tool(type) != NULL;
}

const LtAsset *lt_dry_store_id(const DryStore *dry, const char *type, const char *name) {
    if (lt_dry_store_can_run(dry, type)) return lt_asset_id(dry->store, type, name);
    char path[LT_NAME_SIZE];
    snprintf(path, sizeof path, "%.*s", (int)strcspn(name, "?"), name);
    return lt_asset_id(dry->store, lt_type_row_of_fallback(&lt_built_in_rows)->name, path);
}

/* ---- Opening ---- */

/* The store does the same, and reports the patches that cannot be used. */
static bool mount_patches(DryStore *dry, const char *path) {
    LtPatches patches;
    const bool has_looked = lt_patches_mount(&dry->vfs, &dry->mount, path, &patches) == LT_OK;
    if (patches.last) lt_print_safely(stderr, "%s: with the patches beside it, up to '%s'\n", path, patches.last->name);
    lt_patches_free(&patches);
    if (!has_looked) lt_print_out_of_memory();
    return has_looked;
}

static bool mount_files(DryStore *dry, const char *path) {
    LtError error;
    if (lt_vfs_mount(&dry->vfs, path, path, NULL, &dry->mount, &error) != LT_OK) {
        lt_print_safely(stderr, "%s%s%s\n", path, lt_text_starts_with(error.cause, LT_CONFIG_FILE) ? "/" : ": ",
                        error.cause);
        return false;
    }
    if (dry->mount->is_root && lt_vfs_read_config(&dry->vfs, dry->mount, &error) != LT_OK) {
        lt_print_config_error(path, &error);
        return false;
    }
    return dry->mount->unpatched || !lt_mount_is_release(dry->mount) || mount_patches(dry, path);
}

/* lt_mount searches, and may prefer a pack to its folder. A whole path that ends in "/." leaves it no choice. */
static bool mount_in_store(DryStore *dry, const char *path) {
    char working[LT_SYSTEM_PATH_SIZE], whole[2 * LT_SYSTEM_PATH_SIZE];
    const bool is_relative = !lt_path_is_absolute(path) && lt_working_folder(working);
    snprintf(whole, sizeof whole, "%s%s%s%s", is_relative ? working : "", is_relative ? "/" : "", path,
             dry->mount->is_folder ? "/." : "");
    dry->label = lt_arena_duplicate_string(&dry->arena, whole);
    return dry->label && lt_mount(dry->store, dry->label, NULL) == LT_OK;
}

static bool open_store(DryStore *dry) {
    SetTraceLogLevel(LOG_NONE); /* raylib logs to stdout, where results go */
    dry->store = lt_store_open(
        NULL,
        &(LtStoreDesc){.headless = true, .workers = lt_core_count(), .report = lt_dry_take_report, .report_user = dry});
    if (!dry->store) return false;
    for (size_t i = 0; i < LT_COUNT(tools); i++) lt_store_add_type(dry->store, tools[i]->type);
    for (size_t i = 0; i < dry->own_types->count; i++) lt_store_add_type(dry->store, dry->own_types->items[i]);
    lt_languages_follow_paths(dry->store);
    dry->scope = lt_scope_create(dry->store, NULL, "tool");
    dry->kept = lt_scope_create(dry->store, NULL, "kept");
    return dry->faults == 0;
}

bool lt_dry_store_open(DryStore *dry) {
    lt_vfs_init(&dry->vfs, NULL, NULL);
    dry->vfs.types = &lt_built_in_rows;
    const bool has_game =
        open_store(dry) && (!dry->over || (mount_files(dry, dry->over) && mount_in_store(dry, dry->over)));
    if (has_game && mount_files(dry, dry->root) && mount_in_store(dry, dry->root)) {
        dry->mount->is_being_made = true;
        return true;
    }
    lt_dry_store_close(dry);
    return false;
}

void lt_dry_store_close(DryStore *dry) {
    lt_scope_destroy(dry->scope);
    lt_scope_destroy(dry->kept);
    lt_store_destroy(dry->store);
    lt_inventory_free(&dry->inventory);
    lt_vfs_destroy(&dry->vfs);
    lt_free(NULL, dry->beneath.items);
    lt_free(NULL, dry->unchecked.items);
    lt_free(NULL, (const void *)dry->settled.items);
    lt_free(NULL, dry->graph.assets.items);
    lt_free(NULL, dry->graph.uses.items);
    lt_free(NULL, dry->graph.asset_of_item);
    lt_map_free(&dry->graph.used_paths);
    lt_free(NULL, dry->findings.items);
    lt_arena_free(&dry->arena);
    *dry = (DryStore){0};
}

/* ---- The inventory ---- */

static bool count_unchecked(DryStore *dry, const char *type) {
    size_t at = 0;
    while (at < dry->unchecked.count && !lt_text_equal(dry->unchecked.items[at].name, type)) at++;
    if (at == dry->unchecked.count && !LT_PUSH(NULL, &dry->unchecked, (UncheckedType){.name = type})) return false;
    dry->unchecked.items[at].count++;
    return true;
}

static bool sort_items(DryStore *dry) {
    LtInventory *inventory = &dry->inventory;
    size_t kept = 0;
    for (size_t i = 0; i < inventory->list.count; i++) {
        const LtInventoryItem item = inventory->list.items[i];
        const LtTypeTool *tool = lt_dry_store_tool(item.type);
        const bool can_run = lt_dry_store_can_run(dry, item.type);
        if (lt_dry_store_owns(dry, item.file)) {
            inventory->list.items[kept++] = item;
            if (!can_run && !count_unchecked(dry, item.type)) return false;
        } else if (can_run && (!tool || tool->uses_other_files) && !LT_PUSH(NULL, &dry->beneath, item)) {
            return false;
        }
    }
    inventory->list.count = kept;
    return true;
}

LtStatus lt_dry_store_take_inventory(DryStore *dry, LtError *error) {
    LtPaths *files = &dry->inventory.files;
    LT_TRY(lt_inventory_take(&dry->vfs, dry->own_types, "**", &dry->inventory, error));
    if (files->warning) return lt_fail(error, LT_BAD_NAME, "%s", files->warning);
    size_t kept = 0;
    for (size_t i = 0; i < files->list.count; i++) {
        if (lt_dry_store_owns(dry, files->list.items[i])) files->list.items[kept++] = files->list.items[i];
    }
    files->list.count = kept;
    if (!sort_items(dry)) return lt_fail_memory(error);

    const size_t count = dry->inventory.list.count;
    dry->graph.asset_of_item = lt_allocate_zeroed(NULL, count, sizeof *dry->graph.asset_of_item);
    if (!dry->graph.asset_of_item) return lt_fail_memory(error);
    for (size_t i = 0; i < count; i++) dry->graph.asset_of_item[i] = NO_ASSET;
    return LT_OK;
}
