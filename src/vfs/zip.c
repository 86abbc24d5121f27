/* A zip file as a source. It stays open while it is mounted, so one that is deleted or renamed over reads as it did.
 * When the process is short of open files, the zip is instead opened for each entry, and must be as it was mounted. */
#include "base/hash.h"
#include "base/parts.h"
#include "formats/deflate.h"
#include "formats/name.h"
#include "vfs/source.h"
#include "vfs/zip_index.h"

#include <string.h>

typedef struct ZipSource {
    LtSource source;
    const char *path;
    LtFile file; /* without `stays_open`, only its info is left */
    bool stays_open;
    LtZipIndex index;
    const LtZipItem *recipes; /* NULL unless it is a pack */
    size_t first_sorted;      /* from this entry on, they are in the order of their paths */
} ZipSource;

/* Whether the very file that is open has been touched, so that the index may no longer describe it. */
static bool was_changed(const ZipSource *zip) {
    const LtFileInfo now = lt_file_info(zip->path);
    return now.identity == zip->file.info.identity && now.stamp != zip->file.info.stamp;
}

static uint64_t stamp_of(const LtZipItem *item) {
    return item ? lt_hash_mix(item->entry.size, item->entry.crc) | 1 : 0;
}

static uint64_t stamp(const LtSource *source, const char *path) {
    return stamp_of(lt_zip_index_find(&((const ZipSource *)source)->index, path));
}

static LtStatus fail_as_changed(const ZipSource *zip, LtError *error) {
    return lt_fail(error, LT_IO_ERROR, "the zip '%s' has been changed or removed since it was mounted; mount it again",
                   lt_path_file_name(zip->path));
}

/* Never LT_NOT_FOUND, which would let an earlier mount's file stand in for this one. */
static LtStatus open_again(const ZipSource *zip, LtFile *file, LtError *error) {
    const LtStatus status = lt_file_open(zip->path, file, error);
    if (status == LT_NOT_FOUND) return fail_as_changed(zip, error);
    if (status != LT_OK) return lt_fail(error, status, "the zip '%s' %s", lt_path_file_name(zip->path), error->cause);
    if (file->info.stamp == zip->file.info.stamp) return LT_OK;
    lt_file_close(file);
    return fail_as_changed(zip, error);
}

static LtStatus open_file(const LtSource *source, const char *path, LtSourceFile *file, LtError *error) {
    const ZipSource *zip = (const ZipSource *)source;
    const LtZipItem *item = lt_zip_index_find(&zip->index, path);
    if (!item) return lt_fail(error, LT_NOT_FOUND, "not found");
    LT_TRY(lt_zip_check_entry(&item->entry, error));

    /* Only a read of the whole entry is verified, so a plain zip that may have been overwritten allows no other. */
    *file = (LtSourceFile){.size = item->entry.size,
                           .stamp = stamp_of(item),
                           .whole_only = item->entry.method != LT_ZIP_STORED || (!zip->recipes && was_changed(zip)),
                           .entry = (size_t)(item - zip->index.list.items),
                           .has_crc = true,
                           .crc = item->entry.crc};
    return zip->stays_open ? LT_OK : open_again(zip, &file->disk, error);
}

static void close_file(LtSourceFile *file) {
    if (file->disk.info.kind == LT_FILE_REGULAR) lt_file_close(&file->disk);
}

static LtStatus read_deflated(const ZipSource *zip, const LtFile *disk, const LtZipEntry *entry, uint64_t start,
                              void *buffer, LtError *error) {
    const size_t size = (size_t)entry->packed_size;
    unsigned char *packed = lt_allocate(zip->source.allocator, size);
    if (!packed) return lt_fail_memory(error);

    LtStatus status = lt_file_read(disk, start, packed, size, error);
    if (status == LT_OK)
        status = lt_inflate((LtBytes){packed, size}, LT_DEFLATE_RAW, buffer, (size_t)entry->size, error);
    lt_free(zip->source.allocator, packed);
    if (status != LT_BAD_DATA) return status;
    return lt_fail(error, status, "the zip is damaged: this entry does not inflate; make or download it again");
}

static LtStatus read_entry(const ZipSource *zip, const LtFile *disk, const LtZipEntry *entry, uint64_t offset,
                           void *buffer, size_t size, LtError *error) {
    uint64_t start = 0;
    LT_TRY(lt_parts_need(disk, entry->header_offset, error));
    LT_TRY(lt_zip_index_find_data(&zip->index, disk, entry, &start, error));

    if (entry->method == LT_ZIP_STORED || size == 0) {
        LT_TRY(lt_file_read(disk, start + offset, buffer, size, error));
    } else {
        LT_TRY(read_deflated(zip, disk, entry, start, buffer, error));
    }
    if (size < entry->size || lt_crc32(0, buffer, size) == entry->crc) return LT_OK;
    return lt_fail(error, LT_BAD_DATA, "the zip is damaged: this entry fails its CRC check; make or download it again");
}

/* An entry's CRC cannot show that a cooked image was replaced by another: each of its sections ends in its own CRC,
 * which cancels out. But a pack starts with its recipes, which are hashes of all that it was made from. */
static LtStatus verify_recipes(const ZipSource *zip, LtError *error) {
    const LtZipEntry *entry = &zip->recipes->entry;
    if (entry->size > zip->file.info.size) return lt_fail(error, LT_BAD_DATA, "the recipes are damaged");
    unsigned char *bytes = lt_allocate(zip->source.allocator, (size_t)entry->size + 1);
    if (!bytes) return lt_fail_memory(error);
    const LtStatus status = read_entry(zip, &zip->file, entry, 0, bytes, (size_t)entry->size, error);
    lt_free(zip->source.allocator, bytes);
    return status;
}

static LtStatus read_file(const LtSource *source, const LtSourceFile *file, uint64_t offset, void *buffer, size_t size,
                          LtError *error) {
    const ZipSource *zip = (const ZipSource *)source;
    const LtFile *disk = zip->stays_open ? &zip->file : &file->disk;
    LtStatus status = read_entry(zip, disk, &zip->index.list.items[file->entry].entry, offset, buffer, size, error);
    const bool is_in_doubt = status != LT_OK || !zip->stays_open || zip->recipes;
    if (!is_in_doubt || !was_changed(zip)) return status;
    if (!zip->stays_open) return fail_as_changed(zip, error);
    if (status == LT_OK) status = verify_recipes(zip, error);
    if (status != LT_BAD_DATA && status != LT_IO_ERROR) return status;
    return lt_fail(error, LT_IO_ERROR,
                   "the zip has been overwritten or cut short since it was mounted; mount it again");
}

static const char *path_at(const ZipSource *zip, size_t at) {
    return lt_zip_index_path(&zip->index, &zip->index.list.items[at]);
}

/* The first sorted entry whose path starts so, or comes after all that do. With `past`, only the second. */
static size_t search(const ZipSource *zip, const char *start, bool past) {
    size_t low = zip->first_sorted;
    for (size_t high = zip->index.list.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (strncmp(path_at(zip, middle), start, strlen(start)) < (past ? 1 : 0)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static LtStatus list(const LtSource *source, const char *folder, LtListing listing, LtEntryVisitor *visit,
                     void *context, LtError *error) {
    (void)error;
    const ZipSource *zip = (const ZipSource *)source;
    const size_t ranges[2][2] = {{0, zip->first_sorted}, {search(zip, folder, false), search(zip, folder, true)}};
    for (size_t range = 0; range < LT_COUNT(ranges); range++) {
        for (size_t i = ranges[range][0]; i < ranges[range][1]; i++) {
            const LtZipEntry *entry = &zip->index.list.items[i].entry;
            const LtEntry file = {path_at(zip, i), LT_ENTRY_FILE, entry->size, entry->crc};
            LT_TRY(lt_source_offer(file, folder, listing, visit, context));
        }
    }
    return LT_OK;
}

/* A pack is sorted but for its first few entries, so one of its folders can be listed without a look at the others. */
static size_t find_first_sorted(const ZipSource *zip) {
    if (!zip->recipes || zip->index.list.count == 0) return zip->index.list.count;
    size_t first = zip->index.list.count - 1;
    while (first > 0 && strcmp(path_at(zip, first - 1), path_at(zip, first)) < 0) first--;
    return first;
}

static void destroy(LtSource *source) {
    ZipSource *zip = (ZipSource *)source;
    lt_zip_index_free(&zip->index, source->allocator);
    if (zip->stays_open) lt_file_close(&zip->file);
    lt_free(source->allocator, zip->path);
    lt_free(source->allocator, zip);
}

LtStatus lt_zip_source_open(const char *path, const char *only, const LtAllocator *allocator, const LtLimits *limits,
                            LtSource **source, LtError *error) {
    static const LtSourceKind kind = {
        .stamp = stamp, .open = open_file, .read = read_file, .close = close_file, .list = list, .destroy = destroy};
    LtFile file;
    LT_TRY(lt_file_open(path, &file, error));
    ZipSource *zip = lt_allocate(allocator, sizeof *zip);
    if (!zip) {
        lt_file_close(&file);
        return lt_fail_memory(error);
    }
    *zip = (ZipSource){.source = {&kind, allocator, .size = file.info.size},
                       .path = lt_duplicate_string(allocator, path),
                       .file = file};
    zip->stays_open = lt_file_may_stay_open(&file);

    zip->index.only = only;
    const LtStatus status =
        zip->path ? lt_zip_index_read(&zip->index, &zip->file, allocator, limits, error) : lt_fail_memory(error);
    if (!zip->stays_open) lt_file_close(&zip->file);
    if (status == LT_OK) {
        if (zip->index.warning.size > 0) zip->source.warning = lt_buffer_string(&zip->index.warning);
        zip->recipes = lt_zip_index_find(&zip->index, LT_RECIPES_FILE);
        zip->first_sorted = find_first_sorted(zip);
        *source = &zip->source;
    } else {
        destroy(&zip->source);
    }
    return status;
}
