/* Random runs of the store beside a model that is too simple to be wrong: sets of held assets, and a table of files. */
#include "support/node.h"
#include "support/random.h"
#include "support/store_invariants.h"

enum { SEEDS = 25, STEPS = 400, ASSETS = 12, SCOPES = 5, WARM_BYTES = 400 };

typedef struct Model {
    uint64_t random;
    LtStore *store;
    const LtAsset *ids[ASSETS];
    int needs[ASSETS]; /* a lower number, or -1 */
    bool broken[ASSETS], modded[ASSETS];
    int versions[ASSETS];
    bool has_mod;
    LtScope *scopes[SCOPES];
    bool holds[SCOPES][ASSETS];
    const Node *got[SCOPES][ASSETS]; /* the first value that the scope was given */
} Model;

static int pick(Model *m, int bound) {
    return random_below(&m->random, bound);
}

static const char *script(const Model *m, int asset, const char *text) {
    if (m->broken[asset]) return "fail";
    const char *need = m->needs[asset] < 0 ? "" : format("need %d\n", m->needs[asset]);
    return format("%stext %s\nbytes %d\nsteps %d\nuploads %d", need, text, 20 * (asset + 1), asset % 3, asset % 2);
}

static void save(Model *m, int asset) {
    m->ids[asset] = node(m->store, format("%d", asset), script(m, asset, format("v%d", ++m->versions[asset])));
}

static bool can_load(const Model *m, int asset) {
    return asset < 0 || (!m->broken[asset] && can_load(m, m->needs[asset]));
}

static bool is_wanted(const Model *m, int asset) {
    for (int s = 0; s < SCOPES; s++) {
        if (m->holds[s][asset]) return true;
    }
    for (int other = asset + 1; other < ASSETS; other++) {
        if (m->needs[other] == asset && !m->broken[other] && is_wanted(m, other)) return true;
    }
    return false;
}

static void toggle_mod(Model *m) {
    m->has_mod = !m->has_mod;
    if (!m->has_mod) {
        assert_int_equal(lt_unmount(m->store, "mod"), LT_OK);
        return;
    }
    LtMemoryFile files[ASSETS];
    size_t count = 0;
    for (int asset = 0; asset < ASSETS; asset++) {
        const char *text = script(m, asset, "mod");
        m->modded[asset] = pick(m, 3) == 0;
        if (m->modded[asset]) files[count++] = (LtMemoryFile){format("%d", asset), text, strlen(text)};
    }
    assert_int_equal(lt_mount_memory(m->store, "mod", files, count, NULL), LT_OK);
}

static void let_go(Model *m, int s, int asset) {
    m->holds[s][asset] = false;
    m->got[s][asset] = NULL;
}

static void check_that_nothing_held_was_freed(Model *m) {
    for (int s = 0; s < SCOPES; s++) {
        for (int asset = 0; asset < ASSETS; asset++) {
            LtStatus status = lt_asset_status(m->scopes[s], m->ids[asset]);
            assert_int_equal(status != LT_NOT_HELD, m->holds[s][asset]);
            if (status == LT_OK && !m->got[s][asset]) m->got[s][asset] = get_node(m->scopes[s], m->ids[asset]);
            if (m->got[s][asset]) assert_int_equal(status, LT_OK);
            for (const Node *value = m->got[s][asset]; value; value = value->dependencies[0])
                assert_non_null(value->alive);
        }
    }
}

static void check_at_rest(Model *m) {
    settle(m->store);
    settle(m->store);
    size_t wanted = 0;
    for (int asset = 0; asset < ASSETS; asset++) {
        wanted += is_wanted(m, asset) && can_load(m, asset);
        for (int s = 0; s < SCOPES; s++) {
            if (!m->holds[s][asset]) continue;
            assert_int_equal(lt_asset_status(m->scopes[s], m->ids[asset]), can_load(m, asset) ? LT_OK : LT_BAD_DATA);
            const Node *value = get_node(m->scopes[s], m->ids[asset]);
            for (int at = asset; at >= 0 && can_load(m, asset); at = m->needs[at], value = value->dependencies[0]) {
                assert_string_equal(value->text, m->has_mod && m->modded[at] ? "mod" : format("v%d", m->versions[at]));
            }
        }
    }
    LtStats stats = lt_store_stats(m->store);
    assert_int_equal(stats.resident_assets - stats.warm_assets, wanted);
    assert_int_equal(stats.loads - stats.unloads, node_counts().finished - node_counts().unloaded);
    assert_int_equal(node_counts().prepared, node_counts().discarded);
}

static void take_a_step(Model *m) {
    int s = pick(m, SCOPES);
    int asset = pick(m, ASSETS);
    int action = pick(m, 100);
    if (action < 30) {
        lt_acquire(m->scopes[s], m->ids[asset]);
        m->holds[s][asset] = true;
    } else if (action < 48) {
        lt_release(m->scopes[s], m->ids[asset]);
        let_go(m, s, asset);
    } else if (action < 58) {
        lt_scope_destroy(m->scopes[s]);
        m->scopes[s] = lt_scope_create(m->store, NULL, "scope");
        for (asset = 0; asset < ASSETS; asset++) let_go(m, s, asset);
    } else if (action < 62) {
        assert_int_not_equal(lt_scope_wait(m->scopes[s]), LT_PENDING);
    } else if (action < 67) {
        lt_prefetch(m->store, m->ids[asset]);
    } else if (action < 70) {
        toggle_mod(m);
    } else if (action < 76) {
        if (m->holds[s][asset]) lt_asset_reload(m->scopes[s], m->ids[asset]);
    } else if (action < 78) {
        check_at_rest(m);
        if (!m->holds[s][asset]) return;
        save(m, asset);
        lt_asset_reload(m->scopes[s], m->ids[asset]);
    } else {
        lt_store_update(m->store);
        assert_in_range(lt_store_stats(m->store).warm_bytes, 0, WARM_BYTES);
    }
}

TEST(store_agrees_with_the_model) {
    for (int seed = 1; seed <= SEEDS; seed++) {
        Heap heap = {0};
        Model m = {.random = (uint64_t)seed};
        m.store = node_store(&(LtStoreDesc){
            .warm_bytes = WARM_BYTES, .frame_budget_ms = seed % 2 ? 1e-9 : 2, .allocator = heap_allocator(&heap)});
        for (int asset = 0; asset < ASSETS; asset++) {
            m.needs[asset] = asset > 0 && pick(&m, 2) ? pick(&m, asset) : -1;
            m.broken[asset] = pick(&m, 10) == 0;
            save(&m, asset);
        }
        for (int s = 0; s < SCOPES; s++) m.scopes[s] = lt_scope_create(m.store, NULL, "scope");
        for (int step = 0; step < STEPS; step++) {
            take_a_step(&m);
            assert_store_is_valid(m.store);
            check_that_nothing_held_was_freed(&m);
        }
        if (seed % 4 != 0) check_at_rest(&m);
        close_node_store(m.store);
        assert_int_equal(node_counts().prepared, node_counts().discarded);
        assert_int_equal(reports.of_kind[LT_REPORT_MISS] + reports.of_kind[LT_REPORT_MISUSE], 0);
        assert_int_equal(heap.living, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(store_agrees_with_the_model),
    };
    return run_with_and_without_workers(tests);
}
