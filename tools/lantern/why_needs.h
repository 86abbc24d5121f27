/* The part of `lantern why` that goes on from a scene's assets to what those read and need. */
#ifndef LANTERN_WHY_NEEDS_H
#define LANTERN_WHY_NEEDS_H

#include "gen/catalog.h"

/* Loads the scene's assets. If one of them uses the wanted asset, at any depth, this returns it and appends a line for
 * each step to `steps`. Otherwise it returns NULL. */
const Id *lt_why_find_user(const Ids *ids, const CatalogScene *scene, const Id *wanted, const char *root,
                           const LtStoreTypes *own_types, LtBuffer *steps);

#endif
