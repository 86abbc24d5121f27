#include "web/needs.h"

#include "gen/strings.h"
#include "scan/lexer.h"

#include <string.h>

void lt_finder_init(Finder *finder, const WebGame *game, const Slice *slices, size_t count) {
    *finder = (Finder){.game = game,
                       .by_path = lt_map_make(NULL),
                       .by_file = lt_map_make(NULL),
                       .next_of_file = lt_allocate_zeroed(NULL, count, sizeof(size_t)),
                       .asset_visits = lt_allocate_zeroed(NULL, game->dry.graph.assets.count, sizeof(size_t))};
    finder->failed = !finder->next_of_file || !finder->asset_visits;
    for (size_t i = 0; !finder->failed && i < count; i++) {
        char file[LT_NAME_SIZE];
        const MapEntry *cooked = lt_map_add(&finder->by_file, lt_file_of_entry(slices[i].path, file), i);
        finder->failed = !cooked || !lt_map_add(&finder->by_path, slices[i].path, i);
        if (finder->failed || cooked->first == i) continue;
        finder->next_of_file[i] = finder->next_of_file[cooked->first];
        finder->next_of_file[cooked->first] = i;
    }
}

void lt_finder_free(Finder *finder) {
    lt_map_free(&finder->by_path);
    lt_map_free(&finder->by_file);
    lt_free(NULL, finder->next_of_file);
    lt_free(NULL, finder->asset_visits);
    lt_free(NULL, finder->found.items);
}

void lt_finder_restart(Finder *finder) {
    finder->found.count = 0;
    finder->search++;
}

static void add_slice(Finder *finder, size_t slice) {
    if (!LT_PUSH(NULL, &finder->found, slice)) finder->failed = true;
}

static void find_file(Finder *finder, const char *name) {
    char path[LT_NAME_SIZE];
    snprintf(path, sizeof path, "%.*s", (int)strcspn(name, "?"), name);
    const MapEntry *cooked = lt_map_find(&finder->by_file, path);
    const MapEntry *entry = cooked ? cooked : lt_map_find(&finder->by_path, path);
    if (entry) add_slice(finder, entry->first);
    for (size_t i = cooked ? finder->next_of_file[cooked->first] : 0; i != 0; i = finder->next_of_file[i])
        add_slice(finder, i);
}

/* A listing reads only the directory. */
static void find_asset(Finder *finder, size_t number) {
    const Graph *graph = &finder->game->dry.graph;
    if (number == NO_ASSET || finder->asset_visits[number] == finder->search) return;
    finder->asset_visits[number] = finder->search;
    const GraphAsset *asset = &graph->assets.items[number];
    for (size_t i = asset->first_use; i < asset->first_use + asset->use_count; i++) {
        const Use *use = &graph->uses.items[i];
        if (use->kind != LT_INPUT_LISTING) find_file(finder, use->path);
        find_asset(finder, use->asset);
    }
}

void lt_find_item(Finder *finder, size_t item) {
    const DryStore *dry = &finder->game->dry;
    if (finder->failed) return;
    find_file(finder, dry->inventory.list.items[item].file);
    find_asset(finder, dry->graph.asset_of_item[item]);
}

static void find_strings(Finder *finder, const CatalogScene *scene, bool patterns) {
    const Ids *ids = &finder->game->ids;
    LtBuffer text = {0};
    Numbers items = {0};
    for (size_t i = 0; i < scene->reached.count; i++) {
        const Definition *definition = scene->reached.items[i]->definition;
        /* Another scene is among those reached, but its code is its own. */
        if (definition->scene && i >= scene->roots.count) continue;
        for (Token *token = definition->body.begin; range_has(definition->body, token); token++) {
            if (token->kind != TOKEN_STRING) continue;
            lt_buffer_truncate(&text, 0);
            token = lt_read_strings(token, &text) - 1;
            const char *string = lt_buffer_string(&text);
            if ((strpbrk(string, "*%") != NULL) != patterns) continue;
            if (text.failed || !lt_ids_match_string(ids, string, &items)) finder->failed = true;
        }
    }
    lt_numbers_settle(&items);
    for (size_t i = 0; i < items.count; i++) {
        if (!ids->items[items.items[i]].item->lazy) lt_find_item(finder, items.items[i]);
    }
    lt_free(NULL, items.items);
    lt_buffer_free(&text);
}

void lt_find_scene(Finder *finder, const CatalogScene *scene) {
    for (; scene; scene = scene->parent) {
        for (size_t i = 0; i < scene->assets.count; i++) lt_find_item(finder, scene->assets.items[i]);
        find_strings(finder, scene, false);
    }
}

void lt_find_guesses(Finder *finder, const CatalogScene *scene) {
    find_strings(finder, scene, true);
}
