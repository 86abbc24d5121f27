#include "why_needs.h"

#include "base/escape.h"
#include "base/text.h"
#include "dry_findings.h"
#include "dry_loading.h"

/* A use, or one of the scene's own assets, as a search from those has come to it. */
typedef struct Step {
    size_t asset;    /* or NO_ASSET for a file */
    const Use *use;  /* NULL for one of the scene's own */
    size_t previous; /* a step, or else that asset's place among the ids */
} Step;

typedef LT_ARRAY(Step) Steps;

/* Breadth first, so that the chain is the shortest. Returns the step that reaches the path, or SIZE_MAX. */
static size_t search(const Graph *graph, Steps *steps, bool *is_reached, const char *path) {
    for (size_t at = 0; at < steps->count; at++) {
        const Step step = steps->items[at];
        if (step.use && lt_text_equal(step.use->path, path)) return at;
        if (step.asset == NO_ASSET || is_reached[step.asset]) continue;
        is_reached[step.asset] = true;
        const GraphAsset *asset = &graph->assets.items[step.asset];
        for (size_t i = 0; i < asset->use_count; i++) {
            const Use *use = &graph->uses.items[asset->first_use + i];
            if (!LT_PUSH(NULL, steps, (Step){use->asset, use, at})) return SIZE_MAX;
        }
    }
    return SIZE_MAX;
}

/* Returns the place of the scene's own asset that the chain starts from. */
static size_t write_chain(const Graph *graph, const Steps *steps, size_t last, LtBuffer *text) {
    const Step step = steps->items[last];
    if (!step.use) return step.previous;
    const size_t first = write_chain(graph, steps, step.previous, text);
    const LtAsset *user = graph->assets.items[steps->items[step.previous].asset].id;
    char line[3 * LT_NAME_SIZE];
    if (step.asset == NO_ASSET) {
        snprintf(line, sizeof line, "%s '%s' reads '%s'", user->type, user->name, step.use->path);
    } else {
        const LtAsset *needed = graph->assets.items[step.asset].id;
        snprintf(line, sizeof line, "%s '%s' needs %s '%s'", user->type, user->name, needed->type, needed->name);
    }
    lt_escape(line, sizeof line);
    lt_buffer_printf(text, "%s\n", line);
    return first;
}

static bool load_assets(DryStore *dry, const Ids *ids, const CatalogScene *scene, Steps *steps) {
    const char *unknown_type = NULL;
    for (size_t i = 0; i < scene->assets.count; i++) {
        const Id *id = &ids->items[scene->assets.items[i]];
        const LtTypeTool *tool = lt_dry_store_tool(id->type);
        if (!lt_dry_store_can_run(dry, id->type)) unknown_type = id->type;
        if (unknown_type == id->type || (tool && !tool->uses_other_files)) continue;
        const LtAsset *asset = lt_dry_store_id(dry, id->type, id->name);
        if (!asset || lt_dry_load(dry, asset) == LT_OUT_OF_MEMORY) return false;
        if (!LT_PUSH(NULL, steps, (Step){asset->index, NULL, scene->assets.items[i]})) return false;
    }
    if (!unknown_type) return true;
    lt_print_safely(stderr,
                    "%s: warning: this tool cannot run the type '%s', so it does not know what those assets "
                    "need; " UNKNOWN_TYPE_ADVICE "\n",
                    dry->root, unknown_type);
    return true;
}

const Id *lt_why_find_user(const Ids *ids, const CatalogScene *scene, const Id *wanted, const char *root,
                           const LtStoreTypes *own_types, LtBuffer *steps) {
    DryStore dry = {.root = root, .own_types = own_types};
    if (!wanted->item || !lt_dry_store_open(&dry)) return NULL;
    Steps found = {0};
    bool *is_reached = load_assets(&dry, ids, scene, &found)
                           ? lt_allocate_zeroed(NULL, dry.graph.assets.count, sizeof *is_reached)
                           : NULL;
    const size_t last = is_reached ? search(&dry.graph, &found, is_reached, wanted->item->path) : SIZE_MAX;
    const Id *user = last == SIZE_MAX ? NULL : &ids->items[write_chain(&dry.graph, &found, last, steps)];
    lt_free(NULL, is_reached);
    lt_free(NULL, found.items);
    lt_dry_store_close(&dry);
    return user;
}
