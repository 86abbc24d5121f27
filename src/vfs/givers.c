#include "vfs/givers.h"

#include "base/hash.h"

uint64_t lt_givers_hash(const LtVfs *vfs, const LtGivers *givers) {
    uint64_t hash = vfs->overlay.hash;
    LT_EACH (const LtMount, mount, &vfs->mounts, link) {
        if (lt_givers_may_have(givers, mount) && mount->version <= givers->newest_version)
            hash = lt_hash_mix(hash, mount->version);
    }
    return hash;
}

LtGivers lt_givers_make(const LtVfs *vfs, uint64_t bits) {
    LtGivers givers = {.bits = bits};
    LT_EACH (const LtMount, mount, &vfs->mounts, link)
        givers.newest_version = LT_MAX(givers.newest_version, mount->version);
    givers.hash = lt_givers_hash(vfs, &givers);
    return givers;
}
