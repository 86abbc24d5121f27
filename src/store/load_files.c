#include "store/load_files.h"

#include "base/hash.h"
#include "base/text.h"
#include "base/unicode.h"
#include "formats/sniff.h"
#include "store/load.h"
#include "vfs/shipping.h"

#include <string.h>

struct LtLoadFile {
    LtLink link;
    LtLoad *load;
    const char *path;
    LtVfsFile opened;
};

/* Bytes that were read follow this header. */
typedef struct Block {
    LtLink link;
    size_t size;
    bool kept;
} Block;

#define BYTES_OFFSET LT_ALIGN(sizeof(Block))

static unsigned char *add_block(LtLoad *load, size_t size) {
    Block *block = size < SIZE_MAX / 2 ? lt_load_allocate(load, BYTES_OFFSET + size + 1) : NULL;
    if (!block) return NULL;
    *block = (Block){.size = size};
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
    unsigned char *room = replacement->failed ? NULL : add_block(load, size);
    if (room) memcpy(room, lt_buffer_string(replacement), size);
    lt_buffer_free(replacement);
    if (!room) return lt_load_fail_memory(load);
    lt_load_drop(load, *bytes);
    *bytes = (LtBytes){room, size};
    return LT_OK;
}

/* The report names the asset, so a cause names the file only if it is another. */
static LtStatus fail_on(LtLoad *load, const char *path, LtError *error) {
    if (!lt_text_equal(path, load->path)) lt_fail(error, error->status, "'%s': %s", path, error->cause);
    return lt_load_fail_with(load, error);
}

/* The watch on a path, made if there is none. NULL, with the load failed, for a bad path or because memory ran out. */
static LtWatch *watch_path(LtLoad *load, const char *path, bool *is_new) {
    char normal[LT_NAME_SIZE];
    LtError error;
    if (path && lt_path_normalize(path, normal, &error) != LT_OK) {
        fail_on(load, path, &error);
        return NULL;
    }
    const char *wanted = path ? normal : load->path;
    *is_new = false;
    for (LtWatch *watch = load->watches; watch; watch = watch->next) {
        if (lt_text_equal(watch->path, wanted)) return watch;
    }

    LtWatch *watch = lt_arena_allocate(&load->arena, 1, sizeof *watch);
    const char *lasting = path ? lt_arena_duplicate_string(&load->arena, normal) : load->path;
    if (!watch || !lasting) {
        lt_load_fail_memory(load);
        return NULL;
    }
    *watch = (LtWatch){.next = load->watches, .load = load, .path = lasting};
    load->watches = watch;
    *is_new = true;
    return watch;
}

bool lt_load_exists(LtLoad *load, const char *path) {
    bool is_new = false;
    LtWatch *watch = watch_path(load, path, &is_new);
    if (is_new) watch->stamp = lt_vfs_stamp(&load->store->vfs, watch->path);
    return watch && watch->stamp != 0;
}

bool lt_load_files_changed(const LtLoad *load, bool gone_counts) {
    for (const LtWatch *watch = load->watches; watch; watch = watch->next) {
        const uint64_t now = lt_vfs_stamp(&load->store->vfs, watch->path);
        if (now != watch->stamp && (now != 0 || gone_counts)) return true;
    }
    return false;
}

static LtStatus add_file(LtLoad *load, const char *path, LtVfsFile *opened, LtLoadFile **file) {
    lt_charge_start(&load->charge, opened);
    if (!opened->mount->is_root) load->opened_bytes += opened->size;
    const LtStatus status = lt_load_charge(load, load->opened_bytes);
    *file = status == LT_OK ? lt_load_allocate(load, sizeof **file) : NULL;
    if (!*file) {
        lt_vfs_close(opened);
        return status == LT_OK ? LT_OUT_OF_MEMORY : status;
    }
    load->read_hash = lt_hash_mix(load->read_hash, opened->size);
    **file = (LtLoadFile){.load = load, .path = path, .opened = *opened};
    lt_list_append(&load->files, &(*file)->link);
    return LT_OK;
}

LtStatus lt_load_open(LtLoad *load, const char *path, LtLoadFile **file) {
    *file = NULL;
    bool is_new = false;
    LtWatch *watch = watch_path(load, path, &is_new);
    if (!watch) return load->out_of_memory ? LT_OUT_OF_MEMORY : LT_BAD_NAME;

    LtVfsFile opened = {0};
    LtError error;
    const LtStatus status = lt_vfs_open(&load->store->vfs, watch->path, &opened, &error);
    if (is_new && status != LT_NOT_FOUND) {
        watch->stamp = status == LT_OK ? opened.stamp : lt_vfs_stamp(&load->store->vfs, watch->path);
    }
    if (status == LT_OK) return add_file(load, watch->path, &opened, file);
    if (status != LT_NOT_FOUND) load->is_unrepeatable = true;
    fail_on(load, watch->path, &error);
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
        return fail_on(load, file->path, &error);
    }
    if (load->is_reload) load->read_hash = lt_hash_bytes(lt_hash_mix(load->read_hash, offset), buffer, size);
    return LT_OK;
}

LtStatus lt_load_file_read_all(LtLoadFile *file, LtBytes *bytes) {
    *bytes = (LtBytes){0};
    unsigned char *room = add_block(file->load, file->opened.size);
    if (!room) return lt_load_fail_memory(file->load);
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
    return fail_on(load, path, &error);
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
        if (row->restore(*bytes, limits, &file, &error) == LT_OK) return replace_bytes(load, bytes, &file);
        lt_buffer_free(&file);
        return fail_on(load, path, &error);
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

LtStatus lt_load_read(LtLoad *load, const char *path, LtBytes *bytes) {
    *bytes = (LtBytes){0};
    LtLoadFile *file = NULL;
    LT_TRY(lt_load_open(load, path, &file));
    const LtStatus status = lt_load_file_read_all(file, bytes);
    if (status == LT_OK) warn_if_private(load, file, *bytes);
    lt_load_file_close(file);
    if (status != LT_OK) return status;
    const LtFormat format = lt_sniff((LtBytes){bytes->data, LT_MIN(bytes->size, (size_t)LT_SNIFF_BYTES)});
    if (format == LT_FORMAT_LFS_POINTER) return refuse_lfs_pointer(load, path ? path : load->path);
    return restore_if_cooked(load, path ? path : load->path, format, bytes);
}

LtStatus lt_load_read_text(LtLoad *load, const char *path, LtBytes *text) {
    LT_TRY(lt_load_read(load, path, text));
    LtBuffer converted = {.allocator = load->store->allocator};
    LtBytes utf8;
    LtError error;
    if (lt_utf8_from_file(*text, &converted, &utf8, &error) != LT_OK) {
        lt_buffer_free(&converted);
        return fail_on(load, path ? path : load->path, &error);
    }
    if (converted.data) return replace_bytes(load, text, &converted);
    *text = utf8;
    return LT_OK;
}

const char *lt_load_beside(LtLoad *load, const char *relative_path) {
    char path[LT_NAME_SIZE];
    LtError error;
    if (lt_path_beside(load->path, relative_path, path, &error) != LT_OK) {
        fail_on(load, relative_path, &error);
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
