#include "store/load_files.h"

#include "base/hash.h"
#include "base/pages.h"
#include "base/text.h"
#include "base/unicode.h"
#include "formats/sniff.h"
#include "store/load.h"
#include "store/load_watches.h"
#include "vfs/shipping.h"

#include <string.h>

struct LtLoadFile {
    LtLink link;
    LtLoad *load;
    const char *path;
    const LtOrigin *origin;
    LtVfsFile opened;
};

/* Bytes that were read follow this header. */
typedef struct Block {
    LtLink link;
    size_t size;
    const LtOrigin *origin;
    bool kept;
} Block;

#define BYTES_OFFSET LT_ALIGN(sizeof(Block))

static unsigned char *add_block(LtLoad *load, size_t size, const LtOrigin *origin) {
    Block *block = size < SIZE_MAX / 2 ? lt_load_allocate(load, BYTES_OFFSET + size + 1) : NULL;
    if (!block) return NULL;
    *block = (Block){.size = size, .origin = origin};
    lt_list_prepend(&load->blocks, &block->link);
    unsigned char *bytes = (unsigned char *)block + BYTES_OFFSET;
    bytes[size] = '\0';
    return bytes;
}

static Block *block_around(const LtLoad *load, LtBytes bytes) {
    LT_EACH (Block, block, &load->blocks, link) {
        if ((uintptr_t)bytes.data - ((uintptr_t)block + BYTES_OFFSET) <= block->size) return block;
    }
    return NULL;
}

static void free_block(LtLoad *load, Block *block) {
    lt_list_remove(&load->blocks, &block->link);
    lt_load_free(load, block);
}

void lt_load_keep(LtLoad *load, LtBytes bytes) {
    Block *block = block_around(load, bytes);
    if (block) block->kept = true;
}

void lt_load_drop(LtLoad *load, LtBytes bytes) {
    Block *block = block_around(load, bytes);
    if (block) free_block(load, block);
}

void lt_load_free_blocks(LtLoad *load, bool kept_too) {
    for (LtLink *link = load->blocks.first; link;) {
        Block *block = LT_OWNER(link, Block, link);
        link = link->next;
        if (kept_too || !block->kept) free_block(load, block);
    }
}

/* Puts a buffer's bytes in place of those that were read, and frees the buffer. */
static LtStatus replace_bytes(LtLoad *load, LtBytes *bytes, LtBuffer *replacement) {
    const size_t size = replacement->size;
    const Block *old = block_around(load, *bytes);
    unsigned char *room = replacement->failed ? NULL : add_block(load, size, old ? old->origin : NULL);
    if (room) memcpy(room, lt_buffer_string(replacement), size);
    lt_buffer_free(replacement);
    if (!room) return lt_load_fail_memory(load);
    lt_load_drop(load, *bytes);
    *bytes = (LtBytes){room, size};
    return LT_OK;
}

/* NULL for the root, and if memory ran out. */
static const LtOrigin *note_origin(LtLoad *load, const LtMount *mount) {
    if (mount->is_root) return NULL;
    LtOrigin **place = &load->origins;
    while (*place && (*place)->serial != mount->serial) place = &(*place)->next;
    if (*place) return *place;
    LtOrigin *origin = lt_arena_allocate(&load->arena, 1, sizeof *origin);
    const char *label = lt_arena_duplicate_string(&load->arena, mount->label);
    if (!origin || !label) {
        lt_load_fail_memory(load);
        return NULL;
    }
    *origin = (LtOrigin){.serial = mount->serial, .label = label};
    return *place = origin;
}

static void blame(LtLoad *load, const LtOrigin *origin) {
    load->has_blamed = true;
    load->blamed = origin;
}

void lt_load_blame(LtLoad *load, LtBytes bytes) {
    const Block *block = block_around(load, bytes);
    if (block) blame(load, block->origin);
}

const LtOrigin *lt_load_origin_of(const LtLoad *load, LtBytes bytes) {
    const Block *block = block_around(load, bytes);
    return block ? block->origin : NULL;
}

void lt_load_name_origins(const LtLoad *load, LtError *error) {
    const LtOrigin *origin = load->has_blamed ? load->blamed : load->origins;
    if (!origin || error->status == LT_OUT_OF_MEMORY) return;
    const bool is_one = load->has_blamed || !origin->next;
    lt_fail(error, error->status, "%s (in %s '%s'", error->cause, is_one ? "the mount" : "one of the mounts",
            origin->label);
    while (!is_one && (origin = origin->next) != NULL)
        lt_fail(error, error->status, "%s, '%s'", error->cause, origin->label);
    lt_fail(error, error->status, "%s)", error->cause);
}

static LtStatus add_file(LtLoad *load, const char *path, LtVfsFile *opened, LtLoadFile **file) {
    lt_charge_start(&load->charge, opened);
    if (!opened->mount->is_root) load->opened_bytes += opened->size;
    const LtOrigin *origin = note_origin(load, opened->mount);
    const LtStatus status = load->out_of_memory ? LT_OUT_OF_MEMORY : lt_load_charge(load, load->opened_bytes);
    *file = status == LT_OK ? lt_load_allocate(load, sizeof **file) : NULL;
    if (!*file) {
        lt_vfs_close(opened);
        return status == LT_OK ? LT_OUT_OF_MEMORY : status;
    }
    load->read_hash = lt_hash_mix(load->read_hash, opened->size);
    **file = (LtLoadFile){.load = load, .path = path, .origin = origin, .opened = *opened};
    lt_list_append(&load->files, &(*file)->link);
    return LT_OK;
}

LtStatus lt_load_open(LtLoad *load, const char *path, LtLoadFile **file) {
    *file = NULL;
    bool is_new = false;
    LtWatch *watch = lt_load_watch(load, LT_WATCH_FILE, path, &is_new);
    if (!watch) return lt_load_watch_failure(load);

    LtVfsFile opened = {0};
    LtError error;
    const LtStatus status = lt_vfs_open(&load->store->vfs, watch->path, &opened, &error);
    if (is_new && status != LT_NOT_FOUND) {
        watch->stamp = status == LT_OK ? opened.stamp : lt_vfs_stamp(&load->store->vfs, watch->path);
    }
    if (status == LT_OK) return add_file(load, watch->path, &opened, file);
    if (status != LT_NOT_FOUND) load->is_unrepeatable = true;
    lt_load_fail_on(load, watch->path, &error);
    return status;
}

bool lt_load_open_cooked(LtLoad *load, const char *key, LtLoadFile **file) {
    LtVfsFile opened = {0};
    LtError error;
    return lt_load_exists(load, NULL) &&
           lt_vfs_open_cooked(&load->store->vfs, load->path, key, &opened, &error) == LT_OK &&
           add_file(load, load->path, &opened, file) == LT_OK;
}

size_t lt_load_file_size(const LtLoadFile *file) {
    return file->opened.size;
}

LtStatus lt_load_file_read(LtLoadFile *file, size_t offset, void *buffer, size_t size) {
    LtLoad *load = file->load;
    LtError error;
    const LtTraceEvent event = {"read", file->path, load->type->name, load->thread, lt_clock_ms()};
    const LtStatus status = lt_vfs_read(&file->opened, offset, buffer, size, &error);
    lt_journal_trace(&load->store->journal, event);
    if (status != LT_OK) {
        load->is_unrepeatable = true;
        blame(load, file->origin);
        return lt_load_fail_on(load, file->path, &error);
    }
    if (load->is_reload) load->read_hash = lt_hash_bytes(lt_hash_mix(load->read_hash, offset), buffer, size);
    return LT_OK;
}

LtStatus lt_load_file_read_all(LtLoadFile *file, LtBytes *bytes) {
    *bytes = (LtBytes){0};
    unsigned char *room = add_block(file->load, file->opened.size, file->origin);
    if (!room) return lt_load_fail_memory(file->load);
    lt_pages_will_fill(room, file->opened.size);
    LT_TRY(lt_load_file_read(file, 0, room, file->opened.size));
    *bytes = (LtBytes){room, file->opened.size};
    return LT_OK;
}

void lt_load_file_close(LtLoadFile *file) {
    if (!file) return;
    lt_vfs_close(&file->opened);
    lt_list_remove(&file->load->files, &file->link);
    lt_load_free(file->load, file);
}

static void close_files(LtLoad *load) {
    while (load->files.first) lt_load_file_close(LT_OWNER(load->files.first, LtLoadFile, link));
}

/* Here and not in each type, because data and a game's own types would take the pointer's text for the file. */
static LtStatus refuse_lfs_pointer(LtLoad *load, const char *path) {
    const LtTypeRow *row = lt_type_row_named(load->store->vfs.types, load->type->name);
    const char *noun = row ? row->phrase : load->type->name;
    const char *article = strchr("aeiou", *noun) ? "an " : "a ";
    LtError error;
    lt_fail(&error, LT_BAD_DATA, "this is a Git LFS pointer, not %s%s; run 'git lfs pull'", row ? "" : article, noun);
    return lt_load_fail_on(load, path, &error);
}

/* A pack may hold a type's cooked form in place of a file. Whoever reads the file gets an ordinary one. */
static LtStatus restore_if_cooked(LtLoad *load, const char *path, LtFormat format, LtBytes *bytes) {
    const LtTypeTable *types = load->store->vfs.types;
    for (size_t i = 0; i < types->count; i++) {
        const LtTypeRow *row = types->rows[i];
        if (!row->restore || row->cooked_format != format) continue;
        LtBuffer file = {.allocator = load->store->allocator};
        LtError error;
        const LtLimits *limits = &lt_descs_current(&load->store->descs)->limits;
        const LtStatus status = row->restore(&load->store->vfs, path, *bytes, limits, &file, &error);
        if (status == LT_OK) return replace_bytes(load, bytes, &file);
        lt_buffer_free(&file);
        return lt_load_fail_on(load, path, &error);
    }
    return LT_OK;
}

static void warn_if_private(LtLoad *load, const LtLoadFile *file, LtBytes bytes) {
    if (!load->may_be_private || file->path != load->path || !lt_mount_is_developers(file->opened.mount)) return;
    load->may_be_private = false;
    const char *what = lt_private_by_content(bytes);
    if (!what) return;
    LtError why;
    lt_explain_private(what, &why);
    lt_load_warn(load, "%s", why.cause);
}

/* Reads the file as lt_load_read gives it, and closes it. */
static LtStatus read_and_close(LtLoadFile *file, LtBytes *bytes) {
    LtLoad *load = file->load;
    const char *path = file->path;
    const LtOrigin *origin = file->origin;
    LtStatus status = lt_load_file_read_all(file, bytes);
    if (status == LT_OK) warn_if_private(load, file, *bytes);
    lt_load_file_close(file);
    if (status != LT_OK) return status;
    const LtFormat format = lt_sniff((LtBytes){bytes->data, LT_MIN(bytes->size, (size_t)LT_SNIFF_BYTES)});
    status =
        format == LT_FORMAT_LFS_POINTER ? refuse_lfs_pointer(load, path) : restore_if_cooked(load, path, format, bytes);
    if (status != LT_OK) blame(load, origin);
    return status;
}

LtStatus lt_load_read(LtLoad *load, const char *path, LtBytes *bytes) {
    *bytes = (LtBytes){0};
    LtLoadFile *file = NULL;
    LT_TRY(lt_load_open(load, path, &file));
    return read_and_close(file, bytes);
}

static LtStatus read_each(LtLoad *load, const char *path, const LtVfsLayers *opened, const LtBytes **layers) {
    LtBytes *read = lt_arena_allocate(&load->scratch, opened->files.count, sizeof *read);
    if (!read) return lt_load_fail_memory(load);
    for (size_t i = 0; i < opened->files.count; i++) {
        LtVfsFile layer = opened->files.items[i];
        opened->files.items[i] = (LtVfsFile){0};
        LtLoadFile *file = NULL;
        LT_TRY(add_file(load, path, &layer, &file));
        LT_TRY(read_and_close(file, &read[i]));
    }
    *layers = read;
    return LT_OK;
}

LtStatus lt_load_read_layers(LtLoad *load, const char *path, const LtBytes **layers, size_t *count) {
    *layers = NULL;
    *count = 0;
    bool is_new = false;
    LtWatch *watch = lt_load_watch(load, LT_WATCH_LAYERS, path, &is_new);
    if (!watch) return lt_load_watch_failure(load);

    LtVfsLayers opened;
    LtError error;
    LtStatus status = lt_vfs_open_layers(&load->store->vfs, watch->path, &opened, &error);
    if (is_new) watch->stamp = opened.stamp;
    if (is_new) watch->givers = opened.givers;
    if (status != LT_OK && status != LT_NOT_FOUND) load->is_unrepeatable = true;
    status =
        status == LT_OK ? read_each(load, watch->path, &opened, layers) : lt_load_fail_on(load, watch->path, &error);
    if (status == LT_OK) *count = opened.files.count;
    lt_vfs_close_layers(&load->store->vfs, &opened);
    return status;
}

static LtStatus to_text(LtLoad *load, const char *path, LtBytes *bytes) {
    LtBuffer converted = {.allocator = load->store->allocator};
    LtBytes utf8;
    LtError error;
    if (lt_utf8_from_file(*bytes, &converted, &utf8, &error) != LT_OK) {
        lt_buffer_free(&converted);
        lt_load_blame(load, *bytes);
        return lt_load_fail_on(load, path, &error);
    }
    if (converted.data) return replace_bytes(load, bytes, &converted);
    *bytes = utf8;
    return LT_OK;
}

LtStatus lt_load_to_text(LtLoad *load, LtBytes *bytes) {
    return to_text(load, load->path, bytes);
}

LtStatus lt_load_read_text(LtLoad *load, const char *path, LtBytes *text) {
    LT_TRY(lt_load_read(load, path, text));
    return to_text(load, path ? path : load->path, text);
}

const char *lt_load_beside(LtLoad *load, const char *relative_path) {
    char path[LT_NAME_SIZE];
    LtError error;
    if (lt_path_beside(load->path, relative_path, path, &error) != LT_OK) {
        lt_load_fail_on(load, relative_path, &error);
        return NULL;
    }
    const char *copy = lt_arena_duplicate_string(&load->arena, path);
    if (!copy) lt_load_fail_memory(load);
    return copy;
}

void lt_load_free_work(LtLoad *load) {
    close_files(load);
    lt_load_free_blocks(load, load->status != LT_OK);
    lt_free(load->store->allocator, load->work);
    load->work = NULL;
    lt_arena_free(&load->scratch);
    lt_table_free(&load->watches_by_path);
    lt_charge_settle(&load->store->vfs, &load->charge, load->status == LT_OK ? load->bytes : 0);
}

void lt_load_destroy(LtLoad *load) {
    const LtAllocator *allocator = load->store->allocator;
    lt_load_free_work(load);
    lt_load_free_blocks(load, true);
    lt_charge_end(&load->store->vfs, &load->charge);
    lt_free(allocator, load->dependencies.items);
    lt_free(allocator, load->cause);
    lt_free(allocator, load->warning);
    lt_arena_free(&load->arena);
    lt_free(allocator, load);
}
