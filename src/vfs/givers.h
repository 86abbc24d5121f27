/* Whether a change of mounts matters to a listing, without listing all the mounts again. Each mount has one of 64 bits.
 * Mounts may share a bit, so the answer may be yes when nothing has changed. */
#ifndef LT_VFS_GIVERS_H
#define LT_VFS_GIVERS_H

#include "vfs/vfs.h"

static inline uint64_t lt_giver_bit(const LtMount *mount) {
    return UINT64_C(1) << mount->serial % 64;
}

static inline bool lt_givers_may_have(const LtGivers *givers, const LtMount *mount) {
    return (givers->bits & lt_giver_bit(mount)) != 0;
}

/* The record for these bits. Call it within the lookup that found them. */
LtGivers lt_givers_make(const LtVfs *vfs, uint64_t bits);

/* What the record's `hash` would be now. It differs if one of the givers has gone, or the language has changed. */
uint64_t lt_givers_hash(const LtVfs *vfs, const LtGivers *givers);

#endif
