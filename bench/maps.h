/* The caches that a C++ game would write, as baselines for the getter. */
#ifndef BENCH_MAPS_H
#define BENCH_MAPS_H

#include <lantern/lantern.h>

typedef struct Lookups {
    const LtAsset *const *ids;
    const Texture2D *textures;
    size_t asset_count;
    const uint16_t *order; /* positions in those two */
    size_t order_count;
    int passes;
} Lookups;

/* `sum` is of each texture's id and width, to show that the right ones were found. */
typedef struct Found {
    double duration_ms;
    uint64_t sum;
} Found;

#ifdef __cplusplus
extern "C" {
#endif
Found find_by_path(const Lookups *lookups);
Found find_by_hash(const Lookups *lookups);
#ifdef __cplusplus
}
#endif

#endif
