/* What the tool knows of each built-in type. It runs a type's `prepare`, `decode` and `discard` with no window and no
 * audio device, and calls these in place of its `finish`. The load's work is as `decode` left it, and a dependency's
 * value is as its own `decode` and `describe` left it. */
#ifndef LT_TYPES_TOOL_H
#define LT_TYPES_TOOL_H

#include "base/json.h"
#include "types/list.h"

#include <lantern/type.h>

/* Replaces a file's bytes with their cooked form, or leaves them as they are. Any thread. */
typedef LtStatus LtConverter(LtBuffer *file, unsigned settings, const LtLimits *limits, LtError *error);

/* One entry of a pack. */
typedef struct LtCooked {
    /* It lies beside the asset's file, and lt_load_open_cooked finds it by its key. */
    char key[64];
    LtBuffer bytes;
    /* Or else it takes that file's place. It is made only as the pack is written, on all cores, so that a game's cooked
     * files are never all in memory. */
    LtConverter *convert;
    unsigned settings;
} LtCooked;

typedef LT_ARRAY(LtCooked) LtCookedList;

typedef struct LtTypeTool {
    const LtType *type;
    /* Makes any check that `finish` would make without GL, and adds the asset's members to the open JSON object. */
    LtStatus (*describe)(LtLoad *load, LtJson *json);
    /* Appends what `show --out` writes. NULL if the type has no such form. */
    LtStatus (*write)(LtLoad *load, LtBuffer *file);
    /* Runs in place of the type's `decode`, if that depends on the platform. May be NULL. */
    LtStatus (*decode)(LtLoad *load);
    /* Runs in place of `decode` when many assets are checked together. It may leave work to another asset that would
     * repeat it, by depending on that asset. May be NULL. */
    LtStatus (*check)(LtLoad *load);
    /* Adds what a pack should hold for the asset. Its inputs are all the files and assets that the load has read, which
     * the tool records. The list has no allocator of its own, and the tool frees it. May be NULL. */
    LtStatus (*cook)(LtLoad *load, LtCookedList *outputs);
} LtTypeTool;

#define LT_DECLARE_TOOL(name) extern const LtTypeTool lt_##name##_tool;
LT_EACH_BUILT_IN_TYPE(LT_DECLARE_TOOL)

#endif
