/* The per-draw getter, over 1,000 generated ids in random order. */
#include "assets.h"
#include "bench.h"
#include "maps.h"

#include "base/hash.h"
#include "base/text.h"

/* The order is too long for a branch predictor to learn. */
enum { ASSETS = 1000, ORDER = 1 << 18, PASSES = 16 };

static void write_textures(void) {
    if (assets_catalog.asset_count != ASSETS) give_up("the catalog should have %d assets", ASSETS);
    for (int i = 0; i < ASSETS; i++) {
        save_png(text("lookup/%s", assets_catalog.assets[i]->name), GenImageColor(1 + i % 16, 4, WHITE));
    }
}

static Found find_by_id(LtScope *scope, const Lookups *lookups) {
    const LtAsset *const *ids = lookups->ids;
    const uint16_t *order = lookups->order;
    uint64_t sum = 0;
    const double start = lt_clock_ms();
    for (int pass = 0; pass < PASSES; pass++) {
        for (size_t i = 0; i < ORDER; i++) {
            const Texture2D texture = lt_texture(scope, (LtTextureId)ids[order[i]]);
            sum += texture.id + (unsigned)texture.width;
        }
    }
    return (Found){lt_clock_ms() - start, sum};
}

static Figures look_up(const char *by) {
    static Texture2D textures[ASSETS];
    static uint16_t order[ORDER];
    open_window();
    LtScope *scope = open_scope("lookup", (LtStoreDesc){.catalog = &assets_catalog});
    for (size_t i = 0; i < ASSETS; i++) textures[i] = lt_load_texture(scope, assets_catalog.assets[i]->name);
    uint64_t sum = 0;
    for (size_t i = 0; i < ORDER; i++) {
        order[i] = (uint16_t)(lt_hash_mix(1, i) % ASSETS);
        sum += textures[order[i]].id + (unsigned)textures[order[i]].width;
    }

    const Lookups lookups = {assets_catalog.assets, textures, ASSETS, order, ORDER, PASSES};
    const Found found = lt_text_equal(by, "path")   ? find_by_path(&lookups)
                        : lt_text_equal(by, "hash") ? find_by_hash(&lookups)
                                                    : find_by_id(scope, &lookups);
    if (found.sum != sum * PASSES) give_up("looking up by %s found the wrong textures", by);
    return (Figures){{found.duration_ms * 1e6 / ORDER / PASSES}};
}

static void report(const Figures *medians) {
    print_comparison((Comparison){"`lt_texture`, 1,000 generated ids", "`unordered_map` from path to `shared_ptr`",
                                  "ns", medians[0].of[0], medians[2].of[0], .must = 15, .goal = 30});
    print_comparison((Comparison){"The same", "`unordered_map` of ids, identity hash", "ns", medians[1].of[0],
                                  medians[2].of[0], .must = 2, .goal = 4});
}

const Benchmark lookup_benchmark = {
    .name = "lookup",
    .prepare = write_textures,
    .trials = {{look_up, "path"}, {look_up, "hash"}, {look_up, "id"}},
    .report = report,
};
