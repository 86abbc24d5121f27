#include "vfs/zip_index.h"

#include "base/hash.h"
#include "base/pages.h"
#include "formats/sniff.h"

/* The directory passes through a window that stays in the cache, and that bounds the memory a false size can take. */
enum { WINDOW_SIZE = 2 * LT_ZIP_LONGEST_RECORD };

typedef struct Reader {
    LtZipIndex *index;
    const LtFile *file;
    const LtAllocator *allocator;
    size_t most_entries;
    unsigned char *window;
    size_t window_size;
} Reader;

static LtStatus fail_too_many(const Reader *reader, LtError *error) {
    return lt_fail(error, LT_TOO_LARGE, "the zip has more than %zu entries; raise limits.mount_entries",
                   reader->most_entries);
}

/* With no directory at its end, the start of the file tells a cut zip from something else. */
static LtStatus explain_no_directory(const Reader *reader, LtError *error) {
    const size_t size = LT_MIN(reader->window_size, (size_t)LT_SNIFF_BYTES);
    LT_TRY(lt_file_read(reader->file, 0, reader->window, size, error));
    const LtFormat format = lt_sniff((LtBytes){reader->window, size});
    return format == LT_FORMAT_ZIP ? error->status : lt_sniff_refuse(format, LT_MEDIUM_ARCHIVE, error);
}

static LtStatus find_directory(const Reader *reader, LtError *error) {
    const uint64_t file_size = reader->file->info.size;
    const LtBytes tail = {reader->window, LT_MIN(reader->window_size, (size_t)LT_ZIP_TAIL_SIZE)};
    LT_TRY(lt_file_read(reader->file, file_size - tail.size, reader->window, tail.size, error));
    const LtStatus status = lt_zip_find_directory(tail, file_size, &reader->index->directory, error);
    return status == LT_BAD_DATA ? explain_no_directory(reader, error) : status;
}

static LtStatus reserve(const Reader *reader, LtError *error) {
    enum { BYTES_BESIDE_A_PATH = 45, USUAL_PATH = 128 };
    LtZipIndex *index = reader->index;
    if (index->only) return LT_OK;
    if (index->directory.count > reader->most_entries) return fail_too_many(reader, error);

    const size_t count = (size_t)index->directory.count;
    const size_t path_bytes = (size_t)LT_MIN(index->directory.size - count * BYTES_BESIDE_A_PATH, count * USUAL_PATH);
    const bool reserved =
        LT_RESERVE(reader->allocator, &index->list, count) && LT_RESERVE(reader->allocator, &index->paths, path_bytes);
    if (!reserved) return lt_fail_memory(error);
    lt_pages_will_fill(index->list.items, count * sizeof(LtZipItem));
    return LT_OK;
}

/* Unlike lt_hash_bytes, this may change. So it takes the end as a whole word, and mixes well only once. */
static uint32_t hash_path(const unsigned char *path, size_t size) {
    uint64_t hash = size, word = 0;
    if (size < sizeof word) return (uint32_t)lt_hash_bytes(0, path, size);
    for (size_t at = 0; at + sizeof word < size; at += sizeof word) {
        memcpy(&word, path + at, sizeof word);
        hash = (hash ^ hash >> 32 ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    }
    memcpy(&word, path + size - sizeof word, sizeof word);
    return (uint32_t)lt_hash_mix(hash ^ hash >> 32, word);
}

static LtStatus add(const Reader *reader, const LtZipRecord *record, LtError *error) {
    LtZipIndex *index = reader->index;
    const size_t offset = index->paths.count;
    const size_t end = offset + record->path.size + 1;
    if (end > INT32_MAX) return lt_fail(error, LT_TOO_LARGE, "the zip's names take more than 2 GB; split it");

    const LtZipItem item = {record->entry, (uint32_t)offset, hash_path(record->path.data, record->path.size)};
    if (!LT_RESERVE(reader->allocator, &index->paths, end) || !LT_PUSH(reader->allocator, &index->list, item)) {
        return lt_fail_memory(error);
    }
    memcpy(index->paths.items + offset, record->path.data, record->path.size);
    index->paths.items[end - 1] = '\0';
    index->paths.count = end;
    return LT_OK;
}

static bool is_wanted(const LtZipIndex *index, LtBytes path) {
    if (!index->only) return path.size > 0;
    return index->list.count == 0 && path.size == strlen(index->only) && memcmp(path.data, index->only, path.size) == 0;
}

/* The names that have one kind of flaw. */
typedef struct Flawed {
    size_t count;
    char first[120];
} Flawed;

/* The name is a stranger's, in no known encoding, so only its plain characters are shown. */
static void count_flawed(Flawed *flawed, LtBytes name) {
    if (flawed->count++ > 0) return;
    for (size_t i = 0; i < LT_MIN(name.size, sizeof flawed->first - 1); i++) {
        flawed->first[i] = (char)(name.data[i] >= ' ' && name.data[i] <= '~' ? name.data[i] : '?');
    }
}

static void warn_of(LtBuffer *warning, const Flawed *flawed, const char *cause) {
    if (flawed->count == 0) return;
    lt_buffer_printf(warning, "%sthe entry '%s' ", warning->size ? ". Also, " : "", flawed->first);
    if (flawed->count > 1) lt_buffer_printf(warning, "(and %zu more) ", flawed->count - 1);
    lt_buffer_append_string(warning, cause);
}

static LtStatus write_warning(LtZipIndex *index, const Flawed *unusable, const Flawed *doubtful, LtError *error) {
    warn_of(&index->warning, unusable,
            "is left out, because its name leads out of the zip or cannot be a file's; make the zip again, from inside "
            "its folder");
    warn_of(&index->warning, doubtful,
            "has a name that is not UTF-8, so it may be read wrongly; save the zip with UTF-8 names");
    return index->warning.failed ? lt_fail_memory(error) : LT_OK;
}

static LtStatus read_records(const Reader *reader, LtError *error) {
    const LtZipDirectory *directory = &reader->index->directory;
    uint64_t count = 0;
    Flawed unusable = {0}, doubtful = {0};
    for (uint64_t done = 0; done < directory->size;) {
        const size_t size = (size_t)LT_MIN(directory->size - done, reader->window_size);
        LT_TRY(lt_file_read(reader->file, directory->offset + done, reader->window, size, error));

        LtCursor cursor = lt_cursor((LtBytes){reader->window, size});
        const size_t kept_back = done + size < directory->size ? LT_ZIP_LONGEST_RECORD : 0;
        while (lt_cursor_left(&cursor) > kept_back) {
            LtZipRecord record;
            if (++count > reader->most_entries && !reader->index->only) return fail_too_many(reader, error);
            LT_TRY(lt_zip_read_record(&cursor, directory, &record, error));
            if (record.flaw == LT_ZIP_NAME_UNUSABLE) count_flawed(&unusable, record.stored_path);
            if (record.flaw == LT_ZIP_NAME_DOUBTFUL) count_flawed(&doubtful, record.stored_path);
            if (is_wanted(reader->index, record.path)) LT_TRY(add(reader, &record, error));
        }
        done += cursor.position;
    }
    LT_TRY(write_warning(reader->index, &unusable, &doubtful, error));
    /* Without Zip64, tools let a large count wrap, or stop at its highest value. */
    if (count == directory->count || (count > UINT16_MAX && directory->count <= UINT16_MAX)) return LT_OK;
    return lt_fail(error, LT_BAD_DATA, "the zip is damaged: it miscounts its entries; make or download it again");
}

static LtZipItem *item_in(const LtZipIndex *index, uint32_t slot) {
    return &index->list.items[(slot & index->slot_mask) - 1];
}

/* The slot that has the path, or else the empty one where it belongs. */
static uint32_t *find_slot(const LtZipIndex *index, const char *path, uint32_t hash) {
    for (uint32_t at = hash;; at++) {
        uint32_t *slot = &index->slots[at & index->slot_mask];
        if (*slot == 0) return slot;
        if ((*slot ^ hash) > index->slot_mask) continue;
        if (strcmp(lt_zip_index_path(index, item_in(index, *slot)), path) == 0) return slot;
    }
}

static LtStatus fill_slots(LtZipIndex *index, const LtAllocator *allocator, LtError *error) {
    size_t slot_count = 1;
    while (slot_count <= 2 * index->list.count) slot_count *= 2;
    index->slots = lt_allocate(allocator, slot_count * sizeof *index->slots);
    if (!index->slots) return lt_fail_memory(error);
    lt_pages_will_fill(index->slots, slot_count * sizeof *index->slots);
    memset(index->slots, 0, slot_count * sizeof *index->slots);
    index->slot_mask = (uint32_t)(slot_count - 1);

    uint32_t kept = 0;
    for (size_t i = 0; i < index->list.count; i++) {
        const LtZipItem item = index->list.items[i];
        uint32_t *slot = find_slot(index, lt_zip_index_path(index, &item), item.hash);
        if (*slot == 0) *slot = (item.hash & ~index->slot_mask) | ++kept;
        *item_in(index, *slot) = item;
    }
    index->list.count = kept;
    return LT_OK;
}

static LtStatus read_index(const Reader *reader, LtError *error) {
    LT_TRY(find_directory(reader, error));
    LT_TRY(reserve(reader, error));
    LT_TRY(read_records(reader, error));
    return fill_slots(reader->index, reader->allocator, error);
}

LtStatus lt_zip_index_read(LtZipIndex *index, const LtFile *file, const LtAllocator *allocator, const LtLimits *limits,
                           LtError *error) {
    index->warning.allocator = allocator;
    const size_t window_size = (size_t)LT_MIN(file->info.size, (uint64_t)WINDOW_SIZE);
    const Reader reader = {index,      file, allocator, limits->mount_entries, lt_allocate(allocator, window_size + 1),
                           window_size};
    const LtStatus status = reader.window ? read_index(&reader, error) : lt_fail_memory(error);
    lt_free(allocator, reader.window);
    return status;
}

void lt_zip_index_free(LtZipIndex *index, const LtAllocator *allocator) {
    lt_free(allocator, index->list.items);
    lt_free(allocator, index->paths.items);
    lt_free(allocator, index->slots);
    lt_buffer_free(&index->warning);
}

const LtZipItem *lt_zip_index_find(const LtZipIndex *index, const char *path) {
    const uint32_t slot = *find_slot(index, path, hash_path((const unsigned char *)path, strlen(path)));
    return slot ? item_in(index, slot) : NULL;
}

LtStatus lt_zip_index_find_data(const LtZipIndex *index, const LtFile *file, const LtZipEntry *entry, uint64_t *start,
                                LtError *error) {
    unsigned char header[LT_ZIP_LOCAL_HEADER_SIZE];
    LT_TRY(lt_file_read(file, entry->header_offset, header, sizeof header, error));
    return lt_zip_find_data((LtBytes){header, sizeof header}, &index->directory, entry, start, error);
}
