/* Files that the game handed over, as a source. */
#include "base/arena.h"
#include "formats/name.h"
#include "vfs/source.h"

#include <stdlib.h>
#include <string.h>

typedef struct MemorySource {
    LtSource source;
    LtArena arena;
    LtMemoryFile *files; /* sorted by path */
    size_t count;
} MemorySource;

static int compare_files(const void *a, const void *b) {
    return strcmp(((const LtMemoryFile *)a)->path, ((const LtMemoryFile *)b)->path);
}

static const LtMemoryFile *find(const MemorySource *memory, const char *path) {
    return bsearch(&(LtMemoryFile){.path = path}, memory->files, memory->count, sizeof *memory->files, compare_files);
}

static uint64_t stamp(const LtSource *source, const char *path) {
    return find((const MemorySource *)source, path) != NULL;
}

static LtStatus open_file(const LtSource *source, const char *path, LtSourceFile *file, LtError *error) {
    const MemorySource *memory = (const MemorySource *)source;
    const LtMemoryFile *found = find(memory, path);
    if (!found) return lt_fail(error, LT_NOT_FOUND, "not found");
    *file = (LtSourceFile){.size = found->size, .stamp = 1, .entry = (size_t)(found - memory->files)};
    return LT_OK;
}

static LtStatus read_file(const LtSource *source, const LtSourceFile *file, uint64_t offset, void *buffer, size_t size,
                          LtError *error) {
    (void)error;
    const unsigned char *data = ((const MemorySource *)source)->files[file->entry].data;
    if (size > 0) memcpy(buffer, data + offset, size);
    return LT_OK;
}

static LtStatus list(const LtSource *source, const char *folder, LtListing listing, LtEntryVisitor *visit,
                     void *context, LtError *error) {
    (void)error;
    const MemorySource *memory = (const MemorySource *)source;
    for (size_t i = 0; i < memory->count; i++) {
        const LtEntry file = {memory->files[i].path, LT_ENTRY_FILE, .size = memory->files[i].size};
        LT_TRY(lt_source_offer(file, folder, listing, visit, context));
    }
    return LT_OK;
}

static void destroy(LtSource *source) {
    lt_arena_free(&((MemorySource *)source)->arena);
    lt_free(source->allocator, source);
}

static LtStatus copy_files(MemorySource *memory, const LtMemoryFile *files, LtError *error) {
    memory->files = lt_arena_allocate(&memory->arena, memory->count, sizeof *files);
    if (!memory->files) return lt_fail_memory(error);

    for (size_t i = 0; i < memory->count; i++) {
        if (!files[i].path || (!files[i].data && files[i].size > 0)) {
            return lt_fail(error, LT_MISUSE, "file %zu has a NULL path or NULL data", i);
        }
        char path[LT_NAME_SIZE];
        if (lt_path_normalize(files[i].path, path, error) != LT_OK) {
            return lt_fail(error, error->status, "'%s': %s", files[i].path, error->cause);
        }
        LtMemoryFile *copy = &memory->files[i];
        copy->path = lt_arena_duplicate_string(&memory->arena, path);
        copy->data = lt_arena_duplicate(&memory->arena, files[i].data, files[i].size);
        copy->size = files[i].size;
        memory->source.size += files[i].size;
        if (!copy->path || !copy->data) return lt_fail_memory(error);
    }

    qsort(memory->files, memory->count, sizeof *files, compare_files);
    for (size_t i = 1; i < memory->count; i++) {
        if (compare_files(&memory->files[i - 1], &memory->files[i]) != 0) continue;
        return lt_fail(error, LT_BAD_NAME, "two files are called '%s'", memory->files[i].path);
    }
    return LT_OK;
}

LtStatus lt_memory_source_open(const LtMemoryFile *files, size_t count, const LtAllocator *allocator, LtSource **source,
                               LtError *error) {
    static const LtSourceKind kind = {
        .stamp = stamp, .open = open_file, .read = read_file, .list = list, .destroy = destroy};
    MemorySource *memory = lt_allocate(allocator, sizeof *memory);
    if (!memory) return lt_fail_memory(error);
    *memory = (MemorySource){
        .source = {.kind = &kind, .allocator = allocator}, .arena = {.allocator = allocator}, .count = count};

    const LtStatus status = copy_files(memory, files, error);
    if (status == LT_OK) {
        *source = &memory->source;
    } else {
        destroy(&memory->source);
    }
    return status;
}
