#include "scene/catalog.h"

#include "base/text.h"

/* Scenes that share a name share their entries, so there may be several: pass NULL for the first. */
static const LtCatalogScene *find(const LtStore *store, const char *name, const LtCatalogScene *after) {
    const LtCatalog *catalog = lt_store_desc(store)->catalog;
    if (!catalog || !name) return NULL;
    for (size_t i = after ? (size_t)(after - catalog->scenes) + 1 : 0; i < catalog->scene_count; i++) {
        if (lt_text_equal(catalog->scenes[i].name, name)) return &catalog->scenes[i];
    }
    return NULL;
}

void lt_catalog_acquire_scene(LtScope *scope, const char *name) {
    for (const LtCatalogScene *scene = NULL; (scene = find(lt_scope_store(scope), name, scene)) != NULL;) {
        for (size_t i = 0; i < scene->asset_count; i++) lt_acquire(scope, scene->assets[i]);
    }
}

void lt_catalog_prefetch_scene(LtStore *store, const char *name) {
    const LtCatalog *catalog = lt_store_desc(store)->catalog;
    for (size_t generations = catalog ? catalog->scene_count : 0; name && generations > 0; generations--) {
        const char *parent = NULL;
        for (const LtCatalogScene *scene = NULL; (scene = find(store, name, scene)) != NULL;) {
            for (size_t i = 0; i < scene->asset_count; i++) lt_prefetch(store, scene->assets[i]);
            parent = scene->parent;
        }
        name = parent;
    }
}

void lt_catalog_prefetch_next(LtStore *store, const char *name) {
    for (const LtCatalogScene *scene = NULL; (scene = find(store, name, scene)) != NULL;) {
        for (size_t i = 0; i < scene->next_count; i++) lt_catalog_prefetch_scene(store, scene->next[i]);
    }
}
