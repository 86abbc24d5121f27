/* Opening and reading a file through the mounts. */
#include "base/text.h"
#include "formats/deflate.h"
#include "vfs/givers.h"
#include "vfs/hints.h"
#include "vfs/lookup.h"
#include "vfs/mounts.h"

#include <string.h>

static LtStatus open_in(LtVfs *vfs, LtMount *mount, const char *inside, LtVfsFile *file, LtError *error) {
    LtSourceFile opened = {0};
    LtCandidates found;
    LtStatus status = LT_NOT_FOUND;
    lt_candidates_start(&found, &vfs->overlay, inside);
    while (status == LT_NOT_FOUND && lt_candidates_next(&found)) {
        status = mount->source->kind->open(mount->source, found.path, &opened, error);
    }
    LT_TRY(status);
    lt_mount_retain(vfs, mount);
    const uint64_t stamp = lt_mount_stamp(mount, lt_candidate_stamp(&found, opened.stamp));
    *file = (LtVfsFile){vfs, mount, opened, (size_t)opened.size, .stamp = stamp};
    if (opened.size <= vfs->limits.file_bytes) return LT_OK;

    lt_vfs_close(file);
    char excess[LT_EXCESS_TEXT];
    lt_fail(error, LT_TOO_LARGE, "the file is %s; raise limits.file_bytes",
            lt_format_excess(excess, opened.size, vfs->limits.file_bytes));
    return LT_TOO_LARGE;
}

static void explain_not_found(LtVfs *vfs, const char *path, LtError *error) {
    char suggestion[LT_NAME_SIZE];
    if (lt_vfs_suggest(vfs, path, suggestion)) {
        lt_fail(error, LT_NOT_FOUND, "not found; did you mean '%s'?", suggestion);
    } else {
        lt_fail(error, LT_NOT_FOUND, "not found");
    }
}

LtStatus lt_vfs_open(LtVfs *vfs, const char *path, LtVfsFile *file, LtError *error) {
    LtStatus status = LT_NOT_FOUND;
    lt_mounts_begin_lookup(vfs);
    LtMount *mount = lt_mount_at(vfs->mounts.last);
    for (; mount && status == LT_NOT_FOUND; mount = lt_mount_at(mount->link.previous)) {
        const char *inside = lt_path_within(path, mount->at);
        if (inside) status = open_in(vfs, mount, inside, file, error);
        if (status != LT_OK && status != LT_NOT_FOUND) lt_mount_add_name(mount, error);
    }
    lt_mounts_end_lookup(vfs);
    if (status == LT_NOT_FOUND) explain_not_found(vfs, path, error);
    return status;
}

static LtStatus add_layer(LtVfs *vfs, LtMount *mount, const char *path, LtVfsLayers *layers, LtError *error) {
    const char *inside = lt_path_within(path, mount->at);
    if (!LT_RESERVE(vfs->allocator, &layers->files, layers->files.count + 1)) return lt_fail_memory(error);
    const LtStatus status =
        inside ? open_in(vfs, mount, inside, &layers->files.items[layers->files.count], error) : LT_NOT_FOUND;
    if (status == LT_NOT_FOUND) return LT_OK;
    if (status != LT_OK) lt_mount_add_name(mount, error);
    layers->files.count += status == LT_OK;
    return status;
}

LtStatus lt_vfs_open_layers(LtVfs *vfs, const char *path, LtVfsLayers *layers, LtError *error) {
    uint64_t giver_bits = 0;
    LtStatus status = LT_OK;
    lt_mounts_begin_lookup(vfs);
    *layers = (LtVfsLayers){.stamp = lt_layers_stamp(vfs, path, &giver_bits)};
    layers->givers = lt_givers_make(vfs, giver_bits);
    LT_EACH (LtMount, mount, &vfs->mounts, link) {
        if (status == LT_OK) status = add_layer(vfs, mount, path, layers, error);
    }
    lt_mounts_end_lookup(vfs);
    if (status != LT_OK || layers->files.count > 0) return status;
    explain_not_found(vfs, path, error);
    return LT_NOT_FOUND;
}

void lt_vfs_close_layers(LtVfs *vfs, LtVfsLayers *layers) {
    for (size_t i = 0; i < layers->files.count; i++) lt_vfs_close(&layers->files.items[i]);
    lt_free(vfs->allocator, layers->files.items);
}

LtStatus lt_vfs_open_cooked(LtVfs *vfs, const char *path, const char *key, LtVfsFile *file, LtError *error) {
    uint64_t stamp = 0;
    char cooked[LT_NAME_SIZE];
    lt_mounts_begin_lookup(vfs);
    LtCandidates found;
    LtMount *mount = lt_mount_find_inside(vfs, path, &stamp, &found);
    const bool named =
        mount && snprintf(cooked, sizeof cooked, LT_COOKED_FOLDER "/%s/%s", found.path, key) < (int)sizeof cooked;
    const LtStatus status =
        named ? open_in(vfs, mount, cooked, file, error) : lt_fail(error, LT_NOT_FOUND, "not found");
    lt_mounts_end_lookup(vfs);
    return status;
}

static LtStatus inflate_whole(LtVfsFile *file, LtError *error) {
    const LtSource *source = file->mount->source;
    unsigned char *whole = lt_allocate(file->vfs->allocator, file->size);
    if (!whole) return lt_fail_memory(error);
    const LtStatus status = source->kind->read(source, &file->opened, 0, whole, file->size, error);
    if (status == LT_OK) {
        file->inflated = whole;
    } else {
        lt_free(file->vfs->allocator, whole);
    }
    return status;
}

/* A source verifies only a read of the whole file. Parts that follow one another are verified with the last. */
static LtStatus verify_part(LtVfsFile *file, size_t offset, LtBytes part, LtError *error) {
    if (!file->opened.has_crc || part.size == file->size || offset != file->summed_size) return LT_OK;
    file->summed_crc = lt_crc32(file->summed_crc, part.data, part.size);
    file->summed_size += part.size;
    if (file->summed_size < file->size || file->summed_crc == file->opened.crc) return LT_OK;
    return lt_fail(error, LT_BAD_DATA, "the zip is damaged: this entry fails its CRC check; make or download it again");
}

LtStatus lt_vfs_read(LtVfsFile *file, size_t offset, void *buffer, size_t size, LtError *error) {
    if (offset > file->size || size > file->size - offset) {
        return lt_fail(error, LT_BAD_DATA, "the file is cut short; copy or export it again");
    }
    if (!file->inflated && (size == file->size || !file->opened.whole_only)) {
        const LtSource *source = file->mount->source;
        LT_TRY(source->kind->read(source, &file->opened, offset, buffer, size, error));
        return verify_part(file, offset, (LtBytes){buffer, size}, error);
    }
    if (!file->inflated) LT_TRY(inflate_whole(file, error));
    if (size > 0 && file->inflated) memcpy(buffer, file->inflated + offset, size);
    return LT_OK;
}

void lt_vfs_close(LtVfsFile *file) {
    if (!file->mount) return;
    if (file->mount->source->kind->close) file->mount->source->kind->close(&file->opened);
    lt_free(file->vfs->allocator, file->inflated);
    lt_mount_release(file->vfs, file->mount);
    *file = (LtVfsFile){0};
}

LtStatus lt_vfs_read_whole(LtVfs *vfs, const char *path, LtBuffer *bytes, LtError *error) {
    LtVfsFile file = {0};
    LT_TRY(lt_vfs_open(vfs, path, &file, error));
    unsigned char *room = lt_buffer_extend(bytes, file.size);
    const LtStatus status = room ? lt_vfs_read(&file, 0, room, file.size, error) : lt_fail_memory(error);
    lt_vfs_close(&file);
    return status;
}
