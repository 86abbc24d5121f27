/* Using what the build found for each scene. A name may be NULL, and a store may have no catalog. */
#ifndef LT_SCENE_CATALOG_H
#define LT_SCENE_CATALOG_H

#include <lantern/core.h>

void lt_catalog_acquire_scene(LtScope *scope, const char *name);

/* The scene's assets, and its parents'. */
void lt_catalog_prefetch_scene(LtStore *store, const char *name);

/* The same for each scene that this one's code can switch to. */
void lt_catalog_prefetch_next(LtStore *store, const char *name);

#endif
