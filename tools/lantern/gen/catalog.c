#include "gen/catalog.h"

#include "base/text.h"
#include "gen/faults.h"
#include "gen/output.h"
#include "scan/reach.h"
#include "scan/scan.h"
#include "scan/sources.h"

CatalogScene *lt_catalog_scene(const Catalog *catalog, const char *name) {
    const MapEntry *entry = lt_map_find(&catalog->by_name, name);
    return entry ? &catalog->scenes.items[entry->first] : NULL;
}

const char *lt_catalog_nearest_scene(const Catalog *catalog, const char *name) {
    LtNearest nearest = {.wanted = name};
    for (size_t i = 0; i < catalog->program.scenes.count; i++) {
        const Scene *scene = catalog->program.scenes.items[i];
        lt_nearest_offer(&nearest, scene->name);
        if (lt_text_starts_with(name, scene->name) && !nearest.best) nearest = (LtNearest){name, scene->name, 3};
    }
    return nearest.best;
}

bool lt_catalog_holds(const Catalog *catalog, const CatalogScene *scene, size_t asset) {
    while (scene && !lt_numbers_have(&scene->assets, asset)) scene = scene->parent;
    return scene || lt_numbers_have(&catalog->game.assets, asset);
}

static bool add_unless_lazy(const Ids *ids, const size_t *numbers, size_t count, Numbers *assets) {
    for (size_t i = 0; i < count; i++) {
        if (!ids->items[numbers[i]].item->lazy && !LT_PUSH(ids->allocator, assets, numbers[i])) return false;
    }
    return true;
}

bool lt_catalog_assets_among(const Catalog *catalog, const Nodes *nodes, Numbers *assets) {
    const Ids *ids = catalog->ids;
    for (size_t i = 0; i < nodes->count; i++) {
        const Definition *definition = nodes->items[i]->definition;
        if (definition->kind != DEFINES_ID) continue;
        const Id *id = &ids->items[definition->id];
        const bool added = id->group ? add_unless_lazy(ids, id->members.items, id->members.count, assets)
                                     : add_unless_lazy(ids, &definition->id, 1, assets);
        if (!added) return false;
    }
    return true;
}

static CatalogScene *scene_named(Catalog *catalog, const char *name) {
    const MapEntry *entry = lt_map_add(&catalog->by_name, name, catalog->scenes.count);
    if (!entry) return NULL;
    if (entry->count == 1 && !LT_PUSH(catalog->ids->allocator, &catalog->scenes, (CatalogScene){.name = name}))
        return NULL;
    return &catalog->scenes.items[entry->first];
}

/* The branches of an #if may each define the scene, so only one in another file is worth a warning. */
static bool add_definition(Catalog *catalog, const Scene *found) {
    CatalogScene *scene = scene_named(catalog, found->name);
    if (!scene || !LT_PUSH(catalog->ids->allocator, &scene->roots, found->definition->node)) return false;
    const Definition *first = scene->roots.items[0]->definition;
    if (first->source == found->definition->source) return true;
    lt_program_warn(&catalog->program, found->definition->source, found->definition->at,
                    "the scene at %s:%d is also called '%s', so each preloads the assets of both; rename one",
                    first->source->path, first->at->line, found->name);
    return true;
}

static bool is_self_or_ancestor(const CatalogScene *other, const CatalogScene *scene) {
    while (scene && scene != other) scene = scene->parent;
    return scene != NULL;
}

static bool list_scenes(Catalog *catalog) {
    const Program *program = &catalog->program;
    const LtConfig *config = catalog->ids->config;
    for (size_t i = 0; i < program->scenes.count; i++) {
        if (!add_definition(catalog, program->scenes.items[i])) return false;
    }
    for (size_t i = 0; i < config->scene_count; i++) {
        CatalogScene *scene = scene_named(catalog, config->scenes[i].name);
        if (!scene) return false;
        scene->listed = &config->scenes[i];
    }
    for (size_t i = 0; i < program->scenes.count; i++) {
        const Scene *found = program->scenes.items[i];
        CatalogScene *scene = lt_catalog_scene(catalog, found->name);
        const CatalogScene *parent = found->parent ? lt_catalog_scene(catalog, found->parent->name) : NULL;
        if (parent && !is_self_or_ancestor(scene, parent)) scene->parent = parent;
    }
    return true;
}

static bool add_listed(const Ids *ids, CatalogScene *scene) {
    if (!scene->listed) return true;
    Numbers matches = {0};
    const bool fine = lt_ids_match_all(ids, scene->listed->patterns, &matches) &&
                      add_unless_lazy(ids, matches.items, matches.count, &scene->assets);
    lt_free(ids->allocator, matches.items);
    return fine;
}

static bool fill_scene(Catalog *catalog, CatalogScene *scene) {
    const Ids *ids = catalog->ids;
    for (size_t i = 0; i < scene->roots.count; i++) {
        if (!LT_PUSH(ids->allocator, &scene->reached, scene->roots.items[i])) return false;
    }
    lt_reach(&catalog->program, &scene->reached);
    for (size_t i = 0; i < scene->reached.count; i++) {
        const Definition *definition = scene->reached.items[i]->definition;
        if (scene->reached.items[i]->acquires_by_pattern) scene->acquires_by_pattern = true;
        if (definition->kind == DEFINES_ID && ids->items[definition->id].group) scene->mentions_group = true;
        const CatalogScene *next = definition->scene ? lt_catalog_scene(catalog, definition->scene->name) : NULL;
        if (!next || is_self_or_ancestor(next, scene)) continue;
        if (!LT_PUSH(ids->allocator, &scene->next, (size_t)(next - catalog->scenes.items))) return false;
    }
    if (!lt_catalog_assets_among(catalog, &scene->reached, &scene->assets) || !add_listed(ids, scene)) return false;
    lt_numbers_settle(&scene->assets);
    lt_numbers_settle(&scene->next);
    return true;
}

static void link_code(Program *program, Ids *ids) {
    bool has_cpp = false;
    for (size_t i = 0; i < program->sources.count; i++) {
        has_cpp = has_cpp || (!program->sources.items[i]->is_c && !program->sources.items[i]->is_shared);
    }
    if (has_cpp && !program_check(program, lt_ids_add_aliases(ids))) return;
    for (size_t i = 0; i < ids->count; i++) {
        lt_scan_add_id(program, ids->items[i].symbol, i);
        if (ids->items[i].alias) lt_scan_add_id(program, ids->items[i].alias, i);
    }
    lt_scan_link(program);
}

void lt_catalog_init(Catalog *catalog, Ids *ids) {
    *catalog = (Catalog){.ids = ids, .by_name = lt_map_make(ids->allocator), .game.name = "main"};
    lt_program_init(&catalog->program, ids->allocator);
}

bool lt_catalog_fill(Catalog *catalog) {
    Program *program = &catalog->program;
    if (!program->failed) link_code(program, catalog->ids);
    if (!program->failed) lt_add_entry_points(program, &catalog->game.roots);

    bool fine = !program->failed && list_scenes(catalog) && fill_scene(catalog, &catalog->game);
    for (size_t i = 0; fine && i < catalog->scenes.count; i++) fine = fill_scene(catalog, &catalog->scenes.items[i]);
    return fine && !program->failed;
}

ExitStatus lt_catalog_make(Catalog *catalog, Ids *ids, Words sources) {
    lt_catalog_init(catalog, ids);
    if (lt_add_sources(&catalog->program, sources, GENERATED_MARK) != EXIT_FINE) return EXIT_FAULTS;
    return lt_catalog_fill(catalog) ? EXIT_FINE : lt_print_out_of_memory();
}

static void free_scene(const LtAllocator *allocator, const CatalogScene *scene) {
    lt_free(allocator, scene->roots.items);
    lt_free(allocator, scene->reached.items);
    lt_free(allocator, scene->assets.items);
    lt_free(allocator, scene->next.items);
}

void lt_catalog_free(Catalog *catalog) {
    const LtAllocator *allocator = catalog->program.allocator;
    for (size_t i = 0; i < catalog->scenes.count; i++) free_scene(allocator, &catalog->scenes.items[i]);
    free_scene(allocator, &catalog->game);
    lt_free(allocator, catalog->scenes.items);
    lt_map_free(&catalog->by_name);
    lt_program_free(&catalog->program);
    *catalog = (Catalog){0};
}

bool lt_scene_has_additions(const CatalogScene *scene) {
    while (scene && !scene->listed && !scene->mentions_group && !scene->acquires_by_pattern) scene = scene->parent;
    return scene != NULL;
}
