/* The ids of a folder's assets and groups. */
#ifndef LANTERN_GEN_IDS_H
#define LANTERN_GEN_IDS_H

#include "gen/map.h"
#include "vfs/inventory.h"

/* Places in a list of ids. */
typedef LT_ARRAY(size_t) Numbers;

typedef struct Id {
    const char *type, *name;
    const char *symbol; /* TEX_UI_RED_BUTTON */
    const char *alias;  /* assets::ui::RED_BUTTON; NULL for a group, and until lt_ids_add_aliases */
    uint64_t hash;
    const LtInventoryItem *item;  /* NULL for a group */
    const LtNamedPatterns *group; /* NULL for an asset */
    Numbers members;              /* of a group */
    bool shows_extension;
} Id;

typedef struct Ids {
    const LtAllocator *allocator;
    const LtInventory *inventory;
    const LtConfig *config;
    Id *items; /* the inventory's items in their order, and then the groups */
    size_t count, asset_count;
    Map symbols;
    LtArena arena;
} Ids;

/* The ids point into the inventory and the config, and may collide. False if memory ran out; free them even then. */
bool lt_ids_make(Ids *ids, const LtInventory *inventory, const LtConfig *config, const LtAllocator *allocator);
bool lt_ids_add_aliases(Ids *ids);
void lt_ids_free(Ids *ids);

/* Whether a pattern matches the asset's path, or is its whole name. A private file needs the second. */
bool lt_id_matches(const Id *id, const char *pattern);

/* Adds the assets that a pattern matches. False if memory ran out. */
bool lt_ids_match(const Ids *ids, const char *pattern, Numbers *numbers);
bool lt_ids_match_all(const Ids *ids, LtPatterns patterns, Numbers *numbers);

/* Sorts them and drops repeats. */
void lt_numbers_settle(Numbers *numbers);
bool lt_numbers_have(const Numbers *settled, size_t number);

#endif
