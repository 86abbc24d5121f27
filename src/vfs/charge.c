#include "vfs/charge.h"

#include "base/text.h"
#include "vfs/mounts.h"

/* A mod may take this many times its own size, if that is more than limits.mod_bytes. */
enum { MOST_GROWTH = 100 };

void lt_charge_start(LtCharge *charge, const LtVfsFile *file) {
    if (charge->mount || file->mount->is_root) return;
    charge->mount = file->mount;
    lt_mutex_lock(&file->vfs->mutex);
    charge->mount->charges++;
    lt_mutex_unlock(&file->vfs->mutex);
}

static LtStatus add_size(const LtEntry *entry, void *context) {
    *(uint64_t *)context += entry->size;
    return LT_OK;
}

/* Few mods come near the limit, so a folder is measured only then. The mutex is released meanwhile. */
static void measure(LtVfs *vfs, LtMount *mount) {
    mount->users++;
    lt_mutex_unlock(&vfs->mutex);
    uint64_t size = 1;
    LtError ignored;
    lt_mounts_begin_lookup(vfs);
    lt_mount_walk(mount, add_size, &size, &ignored);
    lt_mounts_end_lookup(vfs);
    lt_mount_release(vfs, mount);
    lt_mutex_lock(&vfs->mutex);
    mount->size = size;
}

static void set_bytes(LtCharge *charge, uint64_t bytes) {
    charge->mount->charged_bytes += bytes - charge->bytes;
    charge->bytes = bytes;
}

LtStatus lt_charge_raise(LtVfs *vfs, LtCharge *charge, uint64_t bytes, LtError *error) {
    LtMount *mount = charge->mount;
    if (!mount || bytes <= charge->bytes) return LT_OK;
    const uint64_t more = bytes - charge->bytes;
    lt_mutex_lock(&vfs->mutex);
    if (mount->charged_bytes + more > vfs->limits.mod_bytes && mount->size == 0 && mount->users > 0)
        measure(vfs, mount);
    const uint64_t limit = LT_MAX(vfs->limits.mod_bytes, mount->size * MOST_GROWTH);
    const bool fits = more <= limit && mount->charged_bytes <= limit - more;
    if (fits) set_bytes(charge, bytes);
    lt_mutex_unlock(&vfs->mutex);
    if (fits) return LT_OK;

    char size[LT_SIZE_TEXT];
    return lt_fail(error, LT_TOO_LARGE,
                   "with it, the assets of its mount would take more than their limit of %s; make them smaller, or "
                   "raise limits.mod_bytes",
                   lt_format_size(size, limit));
}

void lt_charge_settle(LtVfs *vfs, LtCharge *charge, uint64_t bytes) {
    if (!charge->mount) return;
    lt_mutex_lock(&vfs->mutex);
    set_bytes(charge, bytes);
    lt_mutex_unlock(&vfs->mutex);
}

void lt_charge_end(LtVfs *vfs, LtCharge *charge) {
    if (charge->mount) lt_mount_drop_charge(vfs, charge->mount, charge->bytes);
    *charge = (LtCharge){0};
}
