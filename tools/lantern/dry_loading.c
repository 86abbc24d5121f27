#include "dry_loading.h"

#include "types/loading.h"

#include <string.h>

/* Enough to keep the workers busy while the oldest is waited for. */
enum { MOST_AT_ONCE = 256 };

/* ---- The graph ---- */

/* The result moves when another asset is added. NULL if memory ran out. */
static GraphAsset *asset_for(Graph *graph, const LtAsset *id) {
    while (id && graph->assets.count <= id->index) {
        if (!LT_PUSH(NULL, &graph->assets, (GraphAsset){0})) return NULL;
    }
    if (id) graph->assets.items[id->index].id = id;
    return id ? &graph->assets.items[id->index] : NULL;
}

static bool add_use(DryStore *dry, const LtAsset *user, const LtInput *input) {
    Graph *graph = &dry->graph;
    Use use = {input->kind, input->name, NO_ASSET};
    char path[LT_NAME_SIZE];
    if (input->kind == LT_INPUT_LISTING) {
        use.path = lt_arena_duplicate_string(&dry->arena, input->name);
        return use.path && LT_PUSH(NULL, &graph->uses, use);
    }
    if (input->kind == LT_INPUT_ASSET) {
        const LtAsset *id = lt_asset_id(dry->store, input->type, input->name);
        if (!asset_for(graph, id)) return false;
        use = (Use){input->kind, id->name, id->index};
    }
    snprintf(path, sizeof path, "%.*s", (int)strcspn(use.path, "?"), use.path);
    const size_t length = strlen(path);
    const bool is_own_file = strncmp(user->name, path, length) == 0 && strchr("?", user->name[length]);
    if (is_own_file && input->kind == LT_INPUT_FILE) return true;
    /* An asset that needs its own file as another type does not make that file a used one. */
    const MapEntry *entry = is_own_file ? NULL : lt_map_add(&graph->used_paths, path, user->index);
    use.path = entry ? entry->key : lt_arena_duplicate_string(&dry->arena, path);
    return (entry || is_own_file) && use.path && LT_PUSH(NULL, &graph->uses, use);
}

static bool touches_mod(const DryStore *dry, const LtInput *input) {
    if (input->kind == LT_INPUT_FILE) return lt_dry_store_owns(dry, input->name);
    if (input->kind == LT_INPUT_LISTING) return dry->mount->is_root || lt_mount_has_match(dry->mount, input->name);
    const LtAsset *id = lt_asset_id(dry->store, input->type, input->name);
    return id && dry->graph.assets.items[id->index].touches_mod;
}

static bool add_asset(DryStore *dry, const LtAsset *id, const LtOutcome *outcome) {
    Graph *graph = &dry->graph;
    const size_t first_use = graph->uses.count;
    bool is_touched = false;
    for (size_t i = 0; i < outcome->input_count; i++) {
        if (!add_use(dry, id, &outcome->inputs[i])) return false;
        is_touched = is_touched || touches_mod(dry, &outcome->inputs[i]);
    }
    GraphAsset *asset = &graph->assets.items[id->index];
    asset->bytes = outcome->bytes;
    asset->first_use = first_use;
    asset->use_count = graph->uses.count - first_use;
    asset->touches_mod = is_touched;
    for (size_t i = first_use; is_touched && i < graph->uses.count; i++) {
        if (graph->uses.items[i].asset != NO_ASSET) graph->assets.items[graph->uses.items[i].asset].serves_mod = true;
    }
    return true;
}

/* ---- Loading ---- */

static LtStatus describe(DryStore *dry, LtLoad *load, const LtOutcome *outcome) {
    const LtTypeTool *tool = lt_dry_store_tool(lt_load_id(load)->type);
    LtJson unread = {0};
    lt_json_begin_object(&unread, NULL);
    const LtStatus status = tool ? tool->describe(load, &unread) : LT_OK;
    lt_json_free(&unread);
    return status == LT_OK && dry->on_loaded ? dry->on_loaded(load, outcome, tool, dry->context) : status;
}

/* An asset that fails, or that is needed again after it was freed, is kept. So none is loaded more than twice. */
static LtStatus observe(LtLoad *load, const LtOutcome *outcome, void *user) {
    DryStore *dry = user;
    const LtAsset *id = lt_load_id(load);
    GraphAsset *asset = asset_for(&dry->graph, id);
    if (!asset || !LT_PUSH(NULL, &dry->settled, id)) return lt_fail_for_memory(load);
    const bool is_first = asset->loads++ == 0;
    if (!is_first || outcome->status != LT_OK) lt_acquire(dry->kept, id);
    if (!is_first) return LT_OK;
    if (!add_asset(dry, id, outcome)) return lt_fail_for_memory(load);
    return outcome->status == LT_OK ? describe(dry, load, outcome) : LT_OK;
}

LtStatus lt_dry_load(DryStore *dry, const LtAsset *id) {
    lt_store_observe(dry->store, observe, dry);
    return lt_asset_wait(dry->scope, id);
}

typedef struct Queue {
    LT_ARRAY(const LtAsset *) ids;
    size_t started, finished;
} Queue;

static bool has_loaded(const DryStore *dry, const LtAsset *id) {
    return dry->graph.assets.items[id->index].loads > 0;
}

static void load_queue(DryStore *dry, Queue *queue) {
    lt_store_observe(dry->store, observe, dry);
    while (queue->finished < queue->ids.count) {
        lt_show_progress("decoding", queue->finished, queue->ids.count);
        for (; queue->started < LT_MIN(queue->finished + MOST_AT_ONCE, queue->ids.count); queue->started++) {
            const LtAsset *id = queue->ids.items[queue->started];
            if (!has_loaded(dry, id)) lt_acquire(dry->scope, id);
        }
        const LtAsset *oldest = queue->ids.items[queue->finished++];
        if (has_loaded(dry, oldest)) continue;
        lt_asset_wait(dry->scope, oldest);
        lt_store_update(dry->store);
        for (size_t i = 0; i < dry->settled.count; i++) lt_release(dry->scope, dry->settled.items[i]);
        dry->settled.count = 0;
    }
    lt_hide_progress();
}

/* Returns the item's number in the graph, or NO_ASSET if memory ran out. */
static size_t enqueue(DryStore *dry, Queue *queue, const LtInventoryItem *item) {
    const LtTypeTool *tool = lt_dry_store_tool(item->type);
    char twin[LT_NAME_SIZE];
    const bool has_twin = tool && tool->find_twin && tool->find_twin(&dry->vfs, item->path, twin);
    const LtAsset *id = lt_dry_store_id(dry, item->type, item->name);
    const LtAsset *loaded = has_twin ? lt_dry_store_id(dry, item->type, twin) : id;
    if (!asset_for(&dry->graph, id) || !asset_for(&dry->graph, loaded) || !LT_PUSH(NULL, &queue->ids, loaded))
        return NO_ASSET;
    const LtInput input = {LT_INPUT_ASSET, twin, item->type};
    return !has_twin || add_asset(dry, id, &(LtOutcome){.inputs = &input, .input_count = 1}) ? id->index : NO_ASSET;
}

/* Assets that need others go first, so that those are loaded once, for them. */
static bool enqueue_items(DryStore *dry, Queue *queue, const bool *is_wanted, bool those_that_need_others) {
    for (size_t i = 0; i < dry->inventory.list.count; i++) {
        const LtInventoryItem *item = &dry->inventory.list.items[i];
        const LtTypeTool *tool = lt_dry_store_tool(item->type);
        const bool needs_others = !tool || tool->uses_other_files;
        if (item->is_private || (is_wanted && !is_wanted[i]) || needs_others != those_that_need_others) continue;
        dry->graph.asset_of_item[i] = enqueue(dry, queue, item);
        if (dry->graph.asset_of_item[i] == NO_ASSET) return false;
    }
    return true;
}

LtStatus lt_dry_load_items(DryStore *dry, const bool *is_wanted, LtError *error) {
    Queue queue = {0};
    bool fine = enqueue_items(dry, &queue, is_wanted, true) && enqueue_items(dry, &queue, is_wanted, false);
    for (size_t i = 0; fine && i < dry->beneath.count; i++) {
        fine = dry->beneath.items[i].is_private || enqueue(dry, &queue, &dry->beneath.items[i]) != NO_ASSET;
    }
    if (fine) load_queue(dry, &queue);
    lt_free(NULL, (const void *)queue.ids.items);
    return fine ? LT_OK : lt_fail_memory(error);
}
