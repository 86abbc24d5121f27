#include "vfs/name_cache.h"

#include "base/arena.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/table.h"
#include "base/text.h"
#include "base/thread.h"

#include <time.h>

/* Two changes within one tick of a disk's clock leave a folder with one stamp. FAT has the longest tick. */
enum { LONGEST_TICK_SECONDS = 2 };

typedef struct Name {
    LtTableEntry entry; /* by `part` */
    const char *part, *disk_name;
} Name;

typedef struct Listing {
    LtTableEntry entry; /* by the folder's path */
    LtLink link;
    uint64_t stamp;  /* the folder's, or 0 if the names are not all here */
    bool was_recent; /* the folder had just changed, so it may have changed again under the same stamp */
    LtTable names;
    LtArena arena;
} Listing;

struct LtNameCache {
    const LtAllocator *allocator;
    LtMutex mutex;
    LtTable by_folder;
    LtList listings;
};

/* The search for one name, in the cache or on the disk. */
typedef struct Search {
    const char *part;
    char *disk_name;  /* "" until it is found */
    Listing *listing; /* that is being filled; NULL once memory has run out, which costs only time */
} Search;

LtNameCache *lt_name_cache_create(const LtAllocator *allocator) {
    LtNameCache *cache = lt_allocate(allocator, sizeof *cache);
    if (!cache) return NULL;
    *cache = (LtNameCache){.allocator = allocator, .by_folder = {.allocator = allocator}};
    lt_mutex_init(&cache->mutex);
    return cache;
}

static void clear(Listing *listing, const LtAllocator *allocator) {
    lt_table_free(&listing->names);
    lt_arena_free(&listing->arena);
    listing->names.allocator = listing->arena.allocator = allocator;
    listing->stamp = 0;
}

void lt_name_cache_destroy(LtNameCache *cache) {
    while (cache->listings.first) {
        Listing *listing = LT_OWNER(lt_list_take(&cache->listings), Listing, link);
        clear(listing, cache->allocator);
        lt_free(cache->allocator, listing);
    }
    lt_table_free(&cache->by_folder);
    lt_mutex_destroy(&cache->mutex);
    lt_free(cache->allocator, cache);
}

/* An empty one for a folder that is new to the cache. NULL if memory ran out. */
static Listing *listing_of(LtNameCache *cache, const char *folder) {
    const uint64_t hash = lt_hash_string(0, folder);
    Listing *listing = LT_OWNER(lt_table_find(&cache->by_folder, hash, NULL), Listing, entry);
    if (listing) return listing;
    listing = lt_allocate_zeroed(cache->allocator, 1, sizeof *listing);
    if (!listing || !lt_table_insert(&cache->by_folder, &listing->entry, hash)) {
        lt_free(cache->allocator, listing);
        return NULL;
    }
    lt_list_append(&cache->listings, &listing->link);
    return listing;
}

/* A folder may hold one name with both forms of its accents. The one that is spelled as it was asked for wins. */
static void consider(const Search *search, const char *part, const char *disk_name) {
    if (lt_text_equal(part, search->part) && (!*search->disk_name || lt_text_equal(disk_name, part))) {
        snprintf(search->disk_name, LT_NAME_SIZE, "%s", disk_name);
    }
}

static void search_cache(const Listing *listing, const Search *search) {
    const uint64_t hash = lt_hash_string(0, search->part);
    for (const LtTableEntry *entry = NULL; (entry = lt_table_find(&listing->names, hash, entry)) != NULL;) {
        const Name *name = LT_OWNER(entry, Name, entry);
        consider(search, name->part, name->disk_name);
    }
}

static bool add_name(Listing *listing, const char *part, const char *disk_name) {
    Name *name = lt_arena_allocate(&listing->arena, 1, sizeof *name);
    if (!name) return false;
    name->part = lt_arena_duplicate_string(&listing->arena, part);
    name->disk_name =
        lt_text_equal(disk_name, part) ? name->part : lt_arena_duplicate_string(&listing->arena, disk_name);
    return name->part && name->disk_name && lt_table_insert(&listing->names, &name->entry, lt_hash_string(0, part));
}

static LtStatus visit_name(const char *disk_name, void *context) {
    Search *search = context;
    char part[LT_NAME_SIZE];
    if (!lt_path_part_from_disk(disk_name, part)) return LT_OK;
    consider(search, part, disk_name);
    if (search->listing && !add_name(search->listing, part, disk_name)) search->listing = NULL;
    return LT_OK;
}

static bool has_just_changed(LtFileInfo folder) {
    const int64_t age_seconds = (int64_t)time(NULL) - folder.modified_seconds;
    return -LONGEST_TICK_SECONDS <= age_seconds && age_seconds <= LONGEST_TICK_SECONDS;
}

/* A recent listing answers only for the names that it has, and only until a lasting one can be made. */
static bool answer_from_cache(const Listing *listing, LtFileInfo folder, const Search *search) {
    if (!listing || listing->stamp != (folder.stamp | 1)) return false;
    if (listing->was_recent && !has_just_changed(folder)) return false;
    search_cache(listing, search);
    return *search->disk_name || !listing->was_recent;
}

static void answer_from_disk(const LtNameCache *cache, const char *path, LtFileInfo folder, Search *search) {
    const bool is_recent = has_just_changed(folder);
    if (search->listing) clear(search->listing, cache->allocator);
    LtError error;
    if (lt_folder_list(path, visit_name, search, &error) != LT_OK) {
        snprintf(search->disk_name, LT_NAME_SIZE, "%s", search->part);
    } else if (search->listing) {
        search->listing->stamp = folder.stamp | 1;
        search->listing->was_recent = is_recent;
    }
}

bool lt_name_cache_find(LtNameCache *cache, const char *folder, const char *part, char disk_name[LT_NAME_SIZE]) {
    const LtFileInfo info = lt_file_info(folder);
    if (info.kind != LT_FILE_FOLDER) return false;
    disk_name[0] = '\0';

    /* The lock is held through a listing, so that workers who ask at once do not each make their own. */
    lt_mutex_lock(&cache->mutex);
    Search search = {part, disk_name, listing_of(cache, folder)};
    if (!answer_from_cache(search.listing, info, &search)) answer_from_disk(cache, folder, info, &search);
    lt_mutex_unlock(&cache->mutex);
    return disk_name[0] != '\0';
}
