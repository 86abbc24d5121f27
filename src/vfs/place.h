/* Finds the folder or archive that a game means by a name such as "assets". Any thread. */
#ifndef LT_VFS_PLACE_H
#define LT_VFS_PLACE_H

#include "base/file.h"

typedef struct LtPlace {
    char path[LT_SYSTEM_PATH_SIZE];
    bool hides_pack; /* it is a folder beside the executable, and NAME.pack is there too */
} LtPlace;

/* Searches as lt_mount says. With `prefers_packs`, any pack wins over its folder; otherwise only a release's does. */
LtStatus lt_place_find(const char *name, bool prefers_packs, const LtAllocator *allocator, LtPlace *place,
                       LtError *error);

#endif
