/* A save's key in IndexedDB is the path that it would have within the user's data folder. */
#include "save/storage.h"

#include "base/indexed_db.h"
#include "save/record.h"

#include <stdio.h>
#include <string.h>

struct LtSaveStorage {
    const LtAllocator *allocator;
    char prefix[sizeof(LtSaveName) + 1];
};

typedef struct Key {
    char text[LT_INDEXED_DB_KEY_SIZE];
} Key;

static Key key_of(const LtSaveStorage *storage, const LtSaveName *name) {
    char path[LT_SAVE_PATH_SIZE];
    lt_save_name_to_path(name, path);
    Key key;
    snprintf(key.text, sizeof key.text, "%s%s", storage->prefix, path);
    return key;
}

LtStatus lt_save_storage_open(const LtSaveName *folder, const LtAllocator *allocator, LtSaveStorage **storage,
                              LtError *error) {
    LtSaveStorage *made = lt_allocate(allocator, sizeof *made);
    if (!made) return lt_fail_memory(error);
    made->allocator = allocator;
    snprintf(made->prefix, sizeof made->prefix, "%s/", folder->text);
    *storage = made;
    return LT_OK;
}

/* The page finishes the pending changes by itself. */
void lt_save_storage_close(LtSaveStorage *storage) {
    if (storage) lt_free(storage->allocator, storage);
}

LtStatus lt_save_storage_read(LtSaveStorage *storage, const LtSaveName *name, size_t most_bytes, LtBuffer *content,
                              LtError *error) {
    LT_TRY(lt_indexed_db_check(error));
    const Key key = key_of(storage, name);
    const double size = lt_indexed_db_size(key.text);
    if (size < 0) return lt_fail(error, LT_NOT_FOUND, "not found");
    if (lt_save_record_check_size((uint64_t)size, most_bytes, error) == LT_OK) {
        unsigned char *room = lt_buffer_extend(content, (size_t)size);
        if (!room) return lt_fail_memory(error);
        lt_indexed_db_read(key.text, room);
        if (lt_save_record_unwrap(content, error) == LT_OK) return LT_OK;
    }
    return lt_fail(error, error->status, "'%s' in the browser's storage %s", key.text, error->cause);
}

LtStatus lt_save_storage_change(LtSaveStorage *storage, const LtSaveName *name, const LtBytes *content,
                                size_t most_bytes, LtError *error) {
    LT_TRY(lt_indexed_db_check(error));
    const Key key = key_of(storage, name);
    LtStatus old = LT_OK;
    if (!lt_indexed_db_is_own(key.text)) {
        LtBuffer unused = {.allocator = storage->allocator};
        old = lt_save_storage_read(storage, name, most_bytes, &unused, error);
        lt_buffer_free(&unused);
    }
    if (old == LT_OUT_OF_MEMORY) return old;

    const bool keeps_old = old != LT_OK && old != LT_NOT_FOUND;
    if (content) {
        const LtSaveHeader header = lt_save_header(*content);
        lt_indexed_db_change(key.text, (LtBytes){header.bytes, sizeof header.bytes}, *content, keeps_old);
    } else {
        lt_indexed_db_change(key.text, (LtBytes){0}, (LtBytes){0}, keeps_old);
    }
    return LT_OK;
}

LtStatus lt_save_storage_status(LtSaveStorage *storage, const LtSaveName *name) {
    LtError ignored;
    LT_TRY(lt_indexed_db_check(&ignored));
    const Key key = key_of(storage, name);
    return lt_indexed_db_status(key.text);
}

void lt_save_storage_wait(LtSaveStorage *storage, const LtSaveName *name) {
    (void)storage;
    (void)name;
}

bool lt_save_storage_take_failure(LtSaveStorage *storage, LtSaveName *name, LtError *error) {
    Key key;
    return lt_indexed_db_take_failure(storage->prefix, key.text, error) &&
           lt_save_name_from_path(key.text + strlen(storage->prefix), name);
}

typedef struct Listing {
    const LtSaveStorage *storage;
    LtSaveNames *names;
    LtError *error;
} Listing;

static LtStatus list_key(const char *key, void *context) {
    const Listing *listing = context;
    LtSaveName name;
    if (!lt_save_name_from_path(key + strlen(listing->storage->prefix), &name)) return LT_OK;
    return LT_PUSH(listing->storage->allocator, listing->names, name) ? LT_OK : lt_fail_memory(listing->error);
}

LtStatus lt_save_storage_list(LtSaveStorage *storage, LtSaveNames *names, LtError *error) {
    LT_TRY(lt_indexed_db_check(error));
    return lt_indexed_db_list(storage->prefix, list_key, &(Listing){storage, names, error});
}
