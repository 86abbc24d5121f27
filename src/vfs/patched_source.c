/* A pack and a patch over it, as one source. So the two are one mount, with one lantern.toml and one layer of each
 * file. */
#include "formats/name.h"
#include "vfs/source.h"

typedef struct Patched {
    LtSource source;
    const LtSource *pack;
    LtSource *patch;
    uint64_t salt;
} Patched;

static bool has(const LtSource *source, const char *path) {
    return source->kind->stamp(source, path) != 0;
}

static bool is_removed(const Patched *patched, const char *path) {
    char mark[LT_NAME_SIZE];
    return lt_path_join(LT_REMOVED_FOLDER, path, mark) && has(patched->patch, mark);
}

/* NULL if the patch has removed the file. */
static const LtSource *part_for(const Patched *patched, const char *path) {
    if (has(patched->patch, path)) return patched->patch;
    return is_removed(patched, path) ? NULL : patched->pack;
}

static uint64_t stamp(const LtSource *source, const char *path) {
    const Patched *patched = (const Patched *)source;
    const LtSource *part = part_for(patched, path);
    const uint64_t own = part ? part->kind->stamp(part, path) : 0;
    return part == patched->patch ? lt_hash_mix(own, patched->salt) | 1 : own;
}

static LtStatus open_file(const LtSource *source, const char *path, LtSourceFile *file, LtError *error) {
    const LtSource *part = part_for((const Patched *)source, path);
    if (!part) return lt_fail(error, LT_NOT_FOUND, "not found");
    LT_TRY(part->kind->open(part, path, file, error));
    file->stamp = stamp(source, path);
    if (!file->part) file->part = part;
    return LT_OK;
}

static LtStatus read_file(const LtSource *source, const LtSourceFile *file, uint64_t offset, void *buffer, size_t size,
                          LtError *error) {
    (void)source;
    return file->part->kind->read(file->part, file, offset, buffer, size, error);
}

static void close_file(LtSourceFile *file) {
    if (file->part->kind->close) file->part->kind->close(file);
}

typedef struct Listing {
    const Patched *patched;
    const LtSource *part; /* that is being listed */
    const char *folder;
    LtListing kind;
    LtEntryVisitor *visit;
    void *context;
} Listing;

static LtStatus offer(const LtEntry *entry, void *context) {
    const Listing *listing = context;
    if (part_for(listing->patched, entry->path) != listing->part) return LT_OK;
    return lt_source_offer(*entry, listing->folder, listing->kind, listing->visit, listing->context);
}

static LtStatus list(const LtSource *source, const char *folder, LtListing kind, LtEntryVisitor *visit, void *context,
                     LtError *error) {
    const Patched *patched = (const Patched *)source;
    Listing listing = {patched, patched->pack, folder, kind, visit, context};
    LT_TRY(listing.part->kind->list(listing.part, folder, LT_LIST_ALL, offer, &listing, error));
    listing.part = patched->patch;
    return listing.part->kind->list(listing.part, folder, LT_LIST_ALL, offer, &listing, error);
}

static void destroy(LtSource *source) {
    LtSource *patch = ((Patched *)source)->patch;
    patch->kind->destroy(patch);
    lt_free(source->allocator, source);
}

LtStatus lt_patched_source_open(const LtSource *pack, LtSource *patch, uint64_t salt, LtSource **source,
                                LtError *error) {
    static const LtSourceKind kind = {
        .stamp = stamp, .open = open_file, .read = read_file, .close = close_file, .list = list, .destroy = destroy};
    Patched *patched = lt_allocate(pack->allocator, sizeof *patched);
    if (!patched) {
        patch->kind->destroy(patch);
        return lt_fail_memory(error);
    }
    *patched = (Patched){{&kind, pack->allocator, patch->warning, pack->size + patch->size}, pack, patch, salt};
    *source = &patched->source;
    return LT_OK;
}
