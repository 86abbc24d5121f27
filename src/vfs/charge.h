/* The memory that assets from a later mount take. A small file can stand for a vast asset, so the sum has a limit.
 * Any thread. */
#ifndef LT_VFS_CHARGE_H
#define LT_VFS_CHARGE_H

#include "vfs/vfs.h"

/* One asset's share. Zero is charged to no mount, and allows any size. */
typedef struct LtCharge {
    LtMount *mount; /* only its label may be used, since it may have been unmounted */
    uint64_t bytes;
} LtCharge;

/* Makes a charge that has no mount the open file's, unless that is the root. */
void lt_charge_start(LtCharge *charge, const LtVfsFile *file);

/* Raises it to at least this. LT_TOO_LARGE if the mount would then be past its limit. */
LtStatus lt_charge_raise(LtVfs *vfs, LtCharge *charge, uint64_t bytes, LtError *error);

/* Sets it to what the asset has turned out to take, whatever the limit. */
void lt_charge_settle(LtVfs *vfs, LtCharge *charge, uint64_t bytes);

void lt_charge_end(LtVfs *vfs, LtCharge *charge);

#endif
