#include "gen/catalog.h"

bool catalog_make(Catalog *catalog, const Ids *ids) {
    *catalog = (Catalog){.ids = ids};
    for (size_t i = 0; i < ids->config->scene_count; i++) {
        const LtNamedPatterns *listed = &ids->config->scenes[i];
        if (!LT_PUSH(ids->allocator, &catalog->scenes, (CatalogScene){.name = listed->name})) return false;
        Numbers *assets = &catalog->scenes.items[i].assets;
        for (size_t j = 0; j < listed->patterns.count; j++) {
            if (!ids_match(ids, listed->patterns.items[j].text, assets)) return false;
        }
        size_t kept = 0;
        for (size_t j = 0; j < assets->count; j++) {
            if (!ids->items[assets->items[j]].item->lazy) assets->items[kept++] = assets->items[j];
        }
        assets->count = kept;
        numbers_settle(assets);
    }
    return true;
}

void catalog_free(Catalog *catalog) {
    if (!catalog->ids) return;
    for (size_t i = 0; i < catalog->scenes.count; i++)
        lt_free(catalog->ids->allocator, catalog->scenes.items[i].assets.items);
    lt_free(catalog->ids->allocator, catalog->scenes.items);
}
