/* How a disk spells the names in its folders. A disk that ignores case, or that stores accents in another form, tells
 * that only in a listing. The cache keeps each listing until its folder changes. Any thread. */
#ifndef LT_VFS_NAME_CACHE_H
#define LT_VFS_NAME_CACHE_H

#include "formats/name.h"

typedef struct LtNameCache LtNameCache;

/* NULL if memory ran out. The allocator must outlive the cache. */
LtNameCache *lt_name_cache_create(const LtAllocator *allocator);
void lt_name_cache_destroy(LtNameCache *cache);

/* Finds the disk's name for `part`, which is one part of a normalized path. Case must match. False if the folder has no
 * such name. In a folder that cannot be listed, the name is taken to be `part` itself. */
bool lt_name_cache_find(LtNameCache *cache, const char *folder, const char *part, char disk_name[LT_NAME_SIZE]);

#endif
